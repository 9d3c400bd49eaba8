"""Pages that open over the list: help, relations, the review, and the choice of a log."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rich.columns import Columns
from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option
from textual.worker import Worker

from adrtui.model.findings import ERROR
from adrtui.model.log import Log
from adrtui.model.record import GLYPHS, Record
from adrtui.publishing.view import neighbours
from adrtui.rules.acceptance import triage_order
from adrtui.tui import actions, theme
from adrtui.tui.actions import Action, hint
from adrtui.tui.live import LiveApp
from adrtui.tui.mentions import Mentions
from adrtui.tui.relations import in_prose
from adrtui.tui.theme import plain
from adrtui.tui.widgets.bars import KeyBar, TitleBar
from adrtui.tui.widgets.menu import Menu

Line = tuple[Text, str | None]
"""A line, with the value that choosing it gives, if it can be chosen."""
_CLOSE = Action("dismiss", "escape,q,question_mark", "Close", help="", footer=2)
_MAX_LINES = 500


class Help(ModalScreen[None]):
    """Every key, and what each glyph means."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *actions.bindings((_CLOSE,)),
        Binding("j", "scroll(1)"),
        Binding("k", "scroll(-1)"),
    ]

    def __init__(self, groups: actions.Groups) -> None:
        super().__init__()
        self._groups = groups

    def compose(self) -> ComposeResult:
        glyphs = [f"{glyph} {status or 'no status'}" for status, glyph in GLYPHS.items()]
        legend = Columns(map(Text, [*glyphs, "! has a problem", "~3w age by git"]), padding=(0, 2))
        with Vertical(classes="dialog"):
            with VerticalScroll():
                yield Static(Group(legend, *self._tables()))
            yield KeyBar((hint("j", "Scroll", footer=1), _CLOSE))

    def _tables(self) -> Iterator[Text | Table]:
        """Each group under its name, with the same columns as the others."""
        every = [action for group in self._groups.values() for action in group]
        for name, group in self._groups.items():
            table = Table.grid(padding=(0, 2))
            table.add_column(width=max(len(each.key) for each in every), style=f"bold {theme.ACCENT}")
            table.add_column(width=max(len(each.label) for each in every))
            for action in group:
                table.add_row(Text(action.key), action.label, Text(action.help, theme.MUTED))
            yield from (Text(f"\n{name}", "bold"), table)

    def action_scroll(self, by: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=by * 3, animate=False)


class ListPage(ModalScreen[str]):
    """A titled list, one line of which may be chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *actions.bindings((_CLOSE,)),
        Binding("j", "move(1)"),
        Binding("k", "move(-1)"),
    ]

    def __init__(self, heading: str, enter_label: str, lines: Sequence[Line], escape_label: str = "") -> None:
        super().__init__()
        self.bar = TitleBar()
        self.options = Menu()
        close = _CLOSE._replace(label=escape_label or _CLOSE.label)
        self._keys = (hint("enter", enter_label, footer=1), close)
        self._lines = lines
        self.bar.set(plain(heading, "bold"))

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog -fitted"):
            yield from (self.bar, self.options, KeyBar(self._keys))

    def on_mount(self) -> None:
        self.show(self._lines)

    def show(self, lines: Sequence[Line]) -> None:
        self._lines = list(lines[:_MAX_LINES])
        if len(lines) > _MAX_LINES:
            self._lines.append((plain(f"… and {len(lines) - _MAX_LINES} more lines.", theme.MUTED), None))
        self.options.set_options(Option(text) for text, _ in self._lines)
        self.options.highlighted = next((at for at, (_, value) in enumerate(self._lines) if value), None)
        # Textual scrolls to that line while the list is still one line tall, which hides the lines above it.
        self.options.scroll_home(animate=False)

    def action_move(self, by: int) -> None:
        if by > 0:
            self.options.action_cursor_down()
        else:
            self.options.action_cursor_up()

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if value := self._lines[selected.option_index][1]:
            self.chosen(value)

    def chosen(self, value: str) -> None:
        self.dismiss(value)


def log_picker(folders: Sequence[str], are_all_open: bool) -> ListPage:
    lines = [(plain(each), each) for each in folders]
    escape_label = "Keep them all open" if are_all_open else ""
    return ListPage("This repository has several logs. Which one?", "Open it", lines, escape_label)


def relations_page(log: Log, mentions: Mentions, record: Record) -> ListPage:
    """Show a record's relations as a tree, three levels deep, and then the mentions in prose."""
    lines = list(_branches(log, record, indent="", seen={record.path}))
    for words, other, _ in in_prose(log, mentions, record):
        if isinstance(other, Record):
            lines.append((Text.assemble(plain(f"   {words} ", theme.MUTED), _named(other)), other.path))
    if not lines:
        lines.append((plain("It has no relations. L adds one.", theme.MUTED), None))
    return ListPage(f"Relations of {record.id}", "Go to it", [(_named(record), None), *lines])


