"""What a triage meeting has done so far. It outlasts the screen, so that leaving that loses no minutes."""

from functools import partial
from typing import NamedTuple

from adrtui.flows.commit import Touched
from adrtui.flows.engine.flow import Minute
from adrtui.flows.engine.session import Session
from adrtui.flows.minutes import DECISIONS, has_the_decisions, has_word_for_word, minutes, save_minutes
from adrtui.model.errors import AlreadyExists, Error, from_os_error
from adrtui.model.messages import Message, Words
from adrtui.repository.repository import Repository
from adrtui.tui.ended import Ended


class _Save(NamedTuple):
    """A version of the minutes that was put into a file."""

    taken: dict[str, Minute]
    block: str
    """The minutes as they were written, with their links."""


class Meeting:
    """A triage of the logs that `repository` has open."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.queue: list[str] = []
        """The paths of the records that it goes through."""
        self.writes: list[tuple[str, Ended]] = []
        """What it has written and can undo, each with the path of its record or of its minutes."""
        self.under_way: tuple[str, Session] | None = None
        """The record whose dialog is open, and its flow. That may have written already, and the app may end first."""
        self.touched: dict[str, Touched] = {}
        """The files that it has changed and not committed."""
        self.saved_in = ""
        """The file in which its minutes were last saved."""
        self._saves: list[_Save] = []
        self._kept: dict[str, Minute] = {}

    @property
    def taken(self) -> dict[str, Minute]:
        """Its decisions, by the path of each record. One that was reopened has none."""
        latest = {path: ended.minute for path, ended in self.writes}
        if self.under_way and self.under_way[1].written:
            path, session = self.under_way
            latest[path] = session.first_outcome.minute
        return {path: minute for path, minute in latest.items() if minute and minute.outcome in DECISIONS}

    @property
    def deferred(self) -> set[str]:
        return {path for path, minute in self.taken.items() if minute.until}

    @property
    def saved_blocks(self) -> tuple[str, ...]:
        return tuple(each.block for each in self._saves)

    def mark_as_saved(self, repository: Repository, page: str) -> None:
        self.mark_as_kept()
        self.saved_in = page
        self._saves.append(_Save(self.taken, minutes(repository, self.queue, self.taken, page)))

    def mark_as_kept(self) -> None:
        """The minutes so far have been saved, copied or committed."""
        self._kept = self.taken

    def note_changes(self, ended: Ended) -> None:
        for change in ended.changes:
            earlier = self.touched.get(change.path, Touched(change.before, change.before))
            self.touched[change.path] = earlier.after(change)

    def forget_last_write(self, undo: Ended) -> str:
        """Returns the path of its record or of its minutes."""
        self.note_changes(undo)
        path, _ = self.writes.pop()
        if path not in self.queue:
            self._kept = {}
            self._saves.pop()
        return path

    def is_saved(self, repository: Repository) -> bool:
        """Whether its file has all that it decided. What became of a record afterwards does not change that."""
        if not self.saved_in or not self._saves:
            return False
        return self._saves[-1].taken == self.taken and has_the_decisions(repository, self.taken, self.saved_in)

    def is_reworded(self, repository: Repository) -> bool:
        """Whether it is saved, but no longer in adr's words. Saving again would only repeat it."""
        return self.is_saved(repository) and not has_word_for_word(repository, self._saves[-1].block, self.saved_in)

    def is_up_to_date(self, repository: Repository) -> bool:
        """Whether there is nothing to bring up to date in its file, even of what was done in another window."""
        current = minutes(repository, self.queue, self.taken, self.saved_in)
        return has_word_for_word(repository, current, self.saved_in) or self.is_reworded(repository)

    def forget_if_undone_by(self, ended: Ended) -> None:
        """Its last write can also be undone from the list."""
        before = {(each.path, each.before) for each in self.writes[-1][1].changes} if self.writes else None
        if before == {(each.path, each.after) for each in ended.changes}:
            self.forget_last_write(ended)

    @property
    def has_unkept_minutes(self) -> bool:
        return bool(self.taken) and self.taken != self._kept

    @property
    def goes_on(self) -> bool:
        """One that has taken back every decision has no minutes, but still has writes to undo or to commit."""
        has_written_a_record = any(path in self.queue for path, _ in self.writes)
        return self.has_unkept_minutes or (has_written_a_record and not self.taken and bool(self.touched))

    def close(self, page: str) -> Words:
        """Once the app has ended, save the minutes in the page that was named, or else return them to be printed."""
        repository, why = self._repository.fresh(), "These minutes were not saved"
        if page and not self.is_saved(repository):
            job = partial(save_minutes, self.queue, self.taken, self.saved_blocks)
            try:
                Session(repository, job, {"minutes": page, "yes": True}).start()
            except AlreadyExists:  # The app ended just as they were being saved.
                return ""
            except (Error, OSError) as error:
                why = f"{why} ({from_os_error(error)})"
            else:
                return Message("Saved the minutes in {page:path}.", page=page)
        if self.has_unkept_minutes:
            return f"{why}, so here they are.\n\n{minutes(repository, self.queue, self.taken).rstrip()}"
        return ""
