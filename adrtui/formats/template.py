"""Filling a template. Everything is spliced in one pass, so a title is never mistaken for a token."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from adrtui.formats.habits import heading_for
from adrtui.formats.record import edits
from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import RELATION_ROLES, Field
from adrtui.formats.record.reader import status_fields
from adrtui.formats.record.relations import read_relations
from adrtui.formats.restating import restate
from adrtui.formats.status import Wording, read_status
from adrtui.model.names import file_name
from adrtui.model.record import Status
from adrtui.text.spans import Span, Splice, splice
from adrtui.text.yaml_edits import Raw

_TOKEN = (
    r"\b(?P<bare>NUMBER|TITLE|DATE|STATUS)\b"
    r"|(?:\{\{ ?\.?|\$\{)(?P<braced>(?i:number|digits|title|date|status|id|slug))(?: ?\}\}|\})"
)
_SAMPLE_ID = r"(?i)(?P<prefix>(?:[a-z]+-)*?adr(?:-[a-z]+(?=-[\dnx]+\b))?[- ]?|r-)(?P<digits>\d+n?|n{2,}|x{2,})\b"


class Values(NamedTuple):
    path: str
    number: int
    title: str
    slug: str
    date: str
    heading: str | None
    """The log's own pattern for what precedes a title, if it has one."""
    wording: Wording


def fill(template: str, values: Values, prefer_log_heading: bool = False) -> Document:
    document = Document(values.path, template)
    name = file_name(values.path)
    proposed = splice("", restate("", Status.PROPOSED, values.wording))
    words = {
        "number": str(values.number),
        "digits": name.digits or str(values.number),
        "title": values.title,
        "date": values.date,
        "status": proposed,
        "id": name.id,
        "slug": values.slug,
    }

    def filled(text: str) -> str:
        return re.sub(_TOKEN, lambda token: words[(token["bare"] or token["braced"]).lower()], text)

    wanted = list(_heading(document, values, prefer_log_heading, filled(document.title.text) if document.title else ""))
    for field in document.fields:
        wanted += _field(document, field, values, filled(field.value))
    wanted += [Splice(*token.span(), filled(token[0])) for token in re.finditer(_TOKEN, template)]
    splices: list[Splice] = []
    for candidate in [*wanted, *_own_id_mentions(document, values)]:
        if not any(candidate.start < each.end and each.start < candidate.end for each in splices):
            splices.append(candidate)
    document = Document(values.path, splice(template, splices))
    if not status_fields(document):
        added = (
            edits.add_key(document, "status", proposed.lower())
            if document.front
            else edits.add_field(document, "Status", proposed)
        )
        document = Document(values.path, splice(document.text, [added]))
    return document


def _heading(document: Document, values: Values, prefer_log: bool, filled: str) -> Iterator[Splice]:
    if not (title := document.title):
        return
    tokens = re.search(_TOKEN, title.text) and values.title in filled
    if values.heading is not None and (prefer_log or not tokens):
        text = heading_for(values.heading, values.number) + values.title
    elif sample := re.match(rf"{_SAMPLE_ID}(?P<rest>[:.]? (?:[-–—] )?)", title.text):
        text = f"{sample['prefix']}{str(values.number).zfill(len(sample['digits']))}{sample['rest']}{values.title}"
    else:
        text = filled if tokens else values.title
    written = document.prose[title.start : title.end]
    if "\n" in written:
        end = title.start + len(written.rstrip())
        yield Splice(title.start, end, document.markup.heading(title.level, text, written))
    else:
        yield title.span.replaced(text + (" #" if text.endswith(" #") and document.markup.suffix == ".md" else ""))


def _field(document: Document, field: Field, values: Values, filled: str) -> list[Splice]:
    if re.fullmatch(r"\{(?:status|date)\}", field.value) and field.form == "line":
        return []
    value: str | None = None
    if field.role == "status":
        value = _proposed(field, values.wording, values.date)
    elif field.role in ("date", "created", "updated") and "accepted" not in field.label.lower():
        value = Raw(values.date) if re.fullmatch(r"[\d./-]+", values.date) else values.date
    elif field.role == "title":
        numbered = re.match(_SAMPLE_ID, field.value) and values.heading
        value = heading_for(values.heading or "", values.number) + values.title if numbered else values.title
    elif field.role == "id":
        value = filled if filled != field.value else _own_id(field.value, values)
    elif field.label == "relations" and field.node:
        value = Raw("[]")
    elif field.role in RELATION_ROLES and any(
        each.line == document.line(field.start) for each in read_relations(document)
    ):
        value = Raw("null") if field.node else ""  # A sample that points at no real record.
    elif field.node and (token := re.fullmatch(_TOKEN, field.span.of(document.text))):
        value = Raw(values.number) if "number" in token[0].lower() else filled
    elif field.node and filled != field.value:
        value = filled
    return [] if value is None else [edits.set_value(document, field, value)]


def _proposed(field: Field, wording: Wording, date: str) -> str:
    """The word for Proposed inside whatever decorates the value, without the remarks that follow it."""
    stated = read_status(field.value)
    if stated.status in (None, Status.OTHER) or stated.word.start == stated.word.end:
        word = splice("", restate("", Status.PROPOSED, wording))
        return word.lower() if field.form == "front" and not wording.words else word
    value = field.value
    if "![" not in value and "image:" not in value:
        lead, tail = value[: stated.word.start], value[stated.word.end :]
        tail = re.sub(r"^(\W{1,6})\d{4}-\d\d-\d\d(?=\W{0,3}$)", lambda old: old[1] + date, tail)
        closing = re.match(rf"\W+{re.escape(date)}\W*$|[*_`\]]*(?:\.$)?", tail)
        value = (
            re.sub(r"~~.*~~ *|\d{4}-\d\d-\d\d\W*", "", lead) + stated.word.of(value) + (closing[0] if closing else "")
        )
    if stated.status is Status.PROPOSED and stated.word.of(field.value).lower().startswith("propos"):
        return value
    return splice(value, restate(value, Status.PROPOSED, wording))


def _own_id(sample: str, values: Values) -> str:
    """The new record's id in the shape of a sample: `ADR-000-short-title` becomes `ADR-005-its-slug`."""
    if sample.isdecimal():
        return Raw(str(values.number).zfill(len(sample)))
    found = re.match(_SAMPLE_ID, sample)
    if not found:
        return file_name(values.path).id
    digits = str(values.number).zfill(len(found["digits"]))
    return found["prefix"] + digits + (f"-{values.slug}" if found.end() < len(sample) else "")


def _own_id_mentions(document: Document, values: Values) -> Iterator[Splice]:
    """Anchors and includes that are named after the template's own sample id."""
    field = document.field("id")
    found = field and re.match(_SAMPLE_ID, field.value)
    if field and found and found.end() < len(field.value):
        for mention in re.finditer(re.escape(field.value), document.text, re.IGNORECASE):
            yield Span(*mention.span()).replaced(_own_id(mention[0], values))
