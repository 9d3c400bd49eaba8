"""Filling a template. Everything is spliced in one pass, so a title is never mistaken for a token."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from adrtui.formats.learning import heading_for
from adrtui.formats.record import edits
from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import RELATION_ROLES, Field
from adrtui.formats.record.reader import status_fields
from adrtui.formats.record.relations import read_relations
from adrtui.formats.record.titles import split_title
from adrtui.formats.restating import bare, restated, status_word
from adrtui.formats.status import Wording, read_status
from adrtui.formats.vocabulary import word_for
from adrtui.model.names import file_name
from adrtui.model.record import Status
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, Splice, splice
from adrtui.text.yaml_edits import Raw

_BRACED = r"(?:\{\{ ?\.?|\$\{)(?P<braced>(?i:number|digits|title|date|status|id|slug|stem))(?: ?\}\}|\})"
"""As in `{{title}}`, `{{ .Title }}` and `${title}`."""
_TOKEN = lazy_pattern(rf"\b(?P<bare>NUMBER|TITLE|DATE|STATUS)\b|{_BRACED}")
_BRACED_TOKEN = lazy_pattern(rf"(?P<bare>){_BRACED}")
_SAMPLE_ID = lazy_pattern(
    r"""(?P<prefix>
        (?: [a-z]{1,16}+ - ){0,3}? adr              # ADR, TD-ADR
        (?: - [a-z]{1,16}+ (?=-[\dnx]++\b) )? [- ]?  # ADR-SEC-
      | r-                                          # a risk
    )
    (?P<digits> \d++n? | n{2,}+ | x{2,}+ ) \b       # 000, 000N, NNNN, XXX
    (?P<rest> [:.]? \  (?:[-–—]\ )? )?              # what separates it from the title
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Values(NamedTuple):
    """What a new record's template is filled with."""

    path: str
    number: int
    title: str
    slug: str
    date: str
    heading: str | None
    """The log's own pattern for what precedes a title, if it has one."""
    wording: Wording


def fill(template: str, values: Values, learned: bool = False, prefer_log_heading: bool = False) -> Document:
    """The new record that a template gives, with its title, number, date and the status Proposed.

    A `learned` template was made from records, where STATUS in capitals is a heading and not a token.
    """
    document = Document(values.path, template)
    name = file_name(values.path)
    token = _BRACED_TOKEN if learned else _TOKEN
    wording = values.wording._replace(language=values.wording.language or document.language)
    values = values._replace(wording=wording)
    proposed = status_word(Status.PROPOSED, wording)
    words = {
        "number": str(values.number),
        "digits": name.digits or str(values.number).zfill(4),
        "title": values.title,
        "date": values.date,
        "status": proposed,
        "id": name.id,
        "slug": values.slug,
        "stem": name.stem,
    }

    def filled(text: str) -> str:
        return token.sub(lambda found: words[(found["bare"] or found["braced"]).lower()], text)

    wanted = list(_heading(document, values, prefer_log_heading, filled))
    for field in document.fields:
        wanted += _field(document, field, values, filled(field.value))
    wanted += [Splice(*found.span(), filled(found[0])) for found in token.finditer(template)]
    splices: list[Splice] = []  # Where two would overlap, the earlier one wins.
    for candidate in [*wanted, *_own_id_mentions(document, values)]:
        if not any(candidate.start < each.end and each.start < candidate.end for each in splices):
            splices.append(candidate)
    document = Document(values.path, splice(template, splices))
    if not status_fields(document):
        document = Document(values.path, splice(document.text, [_new_status(document, proposed, wording)]))
    return document


def _new_status(document: Document, proposed: str, wording: Wording) -> Splice:
    if document.front:
        return edits.add_key(document, "status", proposed.lower())
    label = word_for("fields", "status", wording.language).capitalize()
    if any(field.role in ("date", "created") for field in document.fields) or not document.title:
        return edits.add_field(document, label, proposed)
    return edits.add_under_title(document, f"{label}: {proposed}")


