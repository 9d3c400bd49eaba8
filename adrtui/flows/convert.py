"""Convert one record to MADR, and bring adr-tools' old dates up to ISO."""

import re

from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.questions import approved, refuse_for_one_file
from adrtui.formats.convert import is_madr, replaced_labels, to_madr
from adrtui.formats.dates import find_date
from adrtui.model.errors import Unsupported
from adrtui.model.messages import Message, Suggestion
from adrtui.model.names import is_section
from adrtui.model.record import Record
from adrtui.model.steps import Say
from adrtui.repository.repository import Repository
from adrtui.text.markups import MARKDOWN
from adrtui.text.plain import counted


def is_worth_converting(repository: Repository, record: Record) -> bool:
    """Whether to offer it on an edit: there is no bulk migration."""
    if not repository.config.style.startswith("madr") or not record.readable or is_section(record.path):
        return False
    document = repository.document_or_empty(record.path)
    return document.markup.name == MARKDOWN.name and not is_madr(document) and to_madr(document) != document.text


def convert(wanted: str, repository: Repository) -> Flow:
    record = repository.find(wanted)
    if is_section(record.path):
        refuse_for_one_file(record.path, "`adr convert`")
    planner = RecordPlanner(repository, f"Convert {record.id}")
    document = planner.open(record)
    if document.markup.name != MARKDOWN.name:
        raise Unsupported(f"{record.id} is {document.markup.name}, and only Markdown converts to MADR.")
    if document.front and document.front.errors:
        raise Unsupported(
            Message(
                "{problem} Correct that first, with {edit}.",
                problem=record.problems[0].text,
                edit=Suggestion("edit", record.id),
            )
        )
    planner.intent.drop(record.path, replaced_labels(document))
    planner.put(record.path, to_madr(document))
    if not planner.changed:
        return Outcome(record.id, record.path, (f"{record.id} is MADR already.",))
    question = f"Convert {record.label} to MADR?"
    if not (yield from approved(planner, question, "Yes — convert it", "Leave it as it is", flag="--yes")):
        return DECLINED
    return Outcome(record.id, record.path, (f"{record.id} is now MADR.",))


def upgrade_dates(repository: Repository) -> Flow:
    """Early adr-tools wrote DD/MM/YYYY. Running this is the user's word that such dates are day first."""
    planner = RecordPlanner(repository, "Upgrade dates")
    for record in repository.require_log().records:
        if record.readable and re.search(r"\d\d/\d\d/\d{4}", repository.text_or_empty(record.path)):
            field = planner.open(record).field("date")
            if field and re.fullmatch(r"\d\d/\d\d/\d{4}", field.value):
                day = find_date(field.value.replace("/", "."))
                if day and day.iso:
                    planner.intent.may_change[record.path].add("date")
                    planner.edit(record.path, [field.span.replaced(day.iso)])
                else:
                    yield Say(
                        Message(
                            "{path:path}: {value} is not a DD/MM/YYYY date, and is left as it is.",
                            path=record.path,
                            value=field.value,
                        ),
                        "warning",
                    )
    if planner.changed and not (
        yield from approved(planner, f"Rewrite {counted(len(planner.changed), 'date')} as ISO?")
    ):
        return DECLINED
    return Outcome(report=(f"{counted(len(planner.changed), 'date')} rewritten.",))
