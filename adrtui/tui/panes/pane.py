"""What every pane is: a list about one record, with more about the selected row below it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Static
from textual.worker import Worker

from adrtui.model.record import Record
from adrtui.tui import theme
from adrtui.tui.actions import Action
from adrtui.tui.live import LiveApp
from adrtui.tui.widgets.bars import Bar
from adrtui.tui.widgets.row_list import Draw, RowList


class Listed(NamedTuple):
    rows: Sequence[Any]
    draw: Draw
    empty: str
    """What to say if there are no rows."""
    summary: str = ""
    cursor: int = 0


class Pane(Vertical):
    """A subclass gives `find` and `about`, which both run in a thread. It is `busy` until they have answered."""

    heading: str
    keys: Sequence[Action]

    class Found(Message):
        def __init__(self, record: Record, listed: Listed) -> None:
            super().__init__()
            self.record = record
            self.listed = listed

    class Described(Message):
        def __init__(self, row: Any, text: Text) -> None:
            super().__init__()
            self.row = row
            self.text = text

    def __init__(self, workbench: LiveApp) -> None:
        super().__init__()
        self.workbench = workbench
        self.bar = Bar()
        self.list = RowList()
        self.excerpt = Static()
        self.below = VerticalScroll(self.excerpt, classes="excerpt", can_focus=False)
        self.record: Record | None = None
        self.busy = False

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.list, self.below)

    def find(self, record: Record, query: str) -> Listed:
        """The rows for a record. `query` is that of the filter."""
        raise NotImplementedError

    def about(self, row: Any) -> Text:
        raise NotImplementedError

    def show(self, record: Record, query: str) -> None:
        """The rows stay while the same record's are read again."""
        if not self.record or self.record.path != record.path:
            self._list(record, Listed((), lambda row, width: [], "Searching…"))
        self.record = record
        self.busy = True
        self._find(record, query)

    @work(thread=True, exit_on_error=False, description="Listing them")
    def _find(self, record: Record, query: str) -> None:
        self.post_message(self.Found(record, self.find(record, query)))

    def on_pane_found(self, found: Found) -> None:
        if found.record is self.record:
            self._list(found.record, found.listed)
            self.busy = bool(found.listed.rows)

    def _list(self, record: Record, listed: Listed) -> None:
        title = Text.assemble(theme.plain(f"{self.heading} {record.id}  ", "bold"), theme.plain(record.title))
        self.bar.set(title, Text(listed.summary, theme.MUTED))
        self.list.show(listed.rows, listed.draw, self.list.cursor if self.list.rows else listed.cursor, listed.empty)

    def on_row_list_moved(self, moved: RowList.Moved) -> None:
        moved.stop()
        self.below.display = bool(self.list.selected)
        if self.list.selected:
            self.busy = True
            self._describe(self.list.selected)

    @work(thread=True, exit_on_error=False, description="Reading it")
    def _describe(self, row: Any) -> None:
        self.post_message(self.Described(row, self.about(row)))

    def on_pane_described(self, described: Described) -> None:
        if described.row == self.list.selected:
            self.excerpt.update(described.text)
            self.below.scroll_home(animate=False)
            self.busy = False

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if failure := self.workbench.failure_of(event):
            self.below.display = True
            self.excerpt.update(theme.plain(failure, theme.BAD))
            self.busy = False
