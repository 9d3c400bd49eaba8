"""Putting a review's verdict to the user. No verdict changes a status."""

from adrtui.flows.engine.flow import Steps
from adrtui.flows.new.proposal import Proposal
from adrtui.model.errors import Blocked
from adrtui.model.messages import bulleted, one_to_a_line
from adrtui.model.steps import Choose, Form, FormField, Option, Panel, Say
from adrtui.model.verdicts import APPROVE, CONCERNS, NOT_ASSESSED, REJECT, OpenPoint, Verdict
from adrtui.text.plain import counted

STAGE = "Review"
SECTION = "Review Notes"
_REVISE = Option("revise", "Revise flagged items", "r")


def face_verdict(proposal: Proposal, review: str, key: str, verdict: Verdict, notes_go_to: str = "") -> Steps[bool]:
    """Returns whether the draft may go on. The verdict's notes go into the section `notes_go_to`, or are only said."""
    if notes_go_to:
        for note in verdict.notes:
            proposal.remark(notes_go_to, f"Minor ({review.lower()}): {note}")
    if verdict.verdict == NOT_ASSESSED:
        yield Say(f"{review}: NOT ASSESSED — {verdict.reason}", "skipped")
        return True
    proposal.reviewed = True
    panel = Panel(f"{review}: {verdict.verdict}", bulleted(verdict.concerns) or "(no detail was given)")
    if verdict.verdict == REJECT:
        yield from _rejection(key, panel)
        return False
    if verdict.verdict == CONCERNS:
        if not (yield from _concerns(proposal, key, verdict, panel)):
            return False
        yield Say(one_to_a_line([panel.title, panel.text, "Accepted, and proceeding."]), "warning")
    elif verdict.notes and notes_go_to:
        yield Say(f"{review}: {counted(len(verdict.notes), 'minor note')}, added to {notes_go_to}", "good")
    else:
        yield Say("\n".join([f"{review}: {APPROVE}", *verdict.notes]), "good")
    for at, point in enumerate(verdict.open_points, 1):
        yield from _open_point(proposal, f"point.{key}.{at}", point)
    return True


def _rejection(key: str, panel: Panel) -> Steps[None]:
    options = (_REVISE, Option("stop", "Stop, and write nothing", "s"))
    question = "The draft is rejected, and must be revised."
    if (yield Choose(f"rejected.{key}", question, options, STAGE, (panel,), default="stop")) == "stop":
        advice = "Nothing was written. Revise the draft (--section, --alternative); no flag overrides a REJECT."
        raise Blocked(one_to_a_line([panel.title, panel.text, advice]))


def _concerns(proposal: Proposal, key: str, verdict: Verdict, panel: Panel) -> Steps[bool]:
    if proposal.options.concerns.get(key, proposal.options.on_concerns) == "stop":
        advice = "Nothing was written. Revise the draft, or pass --on-concerns proceed."
        raise Blocked(one_to_a_line([panel.title, panel.text, advice]))
    choice = yield Choose(
        f"concerns.{key}",
        "The review has concerns. What now?",
        (_REVISE, Option("proceed", "Accept and proceed", "p"), Option("discuss", "Discuss further", "d")),
        STAGE,
        (panel,),
        shared_key="on_concerns",
        flag="--on-concerns proceed|stop",
    )
    if choice == "discuss":
        hint = "it goes into the record; empty leaves the concern open"
        for at, concern in enumerate(verdict.concerns, 1):
            field = FormField(f"response.{key}.{at}", "Your answer", "prose", hint=hint)
            answer = yield Form(field.key, f"Concern {at} of {len(verdict.concerns)}: {concern}", (field,), STAGE)
            proposal.remark(SECTION, f"{concern} — {answer[field.key] or 'Not answered.'}")
    return bool(choice != "revise")


def _open_point(proposal: Proposal, key: str, point: OpenPoint) -> Steps[None]:
    options = (
        *(Option(each, each) for each in point.options),
        Option("other", "Different approach — I'll describe it"),
    )
    answer = yield Choose(key, point.question, options, STAGE, default="other", takes_any_text=True)
    if answer == "other":
        field = FormField(f"{key}.text", "Your approach", "prose")
        answer = (yield Form(field.key, point.question, (field,), STAGE))[field.key]
    if answer:
        proposal.remark(SECTION, f"{point.question} {answer}")
    else:
        proposal.remark("Open Questions", point.question)
        yield Say(f"Left open, and added to Open Questions: {point.question}", "warning")
