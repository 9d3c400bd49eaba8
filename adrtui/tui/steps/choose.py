"""A choice, and the approval of a plan with its diff."""

from collections.abc import Sequence
from itertools import islice
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from adrtui.model.plan import diff_lines
from adrtui.model.steps import Approve, Choose, Say
from adrtui.tui import theme
from adrtui.tui.live import LiveApp
from adrtui.tui.steps.view import Answered, StepView, hint
from adrtui.tui.widgets.choices import Choices

_MAX_LINES = 2000
_MARKS = {
    "create": ("+", theme.GOOD),
    "edit": ("~", theme.WARNING),
    "rename": ("→", theme.ACCENT),
    "delete": ("−", theme.BAD),
}
_DIFF = {"+": theme.GOOD, "-": theme.BAD, "@": theme.MUTED}


def _tail(path: str, width: int) -> str:
    return path if len(path) <= width else f"…{path[1 - width :]}"


class ChooseView(StepView):
    keys = (hint("↑↓", "Move"), hint("enter", "Choose"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "scroll(1)"),
        Binding("up,k", "scroll(-1)"),
        Binding("pagedown,space", "scroll(10)"),
        Binding("pageup", "scroll(-10)"),
    ]

    def __init__(self, step: Choose | Approve, notes: Sequence[Say], workbench: LiveApp) -> None:
        super().__init__(step, notes, workbench)
        self.choices = Choices(step.options, "menu", in_a_row=isinstance(step, Approve))

    def compose(self) -> ComposeResult:
        yield from (*self.heading(), self.choices)

    def on_choices_done(self) -> None:
        self.post_message(Answered(self.choices.chosen[0]))

    def action_scroll(self, lines: int) -> None:
        for scroller in self.query(VerticalScroll):
            scroller.scroll_relative(y=lines, animate=False)


class ApproveView(ChooseView):
    keys = (hint("↑↓", "Scroll"), hint("←→", "Move"))

    def __init__(self, step: Approve, notes: Sequence[Say], workbench: LiveApp) -> None:
        super().__init__(step, notes, workbench)
        self._changes = step.plan.file_changes()

    def compose(self) -> ComposeResult:
        yield from self.heading()
        width = (
            max(20, min(self.app.size.width, 112) - 8)
            * (3 if len(self._changes) < 2 or self.app.size.width < 100 else 2)
            // 3
        )
        files, diff = list[Text](), list[Text]()
        for change in self._changes:
            mark, style = _MARKS[change.action]
            files.append(
                Text.assemble(
                    (f"{mark} ", style), theme.plain(change.path.rpartition("/")[2]), no_wrap=True, overflow="ellipsis"
                )
            )
            if len(diff) < _MAX_LINES:
                source = f" (was {change.renamed_from.rpartition('/')[2]})" if change.renamed_from else ""
                diff.append(
                    theme.plain(f"{mark} {_tail(self.workbench.wording.path(change.path) + source, width - 2)}", "bold")
                )
                for line in islice(diff_lines(change), 1, _MAX_LINES):
                    text = theme.plain(line[:2000], _DIFF.get(line[:1], ""))
                    if line[:1] == " ":  # Wrapped context would push the change itself out of view.
                        text.truncate(width, overflow="ellipsis")
                    diff.append(text)
                diff.append(Text())
        if len(diff) >= _MAX_LINES:
            diff.append(Text("… the rest is not shown here; --dry-run prints it all.", theme.MUTED))
        if files:
            with Horizontal(classes="split"):
                if len(files) > 1:
                    yield Static(Text("\n").join(files[:200]), classes="side")
                yield VerticalScroll(Static(Text("\n").join(diff)), can_focus=False)
        yield self.choices
