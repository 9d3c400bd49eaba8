"""The History pane: what each commit did to a record, with its diff."""

from functools import partial
from itertools import islice

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text

from adrtui.model.errors import GitFailed, Unsupported
from adrtui.model.history import Event
from adrtui.model.record import Record
from adrtui.text.plain import counted
from adrtui.tui import actions, theme
from adrtui.tui.panes.pane import Listed, Pane
from adrtui.tui.rows import cell

_MOST_LINES = 500
_WIDEST_CELL = 26


class HistoryPane(Pane):
    heading = "History of"
    keys = actions.IN_THE_HISTORY

    def find(self, record: Record, query: str) -> Listed:
        try:
            history = self.workbench.repository.history
            events = history.of(record)
        except (GitFailed, Unsupported) as refusal:
            return Listed((), partial(_row, 0, 0), f"NOT ASSESSED: {refusal}")
        draw = partial(_row, _width([each.what for each in events]), _width([each.stamp.author for each in events]))
        empty = f"NOT ASSESSED: {history.limit}." if history.limit else "It has not been committed yet."
        summary = history.limit.partition(",")[0] or counted(len(events), "event")
        return Listed(events, draw, empty, summary)

    def about(self, row: Event) -> Text:
        from adrtui.text.diffs import hunks

        stamp, path = row.stamp, self.workbench.wording.path
        lines = [
            theme.plain(stamp.subject, "bold"),
            theme.plain(f"{stamp.short} · {stamp.author} · {stamp.date}", theme.MUTED),
        ]
        if row.before and row.after and row.before.path != row.after.path:
            lines.append(theme.plain(f"{path(row.before.path)} → {path(row.after.path)}", theme.ACCENT))
        texts = self.workbench.repository.history.texts(self.record, row) if self.record else None
        if texts is None:
            return Text("\n").join([*lines, Text("Its text at that commit cannot be read here.", theme.WARNING)])
        diff = hunks(*(each.removeprefix("\ufeff").splitlines() for each in texts))
        lines += [theme.diff_line(each) for each in islice(diff, _MOST_LINES)]
        if next(diff, None):
            lines.append(Text(f"… `git show {stamp.short}` has the rest.", theme.MUTED))
        return Text("\n").join(lines)


def _width(cells: list[str]) -> int:
    return min(_WIDEST_CELL, max(map(cell_len, cells), default=0))


def _row(what_width: int, author_width: int, event: Event, width: int) -> list[Segment]:
    is_a_turn = event.kind in ("added", "status")
    return [
        cell(event.stamp.date, 11, theme.MUTED),
        cell(event.what, what_width + 1, theme.status_style(event.record) if is_a_turn else ""),
        cell(event.stamp.author, author_width + 1),
        cell(event.stamp.subject, width - what_width - author_width - 17, theme.MUTED),
    ]
