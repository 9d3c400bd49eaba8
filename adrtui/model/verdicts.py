"""The outcome of a review of one draft or record."""

from typing import NamedTuple

APPROVE, CONCERNS, REJECT, NOT_ASSESSED = VERDICTS = ("APPROVE", "CONCERNS", "REJECT", "NOT ASSESSED")


class OpenPoint(NamedTuple):
    question: str
    options: tuple[str, ...]


class Verdict(NamedTuple):
    verdict: str
    concerns: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    open_points: tuple[OpenPoint, ...] = ()
    reason: str = ""
    """Why it is not assessed."""
    is_about_the_text: bool = False
    """Whether that reason lies in this draft or record, and not in the repository's set-up."""
