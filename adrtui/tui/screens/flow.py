"""The app's face of any flow: it shows each question, and runs the session in a thread between them."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.events import Key
from textual.screen import ModalScreen
from textual.widgets import Static
from textual.worker import Worker, WorkerState

from adrtui.flows.engine.flow import Job
from adrtui.flows.engine.session import Session
from adrtui.flows.new.resuming import settle_draft, unfinished_draft
from adrtui.model.errors import Error
from adrtui.model.steps import Approve, Choose, Draft, Form, Grid, Option, Question, Visit, worded
from adrtui.tui import (
    theme,
)
from adrtui.tui.actions import Action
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
_RESUME = (Option("yes", "Resume it", "r"), Option("no", "Start a new one in its place", "n"))


class Ended(NamedTuple):
    text: str
    style: str = ""
    created: str = ""


class FlowScreen(ModalScreen[Ended]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", priority=True),
        Binding("ctrl+c", "leave", priority=True),
    ]

    def __init__(self, workbench: LiveApp, job: Job, resumable: bool) -> None:
        super().__init__()
        self.workbench = workbench
        self.resumable = resumable
        self.session = Session(
            workbench.repository.fresh(), job, {}, guided=True, on_effect=partial(self.call_later, self._waiting)
        )
        self.dialog, self.stepper, self.body = Vertical(classes="dialog"), Bar("stepper"), Container(id="step")
        self.fault, self.key_bar = Static(id="fault"), KeyBar()
        self.view: StepView | None = None
        self.busy = True
        self._saved = unfinished_draft(workbench.repository) if resumable else None
        self._typed_ahead: list[Key] = []

    def compose(self) -> ComposeResult:
        with self.dialog:
            yield from (self.stepper, self.body, self.fault, self.key_bar)

    async def on_mount(self) -> None:
        self.dialog.set_class(self.resumable, "-full")
        self.dialog.display = self.resumable
        if self._saved:
            await self._ask(Choose("resume", f"There is an unfinished draft, “{self._saved.title}”.", _RESUME))
        else:
            self._advance(self.session.start)

    def _advance(self, move: Callable[[], object]) -> None:
        self.busy = True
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
            await self._arrive(self.workbench.failure_of(event))

    def _waiting(self, label: str) -> None:
        if label:
            self.dialog.display = True
            self.key_bar.set((Action("", "…", label, "", 1),))

    async def _arrive(self, fault: str) -> None:
        step = self.session.current
        if isinstance(step, Visit):
            self.fault.update(theme.plain(self.workbench.edit(step.path, step.line)))
            self._advance(partial(self.session.answer, "done"))
        elif step:
            await self._ask(step, fault)
        else:
            self._finish(fault)

    async def _ask(self, step: Question, fault: str = "") -> None:
        session = self.session
        wording = self.workbench.wording
        all_notes = [each._replace(text=wording.words(each.text)) for each in session.notes]
        notes = all_notes[session.notes_seen :]
        if isinstance(step, Approve):
            earlier = (each for each in all_notes[: session.notes_seen] if each.tone != "plain")
            notes = [each._replace(text=str(each.text).partition("\n")[0]) for each in earlier] + notes
        view = _VIEWS[type(step)](worded(step, wording), notes, self.workbench)
        async with self.body.batch():
            await self.body.remove_children()
            await self.body.mount(view)
        self.view, self.dialog.display, self.stepper.display = view, True, bool(session.route.stages)
        self.dialog.set_class(isinstance(step, Choose) or (isinstance(step, Form) and len(step.fields) == 1), "-short")
        self.stepper.set(self._progress(step.stage))
        self.fault.update(theme.plain(fault))
        self.fault.display = bool(fault)
        leave = [Action("", "ctrl+c", "Keep for later", "", 1)] if self.resumable and not session.written else []
        self.key_bar.set(
            (
                *view.keys,
                Action("", "escape", "Back" if session.can_go_back else "Skip" if session.written else "Cancel", "", 9),
                *leave,
            )
        )
        self.set_focus(view.first_focus())
        self.app.call_later(self._open_to_keys, isinstance(step, Form))

    async def _open_to_keys(self, takes_text: bool) -> None:
        """Text typed before a form appears is kept. A key pressed before an approval appears never answers it."""
        typed_ahead, self._typed_ahead, self.busy = self._typed_ahead, [], False
        for key in typed_ahead if takes_text else ():
            await self.app.on_event(Key(key.key, key.character))

    def _progress(self, stage: str) -> Text:
        route, unjudged = self.session.route
        here = route.index(stage) if stage in route else 0
        styles = []
        for at, name in enumerate(route):
            if at == here:
                styles.append(("●", f"bold {theme.ACCENT}"))
            elif at > here:
                styles.append(("○", theme.MUTED))
            elif name in unjudged:
                styles.append(("–", theme.MUTED))
            else:
                styles.append(("✓", theme.GOOD))
        full = Text("  ").join(
            [
                Text("New decision", "bold"),
                *(Text(f"{mark} {name}", style) for name, (mark, style) in zip(route, styles, strict=True)),
            ]
        )
        short = (Text(mark + (f" {route[at]}" if at == here else ""), style) for at, (mark, style) in enumerate(styles))
        return (
            full if full.cell_len < self.app.size.width - 1 else Text(" ").join([Text("New decision ", "bold"), *short])
        )

    def intercepts(self, key: Key) -> bool:
        held = self.busy and (
            key.is_printable or (bool(self._typed_ahead) and key.key in ("enter", "tab", "backspace"))
        )
        if held:
            self._typed_ahead.append(key)
        return held

    def on_answered(self, answered: Answered) -> None:
        if self.busy:
            return
        if saved := self._saved:
            self._saved = None
            self._advance(
                partial(self.session.resume, saved.transcript) if answered.value == "yes" else self.session.start
            )
        else:
            self._advance(partial(self.session.answer, answered.value))

    def _keep_typed(self) -> None:
        if self.view and not self._saved and (value := self.view.value()) is not None:
            self.session.remember_typed(value)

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
        session, wording = self.session, self.workbench.wording
        changes = session.plan.file_changes() if session.written else []
        lines: list[str] = []
        # The report of a plan that was approved but not written would be false.
        if session.written or not (fault or session.plan.changes):
            lines += map(wording.words, session.report)
        if fault:
            lines.append(fault)
        files = [f"  {each.action:<6} {wording.path(each.path)}" for each in changes]
        if len(files) > 5:
            files[4:] = [f"  … and {len(files) - 4} more files"]
        lines[1:1] = files
        if self._save_draft():
            lines.append("The draft is kept: n offers to resume it.")
        self.resumable = False
        self.view = None
        created = next((each.path for each in changes if each.action != "edit"), "")
        self.dismiss(Ended("\n".join(lines), theme.WARNING if fault else "", created))

    def _save_draft(self) -> bool:
        return self.resumable and not self._saved and settle_draft(self.session)

    def on_unmount(self) -> None:
        """Quitting the app keeps the draft too."""
        if self.resumable and not self.busy:
            self._keep_typed()
        self._save_draft()


def open_flow(workbench: LiveApp, job: Job, then: Callable[[Ended], None], resumable: bool = False) -> None:
    """Run a flow over the current screen, and call `then` when it has ended."""

    def closed(ended: Ended | None) -> None:
        if ended:
            then(ended)

    workbench.push_screen(FlowScreen(workbench, job, resumable), closed)
