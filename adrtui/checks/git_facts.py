"""What git can add to the records that state no date or no decider."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from adrtui.model.errors import GitFailed
from adrtui.model.history import Event
from adrtui.model.record import Record
from adrtui.repository.repository import Repository


def decided_by_git(repository: Repository, records: Iterable[Record]) -> Iterator[tuple[str, Event]]:
    """Each one's path, with the commit that gave it its status. Where git cannot say, there is none."""
    lacking = [each for each in records if not each.date or not each.names_deciders]
    with suppress(GitFailed):
        if lacking and repository.tree.git.present:
            yield from repository.history.decided(lacking)
