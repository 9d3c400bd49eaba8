"""Tables drawn with bars, cell by cell with positions."""

import re
from collections.abc import Sequence
from itertools import pairwise

from adrtui.text.outline import Cell, Row
from adrtui.text.spans import Span, lines, trimmed

_BAR = re.compile(r"(?<!\\)\|")


def is_rule(line: str) -> bool:
    return ("-" in line or "=" in line) and not line.strip("|+-=: \t")


def split_cells(text: str, start: int, end: int) -> Row:
    edges = [start - 1, *(bar.start() for bar in _BAR.finditer(text, start, end)), end]
    cells = []
    for left, right in pairwise(edges):
        span = trimmed(text, min(left + 1, right), right)
        if span.start == span.end and right - left > 2:
            span = Span(left + 2, left + 2)  # An empty cell is filled after its padding.
        cells.append(Cell(span.of(text).replace("\\|", "|"), span))
    return cells


def row_cells(text: str, start: int, line: str) -> Row:
    first, last = trimmed(text, start, start + len(line))
    first += text.startswith("|", first)
    last -= last > first and text[last - 1] == "|" and text[last - 2] != "\\"
    return split_cells(text, first, last)


def pipe_tables(prose: str, span: Span) -> list[list[Row]]:
    """Each table's rows, header first, without the rules between them."""
    tables: list[list[Row]] = [[]]
    for start, line in lines(prose, *span):
        if is_rule(line) and ("|" in line or "+" in line):
            continue
        if "|" in line:
            tables[-1].append(row_cells(prose, start, line))
        elif tables[-1]:
            tables.append([])
    return [table for table in tables if table]


def escape_cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def pipe_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(escape_cell, cells))} |"
