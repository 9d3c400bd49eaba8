"""What stands between a record and Accepted, and what accepting it sets free."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from typing import TYPE_CHECKING, NamedTuple

from adrtui.model.facts import Facts
from adrtui.model.log import Log
from adrtui.model.names import CITATION
from adrtui.model.record import RETIRED, UNDECIDED, Record, Status
from adrtui.text.plain import counted

if TYPE_CHECKING:
    from adrtui.formats.story import Story


class Waiting(NamedTuple):
    """A blocked story that names a record."""

    path: str
    also_on: tuple[Record, ...]
    """The other records that would keep it blocked."""


def blockers(log: Log, record: Record) -> list[str]:
    """Why the record cannot be accepted now, in sentences."""
    if not record.readable:
        return [f"{record.id} cannot be read, so it is never edited. {' '.join(record.problems)}"]
    if record.status is None:
        return [f"{record.id} has no status. Add one with `adr retrofit {record.id}`."]
    if record.status is Status.ACCEPTED:
        return [f"{record.id} is already Accepted."]
    if record.status in RETIRED:
        way = (
            f"Reopen it with `adr propose {record.id}`." if record.status is Status.REJECTED else "Write a new record."
        )
        return [f"{record.id} is already {record.status_word}, so it cannot be accepted. {way}"]
    found = []
    for relation in record.related("depends_on"):
        target = log.target(record, relation)
        if target and target.path == record.path:
            found.append(f"{record.id} depends on itself. Correct the dependency first.")
        elif target and target.status is not Status.ACCEPTED:
            state = f"still {target.status_word}" if target.status in UNDECIDED else f"which is {target.status_word}"
            state = state if target.status else "which has no status"
            way = "Accept that first." if target.status not in RETIRED else "Change the dependency first."
            found.append(f"{record.id} depends on {target.id}, {state}. {way}")
        elif not target and (CITATION.match(relation.target) or relation.target.isdecimal()):
            fault = "several records share" if log.candidates(relation.target) else "does not exist"
            found.append(f"{record.id} depends on {relation.target}, which {fault}. Correct the dependency first.")
    if record.related("supersedes") and replaces(log, record, record):
        found.append(
            f"{record.id} would supersede itself, through the records that it supersedes. Remove one of those links."
        )
    if record.unknown_dependencies:
        found.append(
            f"The dependencies of {record.id} are UNKNOWN. Settle them with --depends-on ID or --depends-on none."
        )
    return found


def style_blockers(record: Record, facts: Facts, needs_dependencies: bool) -> list[str]:
    """What a style asks of a record beyond that."""
    found = []
    if needs_dependencies and facts.sections.isdisjoint({"dependencies", "depends_on"}):
        found.append(f"{record.id} has no ADR Dependencies section. Add it with `adr retrofit {record.id}`.")
    if facts.evidence_wanted_at:
        found.append(f"{record.id} is a brownfield record. Cite file:line evidence under Source / Origin first.")
    return found


def waiting_on(log: Log, record: Record, stories: Iterable["Story"]) -> list[Waiting]:
    found = []
    for story in stories:
        named = {each.path: each for cited in story.cited for each in log.candidates(cited)}
        if named.pop(record.path, None):
            holding = (each for each in named.values() if each.status in (*UNDECIDED, Status.REJECTED))
            found.append(Waiting(story.path, tuple(holding)))
    return found


def become_ready(count: int) -> str:
    return f"{counted(count, 'story becomes', 'stories become')} Ready"


def dependants(log: Log, record: Record) -> list[Record]:
    return [each for each in log.sources(record, "depends_on") if each.status not in RETIRED]


def freed_by(log: Log, record: Record) -> list[Record]:
    """Proposals whose last unaccepted dependency this record is."""
    return [
        each
        for each in dependants(log, record)
        if each.status in UNDECIDED
        and all(
            other.status is Status.ACCEPTED or other.path == record.path for other in log.targets(each, "depends_on")
        )
    ]


def triage_order(log: Log) -> list[Record]:
    """Undecided records, dependencies first and then oldest. Those in a cycle come last."""
    undecided = sorted((each for each in log.records if each.status in UNDECIDED), key=lambda each: each.date or "9")
    place = {each.path: at for at, each in enumerate(undecided)}
    needs = [
        {place[other.path] for other in log.targets(each, "depends_on") if other.path in place} for each in undecided
    ]
    ready, order = [at for at, needed in enumerate(needs) if not needed], []
    heapify(ready)
    while ready:
        order.append(done := heappop(ready))
        for dependant in log.sources(undecided[done], "depends_on"):
            if (at := place.get(dependant.path)) is not None and done in needs[at]:
                needs[at].remove(done)
                if not needs[at]:
                    heappush(ready, at)
    return [undecided[at] for at in [*order, *sorted(set(range(len(undecided))) - set(order))]]


def replaces(log: Log, newer: Record, older: Record) -> bool:
    """Whether one record supersedes another, directly or through others, by either's account."""
    pending, reached = [newer], set()
    for record in pending:
        for each in log.targets(record, "supersedes") + log.sources(record, "superseded_by"):
            if each.path not in reached:
                reached.add(each.path)
                pending.append(each)
    return older.path in reached