def _heading(document: Document, values: Values, prefer_log: bool, filled: Callable[[str], str]) -> Iterator[Splice]:
    if not (title := document.title):
        return
    has_title = values.title in filled(title.text) and filled(title.text) != title.text
    if values.heading is not None and (prefer_log or not has_title):
        text = heading_for(values.heading, values.number) + values.title
    elif (sample := _SAMPLE_ID.match(title.text)) and sample["rest"]:
        text = f"{sample['prefix']}{str(values.number).zfill(len(sample['digits']))}{sample['rest']}{values.title}"
    else:
        text = filled(title.text) if has_title else values.title
    name = file_name(values.path)
    if text == values.title and name.digits and split_title(text, name).prefix:
        text = f"{name.id}: {text}"  # Or the title's own first word would be taken for the record's number.
    text = text.replace(values.title, document.markup.literal(values.title))
    written = document.prose[title.start : title.end]
    if "\n" in written:
        end = title.start + len(written.rstrip())
        yield Splice(title.start, end, document.markup.heading(title.level, text, written))
    else:
        if text.endswith(" #") and document.markup.suffix == ".md":
            text += " #"  # Markdown drops a heading's last `#`, so the title's own needs another after it.
        yield title.span.replaced(text)


def _field(document: Document, field: Field, values: Values, filled: str) -> list[Splice]:
    if re.fullmatch(r"\{(?:status|date)\}", field.value) and field.form == "line" and document.markup.suffix == ".adoc":
        return []
    value: str | None = None
    has_tokens = filled != field.value
    if field.role == "status":
        value = _proposed(field, values, filled)
    elif field.role in ("date", "created", "updated") and "accepted" not in field.label.lower() and field.value:
        value = Raw(values.date) if re.fullmatch(r"[\d./-]+", values.date) else values.date
    elif field.role == "title" and not (has_tokens and values.title in filled):
        value = values.title
        if values.heading and _SAMPLE_ID.match(field.value):
            value = heading_for(values.heading, values.number) + values.title
    elif field.role == "id" and not has_tokens and not field.span.of(document.text).startswith("{{"):
        value = _own_id(field.value, values)
    elif field.label == "relations" and field.node:
        value = Raw("[]")
    elif field.role in RELATION_ROLES and any(
        each.line == document.line(field.start) for each in read_relations(document)
    ):
        value = Raw("null") if field.node else ""  # A sample that points at no real record.
    elif field.node and _TOKEN.fullmatch(field.span.of(document.text)):
        token = field.span.of(document.text).strip("{}$. ").lower()
        value = {"number": Raw(values.number), "digits": Raw(file_name(values.path).digits)}.get(token, filled)
    elif field.node and has_tokens:
        value = filled
    return [] if value is None else [edits.set_value(document, field, value)]


def _proposed(field: Field, values: Values, filled: str) -> str:
    """The word for Proposed inside whatever decorates the value, without the remarks that follow it."""
    stated = read_status(filled)
    wording = values.wording
    if stated.status in (None, Status.OTHER) or stated.word.start == stated.word.end or filled.strip("{}") != filled:
        word = status_word(Status.PROPOSED, wording)
        return word.lower() if field.form == "front" and not wording.words else word
    value = filled if "{{date}}" in field.value else bare(filled)
    if stated.status is Status.PROPOSED and stated.word.of(filled).lower().startswith("propos"):
        return value
    return restated(value, Status.PROPOSED, wording)


def _own_id(sample: str, values: Values) -> str:
    """The new record's id in the shape of a sample: `ADR-000-short-title` becomes `ADR-005-its-slug`."""
    if sample.isdecimal():
        return Raw(str(values.number).zfill(len(sample)))
    found = _SAMPLE_ID.match(sample)
    if not found:
        return file_name(values.path).id
    digits = str(values.number).zfill(len(found["digits"]))
    return found["prefix"] + digits + (f"-{values.slug}" if found.end("digits") < len(sample) else "")


def _own_id_mentions(document: Document, values: Values) -> Iterator[Splice]:
    """Anchors and includes that are named after the template's own sample id."""
    field = document.field("id")
    if not field:
        return
    found = _SAMPLE_ID.match(field.value)
    if found and found.end("digits") < len(field.value):
        for mention in re.finditer(re.escape(field.value), document.text, re.IGNORECASE):
            yield Span(*mention.span()).replaced(_own_id(mention[0], values))
