"""The preview pane. It is drawn in a thread, a screenful ahead of the reader."""

import io
from collections.abc import Iterator
from itertools import islice
from threading import Lock

from rich.console import Console
from rich.segment import Segment
from rich.theme import Theme
from textual import work
from textual.events import Click
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.timer import Timer
from textual.worker import Worker

from adrtui.text.plain import printable
from adrtui.tui import theme
from adrtui.tui.live import LiveApp
from adrtui.tui.pages import Subject, page

SETTLE_SECONDS = 0.04
_THEME = {
    "markdown.code": "cyan",
    "markdown.link_url": "blue",
    "markdown.block_quote": theme.MUTED,
    "markdown.table.border": theme.MUTED,
    "markdown.table.header": "bold",
}


def _lines(subject: Subject, width: int) -> Iterator[Strip]:
    console = Console(file=io.StringIO(), width=width, theme=Theme(_THEME), markup=False, emoji=False, highlight=False)
    for renderable in page(subject):
        for line in console.render_lines(renderable, pad=False) or [[]]:
            yield Strip([_without_link(segment) for segment in line])


def _without_link(segment: Segment) -> Segment:
    """A link would be an escape sequence with the file's own text in it."""
    style = segment.style
    return Segment(printable(segment.text), style.update_link() if style and style.link else style)


class Preview(ScrollView, can_focus=False):
    """Shows the page of a row. It is `busy` while lines are still to be drawn."""

    class Drawn(Message):
        """Posted by the worker with more lines. With `first`, they replace those on show."""

        def __init__(self, source: Iterator[Strip], lines: list[Strip], first: bool) -> None:
            super().__init__()
            self.source = source
            self.lines = lines
            self.first = first

    class Followed(Message):
        """Posted when a relation is clicked. `key` is its number."""

        def __init__(self, key: int) -> None:
            super().__init__()
            self.key = key

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Strip] = []
        self.busy = False
        self._subject: Subject | None = None
        self._source: Iterator[Strip] = iter(())
        self._timer: Timer | None = None
        self._drawing = Lock()
        self._keep_place = False
        self._width = 0

    def show(self, subject: Subject, keep_place: bool = False) -> None:
        """Draw the subject once the cursor rests, so that a held key moves the list at full speed."""
        self._keep_place = keep_place and (self._keep_place or not self.busy)
        self._subject = subject
        self.busy = True
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(SETTLE_SECONDS, self._restart)

    def on_resize(self) -> None:
        if self._subject and self.scrollable_content_region.width != self._width:
            self.show(self._subject, keep_place=True)

    def _restart(self) -> None:
        self._timer = None
        self._width = self.scrollable_content_region.width
        if self._subject:
            self._source = _lines(self._subject, max(10, self._width - 1))
            top = self.scroll_offset.y if self._keep_place else 0
            self._draw(top + self.size.height * 2, first=True)

    def _draw(self, count: int, first: bool) -> None:
        self.busy = True
        self._draw_from(self._source, count, first)

    @work(thread=True, exit_on_error=False, description="Drawing the preview")
    def _draw_from(self, source: Iterator[Strip], count: int, first: bool) -> None:
        with self._drawing:
            self.post_message(self.Drawn(source, list(islice(source, count + 1)), first))

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        assert isinstance(self.app, LiveApp)
        if failure := self.app.failure_of(event):
            lines = self.app.console.render_lines(
                theme.plain(failure, theme.BAD), self.app.console.options.update_width(max(10, self._width))
            )
            self.post_message(self.Drawn(self._source, [Strip(line) for line in lines], first=True))

    def on_preview_drawn(self, drawn: Drawn) -> None:
        if drawn.source is not self._source:
            return
        self.busy = self._timer is not None
        self.lines = drawn.lines if drawn.first else self.lines + drawn.lines
        self.virtual_size = Size(0, len(self.lines))
        if drawn.first and not self._keep_place:
            self.scroll_to(y=0, animate=False, immediate=True)
        self.refresh()
        if drawn.lines:
            self._draw_ahead()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._draw_ahead()

    def _draw_ahead(self) -> None:
        lines_below = len(self.lines) - self.scroll_offset.y - self.size.height
        if not self.busy and 0 <= lines_below < self.size.height:
            self._draw(self.size.height * 4, first=False)

    def scroll_lines(self, count: int) -> None:
        self.scroll_to(y=self.scroll_offset.y + count, animate=False, immediate=True)

    def on_click(self, click: Click) -> None:
        if key := click.style.meta.get("follow"):
            self.post_message(self.Followed(key))

    def render_line(self, y: int) -> Strip:
        at = self.scroll_offset.y + y
        line = self.lines[at] if at < len(self.lines) else Strip([])
        return line.adjust_cell_length(self.size.width).apply_style(self.rich_style)
