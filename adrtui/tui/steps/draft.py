"""The draft, to edit a section at a time or whole in the user's editor."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import OptionList, TextArea

from adrtui.formats.record.drafting import joined, parts_of
from adrtui.model.steps import Draft, Say
from adrtui.project.editor import edit_text
from adrtui.text.plain import printable
from adrtui.tui import look
from adrtui.tui.steps.view import StepView, hint

if TYPE_CHECKING:
    from adrtui.tui.app import Workbench


class DraftView(StepView):
    keys = (hint("ctrl+s", "Continue"), hint("enter", "Edit section"), hint("ctrl+o", "Editor"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "submit", priority=True),
        Binding("ctrl+o", "editor", priority=True),
        Binding("j", "move(1)"),
        Binding("k", "move(-1)"),
    ]

    def __init__(self, step: Draft, notes: Sequence[Say], bench: "Workbench") -> None:
        super().__init__(step, notes, bench)
        self.step, self.parts, self.at = step, parts_of(step.path, step.text), 0
        self.sections, self.area = OptionList(), TextArea(highlight_cursor_line=False)
        self.area.cursor_blink = False
        self._loaded = ""

    def compose(self) -> ComposeResult:
        yield from (*self.heading(), Horizontal(self.sections, self.area, classes="split"))

    def on_mount(self) -> None:
        self._list()

    def _label(self, at: int) -> Text:
        part = self.parts[at]
        mark = ("● ", look.GOOD) if part.written else ("○ ", look.WARNING) if part.body.strip() else ("  ", "")
        return Text.assemble(mark, look.plain(part.name))

    def _list(self) -> None:
        self.sections.set_options(map(self._label, range(len(self.parts))))
        self.sections.highlighted = 0
        self._load(0)

    def _load(self, at: int) -> None:
        self.at = at
        self.area.text = printable(self.parts[at].body.strip())
        self._loaded = self.area.text

    def _store(self) -> None:
        if self.area.text != self._loaded:
            self.parts[self.at], self._loaded = self.parts[self.at].with_body(self.area.text), self.area.text
            self.sections.replace_option_prompt_at_index(self.at, self._label(self.at))

    def on_option_list_option_highlighted(self, highlighted: OptionList.OptionHighlighted) -> None:
        self._store()
        self._load(min(highlighted.option_index, len(self.parts) - 1))

    def on_option_list_option_selected(self) -> None:
        """Typing replaces a placeholder, and goes on after the user's own words."""
        self.screen.set_focus(self.area)
        self.area.move_cursor(self.area.document.end) if self.parts[self.at].written else self.area.select_all()

    def action_move(self, by: int) -> None:
        self.sections.action_cursor_down() if by > 0 else self.sections.action_cursor_up()

    def escape(self) -> bool:
        editing = self.area.has_focus
        self._store()
        self.screen.set_focus(self.sections)
        return editing

    def value(self) -> dict[str, str]:
        edited = [
            part.with_body(self.area.text) if at == self.at and self.area.text != self._loaded else part
            for at, part in enumerate(self.parts)
        ]
        return {"base": self.step.base, "text": joined(edited)}

    def action_editor(self) -> None:
        def edit() -> None:
            text = edit_text(self.bench.project, self.value()["text"], self.step.path.rpartition("/")[2])
            self.parts = parts_of(self.step.path, text)

        self._store()
        if fault := self.bench.outside(edit):
            self.notify(printable(fault), severity="error", markup=False)
        self._list()
