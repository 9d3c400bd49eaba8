"""A choice, and the approval of a plan with its diff."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from adrtui.model.plan import Change, diff_lines
from adrtui.model.steps import Approve, Choose, Say
from adrtui.tui import theme
from adrtui.tui.actions import Action, hint
from adrtui.tui.live import LiveApp
from adrtui.tui.reader import Reader
from adrtui.tui.steps.view import Answered, StepView
from adrtui.tui.widgets.choices import Choices

_MAX_LINES = 2000
_MARKS = {
    "create": ("+", theme.GOOD),
    "edit": ("~", theme.WARNING),
    "rename": ("→", theme.ACCENT),
    "delete": ("−", theme.BAD),
}


def _file_line(change: Change) -> Text:
    mark, style = _MARKS[change.action]
    name = theme.plain(change.path.rpartition("/")[2])
    return Text.assemble((f"{mark} ", style), name, no_wrap=True, overflow="ellipsis")


class ChooseView(StepView):
    """A question with a menu of answers."""

    keys: Sequence[Action] = (hint("↑↓", "Move"), hint("enter", "Choose"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r", "read"),
        Binding("down,j", "scroll(1)"),
        Binding("up,k", "scroll(-1)"),
        Binding("pagedown,space", "scroll(10)"),
        Binding("pageup", "scroll(-10)"),
    ]

    def __init__(self, step: Choose | Approve, notes: Sequence[Say], workbench: LiveApp) -> None:
        super().__init__(step, notes, workbench)
        self.choices = Choices(step.options, "menu", in_a_row=isinstance(step, Approve))
        self._to_read = [each.record for each in step.to_read] if isinstance(step, Choose) else []
        if self._to_read:
            self.keys = (*self.keys, hint("ctrl+r", "Read it"))

    def action_read(self) -> None:
        if self._to_read:
            self.app.push_screen(Reader(self.workbench, self._to_read))

    def compose(self) -> ComposeResult:
        yield from (*self.heading(), VerticalScroll(self.choices, classes="options", can_focus=False))

    def on_choices_done(self) -> None:
        self.post_message(Answered(self.choices.chosen[0]))

    def action_scroll(self, lines: int) -> None:
        for scroller in self.query(VerticalScroll):
            scroller.scroll_relative(y=lines, animate=False)


class ApproveView(ChooseView):
    """A plan's files and their diff, above the answers."""

    keys = (hint("↑↓", "Scroll"), hint("←→", "Move"))

    def __init__(self, step: Approve, notes: Sequence[Say], workbench: LiveApp) -> None:
        super().__init__(step, notes, workbench)
        self._changes = step.plan.file_changes()

    def compose(self) -> ComposeResult:
        yield from self.heading()
        if self._changes:
            diff = self._diff()
            with Horizontal(classes="split") as split:
                if self.screen.query(".-fitted"):
                    split.styles.height = self._height_of(diff)
                if len(self._changes) > 1:
                    yield Static(Text("\n").join(_file_line(each) for each in self._changes[:200]), classes="side")
                yield VerticalScroll(Static(diff), can_focus=False)
        yield self.choices

    @property
    def _width(self) -> int:
        width = max(20, self.app.size.width - 8)
        return width * 2 // 3 if self._has_files_beside else width

    @property
    def _has_files_beside(self) -> bool:
        return len(self._changes) > 1 and self.app.size.width >= 100

    def _height_of(self, diff: Text) -> int:
        """With the rules above and below it. Only a diff that fits on the screen needs to be measured exactly."""
        return sum(1 + cell_len(line) // self._width for line in diff.plain.rstrip().split("\n", 200)[:200]) + 2

    def _diff(self) -> Text:
        width = self._width
        lines: list[Text] = []
        # With no list beside the diff, only a count shows that there are more files below.
        is_counted = len(self._changes) > 1 and not self._has_files_beside
        for place, change in enumerate(self._changes, 1):
            lines += self._diff_of(change, width, f"  file {place} of {len(self._changes)}" if is_counted else "")
            if len(lines) >= _MAX_LINES:
                lines.append(Text("… the rest is too long to show here.", theme.MUTED))
                break
        return Text("\n").join(lines)

    def _diff_of(self, change: Change, width: int, count: str) -> Iterator[Text]:
        mark, _ = _MARKS[change.action]
        path = self.workbench.wording.path(change.path)
        if change.renamed_from:
            path += f" (was {change.renamed_from.rpartition('/')[2]})"
        heading = theme.plain(f"{mark} {theme.tail(path, width - 2 - len(count))}", "bold")
        yield Text.assemble(heading, (count, theme.MUTED))
        for line in islice(diff_lines(change), 1, _MAX_LINES):
            text = theme.diff_line(line)
            if line.startswith(" "):  # Wrapped context would push the change itself out of view.
                text.truncate(width, overflow="ellipsis")
            yield text
        yield Text()
