"""Renumber: move a record to a free number, with everything that points at it."""

import re
from collections.abc import Iterator

from adrtui.flows.common import approved, bulleted
from adrtui.flows.flow import DECLINED, Flow, Outcome
from adrtui.flows.numbering import start_fetch, take_number
from adrtui.flows.record_planner import RecordPlanner
from adrtui.formats.index.edits import add_row, remove_row
from adrtui.formats.record.document import Document
from adrtui.formats.record.facts import own_numbers
from adrtui.formats.record.reader import summarise
from adrtui.formats.renumbering import Move
from adrtui.model.errors import Refused
from adrtui.model.names import file_name
from adrtui.model.record import Record
from adrtui.model.steps import Answers, Panel
from adrtui.project import documents
from adrtui.project.discovery import NEVER_SEARCHED
from adrtui.project.inspection import BASELINE
from adrtui.project.numbers import taken_elsewhere
from adrtui.project.project import Project
from adrtui.text.spans import Splice, line_number, splice


def renumber(wanted: str, given: Answers, project: Project) -> Flow:
    record = project.find(wanted)
    name, folder = file_name(record.path), project.folder_of(record)
    if record.number is None or not record.name.startswith(name.stem):
        raise Refused(f"{project.shown(record.path)} has no number in its file name, so there is none to change.")
    fetching = yield from start_fetch(project, folder, given)
    number = yield from take_number(project, folder, given, fetching, str(given.get("to") or ""))
    shared = (
        len(project.log.by_number[record.number]) > 1
        or record.number in taken_elsewhere(project, folder)
        or len(project.all_folders) > 1
    )
    twins = any(each.name == record.name and each != record for each in project.log.by_number[record.number])
    move = Move(record, number.value, twins)
    planner = RecordPlanner(project, f"Renumber {record.id}")
    document = planner.open(record)

    planner.edit(
        record.path,
        [Splice(start, start + len(digits), move.digits_like(digits)) for _, digits, start in own_numbers(document)],
    )
    _move_index_row(planner, record, move)
    left = list(dict.fromkeys(_move_mentions(planner, move, shared)))
    planner.rename(record.path, move.path)

    new = file_name(move.path).id
    planner.numbers.append(number)
    question = f"Renumber {record.label} to {new}?"
    if not (
        yield from approved(
            planner, question, "Yes — renumber it", panels=[Panel("To check yourself", bulleted(left))], flag="--yes"
        )
    ):
        return DECLINED
    return Outcome(new, move.path, (f"{record.label} is now {new}.", *left))


def _move_mentions(planner: RecordPlanner, move: Move, shared: bool) -> Iterator[str]:
    """Yields what is left for the user to check. `shared` says that another record has the number too."""
    project, record = planner.project, move.record
    citing = {
        source.path for source in project.log.records if any(each.target.isdecimal() for each in source.relations)
    }
    for path in documents.all_files(project):
        text = planner.text(path) if path in planner.changed else project.files.search_text(path)
        if (
            not text
            or path == BASELINE
            or str(record.number) not in text
            or not (path in citing or move.may_be_in(text))
        ):
            continue
        if not project.files.skim(path):
            yield f"{project.shown(path)} names {record.id}, but is not UTF-8 text; it is not rewritten."
            continue
        text = planner.text(path) or ""
        splices, citations = move.mentions(path, text)
        if path in citing:
            citations += move.numbers_in_fields(planner.document(path))
        doubtful = shared or not NEVER_SEARCHED.isdisjoint(path.split("/"))  # Vendored code cites its own log.
        planner.edit(path, splices if doubtful else splices + citations)
        for each in citations if doubtful else ():
            place = f"{project.shown(path)}:{line_number(text, each.start)}"
            yield f"{place} cites {record.id}, which may mean the other record; it is not rewritten."


def _move_index_row(planner: RecordPlanner, record: Record, move: Move) -> None:
    conventions = planner.conventions(record)
    index = planner.index(conventions.folder)
    if not index:
        return
    for entry in index.entries_of(record, planner.project.log)[:1]:
        row = entry.span.of(index.text)
        row = splice(row, move.mentions(index.path, row)[0])
        row = re.sub(
            rf"^([\W_]*(?i:[a-z-]*adr[a-z-]*? ?)?)(0*{record.number})(?!\d)",
            lambda found: found[1] + move.digits_like(found[2]),
            row,
        )
        moved = summarise(Document(move.path, planner.document(record.path).text))
        without = index.with_text(splice(index.text, [remove_row(index, entry)]))
        if without.entries:
            planner.put(index.path, splice(without.text, [add_row(without, moved, conventions.wording, row)]))
        else:
            planner.edit(index.path, [entry.span.replaced(row)])
