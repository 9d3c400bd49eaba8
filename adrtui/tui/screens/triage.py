"""Triage: the undecided records one at a time, and then the minutes."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from adrtui.flows.commit import Touched, commit
from adrtui.flows.minutes import LEFT, commit_message, minutes, outcomes, save_minutes
from adrtui.flows.undo import undo_only
from adrtui.model.names import file_of
from adrtui.model.record import GLYPHS, UNDECIDED, Record, Status
from adrtui.tui import actions, theme
from adrtui.tui.ended import Ended
from adrtui.tui.flow_table import ON_A_RECORD
from adrtui.tui.live import LiveApp
from adrtui.tui.meeting import Meeting
from adrtui.tui.pages import Markdown, Subject
from adrtui.tui.screens.reading import Reading

_MOST_DOTS = 20


class Triage(Reading):
    """It goes through a meeting's records, from the place `start`. The minutes go into `minutes_page`, if any."""

    BINDINGS: ClassVar[list[BindingType]] = [*actions.bindings((*actions.TRIAGE, *actions.READ)), *actions.FOLLOWING]

    def __init__(self, workbench: LiveApp, meeting: Meeting, start: int, minutes_page: str, greeting: str) -> None:
        super().__init__(workbench)
        self.wording = actions.KeyDisplay(workbench.wording.path, (*actions.TRIAGE, *actions.READ))
        self.meeting = meeting
        self.queue = meeting.queue
        self.at = start
        self._minutes_page = minutes_page
        self._greeting = greeting
        self._followed: list[str] = []
        """The relations that were followed from the current record. The last is on show."""
        self._stopped_at: int | None = None
        """The place from which the user went early to the minutes."""
        self._shown: str | None = ""
        self._was_undecided = True

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self.preview, self.notice, self.finder, self.key_bar)

    def on_mount(self) -> None:
        self.workbench.changed.subscribe(self, self._repository_changed, immediate=True)
        self._go_on_from(self.at)
        self.notice.say(self._greeting)

    def _queued(self, at: int) -> Record | None:
        return self.workbench.repository.log.by_path.get(self.queue[at]) if at < len(self.queue) else None

    def _is_open(self, at: int) -> bool:
        record = self._queued(at)
        return bool(record and record.status in UNDECIDED)

    @property
    def record(self) -> Record | None:
        return (
            self.workbench.repository.log.by_path.get(self._followed[-1]) if self._followed else self._queued(self.at)
        )

    def _repository_changed(self, fault: str) -> None:
        """A record that is decided or removed while it is on show, here or in another window, is passed over."""
        if self.at < len(self.queue) and self._was_undecided and not self._is_open(self.at):
            self._go_on_from(self.at)
        else:
            self._show()

    def _go_on_from(self, at: int) -> None:
        """Go to the next record that is undecided, and that this meeting has not deferred."""
        deferred, end = self.meeting.deferred, len(self.queue)
        ahead = (each for each in range(at, end) if self._is_open(each) and self.queue[each] not in deferred)
        self._turn_to(next(ahead, end))

    def _turn_to(self, at: int) -> None:
        if self._stopped_at is not None:
            self._stopped_at = None
            self.notice.say("")
        self.at, self._followed, self._was_undecided = at, [], self._is_open(at)
        self._show()

    def _show(self) -> None:
        workbench, record = self.workbench, self.record
        progress = f"{self.at + 1} of {len(self.queue)}" if self.at < len(self.queue) else self._counts()
        if self._followed and (queued := self._queued(self.at)):
            progress += f" · reading a relation of {queued.id}"
        title, marks = Text.assemble(("Triage  ", f"bold {theme.ACCENT}"), theme.plain(progress)), self._marks()
        has_room = title.cell_len + marks.cell_len < self.app.size.width - 2
        self.title_bar.set(title, marks if has_room else None)
        row = record or Markdown(self._minutes())
        path = record.path if record else None
        self.preview.show(Subject(workbench.repository, workbench.details, row, self.wording), path == self._shown)
        self._shown = path
        self.show_keys()

    def _minutes(self) -> str:
        return minutes(self.workbench.repository, self.queue, self.meeting.taken)

    def _counts(self) -> str:
        groups = outcomes(self.workbench.repository, self.queue)
        return ", ".join(f"{len(records)} {heading.lower()}" for heading, records in groups.items())

    def _marks(self) -> Text:
        """The status of each record of the meeting, with the current one set off. A deferred one is a dash."""
        records = [self._queued(at) for at in range(len(self.queue))] if len(self.queue) <= _MOST_DOTS else []
        deferred = self.meeting.deferred
        marks = []
        for at, record in enumerate(records):
            if record:
                glyph = "–" if record.path in deferred and record.status in UNDECIDED else GLYPHS[record.status]
                marks.append(Text(f"[{glyph}]" if at == self.at else glyph, theme.status_style(record)))
        return Text(" ").join(marks)

    def show_keys(self) -> None:
        if self.focused is self.finder:
            self.key_bar.set(actions.FINDING)
            return
        if self._followed:
            names = ["back", "scroll_preview(1)", "find"]
        elif self.record:
            names = ["accept", "reject", "defer"] if self._is_open(self.at) else []
            names += [*["propose"] * (self.record.status is Status.REJECTED), "skip", "edit", *["back"] * bool(self.at)]
        else:
            names = ["copy_path", "save", *["commit"] * bool(self.meeting.touched), "back"]
        names += [*["undo"] * bool(self.meeting.writes), "help", *["finish"] * (not self._followed)]
        keys = [actions.named(name, actions.TRIAGE + actions.READ) for name in names]
        if not self.record:
            labels = {"copy_path": "Copy", "finish": "Back to the list"}
            keys = [each._replace(label=labels[each.name], footer=9) if each.name in labels else each for each in keys]
        self.key_bar.set(tuple(keys))

    def go_to(self, path: str | None) -> None:
        if path in self.workbench.repository.log.by_path:
            self._followed.append(path)
            self._show()

    def action_back(self) -> None:
        before = self.at if self._stopped_at is None else self._stopped_at + 1
        earlier = next((at for at in reversed(range(before)) if self._queued(at)), None)
        if self._followed:
            self._followed.pop()
            self._show()
        elif earlier is None:
            self.notice.warn("This is the first record of the meeting.")
        else:
            self._turn_to(earlier)

    def action_skip(self) -> None:
        self._go_on_from(self.at + 1)

    def action_flow(self, name: str) -> None:
        if self._followed:
            self.notice.warn("This is only a relation. b goes back to the proposal.")
        elif name == "propose" and self._is_open(self.at):
            self.notice.warn("This record is open already.")
        elif record := self.record:
            session = self.run_flow(ON_A_RECORD[name](record.path), partial(self._decided, record.path))
            self.meeting.under_way = (record.path, session)

    def _decided(self, path: str, ended: Ended) -> None:
        self.meeting.under_way = None
        self._note_write(path, ended)
        if ended.changes and path in self.meeting.taken:
            self._go_on_from(self.queue.index(path) + 1)
        elif ended.changes:  # It was reopened, and is now to be decided again.
            self._turn_to(self.queue.index(path))
        self.notice.tell(ended)

    def _note_write(self, path: str, ended: Ended) -> None:
        if ended.changes:
            self.meeting.writes.append((path, ended))
        self.meeting.note_changes(ended)

    def action_undo(self) -> None:
        if self.meeting.writes:
            self.run_flow(partial(undo_only, self.meeting.writes[-1][1].changes), self._undone)
        else:
            self.notice.warn("This meeting has written nothing to undo.")

    def _undone(self, ended: Ended) -> None:
        if ended.changes:
            path = self.meeting.forget_last_write(ended)
            self._turn_to(self.queue.index(path) if path in self.queue else self.at)
        self.notice.tell(ended)

    def action_edit(self) -> None:
        if record := self.record:
            file = file_of(record.path)
            text = self.workbench.repository.tree.read_or_empty(file)
            self.meeting.touched.setdefault(file, Touched(text, text))
            self.notice.fail(self.workbench.edit(record.path))

    def action_scroll_preview(self, by: int) -> None:
        self.preview.scroll_lines(by * 3)

    def action_copy_path(self) -> None:
        if self.record:
            super().action_copy_path()
        else:
            self.copy(self._minutes(), "the minutes", is_shown=False)
            self.meeting.mark_as_kept()

    def _is_at_the_minutes(self) -> bool:
        if self.record:
            self.notice.warn("That is for the minutes. Escape ends the meeting and shows them.")
        return not self.record

    def action_save(self) -> None:
        if not self._is_at_the_minutes():
            return
        if self._minutes_page and self.meeting.is_reworded(self.workbench.repository):
            self.notice.say(f"{self.wording.path(self._minutes_page)} has these minutes already, in other words.")
        else:
            self._save()

    def _save(self, then: Callable[[], None] | None = None) -> None:
        """The file that `--minutes` named needs no question. Before `then`, one that has older minutes is offered."""

        def saved(ended: Ended) -> None:
            self._note_write(ended.changes[0].path if ended.changes else "", ended)
            if ended.changes:
                self.meeting.mark_as_saved(self.workbench.repository, ended.changes[0].path)
            elif ended.is_a_fault:
                self._minutes_page = self.meeting.saved_in = ""  # Or the meeting could never be left.
            self.notice.tell(ended)
            self.show_keys()
            if then and ended.changes:
                then()

        given = {"minutes": self._minutes_page, "write": "yes"} if self._minutes_page else {}
        if then and not given:
            given = {"minutes": self.meeting.saved_in}
        self.run_flow(partial(save_minutes, self.queue, self.meeting.taken, self.meeting.saved_blocks), saved, given)

    def _owes_minutes(self) -> bool:
        """A meeting that decided nothing leaves no minutes unasked, since it may have been opened by a slip."""
        has_news = self.meeting.saved_in or outcomes(self.workbench.repository, self.queue).keys() - {LEFT}
        return bool(self._minutes_page and has_news) and not self.meeting.is_saved(self.workbench.repository)

    def _has_saved_older_minutes(self) -> bool:
        """Whether the commit would hold a file that says otherwise than its message."""
        page = self.meeting.saved_in
        was_saved = any(path == page for path, _ in self.meeting.writes)
        return was_saved and not self.meeting.is_up_to_date(self.workbench.repository)

    def action_commit(self) -> None:
        if not self._is_at_the_minutes():
            return
        if self._owes_minutes() or self._has_saved_older_minutes():
            self._save(then=self.action_commit)
            return
        message = commit_message(self.workbench.repository, self.queue, self.meeting.taken)
        self.run_flow(partial(commit, dict(self.meeting.touched), message), self._committed)

    def _committed(self, ended: Ended) -> None:
        if ended.id:
            self.meeting.touched.clear()
            self.meeting.mark_as_kept()
        self.notice.tell(ended)
        self.show_keys()

    def action_help(self) -> None:
        self.show_help(actions.TRIAGE_GROUPS)

    def action_finish(self) -> None:
        if self._followed:
            self._turn_to(self.at)
        elif self.record:
            stopped_at = self.at
            self._turn_to(len(self.queue))
            self._stopped_at = stopped_at
            self.notice.say(f"The meeting is stopped at {stopped_at + 1} of {len(self.queue)}. b goes back to it.")
        elif self._owes_minutes():
            self._save(then=self._leave)
        else:
            self._leave()

    def _leave(self) -> None:
        self.dismiss()
