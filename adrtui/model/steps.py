"""What a flow can yield. Every question has a key, so a screen, a prompt, a flag or a file can answer it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from adrtui.model.messages import Display, Words
from adrtui.model.plan import Plan
from adrtui.model.related import Match

Answers = Mapping[str, Any]
Tone = Literal["plain", "good", "skipped", "warning"]


class Say(NamedTuple):
    text: Words
    tone: Tone = "plain"
    for_scripts: bool = False
    """Whether it is said only where the questions that show the same are not asked."""


class Panel(NamedTuple):
    title: Words
    text: Words
    is_warning: bool = False
    is_a_side: bool = False
    """Whether it is one of two that are best read side by side."""
    is_skimmed: bool = False
    """Whether the start of each line is enough, where there is little room."""


class Option(NamedTuple):
    value: str
    label: Words
    hotkey: str = ""


class Hints(NamedTuple):
    """What to show below a field while it is being typed."""

    completions: tuple[str, ...]
    remark: str


class FormField(NamedTuple):
    key: str
    label: str
    kind: Literal["text", "prose", "words", "globs", "lines", "choice", "many", "pick", "fixed"] = "text"
    """`words` and `globs` are lists that are typed with commas, and `lines` one that is typed one to a line.

    `pick` is text with options to search.
    """
    default: Any = None
    hint: str = ""
    options: tuple[Option, ...] = ()
    required: bool = False
    flag: str = ""
    check: Callable[[Any], object] | None = None
    """Raises Refused for a value that will not do."""
    suggested: Any = None
    """Offered to a person in place of the default; a script never gets it."""
    hints: Callable[[Sequence[str], str], Hints] | None = None
    """Given the items so far, and the one that is being typed. It may be slow, so a face calls it in a thread."""
    about: str = ""
    """What a person needs to read in order to answer."""
    is_rare: bool = False
    """Whether this log has no use for it so far. A face then keeps it one step away, unless it has a value."""


class Form(NamedTuple):
    """Answered with a value for each field's key."""

    key: str
    question: Words
    fields: tuple[FormField, ...]
    stage: str = ""
    panels: tuple[Panel, ...] = ()
    closest: Callable[[Answers], Sequence[Match]] | None = None
    """The records that are closest to what is typed so far. It may be slow, so a face calls it in a thread."""
    to_read: tuple[Match, ...] = ()
    """Records that the form is about, which a face can let the user read."""
    may_be_passed: bool = False
    """A resumed draft that is already past this form, and never met it, takes its defaults and keeps later answers."""


class Choose(NamedTuple):
    """Answered with an option's value. With no default, it stops a script."""

    key: str
    question: Words
    options: tuple[Option, ...]
    stage: str = ""
    panels: tuple[Panel, ...] = ()
    default: str | None = None
    shared_key: str = ""
    """A key that answers every question of this kind."""
    flag: str = ""
    takes_any_text: bool = False
    """Whether an answer that is none of the options counts as the user's own words."""
    to_read: tuple[Match, ...] = ()


YES, NO = Option("yes", "Yes — write it", "y"), Option("no", "Not yet", "n")


class Approve(NamedTuple):
    """Answered with an option's value; `yes` applies the plan."""

    key: str
    question: Words
    plan: Plan
    options: tuple[Option, ...] = (YES, NO)
    stage: str = ""
    panels: tuple[Panel, ...] = ()
    flag: str = ""
    """The flag that a script needs. Without one, the command is its own approval."""


class Grid(NamedTuple):
    """Answered with a row of scores for each criterion."""

    key: str
    question: Words
    criteria: tuple[str, ...]
    options: tuple[str, ...]
    scores: tuple[tuple[str, ...], ...]
    stage: str = ""
    panels: tuple[Panel, ...] = ()


class Draft(NamedTuple):
    """Answered with `base`, the text as the flow made it, and `text`, as the user left it."""

    key: str
    question: Words
    path: str
    base: str
    text: str
    stage: str = ""
    panels: tuple[Panel, ...] = ()


class Visit(NamedTuple):
    """Open a file at a line in the user's editor."""

    key: str
    path: str
    line: int


class Effect(NamedTuple):
    """Slow or outside work. Its result is remembered by key, so a replay does not repeat it."""

    key: str
    label: str
    run: Callable[[], Any]


class Route(NamedTuple):
    """The stages ahead, for a face that shows progress."""

    stages: tuple[str, ...] = ()
    unjudged: tuple[str, ...] = ()
    """The checks among them that had nothing to judge, and so are never shown as passed."""


class AskOptions(NamedTuple):
    """Answered with everything that was given before the flow began: flags, an answers file, or keywords."""

    keys: tuple[str, ...]
    """Those that the flow reads. `name.` stands for every key of a table."""


Question = Form | Choose | Approve | Grid | Draft
Pause = Question | Visit
Step = Pause | Effect | Say | Route | AskOptions


def worded(question: Question, display: Display) -> Question:
    """The question with each of its messages turned into text."""
    panels = tuple(
        each._replace(title=display.words(each.title), text=display.words(each.text)) for each in question.panels
    )
    question = question._replace(question=display.words(question.question), panels=panels)
    if isinstance(question, Choose):
        options = tuple(each._replace(label=display.words(each.label)) for each in question.options)
        return question._replace(options=options)
    return question
