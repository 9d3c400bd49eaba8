"""Renumber: move a record to a free number, with everything that points at it."""

import json
import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from adrtui.checks.baseline import BASELINE
from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.options import options_of
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.numbering import finish_fetch, free_number, should_claim, start_fetch
from adrtui.flows.questions import approved, refuse_for_one_file
from adrtui.formats.index.edits import place_row, remove_row
from adrtui.formats.index.layout import Layout
from adrtui.formats.record.facts import own_numbers
from adrtui.formats.renumbering import Move
from adrtui.model.errors import NotFetched, Unreadable, Unsupported
from adrtui.model.messages import Message, Words, bulleted
from adrtui.model.names import file_name, is_section, last_digits
from adrtui.model.plan import Number
from adrtui.model.record import Record
from adrtui.model.steps import Panel
from adrtui.repository.discovery import NEVER_SEARCHED
from adrtui.repository.repository import Repository
from adrtui.text.conflicts import conflict_at
from adrtui.text.plain import counted
from adrtui.text.spans import LineCounter, Splice, splice


class RenumberOptions(NamedTuple):
    to: str = ""
    offline: bool = False
    claim: bool | None = None


def renumber(wanted: str, repository: Repository) -> Flow:
    """Move a record to a free number. What may or may not mean it is reported and left."""
    options = yield from options_of(RenumberOptions)
    record = repository.find(wanted)
    folder = repository.folder_of(record)
    if is_section(record.path):
        refuse_for_one_file(folder, "`adr renumber`")
    if record.number is None:
        raise Unsupported(
            Message("{path:path} has no number in its file name, so there is none to change.", path=record.path)
        )
    fetching = yield from start_fetch(repository, folder, options.offline)
    yield from finish_fetch(folder, fetching)
    value = yield from free_number(repository, repository.conventions(folder), options.to, "--to", record.path)
    claim = yield from should_claim(repository, options.claim, options.offline)
    number = Number(folder, value, claim)
    shared = (
        len(repository.log.by_number[record.number]) > 1
        or repository.numbers(folder).is_taken_elsewhere(record.number)
        or len(repository.found.folders) > 1
    )
    twins = any(each.name == record.name and each != record for each in repository.log.by_number[record.number])
    move = Move(record, number.value, twins)
    planner = RecordPlanner(repository, f"Renumber {record.id}")
    document = planner.open(record)

    planner.intent.renumbered.add(record.number)
    own = own_numbers(document)
    planner.intent.renumbered.update(int(digits) for _, digits, _ in own)
    planner.edit(
        record.path, [Splice(start, start + len(digits), move.digits_like(digits)) for _, digits, start in own]
    )
    _move_index_row(planner, record, move)
    left = list(dict.fromkeys(_move_mentions(planner, move, shared)))
    _move_in_baseline(planner, move)
    for path in _files_of(repository, move):
        planner.rename(path, move.moved(path))

    new = file_name(move.path).id
    planner.numbers.append(number)
    question = f"Renumber {record.label} to {new}?"
    panel = Panel("To check yourself", bulleted(left))
    if not (yield from approved(planner, question, "Yes — renumber it", panels=[panel], flag="--yes")):
        return DECLINED
    return Outcome(new, move.path, (f"{record.label} is now {new}.", *left))


def _files_of(repository: Repository, move: Move) -> list[str]:
    """A record with a folder of its own takes everything in it along."""
    paths = repository.tree.walk(move.own_folder) if move.own_folder else [move.record.path]
    for path in paths:
        try:
            repository.tree.read(path)
        except Unreadable:
            raise Unsupported(
                Message(
                    "{path:path} is not text, and adr moves only what it can restore. "
                    "Move it out of {own_folder:path} first, and back afterwards.",
                    path=path,
                    own_folder=move.own_folder,
                )
            ) from None
    return paths


