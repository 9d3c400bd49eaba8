"""Textual's list of options, made safe for a terminal that leaves it no room."""

from textual.widgets import OptionList


class Menu(OptionList):
    """With no width, `OptionList` lays out no lines, and fails when it is asked to move by a page."""

    def action_page_up(self) -> None:
        if self.scrollable_content_region:
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]
