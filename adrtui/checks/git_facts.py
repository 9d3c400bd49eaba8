"""What git can add to the records that state no date or no decider."""

from collections.abc import Iterable

from adrtui.model.errors import GitFailed
from adrtui.model.history import Event
from adrtui.model.record import Record
from adrtui.repository.repository import Repository


def decided_by_git(repository: Repository, records: Iterable[Record]) -> dict[str, Event]:
    """By path, the commit that gave each its status. It is only an extra, so where git cannot say there is none."""
    lacking = [each for each in records if not each.date or not each.names_deciders]
    try:
        return repository.history.decided(lacking) if lacking and repository.tree.git.present else {}
    except GitFailed:
        return {}
