"""Where the files of the past are now, by git. What was read is cached by the commit that it ends at."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from adrtui.model.errors import GitFailed
from adrtui.repository.snapshot import Snapshot
from adrtui.rules.coverage import starting_with
from adrtui.system.history import Commit, commits, departures, staged_entries


class Departure(NamedTuple):
    """What became of a path that no longer exists."""

    now: str
    """Where its file is today. It is empty if that was deleted."""
    commit: str
    """The commit that took it from that path. It is empty for a change that is only staged."""
    age: int
    """How far back in the history that commit is."""


class Past:
    """It knows as much as the clone does, and `limit` says what that leaves out."""

    def __init__(self, repository: Snapshot) -> None:
        self._tree = repository.tree
        self._cache = repository.cache
        self.commits: list[Commit] = []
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
            self.commits = commits(git, tip)[0]
            self.limit = "this clone is shallow, so older commits cannot be seen. `git fetch --unshallow` gets them"
        else:
            self._read_through_the_cache(tip)
        if self._tree.revision == "HEAD":
            self.commits = [Commit("", "", departures(staged_entries(git, tip)), (), ()), *self.commits]

    def _read_through_the_cache(self, tip: str) -> None:
        git = self._tree.git
        known = self._cache.load("history")
        earlier = known.get("tip", "")
        if earlier != tip and earlier and not self._leads_to(earlier, tip):
            known, earlier = {}, ""
        self.commits, self.limit = list(map(Commit._make, known.get("commits", ()))), known.get("limit", "")
        if earlier != tip:
            newer, limit = commits(git, tip, *([f"^{earlier}"] if earlier else []))
            self.commits, self.limit = [*newer, *self.commits], limit or self.limit
            self._cache.save("history", {"tip": tip, "commits": list(map(tuple, self.commits)), "limit": self.limit})

    def _leads_to(self, earlier: str, tip: str) -> bool:
        git = self._tree.git
        return bool(git.commit(earlier)) and git.text("merge-base", earlier, tip, may_be_none=True) == earlier

    @cached_property
    def departures(self) -> dict[str, Departure]:
        """The last departure from each path. A new file may have that path again."""
        found: dict[str, Departure] = {}
        # Going back in time, this is where the file that then had a path is today.
        ends_at: dict[str, str] = {}
        for age, commit in enumerate(self.commits):
            moved = {old: ends_at.get(new, new) for old, new in commit.departures}
            ends_at |= moved
            for old, now in moved.items():
                found.setdefault(old, Departure(now, commit.id, age))
        return found

    @cached_property
    def departed(self) -> list[str]:
        return sorted(self.departures)

    def of_folder(self, folder: str) -> Departure | None:
        """A folder has moved if most of the files that left it last are together under one other."""
        left = {path: self.departures[path] for path in starting_with(f"{folder}/", self.departed)}
        if not left:
            return None
        last = min(left.values(), key=lambda each: each.age)
        tails = [(path.removeprefix(folder), each.now) for path, each in left.items() if each.age == last.age]
        places = Counter(now.removesuffix(tail) if now.endswith(tail) else "" for tail, now in tails)
        place, count = places.most_common(1)[0]
        if 2 * count <= len(tails) or (not place and any(now for _, now in tails)):
            return None  # Its files went different ways, so there is no one thing to say.
        return last._replace(now=place)

    @cached_property
    def _added(self) -> dict[str, int]:
        ages = {}
        for age, commit in enumerate(self.commits):
            for page in commit.added_pages:
                ages[self.path_now(page)] = age
        return ages

    def path_now(self, path: str) -> str:
        """Where a page that a commit added is today."""
        departure = self.departures.get(path)
        return departure.now if departure and not self._tree.exists(path) else path

    def came_after(self, departure: Departure, page: str) -> bool:
        """Whether a path still existed when a page was added. Otherwise the page always spoke of the past."""
        return departure.age < self._added.get(page, len(self.commits))
