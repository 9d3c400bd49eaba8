"""The one table of actions. Key bindings, the footer, help and the command palette are all made from it."""

from typing import NamedTuple

from textual.binding import Binding, BindingType

from adrtui.model.messages import Display, Suggestion


class Action(NamedTuple):
    """Something that a key does. `name` is the Textual action, and `keys` lists its keys with commas between."""

    name: str
    keys: str
    label: str
    help: str
    footer: int = 0
    """Its rank in the footer, which drops the lowest when it is narrow; 0 for not shown."""

    @property
    def key(self) -> str:
        """The first key, as it is shown to the user."""
        first = self.keys.split(",")[0]
        return {"slash": "/", "question_mark": "?", "colon": ":", "escape": "esc"}.get(first, first)


def hint(keys: str, label: str, footer: int = 5) -> Action:
    """Make an entry for the footer alone, for a key that a widget handles itself."""
    return Action(name="", keys=keys, label=label, help="", footer=footer)


DECIDE = (
    Action("flow('new')", "n", "New", "Write a new record", footer=7),
    Action("triage", "t", "Triage", "Go through the proposals one by one", footer=6),
    Action("flow('accept')", "a", "Accept", "Accept the record, and unblock its stories", footer=8),
    Action("flow('reject')", "x", "Reject", "Reject an undecided record", footer=5),
    Action("flow('supersede')", "s", "Supersede", "Replace the record by an accepted one", footer=2),
    Action("flow('retrofit')", "f", "Retrofit", "Add the sections that it lacks", footer=1),
    Action("flow('deprecate')", "d", "Deprecate", "Retire an accepted record"),
    Action("flow('propose')", "p", "Propose", "Reopen a rejected or draft record"),
    Action("edit", "e", "Edit", "Open it in your editor", footer=4),
    Action("flow('undo')", "z", "Undo", "Revert the last write", footer=3),
)
THINK = (
    Action("flow('link')", "L", "Link", "Add a typed relation"),
    Action("flow('scope')", "S", "Scope", "Say which files it covers"),
    Action("flow('stance')", "T", "Stance", "Make a stance that it takes binding"),
    Action("flow('pugh')", "m", "Matrix", "Fill in or reopen its Pugh matrix"),
    Action("flow('risk')", "R", "Risk", "Record the risk in a negative consequence"),
    Action("flow('renumber')", "N", "Renumber", "Move it to the next free number"),
    Action("fix", "F", "Fix", "Repair the selected problem"),
    Action("review", "v", "Review", "Review the whole log independently"),
    Action("flow('looked-at')", "V", "Looked at", "Note that you have looked at it, and it still holds"),
    Action("relations", "r", "Relations", "Show its relations as a tree"),
)
FIND = (
    Action("filter", "slash", "Filter", "Filter by words, status:, tag:, subsystem:, path:, needs:review", footer=9),
    Action("open", "enter", "Open", "Read it full width; on a problem, go to the line"),
    Action("pane('related')", "w", "Related", "List the records that are closest to it in their words", footer=3),
    Action("pane('code')", "c", "Code", "List the files that it governs and the lines that cite it", footer=4),
    Action("pane('history')", "H", "History", "List who changed it and when, and open the log as it was", footer=2),
    Action("back", "b,backspace", "Back", "Return from a relation that you followed"),
    Action("dismiss_view", "escape", "Close", "Leave a pane, full width, the filter or the past"),
    Action("tab(1)", "l,right,tab", "Next tab", "Also → and tab"),
    Action("tab(-1)", "h,left,shift+tab", "Previous tab", "Also ← and shift+tab"),
    Action("choose_log", "o", "Other log", "Open another of the repository's logs"),
    Action("app.command_palette", "colon", "Commands", "Search these actions; also ctrl+p"),
    Action("help", "question_mark", "Help", "Show every key", footer=10),
    Action("app.quit", "q", "Quit", "Leave adr"),
)
MOVE = (
    Action("move(1)", "j,down", "Down", "Also ↓"),
    Action("move(-1)", "k,up", "Up", "Also ↑"),
    Action("page(1)", "ctrl+d,pagedown", "Page down", "Also page down"),
    Action("page(-1)", "ctrl+u,pageup", "Page up", "Also page up"),
    Action("move(-1000000)", "g,home", "Top", "Also home"),
    Action("move(1000000)", "G,end", "Bottom", "Also end"),
    Action("scroll_preview(1)", "J,space", "Read on", "Scroll the preview down; also space"),
    Action("scroll_preview(-1)", "K", "Read back", "Scroll the preview up"),
)
GROUPS = {"Decide": DECIDE, "Think and repair": THINK, "Find": FIND, "Move": MOVE}
ACTIONS = tuple(action for group in GROUPS.values() for action in group)
FOLLOW = Action("follow", "1–9", "Follow", "Go to that relation of the preview")

FILTERING = (
    hint("enter", "Go to the best match", footer=3),
    hint("↑↓", "Move", footer=1),
    hint("escape", "Clear", footer=2),
)
IN_THE_CODE = (
    hint("enter", "Open in the editor", footer=3),
    hint("↑↓", "Move", footer=1),
    hint("S", "Scope", footer=2),
    hint("escape", "Back to the text", footer=4),
)
AMONG_THE_RELATED = (
    hint("enter", "Go to it", footer=3),
    hint("↑↓", "Move", footer=1),
    hint("L", "Link", footer=2),
    hint("escape", "Back to the text", footer=4),
)
IN_THE_HISTORY = (
    hint("enter", "The log as it was then", footer=3),
    hint("↑↓", "Move", footer=1),
    hint("space", "Read on", footer=2),
    hint("escape", "Back to the text", footer=4),
)
IN_THE_PAST = (hint("escape", "Back to today", footer=11), *FIND)
READING = (
    Action("turn(1)", "tab,right,l,ctrl+r", "Next", "Read the next one", footer=2),
    Action("turn(-1)", "shift+tab,left,h", "Previous", "Read the one before"),
    Action("scroll(1)", "j,down,space,pagedown", "Read on", "Scroll down", footer=1),
    Action("scroll(-1)", "k,up,pageup", "Read back", "Scroll up"),
    Action("dismiss", "escape,q", "Back to the form", "Close", footer=3),
)
FINISH_TRIAGE = Action("finish", "escape,q,enter", "Finish", "Stop, and see the summary", footer=6)
TRIAGE = (
    Action("decide('accept')", "a", "Accept", "Accept it", footer=5),
    Action("decide('reject')", "x", "Reject", "Reject it, with a reason", footer=4),
    Action("skip", "s,right", "Skip", "Leave it for later", footer=3),
    Action("edit", "e", "Edit", "Open it in your editor", footer=2),
    Action("scroll_preview(1)", "j,down,space", "Read on", "Scroll down", footer=1),
    Action("scroll_preview(-1)", "k,up", "Read back", "Scroll up"),
    FINISH_TRIAGE,
)


def bindings(actions: tuple[Action, ...]) -> list[BindingType]:
    """With priority, an action runs before the next key is routed, so fast typing reaches what that action opens."""
    return [Binding(action.keys, action.name, action.label, show=False, priority=True) for action in actions]


class KeyDisplay(Display):
    """Words a suggestion as the key that does it."""

    def suggestion(self, suggestion: Suggestion) -> str:
        for action in ACTIONS:
            if action.name in (suggestion.command, f"flow('{suggestion.command}')"):
                return f"the {action.key} key"
        return super().suggestion(suggestion)
