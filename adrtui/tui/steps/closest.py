"""The records that are closest to a draft, beside its form. They follow the typing."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import work
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Static
from textual.worker import Worker

from adrtui.model.record import GLYPHS
from adrtui.model.related import Match
from adrtui.model.steps import Answers
from adrtui.tui import theme
from adrtui.tui.live import LiveApp

_PAUSE_SECONDS = 0.08
"""Ranking waits for so long a gap between keys, and so never competes with the key that is being drawn."""
_SENTENCE_SHOWN = 200


class Closest(Static):
    """It is `busy` from a key until the records for that key are shown."""

    class Ranked(Message):
        def __init__(self, typed: Answers, matches: Sequence[Match]) -> None:
            super().__init__()
            self.typed = typed
            self.matches = matches

    def __init__(self, rank: Callable[[Answers], Sequence[Match]], typed: Callable[[], Answers]) -> None:
        super().__init__()
        self.matches: Sequence[Match] = ()
        self.busy = True
        self._rank = rank
        self._typed = typed
        self._latest: Answers | None = None
        self._timer: Timer | None = None
        self._failure = ""

    def on_mount(self) -> None:
        self.follow()

    def follow(self) -> None:
        """Call it after each change to the form."""
        self.busy = True
        self._latest = None
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(_PAUSE_SECONDS, self._start)

    def _start(self) -> None:
        self._latest = self._typed()
        self._look(self._latest)

    @work(thread=True, exit_on_error=False, description="Looking for close records")
    def _look(self, typed: Answers) -> None:
        self.post_message(self.Ranked(typed, self._rank(typed)))

    def on_closest_ranked(self, ranked: Ranked) -> None:
        if ranked.typed is self._latest:
            self.matches, self._failure, self.busy = ranked.matches, "", False
            self.refresh()

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        assert isinstance(self.app, LiveApp)
        if failure := self.app.failure_of(event):
            self.matches, self._failure, self.busy = (), f"NOT ASSESSED: {failure}", False
            self.refresh()

    def render(self) -> Text:
        """Below a narrow form, there is room for only a line each."""
        is_brief = self.screen.has_class("-narrow")
        lines = [Text("Closest decisions", "bold")]
        if not self.matches:
            lines.append(theme.plain(self._failure or "None shares a word with it yet.", theme.MUTED))
        for match in self.matches:
            lines += [self._heading(match)] if is_brief else [Text(), self._heading(match), *_details(match)]
        return Text("\n").join(lines)

    def _heading(self, match: Match) -> Text:
        record = match.record
        name = f"{record.id} {record.title}" if record.number is not None else record.title
        return Text.assemble(theme.plain(f"{GLYPHS[record.status]} ", theme.status_style(record)), theme.plain(name))


def _details(match: Match) -> list[Text]:
    now = "".join(f", now {each.record.id}" for each in match.successors)
    lines = [theme.plain(f"{match.record.status_word}{now}", theme.status_style(match.record))]
    if decision := match.decision:
        shown = decision if len(decision) <= _SENTENCE_SHOWN else decision[:_SENTENCE_SHOWN].rpartition(" ")[0] + " …"
        lines.append(theme.plain(f"“{shown}”", theme.MUTED))
    return lines
