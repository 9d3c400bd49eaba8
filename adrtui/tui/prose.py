"""A record's body as formatted text, in pieces small enough to draw on demand."""

import re
from collections.abc import Iterator
from copy import copy
from typing import ClassVar

from markdown_it import MarkdownIt
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown, MarkdownElement
from rich.padding import Padding
from rich.style import Style
from rich.text import Text

from adrtui.formats.record.document import Document
from adrtui.formats.record.header import said_in_header
from adrtui.text.plain import printable
from adrtui.text.spans import blanked, scannable
from adrtui.tui import theme

_PIECE_SIZE = 1500
"""A piece ends at the first blank line after this many characters."""
_MAX_PIECE_SIZE = _PIECE_SIZE * 8
# With HTML off, `List<T>` stays text.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        style = Style.parse(f"bold {theme.ACCENT}" if self.tag in ("h1", "h2") else "bold")
        yield Text(self.text.plain, style + Style(meta={"heading": True}))


class _Code(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Padding(Text(self.text.plain.rstrip(), "cyan"), (0, 0, 0, 2))


class _Markdown(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {
        "heading_open": _Heading,
        "fence": _Code,
        "code_block": _Code,
    }


_EMPTY = _Markdown("")
"""Pieces are copies of this. Rich makes a parser for each new one, which leaves 200 kB for the garbage collector."""


def prose(path: str, text: str) -> Iterator[RenderableType]:
    """Yield a record's body in formatted pieces, each followed by an empty line."""
    return formatted(_body(Document(path, text)))


def formatted(markdown: str) -> Iterator[RenderableType]:
    for piece in _pieces(printable(markdown)):
        renderable = copy(_EMPTY)
        renderable.parsed = _PARSER.parse(piece)
        yield renderable
        yield Text()


def _pieces(body: str) -> Iterator[str]:
    """Cut Markdown at headings, and long sections at blank lines. Code that must be cut gets its fence again."""
    piece: list[str] = []
    size = 0
    fence = ""
    for line in body.split("\n"):
        at_a_break = not fence and (line.startswith("#") or (size > _PIECE_SIZE and not line.strip()))
        if (at_a_break or size > _MAX_PIECE_SIZE) and any(map(str.strip, piece)):
            yield "\n".join(piece)
            piece = [fence] if fence else []
            size = 0
        if found := re.match(r"\s*(```+|~~~+)", line):
            if not fence:
                fence = found[1]
            elif found[1].startswith(fence):
                fence = ""
        piece.append(line[:_MAX_PIECE_SIZE])
        size += len(line) + 1
    if any(map(str.strip, piece)):
        yield "\n".join(piece)


def _body(document: Document) -> str:
    """Return the record as Markdown, without comments and without what the preview's header already says."""
    source = blanked(scannable(document.text), said_in_header(document))
    if document.markup.suffix == ".md" and "<!--" in document.text:
        source = re.sub(r"<!--(?:(?!<!--|-->).){0,4000}+-->", "", source, flags=re.DOTALL)
    return document.markup.to_markdown(re.sub(r"(?m)^ +$", "", source))
