"""Positions in a text, and edits that replace only those positions."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from adrtui.text.patterns import lazy_pattern

BOM = "\ufeff"
_LINE_END = lazy_pattern(r"[\r\n]|\Z")


class Overlap(ValueError):
    """Two splices would change the same text."""


class Span(NamedTuple):
    """A range of offsets in a text; `end` is not included."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def replaced(self, text: str) -> "Splice":
        return Splice(self.start, self.end, text)


class Splice(NamedTuple):
    """New text for a range of offsets."""

    start: int
    end: int
    text: str


def insert(offset: int, text: str) -> Splice:
    return Splice(offset, offset, text)


def splice(text: str, splices: Iterable[Splice]) -> str:
    """Apply splices that refer to `text`. What they add takes the text's own line ending."""
    newline = newline_of(text)
    parts, position = [], 0
    for start, end, new in sorted(splices, key=lambda each: (each.start, each.end)):
        if start < position:
            raise Overlap(f"splices overlap at offset {start}")
        parts += [text[position:start], new.replace("\r\n", "\n").replace("\n", newline)]
        position = end
    return "".join([*parts, text[position:]])


def newline_of(text: str) -> str:
    """The line ending of a text's first line."""
    end = line_end(text, 0)
    return "\r\n" if text.startswith("\r\n", end) else text[end : end + 1] or "\n"


def scannable(text: str) -> str:
    """The text at the same offsets with no BOM, carriage return or no-break space for a scanner to handle."""
    if text.startswith(BOM):
        text = "\n" + text[1:]
    text = text.replace("\xa0", " ")
    return text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text


def blanked(text: str, spans: Iterable[Span]) -> str:
    """The text at the same offsets, with the ordered spans turned to spaces and their line breaks kept."""
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], "\n".join([" " * len(line) for line in text[start:end].split("\n")])]
        position = end
    return "".join([*parts, text[position:]]) if parts else text


def disjoint(spans: Iterable[Span]) -> list[Span]:
    """Ordered spans, without those that begin inside an earlier one."""
    kept: list[Span] = []
    for span in spans:
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def text_start(text: str) -> int:
    """The offset of the first character after any BOM."""
    return 1 if text.startswith(BOM) else 0


def line_start(text: str, offset: int) -> int:
    start = text.rfind("\n", 0, offset) + 1
    return max(text.rfind("\r", start, offset) + 1, start, min(offset, text_start(text)))


def line_end(text: str, offset: int) -> int:
    found = _LINE_END.search(text, offset)
    return found.start() if found else len(text)


def next_line(text: str, offset: int) -> int:
    """Where the line after this offset's starts."""
    end = line_end(text, offset)
    return min(len(text), end + (2 if text.startswith("\r\n", end) else 1))


def whole_lines(text: str, span: Span) -> Span:
    """A span widened to whole lines, with the last line break."""
    return Span(line_start(text, span.start), next_line(text, span.end))


def line_number(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


class LineCounter:
    """Line numbers counted from the last one asked for, where `line_number` for each would be quadratic."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = 0
        self._line = 1

    def at(self, offset: int) -> int:
        offset = max(0, offset)
        self._line += self._text.count("\n", self._offset, offset) - self._text.count("\n", offset, self._offset)
        self._offset = offset
        return self._line


def trimmed(text: str, start: int, end: int) -> Span:
    """A range without the white space at its ends."""
    part = text[start:end]
    kept = part.strip()
    if kept:
        start += len(part) - len(part.lstrip())
    return Span(start, start + len(kept))


def lines(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, str]]:
    """Each line of a scannable text with its offset."""
    for line in text[start:end].split("\n"):
        yield start, line
        start += len(line) + 1
