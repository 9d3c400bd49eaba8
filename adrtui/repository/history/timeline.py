"""The life of each record of one log."""

import os
import zlib
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from adrtui.model.history import Edition, Event, Kind, Stamp
from adrtui.model.names import file_of, is_section
from adrtui.model.record import Record, Status
from adrtui.repository.contents import content_of
from adrtui.repository.discovery import is_one_file
from adrtui.repository.history.editions import Editions
from adrtui.repository.history.steps import Step, lies_in
from adrtui.repository.history.unchanged import Unchanged
from adrtui.repository.history.walk import Walked, Walker, commits_of
from adrtui.repository.pages import records_among
from adrtui.repository.snapshot import Snapshot
from adrtui.rules.lineage import Content, successions
from adrtui.system.git import Git, git_of
from adrtui.system.history import SHALLOW
from adrtui.system.page_history import goes_straight_on, shallow_ends, view_of_history

PARTIAL = "this is a partial clone that lacks some old versions, so their statuses cannot be seen"


class Dated(NamedTuple):
    position: int
    """Of the commit, from the oldest."""
    stamp: Stamp
    step: Step


Life = list[Dated]
"""One record's steps, oldest first."""


class _Past(NamedTuple):
    lives: list[Life]
    moved_from: dict[str, int]


class Timeline:
    """It knows as much as the clone does, and `limit` says what that leaves out.

    `branch` is a git and a commit to read up to, in place of those of the snapshot.
    """

    def __init__(self, snapshot: Snapshot, folder: str, branch: tuple[Git, str] | None = None) -> None:
        self._snapshot = snapshot
        self._folder = folder
        git, _ = git_of(snapshot.tree.git, folder)
        self.is_apart = git.root != snapshot.root
        """Whether the log is a git repository of its own."""
        self.git, self.tip = branch or (git, git.commit("HEAD" if self.is_apart else snapshot.tree.revision))
        self._name = f"{zlib.crc32(os.fsencode(folder)):08x}"
        self._purpose = "branch" if branch else snapshot.tree.cache_name
        self._ends = shallow_ends(git)
        self.editions = Editions(
            self.git, snapshot.cache, f"editions-{self._name}", self.tip, Unchanged(snapshot, folder)
        )

    @property
    def limit(self) -> str:
        """Ask after reading, which is when a partial clone shows."""
        return SHALLOW if self._ends else PARTIAL if self.editions.lacking else ""

    def _walk(self) -> Walked:
        if not self.tip:
            return Walked([], [], {})
        snapshot, name = self._snapshot, f"walk-{self._purpose}-{self._name}"
        prefix = f"{snapshot.tree.relative(self.git.root)}/" if self.is_apart else ""
        walker = Walker(self.git, self.editions, self._folder, is_one_file(snapshot.tree, self._folder), prefix)
        basis = zlib.crc32(ascii(view_of_history(self.git)).encode())
        known = snapshot.cache.load(name)
        earlier = known["tip"] if known.get("basis") == basis else ""
        if earlier == self.tip:
            return Walked._make(known["walked"])
        if earlier and goes_straight_on(self.git, earlier, self.tip):
            walked = walker.further(Walked._make(known["walked"]), earlier, self.tip)
        else:
            walked = walker.whole(self.tip)
        self.editions.save()
        if not self.editions.lacking:  # The missing files may yet be fetched.
            snapshot.cache.save(name, {"tip": self.tip, "basis": basis, "walked": tuple(walked)})
        return walked

    @cached_property
    def _past(self) -> _Past:
        """The walk's own rows say the same again, so they are not kept."""
        walked = self._walk()
        return _Past(_lives_in(walked, self.editions), walked.moved_from)

    @cached_property
    def _by_path(self) -> dict[str, Life]:
        """The life of each of today's records that has been committed."""
        ends = {last.path: life for life in sorted(self._past.lives, key=_age) if (last := _last(life))}
        records = {each.path: each for each in self._snapshot.records_in(self._folder)}
        found = {path: ends[path] for path in records if path in ends}
        # A merge may have dropped the younger of two records that had one path.
        for life in self._past.lives:
            if (last := _last(life)) and (chosen := found.get(last.path)) and chosen is not life:
                title = records[last.path].title
                if self._last_title(life) == title != self._last_title(chosen):
                    found[last.path] = life
        # A rename that is not committed yet.
        is_alive = self._snapshot.pages.get(self._folder, {}).__contains__
        gone = [
            path
            for path, life in ends.items()
            if not is_alive(path) and self._was_in_the_log(life) and not _is_removed(life)
        ]

        @cache
        def read(path: str) -> Content | None:
            if path not in records and (last := _last(ends[path])):
                return self.editions.content(last)
            return content_of(records[path], self._snapshot.document_or_empty(path))

        renamed = successions(gone, [path for path in records if path not in found], lambda path: "", read)
        found.update({new: ends[old] for new, old in renamed.items()})
        return found

    def _last_title(self, life: Life) -> str:
        return self.editions.record(last).title if (last := _last(life)) else ""

    def _was_in_the_log(self, life: Life) -> bool:
        """Whether it ended in the log, as the log's place was at that time."""
        last = _last(life)
        assert last
        if is_section(last.path) or lies_in(last.path, self._folder):
            return self._snapshot.log.folder_of(last.path) in ("", self._folder)
        moves = self._past.moved_from.items()
        return _is_removed(life) and any(lies_in(last.path, old) and _age(life) <= at for old, at in moves)

    @cached_property
    def removed(self) -> list[tuple[Record, Life]]:
        """The records that were deleted, each as it last was."""
        if all(each.step.after for life in self._past.lives for each in life):
            return []
        today = {each.path: each for each in self._snapshot.records_in(self._folder)}
        ended = [life for life in self._past.lives if _is_removed(life) and self._was_in_the_log(life)]
        pages = [
            (self.editions.record(last), life)
            for life in ended
            if (last := _last(life)) and (last.path not in today or self._by_path.get(last.path, life) is not life)
        ]
        self.editions.save()
        if not pages or is_section(pages[0][0].path):
            return pages
        # A page is judged as if it stood beside today's records.
        here = {self._in_todays_folder(page): (page, life) for page, life in pages}
        return [here[each] for each in records_among([*today.values(), *here], self._folder) if each in here]

    def _in_todays_folder(self, page: Record) -> Record:
        old = next((each for each in (self._folder, *self._past.moved_from) if lies_in(page.path, each)), self._folder)
        return page._replace(path=self._folder + file_of(page.path).removeprefix(old)) if old != self._folder else page

    def life_of(self, record: Record) -> Life:
        """It is empty for a record that has never been committed."""
        return self._by_path.get(record.path, [])

    def events(self, life: Life) -> Iterator[tuple[int, Event]]:
        """Oldest first, each with the position of its commit."""
        standing: object = None
        is_there = False
        for position, stamp, step in life:
            before, after = (
                each and self._snapshot.with_default_status(self.editions.record(each)) for each in step[:2]
            )
            for kind in self._kinds(step, before, after, standing, is_there):
                standing = _standing(after) if kind in ("added", "status") else standing
                if stamp.commit not in self._ends:
                    yield position, Event(kind, stamp, before, after, step[:2])
            is_there = after is not None

    def _kinds(
        self, step: Step, before: Record | None, after: Record | None, standing: object, is_there: bool
    ) -> list[Kind]:
        if not step.before or not before:
            # Two branches may each add the same record, as a cherry-pick does.
            return [] if is_there and _standing(after) == standing else ["added"]
        if not step.after or not after:
            return ["removed"]
        is_new_status = before.readable and after.readable and _standing(before) != _standing(after)
        if step.merged:
            parents = (
                _standing(self._snapshot.with_default_status(self.editions.record(each))) for each in step.merged
            )
            return ["status"] if is_new_status and _standing(after) not in (standing, *parents) else []
        kinds: list[Kind] = ["renamed"] if before.path != after.path else []
        if is_new_status:
            kinds.append("status")
        elif not kinds or self.editions.differ_in_more_than_numbers(step.before, step.after):
            kinds.append("edited")
        return kinds


