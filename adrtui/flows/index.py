"""Repairing a log's index, or creating one."""

import posixpath

from adrtui.flows.common import approved, choose_log
from adrtui.flows.flow import DECLINED, Flow, Outcome
from adrtui.flows.new.compliance import fails_validation
from adrtui.flows.record_planner import RecordPlanner
from adrtui.formats.index.edits import add_row, new_index, remove_row, update_row
from adrtui.model.errors import Refused
from adrtui.model.log import relative
from adrtui.project.indexes import named_index
from adrtui.project.project import Project
from adrtui.rules.drift.references import moved_to
from adrtui.text.markups import markup_of
from adrtui.text.spans import insert


def index(project: Project) -> Flow:
    project.require_log()
    folder = yield from choose_log(project)
    planner = RecordPlanner(project, "Update the index")
    if project.config["index"] is False:
        raise Refused(f"{project.config.sources['index']} turns the index off. Remove `index = false` there first.")
    found = project.index(folder)
    path = found.path if found else _create(planner, folder)
    if found and not found.blocks and not found.generated:
        _create(planner, folder)
    repair_index(planner, folder)
    if not planner.changed and not planner.plan().regenerate:
        return Outcome(path=path, report=tuple(planner.notes) or (f"{project.shown(path)} is up to date.",))
    if not (yield from approved(planner, f"Update {project.shown(path)}?")):
        return DECLINED
    return Outcome(path=path, report=(f"Updated {project.shown(path)}.",))


def _create(planner: RecordPlanner, folder: str) -> str:
    conventions = planner.project.conventions(folder)
    suffix = conventions.naming.suffix
    path = named_index(planner.project, folder) or posixpath.normpath(
        f"{folder}/{'index' if suffix == '.rst' else 'README'}{suffix}"
    )
    existing, markup = planner.text(path) or "", markup_of(path)
    section = conventions.style.index_section
    heading = markup.heading(2 if existing or section else 1, section or ("Index" if existing else "Decision records"))
    records = [each for each in conventions.records if not fails_validation(conventions, each, planner.notes)]
    blank_lines_at_end = existing[len(existing.rstrip()) :].count("\n")
    gap = "\n" * (2 - blank_lines_at_end) if existing else ""
    planner.edit(
        path, [insert(len(existing), f"{gap}{heading}\n\n{new_index(markup, path, records, conventions.wording)}")]
    )
    return path


def repair_index(planner: RecordPlanner, folder: str) -> None:
    """Dead rows are mended or removed, statuses corrected and missing rows added. All other text stays."""
    project, conventions = planner.project, planner.project.conventions(folder)
    log, found = project.log, planner.index(folder)
    if not found:
        return
    listed = {record.path for entry in found.entries if (record := found.record_of(entry, log))}
    dead = [
        each
        for each in found.entries
        if not found.record_of(each, log) and not (each.path and project.files.exists(each.path))
    ]
    mended = []
    for entry in dead:
        same_number = [each for each in log.by_number.get(entry.number or -1, ()) if each.path not in listed]
        moved = moved_to(log, entry.path) if entry.path else None
        row = entry.span.of(found.text)
        if moved and moved in same_number and (old := relative(entry.path, found.path)) in row:
            mended.append(entry.span.replaced(row.replace(old, relative(moved.path, found.path))))
            listed.add(moved.path)
    missing = [
        each
        for each in conventions.records
        if each.path not in listed and not fails_validation(conventions, each, planner.notes)
    ]
    planner.edit(
        found.path,
        [
            *mended,
            *(add_row(found, each, conventions.wording) for each in (missing[::-1] if found.descending else missing)),
        ],
    )
    found = found.with_text(planner.text(found.path) or "")
    splices = []
    for entry in found.entries:
        if record := found.record_of(entry, log):
            splices += update_row(found, entry, record, conventions.wording)
        elif not (entry.path and project.files.exists(entry.path)):
            splices.append(remove_row(found, entry))
    planner.edit(found.path, splices)
