"""The interface that Markdown, AsciiDoc and reStructuredText each implement."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from adrtui.text.outline import Link, Outline, Row
from adrtui.text.spans import Span
from adrtui.text.tables import pipe_tables


class Markup(ABC):
    name: str
    suffix: str
    bullet = "-"
    link_patterns: tuple[str, ...]
    """Each has the groups `target` and `label`."""

    @abstractmethod
    def scan(self, text: str) -> Outline:
        """Outline a scannable text."""

    @abstractmethod
    def heading(self, level: int, text: str, like: str = "") -> str:
        """A heading; `like` is an existing one of that level, whose decoration it copies."""

    @abstractmethod
    def link(self, label: str, target: str) -> str: ...

    @abstractmethod
    def comment(self, text: str) -> str: ...

    @abstractmethod
    def table(self, rows: Sequence[Sequence[str]]) -> str: ...

    def tables(self, prose: str, span: Span) -> list[list[Row]]:
        return pipe_tables(prose, span)

    def to_markdown(self, text: str) -> str:
        """Near enough to Markdown for a terminal preview."""
        return text

    def bullets(self, items: Sequence[str]) -> str:
        return "\n".join(f"{self.bullet} {item}" for item in items)

    def links(self, text: str, start: int = 0, end: int | None = None) -> list[Link]:
        return sorted(self._links(text, start, len(text) if end is None else end), key=lambda link: link.span)

    def _links(self, text: str, start: int, end: int) -> Iterator[Link]:
        for pattern in self.link_patterns:
            for found in re.compile(pattern).finditer(text, start, end):
                target = Span(*found.span("target"))
                label = Span(*found.span("label")) if found["label"] is not None else Span(target.end, target.end)
                yield Link(found["label"] or "", found["target"], Span(*found.span()), label, target)
