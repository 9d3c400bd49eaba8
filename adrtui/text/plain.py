"""Users' text made safe to show, and small pieces of English."""

import re
from collections.abc import Iterable

_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """Without anything that a terminal would obey: escapes, carriage returns, direction overrides."""
    if text.replace("\n", "").isprintable():
        return text
    return re.sub(_CONTROL, "\ufffd", text.replace("\r\n", "\n").replace("\ufeff", ""))


def one_line(text: str) -> str:
    return " ".join(text.split())


def around(line: str, at: int, length: int) -> str:
    """A long line, cut to the words around one place."""
    if len(line.strip()) <= length:
        return line.strip()
    start = max(0, at - length // 3)
    words = line[start : start + length].split(" ")
    if start and len(words) > 2:
        words[0] = "…"
    if start + length < len(line) and len(words) > 2:
        words[-1] = "…"
    return " ".join(words).strip()


def counted(count: int, singular: str, plural: str = "") -> str:
    """As in "1 record" and "2 records"."""
    plural = plural or f"{singular}s"
    return f"{count} {singular if count == 1 else plural}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """As in "a, b and c"."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def cased_like(word: str, model: str) -> str:
    """The word in capitals, capitalised or in lower case, as the model is."""
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word.lower()


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append that suggests the nearest known word, or nothing if none is near."""
    from difflib import get_close_matches

    near = get_close_matches(word, list(known), n=1, cutoff=0.5)
    return f" Did you mean {near[0]}?" if near else ""


def shell_word(text: str) -> str:
    """A name as one word of a suggested command, so that pasting the command runs nothing else."""
    if re.fullmatch(r"[\w@%+=:,./-]+", text):
        return text
    from shlex import quote

    return quote(text)
