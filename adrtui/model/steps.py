"""What a flow can yield. Every question has a key, so a screen, a prompt, a flag or a file can answer it."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from adrtui.model.plan import Plan

Answers = Mapping[str, Any]
Tone = Literal["plain", "good", "skipped", "warning"]


class Say(NamedTuple):
    text: str
    tone: Tone = "plain"


class Panel(NamedTuple):
    title: str
    text: str


class Option(NamedTuple):
    value: str
    label: str
    hotkey: str = ""


class FormField(NamedTuple):
    key: str
    label: str
    kind: Literal["text", "prose", "words", "lines", "choice", "many", "pick", "fixed"] = "text"
    """`words` and `lines` are lists, typed with commas or one to a line. `pick` is text with options to search."""
    default: Any = None
    hint: str = ""
    options: tuple[Option, ...] = ()
    required: bool = False
    flag: str = ""
    check: Callable[[Any], object] | None = None
    """Raises Refused for a value that will not do."""
    suggested: Any = None
    """Offered to a person in place of the default; a script never gets it."""


class Form(NamedTuple):
    """Answered with a value for each field's key."""

    key: str
    question: str
    fields: tuple[FormField, ...]
    stage: str = ""
    panels: tuple[Panel, ...] = ()


class Choose(NamedTuple):
    """Answered with an option's value. With no default, it stops a script."""

    key: str
    question: str
    options: tuple[Option, ...]
    stage: str = ""
    panels: tuple[Panel, ...] = ()
    default: str | None = None
    shared_key: str = ""
    """A key that answers every question of this kind."""
    flag: str = ""


YES, NO = Option("yes", "Yes — write it", "y"), Option("no", "Not yet", "n")


class Approve(NamedTuple):
    """Answered with an option's value; `yes` applies the plan."""

    key: str
    question: str
    plan: Plan
    options: tuple[Option, ...] = (YES, NO)
    stage: str = ""
    panels: tuple[Panel, ...] = ()
    flag: str = ""
    """The flag that a script needs. Without one, the command is its own approval."""


class Grid(NamedTuple):
    """Answered with a row of scores for each criterion."""

    key: str
    question: str
    criteria: tuple[str, ...]
    options: tuple[str, ...]
    scores: tuple[tuple[str, ...], ...]
    stage: str = ""
    panels: tuple[Panel, ...] = ()


class Draft(NamedTuple):
    """Answered with `base`, the text as the flow made it, and `text`, as the user left it."""

    key: str
    question: str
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


Question = Form | Choose | Approve | Grid | Draft
Pause = Question | Visit
Step = Pause | Effect | Say | Route
