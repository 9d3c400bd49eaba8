"""Repairing a log's index, or creating one."""

import posixpath
from collections.abc import Iterable
from functools import partial

from adrtui.checks.drift import find_index_drift
from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.new.compliance import fails_validation
from adrtui.flows.questions import approved, choose_log, refuse_for_one_file
from adrtui.formats.index.edits import Edit, add_row, new_index, remove_row, update_rows
from adrtui.formats.index.layout import Layout
from adrtui.formats.index.reading import Index
from adrtui.formats.record.document import Document
from adrtui.model.errors import BadConfig, Unsupported
from adrtui.model.findings import Finding
from adrtui.model.log import local_path, relative
from adrtui.model.messages import Message
from adrtui.model.record import Record
from adrtui.repository.indexes import named_index
from adrtui.repository.repository import Repository
from adrtui.rules.drift.index import renamed_to, repeated_rows, row_name
from adrtui.text.markup import url_path
from adrtui.text.markups import markup_of
from adrtui.text.spans import insert


def index(repository: Repository) -> Flow:
    """Bring the log's index up to date, or make one."""
    repository.require_log()
    folder = yield from choose_log(repository)
    planner = RecordPlanner(repository, "Update the index")
    if repository.config.index_file is False:
        raise BadConfig(
            f"{repository.config.sources['index']} turns the index off. Remove `index = false` there first."
        )
    found = repository.index(folder)
    path = found.path if found else _create(planner, folder)
    if found and not found.blocks and not found.generated and not found.lists_by_glob:
        _create(planner, folder)
    elif found:
        findings = [each for each in find_index_drift(repository) if isinstance(each, Finding)]
        repair_index(planner, folder, findings, remove=True)
    plan = planner.plan()
    if not plan.changes and not plan.regenerate:
        return Outcome(path=path, report=tuple(planner.notes) or (Message("{path:path} is up to date.", path=path),))
    if not (yield from approved(planner, Message("Update {path:path}?", path=path))):
        return DECLINED
    return Outcome(path=path, report=(Message("Updated {path:path}.", path=path),))


def _create(planner: RecordPlanner, folder: str) -> str:
    conventions = planner.repository.conventions(folder)
    if conventions.is_one_file:
        refuse_for_one_file(folder, "A new index")
    suffix = conventions.naming.suffix
    path = named_index(planner.repository.conventions(folder)) or posixpath.normpath(
        f"{folder}/{'index' if suffix == '.rst' else 'README'}{suffix}"
    )
    existing, markup = planner.text(path) or "", markup_of(path)
    linked = {local_path(path, link.target) for link in Document(path, existing).links}
    count = sum(each.path in linked for each in conventions.records)
    if count > max(2, len(conventions.records) / 2) and not named_index(conventions):
        raise Unsupported(
            Message(
                "{path:path} already links to {count} of the records, in a form that adr does not take for an index. "
                "Set `index` in .adr.toml to the file that should list them.",
                path=path,
                count=count,
            )
        )
    section = conventions.style.index_section
    heading = markup.heading(2 if existing or section else 1, section or ("Index" if existing else "Decision records"))
    records = [
        each
        for each in conventions.records
        if not fails_validation(planner.repository, conventions, each, planner.notes)
    ]
    blank_lines_at_end = existing[len(existing.rstrip()) :].count("\n")
    gap = "\n" * (2 - blank_lines_at_end) if existing else ""
    planner.edit(
        path, [insert(len(existing), f"{gap}{heading}\n\n{new_index(markup, path, records, conventions.wording)}")]
    )
    return path


def repair_index(planner: RecordPlanner, folder: str, findings: Iterable[Finding], remove: bool) -> None:
    """Mend what these findings name. Only with `remove` does a dead or repeated row go."""
    repository, conventions = planner.repository, planner.repository.conventions(folder)
    if not (found := planner.index(folder)):
        return
    subjects = {(each.rule, each.subject) for each in findings if each.path == found.path}
    planner.may_do_without(found.path, "Correct it by hand.")
    mended, listed = [], set(found.listed)
    for entry in found.entries:
        if ("index-stale-row", row_name(entry)) in subjects and (moved := renamed_to(found, entry)):
            row = entry.span.of(found.text)
            old, new = relative(entry.path, found.path), relative(moved.path, found.path)
            mended.append(entry.span.replaced(row.replace(old, url_path(new))))
            planner.intent.drop(found.path, old)
            listed.add(moved.path)
    planner.edit(found.path, mended)
    missing = [each for each in conventions.records if ("index-missing-row", each.name) in subjects]
    missing = [
        each
        for each in missing
        if each.path not in listed and not fails_validation(planner.repository, conventions, each, planner.notes)
    ]
    added = planner.edit_rows(found, missing, partial(add_row, wording=conventions.wording))
    # The proof looks only for new faults, and these rows were missing before.
    if added and not added.issubset(found.with_text(planner.text(found.path) or "").listed):
        planner.leave_alone(found.path, "a new row would not be read as its record's", "Correct it by hand.")
        return
    outdated = [each for each in conventions.records if ("index-status", each.name) in subjects]

    def update(layout: Layout, record: Record) -> Edit:
        return update_rows(layout, record, conventions.wording, repository.text_or_empty(record.path))

    planner.edit_rows(found, outdated, update)
    if remove:
        _remove_rows(planner, found.with_text(planner.text(found.path) or ""), subjects)


def _remove_rows(planner: RecordPlanner, found: Index, subjects: set[tuple[str, str]]) -> None:
    """Remove the rows that lead nowhere, and those that repeat an earlier one word for word."""
    dead = [
        entry
        for entry in found.entries
        if ("index-stale-row", row_name(entry)) in subjects and not found.record_of(entry)
    ]
    repeated = [
        entry for entry, first in repeated_rows(found) if entry.span.of(found.text) == first.span.of(found.text)
    ]
    rows = {entry.span: entry for entry in (*dead, *repeated)}.values()
    dropped = " ".join(entry.span.of(found.text) for entry in rows)
    planner.edit(found.path, [remove_row(found, entry) for entry in rows], dropped=dropped)
