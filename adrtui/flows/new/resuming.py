"""Keeping an unfinished `new`, and going on with it later."""

from itertools import takewhile
from typing import NamedTuple

from adrtui.flows.engine.session import Session
from adrtui.flows.engine.transcript import Transcript
from adrtui.repository.repository import Repository
from adrtui.writing import drafts

_NOT_KEPT = ("yes", "dry_run", "claim", "id")
"""These were said of one run, and must be said again."""


class Unfinished(NamedTuple):
    title: str
    transcript: Transcript


def unfinished_draft(repository: Repository) -> Unfinished | None:
    """The draft that was left in this repository, if any. An approval is never resumed: the user gives it again."""
    if not (draft := drafts.load_draft(repository)):
        return None
    transcript = Transcript(draft["given"])
    transcript.typed = draft["typed"]
    history = ((key, answer) for key, answer in draft["history"])
    transcript.history = list(takewhile(lambda said: said[0] != "write" or said[1] == "edit", history))
    return Unfinished(draft["title"], transcript)


def keep_draft(session: Session) -> bool:
    """Save what was typed, and return whether it is kept."""
    transcript = session.transcript
    draft = {
        "title": transcript.typed.get("proposal", {}).get("title") or transcript.given.get("title", ""),
        "given": {key: value for key, value in transcript.given.items() if key not in _NOT_KEPT},
        "history": transcript.history,
        "typed": transcript.typed,
    }
    return drafts.save_draft(session.repository, draft)


def settle_draft(session: Session) -> bool:
    """At the end of `new`, drop the draft if the record is written, or else keep it. Returns whether it is kept."""
    if session.written:
        drafts.drop_draft(session.repository)
        return False
    return keep_draft(session)
