"""The one-line bars, and the notice that says what a key did, or why it could not."""

from collections.abc import Sequence

from rich.text import Text
from textual.events import Click
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from adrtui.tui import theme
from adrtui.tui.actions import Action


class Bar(Widget):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, classes="bar")
        self._left, self._right = Text(), Text()

    def set(self, left: Text, right: Text | None = None) -> None:
        if (left, right or Text()) != (self._left, self._right):
            self._left, self._right = left, right or Text()
            self.refresh()

    def render(self) -> Text:
        left = self._left.copy()
        left.truncate(max(1, self.size.width - self._right.cell_len - bool(self._right)), overflow="ellipsis", pad=True)
        return Text.assemble(left, " " if self._right else "", self._right)


class TitleBar(Bar):
    pass


class KeyBar(Widget):
    """Shows as many actions as fit, by rank. A click runs one."""

    def __init__(self, actions: Sequence[Action] = ()) -> None:
        super().__init__(classes="bar")
        self._actions = actions

    def set(self, actions: Sequence[Action]) -> None:
        if actions != self._actions:
            self._actions = actions
            self.refresh()

    def _fitting(self) -> list[Action]:
        shown = [each for each in self._actions if each.footer]
        while len(shown) > 1 and sum(len(each.key) + len(each.label) + 3 for each in shown) - 2 > self.size.width:
            shown.remove(min(shown, key=lambda each: each.footer))
        return shown

    def render(self) -> Text:
        return theme.keys(*((each.key, each.label) for each in self._fitting()))

    async def on_click(self, click: Click) -> None:
        edge = 1
        for action in self._fitting():
            edge += len(action.key) + len(action.label) + 3
            if click.x < edge:
                self.app.simulate_key(action.keys.split(",")[0])
                return


class Tabs(Bar):
    class Picked(Message):
        def __init__(self, at: int) -> None:
            super().__init__()
            self.at = at

    _labels: Sequence[str] = ()

    def show(self, labels: Sequence[str], active: int) -> None:
        self._labels = [f" {label} " for label in labels]
        self.set(
            Text(" ").join(Text(label, "bold reverse" if at == active else "") for at, label in enumerate(self._labels))
        )

    def on_click(self, click: Click) -> None:
        edge = 0
        for at, label in enumerate(self._labels):
            edge += len(label) + 1
            if click.x < edge:
                self.post_message(self.Picked(at))
                return


class Notice(Static):
    def say(self, text: str, style: str = "") -> None:
        if text or self.display:
            self.update(theme.plain(text, style))
            self.display = bool(text)
