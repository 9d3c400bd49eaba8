"""Undo the last command."""

from typing import NamedTuple

from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.options import options_of
from adrtui.model.steps import NO, YES, Approve
from adrtui.repository.repository import Repository
from adrtui.writing.journal import PENDING
from adrtui.writing.undo import undo_plan


class UndoOptions(NamedTuple):
    forget: bool = False


def undo(repository: Repository) -> Flow:
    """Revert the last command that wrote, or drop it from the history."""
    options = yield from options_of(UndoOptions)
    plan = undo_plan(repository, options.forget)
    if plan.undoes == (PENDING,):
        question, done = f"Roll back “{plan.summary}”, which was interrupted?", "Nothing before it was undone."
    elif plan.changes:
        question, done = f"Undo “{plan.summary}”?", f"Undid “{plan.summary}”."
    else:
        question = f"Drop “{plan.summary}” from the history, and change no file?"
        done = f"Dropped “{plan.summary}” from the history; no file changed."
    choices = (YES._replace(label="Yes — undo it"), NO._replace(label="No — keep it"))
    answer = yield Approve("write", question, plan, choices)
    return Outcome(report=(done,)) if answer == "yes" else DECLINED
