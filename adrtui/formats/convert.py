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
    record = summarise(document)
    successors = record.related("superseded_by")
    status = record.status_text.lower() if record.status is Status.OTHER else record.status
    if record.status is Status.SUPERSEDED and successors and not document.field("superseded_by"):
        status = f"superseded by {successors[0].target}"
    moved = [*status_fields(document), *document.fields_for("date")]
    removals = [each for field in moved if field.form != "front" for each in _removal(document, field, record.date)]
    document = Document(document.path, splice(document.text, [*removals, *_renamed(document)]))
    had_date = any(field.role == "date" for field in moved)
    for role, value in (("status", status), ("date", record.date and had_date and Raw(record.date))):
        field = next((each for each in document.fields_for(role) if each.form == "front"), None)
        if value:
            change = edits.set_value(document, field, value) if field else edits.add_key(document, role, value)
            document = Document(document.path, splice(document.text, [change]))
    return document.text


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
    line = whole_lines(
        document.text, Span(field.span.start if field.form == "section" else field.start, field.span.end)
    )
    rest = line.of(document.text).replace(span.of(field.value), "", 1).replace(field.label, "", 1)
    if not span.end or re.search(r"[^\W_]", rest) or field.form in ("column", "row"):
        return []
    heading = next((each for each in document.sections if each.start == field.start), None)
    if heading and trimmed(document.text, *document.own_body(heading)) == trimmed(document.text, *line):
        return [Splice(heading.start, document.own_body(heading).end, "")]
    blank = re.compile(r"[ \t]*\r?\n").match(document.text, line.end)
    alone = document.text.endswith(("\n\n", "\n\r\n"), 0, line.start)
    return [Splice(line.start, blank.end() if blank and alone else line.end, "")]
