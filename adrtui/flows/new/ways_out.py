"""The questions that resolve a contradiction, whether it is of a stance or of a whole record."""

from adrtui.flows.engine.flow import Steps
from adrtui.flows.new.proposal import Proposal, check_title
from adrtui.model.errors import Misused
from adrtui.model.record import Record
from adrtui.model.steps import Choose, Form, FormField, Option, Panel

FLAG = "--on-conflict align|supersede|exception"


def way_out(key: str, question: str, by: str, sides: tuple[str, str, str], stage: str, flag: str = FLAG) -> Choose:
    """The three ways out. `sides` are the proposal's words, and the other side's heading and words."""
    proposed, heading, established = sides
    options = (
        Option("align", f"align — take the stance of {by}", "a"),
        Option("supersede", f"supersede — replace {by} with this record", "s"),
        Option("exception", "exception — depart from it here, and say why", "e"),
    )
    panels = (Panel("This ADR proposes", proposed, is_a_side=True), Panel(heading, established, is_a_side=True))
    return Choose(key, question, options, stage, panels, None, "on_conflict", flag)


def ask_rewording(proposal: Proposal, key: str, what_to_follow: str, stage: str) -> Steps[None]:
    fields = (
        FormField("reworded_title", "Title", default=proposal.title, check=check_title),
        FormField(
            "reworded_summary",
            "Proposal",
            required=True,
            suggested=proposal.summary,
            flag="a --summary that agrees with it",
        ),
    )
    answer = yield Form(key, f"Reword the proposal to follow {what_to_follow}", fields, stage)
    proposal.title, proposal.summary = answer["reworded_title"] or proposal.title, answer["reworded_summary"]


def ask_reason(proposal: Proposal, key: str, by: str, stage: str) -> Steps[str]:
    field = FormField(
        key,
        "Reason",
        default=proposal.options.reason,
        required=True,
        hint="it goes into the record",
        flag="--reason TEXT",
    )
    answer = yield Form(key, f"Why is this an exception to {by}, which stays in force?", (field,), stage)
    proposal.has_asked_for_a_reason = True
    return str(answer[key])


def require_one_relation(changed: list[Record]) -> None:
    """A record cannot both stay in force and be replaced."""
    if twice := next((each for each in changed if changed.count(each) > 1), None):
        raise Misused(f"{twice.id} can be amended, superseded or excepted from, but only one of those. Choose one.")
