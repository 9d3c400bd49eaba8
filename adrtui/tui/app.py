"""The app: it owns the project, keeps it live, and opens flows and the editor."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import App, SuspendNotSupported, SystemCommand
from textual.message import Message
from textual.screen import Screen
from textual.signal import Signal

from adrtui.model.errors import Error, from_os_error
from adrtui.repository.repository import Repository
from adrtui.system.editor import Editor
from adrtui.tui import actions, theme
from adrtui.tui.details import Details, gather_details
from adrtui.tui.screens.browse import Browse

if TYPE_CHECKING:
    from adrtui.flows.engine.flow import Job
    from adrtui.tui.screens.flow import Ended


class Loaded(Message):
    def __init__(self, repository: Repository, found: Details | None = None, fault: str = "") -> None:
        super().__init__()
        self.repository, self.found, self.fault = repository, found, fault


class Workbench(App[None]):
    CSS_PATH = "workbench.tcss"
    TITLE = "adr"

    def __init__(
        self,
        repository: Repository,
        triage: bool = False,
        greeting: str = "",
        path: Callable[[str], str] = str,
        editor: Editor | None = None,
    ) -> None:
        """`path` gives a path from the root as it is to be shown."""
        super().__init__()
        self.editor = editor or Editor(repository.settings.editor, repository.root)
        self.wording = actions.KeyDisplay(path)
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]
        self.ansi_theme_dark, self.ansi_theme_light = theme.DARK, theme.LIGHT
        self.repository, self.details, self.logs = repository, Details(), repository.found.folders
        self.detailed: Repository | None = None
        """The snapshot that the survey was made of; it lags `project` while a new one is under way."""
        self.changed = Signal[str](self, "changed")
        """Published with why the project could not be read again, if it could not."""
        self.browse = Browse(self, triage, greeting)
        self._closing_down, self._moved = Event(), Event()
        self._reading, self._surveying = Lock(), Lock()
        self._watcher = Thread(target=self._watch, daemon=True)

    def get_default_screen(self) -> Screen[None]:
        return self.browse

    async def on_event(self, event: events.Event) -> None:
        """A screen with `intercepts` sees each key first and in order; as messages, later keys could overtake."""
        fresh_key = isinstance(event, events.Key) and not event.is_forwarded and self.screen_stack
        intercepts = getattr(self.screen, "intercepts", None) if fresh_key else None
        if not (intercepts and intercepts(event)):
            await super().on_event(event)

    def on_ready(self) -> None:
        self._start_survey()
        self._watcher.start()

    def on_unmount(self) -> None:
        self._closing_down.set()
        self._moved.set()
        if self._watcher.is_alive():
            self._watcher.join(2)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if screen is self.browse:
            for action in (*actions.DECIDE, *actions.THINK, *actions.FIND):
                yield SystemCommand(
                    f"{action.label} ({action.key})", action.help, partial(screen.run_action, action.name)
                )
        yield SystemCommand("Theme", "Change the colours", self.action_change_theme)

    def reload(self, folder: str = "") -> None:
        """Read the project again. Call it from a thread."""
        with self._reading:
            try:
                repository = self.repository.fresh().in_log(folder) if folder else self.repository.fresh()
                repository.log.by_path  # noqa: B018 - read here, not on the UI thread
            except (Error, OSError) as error:
                self.post_message(Loaded(self.repository, fault=self.wording.words(from_os_error(error).message)))
                return
            self.repository = repository
        self.post_message(Loaded(repository))
        if folder:
            self._moved.set()

    def on_loaded(self, loaded: Loaded) -> None:
        if loaded.repository is not self.repository:
            return
        if loaded.found:
            self.details, self.detailed = loaded.found, loaded.repository
        elif not loaded.fault:
            self._start_survey()
        self.changed.publish(loaded.fault)

    def _start_survey(self) -> None:
        def work(repository: Repository) -> None:
            with self._surveying:
                if repository is self.repository and not self._closing_down.is_set():
                    self.post_message(Loaded(repository, gather_details(repository, self.details)))
                    import_module("adrtui.tui.screens.flow")  # So that the first key that needs it does not wait.

        Thread(target=work, args=(self.repository,), daemon=True).start()

    def _watch(self) -> None:
        from adrtui.repository.watch import changes

        while not self._closing_down.is_set():
            self._moved.clear()
            try:
                for _ in changes(self.repository, self._moved):
                    self.reload()
            except (Error, OSError):
                self._closing_down.wait(0.8)
                self.reload()

    def run_flow(self, job: "Job", then: Callable[["Ended"], None], resumable: bool = False) -> None:
        from adrtui.tui.screens.flow import FlowScreen

        self.push_screen(FlowScreen(self, job, resumable), lambda ended: then(ended) if ended else None)

    def with_terminal(self, work: Callable[[], object]) -> str:
        """Hand the terminal to the editor. Returns what went wrong, if anything."""
        fault = ""
        try:
            with self.suspend():
                try:
                    work()
                except Error as refusal:  # Caught inside, since `suspend` does not resume after an exception.
                    fault = self.wording.words(refusal.message)
        except SuspendNotSupported:
            return "The editor cannot be opened from here. Use `adr edit` in a terminal."
        self.refresh()
        return fault

    def edit(self, path: str, line: int = 0) -> str:
        fault = self.with_terminal(lambda: self.editor.open(self.repository.tree.confined(path), line))
        self.run_worker(self.reload, thread=True)
        return fault
