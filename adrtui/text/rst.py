"""Headings, literal blocks, comments and tables of reStructuredText."""

import re
from collections.abc import Sequence
from unicodedata import east_asian_width

from adrtui.text.markup import Markup
from adrtui.text.outline import Cell, Fence, Heading, Outline, Row
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, blanked, lines, trimmed
from adrtui.text.tables import pipe_tables

_ADORNMENTS = "=-~^*#+\"'`:._"
_CODE = r"\s*+\.\. (?:code|code-block|sourcecode)::\s*+(\S*)"
_COMMENT = r"\.\.(?:$| (?![_|\[]|[\w:-]+::))"
"""Two dots that open no target, substitution, footnote or directive."""


def is_adornment(line: str) -> bool:
    """Whether a line could be the underline or overline of a heading."""
    return len(line) >= 3 and line[0] in _ADORNMENTS and line == line[0] * len(line)


class ReStructuredText(Markup):
    name = "reStructuredText"
    suffix = ".rst"
    link_patterns = (
        # `Use queues <0002-queues>`, with a role before it or underscores after it
        lazy_pattern(r"(?::doc:|:ref:)?`(?P<label>[^`<\n]{1,600}?) <(?P<target>[^`<>\s]{1,600}+)>`_{0,2}"),
        # :doc:`0002-queues`
        lazy_pattern(r":(?:doc|ref):`(?P<target>[^`<>\s]{1,600}+)(?P<label>)`"),
    )

    def scan(self, text: str) -> Outline:
        starts, rows, ends = [], [], []
        for start, line in lines(text):
            starts.append(start)
            rows.append(line.rstrip())
            ends.append(start + len(line))
        headings, fences, hidden = [], [], []
        levels: dict[tuple[str, bool], int] = {}  # A level is the order in which its adornment first appears.
        at = 0
        after_heading = 0  # The underline of one heading cannot be the overline of the next.
        while at < len(rows):
            start, line, end = starts[at], rows[at], ends[at]
            if at + 1 < len(rows) and line.strip() and not is_adornment(line) and is_adornment(rows[at + 1]):
                underline = rows[at + 1]
                has_overline = at > after_heading and rows[at - 1] == underline
                heading = Heading(
                    level=levels.setdefault((underline[0], has_overline), len(levels) + 1),
                    text=line.strip(),
                    start=starts[at - 1] if has_overline else start,
                    text_start=start + len(line) - len(line.lstrip()),
                    end=ends[at + 1],
                )
                headings.append(heading)
                at = after_heading = at + 2
                continue
            code = re.match(_CODE, line)
            comment = re.match(_COMMENT, line)
            if code or comment or (line.endswith("::") and not line.lstrip().startswith("..")):
                indent = len(line) - len(line.lstrip())
                while at + 1 < len(rows) and not rows[at + 1][: indent + 1].strip():
                    at += 1
                hidden.append(Span(start if code or comment else end, ends[at]))
                if not comment:
                    fences.append(Fence(code[1].lower() if code else "", Span(end, ends[at])))
            at += 1
        return Outline(blanked(text, hidden), headings, fences)

    def heading(self, level: int, text: str, like: str = "") -> str:
        rule = (like.strip()[-1:] or _ADORNMENTS[min(level, 6) - 1]) * max(3, _columns(text))
        return f"{rule}\n{text}\n{rule}" if like.strip().count("\n") == 2 else f"{text}\n{rule}"

    def link(self, label: str, target: str) -> str:
        page = re.sub(r"\.(?:rst|md)$", "", target)
        return f":doc:`{re.sub('[`<>]', '', label)} <{page}>`" if label else f":doc:`{page}`"

    def comment(self, text: str) -> str:
        return f".. {text}"

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        body = [f"   {'  -' if at else '* -'} {cell}".rstrip() for row in rows for at, cell in enumerate(row)]
        return "\n".join([".. list-table::", "   :header-rows: 1", "", *body])

    def tables(self, prose: str, span: Span) -> list[list[Row]]:
        """List tables, and grid tables whose cells are one line each."""
        tables: list[list[Row]] = []
        for start, line in lines(prose, *span):
            if line.lstrip().startswith(".. list-table::"):
                tables.append([])
            elif tables and (item := re.match(r"\s++(\* ++)?-(?: |$)", line)) and (item[1] or tables[-1]):
                if item[1]:  # `* -` opens a row, and `-` alone its next cell.
                    tables[-1].append([])
                cell = trimmed(prose, start + item.end(), start + len(line))
                tables[-1][-1].append(Cell(cell.of(prose), cell))
        return [table for table in tables if table] + pipe_tables(prose, span)

    def to_markdown(self, text: str) -> str:
        from adrtui.text.readable import rst_to_markdown

        return rst_to_markdown(self, text)


def _columns(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
