"""The prompt face: a session's questions, asked one after another until it ends."""

from collections.abc import Callable
from typing import Any

from adrtui.cli.asking import Back, Remember, ask, select
from adrtui.cli.context import Context
from adrtui.cli.streams import print_note
from adrtui.flows.engine.session import Session
from adrtui.flows.new.resuming import Drafts
from adrtui.model.errors import Error
from adrtui.model.steps import Option, Pause, Visit, worded

_KEPT = "The draft is kept: `adr new` offers to resume it."


def ask_all(context: Context, session: Session, print_notes: Callable[[], None], resumable: bool) -> None:
    """Prompt for each of the session's questions until it ends.

    Ctrl-C leaves the tree as it was, even after an approval. With `resumable`, each key is saved in a draft.
    """
    drafts = None
    if resumable and session.mode.guided:
        given = session.transcript.given
        drafts = Drafts(session.repository, offer_to_resume="title" not in given, replacing=given.get("supersedes"))

    def remember(typed: Any) -> None:
        session.remember_typed(typed)
        if drafts:
            drafts.settle(session)

    try:
        while drafts and (question := drafts.question):
            if resumed := drafts.answer(select(question.question, question.options, back=False)):
                if drafts.warning:
                    print_note(drafts.warning)
                session.resume(resumed)
        while step := session.current:
            if drafts:
                drafts.settle(session)
            print_notes()
            _answer(context, session, step, remember)
    except (KeyboardInterrupt, EOFError, OSError) as interrupt:
        session.abandon()
        print_note(
            "Nothing was written." + (f" {_KEPT}" if drafts and not drafts.question and drafts.keep(session) else "")
        )
        raise KeyboardInterrupt if isinstance(interrupt, EOFError) else interrupt from None
    except Error:
        if drafts and drafts.settle(session):
            print_note(_KEPT)
        raise
    if drafts:
        drafts.settle(session)


def _answer(context: Context, session: Session, step: Pause, remember: Remember) -> None:
    """Ask one question. A refusal is shown, unless it has ended the flow."""
    try:
        if isinstance(step, Visit):
            session.answer(_visit(context, step))
        else:
            session.answer(ask(context, worded(step, context.display), remember))
    except Back:
        if not session.can_go_back:
            print_note("There is no step to go back to. Ctrl-C stops.")
        session.back()
    except Error as refusal:
        if not session.current:
            raise
        print_note(context.display.words(refusal.message))


def confirm(question: str) -> bool:
    return select(question, (Option("yes", "Yes", "y"), Option("no", "No", "n")), default="no", back=False) == "yes"


def _visit(context: Context, step: Visit) -> str:
    try:
        context.edit(step.path, step.line)
    except Error as refusal:
        print_note(str(refusal))
    return "done"
