"""Noting in a record that somebody has looked at it again."""

import re
from datetime import date, timedelta
from functools import partial

from adrtui.checks.related import is_in_force
from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.questions import approved
from adrtui.formats.dates import find_date, written_like
from adrtui.formats.record import edits
from adrtui.model.errors import AlreadyExists, Blocked, Misused, Unproved
from adrtui.model.record import Record
from adrtui.model.steps import Form, FormField, Panel
from adrtui.repository.repository import Repository
from adrtui.text.spans import Splice
from adrtui.text.yaml_edits import Raw


def looked_at(wanted: str, repository: Repository) -> Flow:
    """Only `Last reviewed` changes, and `Review by` if a new date is given."""
    record, today = repository.find(wanted), repository.iso_today
    if record.readable and not is_in_force(record):
        raise Blocked(f"{record.id} {record.standing}, and only a decision in force is looked at again.")
    planner = RecordPlanner(repository, f"Look at {record.id}")
    planner.open(record)
    hint = f"now {record.review_by}; empty leaves it" if record.review_by else "YYYY-MM-DD, or empty for no date"
    field = FormField(
        "review_by", "Look at it again by", hint=hint, flag="--review-by", check=partial(later_day, today)
    )
    decision = repository.decision_of(record)
    panels = (Panel("It decides", decision),) if decision else ()
    answer = yield Form("look", f"You have looked at {record.label}, and it still holds.", (field,), panels=panels)
    next_look = later_day(today, answer["review_by"]) or record.review_by
    if (record.last_reviewed, record.review_by) == (today, next_look):
        raise AlreadyExists(f"{record.id} already says that it was looked at today.")
    if next_look and next_look != record.review_by:
        _set_day(planner, record, "review_by", "Review by", next_look)
    _set_day(planner, record, "last_reviewed", "Last reviewed", today)
    planned = planner.as_planned(record)
    if (planned.last_reviewed, planned.review_by) != (today, next_look):
        raise Unproved(record.path, "would not be read as having those dates")
    if not (yield from approved(planner, f"Note in {record.id} that it was looked at on {today}?")):
        return DECLINED
    again = f" It is due again by {next_look}." if next_look and next_look > today else ""
    return Outcome(record.id, record.path, (f"{record.id} was looked at on {today}.{again}",))


def later_day(today: str, typed: str) -> str:
    """A date, or a number of days or weeks from today, as in `10d` and `2w`."""
    if not typed.strip():
        return ""
    if ahead := re.fullmatch(r"\+?([1-9]\d{0,2}) ?(?:(?P<weeks>w(?:eeks?)?)|d(?:ays?)?)", typed.strip().lower()):
        return (date.fromisoformat(today) + timedelta(int(ahead[1]) * (7 if ahead["weeks"] else 1))).isoformat()
    found = find_date(typed)
    if not found or not found.iso:
        raise Misused(found.problem if found else f"“{typed}” is not a date. Write it as YYYY-MM-DD, or as 10d or 2w.")
    if found.iso <= today:
        raise Misused(f"{found.iso} is not after today, {today}. Give a later date.")
    return found.iso


def _set_day(planner: RecordPlanner, record: Record, role: str, label: str, day: str) -> None:
    """The new date is spelled as the old one was. Who looked last time, and what they said, is not true of today."""
    document = planner.open(record)
    field = document.field(role)
    if not field:
        planner.edit(record.path, [edits.add_field(document, label, Raw(day))])
    elif (old := find_date(field.value)) and (
        role == "review_by" or field.value.partition(" (earlier: ")[0] == old.span.of(field.value)
    ):
        written = old.span.of(field.value)
        splices = edits.edit_value(document, field, [Splice(*old.span, written_like(day, written))])
        planner.edit(record.path, splices, dropped=written)
    else:
        kept = f"earlier: {field.value}" if role == "last_reviewed" else field.value
        value = Raw(day) if edits.is_blank(field) else f"{day} ({kept})"
        planner.edit(record.path, [edits.set_value(document, field, value)], dropped=field.value)
