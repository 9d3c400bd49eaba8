"""The app: its first screen, the order of keys, and the command palette."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from typing import Any

from textual import events
from textual.app import SystemCommand
from textual.command import CommandPalette
from textual.screen import Screen

from adrtui.repository.repository import Repository
from adrtui.system.editor import Editor
from adrtui.tui import actions, theme
from adrtui.tui.key_order import InKeyOrder, is_plain_text, until_handled
from adrtui.tui.live import LiveApp
from adrtui.tui.screens.browse import Browse

_SECONDS_OF_A_BURST = 0.2


class Workbench(LiveApp):
    """The app that `adr` opens."""

    CSS_PATH = "workbench.tcss"
    TITLE = "adr"

    def __init__(
        self,
        repository: Repository,
        triage: bool = False,
        minutes: str = "",
        greeting: str = "",
        display_path: Callable[[str], str] = str,
        editor: Editor | None = None,
    ) -> None:
        super().__init__(repository, display_path, editor)
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "-low"), (32, "-high")]
        self.ansi_theme_dark = theme.DARK
        self.ansi_theme_light = theme.LIGHT
        self.browse = Browse(self, triage, minutes, greeting)
        self._chosen_at = 0.0

    def get_default_screen(self) -> Screen[None]:
        return self.browse

    async def on_event(self, event: events.Event) -> None:
        """A screen with `intercepts` sees each key first and in order; as messages, later keys could overtake."""
        if not isinstance(event, events.Key) or event.is_forwarded or not self.screen_stack:
            await super().on_event(event)
            return
        screen = self.screen
        intercepts = getattr(screen, "intercepts", None)
        if (intercepts and intercepts(event)) or self._is_a_second_choice(event):
            return
        receiver = screen.focused or screen
        if not isinstance(screen, InKeyOrder) or is_plain_text(event, receiver):
            await super().on_event(event)
            return
        await until_handled(receiver)
        await super().on_event(event)
        await until_handled(receiver)

    def _is_a_second_choice(self, key: events.Key) -> bool:
        """Two Enters in a burst would close Textual's palette twice, and with it the screen below."""
        if key.key != "enter" or not isinstance(self.screen, CommandPalette):
            return False
        earlier, self._chosen_at = self._chosen_at, key.time
        return key.time - earlier < _SECONDS_OF_A_BURST

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if screen is self.browse:
            for action in (each for each in actions.ACTIONS if each not in actions.MOVE):
                yield SystemCommand(
                    f"{action.label} ({action.key})", action.help, partial(screen.run_action, action.name)
                )
        yield SystemCommand("Theme", "Change the colours", self.action_change_theme)

    def prepare(self) -> None:
        """Import the flows and their screen, so that the first key that needs them does not wait."""
        import_module("adrtui.tui.screens.flow")
        import_module("adrtui.tui.flow_table")
