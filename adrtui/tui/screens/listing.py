"""Finding one's way in the log: the tabs, the list with its filter, the preview and the panes."""

import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.events import Key

from adrtui.model.findings import Finding
from adrtui.model.record import Record
from adrtui.model.stances import Stance
from adrtui.rules.search import paths_in, words_of
from adrtui.text.plain import counted
from adrtui.tui import actions, pages, theme
from adrtui.tui.footer import footer_for
from adrtui.tui.leads import where_to_look
from adrtui.tui.live import LiveApp
from adrtui.tui.panes.code import CodePane
from adrtui.tui.panes.history import HistoryPane
from adrtui.tui.panes.pane import Pane
from adrtui.tui.panes.related import RelatedPane
from adrtui.tui.rows import ALL, ORDERS, PROBLEMS, PROPOSED, identity, tabs_of
from adrtui.tui.screens.reading import Reading
from adrtui.tui.snippets import Snippets
from adrtui.tui.widgets.bars import Tabs
from adrtui.tui.widgets.line_input import LineInput
from adrtui.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from adrtui.model.history import Event

_FILTER_HINT = "words, status:proposed, tag:…, path:src/…, needs:review"
_PROGRESS_SECONDS = 0.25
_FEW_MATCHES = 10


class Listing(Reading):
    """Each `action_` method is run by a key in the table of actions. None of them writes."""

    def __init__(self, workbench: LiveApp) -> None:
        super().__init__(workbench)
        self.list = RowList()
        self._panes = {
            "code": CodePane(workbench),
            "related": RelatedPane(workbench),
            "history": HistoryPane(workbench),
        }
        self.pane: Pane | None = None
        """The one that is open in place of the list."""
        self.tab_bar = Tabs()
        self.panes = Container(id="panes")
        self.filter = LineInput("/ ", _FILTER_HINT, self._show)
        self.order = ORDERS[0]
        self.tabs = tabs_of(workbench.repository, workbench.details, workbench.wording, self.order)
        self.tab = ALL
        self.can_undo = False
        """Whether the app itself has written, so that the footer offers to undo."""
        self.snippets = Snippets(workbench, self.list)
        self._counts = (0, 0, True)
        self._hidden = 0
        self._trail: list[tuple[str, str, object]] = []
        """The tab, filter and row of each place that `b` goes back to."""
        self._previewed: object = None
        self._left_at: tuple[str, str, object] | None = None
        """The same of the place from which the user went into the past."""

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self.tab_bar)
        with self.panes:
            yield from (self.list, self.preview, *self._panes.values())
        yield from (self.notice, self.filter, self.finder, self.key_bar)

    def start_listing(self) -> None:
        self.workbench.changed.subscribe(self, self._repository_changed, immediate=True)
        self._progress = self.set_interval(_PROGRESS_SECONDS, self._show_title_bar)
        self._show()

    def show_keys(self) -> None:
        keys: Sequence[actions.Action]
        if self.focused is self.filter:
            keys = actions.FILTERING if self.list.rows else actions.FILTERING_IN_VAIN
        elif self.focused is self.finder:
            keys = actions.FINDING
        elif self.pane:
            keys = self.pane.keys
        elif self.panes.has_class("-reading"):
            keys = actions.AT_FULL_WIDTH
        elif self.workbench.repository.tree.moment:
            keys = actions.IN_THE_PAST
        else:
            has_proposals = PROPOSED in self.tabs and bool(self.tabs[PROPOSED].rows)
            keys = footer_for(self.list.selected, has_proposals, bool(self._trail), self.can_undo)
        self.key_bar.set(keys)

    def _repository_changed(self, fault: str) -> None:
        self.tabs = tabs_of(self.workbench.repository, self.workbench.details, self.workbench.wording, self.order)
        self._progress.resume()
        self._show(self.list.selected)
        if fault:
            self.notice.fail(fault)

    def _show(self, keep: Any = None, wanted: object = None) -> None:
        """Draw the tab again, with the cursor on the row `keep`, or on the row whose identity is `wanted`."""
        self.tab = self.tab if self.tab in self.tabs else ALL
        tab = self.tabs[self.tab]
        rows, have_every_word = tab.filtered(self.filter.value)
        self._hidden = self._more_in_all(len(rows) if have_every_word else 0)
        empty = self._why_nothing_matches() if tab.rows and not rows else tab.empty
        has_snippets = bool(rows) and isinstance(rows[0], Record) and bool(words_of(self.filter.value))
        self.snippets.start(self.filter.value if has_snippets else "")
        cursor = self._cursor_in(rows, keep, wanted)
        self.list.show(rows, tab.draw, cursor, empty, self.snippets.row if has_snippets else None)
        self._counts = (len(rows), len(tab.rows), have_every_word)
        self._show_tab_bar()
        self._show_title_bar()

    def _why_nothing_matches(self) -> str:
        details, paths = self.workbench.details, paths_in(self.filter.value)
        if paths and details.code_failure:
            return f"NOT ASSESSED: {self.workbench.wording.words(details.code_failure)}"
        if paths and details.searched is not self.workbench.repository:
            return "Searching the code…"
        if "needs:" in self.filter.value.casefold() and not details.dated:
            return "Reading the history…"
        if "needs:" in self.filter.value.casefold() and details.due_limit:
            return f"NOT ASSESSED: {self.workbench.wording.words(details.due_limit)}"
        if self._hidden:
            return f"Nothing in this tab matches, but the tab {ALL} has {counted(self._hidden, 'match', 'matches')}."
        if paths and not any(map(details.tied_to, paths)):
            return where_to_look(details, paths[0])
        return "Nothing matches the filter."

    def _more_in_all(self, shown: int) -> int:
        """How many matches this tab hides. With many on show, nobody misses the rest, and they are not counted."""
        if self.tab == ALL or not self.tabs[self.tab].filter or not self.filter.value or shown > _FEW_MATCHES:
            return 0
        rows, have_every_word = self.tabs[ALL].filtered(self.filter.value)
        return max(0, len(rows) - shown) if have_every_word else 0

    def _cursor_in(self, rows: Sequence[Any], keep: Any, wanted: object) -> int:
        """With no row to look for, the cursor goes to the top. If the row is gone, it stays where it was."""
        wanted = wanted or identity(keep)
        if not wanted:
            return 0
        for at, row in enumerate(rows):
            if identity(row) == wanted:
                return at
        if isinstance(keep, Record):  # It may have been renamed.
            for at, row in enumerate(rows):
                if row.title == keep.title:
                    return at
        return self.list.cursor

    def _show_tab_bar(self) -> None:
        labels = [
            f"{name} {'…' if name == PROBLEMS and not self.workbench.details.done else len(tab.rows)}"
            for name, tab in self.tabs.items()
        ]
        order = "" if self.order == ORDERS[0] else f"by {self.order}"
        remark = f"{self._hidden} more in {ALL}" if self._hidden else order
        self.tab_bar.show(labels, list(self.tabs).index(self.tab), remark)

    def _show_title_bar(self) -> None:
        repository, details = self.workbench.repository, self.workbench.details
        matching, total, have_every_word = self._counts
        place = " · ".join(filter(None, [os.path.basename(repository.root), *repository.folders, details.branch]))
        counts = f"{matching} of {total} match" if self.filter.value else counted(len(repository.log.records), "record")
        work = self.workbench.work_under_way
        if not work:
            self._progress.pause()
        if not have_every_word:
            counts = f"None has every word; {matching} {'has' if matching == 1 else 'have'} some"
        elif matching and details.lets_weak_ties_through(paths := paths_in(self.filter.value)):
            nearby = f"None names it; {matching} {'is' if matching == 1 else 'are'} nearby, with only a weak tie"
            counts = nearby if len(paths) == 1 else f"{counts}, some only nearby"
        elif work:
            counts += f" · {work}"
        elif details.findings:
            counts += f" · {counted(len(details.findings), 'problem')}"
        title = Text.assemble(("adr  ", f"bold {theme.ACCENT}"), theme.plain(place))
        if moment := repository.tree.moment:
            past = theme.plain(f" THE PAST · {moment.label} ", f"bold reverse {theme.WARNING}")
            title = Text.assemble(past, theme.plain(f" {' · '.join(repository.folders)}"))
        self.title_bar.set(title, Text(counts))

    def on_row_list_moved(self) -> None:
        row = self.list.selected
        self.preview.show(
            pages.Subject(
                self.workbench.repository,
                self.workbench.details,
                row,
                self.workbench.wording,
                query=self.filter.value,
                has_panes=True,
            ),
            keep_place=identity(row) == self._previewed,
        )
        if identity(row) != self._previewed and self.finder.display:
            self.close_finder()
        self._previewed = identity(row)
        if self.pane:
            self._open_pane(self.pane if self.record else None)
        self.show_keys()

    def _open_pane(self, pane: Pane | None) -> None:
        """With none, the list and the preview come back."""
        self.pane = pane
        self.panes.set_class(bool(pane), "-in-a-pane")
        for each in self._panes.values():
            each.set_class(each is pane, "-open")
        self.show_keys()
        if pane and self.record:
            pane.show(self.record, self.filter.value)

    def action_pane(self, name: str) -> None:
        pane = self._panes[name]
        self._open_pane(pane if pane is not self.pane and self.record_or_warn() else None)

    def intercepts(self, key: Key) -> bool:
        if super().intercepts(key):
            return True
        if self.focused is self.filter and key.key == "enter":
            self.filter.close(self.filter.value)
            return True
        return self.focused is self.filter and self.filter.take(key)

    @property
    def record(self) -> Record | None:
        """The record under the cursor, or the one that the selected problem or stance belongs to."""
        row, log = self.list.selected, self.workbench.repository.log
        if isinstance(row, Stance):
            records = log.candidates(row.adr)
            return records[0] if records else None
        return log.by_path.get(row.path) if row else None

    def action_move(self, by: int) -> None:
        if self.pane:
            self.pane.list.move(by)
        elif self.panes.has_class("-reading"):
            self.preview.scroll_lines(by)
        else:
            self.list.move(by)

    def action_page(self, by: int) -> None:
        pane = self.preview if self.panes.has_class("-reading") else self.list
        height = self.pane.list.size.height if self.pane else pane.size.height
        self.action_move(by * max(1, height - 1))

    def action_scroll_preview(self, by: int) -> None:
        if self.pane:
            self.pane.below.scroll_relative(y=by * max(1, self.pane.below.size.height // 2), animate=False)
        else:
            self.preview.scroll_lines(by * max(1, self.preview.size.height // 2))

    def action_tab(self, by: int) -> None:
        names = list(self.tabs)
        self.tab = names[(names.index(self.tab) + by) % len(names)]
        self._show_the_list()
        self._show()

    def on_tabs_picked(self, picked: Tabs.Picked) -> None:
        self.action_tab(picked.at - list(self.tabs).index(self.tab))

    def _show_the_list(self) -> None:
        self.panes.remove_class("-reading")
        self._open_pane(None)

    def action_filter(self) -> None:
        self._show_the_list()
        self.filter.open()

    def action_find(self) -> None:
        self._open_pane(None)
        super().action_find()

    def action_sort(self) -> None:
        self.order = ORDERS[(ORDERS.index(self.order) + 1) % len(ORDERS)]
        self.tabs = tabs_of(self.workbench.repository, self.workbench.details, self.workbench.wording, self.order)
        self._show()

    @property
    def _place(self) -> tuple[str, str, object]:
        return self.tab, self.filter.value, identity(self.list.selected)

    def action_dismiss_view(self) -> None:
        if self.pane:
            self._open_pane(None)
        elif self.panes.has_class("-reading"):
            self._show_the_list()
        elif self.workbench.repository.tree.moment and not self.filter.value:
            self.workbench.travel("", partial(self._arrived, *(self._left_at or self._place)))
        else:
            self.filter.close("")
            self._show(self.list.selected)

    def _go_to_the_time_of(self, event: "Event") -> None:
        if not self.workbench.repository.tree.moment:
            self._left_at = self._place
        self.notice.say("Reading the log as it was…")
        self.workbench.travel(event.stamp.commit, partial(self._arrived, ALL, "", event.record.path))

    def _arrived(self, tab: str, query: str, wanted: object) -> None:
        self.tab, self._trail = tab, []
        self._open_pane(None)
        self.filter.close(query)
        self.notice.say("")
        self._show(wanted=wanted)

    def action_open(self) -> None:
        row = self.list.selected
        if isinstance(self.pane, CodePane):
            self.notice.warn(self.pane.open_selected())
        elif isinstance(self.pane, HistoryPane):
            if self.pane.list.selected:
                self._go_to_the_time_of(self.pane.list.selected)
        elif self.pane:
            match = self.pane.list.selected
            self._open_pane(None)
            self.go_to(match.record.path if match else None)
        elif isinstance(row, Finding):
            self.notice.fail(self.workbench.edit(row.path, row.line))
        elif isinstance(row, Stance) and self.record:
            self.go_to(self.record.path)
        elif row:
            self.panes.toggle_class("-reading")
            self.show_keys()

    def go_to(self, path: str | None) -> None:
        """Select a record, leaving the tab and the filter if they hide it, and remember the way back."""
        if path not in self.workbench.repository.log.by_path:
            return
        self._trail.append(self._place)
        if not any(identity(row) == path for row in self.list.rows):
            self.tab = ALL
            self.filter.close("")
        self._show(wanted=path)

    def action_back(self) -> None:
        if not self._trail:
            self.notice.warn("There is nowhere to go back to. 1–9 follow a record's relations.")
            return
        self.tab, query, wanted = self._trail.pop()
        self.filter.close(query)
        self._show(wanted=wanted)
