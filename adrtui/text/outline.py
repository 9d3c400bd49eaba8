"""What every markup scanner finds in a document."""

from typing import NamedTuple

from adrtui.text.spans import Span


class Heading(NamedTuple):
    level: int
    text: str
    start: int
    text_start: int
    end: int
    """Where its last line ends: an underline is part of the heading."""

    @property
    def span(self) -> Span:
        return Span(self.text_start, self.text_start + len(self.text))


class Fence(NamedTuple):
    language: str
    content: Span


class Outline(NamedTuple):
    prose: str
    """The document at the same offsets, with front matter, code blocks and comments blanked."""
    headings: list[Heading]
    fences: list[Fence]


class Link(NamedTuple):
    label: str
    target: str
    span: Span
    label_span: Span
    target_span: Span


class Cell(NamedTuple):
    text: str
    span: Span


Row = list[Cell]
