"""The interface that Markdown, AsciiDoc and reStructuredText each implement."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from adrtui.text.outline import Link, Outline, Row
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span
from adrtui.text.tables import pipe_tables

_UNSAFE_IN_A_LINK = lazy_pattern(r"[\x00-\x20#?%()<>\[\]|\\\x7f\udc80-\udcff]")
_FRAGMENT = lazy_pattern(r"(?:^|\.[a-z]{2,8}+)(?P<fragment>#[\w-]*+)$")
"""As in `#queues` and `log.md#queues`, but not in the file name `use-c#.md`."""


def url_path(path: str) -> str:
    """A file's path as a link's target. Letters of any script stay readable, and a heading's fragment stays one."""
    fragment = _FRAGMENT.search(path)
    end = fragment.start("fragment") if fragment else len(path)
    return _UNSAFE_IN_A_LINK.sub(lambda found: f"%{ord(found[0]) & 0xFF:02X}", path[:end]) + path[end:]


class Markup(ABC):
    """How one markup language is scanned and written."""

    name: str
    suffix: str
    bullet = "-"
    link_patterns: tuple[re.Pattern[str], ...] = ()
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
        """The tables in a span, each as its rows, header first."""
        return pipe_tables(prose, span)

    def to_markdown(self, text: str) -> str:
        """Near enough to Markdown for a terminal preview."""
        return text

    def bullets(self, items: Sequence[str]) -> str:
        return "\n".join(f"{self.bullet} {item}" for item in items)

    def literal(self, text: str) -> str:
        """Typed words, written so that they are shown as they were typed."""
        return text

    def plain(self, text: str) -> str:
        """The reverse of `literal`."""
        return text

    def code_spans(self, text: str) -> list[Span]:
        return [Span(*found.span()) for found in re.finditer(r"``[^`\n]{1,600}+``|`[^`\n]{1,600}+`", text)]

    def links(self, text: str, definitions: Mapping[str, str] = {}) -> list[Link]:
        """In order. `definitions` gives the targets of reference-style links, by their names."""
        links = []
        for pattern in self.link_patterns:
            for found in pattern.finditer(text):
                target = Span(*found.span("target"))
                label = Span(*found.span("label")) if found["label"] is not None else Span(target.end, target.end)
                span = Span(*found.span())
                links.append(Link(found["label"] or "", found["target"], span, label_span=label, target_span=target))
        return sorted(links, key=lambda link: link.span)
