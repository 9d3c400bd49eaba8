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
    """Posted by a view when the user has answered its question."""

    def __init__(self, value: Any) -> None:
        super().__init__()
        self.value = value


def _note(note: Say) -> Text:
    mark, style = _TONES[note.tone]
    return theme.plain(f"{mark}{note.text}", style)


def _panel(panel: Panel) -> Static:
    style = "bold" if panel.is_a_side else theme.MUTED  # Below the question, it must not look like a second one.
    title = theme.plain(panel.title, f"bold {theme.WARNING}" if panel.is_warning else style)
    gap = " " if panel.is_warning else "\n"  # A warning's text ends the sentence that its title begins.
    text = Text.assemble(title, theme.plain(f"{gap}{panel.text}"))
    return Static(text, classes="panel -one-line" if panel.is_skimmed else "panel")


def _group(panels: Sequence[Panel]) -> list[Widget]:
    classes = "panels -sides" if all(each.is_a_side for each in panels) else "panels"
    return [Container(*map(_panel, panels), classes=classes)] if panels else []


class StepView(Vertical):
    """The base of every question's view. `keys` are the hints that it adds to the footer."""

    keys: Sequence[Action] = ()

    def __init__(self, step: Question, notes: Sequence[Say], workbench: LiveApp) -> None:
        super().__init__()
        self._step = step
        self._notes = notes
        self.workbench = workbench

    def heading(self) -> Iterator[Widget]:
        """Yield the question with its notes and panels. Notes go above a question, but below an approval."""
        below = _group([each for each in self._step.panels if not each.is_skimmed])
        if self._notes:
            notes = Static(Text("\n").join(_note(each) for each in self._notes), classes="notes")
            if isinstance(self._step, Approve):
                below.append(notes)
            else:
                yield VerticalScroll(notes, classes="context before", can_focus=False)
        # These come last, so that they push no warning out of view.
        below += _group([each for each in self._step.panels if each.is_skimmed])
        yield Static(theme.plain(self._step.question), classes="question")
        if below:
            yield VerticalScroll(*below, classes="context", can_focus=False)

    def first_focus(self) -> Widget | None:
        return next((each for each in self.query(Widget) if each.can_focus), None)

    def value(self) -> Any:
        """What is typed so far, if this view holds anything worth keeping."""

    def escape(self) -> bool:
        """Handle Escape, and return whether the view used the key itself."""
        return False

    def action_submit(self) -> None:
        self.post_message(Answered(self.value()))
