"""What stands between a record and Accepted, and what accepting it sets free."""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import TYPE_CHECKING, NamedTuple

from adrtui.model.log import Log
from adrtui.model.messages import Message, Suggestion, Words
from adrtui.model.names import CITATION
from adrtui.model.record import RETIRED, UNDECIDED, Record, Relation, Status
from adrtui.text.plain import counted

if TYPE_CHECKING:
    from adrtui.formats.story import Story


class Blocker(NamedTuple):
    """One reason why a record cannot be accepted now."""

    code: str
    message: Words
    other: str | None = None
    """The id of the record that stands in the way, where one does."""


class Waiting(NamedTuple):
    """A blocked story that names a record."""

    path: str
    also_on: tuple[Record, ...]
    """The other records that would keep it blocked."""


def blockers(log: Log, record: Record) -> list[Blocker]:
    """What the log itself puts in the way. `checks.blockers` adds what the record's text and its style ask for."""
    if by_status := _status_blocker(record):
        return [by_status]
    found = [each for relation in record.related("depends_on") if (each := _dependency_blocker(log, record, relation))]
    if record.related("supersedes") and replaces(log, record, record):
        message = (
            f"{record.id} would supersede itself, through the records that it supersedes. Remove one of those links."
        )
        found.append(Blocker("cycle", message))
    if record.unknown_dependencies:
        advice = "Settle them with --depends-on ID or --depends-on none."
        found.append(Blocker("unknown-dependencies", f"The dependencies of {record.id} are UNKNOWN. {advice}"))
    return found


def no_status(record: Record) -> Message:
    """What to say when a record's status is to change, and it has none."""
    if mistyped := record.problem("heading"):
        return Message("{record}: {problem} Add the space.", record=record.id, problem=mistyped.text)
    if unchosen := record.problem("status"):
        edit = Suggestion("edit", record.id)
        return Message("{record}: {problem} Choose with {edit}.", record=record.id, problem=unchosen.text, edit=edit)
    return Message(
        "{record} has no status. Add one with {retrofit}.", record=record.id, retrofit=Suggestion("retrofit", record.id)
    )


def _status_blocker(record: Record) -> Blocker | None:
    if not record.readable:
        return Blocker("unreadable", f"{record.id} cannot be read, so it is never edited. {record.problems[0].text}")
    if record.status is None:
        return Blocker("no-status", no_status(record))
    if record.status is Status.ACCEPTED:
        return Blocker("decided", f"{record.id} is already Accepted.")
    if record.status not in RETIRED:
        return None
    cause = f"{record.id} is already {record.status_word}, so it cannot be accepted."
    if record.status is Status.REJECTED:
        return Blocker(
            "decided",
            Message("{cause} Reopen it with {propose}.", cause=cause, propose=Suggestion("propose", record.id)),
        )
    return Blocker("decided", f"{cause} Write a new record.")


def _dependency_blocker(log: Log, record: Record, relation: Relation) -> Blocker | None:
    target = log.target(record, relation)
    if target is None:
        if not CITATION.match(relation.target) and not relation.target.isdecimal():
            return None  # It names something other than a record, such as a library.
        fault = "several records share" if log.candidates(relation.target) else "does not exist"
        message = f"{record.id} depends on {relation.target}, which {fault}. Correct the dependency first."
        return Blocker("dependency", message, relation.target)
    if target.path == record.path:
        return Blocker("cycle", f"{record.id} depends on itself. Correct the dependency first.")
    if target.status is Status.ACCEPTED:
        return None
    if target.status is None:
        state = "which has no status"
    elif target.status in UNDECIDED:
        state = f"still {target.status_word}"
    else:
        state = f"which {target.standing}"
    remedy = "Change the dependency first." if target.status in RETIRED else "Accept that first."
    return Blocker("dependency", f"{record.id} depends on {target.id}, {state}. {remedy}", target.id)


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
    undecided = _undecided_by_age(log.records)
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


def _undecided_by_age(records: Sequence[Record]) -> list[Record]:
    """A record with no date stays behind the one before it in the log."""
    days, day = {}, ""
    for record in records:
        days[record.path] = day = record.date or day
    return sorted((each for each in records if each.status in UNDECIDED), key=lambda each: days[each.path])


def replaces(log: Log, newer: Record, older: Record) -> bool:
    """Whether one record supersedes another, directly or through others, by either's account."""
    pending, reached = [newer], set()
    for record in pending:
        for each in log.targets(record, "supersedes") + log.sources(record, "superseded_by"):
            if each.path not in reached:
                reached.add(each.path)
                pending.append(each)
    return older.path in reached
