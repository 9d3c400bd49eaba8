"""The app's face of any flow: it shows each question, and runs the session in a thread between them."""

from collections.abc import Callable
from functools import partial
from itertools import dropwhile
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.events import Key
from textual.widgets import Static
from textual.worker import Worker, WorkerState

from adrtui.flows.engine.flow import Job
from adrtui.flows.engine.session import Session
from adrtui.flows.engine.transcript import Transcript
from adrtui.flows.new.resuming import Drafts
from adrtui.model.errors import AlreadyExists, Blocked, Error, Misused, NotFound, Unsupported
from adrtui.model.messages import Display
from adrtui.model.names import is_section
from adrtui.model.steps import Answers, Approve, Choose, Draft, Form, Grid, Question, Say, Visit, worded
from adrtui.text.plain import printable
from adrtui.tui import theme
from adrtui.tui.actions import Action, hint
from adrtui.tui.ended import Ended
from adrtui.tui.key_order import InKeyOrder
from adrtui.tui.live import LiveApp
from adrtui.tui.steps.choose import ApproveView, ChooseView
from adrtui.tui.steps.draft import DraftView
from adrtui.tui.steps.form import FormView
from adrtui.tui.steps.grid import GridView
from adrtui.tui.steps.view import Answered, StepView
from adrtui.tui.widgets.bars import Bar, KeyBar

_VIEWS: dict[type, Callable[..., StepView]] = {
    Form: FormView,
    Choose: ChooseView,
    Approve: ApproveView,
    Grid: GridView,
    Draft: DraftView,
}
_SECONDS_BETWEEN_SAVES = 0.5
_SECONDS_BETWEEN_TICKS = 0.12
_TICKS_UNSEEN = 3
_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
_WITHIN_A_FORM = ("enter", "tab", "shift+tab", "up", "down", "left", "right", "home", "end", "backspace", "delete")
_REFUSALS = (AlreadyExists, Blocked, Misused, NotFound, Unsupported)


