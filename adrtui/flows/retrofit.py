"""Retrofit: add the sections that an old record lacks, and change nothing that it has."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from adrtui.flows.accept import accept
from adrtui.flows.engine.flow import DECLINED, Flow, Outcome, Steps
from adrtui.flows.engine.options import options_of
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.new.style_steps import step_type
from adrtui.flows.questions import approved, dependencies, dependencies_field, picker
from adrtui.formats.record import edits, linking
from adrtui.formats.record.document import Document
from adrtui.formats.record.facts import names_in
from adrtui.formats.record.placeholders import BLANK
from adrtui.formats.record.reader import status_fields
from adrtui.formats.record.status_edits import add_status
from adrtui.formats.vocabulary import section_role
from adrtui.model.errors import Blocked
from adrtui.model.messages import Message, Suggestion, bulleted
from adrtui.model.plan import Plan
from adrtui.model.record import Record, Status
from adrtui.model.steps import NO, YES, Approve, Form, FormField, Option, Panel, Say
from adrtui.repository.repository import Repository
from adrtui.text.plain import counted
from adrtui.text.spans import Splice

_STATUSES = (Status.PROPOSED, Status.ACCEPTED, Status.DEPRECATED, Status.SUPERSEDED)
_GOES_AFTER = {"date": ("date", "status"), "engine": ("date", "status"), "dependencies": ("engine", "date", "status")}
"""The sections that stand near the top, each after the first of these that the record has. Any other goes last."""


def missing_sections(planner: RecordPlanner, record: Record) -> dict[str, str]:
    """The required sections that the record lacks, each with its severity."""
    conventions, present = planner.conventions(record), names_in(planner.open(record))
    missing = {"Status": "BLOCKING"} if record.status is None or not record.status_text else {}
    for name, spellings in conventions.required_spellings.items():
        if present.isdisjoint(spellings) and "status" not in spellings:
            missing[name] = conventions.required_sections[name]
    return missing


class RetrofitOptions(NamedTuple):
    status: str = ""


def retrofit(wanted: str, repository: Repository) -> Flow:
    """Add what a record lacks. A status of Accepted is handed on to `accept`."""
    given_status = (yield from options_of(RetrofitOptions)).status
    record = repository.find(wanted)
    planner = RecordPlanner(repository, f"Retrofit {record.id}")
    document, missing = planner.open(record), missing_sections(planner, record)
    if mistyped := record.problem("heading"):
        raise Blocked(f"{mistyped.text} Add the space, since a retrofit would give {record.id} a second status.")
    if not missing:
        return Outcome(record.id, record.path, (f"{record.id} has every required section. There is nothing to add.",))
    if "Status" in missing and any(field.value for field in status_fields(document)):
        raise Blocked(
            Message(
                "The status of {record} is “{status_text}”, and a retrofit only adds. Choose one with {edit}.",
                record=record.id,
                status_text=record.status_text,
                edit=Suggestion("edit", record.id),
            )
        )
    present = (
        f"{each.text} (it states none)" if "Status" in missing and section_role(each.text) == "status" else each.text
        for each in document.main_sections
    )
    panels = (
        Panel("Present", bulleted(present) or "(no sections)", is_a_side=True),
        Panel("Missing", bulleted(f"{name} — {severity}" for name, severity in missing.items()), is_a_side=True),
    )
    question = f"Shall I add the {counted(len(missing), 'missing section')}? I will not modify any existing content."
    options = (YES._replace(label="Yes — add them"), NO)
    answer = yield Approve("retrofit", question, Plan(), options, panels=panels, flag="--yes")
    if answer != "yes":
        return DECLINED
    values = yield from _ask_values(planner, record, missing, given_status)
    if given_status and "Status" not in missing:
        yield Say(f"{record.id} already has a status, so --status is not used.", "skipped")
    if "Status" in missing:
        stated = Status(values["status"])
        planner.intent.statuses[record.path] = Status.PROPOSED if stated is Status.ACCEPTED else stated
    planner.intent.may_change[record.path].add("date")
    for name in sorted(missing, key=lambda each: section_role(each) not in ("status", "date")):
        planner.edit(record.path, [_addition(planner, record, name, values)])
    if values.get("by"):
        successor = repository.find(values["by"])
        planner.relate(record, "superseded_by", successor)
        planner.relate(successor, "supersedes", record)
    planner.update_row(planner.as_planned(record), repository.folder_of(record))
    if not (yield from approved(planner, f"Add them to {record.label}?")):
        return DECLINED
    to_accept = partial(accept, record.path, is_a_retrofit=True) if values.get("status") == Status.ACCEPTED else None
    return Outcome(record.id, record.path, (f"Added to {record.id}: {', '.join(missing)}.",), to_accept)


def _ask_values(
    planner: RecordPlanner, record: Record, missing: dict[str, str], given_status: str
) -> Steps[dict[str, Any]]:
    repository = planner.repository
    fields = tuple(_fields(repository, record, missing, given_status))
    values: dict[str, Any] = {}
    if fields:
        values |= yield Form("values", f"What do the missing sections of {record.id} say?", fields)
    if values.get("status") == Status.SUPERSEDED:
        others = [each for each in repository.log.records if each != record]
        field = picker(repository, "by", "Superseded by", others, "--by ID")
        values |= yield Form("successor", f"Which record supersedes {record.id}?", (field,))
        successor = repository.find(values["by"])
        if successor == record or successor.status is not Status.ACCEPTED:
            raise Blocked(f"The successor must be another, accepted record, and {successor.id} {successor.standing}.")
    return values


def _fields(repository: Repository, record: Record, missing: dict[str, str], given_status: str) -> Iterator[FormField]:
    for name in missing:
        role = section_role(name)
        if role == "status":
            options = tuple(Option(each, each.capitalize()) for each in _STATUSES)
            yield FormField(
                "status",
                "Status",
                "choice",
                options=options,
                hint="Accepted goes through accept",
                required=True,
                flag="--status",
            )
        elif role == "dependencies":
            yield dependencies_field(repository, required=given_status.lower() == Status.ACCEPTED)
        elif field := step_type(role).retrofit_field(record):
            yield field
        elif role != "date":
            yield FormField(f"sections.{name}", name, "prose", hint="left empty, it stays a placeholder")


def _addition(planner: RecordPlanner, record: Record, name: str, values: dict[str, Any]) -> Splice:
    repository, document, role = planner.repository, planner.document(record.path), section_role(name)
    if role == "status":
        return _status(planner, record, document, values)
    if role == "date":
        body = f"{repository.today} (retrofit date)"
        if not document.section("status"):
            return edits.add_field(document, "Date", body)
    elif role == "dependencies":
        named = dependencies(repository, values["depends_on"])
        stated = "UNKNOWN" if named is None else ", ".join(each.id for each in named) or "None"
        body = document.markup.table([["Field", "Value"], ["**Depends On**", stated]])
    elif step_type(role).retrofit_field(record):
        body = step_type(role).retrofit_section(repository, document, values) or BLANK
    else:
        body = values[f"sections.{name}"] or BLANK
    return edits.add_section(document, name, body, after=document.section(*_GOES_AFTER.get(role, ())))


def _status(planner: RecordPlanner, record: Record, document: Document, values: dict[str, Any]) -> Splice:
    """In the form that the log's other records have. Accepted is written as Proposed: only accept makes it so."""
    conventions = planner.conventions(record)
    status = Status.PROPOSED if values["status"] == Status.ACCEPTED else Status(values["status"])
    cited = ("", "")
    if values.get("by"):
        cited = linking.cite(planner.open(planner.repository.find(values["by"])), document)
    return add_status(document, conventions.status_model, status, conventions.wording, cited)
