"""The one view of a record that every face starts from. Its fields are those of the JSON."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from adrtui.model.log import Log
from adrtui.model.names import file_of
from adrtui.model.record import UNDECIDED, Record, Status


class RelationView(NamedTuple):
    """What a record says of another record, an artifact or a URL."""

    type: str
    target: str
    """A record's id, where it is one of the log."""
    rationale: str | None = None
    reviewed: bool | None = None
    partial: bool = False


class RecordView(NamedTuple):
    """A decision record. Whatever it does not state is None or empty, and never guessed."""

    id: str
    number: int | None
    title: str
    path: str
    line: int
    """Where it starts in that file. It is 1 unless the log is one file."""
    status: Status | None
    status_text: str | None
    date: str | None
    tags: tuple[str, ...]
    supersedes: tuple[str, ...]
    superseded_by: tuple[str, ...]
    relations: tuple[RelationView, ...]
    problems: tuple[str, ...]
    """Why a part of it could not be read."""
    decision: str | None = None
    """Its own opening statement of what it decides."""


class Neighbour(NamedTuple):
    """A relation as a reader meets it, whichever of the two records states it."""

    words: str
    other: Record | str
    reviewed: bool | None


def record_view(log: Log, record: Record, decision: str | None = None) -> RecordView:
    """A record with its relations resolved. The path is from the repository's root."""
    relations: tuple[RelationView, ...] = ()
    supersedes: tuple[str, ...] = ()
    superseded_by: tuple[str, ...] = ()
    if record.relations:
        relations = tuple(
            RelationView(each.type, log.target_id(record, each), each.rationale or None, each.reviewed, each.partial)
            for each in record.relations
        )
        supersedes = _targets(relations, "supersedes")
        superseded_by = _targets(relations, "superseded_by")
    return RecordView(
        id=record.id,
        number=record.number,
        title=record.title if record.titled else "",
        path=file_of(record.path),
        line=record.line,
        status=record.status,
        status_text=record.status_text or None,
        date=record.date,
        tags=record.tags,
        supersedes=supersedes,
        superseded_by=superseded_by,
        relations=relations,
        problems=tuple([each.text for each in record.problems]),
        decision=decision,
    )


def _targets(relations: tuple[RelationView, ...], kind: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.target for each in relations if each.type == kind))


def record_json(view: RecordView, path: str, with_decision: bool = False) -> dict[str, Any]:
    """The view as JSON values, with the path as it is to be shown. A relation has only the remarks that it states."""
    values = view._asdict()
    values["path"] = path
    if not with_decision:
        del values["decision"]
    values["relations"] = [_relation_json(each) for each in view.relations]
    return values


def _relation_json(relation: RelationView) -> dict[str, Any]:
    values = relation._asdict() | {"partial": relation.partial or None}
    return {key: value for key, value in values.items() if value is not None}


def headline(record: Record) -> list[str]:
    """The short facts that stand beside a record's status."""
    return [fact for fact in (record.date, ", ".join(record.tags), ", ".join(record.subsystems)) if fact]


def neighbours(log: Log, record: Record) -> Iterator[Neighbour]:
    """A record's relations, those that it states first. One that both records state comes once."""
    stated = set()
    for relation in record.relations:
        target = log.target(record, relation)
        if target:
            if (relation.type, target.path) in stated:
                continue
            stated.add((relation.type, target.path))
        words = relation.type.replace("_", " ")
        if relation.type in _CHANGES and record.status is Status.REJECTED:
            words = f"was to {words.removesuffix('s')}"
        yield Neighbour(
            f"{words} (in part)" if relation.partial else words, target or relation.target, relation.reviewed
        )
    for source, relation in log.incoming(record):
        opposite = _OPPOSITES.get(relation.type, "")
        is_two_way = relation.label and any(
            each.label and log.target(record, each) == source for each in record.relations
        )
        if is_two_way or (opposite.replace(" ", "_"), source.path) in stated:
            continue
        if relation.type in _CHANGES and source.status in UNDECIDED:
            opposite = f"to be {opposite}"
        elif relation.type in _CHANGES and source.status is Status.REJECTED:
            opposite = f"would have been {opposite}"
        yield Neighbour(opposite or f"← {relation.type.replace('_', ' ')}", source, relation.reviewed)


_CHANGES = ("supersedes", "amends")
"""A proposal has not done these yet, and a rejected one never did."""
_OPPOSITES = {
    "supersedes": "superseded by",
    "superseded_by": "supersedes",
    "amends": "amended by",
    "amended_by": "amends",
    "exception_to": "has an exception in",
    "depends_on": "needed by",
    "enables": "enabled by",
    "blocks": "blocked by",
    "extends": "extended by",
    "refines": "refined by",
    "addresses": "addressed by",
    "constrains": "constrained by",
    "mitigates": "mitigated by",
    "affects": "affected by",
    "verifies": "verified by",
    "documents": "documented by",
    "conflicts_with": "conflicts with",
    "relates_to": "relates to",
}
