"""Reading a few records over a form, which stays as it is."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from adrtui.model.record import Record
from adrtui.tui import actions
from adrtui.tui.live import LiveApp
from adrtui.tui.pages import Subject
from adrtui.tui.widgets.bars import KeyBar, TitleBar
from adrtui.tui.widgets.preview import Preview


class Reader(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = actions.bindings(actions.READING)

    def __init__(self, workbench: LiveApp, records: Sequence[Record], at: int = 0) -> None:
        super().__init__()
        self.workbench = workbench
        self.bar = TitleBar()
        self.preview = Preview()
        self._records = records
        self._at = at

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield from (self.bar, self.preview, KeyBar(actions.READING))

    def on_mount(self) -> None:
        self.action_turn(0)

    def action_turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self._records)
        self.bar.set(Text("Closest decisions", "bold"), Text(f"{self._at + 1} of {len(self._records)}"))
        workbench = self.workbench
        self.preview.show(Subject(workbench.repository, workbench.details, self._records[self._at], workbench.wording))

    def action_scroll(self, by: int) -> None:
        self.preview.scroll_lines(by * max(1, self.preview.size.height // 2))
