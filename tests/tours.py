"""What a user does in the app, key by key. The snapshot tests and the pictures in screenshots/ both come from these."""

import asyncio
from typing import NamedTuple

from textual.events import Key

from adrtui.tui.app import Workbench
from adrtui.tui.panes.pane import Pane
from adrtui.tui.screens.flow import FlowScreen
from adrtui.tui.steps.closest import Closest
from adrtui.tui.steps.paths_input import PathsInput
from adrtui.tui.widgets.preview import Preview


class Typed(str):
    """Text, as opposed to the name of a key."""


class Tour(NamedTuple):
    style: str
    keys: tuple
    shows: str
    has_commits: bool = False


def is_idle(app):
    flows = [each for each in app.screen_stack if isinstance(each, FlowScreen)]
    drawing = [each for kind in (Preview, Pane, PathsInput, Closest) for each in app.screen.query(kind)]
    return (
        app.details.dated is app.repository
        and not app.browse.snippets.busy
        and not any(each.busy for each in [*flows, *drawing])
    )


async def until(pilot, condition):
    for _ in range(3000):
        await pilot.pause(0.005)
        if condition():
            return
    raise AssertionError("the app never got there")


def key_of(letter):
    return Key("enter", None) if letter == "\n" else Key({" ": "space", "/": "slash"}.get(letter, letter), letter)


async def play(pilot, *keys):
    """Press each key once the app has finished with the one before."""
    for key in (*keys, None):
        for _ in range(2):
            await until(pilot, lambda: is_idle(pilot.app))
        if isinstance(key, Typed):
            # A key's time is that of its making. So all are made first, and a busy machine puts no pause between them.
            for each in list(map(key_of, key)):
                pilot.app.post_message(each)
                await asyncio.sleep(0)
            await pilot.pause(0.02)
        elif key:
            await pilot.press(key)


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def in_app(workspace, *keys, size=(120, 36), then=None):
    """The screen's text after these keys, and after `then(pilot)` if given."""

    async def run():
        app = Workbench(workspace.repository())
        async with app.run_test(size=size) as pilot:
            await play(pilot, *keys)
            if then:
                await then(pilot)
            assert app.failures == []
            return screen_text(app)

    return asyncio.run(run())


ON = "ctrl+s"
CONFLICT = ("n", Typed("Trap damage"), "enter", Typed("Deliver damage by direct method calls."), ON, "enter", "enter")
ASSUMED = (
    Typed("Traps must hit in a fixed order."),
    "tab",
    Typed("Signals with a priority\nA damage queue"),
    "tab",
    "tab",
    "tab",
    Typed("1"),
)
SUPERSEDED = (*CONFLICT, "s", Typed("direct_call"), "enter")
TO_CONCERNS = (*SUPERSEDED, "c", *ASSUMED, ON, ON, ON)
RETROFIT = ("f", "y", "a", "tab", Typed("1"), ON, "y")
GLOW = ("n", Typed("Glow rendering"), "enter", Typed("Draw the lantern's glow in one pass."), ON, "enter")
SKILLS = (
    *(
        "n",
        Typed("Skills are cut by capability, not by role"),
        "enter",
        Typed("One skill for each capability; a role is a list of skills."),
        ON,
    ),
    *("y", "enter", "y", "enter", "y", "enter", "y"),
)
SCORED = (
    *SKILLS,
    *(
        "enter",
        Typed("The reviewer and author skills repeat each other."),
        "tab",
        Typed("By capability\nBy role\nOne large skill"),
        ON,
    ),
    *(Typed("refines:ADR-001 Adapters stay thin only if skills are small.\naffects:DOC-11002"), ON, ON, "tab"),
    *(Typed("No repetition\nReuse across roles\nSmall prompts\nEasy to test\nIndependent gates\nEasy to find"), ON),
    Typed("+-+" + "+-0" + "+0-" + "+0-" + "-+-" + "0+0"),
)
_TO_NEGATIVE = ("down",) * 9
SKILLS_WRITTEN = (
    *SCORED,
    "enter",
    "space",
    "enter",
    *_TO_NEGATIVE,
    "enter",
    Typed("* One agent can run both sides of a gate."),
    ON,
    "y",
)
RISK = (
    *SKILLS_WRITTEN,
    "R",
    Typed("Gates lack independence"),
    "enter",
    "down",
    "enter",
    "h",
    "enter",
    "m",
    "enter",
    "h",
)
DERIVED = (*RISK, ON, "y", "a", "d", "y")
REVERSAL = ("n", Typed("Send webhooks unsigned"), "enter", Typed("Partners allow our addresses instead."), ON, ON, ON)
MEETING = (
    *("t", "a", "r", Typed("Partners can plan their upgrades."), "enter", Typed("API team"), "enter", "y"),
    *("d", Typed("2w"), "enter", Typed("One partner still needs SOAP."), "enter", "y"),
    *("a", "y", "x", Typed("Not this quarter."), "enter", "y"),
)

