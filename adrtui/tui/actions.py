"""The one table of actions. Key bindings, the footer, help and the command palette are all made from it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from textual.binding import Binding, BindingType

from adrtui.model.messages import Advice, Display, Suggestion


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
        return {
            "slash": "/",
            "question_mark": "?",
            "colon": ":",
            "escape": "esc",
            "comma": ",",
            "right_square_bracket": "]",
            "left_square_bracket": "[",
        }.get(first, first)


def hint(keys: str, label: str, footer: int = 5) -> Action:
    """Make an entry for the footer alone, for a key that a widget handles itself."""
    return Action(name="", keys=keys, label=label, help="", footer=footer)


DECIDE = (
    Action("flow('new')", "n", "New", "Write a new record", footer=7),
    Action("triage", "t", "Triage", "Go through the proposals one by one", footer=6),
    Action("flow('accept')", "a", "Accept", "Accept the proposal", footer=8),
    Action("flow('reject')", "x", "Reject", "Reject the proposal", footer=8),
    Action("flow('defer')", "D", "Defer", "Put the proposal off until a later day"),
    Action("replace", "u", "Replace", "Write the record that replaces this one", footer=8),
    Action("flow('supersede')", "s", "Supersede", "Replace it by a record that is accepted already", footer=3),
    Action("flow('deprecate')", "d", "Deprecate", "Retire it, with nothing in its place", footer=4),
    Action("flow('propose')", "p", "Propose", "Reopen a rejected or draft record", footer=8),
    Action("edit", "e", "Edit", "Open it in your editor", footer=4),
    Action("flow('undo')", "z", "Undo", "Revert the last write", footer=5),
)
FIND = (
    Action("filter", "slash", "Filter", "Filter by words, status:, tag:, path: or needs:review", footer=9),
    Action("sort", "comma", "Sort", "Order the list by number, date, title or status"),
    Action("open", "enter", "Open", "Read it full width; on a problem, go to the line", footer=5),
    Action("pane('code')", "c", "Code", "List the files that it governs and the lines that cite it", footer=4),
    Action("pane('history')", "H", "History", "List who changed it and when, and open the log as it was", footer=2),
    Action("pane('related')", "w", "Related", "List the records that are closest to it in their words", footer=3),
    Action("back", "b,backspace", "Back", "Return from a relation that you followed", footer=9),
    Action("dismiss_view", "escape", "Close", "Leave a pane, full width, the filter or the past"),
    Action("tab(1)", "l,right,tab", "Next tab", "Also → and tab"),
    Action("tab(-1)", "h,left,shift+tab", "Previous tab", "Also ← and shift+tab"),
    Action("choose_log", "o", "Other log", "Open another of the repository's logs"),
    Action("app.command_palette", "colon", "Commands", "Search these actions; also ctrl+p"),
    Action("help", "question_mark", "Help", "Show every key", footer=10),
    Action("app.quit", "q", "Quit", "Leave adr"),
)
READ = (
    Action("find", "ctrl+f", "Find", "Find words in this record", footer=6),
    Action("heading(1)", "right_square_bracket", "Next heading", "Jump to the next heading", footer=4),
    Action("heading(-1)", "left_square_bracket", "Heading before", "Jump to the heading before"),
    Action("relations", "r", "Relations", "Show its relations as a tree, and the records that mention it"),
    Action("copy_path", "y", "Copy", "Copy its path", footer=1),
    Action("copy_link", "Y", "Copy link", "Copy its address on the forge", footer=2),
    Action("browser", "O", "Browser", "Open that address in your browser", footer=3),
)
KEEP_UP = (
    Action("fix", "F", "Fix", "Repair the selected problem", footer=8),
    Action("flow('link')", "L", "Link", "Relate it to another record"),
    Action("flow('scope')", "S", "Scope", "Say which files it covers"),
    Action("flow('looked-at')", "V", "Looked at", "Note that you have looked at it, and it still holds"),
    Action("flow('retrofit')", "f", "Retrofit", "Add the status or the sections that it lacks", footer=8),
    Action("flow('renumber')", "N", "Renumber", "Move it to the next free number"),
    Action("review", "v", "Review", "Look for gaps in the reasoning of every record"),
)
RARE = (
    Action("flow('stance')", "T", "Stance", "Make a rule of it binding on later proposals"),
    Action("flow('pugh')", "m", "Matrix", "Score its options against criteria, in a Pugh matrix"),
    Action("flow('risk')", "R", "Risk", "Record the risk in a negative consequence"),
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
ACTIONS = (*DECIDE, *FIND, *READ, *MOVE, *KEEP_UP, *RARE)
FOLLOW = Action("follow", "1–9", "Follow", "Go to the record with that number in the preview")
FOLLOWING = [Binding(str(key), f"follow({key})", show=False) for key in range(1, 10)]
Groups = Mapping[str, Sequence[Action]]
GROUPS: Groups = {
    "Decide": DECIDE,
    "Find": FIND,
    "Read": (FOLLOW, *READ),
    "Move": MOVE,
    "Keep the log in order": KEEP_UP,
    "If your team uses them": RARE,
}


def named(name: str, among: Sequence[Action] = ACTIONS) -> Action:
    """A flow goes by its own name."""
    return next(each for each in among if each.name in (name, f"flow('{name}')"))


FINDING = (hint("enter", "Next", footer=3), hint("↑", "Previous", footer=1), hint("escape", "Close", footer=2))
AT_FULL_WIDTH = (
    hint("↑↓", "Scroll", footer=7),
    *READ,
    named("edit"),
    hint("escape", "Back to the list", footer=9),
    named("help"),
)
FILTERING = (
    hint("enter", "Go to the best match", footer=3),
    hint("↑↓", "Move", footer=1),
    hint("escape", "Clear", footer=2),
)
FILTERING_IN_VAIN = FILTERING[-1:]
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
IN_THE_PAST = (hint("escape", "Back to today", footer=11), *(each for each in FIND if each.name != "back"))
READING = (
    Action("turn(1)", "tab,right,l,ctrl+r", "Next", "Read the next one", footer=2),
    Action("turn(-1)", "shift+tab,left,h", "Previous", "Read the one before"),
    Action("scroll(1)", "j,down,space,pagedown", "Read on", "Scroll down", footer=1),
    Action("scroll(-1)", "k,up,pageup", "Read back", "Scroll up"),
    Action("dismiss", "escape,q", "Back to the form", "Close", footer=3),
)
TRIAGE = (
    Action("flow('accept')", "a", "Accept", "Accept it, with a reason and the deciders if you like", footer=8),
    Action("flow('reject')", "x", "Reject", "Reject it, with a reason", footer=8),
    Action("flow('defer')", "d,D", "Defer", "Put it off until a later day, with a note", footer=7),
    Action("flow('propose')", "p", "Reopen", "Make a rejected record a proposal again", footer=8),
    Action("skip", "s,right", "Skip", "Leave it for later", footer=7),
    Action("back", "b,left,backspace", "Back", "Go to the record before, or back from a relation", footer=5),
    Action("undo", "z", "Undo", "Take back the meeting's last decision", footer=6),
    Action("edit", "e", "Edit", "Open it in your editor", footer=2),
    Action("scroll_preview(1)", "j,down,space", "Read on", "Scroll down", footer=1),
    Action("scroll_preview(-1)", "k,up", "Read back", "Scroll up"),
    Action("save", "w", "Save", "At the end, save the minutes in a file", footer=9),
    Action("commit", "c", "Commit", "At the end, commit just the files that the meeting changed", footer=9),
    Action("help", "question_mark", "Help", "Show these keys", footer=10),
    Action("finish", "escape,q,enter", "Finish", "Stop, and see the minutes", footer=9),
)
TRIAGE_GROUPS: Groups = {"Triage": TRIAGE, "Read": GROUPS["Read"]}


def bindings(actions: tuple[Action, ...]) -> list[BindingType]:
    """With priority, an action runs before the next key is routed, so fast typing reaches what that action opens."""
    return [Binding(action.keys, action.name, action.label, show=False, priority=True) for action in actions]


def _keys_by_command(actions: tuple[Action, ...]) -> dict[str, str]:
    return {each.name.removeprefix("flow('").removesuffix("')"): each.key for each in actions}


class KeyDisplay(Display):
    """Words a suggestion as the key that does it. A key that is not among those `here` is said to be the list's."""

    def __init__(self, path: Callable[[str], str] = str, here: tuple[Action, ...] = ACTIONS) -> None:
        super().__init__(path)
        self._here = _keys_by_command(here)
        self._in_the_list = _keys_by_command(ACTIONS)

    def advice(self, advice: Advice) -> str:
        elsewhere = {command: f"{key} (in the list)" for command, key in self._in_the_list.items()}
        return advice.pressed.format_map(elsewhere | self._here)

    def suggestion(self, suggestion: Suggestion) -> str:
        if key := self._here.get(suggestion.command):
            return f"the {key} key"
        if key := self._in_the_list.get(suggestion.command):
            return f"the {key} key in the list"
        return super().suggestion(suggestion)
