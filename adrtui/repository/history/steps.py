"""From a commit's diffs to what it did to each record: a step from one edition to the next."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from adrtui.model.history import Edition
from adrtui.model.log import is_under
from adrtui.model.names import SUFFIXES, awaits_a_number, file_name, is_listing, is_template
from adrtui.repository.history.editions import Editions
from adrtui.repository.pages import is_searched
from adrtui.rules.lineage import Content, successions
from adrtui.system.page_history import Diffs, Row

_MOST_READ_OUTSIDE = 30
"""Among more deleted pages than this outside the log, a record is recognised only by its name or its whole text."""


class Step(NamedTuple):
    before: Edition | None
    after: Edition | None
    merged: tuple[Edition, ...] = ()
    """In a merge, the editions that its parents have."""


def _has_a_records_name(path: str) -> bool:
    if not path.lower().endswith(SUFFIXES) or path.rpartition("/")[2].startswith(".") or is_template(path):
        return False
    name = file_name(path)
    return bool(name.digits or name.dated) or not is_listing(path)


def _may_become_a_record(path: str) -> bool:
    """A record may have begun with no number, or with its suffix forgotten."""
    if path.lower().endswith(SUFFIXES):
        return _has_a_records_name(path) or awaits_a_number(path)
    return "." not in path.rpartition("/")[2] and bool(file_name(f"{path}.md").digits)


def lies_in(path: str, folder: str) -> bool:
    """Whether a reader of the log in this folder would come to the file."""
    return is_under(path, folder) and all(map(is_searched, path.removeprefix(f"{folder}/").split("/")[:-1]))


class Stepper:
    """`places` are the folders and files that the log's records have had."""

    def __init__(self, editions: Editions, places: Sequence[str], is_one_file: bool, prefix: str) -> None:
        self._editions = editions
        self._files = set(places)
        self._folders = [each for each in places if not each.lower().endswith(SUFFIXES)]
        self._is_one_file = is_one_file
        self._prefix = prefix
        """What leads from the repository's root to git's, where the log is a git repository of its own."""

    def holds(self, path: str) -> bool:
        return path in self._files or (_has_a_records_name(path) and any(lies_in(path, each) for each in self._folders))

    def steps(self, commit: Diffs) -> list[Step]:
        by_parent = [
            self._changes([row for row in self._from_root(rows) if self.holds(row.path)]) for rows in commit.rows
        ]
        steps, come = [], {}
        gone: dict[str, Edition] = {}
        # A merge did only what it cannot have taken from any one parent.
        for path in sorted(set.intersection(*map(set, by_parent))):
            after = by_parent[0][path].after
            before = tuple(filter(None, (changes[path].before for changes in by_parent)))
            if after and before:
                steps.append(Step(self._its_own(before, after), after, before if len(by_parent) > 1 else ()))
            elif after:
                come[path] = after
            else:
                gone[path] = before[0]
        sources = {
            path: each.before
            for changes in by_parent
            for path, each in changes.items()
            if each.before and not each.after
        }
        if come and len(by_parent) > 1:
            sources |= self._displaced(by_parent)
        earlier = self._earlier(sources, come, is_worth_reading=True)
        if new := {path: each for path, each in come.items() if path not in earlier}:
            outside = self._deleted_outside(commit)
            earlier |= self._earlier(outside, new, len(outside) <= _MOST_READ_OUTSIDE)
        lives_on = set(earlier.values())
        steps += [Step(each, None) for each in gone.values() if each not in lives_on]
        return [*steps, *(Step(earlier.get(path), each) for path, each in come.items())]

    def _its_own(self, before: Sequence[Edition], after: Edition) -> Edition:
        """The parents of a merge may each have another record at one path."""
        if len(before) == 1:
            return before[0]
        same = (each for each in before if not self._editions.are_two_records(each, after))
        return next(same, before[0])

    def _displaced(self, by_parent: Sequence[dict[str, Step]]) -> dict[str, Edition]:
        """Two branches gave one name to two records. The merge keeps one there, and may give the other a new name."""
        return {
            path: each.before
            for changes in by_parent
            for path, each in changes.items()
            if each.before and each.after and self._editions.are_two_records(each.before, each.after)
        }

    def _from_root(self, rows: list[Row]) -> list[Row]:
        return [row._replace(path=self._prefix + row.path) for row in rows] if self._prefix else rows

    def _deleted_outside(self, commit: Diffs) -> dict[str, Edition]:
        rows = [row for row in self._from_root(commit.deleted) if not self.holds(row.path)]
        if self._is_one_file:
            rows = [row for row in rows if row.path.lower().endswith(SUFFIXES)][:_MOST_READ_OUTSIDE]
        else:
            rows = [row for row in rows if _may_become_a_record(row.path)]
        return {path: each.before for path, each in self._changes(rows).items() if each.before}

    def _changes(self, rows: list[Row]) -> dict[str, Step]:
        changes = {}
        for path, *blobs in rows:
            if not self._is_one_file:
                before, after = (Edition(path, blob, blob) if blob else None for blob in blobs)
                changes[path] = Step(before, after)
                continue
            sides = [self._editions.sections(path, blob) for blob in blobs]
            if None in sides:
                continue
            old, new = ({each.path: each for each in side or ()} for side in sides)
            for name in old | new:
                if name not in old or name not in new or old[name].mark != new[name].mark:
                    changes[name] = Step(old.get(name), new.get(name))
        return changes

    def _earlier(
        self, gone: dict[str, Edition], come: dict[str, Edition], is_worth_reading: bool
    ) -> dict[str, Edition]:
        editions = gone | come

        @cache
        def read(path: str) -> Content | None:
            return self._editions.content(editions[path]) if is_worth_reading else None

        found = successions(list(gone), list(come), lambda path: editions[path].mark, read)
        return {new: gone[old] for new, old in found.items()}
