"""Editing the rows of many records, with few readings of the index."""

from bisect import bisect_left, insort
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from adrtui.formats.index.edits import Edit, NeedsJudgement
from adrtui.formats.index.layout import Layout
from adrtui.model.record import Record
from adrtui.text.spans import Splice


class Batch(NamedTuple):
    """The edits that can be made together on one text."""

    edit: Edit
    waiting: list[Record]
    """Those whose edit touches another's, and must be worked out again on the edited text."""
    left: list[tuple[Record, str]]
    """Those that only a person can place, each with the reason."""


def next_batch(layout: Layout, records: Sequence[Record], edit: Callable[[Layout, Record], Edit]) -> Batch:
    """Rows are mostly independent. In groups, a row may be due to follow one that is itself moving."""
    splices: list[Splice] = []
    taken: list[tuple[int, int]] = []
    dropped, waiting, left = [], [], []
    for at, record in enumerate(records):
        try:
            made = edit(layout, record)
        except NeedsJudgement as why:
            left.append((record, str(why)))
            continue
        spans = sorted(_reach(each, layout.index.text) for each in made.splices)
        if any(later[0] < earlier[1] for earlier, later in pairwise(spans)):
            left.append((record, "its rows are laid out in a way that adr cannot follow"))
            continue
        if any(_overlaps(taken, each) for each in spans):
            waiting.append(record)
            continue
        splices += made.splices
        dropped.append(made.dropped)
        for each in spans:
            insort(taken, each)
        # The first row of a group brings the group's table with it, which the next must find there.
        if made.splices and layout.status_groups and not all(block.entries for block in layout.places_for(record)):
            waiting += records[at + 1 :]
            break
    return Batch(Edit(splices, " ".join(dropped)), waiting, left)


def _reach(splice: Splice, text: str) -> tuple[int, int]:
    """A last row that is removed has no line break to take along, but nothing can follow it either."""
    is_the_last_row = not splice.text and splice.end == len(text) and not text.endswith("\n")
    return splice.start, splice.end + 1 if is_the_last_row else splice.end


def _overlaps(taken: list[tuple[int, int]], new: tuple[int, int]) -> bool:
    at, (start, end) = bisect_left(taken, new), new
    return (at > 0 and taken[at - 1][1] > start) or (at < len(taken) and taken[at][0] < end)
