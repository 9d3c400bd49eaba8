"""What every question's view has: the question, and the notes and panels that go with it."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.text import Text
from textual.containers import Container, Vertical, VerticalScroll
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from adrtui.model.steps import Approve, Panel, Question, Say
from adrtui.tui import theme
from adrtui.tui.actions import Action
from adrtui.tui.live import LiveApp

_TONES = {
    "plain": ("", ""),
    "good": ("✓ ", theme.GOOD),
    "skipped": ("– ", theme.MUTED),
    "warning": ("! ", theme.WARNING),
}


class Answered(Message):
    def __init__(self, value: Any) -> None:
        super().__init__()
        self.value = value


def hint(keys: str, label: str) -> Action:
    return Action("", keys, label, "", 5)


def _panel(panel: Panel) -> Static:
    title = theme.plain(panel.title, f"bold {theme.WARNING}" if panel.is_warning else "bold")
    return Static(Text.assemble(title, theme.plain(f"\n{panel.text}")), classes="panel")


class StepView(Vertical):
    keys: Sequence[Action] = ()

    def __init__(self, step: Question, notes: Sequence[Say], workbench: LiveApp) -> None:
        super().__init__()
        self._step, self._notes, self.workbench = step, notes, workbench

    def heading(self) -> Iterator[Widget]:
        """Notes lead up to a question, but are the evidence under an approval."""
        lines = [theme.plain(f"{_TONES[each.tone][0]}{each.text}", _TONES[each.tone][1]) for each in self._notes]
        notes: list[Widget] = [Static(Text("\n").join(lines), classes="notes")] if lines else []
        if notes and not isinstance(self._step, Approve):
            yield VerticalScroll(notes.pop(), classes="context before", can_focus=False)
        yield Static(theme.plain(self._step.question), classes="question")
        if panels := [_panel(each) for each in self._step.panels]:
            side_by_side = all(each.is_a_side for each in self._step.panels)
            notes.insert(0, Container(*panels, classes="panels" + (" -sides" if side_by_side else "")))
        if notes:
            yield VerticalScroll(*notes, classes="context", can_focus=False)

    def first_focus(self) -> Widget | None:
        return next((each for each in self.query(Widget) if each.can_focus), None)

    def value(self) -> Any:
        """What is typed so far, if this view holds anything worth keeping."""

    def escape(self) -> bool:
        """Returns whether the view used the key itself."""
        return False

    def action_submit(self) -> None:
        """Queued behind the keys that the focused widget has yet to take in."""
        (self.screen.focused or self).call_later(lambda: self.post_message(Answered(self.value())))
