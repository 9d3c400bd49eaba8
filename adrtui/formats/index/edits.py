"""Splices that add, update, move and remove an index's rows, in its own shape and order."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from adrtui.formats.index.entries import Block, Entry
from adrtui.formats.index.layout import Layout
from adrtui.formats.index.reading import Index
from adrtui.formats.index.rows import RowWriter, padded, shown_status, status_like
from adrtui.formats.restating import has_remark
from adrtui.formats.status import Wording
from adrtui.formats.vocabulary import is_empty, word_for
from adrtui.model.log import relative
from adrtui.model.record import Record, Status
from adrtui.text.markup import Markup
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, Splice, insert, line_end, line_start, next_line, splice, trimmed
from adrtui.text.tables import escape_cell

_DATE_OF_THE_STATUS = lazy_pattern(r" \d{4}-\d\d-\d\d")
"""As in `(Accepted 2024-03-09)`. After a comma, it is the record's date."""


class NeedsJudgement(Exception):
    """Only a person can make this change. The text says what they should do."""


class Edit(NamedTuple):
    """A change to an index."""

    splices: list[Splice]
    dropped: str = ""
    """The words that are meant to go."""


def new_index(markup: Markup, path: str, records: list[Record], wording: Wording) -> str:
    """The body of an index for a log that has none."""
    rows = [
        [markup.link(each.id, relative(each.path, path)), each.title, shown_status(each, wording), each.date or ""]
        for each in records
    ]
    advice = "Start a record with `adr new`, or take a number from `adr next`: both look at every branch."
    table = markup.table([["ID", "Title", "Status", "Date"], *rows])
    return f"{advice}\n\n{table}\n"


def remove_row(index: Index, entry: Entry) -> Splice:
    return Splice(entry.span.start, next_line(index.text, entry.span.end), "")


def add_row(layout: Layout, record: Record, wording: Wording, columns: Mapping[str, str] = {}) -> Edit:
    """Add the record's row to each block that it belongs in. `columns` gives values by their header."""
    index = layout.index
    splices: list[Splice] = []
    dropped = ""
    definitions: set[str] = set()
    for block in _places(layout, record):
        model = layout.status_groups[0] if block.kind == "heading" else block
        writer = RowWriter(index, model, record, wording, columns)
        placed = place_row(layout, block, model, record, writer.row())
        splices += placed.splices
        dropped += placed.dropped
        if writer.definition:
            definitions.add(writer.definition)
    for definition in sorted(definitions):
        splices.append(insert(line_end(index.text, index.document.definitions[-1].span.end - 1), f"\n{definition}"))
    return Edit(splices, dropped)


def _places(layout: Layout, record: Record) -> list[Block]:
    if places := layout.places_for(record):
        return places
    if layout.status_groups:
        raise NeedsJudgement(f"it is grouped by status, with no one place for a record that {record.standing}")
    raise NeedsJudgement("it has several groups, and which one fits is a judgement")


def place_row(layout: Layout, block: Block, model: Block, record: Record, row: str) -> Edit:
    """Put a finished row among the others, in their order. `model` is the block whose shape the row has."""
    index, entries = layout.index, block.entries
    if block.kind == "heading" and block.heading:
        if model.header:
            top = line_start(index.text, model.header[0].span.start)
            row = index.text[top : model.entries[0].span.start] + row
        body = trimmed(index.text, *index.document.body(block.heading))
        old = body.of(index.text)
        if not old:
            return Edit([insert(line_end(index.text, block.end - 1), f"\n\n{row}")])
        if is_empty(old.lstrip("-*_( ")):
            return Edit([body.replaced(row)], dropped=old)
        return Edit([insert(body.end, f"\n\n{row}")])
    if not entries:
        return Edit([insert(block.end, f"\n{row}")])
    between = index.text[entries[-2].span.end : entries[-1].span.start] if len(entries) > 1 else ""
    is_spaced = between.isspace() and between.count("\n") > 1
    is_a_markdown_table = block.kind == "table" and index.document.markup.suffix == ".md"
    gap = "\n\n" if is_spaced and not is_a_markdown_table else "\n"
    if previous := layout.order_of(block).row_before(Entry(entries[0].span, cited="", path=record.path, cells=[])):
        return Edit([insert(previous.span.end, gap + row)])
    return Edit([insert(entries[0].span.start, row + gap)])


def update_rows(layout: Layout, record: Record, wording: Wording, record_text: str = "") -> Edit:
    """Bring the record's rows up to date with its status, and move a row in an index that is grouped by status."""
    index = layout.index
    splices: list[Splice] = []
    dropped = ""
    for block, entry in index.rows_by_record.get(record.path, ()):
        edit = _restate_row(layout, entry, record, wording, record_text)
        if _must_move(layout, block, entry, record):
            edit = _move_row(layout, block, entry, record, edit)
        splices += edit.splices
        dropped += f" {edit.dropped}"
    return Edit(splices, dropped)


def _must_move(layout: Layout, block: Block, entry: Entry, record: Record) -> bool:
    if not layout.is_misfiled(block, record.status):
        return False
    # A row that shows its own status says nothing false under "Active", if there is no better place for it.
    return bool(layout.places_for(record)) or not entry.status_span or len(layout.status_groups) > 1


def _restate_row(layout: Layout, entry: Entry, record: Record, wording: Wording, record_text: str) -> Edit:
    index = layout.index
    splices = []
    dropped = ""
    if (
        entry.box
        and record.status is Status.ACCEPTED
        and entry.box.of(index.text) == " "
        and _ticks_accepted(layout, record)
    ):
        splices.append(entry.box.replaced("x"))
    if (span := entry.status_span) and entry.disagrees_with(record):
        if not entry.cells and (day := _DATE_OF_THE_STATUS.match(index.text, span.end)):
            span = Span(span.start, day.end())
        dropped = old = span.of(index.text)
        if not (new := status_like(index, old, record, wording)):
            raise NeedsJudgement(f"its legend has no mark for {record.status_word}")
        # A remark belongs to the old status. It may go only where the record itself has it.
        if has_remark(old) and not set(re.findall(r"\w+", old)[1:]) <= set(re.findall(r"\w+", record_text)):
            label = word_for("fields", "previous", wording.language or "en")
            new = f"{escape_cell(new)} ({label}: {old})"
        splices.append(padded(index.text, span, new) if entry.cells else span.replaced(new))
    return Edit(splices, dropped)


def _ticks_accepted(layout: Layout, changed: Record) -> bool:
    """Whether every other accepted record has its box ticked. If not, the boxes may track what is built."""
    has_others = {ticked: not paths <= {changed.path} for ticked, paths in layout.accepted_boxes.items()}
    return has_others[True] and not has_others[False]


def _move_row(layout: Layout, block: Block, entry: Entry, record: Record, restating: Edit) -> Edit:
    index = layout.index
    start = entry.span.start
    (place,) = _places(layout, record)
    if place.kind != "heading" and [each.text for each in place.header] != [each.text for each in block.header]:
        raise NeedsJudgement(f"its group for {record.status_word} records has other columns")
    within = [Splice(each.start - start, each.end - start, each.text) for each in restating.splices]
    placed = place_row(layout, place, block, record, splice(entry.span.of(index.text), within))
    return Edit([remove_row(index, entry), *placed.splices], f"{restating.dropped} {placed.dropped}")
