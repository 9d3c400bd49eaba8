"""Editing the rows of many records, with few readings of the index."""

from bisect import bisect_left, insort
from collections.abc import Callable, Sequence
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
        if any(_overlaps(taken, each) for each in made.splices):
            waiting.append(record)
            continue
        splices += made.splices
        dropped.append(made.dropped)
        for each in made.splices:
            insort(taken, (each.start, each.end))
        # The first row of a group brings the group's table with it, which the next must find there.
        if made.splices and layout.status_groups and not all(block.entries for block in layout.places_for(record)):
            waiting += records[at + 1 :]
            break
    return Batch(Edit(splices, " ".join(dropped)), waiting, left)


def _overlaps(taken: list[tuple[int, int]], new: Splice) -> bool:
    at = bisect_left(taken, (new.start, new.end))
    return (at > 0 and taken[at - 1][1] > new.start) or (at < len(taken) and taken[at][0] < new.end)
