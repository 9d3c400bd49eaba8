"""One log's commits, followed to wherever its records have been. They are cached by the commit that they end at."""

import posixpath
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from adrtui.model.history import Edition, Stamp
from adrtui.model.log import is_under
from adrtui.model.names import file_name, file_of
from adrtui.repository.history.editions import Editions
from adrtui.repository.history.steps import Step, Stepper
from adrtui.system.git import Git
from adrtui.system.page_history import diffs

_MOST_ROUNDS = 12
_MOST_FILES = 100
"""Beyond this many single files, git is given their folders, since a command line has a limited length."""


class Walked(NamedTuple):
    """All of it is of built-in types, as the cache holds it. `commits_of` makes values of the rows."""

    rows: list[Any]
    places: list[str]
    moved_from: dict[str, int]
    """The folders that the whole log had, each with the position of the commit that moved it away."""


def commits_of(walked: Walked) -> list[tuple[Stamp, list[Step]]]:
    """Oldest first."""
    make = Edition._make
    return [
        (
            Stamp._make(stamp),
            [Step(old and make(old), new and make(new), tuple(map(make, merged))) for old, new, merged in steps],
        )
        for stamp, steps in walked.rows
    ]


class Walker:
    def __init__(self, git: Git, editions: Editions, folder: str, is_one_file: bool, prefix: str) -> None:
        self._git = git
        self._editions = editions
        self._folder = folder
        self._is_one_file = is_one_file
        self._prefix = prefix

    def whole(self, tip: str) -> Walked:
        """Each place that a record came from is added, and the history is read again."""
        places, moved_from = [self._folder], list[str]()
        for _ in range(_MOST_ROUNDS):
            commits, stepper = self._commits([tip], places)
            for folder in [self._folder, *moved_from]:
                if (move := self._move_into(folder, commits)) and move[0] not in (self._folder, *moved_from):
                    moved_from.append(move[0])
            folders = [each for each in moved_from if each not in places]
            files = [each for each in _strays(commits, stepper) if not any(is_under(each, one) for one in folders)]
            if not folders and not files:
                break
            places = [*places, *folders, *files]
        moves = (self._move_into(folder, commits) for folder in [self._folder, *moved_from])
        return Walked(_rows(commits), places, dict(filter(None, moves)))

    def further(self, walked: Walked, earlier: str, tip: str) -> Walked:
        """The same, given all that lies before `earlier`."""
        commits, stepper = self._commits([tip, f"^{earlier}"], walked.places)
        return self.whole(tip) if _strays(commits, stepper) else walked._replace(rows=[*walked.rows, *_rows(commits)])

    def _commits(self, revisions: list[str], places: list[str]) -> tuple[list[tuple[Stamp, list[Step]]], Stepper]:
        stepper = Stepper(self._editions, places, self._is_one_file, self._prefix)
        if len(places) > _MOST_FILES:
            places = [self._folder, *{posixpath.dirname(each) or "." for each in places[1:]}]
        in_git = [f"{each}/".removeprefix(self._prefix).rstrip("/") or "." for each in places]
        commits = ((each.stamp, stepper.steps(each)) for each in diffs(self._git, revisions, in_git))
        return [(stamp, steps) for stamp, steps in commits if steps], stepper

    def _move_into(self, folder: str, commits: Sequence[tuple[Stamp, list[Step]]]) -> tuple[str, int] | None:
        """The folder that a log's first records came from, if they came from one, and the commit's position."""
        for at, (_, steps) in enumerate(() if self._is_one_file else commits):
            if arrivals := [
                (each.before, each.after) for each in steps if each.after and is_under(each.after.path, folder)
            ]:
                moves = [(old.path, new.path) for old, new in arrivals if old]
                sources = Counter(_source(old, new.removeprefix(folder)) for old, new in moves)
                # One page may come from anywhere. If it had its number already, it came from a log.
                fewest = 1 if all(file_name(old).digits for old, _ in moves) else 2
                return next(((each, at) for each, count in sources.most_common(1) if each and count >= fewest), None)
        return None


def _source(old: str, inside: str) -> str:
    return old.removesuffix(inside) if old.endswith(inside) else posixpath.dirname(old)


def _strays(commits: Sequence[tuple[Stamp, list[Step]]], stepper: Stepper) -> list[str]:
    """The files outside the known places that records came from."""
    sources = {file_of(step.before.path) for _, steps in commits for step in steps if step.before}
    return sorted(each for each in sources if not stepper.holds(each))


def _rows(commits: Sequence[tuple[Stamp, list[Step]]]) -> list[Any]:
    return [
        (
            tuple(stamp),
            [(old and tuple(old), new and tuple(new), tuple(map(tuple, merged))) for old, new, merged in steps],
        )
        for stamp, steps in commits
    ]