class FlowScreen(InKeyOrder[Ended]):
    """The dialog in which a flow runs. It is `busy` while the session works towards the next question."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", priority=True),
        Binding("ctrl+c", "leave", priority=True),
    ]

    def __init__(
        self,
        workbench: LiveApp,
        wording: Display,
        job: Job,
        given: Answers,
        resumable: bool,
        on_shown: Callable[[], object],
    ) -> None:
        super().__init__()
        self.workbench = workbench
        self._wording = wording
        on_effect = partial(self.call_later, self._show_effect)
        self.session = Session(workbench.repository.fresh_beside(), job, given, guided=True, on_effect=on_effect)
        self.dialog = Vertical(classes="dialog")
        self.stepper = Bar("stepper")
        self.body = Container(id="step")
        self.fault = Static(id="fault")
        self.key_bar = KeyBar()
        self.view: StepView | None = None
        self.busy = True
        self._drafts = Drafts(workbench.repository, replacing=given.get("supersedes")) if resumable else None
        self._typed_ahead: list[Key] = []
        self._typed_into: dict[str, dict[str, object]] = {}
        """What each form so far holds, by its question."""
        self._on_shown = on_shown
        self._label = ""
        """Of the slow work that the session is doing."""
        self._ticks = 0
        self._is_a_refusal = False

    def compose(self) -> ComposeResult:
        with self.dialog:
            yield from (self.stepper, self.body, self.fault, self.key_bar)

    async def on_mount(self) -> None:
        self.dialog.add_class("-full" if self._drafts else "-fitted")
        self.dialog.display = bool(self._drafts)
        self.stepper.display = False
        self.set_interval(_SECONDS_BETWEEN_TICKS, self._show_progress)
        if self._drafts:
            self.set_interval(_SECONDS_BETWEEN_SAVES, self._save_if_idle)
        await self._begin()

    async def _begin(self, resumed: Transcript | None = None) -> None:
        if self._drafts and self._drafts.question:
            self.busy = True
            await self._ask(self._drafts.question)
        else:
            self._advance(partial(self.session.resume, resumed) if resumed else self.session.start)

    def _advance(self, move: Callable[[], object]) -> None:
        self.busy = True
        self._label, self._ticks = "Working", 0
        self.set_focus(None)
        self._move(move)

    @work(thread=True, exit_on_error=False, description="This step")
    def _move(self, move: Callable[[], object]) -> None:
        approved = self.session.plan
        try:
            move()
        except (Error, OSError):
            self.workbench.reload()  # It may have failed because the repository has changed.
            raise
        if self.session.written and self.session.plan != approved:
            self.workbench.reload()

    async def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.state in (WorkerState.SUCCESS, WorkerState.ERROR):
            self._label = ""
            self._is_a_refusal = isinstance(event.worker.error, _REFUSALS)
            await self._show_current_step(self.workbench.failure_of(event, self._wording))

    def _show_effect(self, label: str) -> None:
        if self._label and label:
            self._label = label

    def _show_progress(self) -> None:
        """Quick work shows nothing, so that no dialog flashes."""
        self._ticks += 1
        if self._label and self._ticks > _TICKS_UNSEEN:
            self.dialog.display = True
            self.key_bar.set((hint(_SPINNER[self._ticks % len(_SPINNER)], f"{self._label}…", footer=1),))

    async def _show_current_step(self, fault: str) -> None:
        step = self.session.current
        if isinstance(step, Visit):
            self.fault.update(theme.plain(self.workbench.edit(step.path, step.line)))
            self._advance(partial(self.session.answer, "done"))
        elif step:
            await self._ask(self._as_it_was_cancelled(step), fault)
        else:
            self._finish(fault)

    def _as_it_was_cancelled(self, step: Question) -> Question:
        """A form of a flow that wrote nothing holds its text when it is opened again. A new record has its draft."""
        typed = self.workbench.cancelled.pop(str(step.question), None)
        if typed is None or not isinstance(step, Form):
            return step
        fields = (each._replace(default=typed.get(each.key, each.default)) for each in step.fields)
        return step._replace(fields=tuple(fields))

    async def _ask(self, step: Question, fault: str = "") -> None:
        view = _VIEWS[type(step)](worded(step, self._wording), self._notes_for(step), self.workbench)
        async with self.body.batch():
            await self.body.remove_children()
            await self.body.mount(view)
        self.view = view
        self.dialog.display = True
        self.stepper.display = bool(self.session.route.stages)
        self.dialog.set_class(isinstance(step, Grid | Draft), "-tall")
        self._on_shown()
        self.stepper.set(self._progress(step.stage))
        self.fault.update(theme.plain(f"✕ {fault}"))
        self.fault.display = bool(fault)
        self.key_bar.set((*view.keys, *self._keys_to_leave()))
        at_fault = view.input_of(self.session.refused_field) if fault and isinstance(view, FormView) else None
        self.set_focus(at_fault or view.first_focus())
        self.app.call_later(self._open_to_keys, isinstance(step, Form))

    def _notes_for(self, step: Question) -> list[Say]:
        """Return the new notes. An approval also repeats the first line of each earlier note that is not plain."""
        notes = [each._replace(text=self._wording.words(each.text)) for each in self.session.notes]
        seen = self.session.notes_seen
        if not isinstance(step, Approve):
            return notes[seen:]
        earlier = [each for each in notes[:seen] if each.tone != "plain"]
        return [each._replace(text=str(each.text).partition("\n")[0]) for each in earlier] + notes[seen:]

    def _keys_to_leave(self) -> list[Action]:
        if self.session.can_go_back:
            label = "Back"
        elif self.session.written:
            label = "Skip"
        else:
            label = "Cancel"
        keys = [hint("escape", label, footer=9)]
        if self._drafts and not self._drafts.question and not self.session.written:
            keys.append(hint("ctrl+c", "Keep for later", footer=1))
        return keys

    async def _open_to_keys(self, takes_text: bool) -> None:
        """Text typed before a form appears is kept. A key pressed before an approval appears never answers it."""
        typed_ahead = self._typed_ahead
        self._typed_ahead = []
        self.busy = False
        if takes_text:
            for key in typed_ahead:
                await self.app.on_event(Key(key.key, key.character))

    def _progress(self, stage: str) -> Text:
        """Show the stages with a mark each. If their names do not fit, only the current one is named."""
        stages, unjudged = self.session.route
        here = stages.index(stage) if stage in stages else 0
        full = [Text("New decision", "bold")]
        short = [Text("New decision ", "bold")]
        for at, name in enumerate(stages):
            if at == here:
                mark, style = "●", f"bold {theme.ACCENT}"
            elif at > here:
                mark, style = "○", theme.MUTED
            elif name in unjudged:
                mark, style = "–", theme.MUTED
            else:
                mark, style = "✓", theme.GOOD
            full.append(Text(f"{mark} {name}", style))
            short.append(Text(f"{mark} {name}" if at == here else mark, style))
        line = Text("  ").join(full)
        return line if line.cell_len < self.app.size.width - 1 else Text(" ").join(short)

    def intercepts(self, key: Key) -> bool:
        """Hold back text that is typed while the session works, and return whether this key was held."""
        continues_text = self._typed_ahead and key.key in (*_WITHIN_A_FORM, "escape")
        if self.busy and (key.is_printable or continues_text):
            self._typed_ahead.append(key)
            return True
        return False

    async def on_answered(self, answered: Answered) -> None:
        if self.busy:
            return
        if self._drafts and self._drafts.question:
            resumed = self._drafts.answer(answered.value)
            if self._drafts.warning:
                self.notify(printable(self._drafts.warning), severity="warning", timeout=15, markup=False)
            await self._begin(resumed)
        else:
            self._keep_typed()
            self.save_draft()
            self._advance(partial(self.session.answer, answered.value))

    def on_choices_missed(self) -> None:
        self.fault.update(theme.plain("That chose nothing. Press the key that stands before an answer."))
        self.fault.display = True

    def _keep_typed(self) -> None:
        if self.view and (value := self.view.value()) is not None:
            self.session.remember_typed(value)
            if isinstance(step := self.session.current, Form):
                self._typed_into[str(step.question)] = value

    def action_back(self) -> None:
        if self.busy or (self.view and self.view.escape()):
            return
        if self.session.can_go_back:
            self._keep_typed()
            self._advance(self.session.back)
        else:
            self.action_leave()

    def action_leave(self) -> None:
        if not self.busy:
            self._keep_typed()
            self._advance(self.session.stop)

    def _finish(self, fault: str) -> None:
        session, wording = self.session, self._wording
        changes = session.plan.file_changes() if session.written else []
        lines: list[str] = []
        # The report of a plan that was approved but not written would be false.
        if session.written or not (fault or session.plan.changes):
            lines += map(wording.words, session.report)
        if fault:
            lines.append(fault)
        room = max(20, self.app.size.width - 12)
        files = [f"  {each.action:<6} {theme.tail(wording.path(each.path), room)}" for each in changes]
        if len(files) > 5:
            files[4:] = [f"  … and {len(files) - 4} more files"]
        lines = [*lines[:1], *files, *lines[1:]]
        self.view = None
        if not session.written and not self._drafts:
            self.workbench.cancelled |= self._typed_into
        if self.save_draft():
            lines.append("The draft is kept: n offers to resume it.")
        self._close_drafts()
        created = next((each.path for each in changes if each.action != "edit"), "")
        if changes and is_section(session.first_outcome.path):
            created = session.first_outcome.path  # A new record of a one-file log is an edit to that file.
        outcome = session.first_outcome
        typed_ahead = dropwhile(lambda key: key.key == "y", self._typed_ahead)  # That key may still be held down.
        ended = Ended(
            text="\n".join(lines),
            is_a_fault=bool(fault),
            is_a_refusal=self._is_a_refusal,
            id=outcome.id,
            created=created,
            changes=session.plan.changes if session.written else (),
            minute=outcome.minute,
            typed_ahead=tuple(typed_ahead) if changes and not fault else (),
        )
        session.repository.retire()  # A closed screen stays in memory for a while.
        self.dismiss(ended)

    def save_draft(self) -> bool:
        """Save all that is typed for a new record, and return whether a draft is kept."""
        if not self._drafts or self._drafts.question:
            return False
        if not self.busy:
            self._keep_typed()
        return self._drafts.settle(self.session)

    def _save_if_idle(self) -> None:
        if not self.busy:
            self.save_draft()

    def _close_drafts(self) -> None:
        if self._drafts:
            self._drafts.close()
        self._drafts = None

    def on_unmount(self) -> None:
        """Quitting the app keeps the draft too."""
        self.save_draft()
        self._close_drafts()
