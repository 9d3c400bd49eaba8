"""Headings, literal blocks, comments and tables of reStructuredText."""

import re
from collections.abc import Sequence
from unicodedata import east_asian_width

from adrtui.text.markup import Markup
from adrtui.text.outline import Cell, Fence, Heading, Outline, Row
from adrtui.text.spans import Span, blanked, lines, trimmed
from adrtui.text.tables import pipe_tables

_ADORNMENTS = "=-~^*#+\"'`:._"
_CODE = r"\s*+\.\. (?:code|code-block|sourcecode)::\s*+(\S*)"
_COMMENT = r"\.\.(?:$| (?![_|\[]|[\w:-]+::))"


def is_adornment(line: str) -> bool:
    return len(line) >= 3 and line[0] in _ADORNMENTS and line == line[0] * len(line)


class ReStructuredText(Markup):
    name = "reStructuredText"
    suffix = ".rst"
    link_patterns = (
        re.compile(r"(?::doc:|:ref:)?`(?P<label>[^`<\n]{1,600}?) <(?P<target>[^`<>\s]{1,600}+)>`_{0,2}"),
        re.compile(r":(?:doc|ref):`(?P<target>[^`<>\s]{1,600}+)(?P<label>)`"),
    )

    def scan(self, text: str) -> Outline:
        rows = [(start, line.rstrip(), start + len(line)) for start, line in lines(text)]
        headings, fences, hidden = [], [], []
        levels: dict[tuple[str, bool], int] = {}  # A level is the order in which its adornment first appears.
        at, free = 0, 0
        while at < len(rows):
            start, line, end = rows[at]
            code, comment = re.match(_CODE, line), re.match(_COMMENT, line)
            if at + 1 < len(rows) and line.strip() and not is_adornment(line) and is_adornment(rows[at + 1][1]):
                under = rows[at + 1]
                over = at > free and rows[at - 1][1] == under[1]
                level = levels.setdefault((under[1][0], over), len(levels) + 1)
                first = rows[at - 1][0] if over else start
                headings.append(Heading(level, line.strip(), first, start + len(line) - len(line.lstrip()), under[2]))
                at = free = at + 2
                continue
            if code or comment or (line.endswith("::") and not line.lstrip().startswith("..")):
                indent = len(line) - len(line.lstrip())
                while at + 1 < len(rows) and not rows[at + 1][1][: indent + 1].strip():
                    at += 1
                hidden.append(Span(start if code or comment else end, rows[at][2]))
                fences += [] if comment else [Fence(code[1].lower() if code else "", Span(end, rows[at][2]))]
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
                tables[-1] += [[]] if item[1] else []
                cell = trimmed(prose, start + item.end(), start + len(line))
                tables[-1][-1].append(Cell(cell.of(prose), cell))
        return [table for table in tables if table] + pipe_tables(prose, span)

    def to_markdown(self, text: str) -> str:
        from adrtui.text.readable import rst_to_markdown

        return rst_to_markdown(self, text)


def _columns(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
