"""A record's words inside Markdown that a forge will show."""

import re

from adrtui.text.plain import one_line, printable


def as_code(text: str) -> str:
    text = one_line(printable(text))
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def as_text(text: str) -> str:
    """A record's words, which come from whoever opened the pull request. They make no markup and notify nobody."""
    pieces = re.split(r"``([^`]++)``|`([^`]++)`", one_line(printable(text)))
    return "".join(as_code(piece) if at % 3 else _escaped(piece) for at, piece in enumerate(pieces) if piece)


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>|~&$!#]|^[-+=]", r"\\\g<0>", text)
    # A forge finds mentions, issue numbers and web addresses after it has undone the escapes.
    return re.sub(r"(?<=[@#!])(?=\w)|(?<=:)(?=//)|(?<=\bwww)(?=\.)", "&#8288;", text)
