"""Undo the last command."""

from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.model.steps import NO, YES, Answers, Approve
from adrtui.repository.repository import Repository
from adrtui.writing.undo import undo_plan


def undo(given: Answers, repository: Repository) -> Flow:
    plan = undo_plan(repository, forget=bool(given.get("forget")))
    question = (
        f"Undo “{plan.summary}”?" if plan.changes else f"Drop “{plan.summary}” from the history, and change no file?"
    )
    if (
        yield Approve("write", question, plan, (YES._replace(label="Yes — undo it"), NO._replace(label="No — keep it")))
    ) != "yes":
        return DECLINED
    return Outcome(
        report=(
            f"Undid “{plan.summary}”."
            if plan.changes
            else f"Dropped “{plan.summary}” from the history; no file changed.",
        )
    )
