"""Rules about one record at a time."""

from collections import defaultdict
from collections.abc import Iterator

from adrtui.model.errors import Unreadable
from adrtui.model.findings import Finding, NotAssessed
from adrtui.model.messages import Message, Suggestion, Words
from adrtui.model.record import RETIRED, UNDECIDED, Status
from adrtui.rules.drift.evidence import Evidence
from adrtui.text.plain import counted


def reading(evidence: Evidence) -> Iterator[Finding]:
    """Records that cannot be read, state two statuses, or have nothing written in them."""
    for record in evidence.judged:
        path = record.path
        facts = evidence.facts[path]
        if facts.conflict_line:
            cause = "The record holds the markers of a merge conflict."
            yield Finding("conflict-markers", path, facts.conflict_line, cause, "Finish the merge.")
            continue
        for problem in record.problems:
            if problem.code == "unreadable":
                yield Finding("unreadable", path, 1, problem.text, "")
            elif problem.code == "front-matter":
                yield Finding("unreadable", path, problem.line, problem.text, "Correct the file.")
            elif problem.code == "heading":
                yield Finding("missing-status", path, problem.line, problem.text, "Add the space.")
            elif problem.code == "two-statuses":
                yield Finding("unknown-status", path, facts.status_line, problem.text, "Make the two agree.")
        if record.readable and facts.stub:
            yield Finding("placeholder", path, 1, "Nothing is written in the record yet.", "Write it, or delete it.")


def statuses(evidence: Evidence) -> Iterator[Finding]:
    """Missing and unknown statuses. Where stating none is the log's habit, one finding covers all its records."""
    records = [each for each in evidence.log.records if each.readable and not evidence.facts[each.path].conflict_line]
    unstated = [
        each
        for each in records
        if each.status is None
        and (evidence.facts[each.path].sections or not evidence.facts[each.path].stub)
        and not each.problem("heading")
    ]
    if len(unstated) > 1 and len(unstated) * 5 > len(records) and not evidence.demanded:
        if len(unstated) == len(records):
            cause = "No record states a status."
        else:
            cause = f"{len(unstated)} of {len(records)} records state no status."
        remedy: Words = 'If a merged record is an accepted one, set default_status = "accepted" in .adr.toml.'
        yield Finding("missing-status", unstated[0].path, 1, cause, remedy)
    else:
        for record in unstated:
            line = evidence.facts[record.path].status_line
            if unchosen := record.problem("status"):
                cause, remedy = unchosen.text, "Leave only the one that holds."
            else:
                cause = "The record states no status."
                remedy = Message("Add one with {retrofit}.", retrofit=Suggestion("retrofit", path=record.path))
            yield Finding("missing-status", record.path, line, cause, remedy)
    unknown = defaultdict(list)
    for record in records:
        if record.status is Status.OTHER:
            unknown[record.status_word.casefold()].append(record)
    for first, *others in unknown.values():
        also = f", here or in {counted(len(others), 'other record')}" if others else ""
        cause = f"The status “{first.status_word}” is not one that adr knows{also}."
        remedy = "Use proposed, accepted, rejected, deprecated or superseded."
        yield Finding("unknown-status", first.path, evidence.facts[first.path].status_line, cause, remedy)


def sections(evidence: Evidence) -> Iterator[Finding]:
    """Missing sections and evidence. A settled record needs a section only if the config or a style demands it."""
    required = evidence.required
    records = evidence.log.records
    if not evidence.demanded and len(records) > 1:
        # The style was detected and not chosen, so require only the sections that most records have anyway.
        has = [evidence.facts[each.path].sections for each in records[-200:]]
        required = {
            name: spelled
            for name, spelled in required.items()
            if sum(not each.isdisjoint(spelled) for each in has) > (len(has) - 1) * 0.8
        }
    for record in records:
        facts = evidence.facts[record.path]
        if not record.readable or record.status in RETIRED:
            continue
        if not facts.stub and (evidence.demanded or record.status in UNDECIDED):
            for name, spellings in required.items():
                if facts.sections.isdisjoint(spellings) and "status" not in spellings:
                    remedy = Message("Add it with {retrofit}.", retrofit=Suggestion("retrofit", path=record.path))
                    yield Finding("missing-section", record.path, 1, f"The section “{name}” is missing.", remedy, name)
        if facts.evidence_wanted_at:
            cause = "A brownfield record cites no evidence."
            advice = "Cite a file:line under Source / Origin."
            yield Finding("missing-evidence", record.path, facts.evidence_wanted_at, cause, advice)


def pugh_sums(evidence: Evidence) -> Iterator[Finding]:
    for record in evidence.log.records:
        for cause, line in evidence.facts[record.path].pugh_faults:
            yield Finding("pugh-sum", record.path, line, cause, "Correct the sum or the scores.", subject=cause)


def confirmations(evidence: Evidence) -> Iterator[Finding | NotAssessed]:
    """The `adr-check` assertions of accepted records that the code no longer meets."""
    scripted = 0
    for record in evidence.log.records:
        facts = evidence.facts[record.path]
        if record.status is not Status.ACCEPTED:
            continue
        if facts.scripts:
            scripted += 1
        for assertion, line in facts.assertions:
            from adrtui.rules.confirmation import failures

            try:
                failed = failures(assertion, record.path, evidence.paths, evidence.read)
            except Unreadable as error:
                # It may not hold, so this fails the check as a broken one does.
                unjudged = Message("“{assertion}” could not be judged: {why}", assertion=assertion, why=error.message)
                yield Finding("unreadable", record.path, line, unjudged, "", subject=assertion)
                continue
            for cause, path in failed[:50]:
                subject = f"{assertion} {path}".strip()
                remedy = f"Bring the code back in line with {record.id}, or supersede it."
                yield Finding("confirmation", record.path, line, cause, remedy, subject)
    if scripted:
        yield NotAssessed("confirmation", f"the shell commands of {scripted} record(s) run only in `adr confirm`")