TOURS = {
    "browse": Tour("madr", ("j",), "3 stories become Ready"),
    "filter": Tour("madr", ("slash", Typed("status:proposed partner")), "2 of 12 match"),
    "blocked": Tour("madr", ("j", "j", "a"), "depends on ADR-0009, still Proposed"),
    "accept": Tour("madr", ("j", "a"), "Yes — accept it"),
    "accepted": Tour("madr", ("j", "a", "y"), "Accepted ADR-0011"),
    "triage": Tour("madr", ("t", "a", "y"), "2 of 4"),
    "triage-summary": Tour("madr", MEETING, "2 accepted, 1 rejected, 1 deferred"),
    "triage-reason": Tour("madr", ("t", "a", "r", Typed("Partners asked for it."), "enter"), "and by whom?"),
    "triage-defer": Tour(
        "madr", ("t", "d", Typed("2w"), "enter", Typed("After the sale."), "enter"), "+deferred_until"
    ),
    "triage-relation": Tour("madr", ("t", "s", "1"), "reading a relation of ADR-0010"),
    "triage-help": Tour("madr", ("t", "question_mark"), "last decision"),
    "triage-save": Tour("madr", (*MEETING, "w", "enter"), "Save the minutes in minutes/triage-2026-03-02.md?"),
    "triage-commit": Tour("madr", ("t", "a", "y", "escape", "c"), "Only these", has_commits=True),
    "find": Tour("madr", ("j", "enter", "ctrl+f", Typed("price"), "enter"), "2 of "),
    "sorted": Tour("madr", ("comma", "comma"), "by title"),
    "replace": Tour("madr", ("G", "u"), "in place of ADR-0001"),
    "error": Tour("madr", ("Y",), "! It has no web address"),
    "related": Tour("madr", ("w",), "not mentioned"),
    "closest": Tour("madr", REVERSAL[:4], "ADR-0005"),
    "judging": Tour("madr", (*REVERSAL, "c"), "(•) contradicts"),
    "reversal": Tour("madr", (*REVERSAL, "c", ON), "ADR-0005 established"),
    "code": Tour("madr", ("j", "c"), "cited on"),
    "scope": Tour("madr", ("j", "S", Typed("docs/registry, production/epics/")), "That matches"),
    "history": Tour("madr", ("j", "H"), "Proposed → Accepted", has_commits=True),
    "past": Tour("madr", ("j", "H", "G", "enter"), "THE PAST", has_commits=True),
    "looked-at": Tour("madr", ("G", "V", Typed("2027-03-01")), "Look at it again by"),
    "help": Tour("madr", ("question_mark",), "Write a new record"),
    "relations": Tour("madr", ("j", "r"), "supersedes ADR-0002"),
    "welcome": Tour("", (), "Write the first one"),
    "problems": Tour("game-studio", ("h", "h"), "missing-section"),
    "stances": Tour("game-studio", ("h",), "binds"),
    "proposal": Tour("game-studio", GLOW[:-2], "provisional"),
    "engine-warning": Tour("game-studio", GLOW, "ENGINE KNOWLEDGE GAP WARNING"),
    "conflict": Tour("game-studio", CONFLICT, "ADR-0003 established"),
    "conflict-align": Tour("game-studio", (*CONFLICT, "a"), "Reword the proposal"),
    "conflict-supersede": Tour("game-studio", SUPERSEDED, "Stances that would lapse"),
    "conflict-exception": Tour(
        "game-studio", (*CONFLICT, "e", Typed("A trap's hits must land in order.")), "must land in order"
    ),
    "assumptions": Tour("game-studio", (*SUPERSEDED, "c", *ASSUMED), "A damage queue"),
    "draft": Tour("game-studio", TO_CONCERNS[:-1], "Key Interfaces"),
    "concerns": Tour("game-studio", TO_CONCERNS, "Discuss further"),
    "write-approval": Tour("game-studio", (*TO_CONCERNS, "p"), "May I write it?"),
    "registry-approval": Tour("game-studio", (*TO_CONCERNS, "p", "y", ON), "2 new stances?"),
    "retrofit": Tour("game-studio", ("f",), "3 missing sections"),
    "retrofit-accept": Tour("game-studio", RETROFIT, "1 story becomes Ready"),
    "review": Tour("game-studio", ("v",), "accepted in this order"),
    "proportionality": Tour("asciidoc", SKILLS, "Is reversal costly?"),
    "pugh": Tour("asciidoc", SCORED, "Independent gates"),
    "risk": Tour("asciidoc", RISK, "Gates lack independence"),
    "stale-statement": Tour("asciidoc", DERIVED, "We will decide how skills are cut"),
    "derived": Tour("asciidoc", (*DERIVED, "l"), "doc-11002-technical-debt.adoc:8"),
}