def _move_mentions(planner: RecordPlanner, move: Move, shared: bool) -> Iterator[Words]:
    """Yields what is left for the user to check. `shared` says that another record has the number too."""
    repository, record = planner.repository, move.record
    citing = {each.path for each in repository.log.records if any(one.target.isdecimal() for one in each.relations)}
    changed, not_fetched = set(planner.changed), 0
    for path in repository.tree.all_files(exactly=True):
        try:
            text = planner.text(path) if path in changed else repository.tree.search_text(path)
        except NotFetched:
            not_fetched += 1
            continue
        if not text or path == BASELINE or str(record.number) not in text:
            continue
        if path not in citing and not move.may_be_in(text):
            continue
        sure, cited, doubtful = move.mentions(path, text)
        if why := _why_not_rewritten(repository, path, text):
            if sure or cited:
                planner.intent.left_alone.add(path)
                yield Message(
                    "{path:path} names {record}, but {why}; it is not rewritten.", path=path, record=record.id, why=why
                )
            continue
        if path in citing:
            cited += move.numbers_in_fields(planner.document(path))
        if shared or not NEVER_SEARCHED.isdisjoint(path.split("/")):  # Vendored code cites its own log.
            doubtful, cited = [*doubtful, *(each.start for each in cited)], []
            planner.intent.may_change[path].add("relations")
        if sure or cited:
            planner.intent.may_change[path].add("title")
            planner.edit(path, sure + cited)
        counter = LineCounter(text)
        for offset in sorted(_without_its_own_title(repository, move, path, doubtful)):
            planner.intent.left_alone.add(path)
            yield Message(
                "{path:path}:{line} cites {record}, but may mean another record; it is not rewritten.",
                path=path,
                line=counter.at(offset),
                record=record.id,
            )
    if not_fetched:
        files = counted(not_fetched, "file")
        yield f"NOT ASSESSED — {files} that this partial clone does not have may name {record.id}."


def _without_its_own_title(repository: Repository, move: Move, path: str, offsets: list[int]) -> list[int]:
    """In the title of a record that keeps the number, that number is its own and no citation."""
    other = repository.log.by_path.get(path)
    title = repository.document_or_empty(path).title if other and other.number == move.record.number else None
    return [each for each in offsets if not (title and title.start <= each < title.end)]


def _why_not_rewritten(repository: Repository, path: str, text: str) -> str:
    if not repository.tree.is_checked_out(path):
        return "is outside the sparse checkout"
    if not repository.tree.read_or_empty(path):
        return "is not UTF-8 text"
    return "holds a merge conflict" if conflict_at(text) is not None else ""


def _move_in_baseline(planner: RecordPlanner, move: Move) -> None:
    """Findings are known by their file, so those that the team has accepted must follow it."""
    text = old = planner.text(BASELINE) or ""
    for was, now in ((move.record.path, move.path), (move.record.name, posixpath.basename(move.path))):
        text = text.replace(json.dumps(was, ensure_ascii=False), json.dumps(now, ensure_ascii=False))
    if text != old:
        planner.put(BASELINE, text)


def _move_index_row(planner: RecordPlanner, record: Record, move: Move) -> None:
    """The row keeps its group, and takes its new place in that group's order."""
    index = planner.index(planner.conventions(record).folder)
    if not index:
        return
    planner.may_do_without(index.path, "Run `adr index`.")
    splices = []
    for block, entry in index.rows_by_record.get(record.path, ()):
        changes = [
            each
            for each in move.mentions(index.path, index.text).sure
            if entry.span.start <= each.start < entry.span.end
        ]
        # The name of a reference link changes only together with its definition.
        is_a_name = any(each.label == entry.cited for each in index.document.definitions)
        if entry.cited and not is_a_name and int(digits := last_digits(entry.cited)) == record.number:
            at = index.text.index(entry.cited, entry.span.start) + len(entry.cited) - len(digits)
            changes.append(Splice(at, at + len(digits), move.digits_like(digits)))
        start = entry.span.start
        row = splice(
            entry.span.of(index.text), {Splice(each.start - start, each.end - start, each.text) for each in changes}
        )
        others = block._replace(entries=[each for each in block.entries if each is not entry])
        is_nested = any(each.span.of(index.text)[0].isspace() for each in block.entries)
        is_repeated = any(index.record_of(each) == record for each in others.entries)
        if others.entries and not is_nested and not is_repeated:
            placed = place_row(Layout(index), others, block, record._replace(path=move.path), row)
            splices += [remove_row(index, entry), *placed.splices]
        else:
            splices.append(entry.span.replaced(row))
    planner.edit(index.path, splices)
