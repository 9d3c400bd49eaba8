"""The Pugh matrix as a keyboard grid, with live sums."""

from collections.abc import Sequence

from rich import box
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.events import Key
from textual.widget import Widget
from textual.widgets import Static

from adrtui.formats.record.pugh import SCORES, Matrix
from adrtui.model.steps import Grid, Say
from adrtui.tui import theme
from adrtui.tui.actions import hint
from adrtui.tui.live import LiveApp
from adrtui.tui.steps.view import StepView

_MOVES = {
    "up": (-1, 0),
    "k": (-1, 0),
    "down": (1, 0),
    "j": (1, 0),
    "left": (0, -1),
    "h": (0, -1),
    "right": (0, 1),
    "l": (0, 1),
}
_TYPED = {"+": "+1", "=": "+1", "1": "+1", "0": "0", "-": "-1", "?": "?"}
_STYLES = {"+1": theme.GOOD, "-1": theme.BAD, "?": theme.WARNING}


class GridView(StepView, can_focus=True):
    """The scores, with a cursor on one cell."""

    keys = (hint("+ 0 - ?", "Score"), hint("←↑↓→", "Move"), hint("enter", "Continue"))

    def __init__(self, step: Grid, notes: Sequence[Say], workbench: LiveApp) -> None:
        super().__init__(step, notes, workbench)
        self.step = step
        self.scores = [list(row) for row in step.scores]
        self.row = self.column = 0
        self.table = Static(self._table())

    def compose(self) -> ComposeResult:
        yield from (*self.heading(), VerticalScroll(self.table, can_focus=False))

    def first_focus(self) -> Widget:
        return self

    def value(self) -> list[list[str]]:
        return self.scores

    def on_key(self, key: Key) -> None:
        rows, columns = len(self.scores), len(self.step.options)
        if key.key in _MOVES:
            down, right = _MOVES[key.key]
            self.row = (self.row + down) % rows
            self.column = (self.column + right) % columns
        elif key.character in _TYPED:
            self.scores[self.row][self.column] = _TYPED[key.character or ""]
            self.column = (self.column + 1) % columns
            if self.column == 0:
                self.row = (self.row + 1) % rows
        elif key.key == "space":
            at = SCORES.index(self.scores[self.row][self.column])
            self.scores[self.row][self.column] = SCORES[(at + 1) % len(SCORES)]
        elif key.key in ("enter", "ctrl+s"):
            self.action_submit()
        else:
            return
        key.stop()
        self.table.update(self._table())
        scroller = self.query(VerticalScroll).last()
        scroller.scroll_to(y=max(0, self.row + 6 - scroller.size.height), animate=False)

    def _table(self) -> Table:
        table = Table(box=box.SIMPLE, show_footer=True, border_style=theme.MUTED, show_edge=False)
        table.add_column("Criterion", "Sum")
        sums = Matrix(self.step.criteria, self.step.options, tuple(map(tuple, self.scores))).sums
        for option, total in zip(self.step.options, sums, strict=True):
            table.add_column(theme.plain(option), total, justify="center")
        for row, criterion in enumerate(self.step.criteria):
            cells = [self._cell(row, column) for column in range(len(sums))]
            table.add_row(theme.plain(criterion), *cells)
        return table

    def _cell(self, row: int, column: int) -> Text:
        score = self.scores[row][column]
        style = _STYLES.get(score, "")
        if (row, column) == (self.row, self.column):
            return Text(f"[{score:>2}]", f"{style} reverse")
        return Text(f" {score:>2} ", style)
