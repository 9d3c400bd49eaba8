"""A record's body as formatted text, in pieces small enough to draw on demand."""

import re
from collections.abc import Iterator
from typing import ClassVar

from markdown_it import MarkdownIt
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown, MarkdownElement
from rich.padding import Padding
from rich.text import Text

from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import RELATION_ROLES
from adrtui.text.plain import printable
from adrtui.text.spans import Span, blanked, scannable, whole_lines
from adrtui.tui import theme

PIECE = 1500
# With HTML off, `List<T>` stays text.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text(self.text.plain, f"bold {theme.ACCENT}" if self.tag in ("h1", "h2") else "bold")


class _Code(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Padding(Text(self.text.plain.rstrip(), "cyan"), (0, 0, 0, 2))


class _Markdown(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {
        "heading_open": _Heading,
        "fence": _Code,
        "code_block": _Code,
    }

    def __init__(self, text: str) -> None:
        super().__init__("")
        self.parsed = _PARSER.parse(text)


def prose(path: str, text: str) -> Iterator[RenderableType]:
    body = printable(_body(Document(path, text)))
    piece: list[str] = []
    size, fence = 0, ""
    for line in [*body.split("\n"), None]:
        at_a_break = line is None or (not fence and (line.startswith("#") or (size > PIECE and not line.strip())))
        if (at_a_break or size > PIECE * 8) and any(map(str.strip, piece)):
            yield from (_Markdown("\n".join(piece)), Text())
            piece, size = [fence] if fence else [], 0
        if line is not None:
            if found := re.match(r"\s*(```+|~~~+)", line):
                fence = "" if fence and found[1].startswith(fence) else fence or found[1]
            piece.append(line[: PIECE * 8])
            size += len(line) + 1


def _body(document: Document) -> str:
    """Without what the header above it already says: front matter, the title, and a plain status and date."""
    source = scannable(document.text)
    hidden = [
        Span(0, document.body_start),
        *([Span(document.title.start, document.title.end)] if document.title else []),
    ]
    for field in document.fields:
        said_above = field.role in ("status", "date", "tags") and (len(field.value) < 13 or field.role == "tags")
        if field.form == "line" and (said_above or (field.role in RELATION_ROLES and not field.value)):
            hidden.append(whole_lines(source, field.span))
        elif field.form == "section" and said_above:
            section = next(document.own_body(each) for each in document.sections if each.start == field.start)
            if section.of(source).strip() == field.value:
                hidden.append(Span(field.start, section.end))
    kept = sorted(set(hidden))
    source = blanked(source, [span for at, span in enumerate(kept) if not at or span.start >= kept[at - 1].end])
    if document.markup.suffix == ".md":
        source = (
            re.sub(r"<!--(?:(?!<!--|-->).){0,4000}+-->", "", source, flags=re.DOTALL)
            if "<!--" in document.text
            else source
        )
    return document.markup.to_markdown(re.sub(r"(?m)^ +$", "", source))
