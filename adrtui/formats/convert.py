"""Moving a Markdown record to MADR. Only labels and headings change; every line of prose stays."""

import re

from adrtui.formats.dates import find_date
from adrtui.formats.record import edits
from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import Field
from adrtui.formats.record.reader import status_fields, summarise
from adrtui.formats.status import read_status
from adrtui.formats.vocabulary import normal
from adrtui.model.record import Status
from adrtui.text.plain import listed, one_line
from adrtui.text.spans import Span, Splice, splice, trimmed, whole_lines
from adrtui.text.yaml_edits import Raw

_HEADINGS = {
    "context": "Context and Problem Statement",
    "drivers": "Decision Drivers",
    "alternatives": "Considered Options",
    "decision": "Decision Outcome",
    "consequences": "Consequences",
    "confirmation": "Confirmation",
}


def is_madr(document: Document) -> bool:
    return all(field.form == "front" for field in status_fields(document)) and not _renamed(document)


def to_madr(document: Document) -> str:
    """The record's text as MADR. A status or a date that is in the front matter already stays as it is written."""
    record = summarise(document)
    values = {}
    if fields := status_fields(document):
        word = read_status(fields[0].value).word.of(fields[0].value)
        is_only_a_word = record.status and word and not re.search(r"\d", word)
        values["status"] = one_line(word).lower() if is_only_a_word else record.status
        successors = [each.target for each in record.related("superseded_by") if not each.partial]
        if record.status is Status.SUPERSEDED and not document.field("superseded_by"):
            values["status"] = f"superseded by {listed(dict.fromkeys(successors))}" if successors else "superseded"
    if record.date and document.field("date"):
        values["date"] = Raw(record.date)
    moved = [field for field in [*fields, *document.fields_for("date")] if field.form != "front"]
    agreed = [each for each in moved if each.role == "date" or read_status(each.value).status is record.status]
    removals = [each for field in agreed for each in _removal(document, field, record.date)]
    document = Document(document.path, splice(document.text, [*removals, *_renamed(document)]))
    for role, value in values.items():
        if value and not any(each.form == "front" for each in document.fields_for(role)):
            document = Document(document.path, splice(document.text, [edits.add_key(document, role, value)]))
    return document.text


def replaced_labels(document: Document) -> str:
    """The words that a conversion says in MADR's way instead: headings, two labels, and the spelling of the date."""
    headings = [Span(each.start, each.end).of(document.text) for each in _renamed(document)]
    labels = [field.label for field in document.fields if field.role in ("status", "date")]
    dates = [found.span.of(each.value) for each in document.fields_for("date") if (found := find_date(each.value))]
    return " ".join([*headings, *labels, *dates])


def _renamed(document: Document) -> list[Splice]:
    taken = {normal(heading.text) for heading in document.sections}
    splices = []
    for heading, role in zip(document.sections, document.roles, strict=True):
        name = _HEADINGS.get(role)
        plain = not re.search(r"[(:]", heading.text)  # A heading with a remark in it is the author's prose.
        if name and plain and heading.level <= document.top_level and normal(name) not in taken:
            marked = document.prose[heading.start : heading.end].strip() != heading.text
            splices.append(heading.span.replaced(name if marked else f"## {name}"))
            taken.add(normal(name))
    return splices


def _removal(document: Document, field: Field, date: str | None) -> list[Splice]:
    """Remove a field only if front matter will say all that it said."""
    if field.role == "status":
        stated = read_status(field.value)
        span = stated.word if stated.status is not Status.OTHER else Span(0, 0)
    else:
        found = find_date(field.value)
        span = found.span if found and date and found.iso == date else Span(0, 0)
    start = field.span.start if field.form == "section" else field.start
    line = whole_lines(document.text, Span(start, field.span.end))
    rest = line.of(document.text).replace(span.of(field.value), "", 1).replace(field.label, "", 1)
    if not span.end or re.search(r"[^\W_]", rest) or field.form in ("column", "row"):
        return []
    heading = next((each for each in document.sections if each.start == field.start), None)
    if heading and trimmed(document.text, *document.own_body(heading)) == trimmed(document.text, *line):
        return [Splice(heading.start, document.own_body(heading).end, "")]
    blank = re.compile(r"[ \t]*\r?\n").match(document.text, line.end)
    alone = document.text.endswith(("\n\n", "\n\r\n"), 0, line.start)
    return [Splice(line.start, blank.end() if blank and alone else line.end, "")]
