"""Rules about one record at a time."""

from collections.abc import Iterator

from adrtui.model.findings import Finding, NotAssessed
from adrtui.model.record import RETIRED, Status
from adrtui.rules.drift.evidence import Evidence


def reading(evidence: Evidence) -> Iterator[Finding]:
    for record in evidence.log.records:
        path, facts = record.path, evidence.facts[record.path]
        for problem in record.problems:
            if not record.readable or problem.startswith("The front matter"):
                line = problem.partition("line ")[2].partition(":")[0]
                yield Finding(
                    "unreadable",
                    path,
                    int(line) if line.isdecimal() else 1,
                    problem,
                    "Correct the file." if record.readable else "",
                )
            elif problem.startswith("The status is stated twice"):
                yield Finding("unknown-status", path, facts.status_line, problem, "Make the two agree.")
        if not record.readable:
            continue
        if facts.stub:
            yield Finding(
                "placeholder", path, 1, "The record holds nothing but placeholder text.", "Write it, or delete it."
            )
        if record.status is None and (facts.sections or not facts.stub):
            remedy = f"Add one with `adr retrofit {evidence.shown(path)}`."
            yield Finding("missing-status", path, facts.status_line, "The record states no status.", remedy)
        elif record.status is Status.OTHER:
            cause = f"The status “{record.status_word}” is not one that adr knows."
            remedy = "Use proposed, accepted, rejected, deprecated or superseded."
            yield Finding("unknown-status", path, facts.status_line, cause, remedy)


def sections(evidence: Evidence) -> Iterator[Finding]:
    for record in evidence.log.records:
        facts = evidence.facts[record.path]
        if not record.readable or record.status in RETIRED:
            continue
        for name, spellings in () if facts.stub else evidence.required.items():
            if facts.sections.isdisjoint(spellings) and "status" not in spellings:
                remedy = f"Add it with `adr retrofit {evidence.shown(record.path)}`."
                yield Finding("missing-section", record.path, 1, f"The section “{name}” is missing.", remedy, name)
        if facts.evidence_wanted_at:
            cause, remedy = "A brownfield record cites no evidence.", "Cite a file:line under Source / Origin."
            yield Finding("missing-evidence", record.path, facts.evidence_wanted_at, cause, remedy)


def pugh_sums(evidence: Evidence) -> Iterator[Finding]:
    for record in evidence.log.records:
        for cause, line in evidence.facts[record.path].pugh_faults:
            yield Finding("pugh-sum", record.path, line, cause, "Correct the sum or the scores.", cause)


def confirmations(evidence: Evidence) -> Iterator[Finding | NotAssessed]:
    scripted = 0
    for record in evidence.log.records:
        facts = evidence.facts[record.path]
        if record.status is not Status.ACCEPTED:
            continue
        scripted += bool(facts.scripts)
        for assertion, line in facts.assertions:
            from adrtui.rules.confirmation import failures

            others = [path for path in evidence.paths() if path != record.path]
            for cause in failures(assertion, others, evidence.read, evidence.shown)[:50]:
                subject = f"{assertion} {cause.rpartition(' is at ')[2].rpartition(':')[0]}".strip()
                remedy = f"Bring the code back in line with {record.id}, or supersede it."
                yield Finding("confirmation", record.path, line, cause, remedy, subject)
    if scripted:
        yield NotAssessed("confirmation", f"the shell commands of {scripted} record(s) run only in `adr confirm`")
