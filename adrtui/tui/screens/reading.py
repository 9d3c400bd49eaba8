"""What the list and triage share: a record in the preview, to search, to jump through and to point others to."""

import os
import sys
import webbrowser
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual import work
from textual.events import Key
from textual.screen import Screen

from adrtui.model.errors import GitFailed
from adrtui.model.log import local_path
from adrtui.model.names import file_of
from adrtui.model.record import Record
from adrtui.tui import actions, relations
from adrtui.tui.ended import Ended
from adrtui.tui.live import LiveApp
from adrtui.tui.widgets.bars import KeyBar, Notice, TitleBar
from adrtui.tui.widgets.line_input import LineInput
from adrtui.tui.widgets.preview import Preview

if TYPE_CHECKING:
    from adrtui.flows.engine.flow import Job
    from adrtui.flows.engine.session import Session
    from adrtui.model.steps import Answers


class Reading(Screen[None]):
    """A subclass says which `record` is on show, what its footer is, and how to `go_to` another record."""

    AUTO_FOCUS = ""

    def __init__(self, workbench: LiveApp) -> None:
        super().__init__()
        self.workbench = workbench
        self.wording = workbench.wording
        """It names the keys of this screen."""
        self.title_bar = TitleBar()
        self.preview = Preview()
        self.notice = Notice()
        self.finder = LineInput("Find ", "in this record", self._find)
        self.key_bar = KeyBar()

    @property
    def record(self) -> Record | None:
        raise NotImplementedError

    def go_to(self, path: str | None) -> None:
        raise NotImplementedError

    def show_keys(self) -> None:
        raise NotImplementedError

    def record_or_warn(self) -> Record | None:
        if not self.record:
            self.notice.warn("That needs a record under the cursor.")
        return self.record

    def intercepts(self, key: Key) -> bool:
        """Sees each key before any binding does, so that a letter which is typed into a line is never an action."""
        self.notice.say("")
        if self.focused is not self.finder:
            return False
        if key.key in ("enter", "down", "ctrl+f", "up"):
            self.preview.next_hit(-1 if key.key == "up" else 1)
        elif key.key == "escape":
            self.close_finder()
        else:
            return self.finder.take(key)
        return True

    def on_descendant_focus(self) -> None:
        self.show_keys()

    def on_descendant_blur(self) -> None:
        self.show_keys()

    def action_find(self) -> None:
        if self.record_or_warn():
            self.finder.open()

    def close_finder(self) -> None:
        self.finder.close("")
        self.preview.find("")

    def _find(self) -> None:
        self.preview.find(self.finder.value)

    def on_preview_found(self, found: Preview.Found) -> None:
        self.finder.remark = f"{found.at + 1} of {found.count}" if found.count else "not in this record"
        self.finder.refresh()

    def action_heading(self, by: int) -> None:
        self.preview.next_heading(by)

    def action_follow(self, key: int) -> None:
        log, mentions = self.workbench.repository.log, self.workbench.details.mentions
        others = relations.followed_by_keys(log, mentions, self.record) if self.record else []
        if key <= len(others):
            self.go_to(others[key - 1].path)
        else:
            self.notice.warn(f"This record has no relation {key}.")

    def on_preview_followed(self, followed: Preview.Followed) -> None:
        if followed.key:
            self.action_follow(followed.key)
        elif record := self.record:
            log, path = self.workbench.repository.log, local_path(file_of(record.path), followed.href) or ""
            target = (
                log.section_at(record.path, followed.href) or log.by_path.get(path) or log.by_path.get(f"{path}.rst")
            )
            if target:
                self.go_to(target.path)
            else:
                self.copy(followed.href, "the link")

    def action_relations(self) -> None:
        from adrtui.tui.screens.overlays import relations_page

        if record := self.record_or_warn():
            page = relations_page(self.workbench.repository.log, self.workbench.details.mentions, record)
            self.app.push_screen(page, self.go_to)

    def copy(self, text: str, what: str, is_shown: bool = True) -> None:
        """A terminal does not say whether it took the text, so that is shown too."""
        self.app.copy_to_clipboard(text)
        self.notice.say(f"Sent {what} to the terminal's clipboard" + (f": {text}" if is_shown else "."))

    def action_copy_path(self) -> None:
        if record := self.record_or_warn():
            self.copy(self.workbench.wording.place(record), "its path")

    def action_copy_link(self) -> None:
        if address := self._address():
            self.copy(address, "its link")

    def action_browser(self) -> None:
        if not (address := self._address()):
            return
        # With no display, Python would start a text browser over the app.
        has_a_browser = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
        if has_a_browser or sys.platform in ("darwin", "win32"):
            self.notice.say(f"Opening {address}")
            self._open_in_browser(address)
        else:
            self.app.copy_to_clipboard(address)
            self.notice.warn(f"There is no browser here, so the link went to the terminal's clipboard: {address}")

    @work(thread=True, exit_on_error=False, description="Opening the browser")
    def _open_in_browser(self, address: str) -> None:
        if not webbrowser.open(address):
            self.call_later(self.notice.fail, f"No browser could be opened for {address}")

    def _address(self) -> str:
        from adrtui.publishing.forge import address_of

        if not (record := self.record_or_warn()):
            return ""
        try:
            address = address_of(self.workbench.repository, record)
        except GitFailed as failure:
            self.notice.fail(str(failure))
            return ""
        if not address:
            self.notice.warn("It has no web address, since no git remote of this repository is on a forge.")
        return address

    def run_flow(
        self, job: "Job", then: Callable[[Ended], None], given: "Answers | None" = None, resumable: bool = False
    ) -> "Session":
        """The record stays in view above the flow's dialog."""
        from adrtui.tui.screens.flow import FlowScreen

        def closed(ended: Ended | None) -> None:
            self.remove_class("-under-a-dialog")
            if ended:
                then(ended)
                for key in ended.typed_ahead:
                    self.app.post_message(Key(key.key, key.character))

        if self.finder.display:
            self.close_finder()
        make_room = partial(self.add_class, "-under-a-dialog")
        screen = FlowScreen(self.workbench, self.wording, job, given or {}, resumable, make_room)
        self.app.push_screen(screen, closed)
        return screen.session

    def show_help(self, groups: actions.Groups) -> None:
        from adrtui.tui.screens.overlays import Help

        self.app.push_screen(Help(groups))
