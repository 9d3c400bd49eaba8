"""Remarks on a file and a line, as GitHub's workflow commands and as GitLab's Code Quality report."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from adrtui.model.findings import ERROR, WARNING, Finding
from adrtui.model.messages import Display
from adrtui.model.names import file_of
from adrtui.model.record import RETIRED, Record

if TYPE_CHECKING:
    from adrtui.checks.decisions_for import Answers

NOTICE = "notice"
_GITLAB_SEVERITIES = {ERROR: "major", WARNING: "minor", NOTICE: "info"}


class Annotation(NamedTuple):
    """Its path is from the repository's root, as forges want it."""

    level: str
    path: str
    line: int
    title: str
    message: str
    subject: str
    """With the title and the path, what it is known by when the text around it moves."""


def of_findings(findings: Iterable[Finding]) -> Iterator[Annotation]:
    display = Display()
    for each in findings:
        yield Annotation(
            each.severity, display.path(each.path), each.line, each.rule, display.words(each.message), each.subject
        )


def of_decisions(answers: "Answers") -> Iterator[Annotation]:
    """One for each file and decision. A retired decision is a warning. A proposal gets one for each close decision."""
    repository = answers.repository
    for answer in answers.files:
        for record, (first, *_) in answer.decisions:
            # What holds today is the successors' decision, and not the retired one's.
            successors = repository.log.successors(record)
            quoted = [_quoted(each, repository.decision_of(each)) for each in successors or [record]]
            retired = f"{record.label} is {record.status_word}. Now: " if successors else ""
            yield Annotation(
                level=WARNING if record.status in RETIRED else NOTICE,
                path=first.file if first.kind == "cited" else answer.path,
                line=first.line if first.kind == "cited" else 1,
                title=record.id,
                message=retired + " ".join(quoted),
                subject=first.kind,
            )
    for proposal, matches in answers.proposals:
        for match in matches:
            message = f"This does not mention a close decision: {match.summary}"
            yield Annotation(NOTICE, file_of(proposal.path), proposal.line, match.record.id, message, proposal.id)


def _quoted(record: Record, decision: str | None) -> str:
    return f"{record.label} ({record.status_word})" + (f": {decision}" if decision else ".")


def github_command(annotation: Annotation) -> str:
    def escaped(text: str, letters: str) -> str:
        return "".join(f"%{ord(each):02X}" if each in letters else each for each in text)

    path, title = (escaped(each, "%\r\n:,") for each in (annotation.path, annotation.title))
    message = escaped(annotation.message, "%\r\n")
    return f"::{annotation.level} file={path},line={annotation.line},title={title}::{message}"


def code_quality(annotations: Iterable[Annotation]) -> list[dict[str, Any]]:
    """GitLab shows one issue for each fingerprint, so those that are otherwise alike are numbered."""
    from hashlib import sha256

    seen = Counter[tuple[str, str, str]]()
    issues = []
    for each in annotations:
        key = (each.title, each.path, each.subject)
        seen[key] += 1
        issues.append(
            {
                "description": each.message,
                "check_name": each.title,
                "fingerprint": sha256(ascii((*key, seen[key])).encode()).hexdigest(),
                "severity": _GITLAB_SEVERITIES[each.level],
                "location": {"path": each.path, "lines": {"begin": each.line}},
            }
        )
    return issues
