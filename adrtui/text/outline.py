"""What every markup scanner finds in a document."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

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
    """A block of code."""

    language: str
    content: Span


class Link(NamedTuple):
    label: str
    target: str
    span: Span
    label_span: Span
    target_span: Span
    """In a reference, `[label][name]`, this is the name: the target itself stands in the definition."""
    form: Literal["inline", "reference", "definition", "html"] = "inline"


class Outline(NamedTuple):
    """The result of scanning a document."""

    prose: str
    """The document at the same offsets, with front matter, code blocks, comments and link definitions blanked."""
    headings: list[Heading]
    fences: list[Fence]
    definitions: Sequence[Link] = ()


class Cell(NamedTuple):
    text: str
    span: Span


Row = list[Cell]