def _branches(log: Log, parent: Record, indent: str, seen: set[str]) -> Iterator[Line]:
    """Yield the tree under `parent`. Records in `seen` are left out, and those that are listed join it."""
    found = [
        each for each in neighbours(log, parent) if not isinstance(each.other, Record) or each.other.path not in seen
    ]
    seen.update(each.other.path for each in found if isinstance(each.other, Record))
    for at, (words, other, reviewed) in enumerate(found, 1):
        is_last = at == len(found)
        branch = "└─" if is_last else "├─"
        mark = " (unreviewed)" if reviewed is False else ""
        lead = plain(f"{indent}{branch} {words}{mark} ", theme.MUTED)
        if isinstance(other, Record):
            yield Text.assemble(lead, _named(other)), other.path
            if len(indent) < 6:
                yield from _branches(log, other, indent + ("   " if is_last else "│  "), seen)
        else:
            yield Text.assemble(lead, plain(other)), None


def _named(record: Record) -> Text:
    return Text.assemble(plain(f"{record.id} ", "bold"), theme.badge(record), plain(f"  {record.title}"))


class ReviewPage(ListPage):
    """The findings of `adr review`. Choosing one opens its line in the editor."""

    def __init__(self, workbench: LiveApp) -> None:
        super().__init__(
            "Independent review", "Go to the line", [(plain("Reviewing, from the files alone…", theme.MUTED), None)]
        )
        self.workbench = workbench

    def on_mount(self) -> None:
        self._review()

    @work(thread=True, exit_on_error=False, description="The review")
    def _review(self) -> None:
        self.call_later(self.show, list(self._review_lines()))

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if failure := self.workbench.failure_of(event):
            self.show([(plain(failure, theme.BAD), None)])

    def _review_lines(self) -> Iterator[Line]:
        from adrtui.checks.review import review

        repository = self.workbench.repository.fresh()
        report = review(repository, None)
        wording = self.workbench.wording
        if order := triage_order(repository.log):
            ids = ", ".join(each.id for each in order[:40])
            yield plain(f"The proposals can be accepted in this order: {ids}\n"), None
        for each in report.findings:
            text = Text.assemble(
                plain(f"{each.severity} {each.rule} ", theme.BAD if each.severity == ERROR else theme.WARNING),
                plain(f"{wording.path(each.path)}:{each.line}", theme.MUTED),
                plain(f"\n  {wording.words(each.message)}"),
            )
            yield text, f"{each.line}:{each.path}"
        if not report.findings:
            yield plain("✓ No findings.", theme.GOOD), None
        for rule, reason, unused in report.not_assessed:
            if not unused:
                yield plain(f"– NOT ASSESSED {rule}: {wording.words(reason)}", theme.MUTED), None

    def chosen(self, value: str) -> None:
        line, _, path = value.partition(":")
        fault = self.workbench.edit(path, int(line))
        self.bar.set(plain("Independent review", "bold"), plain(fault, theme.BAD))
