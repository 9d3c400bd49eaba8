"""The whole draft, to edit here section by section, or in the user's editor."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import OptionList, TextArea
from textual.widgets.text_area import Selection

from adrtui.formats.record.drafting import Part, joined, parts_of
from adrtui.model.steps import Draft, Say
from adrtui.text.plain import printable
from adrtui.tui import theme
from adrtui.tui.actions import hint
from adrtui.tui.live import LiveApp
from adrtui.tui.steps.view import StepView
from adrtui.tui.widgets.menu import Menu


def _section_line(part: Part) -> Text:
    """Mark a section as written, or as still holding only the template's text."""
    if part.written:
        mark = ("● ", theme.GOOD)
    elif part.body.strip():
        mark = ("○ ", theme.WARNING)
    else:
        mark = ("  ", "")
    return Text.assemble(mark, theme.plain(part.name))


class DraftView(StepView):
    """The list of a draft's sections, beside its text."""

    keys = (hint("ctrl+s", "Continue"), hint("enter", "Edit"), hint("ctrl+o", "Editor"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "submit", priority=True),
        Binding("ctrl+o", "editor", priority=True),
        Binding("j", "move(1)"),
        Binding("k", "move(-1)"),
    ]

    def __init__(self, step: Draft, notes: Sequence[Say], workbench: LiveApp) -> None:
        super().__init__(step, notes, workbench)
        self.step = step
        self._text = step.text
        self._file_name = step.path.rpartition("/")[2]
        self.sections = Menu()
        self.area = TextArea(printable(step.text), highlight_cursor_line=False)
        self.area.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield from (*self.heading(), Horizontal(self.sections, self.area, classes="split"))

    def on_mount(self) -> None:
        self._list_sections()

    @property
    def _parts(self) -> list[Part]:
        return parts_of(self.step.path, self.area.text)

    def _list_sections(self) -> None:
        at, parts = self.sections.highlighted or 0, self._parts
        self.sections.set_options(_section_line(part) for part in parts)
        self.sections.highlighted = min(at, len(parts) - 1)

    def _location(self, offset: int) -> tuple[int, int]:
        before = self.area.text[:offset]
        return before.count("\n"), offset - before.rfind("\n") - 1

    def on_option_list_option_highlighted(self, highlighted: OptionList.OptionHighlighted) -> None:
        start = self._location(len(joined(self._parts[: highlighted.option_index])))
        self.area.move_cursor(start)
        self.area.scroll_to(y=self.area.wrapped_document.location_to_offset(start).y, animate=False)

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        """Typing replaces a placeholder, and goes on after the user's own words."""
        *before, part = self._parts[: selected.option_index + 1]
        end = len(joined(before) + part.heading + part.body.rstrip())
        start = end if part.written else end - len(part.body.strip())
        self.area.selection = Selection(self._location(start), self._location(end))
        self.screen.set_focus(self.area)

    def action_move(self, by: int) -> None:
        if by > 0:
            self.sections.action_cursor_down()
        else:
            self.sections.action_cursor_up()

    def escape(self) -> bool:
        if self.screen.focused is not self.area:
            return False
        self._list_sections()
        self.screen.set_focus(self.sections)
        return True

    def value(self) -> dict[str, str]:
        # Text that was not edited here keeps what cannot be shown, such as its line ends.
        is_untouched = self.area.text == printable(self._text)
        return {"base": self.step.base, "text": self._text if is_untouched else self.area.text}

    def action_editor(self) -> None:
        def edit() -> None:
            self._text, warning = self.workbench.editor.edit_text(self.value()["text"], self._file_name)
            self.area.text = printable(self._text)
            if warning:
                self.notify(printable(warning), severity="warning", timeout=15, markup=False)

        if fault := self.workbench.with_terminal(edit):
            self.notify(printable(fault), severity="error", markup=False)
        self._list_sections()
