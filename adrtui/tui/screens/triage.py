"""Triage: the undecided records one at a time, then a summary."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from adrtui.model.record import UNDECIDED, Record, Status
from adrtui.tui import actions, theme
from adrtui.tui.flow_table import ON_A_RECORD
from adrtui.tui.live import LiveApp
from adrtui.tui.pages import Subject
from adrtui.tui.screens.flow import Ended, open_flow
from adrtui.tui.widgets.bars import KeyBar, Notice, TitleBar
from adrtui.tui.widgets.preview import Preview

_MOST_DOTS = 20


def _dot(at: int, current: int) -> str:
    if at == current:
        return "◐"
    return "●" if at < current else "○"


class Triage(Screen[None]):
    """Shows the records whose paths are in `queue`. Past the last one, it shows the summary."""

    BINDINGS: ClassVar[list[BindingType]] = actions.bindings(actions.TRIAGE)

    def __init__(self, workbench: LiveApp, queue: list[str]) -> None:
        super().__init__()
        self.workbench = workbench
        self.queue = queue
        self.at = 0
        self.bar = TitleBar()
        self.preview = Preview()
        self.notice = Notice()
        self.key_bar = KeyBar(actions.TRIAGE)

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.preview, self.notice, self.key_bar)

    def on_mount(self) -> None:
        self.workbench.changed.subscribe(self, lambda fault: self._show(keep_place=True), immediate=True)
        self._show()

    @property
    def record(self) -> Record | None:
        return self.workbench.repository.log.by_path.get(self.queue[self.at]) if self.at < len(self.queue) else None

    def _show(self, keep_place: bool = False) -> None:
        """A record that is decided or gone, here or in another window, is passed over."""
        while self.at < len(self.queue) and not (self.record and self.record.status in UNDECIDED):
            self.at = self.at + 1
            keep_place = False
        progress = f"{self.at + 1} of {len(self.queue)}" if self.record else "Summary"
        dots = ""
        if len(self.queue) <= _MOST_DOTS:
            dots = " ".join(_dot(at, self.at) for at in range(len(self.queue)))
        self.bar.set(Text.assemble(("Triage  ", f"bold {theme.ACCENT}"), progress), Text(dots))
        workbench = self.workbench
        row = self.record or self._summary()
        self.preview.show(Subject(workbench.repository, workbench.details, row, workbench.wording), keep_place)
        if self.record:
            self.key_bar.set(actions.TRIAGE)
        else:
            self.key_bar.set((actions.FINISH_TRIAGE._replace(label="Back to the list"),))

    def _summary(self) -> Text:
        by_path = self.workbench.repository.log.by_path
        records = [by_path[path] for path in self.queue if path in by_path]
        accepted = sum(each.status is Status.ACCEPTED for each in records)
        rejected = sum(each.status is Status.REJECTED for each in records)
        undecided = sum(each.status in UNDECIDED for each in records)
        counts = f"{accepted} accepted, {rejected} rejected, {undecided} left for later.\n"
        rows = (Text.assemble(theme.badge(each), theme.plain(f"  {each.label}")) for each in records[:200])
        return Text("\n").join([Text(counts, "bold"), *rows])

    def action_decide(self, name: str) -> None:
        if self.record:
            open_flow(self.workbench, ON_A_RECORD[name](self.record.path), self._decided)

    def _decided(self, ended: Ended) -> None:
        self._show(keep_place=True)
        self.notice.say(ended.text, ended.style)

    def action_skip(self) -> None:
        self.notice.say("")
        self.at = min(self.at + 1, len(self.queue))
        self._show()

    def action_edit(self) -> None:
        if self.record:
            self.notice.say(self.workbench.edit(self.record.path), theme.BAD)

    def action_scroll_preview(self, by: int) -> None:
        self.preview.scroll_lines(by * 3)

    def action_finish(self) -> None:
        if self.record:
            self.at = len(self.queue)
            self._show()
        else:
            self.dismiss()
