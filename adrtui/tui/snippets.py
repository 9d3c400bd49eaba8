"""The line under each match of the filter, which shows why it matches."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual.timer import Timer

from adrtui.model.record import Record
from adrtui.rules.search import readable_snippet, words_of
from adrtui.text.plain import around
from adrtui.tui import theme
from adrtui.tui.live import LiveApp
from adrtui.tui.widgets.preview import SETTLE_SECONDS
from adrtui.tui.widgets.row_list import RowList

_INDENT = "  "


class Snippets:
    """Those of the rows in view. They are read in a worker once the keys rest, so that no key waits for a file."""

    def __init__(self, workbench: LiveApp, rows: RowList) -> None:
        self._workbench = workbench
        self._rows = rows
        self._query = ""
        self._by_path: dict[str, str] = {}
        self._timer: Timer | None = None

    @property
    def busy(self) -> bool:
        """Whether some are yet to come."""
        return self._timer is not None

    def start(self, query: str) -> None:
        """Forget those of the last query. With none, no more are read."""
        if self._timer:
            self._timer.stop()
        self._query, self._by_path, self._timer = query, {}, None
        if query:
            self._read_soon()

    def row(self, record: Record, width: int) -> Text:
        """Cut around the first hit, so that it is in view."""
        if record.path not in self._by_path and not self.busy:
            self._read_soon()
        if not (text := self._by_path.get(record.path)):
            return Text()
        hits = [at for word in words_of(self._query) if (at := text.casefold().find(word)) >= 0]
        cut = around(text, min(hits, default=0), max(1, width - len(_INDENT)))
        return theme.with_hits(_INDENT + cut, words_of(self._query))

    def _read_soon(self) -> None:
        def start_reading() -> None:
            records = [each for each in self._rows.in_view if isinstance(each, Record)]
            read = partial(self._read, records, self._query, timer)
            self._rows.screen.run_worker(read, description="Reading the matches", exit_on_error=False, thread=True)

        timer = self._timer = self._rows.set_timer(2 * SETTLE_SECONDS, start_reading)

    def _read(self, records: Sequence[Record], query: str, timer: Timer) -> None:
        """A record that matches by its title alone shows what it decides."""
        repository = self._workbench.repository
        read = {}
        for each in records:
            hit = readable_snippet(repository.text_or_empty(each.path), each, query)
            read[each.path] = hit or repository.decision_of(each) or ""
        self._rows.call_later(self._show, read, timer)

    def _show(self, read: dict[str, str], timer: Timer) -> None:
        if timer is self._timer:
            self._by_path |= read
            self._timer = None
            self._rows.refresh()
