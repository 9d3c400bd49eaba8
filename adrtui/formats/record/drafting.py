"""A draft as named parts, so that edits to it can outlive a change to what they were made on."""

import re
from collections import Counter
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import is_placeholder

TOP = "Title and fields"


class Part(NamedTuple):
    """A section of a draft, or what stands above the first one."""

    name: str
    heading: str
    body: str

    @property
    def written(self) -> str:
        """The content, unless it is only placeholders."""
        visible = re.sub(r"(?s)<!--.{0,2000}?-->|(?m:^//.*?$)", "", self.body)
        return "" if all(is_placeholder(line) for line in visible.splitlines() if line.strip()) else self.body.strip()

    def with_body(self, body: str) -> "Part":
        """New content between the blank lines that were there."""
        content = self.body.strip()
        if body.strip() == content:
            return self
        if content:
            before, _, after = self.body.partition(content)
        else:
            before = "\n\n" if self.heading else ""
            after = self.body or "\n"
        return self._replace(body=before + body.strip() + after)


def parts_of(path: str, text: str) -> list[Part]:
    """A draft's parts, in order. A repeated heading gets a count in its name."""
    document = Document(path, text)
    parts = [Part(TOP, "", text[: document.preamble.end])]
    seen = Counter[str]()
    for heading in document.sections:
        seen[heading.text] += 1
        name = heading.text + (f" ({seen[heading.text]})" if seen[heading.text] > 1 else "")
        parts.append(Part(name, text[heading.start : heading.end], document.own_body(heading).of(text)))
    return parts


def joined(parts: list[Part]) -> str:
    """The text that the parts make up."""
    return "".join(part.heading + part.body for part in parts)


def rebase(path: str, base: str, edited: str, new_base: str) -> str:
    """`edited`, with whatever changed from `base` to `new_base` carried into it."""
    if edited == base:
        return new_base
    if new_base == base:
        return edited
    old = {part.name: part for part in parts_of(path, base)}
    new = {part.name: part for part in parts_of(path, new_base)}
    parts = parts_of(path, edited)
    for at, part in enumerate(parts):
        if part.name in old:
            now = new[part.name].body if part.name in new else ""
            parts[at] = part.with_body(_merged(old[part.name].body.strip(), part.body.strip(), now.strip()))
    parts = [part for part in parts if part.name in new or part.name not in old or part.body.strip()]
    present = {part.name for part in parts}
    added = [part for name, part in new.items() if name not in old and name not in present]
    if not added:
        return joined(parts)
    return joined(parts).rstrip("\n") + "\n\n" + joined(added).rstrip("\n") + "\n"


def _merged(old: str, mine: str, new: str) -> str:
    """`mine`, with the lines that changed from `old` to `new` changed in it too."""
    if mine == old:
        return new
    if new == old:
        return mine
    before, after, lines = old.split("\n"), new.split("\n"), mine.split("\n")
    changed = {}
    if len(before) == len(after):
        changed = {was: now for was, now in zip(before, after, strict=True) if was != now}
    withdrawn = set(before) - set(after) - changed.keys() - {""}
    kept = [changed.get(line, line) for line in lines if line not in withdrawn]
    added = [line for line in after if line not in before and line not in kept and not is_placeholder(line)]
    return "\n".join(kept + added)
