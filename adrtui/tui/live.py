"""The part of the app that screens build on: a repository that follows the disk, and the user's editor."""

import gc
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock

from textual import on, work
from textual.app import App, SuspendNotSupported
from textual.message import Message
from textual.signal import Signal
from textual.worker import Worker, WorkerState

from adrtui.model.errors import Error, from_os_error
from adrtui.model.messages import Display
from adrtui.repository.repository import Repository
from adrtui.system.editor import Editor
from adrtui.tui.actions import KeyDisplay
from adrtui.tui.details import Details, gather_details, is_large, with_code, with_history

_RETRY_SECONDS = 0.8


class _Loaded(Message):
    """Posted by a worker that has read the repository again, gathered its details, or failed to."""

    def __init__(
        self,
        repository: Repository,
        details: Details | None = None,
        fault: str = "",
        arrived: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self.arrived = arrived
        self.repository = repository
        self.details = details
        self.fault = fault


class _Closing(Exception):
    """Ends a long read when the user quits, since Python waits for a worker's thread."""


class LiveApp(App[None]):
    """Slow work runs in Textual's workers. Each is started with `exit_on_error=False`, and its failure is shown."""

    def __init__(self, repository: Repository, display_path: Callable[[str], str], editor: Editor | None) -> None:
        super().__init__()
        repository.report_progress_to(self._note_progress)
        self.repository = repository
        self.present = repository
        """What to come back to from the past. It is read again then."""
        self.logs = repository.found.folders
        """All the repository's logs, also after one of them is chosen."""
        self.details = Details()
        self.detailed: Repository | None = None
        """The snapshot that the details are of. It lags `repository` while new ones are gathered."""
        self.changed = Signal[str](self, "changed")
        """Published when either changes, with what went wrong if anything did."""
        self.wording = KeyDisplay(display_path)
        settings = repository.settings
        self.editor = editor or Editor(settings.editor, repository.root, settings.user_dirs.state_of(repository.root))
        self.failures: list[BaseException] = []
        """What went wrong in a worker through a fault of adr's own."""
        self.when_first_gathered: Callable[[], object] | None = None
        """Called once, in a worker, when all the details of the first snapshot are there."""
        self._gathered = {repository}
        """The snapshots whose details have been gathered, and that are not yet retired."""
        self.cancelled: dict[str, dict[str, object]] = {}
        """What was typed into each form that was cancelled, by its question."""
        self._progress = ""
        self._is_closing = Event()
        self._stop_watching = Event()
        self._reading = Lock()
        self._gathering = Lock()

    def on_ready(self) -> None:
        self._gather(self.repository)
        self._watch()

    def on_unmount(self) -> None:
        self._is_closing.set()
        self._stop_watching.set()

    def stop_for(self, signal_number: int) -> None:
        """End because of a signal. Screens save first, since a terminal that is gone may keep the app from ending."""
        self.save_drafts()
        self.exit(return_code=128 + signal_number)

    def save_drafts(self) -> None:
        """Have any screen that holds a draft save it now."""
        for screen in self.screen_stack:
            if save := getattr(screen, "save_draft", None):
                save()

    def failure_of(self, event: Worker.StateChanged, wording: Display | None = None) -> str:
        """What to tell the user if this worker has just failed, and otherwise nothing."""
        error = event.worker.error
        if event.state is not WorkerState.ERROR or error is None:
            return ""
        if isinstance(error, Error | OSError):
            return (wording or self.wording).words(from_os_error(error).message)
        self.failures.append(error)
        return f"{event.worker.description} failed, through a fault in adr: {error!r}"

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if not (failure := self.failure_of(event)):
            return
        if event.worker.group == "details":
            self.details = self.details._replace(
                done=True,
                findings=(),
                failure=failure,
                searched=self.repository,
                code_failure=failure,
                dated=self.repository,
            )
            self.detailed = self.repository
        self.changed.publish(failure)

    def reload(self, folder: str = "") -> None:
        """Read the repository again, or only one of its logs from now on. Call it from a worker."""
        with self._reading:
            try:
                repository = self.repository.fresh_beside()
                if folder:
                    repository = repository.in_log(folder)
                repository.log.by_path  # noqa: B018 - read here, not on the UI thread
            except (Error, OSError) as error:
                self.post_message(_Loaded(self.repository, fault=self.wording.words(from_os_error(error).message)))
                return
            self.repository = repository
        self.post_message(_Loaded(repository))
        if folder:
            self._stop_watching.set()  # The watch then starts again, on that folder.

    @work(thread=True, exit_on_error=False, description="Reading the log")
    def reload_soon(self, folder: str = "") -> None:
        """Start `reload` in a worker. Call it from the UI thread."""
        self.reload(folder)

    @work(thread=True, exit_on_error=False, description="Reading the log as it was")
    def travel(self, revision: str, arrived: Callable[[], object]) -> None:
        """Show the log as it was at a revision or, with none, as it is now. `arrived` is called on the UI thread."""
        from adrtui.repository.moments import repository_at

        with self._reading:
            if not self.repository.tree.moment:
                self.present = self.repository
            repository = repository_at(self.present, revision) if revision else self.present.fresh()
            repository.report_progress_to(self._note_progress)
            (repository.require_log() if revision else repository.log).by_path  # noqa: B018 - not on the UI thread
            self.repository = repository
        self.post_message(_Loaded(repository, arrived=arrived))
        self._stop_watching.set()

    @on(_Loaded)
    def _apply_loaded(self, loaded: _Loaded) -> None:
        if loaded.repository is not self.repository:
            return
        if loaded.arrived:
            self.details = Details()  # Those of another time would be wrong here.
        if loaded.details:
            self.details = loaded.details
            self.detailed = loaded.repository
        elif not loaded.fault:
            if is_large(loaded.repository):  # Its old indexes would double the memory while the new ones are made.
                self.details = self.details._replace(searched=None, dated=None)
            self._gather(loaded.repository)
        self.changed.publish(loaded.fault)
        if loaded.arrived:
            loaded.arrived()

    @work(thread=True, exit_on_error=False, group="details", description="Checking the log")
    def _gather(self, repository: Repository) -> None:
        with self._gathering, suppress(_Closing):
            if repository is self.repository and not self._is_closing.is_set():
                self._retire_the_unused(repository)
                details = gather_details(repository, self.details)
                self.post_message(_Loaded(repository, details))
                self.post_message(_Loaded(repository, details := with_code(repository, details)))
                self.prepare()
                if repository is self.repository:
                    self.post_message(_Loaded(repository, with_history(repository, details)))
                    if first_time := self.when_first_gathered:
                        self.when_first_gathered = None
                        first_time()

    def _retire_the_unused(self, latest: Repository) -> None:
        unused = self._gathered - {latest, self.details.searched, self.details.dated}
        self._gathered = {*self._gathered, latest} - unused
        for repository in unused:
            repository.retire()
        if unused:
            gc.collect()  # A finished worker is in a cycle, and holds the details that it worked on.

    def prepare(self) -> None:
        """Called in a worker once the list is complete, for whatever can be prepared while the user reads."""

    @work(thread=True, exit_on_error=False, description="Watching for changes")
    def _watch(self) -> None:
        from adrtui.repository.watch import changes

        while not self._is_closing.is_set():
            self._stop_watching.clear()
            if self._is_closing.is_set():  # It may have been set just before the line above.
                return
            if self.repository.tree.moment:
                self._stop_watching.wait(_RETRY_SECONDS)  # The past does not change.
                continue
            try:
                for _ in changes(self.repository, self._stop_watching):
                    self.reload()
            except (Error, OSError):
                self._is_closing.wait(_RETRY_SECONDS)
                self.reload()

    def _note_progress(self, done: int, total: int) -> None:
        if self._is_closing.is_set():
            raise _Closing
        self._progress = f" {done * 100 // total}%" if done < total else ""

    @property
    def work_under_way(self) -> str:
        """What is being gathered behind the screen, and in a large log how far that is."""
        details = self.details
        stages = {
            "checking": details.done,
            "searching the code": details.searched,
            "reading the history": details.dated,
        }
        return next((f"{name}{self._progress or '…'}" for name, is_done in stages.items() if not is_done), "")

    def with_terminal(self, action: Callable[[], object]) -> str:
        """Hand the terminal to the editor. Returns what went wrong, if anything."""
        fault = ""
        self.save_drafts()
        try:
            with self.suspend():
                try:
                    action()
                except Error as refusal:  # Caught inside, since `suspend` does not resume after an exception.
                    fault = self.wording.words(refusal.message)
        except SuspendNotSupported:
            return "The editor cannot be opened from here, since this is not a terminal."
        self.save_drafts()
        self.refresh()
        return fault

    def edit(self, path: str, line: int = 0) -> str:
        """Open a file in the user's editor. Returns what went wrong, if anything."""
        fault = self.with_terminal(lambda: self.editor.open(*self.repository.place_of(path, line)))
        self.reload_soon()
        return fault
