"""What a check reports."""

from collections.abc import Sequence
from typing import NamedTuple

from adrtui.model.messages import Message, Words

ERROR, WARNING, OFF = "error", "warning", "off"

# Every rule, with its default severity and what it means.
RULES = {
    "duplicate-number": (ERROR, "Two records share a number."),
    "heading-mismatch": (ERROR, "A heading or id disagrees with the file name."),
    "number-taken": (ERROR, "A record added here has a number that the other branch already uses."),
    "rewritten": (WARNING, "A change alters or deletes a settled decision, or makes a retired one Accepted."),
    "dangling-reference": (ERROR, "A link or citation leads to a record that does not exist."),
    "dead-link": (WARNING, "Another link into the log, or within it, leads to no file."),
    "link-mismatch": (WARNING, "A link's label names one record, and its target another."),
    "conflict-markers": (ERROR, "A record or the index holds the markers of an unfinished merge."),
    "placeholder": (WARNING, "A record is a stub."),
    "unreadable": (ERROR, "A file, or part of one, cannot be read."),
    "missing-status": (WARNING, "A record states no status."),
    "unknown-status": (WARNING, "A status is a word that adr does not know."),
    "missing-section": (WARNING, "A section that the log requires is absent."),
    "missing-evidence": (WARNING, "A brownfield record cites no file and line."),
    "index-missing-row": (ERROR, "The index does not list a record."),
    "index-stale-row": (ERROR, "The index lists a record that does not exist."),
    "index-duplicate-row": (WARNING, "The index lists a record twice."),
    "index-status": (ERROR, "The index gives a record another status than it has."),
    "one-sided-supersession": (ERROR, "Only one of two records says that it replaces, or is replaced by, the other."),
    "reissued": (WARNING, "A title is used again with no supersession."),
    "cycle": (ERROR, "Records depend on, or supersede, one another in a circle."),
    "dependency-not-accepted": (WARNING, "An accepted record depends on one that is not."),
    "stance-conflict": (WARNING, "Stances contradict each other with no recorded exception."),
    "budget-exceeded": (WARNING, "The performance budgets add up to more than the total."),
    "pugh-sum": (WARNING, "A sum in a Pugh matrix does not add up."),
    "invalid-relation": (WARNING, "A typed relation has an unknown type or target."),
    "confirmation": (ERROR, "The repository no longer meets an accepted record's Confirmation."),
    "proposed-on-default-branch": (OFF, "A record on the default branch is still Proposed."),
    "stale-citation": (WARNING, "Code cites a record that is retired."),
    "dangling-citation": (WARNING, "Code cites a record that does not exist."),
    "moved-path": (WARNING, "A record in force names a path that has moved or gone since."),
    "stale-statement": (WARNING, "A document still gives a record its old state."),
    "review-due": (WARNING, "A decision in force is past its review-by date."),
    "code-changed": (WARNING, "The code that a decision governs has changed much since it was decided or looked at."),
    "open-question": (WARNING, "An accepted record has open questions."),
    "copied-decision": (WARNING, "A decision's text is copied into another document instead of linked."),
    "uncovered-gdd": (WARNING, "No record covers a design document."),
    "engine-validation": (WARNING, "A record uses an API that the engine has deprecated."),
    "td-adr": (WARNING, "The technical review has a concern."),
    "gdd-sync": (WARNING, "A record's interface is a near miss of its design document's."),
}
CODE_RULES = ("stale-citation", "dangling-citation", "moved-path")


class Finding(NamedTuple):
    rule: str
    path: str
    line: int
    cause: Words
    remedy: Words
    subject: str = ""
    """What it is about, free of line numbers: with rule and path, its key in the baseline."""
    fixable: bool = False
    severity: str = ""
    related: tuple[str, ...] = ()
    """The paths of the other records that it is about."""
    link: str = ""
    """The target of the link that it is about, as it is written."""

    @property
    def message(self) -> Words:
        return Message("{cause} {remedy}", cause=self.cause, remedy=self.remedy) if self.remedy else self.cause


class NotAssessed(NamedTuple):
    rule: str
    reason: Words
    unused: bool = False
    """The rule is about something that this repository does not use, so only `--verbose` and JSON list it."""


Result = Finding | NotAssessed


class Report(NamedTuple):
    findings: list[Finding]
    not_assessed: list[NotAssessed]
    hidden: Sequence[Finding] = ()
    """The findings that the baseline, or a severity of `off`, keeps out of the report."""
    baselined: int = 0

    def fails(self, strict: bool = False) -> bool:
        return any(strict or finding.severity == ERROR for finding in self.findings)
