"""A field for globs, which completes paths and counts the files that match."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Input, Static
from textual.worker import Worker

from adrtui.model.code import split_globs
from adrtui.model.steps import Hints
from adrtui.text.plain import printable
from adrtui.tui import theme
from adrtui.tui.live import LiveApp


class PathsInput(Input):
    """At the end of the text, the right arrow takes the first completion. It is `busy` while they are looked for."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("right", "complete")]

    class Hinted(Message):
        def __init__(self, typed: str, hints: Hints) -> None:
            super().__init__()
            self.typed = typed
            self.hints = hints

    def __init__(self, globs: Sequence[str], hints: Callable[[Sequence[str], str], Hints]) -> None:
        super().__init__(printable(", ".join(globs)), compact=True, select_on_focus=False)
        self.matches = Static(classes="matches -one-line")
        self.matches.display = False
        self.busy = False
        self._hints = hints
        self._completions: tuple[str, ...] = ()

    @property
    def _unfinished(self) -> str:
        return self.value.rpartition(",")[2].lstrip()

    def on_input_changed(self) -> None:
        self._completions = ()
        self.busy = bool(self.value)
        if self.value:
            self._look(self.value, self._unfinished)
        else:
            self.matches.display = False

    @work(thread=True, exit_on_error=False, description="Matching the files")
    def _look(self, typed: str, unfinished: str) -> None:
        if typed == self.value:  # Fast typing starts one worker for each letter.
            self.post_message(self.Hinted(typed, self._hints(split_globs(typed), unfinished)))

    def on_paths_input_hinted(self, hinted: Hinted) -> None:
        if hinted.typed != self.value:
            return
        self._completions = hinted.hints.completions
        folder = self._unfinished[: self._unfinished.rfind("/") + 1]
        names = "  ".join(each.removeprefix(folder) for each in self._completions)
        offer = [Text("  → ", f"bold {theme.ACCENT}"), theme.plain(names, theme.MUTED)] if names else []
        self._say(Text.assemble(theme.plain(hinted.hints.remark), *offer))

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        assert isinstance(self.app, LiveApp)
        if failure := self.app.failure_of(event):
            self._say(theme.plain(failure, theme.BAD))

    def _say(self, text: Text) -> None:
        self.matches.update(text)
        self.matches.display = True
        self.busy = False

    def action_complete(self) -> None:
        if self.cursor_position < len(self.value) or not self._completions:
            self.action_cursor_right()
            return
        self.insert_text_at_cursor(printable(self._completions[0].removeprefix(self._unfinished)))
