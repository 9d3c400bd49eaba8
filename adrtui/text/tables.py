"""Tables drawn with bars, cell by cell with positions."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from adrtui.text.outline import Cell, Row
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, lines, trimmed

_BAR = lazy_pattern(r"(?<!\\)\|")


def is_rule(line: str) -> bool:
    """Whether a line only draws a table's border, as `|---|---|` and `+===+` do."""
    return ("-" in line or "=" in line) and not line.strip("|+-=: \t")


def split_cells(text: str, start: int, end: int) -> Row:
    """The cells between the unescaped bars of a range."""
    edges = [start - 1, *(bar.start() for bar in _BAR.finditer(text, start, end)), end]
    cells = []
    for left, right in pairwise(edges):
        span = trimmed(text, min(left + 1, right), right)
        if span.start == span.end and right - left > 2:
            span = Span(left + 2, left + 2)  # An empty cell is filled after its padding.
        cells.append(Cell(span.of(text).replace("\\|", "|"), span))
    return cells


def row_cells(text: str, start: int, line: str) -> Row:
    """The cells of a line, with or without bars at its ends."""
    first, last = trimmed(text, start, start + len(line))
    if text.startswith("|", first):
        first += 1
    if last > first and text[last - 1] == "|" and text[last - 2] != "\\":
        last -= 1
    return split_cells(text, first, last)


def pipe_tables(prose: str, span: Span) -> list[list[Row]]:
    """Each table's rows, header first, without the rules between them."""
    tables: list[list[Row]] = []
    for run in _runs(prose, span):
        # Markdown ends a table at a blank line, but rows that go on after one were meant to be part of it.
        if tables and run.follows_a_table and not run.has_rule and len(run.rows[0]) == len(tables[-1][0]):
            tables[-1] += run.rows
        else:
            tables.append(run.rows)
    return tables


class _Run(NamedTuple):
    """Lines with bars that stand directly below one another."""

    rows: list[Row]
    has_rule: bool
    follows_a_table: bool


def _runs(prose: str, span: Span) -> Iterator[_Run]:
    rows: list[Row] = []
    has_rule = follows_a_table = False
    for start, line in [*lines(prose, *span), (span.end, "")]:
        if is_rule(line) and ("|" in line or "+" in line):
            has_rule = True
        elif "|" in line:
            follows_a_table = follows_a_table and line.lstrip().startswith("|")
            rows.append(row_cells(prose, start, line))
        else:
            if rows:
                yield _Run(rows, has_rule, follows_a_table)
                follows_a_table = has_rule or follows_a_table
            follows_a_table = follows_a_table and not line.strip()
            rows, has_rule = [], False


def escape_cell(text: str) -> str:
    """Text on one line and with its bars escaped, so that it stays in its cell."""
    return " ".join(text.split()).replace("|", "\\|")


def pipe_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(escape_cell, cells))} |"