def _standing(record: Record | None) -> object:
    """Two statuses that adr does not know differ by their words."""
    return record and (record.status_word.casefold() if record.status is Status.OTHER else record.status)


def _age(life: Life) -> int:
    return life[-1].position


def _last_turn(life: Life) -> Step:
    """The last step that was more than an edit. An edit on a branch may come later, and be at an old path."""
    steps = (each.step for each in reversed(life))
    return next(
        (each for each in steps if not each.before or not each.after or each.before.path != each.after.path),
        life[-1].step,
    )


def _is_removed(life: Life) -> bool:
    return _last_turn(life).after is None


def _lives_in(walked: Walked, editions: Editions) -> list[Life]:
    """A step belongs to the life that left its file as it found it, since two branches may each have a record there.

    A record is still found by an old path, since a branch may edit it there after another has renamed it.
    """
    lives: list[Life] = []
    by_path: dict[str, Life] = {}
    by_content: dict[tuple[str, str], Life] = {}
    left: set[str] = set()
    for position, (stamp, steps) in enumerate(commits_of(walked)):
        for step in steps:
            before, after, _ = step
            edition = before or after
            assert edition
            life = by_path.get(edition.path)
            if before:
                life = by_content.get((before.path, before.mark), life)
            elif life and (edition.path in left or editions.are_two_records(_last(life) or edition, edition)):
                life = None
            if life is None:
                life = by_path[edition.path] = []
                lives.append(life)
            life.append(Dated(position, stamp, step))
            if after:
                by_content[after.path, after.mark] = life
            if after and (not before or before.path != after.path):
                by_path[after.path] = life
                left.discard(after.path)
                left.update([before.path] if before else ())
    return lives


def _last(life: Life) -> Edition | None:
    turn = _last_turn(life)
    at_its_path = (each.step.after for each in reversed(life))
    return next((each for each in at_its_path if each and turn.after and each.path == turn.after.path), turn.before)
