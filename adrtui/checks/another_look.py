"""The decisions in force that need another look: by their own date for that, or because their code has moved on."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from adrtui.checks.related import is_in_force
from adrtui.formats.citations import is_a_page
from adrtui.formats.dates import find_date
from adrtui.formats.record.document import Document
from adrtui.model.errors import GitFailed
from adrtui.model.findings import Finding, NotAssessed, Result
from adrtui.model.messages import Message, Suggestion
from adrtui.model.record import Record
from adrtui.repository.history.activity import touches
from adrtui.repository.repository import Repository

_DAYS_TO_BUILD = 30
"""The commits that closely follow a decision carry it out."""
_FEWEST_COMMITS = 10
_MOST_LISTED = 5
_SHARED_BY = 4
"""A file that more decisions than this are tied to, as a build file is, changes for all sorts of reasons."""


def needing_a_look(repository: Repository) -> Iterator[Result]:
    in_force = [each for each in repository.log.records if each.readable and is_in_force(each)]
    yield from _overdue(repository, in_force)
    if not repository.tree.git.present:
        yield NotAssessed("code-changed", "this is not a git repository", unused=True)
        return
    try:
        yield from _outgrown(repository, in_force)
    except GitFailed as failure:
        yield NotAssessed("code-changed", str(failure))


def _remedy(record: Record) -> Message:
    mark = (
        Suggestion("looked-at", record.argument)
        if record.number is not None
        else Suggestion("looked-at", path=record.path)
    )
    return Message("If it still holds, say so with {mark}; if not, supersede it.", mark=mark)


def _overdue(repository: Repository, records: Sequence[Record]) -> Iterator[Result]:
    for record in records:
        if record.review_by is None or not (record.last_reviewed or "") < record.review_by < repository.iso_today:
            continue
        document = repository.document_or_empty(record.path)
        field = document.field("review_by")
        cause = f"{record.id} was to be reviewed by {record.review_by}."
        line = document.line(field.span.start if field else 0)
        yield Finding("review-due", record.path, line, cause, _remedy(record), record.review_by)


def undatable(record: Record, document: Document) -> Iterator[NotAssessed]:
    """A review-by date that names no one day. It needs the record's text, so only a review asks."""
    field = document.field("review_by")
    if not field or not re.search(r"\d", field.value):  # It may name a reviewer, or say "never".
        return
    if not (found := find_date(field.value)):
        yield NotAssessed("review-due", f"{record.id}: “{field.value[:60]}” names no day. Write it as YYYY-MM-DD.")
    elif found.problem:
        yield NotAssessed("review-due", f"{record.id}: {found.problem}")


def _outgrown(repository: Repository, records: Sequence[Record]) -> Iterator[Result]:
    governed = _governed(repository, records)
    if not governed:
        return
    changes = touches(repository, repository.code.past)
    decided = dict(repository.history.decided(each for each in governed if not each.date))
    found = []
    for record, files in governed.items():
        day = record.date or (decided[record.path].stamp.date if record.path in decided else "")
        if not day and not record.last_reviewed:
            continue
        since = max(_days_after(day, _DAYS_TO_BUILD) if day else "", record.last_reviewed or "")
        by_file = {path: [each.commit for each in changes.get(path, ()) if each.date > since] for path in files}
        commits, changed = len(set().union(*by_file.values())), [path for path in sorted(files) if by_file[path]]
        if commits >= _FEWEST_COMMITS and 2 * len(changed) >= len(files):
            was_looked_at = since == record.last_reviewed
            when = (
                f"looked at on {since}" if was_looked_at else f"decided on {day}" + ("" if record.date else " (by git)")
            )
            cause = Message(
                "{id} was {when}. Since then, at least {commits} commits have changed {which} {path:path}.",
                id=record.id,
                when=when,
                commits=commits,
                which=f"{len(changed)} of its {len(files)} files, most often" if len(files) > 1 else "its one file,",
                path=max(changed, key=lambda path: len(by_file[path])),
            )
            found.append((commits, Finding("code-changed", record.path, 1, cause, _remedy(record), since)))
    found.sort(key=lambda each: -each[0])
    yield from (finding for _, finding in found[:_MOST_LISTED])
    if limit := repository.code.past.limit:
        yield NotAssessed("code-changed", limit)


def _governed(repository: Repository, records: Sequence[Record]) -> dict[Record, set[str]]:
    """The files that each record names, covers or is cited by."""
    repository.reaches  # noqa: B018 - they all come from the cache at once
    code, owners = repository.code, dict[str, int]()
    governed = {}
    for record in records:
        ties = (*code.citations_of(record), *code.governed_by(record))
        if files := {each.file for each in ties if each.kind != "folder" and not is_a_page(each.file)}:
            governed[record] = files
            owners |= {path: owners.get(path, 0) + 1 for path in files}
    own = {record: {path for path in files if owners[path] <= _SHARED_BY} for record, files in governed.items()}
    return {record: files for record, files in own.items() if files}


def _days_after(day: str, days: int) -> str:
    return (min(date.fromisoformat(day), date.max - timedelta(days)) + timedelta(days)).isoformat()
