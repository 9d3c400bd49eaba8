"""A log's history as every face gives it out."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from adrtui.model.history import Event, Kind
from adrtui.model.messages import Display
from adrtui.model.names import file_of
from adrtui.model.record import Record, Status
from adrtui.publishing.escaping import as_text
from adrtui.repository.repository import Repository
from adrtui.text.plain import listed

if TYPE_CHECKING:
    from adrtui.checks.history import Told

_MOST_NAMED = 12
_ORDER = ("Accepted", "Superseded", "Deprecated", "Rejected", "Proposed")


class EventView(NamedTuple):
    """One thing that a commit did to a record. In JSON, `from_status` and `to_status` are `from` and `to`."""

    id: str
    path: str
    """Both are as that commit has them."""
    event: Kind
    from_status: Status | None
    to_status: Status | None
    commit: str
    date: str
    author: str
    subject: str
    title: str
    renamed_from: str | None


class HistoryView(NamedTuple):
    """Some events, newest first."""

    events: tuple[EventView, ...]
    not_assessed: str | None
    """What a shallow or partial clone cannot see."""


def event_view(event: Event, display: Display) -> EventView:
    before, after, record = event.before, event.after, event.record
    return EventView(
        id=record.id,
        path=display.path(file_of(record.path)),
        event=event.kind,
        from_status=before.status if before else None,
        to_status=after.status if after else None,
        commit=event.stamp.commit,
        date=event.stamp.date,
        author=event.stamp.author,
        subject=event.stamp.subject,
        title=record.title if record.titled and record.readable else "",
        renamed_from=display.path(before.path) if before and event.kind == "renamed" else None,
    )


def event_json(view: EventView) -> dict[str, Any]:
    return {key.removesuffix("_status"): value for key, value in view._asdict().items()}


def by_git(record: Record, event: Event) -> str:
    """What git adds to a record that states no date or no decider, as in `git: accepted 2025-05-06 by Ada`."""
    verb = event.record.status_word.lower() if event.kind == "status" and event.record.status else "added"
    # Beside a stated date that is another, the author alone would seem to have acted on that day.
    when = "" if record.date == event.stamp.date else f" {event.stamp.date}"
    who = "" if record.names_deciders else f" by {event.stamp.author}"
    return f"git: {verb}{when}{who}"


def release_notes(repository: Repository, told: "Told") -> Iterator[str]:
    """What the events come to, as Markdown: each record under the status that it has reached.

    That is the record's own, since a merge may have kept another status than the latest event gave it.
    """
    groups: dict[str, list[str]] = defaultdict(list)
    only_edited = []
    for record, events in told.lives:
        before, after = events[0].before, events[-1].after
        if not after:
            groups["Removed"] += [f"- {as_text(record.label)}"] if before else []
        elif not before or (before.readable and before.status_word != record.status_word):
            groups[record.status_word if record.status else "Added"].append(_item(repository, record))
        else:
            only_edited.append(record.id)
    for heading in sorted(groups, key=lambda each: _ORDER.index(each) if each in _ORDER else len(_ORDER)):
        yield from (f"### {as_text(heading)}", "", *groups[heading], "") if groups[heading] else ()
    if len(only_edited) > _MOST_NAMED:
        yield f"{len(only_edited)} other records were edited or renamed."
    elif only_edited:
        yield f"Edited or renamed: {as_text(listed(only_edited))}."


def _item(repository: Repository, record: Record) -> str:
    successors = repository.log.successors(record) if record.status is Status.SUPERSEDED else []
    if successors:
        return "- " + as_text(f"{record.label}, by {listed(each.id for each in successors)}")
    decision = repository.decision_of(record)
    return "- " + as_text(record.label + (f": “{decision}”" if decision else ""))
