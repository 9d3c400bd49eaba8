"""A form: all its fields on one screen. Enter goes to the next field, and submits from the last."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual import on
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical, VerticalScroll
from textual.events import Key
from textual.widget import Widget
from textual.widgets import Input, Static, TextArea

from adrtui.model.steps import Form, FormField, Say
from adrtui.text.plain import printable
from adrtui.tui import theme
from adrtui.tui.actions import hint
from adrtui.tui.live import LiveApp
from adrtui.tui.reader import Reader
from adrtui.tui.steps.closest import Closest
from adrtui.tui.steps.paths_input import PathsInput
from adrtui.tui.steps.view import StepView
from adrtui.tui.widgets.choices import Choices


class Lines(TextArea):
    """A field of several lines. Enter on an empty last line leaves it."""

    def on_key(self, key: Key) -> None:
        if key.key == "enter" and self.cursor_at_end_of_text and not self.document.lines[-1]:
            key.stop()
            key.prevent_default()
            self.text = self.text.rstrip("\n")
            self.post_message(Choices.Done())


class Picker(Input):
    """Text, with the options that match it listed below. The arrows take one."""

    SHOWN = 6
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "take(1)"), Binding("up", "take(-1)")]

    def __init__(self, field: FormField) -> None:
        super().__init__(printable(field.default), compact=True)
        self.matches = Static(classes="matches")
        self._options = field.options
        self._found = list(field.options)
        self._at = -1

    def on_mount(self) -> None:
        self._list_matches()

    def on_input_changed(self) -> None:
        if self._at >= 0 and self.value == self._found[self._at].value:
            return
        if any(each.value == self.value for each in self._options):
            self._found = list(self._options)
        else:
            words = self.value.lower().split()
            self._found = [each for each in self._options if all(word in str(each.label).lower() for word in words)]
        self._at = -1
        self._list_matches()

    def action_take(self, by: int) -> None:
        if self._found:
            self._at = (self._at + by) % len(self._found) if self._at >= 0 else 0
            self.value = self._found[self._at].value
            self.cursor_position = len(self.value)
            self._list_matches()

    def _list_matches(self) -> None:
        first = max(0, self._at - self.SHOWN + 1)
        rows = [
            theme.plain(each.label, "reverse" if at == self._at else theme.MUTED)
            for at, each in enumerate(self._found[first : first + self.SHOWN], first)
        ]
        more = len(self._found) - first - self.SHOWN
        if more > 0:
            rows.append(Text(f"↓ {more} more", theme.MUTED))
        self.matches.update(Text("\n").join(rows))


def _is_put_away(field: FormField) -> bool:
    return field.is_rare and not field.default


def _input_for(field: FormField) -> Widget:
    if field.kind == "choice":
        row_width = sum(len(str(each.label)) + 7 for each in field.options)
        return Choices(field.options, "choice", [field.default], in_a_row=row_width < 74)
    if field.kind == "many":
        return Choices(field.options, "many", field.default)
    if field.kind == "fixed":
        return Static(theme.plain(field.default), classes="fixed")
    widget: Input | TextArea
    if field.kind in ("prose", "lines"):
        widget = Lines(
            printable("\n".join(field.default) if field.kind == "lines" else field.default),
            compact=True,
            highlight_cursor_line=False,
        )
        widget.move_cursor(widget.document.end)
    elif field.kind == "pick":
        widget = Picker(field)
    elif field.hints:
        widget = PathsInput(field.default, field.hints)
    else:
        widget = Input(
            printable(", ".join(field.default) if field.kind == "words" else field.default),
            compact=True,
            select_on_focus=False,
        )
    widget.cursor_blink = False
    return widget


class FormView(StepView):
    """A form's fields, each with the input for its kind."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "submit", priority=True),
        Binding("ctrl+t", "more", priority=True),
        Binding("ctrl+r", "read", priority=True),
        Binding("enter", "leave_input", priority=True),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(self, step: Form, notes: Sequence[Say], workbench: LiveApp) -> None:
        super().__init__(step, notes, workbench)
        self.inputs = [(field, _input_for(field)) for field in step.fields]
        if len(step.fields) > 1:
            keys = [hint("enter", "Next field"), hint("ctrl+s", "Continue")]
        else:
            keys = [hint("enter", "Continue")]
        if any(field.kind == "many" and not _is_put_away(field) for field in step.fields):
            keys.append(hint("space", "Tick", footer=2))
        if step.to_read:
            keys.append(hint("←→", "Choose", footer=4))
        if any(map(_is_put_away, step.fields)):
            keys.append(hint("ctrl+t", "More fields", footer=2))
        self._to_read = step.to_read
        self.closest = Closest(step.closest, self.value) if step.closest and workbench.repository.log.records else None
        if self.closest or step.to_read:
            keys.append(hint("ctrl+r", "Read them", footer=3))
        self.keys = tuple(keys)

    def compose(self) -> ComposeResult:
        yield from self.heading()
        fields = VerticalScroll(*self._fields(), classes="fields", can_focus=False)
        yield Container(fields, self.closest, classes="beside") if self.closest else fields

    @on(Input.Changed)
    @on(TextArea.Changed)
    def _follow_the_typing(self) -> None:
        if self.closest:
            self.closest.follow()

    def action_read(self) -> None:
        """A form that asks about some records opens the one that has the focus."""
        matches = self.closest.matches if self.closest else self._to_read
        records = list(dict.fromkeys(one.record for each in matches for one in (each, *each.successors)))
        focused = (at for at, (_, widget) in enumerate(self.inputs) if self._to_read and widget.has_focus)
        if records:
            self.app.push_screen(Reader(self.workbench, records, next(focused, 0)))

    def _fields(self) -> Iterator[Widget]:
        for field, widget in self.inputs:
            hints = " · ".join(filter(None, [field.hint, "enter twice ends" if field.kind == "prose" else ""]))
            label = Static(Text.assemble(theme.plain(field.label), theme.plain(f"  {hints}", theme.MUTED)))
            children = [label, widget]
            if field.about:
                children.insert(1, Static(theme.plain(field.about), classes="about"))
            if isinstance(widget, Picker | PathsInput):
                children.append(widget.matches)
            yield Vertical(*children, classes="field -put-away" if _is_put_away(field) else "field")

    def action_more(self) -> None:
        put_away = list(self.query(".-put-away"))
        for each in put_away:
            each.remove_class("-put-away")
        if put_away:
            self.screen.set_focus(next(widget for _, widget in self.inputs if widget.parent is put_away[0]))

    def input_of(self, key: str) -> Widget | None:
        return next((widget for field, widget in self.inputs if field.key == key and widget.can_focus), None)

    def value(self) -> dict[str, Any]:
        from adrtui.flows.engine.answers import field_value

        return {field.key: field_value(field, _value_of(widget, field)) for field, widget in self.inputs}

    def action_leave_input(self) -> None:
        if not isinstance(self.screen.focused, Input):
            raise SkipAction
        self.on_choices_done()

    def on_choices_done(self) -> None:
        """From a required field that is empty, the form is submitted, so that the refusal comes at once."""
        values, focused = self.value(), self.screen.focused
        is_missing = any(field.required and not values[field.key] for field, widget in self.inputs if widget is focused)
        focusable = [
            widget for _, widget in self.inputs if widget.can_focus and widget.parent and widget.parent.display
        ]
        if focused in focusable[:-1] and not is_missing:
            self.screen.set_focus(focusable[focusable.index(focused) + 1])
        else:
            self.action_submit()


def _value_of(widget: Widget, field: FormField) -> Any:
    if isinstance(widget, Choices):
        return widget.chosen
    if isinstance(widget, Input):
        return widget.value
    if isinstance(widget, TextArea):
        return widget.text
    return field.default
