"""What every question's view has: the question, and the notes and panels that go with it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.containers import Container, Vertical, VerticalScroll
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from adrtui.model.steps import Question, Say
from adrtui.tui import look
from adrtui.tui.actions import Action

if TYPE_CHECKING:
    from adrtui.tui.app import Workbench

_TONES = {"plain": ("", ""), "good": ("✓ ", look.GOOD), "skipped": ("– ", look.MUTED), "warning": ("! ", look.WARNING)}


class Answered(Message):
    def __init__(self, value: Any) -> None:
        super().__init__()
        self.value = value


def hint(keys: str, label: str) -> Action:
    return Action("", keys, label, "", 5)


class StepView(Vertical):
    keys: Sequence[Action] = ()

    def __init__(self, step: Question, notes: Sequence[Say], bench: "Workbench") -> None:
        super().__init__()
        self._question, self._panels, self._notes, self.bench = step.question, step.panels, notes, bench
        self._sides = step.key.startswith("conflict.")

    def heading(self) -> Iterator[Widget]:
        yield Static(look.plain(self._question), classes="question")
        notes = [look.plain(_TONES[each.tone][0] + each.text, _TONES[each.tone][1]) for each in self._notes]
        panels = [
            Static(
                Text.assemble(
                    look.plain(each.title, f"bold {look.WARNING}" if each.title.startswith("Warn") else "bold"),
                    look.plain(f"\n{each.text}"),
                ),
                classes="panel",
            )
            for each in self._panels
        ]
        parts = [Container(*panels, classes="panels" + " -sides" * self._sides)] * bool(panels)
        if notes or panels:
            yield VerticalScroll(
                *parts,
                *[Static(Text("\n").join(notes), classes="notes")] * bool(notes),
                classes="context",
                can_focus=False,
            )

    def first_focus(self) -> Widget | None:
        return next((each for each in self.query(Widget) if each.can_focus), None)

    def value(self) -> Any:
        """What is typed so far, if this view holds anything worth keeping."""

    def escape(self) -> bool:
        """Returns whether the view used the key itself."""
        return False

    def action_submit(self) -> None:
        self.post_message(Answered(self.value()))
