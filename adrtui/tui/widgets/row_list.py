"""A list that draws only the rows in view, so that 50,000 cost what 50 do."""

from collections.abc import Callable, Sequence
from textwrap import wrap
from typing import Any, ClassVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.cache import LRUCache
from textual.events import Click
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from adrtui.tui import theme

Draw = Callable[[Any, int], list[Segment]]
Below = Callable[[Any, int], Text]


class RowList(ScrollView, can_focus=False):
    """Rows of any kind, with a cursor. The function given to `show` draws each."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"row-list--cursor"}

    class Moved(Message):
        """Posted when the row under the cursor may have changed."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Any] = ()
        self.cursor = 0
        self._draw: Draw = lambda row, width: []
        self._empty = ""
        self._below: Below | None = None
        self._frame = (0, 0, Style())
        self._drawn: LRUCache[tuple[Any, int, Style], Strip] = LRUCache(500)

    @property
    def selected(self) -> Any:
        return self.rows[self.cursor] if self.rows else None

    @property
    def _height(self) -> int:
        """Of a row."""
        return 2 if self._below else 1

    @property
    def in_view(self) -> Sequence[Any]:
        top = self.scroll_offset.y
        return self.rows[top // self._height : (top + self.size.height) // self._height + 1]

    def show(self, rows: Sequence[Any], draw: Draw, cursor: int, empty: str, below: Below | None = None) -> None:
        """With `below`, each row has a second line."""
        old_line = self.cursor * self._height
        if draw is not self._draw:
            self._drawn.clear()
        self.rows = rows
        self._draw = draw
        self._empty = empty
        self._below = below
        self.cursor = max(0, min(cursor, len(rows) - 1))
        self._set_length(len(rows) * self._height)
        # Rows that come or go above the cursor leave it where it is on the screen; a list at its top stays there.
        if self.scroll_offset.y and (shift := self.cursor * self._height - old_line):
            self.scroll_to(y=self.scroll_offset.y + shift, animate=False, immediate=True)
        self._reveal()
        self.refresh()
        self.post_message(self.Moved())

    def _set_length(self, lines: int) -> None:
        """Setting `virtual_size` would lay the screen out again, though this widget's size never depends on it."""
        self.set_reactive(RowList.virtual_size, Size(0, lines))
        if self.is_mounted:
            self.vertical_scrollbar.window_virtual_size = lines
            self.scroll_y = min(self.scroll_y, self.max_scroll_y)

    def move(self, by: int) -> None:
        old = self.cursor
        self.cursor = max(0, min(self.cursor + by, len(self.rows) - 1))
        if self.cursor != old:
            self.refresh_lines(old * self._height, self._height)
            self.refresh_lines(self.cursor * self._height, self._height)
            self._reveal()
            self.post_message(self.Moved())

    def _reveal(self) -> None:
        row = Region(0, self.cursor * self._height, 1, self._height)
        self.scroll_to_region(row, animate=False, immediate=True, x_axis=False)

    def on_resize(self) -> None:
        self._reveal()

    def on_click(self, click: Click) -> None:
        if offset := click.get_content_offset(self):
            self.move((self.scroll_offset.y + offset.y) // self._height - self.cursor)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Each of these is slow to get, so they are read once for all the lines.
        self._frame = (self.scroll_offset.y, self.scrollable_content_region.width, self.rich_style)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        top, width, style = self._frame
        at, is_below = divmod(top + y, self._height)
        if is_below and self._below and at < len(self.rows):
            style = self.get_component_rich_style("row-list--cursor") if at == self.cursor else style
            if not (below := self._below(self.rows[at], width - 3)):
                return Strip.blank(width, style)
            return Strip([Segment("  "), *below.render(self.app.console)]).adjust_cell_length(width).apply_style(style)
        if at >= len(self.rows) or at == self.cursor:
            return self._line(at, width, style)
        # A row that only scrolled, or that the filter kept, is not drawn again.
        key = (self.rows[at], width, style)
        if key not in self._drawn:
            self._drawn[key] = self._line(at, width, style)
        return self._drawn[key]

    def _line(self, at: int, width: int, style: Style) -> Strip:
        if at >= len(self.rows):
            said = [] if self.rows else _lines_of(self._empty, max(4, width - 3))
            segments = list(
                theme.plain(f"  {said[at]}" if at < len(said) else "", theme.MUTED).render(self.app.console)
            )
        elif at == self.cursor:
            style = self.get_component_rich_style("row-list--cursor")
            segments = [Segment("▶ "), *self._draw(self.rows[at], width - 3)]
        else:
            segments = [Segment("  "), *self._draw(self.rows[at], width - 3)]
        return Strip(segments).adjust_cell_length(width).apply_style(style)


def _lines_of(message: str, width: int) -> list[str]:
    """An indented line is an item of a list, and is cut short so that the others stay in view."""
    return [
        line
        for each in message.split("\n")
        for line in wrap(each, width, max_lines=1 if each.startswith(" ") else None, placeholder="…")
    ]
