"""The Code pane: the lines that cite a record and the files that it governs, at the full width."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Static
from textual.worker import Worker

from adrtui.model.record import Record
from adrtui.tui import theme
from adrtui.tui.live import LiveApp
from adrtui.tui.pages import lines_around
from adrtui.tui.rows import cell
from adrtui.tui.widgets.bars import Bar
from adrtui.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from adrtui.model.code import Tie

_NONE = "No file cites it, and it names none. S says which files it covers."


class CodePane(Vertical):
    """Below the list stand the lines around the reason for the selected row. It is `busy` while either is read."""

    class Found(Message):
        def __init__(self, record: Record, ties: Sequence["Tie"]) -> None:
            super().__init__()
            self.record = record
            self.ties = ties

    class Excerpted(Message):
        def __init__(self, tie: "Tie", text: Text) -> None:
            super().__init__()
            self.tie = tie
            self.text = text

    def __init__(self, workbench: LiveApp) -> None:
        super().__init__()
        self.workbench = workbench
        self.bar = Bar()
        self.list = RowList()
        self.excerpt = Static(classes="excerpt")
        self.record: Record | None = None
        self.busy = False
        self._wanted = ""

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.list, self.excerpt)

    def show(self, record: Record, wanted: str = "") -> None:
        """The rows stay while the same record's are read again. The cursor starts at a path with `wanted` in it."""
        if not self.record or self.record.path != record.path:
            self._wanted = wanted.casefold()
            self._list(record, (), "Searching the code…")
        self.record = record
        self.busy = True
        self._find(record)

    @work(thread=True, exit_on_error=False, description="Listing the code")
    def _find(self, record: Record) -> None:
        self.post_message(self.Found(record, self.workbench.details.code(record)))

    def on_code_pane_found(self, found: Found) -> None:
        details = self.workbench.details
        if found.record is not self.record or not details.searched:
            return
        failure = self.workbench.wording.words(details.code_failure or details.searched.code.not_searched)
        places = (at for at, each in enumerate(found.ties) if self._wanted in each.file.casefold())
        cursor = self.list.cursor if self.list.rows else next(places, 0)
        self._list(found.record, found.ties, f"NOT ASSESSED: {failure}" if failure else _NONE, cursor)
        self.busy = bool(found.ties)

    def _list(self, record: Record, ties: Sequence["Tie"], empty: str, cursor: int = 0) -> None:
        from adrtui.publishing.ties import code_row, code_summary

        self.bar.set(
            Text.assemble(theme.plain(f"Code of {record.id}  ", "bold"), theme.plain(record.title)),
            Text(code_summary(ties), theme.MUTED),
        )
        widest = max((cell_len(code_row(each, self.workbench.wording)[0]) for each in ties[:500]), default=0)
        self.list.show(ties, partial(self._row, widest), cursor, empty)

    def _row(self, widest: int, tie: "Tie", width: int) -> list[Segment]:
        from adrtui.publishing.ties import code_row

        place, remark = code_row(tie, self.workbench.wording)
        room = max(2, min(widest, width // 2))
        # The end of a path says the most.
        place = place if len(place) <= room else "…" + place[1 - room :]
        return [cell(place, room), Segment(" "), cell(remark, width - room - 2, theme.MUTED)]

    def on_row_list_moved(self, moved: RowList.Moved) -> None:
        moved.stop()
        self.excerpt.display = bool(self.list.selected)
        if self.list.selected:
            self.busy = True
            self._read_excerpt(self.list.selected)

    @work(thread=True, exit_on_error=False, description="Reading the code")
    def _read_excerpt(self, tie: "Tie") -> None:
        path = tie.file if tie.kind == "cited" else tie.record.path
        lines = list(lines_around(self.workbench.repository, path, tie.line))
        heading = theme.plain(self.workbench.wording.path(path), theme.MUTED)
        self.post_message(self.Excerpted(tie, Text("\n").join([heading, *lines])))

    def on_code_pane_excerpted(self, excerpted: Excerpted) -> None:
        if excerpted.tie == self.list.selected:
            self.excerpt.update(excerpted.text)
            self.busy = False

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if failure := self.workbench.failure_of(event):
            self.excerpt.display = True
            self.excerpt.update(theme.plain(failure, theme.BAD))
            self.busy = False

    def open_selected(self) -> str:
        """Open the selected file in the editor. Returns why that could not be done, if it could not."""
        tie: Tie | None = self.list.selected
        if not tie:
            return "There is no file to open."
        if tie.kind == "folder":
            return f"{self.workbench.wording.path(tie.file)} is a folder, and only files open."
        return self.workbench.edit(tie.file, tie.line if tie.kind == "cited" else 0)
