"""What a triage goes through."""

from typing import NamedTuple

from adrtui.formats.record.deferral import deferred_until
from adrtui.model.record import Record
from adrtui.repository.repository import Repository
from adrtui.rules.acceptance import triage_order


class Agenda(NamedTuple):
    due: list[Record]
    """Dependencies first, and then the oldest."""
    deferred: list[Record]


def agenda(repository: Repository) -> Agenda:
    found = Agenda([], [])
    for record in triage_order(repository.log):
        (found.deferred if still_deferred_until(repository, record) else found.due).append(record)
    return found


def still_deferred_until(repository: Repository, record: Record) -> str | None:
    """The day, if it has not come yet."""
    if "deferred" not in repository.text_or_empty(record.path).lower():
        return None
    day = deferred_until(repository.document_or_empty(record.path))
    return day if day and day > repository.iso_today else None
