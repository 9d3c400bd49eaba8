"""Where the files of the past are now, by git. What was read is cached by the commit that it ends at."""

import os
from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from adrtui.model.errors import GitFailed
from adrtui.model.names import file_of
from adrtui.model.record import Record
from adrtui.repository.snapshot import Snapshot
from adrtui.rules.coverage import starting_with
from adrtui.system.history import NOT_COMPARED, PARTIAL, SHALLOW, Commit, commits, departures, staged_entries


class Departure(NamedTuple):
    """What became of the file that had a path."""

    now: str
    """Its path today or, if it was deleted, the last that it had."""
    commit: str
    """The commit that took it from that path. It is empty for a change that is only staged."""
    age: int
    """How far back in the history that commit is."""
    deleted_in: str | None = None


class _Traced(NamedTuple):
    departures: dict[str, Departure]
    commits: list[Commit]
    """With the paths that their files and pages have today."""
    added: dict[str, int]
    """The age of each page."""


class Past:
    """It knows as much as the clone does, and `limit` says what that leaves out."""

    def __init__(self, repository: Snapshot) -> None:
        self._tree = repository.tree
        self._cache = repository.cache
        self._commits: list[Commit] = []
        self.limit = ""
        git = self._tree.git
        if not git.present:
            self.limit = "this is not a git repository"
            return
        try:
            if tip := git.commit(self._tree.revision):
                self._read(tip)
        except GitFailed as failure:
            self.limit = str(failure).rstrip(".")

    def _read(self, tip: str) -> None:
        git = self._tree.git
        if git.text("rev-parse", "--is-shallow-repository") == "true":
            self._commits = commits(git, tip)[0]
            self.limit = SHALLOW
        else:
            self._read_through_the_cache(tip)
        if self._tree.revision == "HEAD":
            self._commits = [Commit("", "", departures(staged_entries(git, tip)), (), ()), *self._commits]

    def _read_through_the_cache(self, tip: str) -> None:
        git = self._tree.git
        known = self._cache.load("history")
        earlier = known.get("tip", "")
        # What a partial clone lacked may have been fetched since.
        may_know_more = known.get("objects") and known["objects"] != git.text("count-objects", "-v")
        if may_know_more or (earlier != tip and earlier and not self._leads_to(earlier, tip)):
            known, earlier = {}, ""
        self._commits, self.limit = list(map(Commit._make, known.get("commits", ()))), known.get("limit", "")
        if earlier != tip:
            objects = git.text("count-objects", "-v")
            newer, limit = commits(git, tip, *([f"^{earlier}"] if earlier else []))
            self._commits, self.limit = [*newer, *self._commits], limit or self.limit
            if limit == NOT_COMPARED:  # It may go better next time.
                return
            entries = {"tip": tip, "commits": list(map(tuple, self._commits)), "limit": self.limit}
            self._cache.save("history", entries | {"objects": objects if self.limit == PARTIAL else ""})

    def _leads_to(self, earlier: str, tip: str) -> bool:
        git = self._tree.git
        return bool(git.commit(earlier)) and git.text("merge-base", earlier, tip, may_be_none=True) == earlier

    @cached_property
    def _traced(self) -> _Traced:
        traced = _Traced({}, [], {})
        # Going back in time, this is what became of the file that then had a path.
        fates: dict[str, Departure] = {}
        for age, commit in enumerate(self._commits):
            files, pages = (
                tuple(fates[path].now if path in fates else path for path in paths if not _is_deleted(fates.get(path)))
                for paths in (commit.files, commit.added_pages)
            )
            traced.added.update(dict.fromkeys(pages, age))
            if files:
                traced.commits.append(commit._replace(files=files, added_pages=pages))
            left = {}
            for old, new in commit.departures:
                if not new:
                    left[old] = Departure(old, commit.id, age, deleted_in=commit.id)
                elif new in fates:
                    left[old] = fates[new]._replace(commit=commit.id, age=age)
                else:
                    left[old] = Departure(new, commit.id, age)
                traced.departures.setdefault(old, left[old])
            fates |= left
        return traced

    @property
    def departures(self) -> dict[str, Departure]:
        """The last departure from each path. A new file may have that path again."""
        return self._traced.departures

    @property
    def small_commits(self) -> list[Commit]:
        return self._traced.commits

    @cached_property
    def _departed(self) -> list[str]:
        return sorted(self.departures)

    def of_folder(self, folder: str) -> Departure | None:
        """A folder has moved if most of the files that left it last are together under one other."""
        left = {path: self.departures[path] for path in starting_with(f"{folder}/", self._departed)}
        if not left:
            return None
        last = min(left.values(), key=lambda each: each.age)
        left_last = {path.removeprefix(folder): each for path, each in left.items() if each.age == last.age}
        alive = {tail: each for tail, each in left_last.items() if not _is_deleted(each)}
        if not alive:
            return last
        places = Counter(each.now.removesuffix(tail) for tail, each in alive.items() if each.now.endswith(tail))
        for place, count in places.most_common(1):
            if 2 * count > len(alive):
                return Departure(place, last.commit, last.age)
        return None  # Its files went different ways, so there is no one thing to say.

    def was_named_before(self, departure: Departure, record: Record, written: str) -> bool:
        """Whether the path still existed when the record named it. Otherwise the record always spoke of the past."""
        if (age := self._traced.added.get(record.path)) is not None:
            return departure.age < age
        # It is a section of a file, is not committed yet, or came with the first commit.
        before = f"{departure.commit}^" if departure.commit else "HEAD"
        with suppress(GitFailed):
            text = next(self._tree.git.objects([f"{before}:{file_of(record.path)}"]), None)
            return os.fsencode(written) in (text or b"")
        return False


def _is_deleted(departure: Departure | None) -> bool:
    return departure is not None and departure.deleted_in is not None
