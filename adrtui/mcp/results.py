"""What the tools answer. The SDK makes each tool's output schema from these, so an agent knows the fields ahead."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, TypeVar

from adrtui.model.errors import Misused

MOST_IN_A_PAGE = 200
T = TypeVar("T")


@dataclass
class Limit:
    """A check that could not run, and why."""

    rule: str
    reason: str


@dataclass
class Summary:
    """A record in short. `decision` is quoted from it, and whatever it does not state is null.

    `later_changes` names the decisions that have superseded or amended it, even where its own status does not say so.
    """

    id: str
    title: str
    status: str | None
    date: str | None
    decision: str | None
    path: str
    tags: list[str]
    later_changes: list[str]


@dataclass
class Close(Summary):
    shared_terms: list[str]
    successors: list[str]


@dataclass
class Relation:
    type: str
    target: str
    rationale: str | None
    partial: bool


@dataclass
class Whole(Summary):
    status_text: str | None
    relations: list[Relation]
    problems: list[str]
    text: str
    next_offset: int | None


@dataclass
class Tie:
    kind: str
    at: str
    text: str


@dataclass
class Bearing:
    """A decision that bears on a file. A weak tie is only the name of a class, or a shared folder or commit."""

    file: str
    id: str
    title: str
    status: str | None
    decision: str | None
    path: str
    successors: list[str]
    is_weak: bool
    ties: list[Tie]


@dataclass
class Event:
    id: str
    title: str
    event: str
    from_status: str | None
    to_status: str | None
    date: str
    author: str
    commit: str
    subject: str


@dataclass
class Finding:
    rule: str
    severity: str
    path: str
    line: int
    message: str


# These are not one generic class, because the SDK would wrap its value in another object.
@dataclass
class Summaries:
    items: list[Summary]
    total: int
    next_offset: int | None


@dataclass
class Closest:
    items: list[Close]
    total: int
    next_offset: int | None


@dataclass
class Bearings:
    items: list[Bearing]
    total: int
    next_offset: int | None
    not_assessed: list[Limit]


@dataclass
class Events:
    items: list[Event]
    total: int
    next_offset: int | None
    not_assessed: list[Limit]


@dataclass
class Findings:
    items: list[Finding]
    total: int
    next_offset: int | None
    not_assessed: list[Limit]


@dataclass
class Question:
    """Put it to the person whom you work for, and call again with their answer under `key` in `answers`."""

    key: str
    text: str
    options: list[str]
    background: str


@dataclass
class Proposed:
    """Either a question, and then nothing was written, or the new record, which is Proposed."""

    written: bool
    question: Question | None
    id: str | None
    path: str | None
    diff: str
    notes: list[str]
    related: list[Close]


def made_from(kind: type[T], view: NamedTuple, **others: Any) -> T:
    """A result with the fields that an API value has by the same names."""
    values = view._asdict() | others
    wanted = {each.name: values[each.name] for each in fields(kind)}  # type: ignore[arg-type]
    return kind(**{name: list(value) if isinstance(value, tuple) else value for name, value in wanted.items()})


def page_of(items: Sequence[T], offset: int, limit: int) -> tuple[list[T], int, int | None]:
    """The three fields that every page starts with."""
    if offset < 0 or not 1 <= limit <= MOST_IN_A_PAGE:
        raise Misused(f"`offset` counts from 0, and `limit` is from 1 to {MOST_IN_A_PAGE}.")
    end = offset + limit
    return list(items[offset:end]), len(items), end if end < len(items) else None
