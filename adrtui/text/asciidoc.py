"""Headings, delimited blocks and tables of AsciiDoc."""

import re
from collections.abc import Sequence

from adrtui.text.markup import Markup, url_path
from adrtui.text.outline import Fence, Heading, Outline, Row
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, blanked, lines
from adrtui.text.tables import escape_cell, split_cells

_DELIMITER = r"-{4,}|\.{4,}|/{4,}|\+{4,}|```[\w-]*"
_HEADING = r"(={1,6}|#{1,6})[ \t]++(?=\S)"
_CELL_STYLE = r"(?<!\S)[\d.+*<>^]{0,6}[adehlmsv]?\Z"
"""What may stand before a cell's bar, as in `2+^s|`."""


class AsciiDoc(Markup):
    name = "AsciiDoc"
    suffix = ".adoc"
    bullet = "*"
    link_patterns = (
        # xref:0002-queues.adoc[Use queues]
        lazy_pattern(r"\b(?:xref|link):(?P<target>[^\s\[]{1,600}+)\[(?P<label>(?:[^\]\n\\]|\\.){0,600}+)\]"),
        # <<0002-queues, Use queues>>
        lazy_pattern(r"<<(?P<target>[^\s,<>]{1,600}+)(?:, ?(?P<label>[^>\n]{0,600}+))?>>"),
    )

    def scan(self, text: str) -> Outline:
        headings, fences, hidden = [], [], []
        closer = language = previous = ""
        opened = content = 0
        for start, raw in lines(text):
            line = raw.rstrip()
            if closer:
                if line == closer:
                    hidden.append(Span(opened, start + len(raw)))
                    if not closer.startswith("/"):  # Slashes enclose a comment.
                        fences.append(Fence(language, Span(content, start)))
                    closer = ""
            elif re.fullmatch(_DELIMITER, line):
                named = re.match(r"\[(?:source)?, *([\w-]+)", previous) or re.match(r"```([\w-]+)", line)
                closer = "```" if line.startswith("`") else line
                language = named[1].lower() if named else ""
                opened = start
                content = start + len(raw) + 1
            elif line.startswith("//"):
                hidden.append(Span(start, start + len(raw)))
            elif found := re.match(_HEADING, line):
                level, title = len(found[1]), line[found.end() :]
                headings.append(Heading(level, title, start, text_start=start + found.end(), end=start + len(raw)))
            previous = line
        if closer:
            hidden.append(Span(opened, len(text)))
        return Outline(blanked(text, hidden), headings, fences)

    def heading(self, level: int, text: str, like: str = "") -> str:
        return f"{'=' * level} {text}"

    def link(self, label: str, target: str) -> str:
        escaped = label.replace("]", r"\]")
        return f"link:{url_path(target)}[{escaped}]"

    def comment(self, text: str) -> str:
        return f"// {text}"

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        body = (" ".join(f"| {escape_cell(cell)}" for cell in row).rstrip() for row in rows)
        return "\n".join([f'[cols="2{",1" * (len(rows[0]) - 1)}", options="header"]', "|===", *body, "|==="])

    def tables(self, prose: str, span: Span) -> list[list[Row]]:
        tables: list[list[Row]] = []
        cells: Row | None = None
        width = 0
        for start, line in lines(prose, *span):
            if not line.startswith("|==="):
                if cells is not None and "|" in line:
                    cells += _cells(prose, start, line)
                    width = width or len(cells)
                elif cells is None and (columns := re.match(r'\[.{0,200}?cols="([^"]*)"', line)):
                    repeated = re.match(r"(\d{1,2})\*", columns[1])
                    width = int(repeated[1]) if repeated else columns[1].count(",") + 1
            elif cells is None:
                cells = []
            else:
                if cells and width:
                    tables.append([cells[at : at + width] for at in range(0, len(cells), width)])
                cells = None
                width = 0
        return tables

    def to_markdown(self, text: str) -> str:
        from adrtui.text.readable import asciidoc_to_markdown

        return asciidoc_to_markdown(self, text)


def _cells(prose: str, start: int, line: str) -> Row:
    """A cell runs from its bar to the next, less the style letter, such as `s|`, that belongs to that one."""
    *inner, last = split_cells(prose, start + line.index("|") + 1, start + len(line))
    for at, cell in enumerate(inner):
        touches_bar = prose[cell.span.end : cell.span.end + 1] == "|" and cell.span.start < cell.span.end
        style = re.search(_CELL_STYLE, cell.text[-9:]) if touches_bar and " " in cell.text[-9:] else None
        if style and style[0]:
            (inner[at],) = split_cells(prose, cell.span.start, cell.span.end - len(style[0]))
    return [*inner, last]
