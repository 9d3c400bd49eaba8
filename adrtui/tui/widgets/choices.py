"""Options to pick from: one, several, or one that is an answer in itself."""

from collections.abc import Sequence
from typing import Literal

from rich.style import Style
from rich.text import Text
from textual.events import Click, Key
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from adrtui.model.steps import Option
from adrtui.tui import theme

_SECONDS_OF_A_PAUSE = 0.8
_SCROLLING = ("j", "k", "space")


class Choices(Static, can_focus=True):
    """A list of options. As a `menu`, it starts with no cursor, so a held Enter key chooses nothing."""

    class Done(Message):
        """Posted when the user has finished choosing."""

    class Missed(Message):
        """Posted by a menu for a key that chooses nothing."""

    def __init__(
        self,
        options: Sequence[Option],
        kind: Literal["choice", "many", "menu"],
        chosen: Sequence[str] = (),
        in_a_row: bool = False,
    ) -> None:
        super().__init__()
        self.options = options
        self.kind = kind
        self.in_a_row = in_a_row
        self.chosen = [each.value for each in options if each.value in chosen]
        self._deaf_until = 0.0
        self._missed: list[str] = []
        self.cursor = 0 if kind == "many" else -1
        if self.chosen:
            self.cursor = [each.value for each in options].index(self.chosen[0])

    def on_mount(self) -> None:
        self._redraw()

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self._redraw()

    def _redraw(self) -> None:
        self.update(
            Text("   " if self.in_a_row else "\n").join(self._option(at, each) for at, each in enumerate(self.options))
        )

    def _option(self, at: int, option: Option) -> Text:
        on, here = option.value in self.chosen, at == self.cursor and self.has_focus
        marks = {"many": "[x]" if on else "[ ]", "choice": "(•)" if on else "( )", "menu": option.hotkey or str(at + 1)}
        text = Text.assemble(
            (marks[self.kind], f"bold {theme.ACCENT}" if on or self.kind == "menu" else ""),
            " ",
            theme.plain(option.label, "reverse" if here else ""),
        )
        text.stylize(Style(meta={"option": at}))
        return text

    def _pick(self, at: int) -> None:
        self.cursor = at
        value = self.options[at].value
        if self.kind == "many":
            ticked = set(self.chosen)
            if value in ticked:
                ticked.remove(value)
            else:
                ticked.add(value)
            self.chosen = [each.value for each in self.options if each.value in ticked]
        else:
            self.chosen = [value]

    def on_click(self, click: Click) -> None:
        if (at := click.style.meta.get("option")) is not None:
            self._pick(at)
            self._redraw()
            if self.kind == "menu":
                self.post_message(self.Done())

    def on_key(self, key: Key) -> None:
        steps = {"left": -1, "h": -1, "right": 1, "l": 1} if self.in_a_row else {"up": -1, "k": -1, "down": 1, "j": 1}
        hotkeys = [self._hotkey(at, each) for at, each in enumerate(self.options)]
        if self._is_part_of_a_sentence(key, [*hotkeys, *steps, *_SCROLLING]):
            self._deaf_until = key.time + _SECONDS_OF_A_PAUSE
            self._missed = [*self._missed[-1:], key.key]
            self.chosen, self.cursor = [], -1  # The first letter of "just wait" has moved to an answer.
            self.post_message(self.Missed())
        elif key.key in hotkeys:
            self._pick(hotkeys.index(key.key))
            if self.kind == "menu":
                self.post_message(self.Done())
        elif key.key in steps and self.options:
            self._move(steps[key.key])
        elif key.key == "space" and self.options and self.kind != "menu":
            self._pick(max(0, self.cursor))
        elif key.key == "enter":
            self.post_message(self.Done() if self.chosen or self.kind != "menu" else self.Missed())
        else:
            return
        key.stop()
        self._redraw()

    def _is_part_of_a_sentence(self, key: Key, known: Sequence[str]) -> bool:
        """Somebody who takes a menu for a field and types "Fully agreed" does not mean the `y` in it."""
        is_insisted_on = self._missed == [key.key, key.key]  # No word has one letter three times running.
        is_too_soon = key.time < self._deaf_until and not is_insisted_on
        return self.kind == "menu" and key.is_printable and (key.key not in known or is_too_soon)

    def _hotkey(self, at: int, option: Option) -> str:
        if option.hotkey:
            return option.hotkey
        if self.kind == "menu":
            return str(at + 1)
        if self.kind == "choice":
            return str(option.label)[:1].lower()
        return ""

    def _move(self, by: int) -> None:
        if self.cursor >= 0:
            self.cursor = (self.cursor + by) % len(self.options)
        elif self.kind == "menu" and self.in_a_row:
            self.cursor = len(self.options) - 1  # An approval starts at the option that writes nothing.
        else:
            self.cursor = 0
        if self.kind != "many":
            self._pick(self.cursor)
        self._reveal()

    def _reveal(self) -> None:
        scroller = next((each for each in self.ancestors if getattr(each, "allow_vertical_scroll", False)), None)
        if isinstance(scroller, Widget) and not self.in_a_row:
            top = self.region.y - scroller.content_region.y + scroller.scroll_offset.y
            scroller.scroll_to_region(Region(0, top + self.cursor, 1, 1), animate=False)
