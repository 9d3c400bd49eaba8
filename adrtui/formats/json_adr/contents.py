"""A record's text, sorted into the fields of an entry. What fits no field becomes a custom section."""

import re
from collections.abc import Collection, Iterator

from adrtui.formats.dates import find_date
from adrtui.formats.json_adr.entry import Entry, Option
from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import RELATION_ROLES, Field
from adrtui.formats.record.people import people
from adrtui.formats.record.reader import status_fields
from adrtui.formats.restating import has_remark
from adrtui.formats.vocabulary import is_empty, normal, section_role
from adrtui.model.record import Relation
from adrtui.text.plain import one_line
from adrtui.text.spans import Span, Splice, disjoint, line_start, splice, whole_lines

STATUS_NOTES = "Notes on the status"
"""The custom section for whatever a status says beyond its word, such as a condition or a reason."""
OTHER_FIELDS = "Other fields"
"""The custom section for the front matter that the format has no field for."""
_OWN_ROLES = ("status", "date", "title", "tags", "deciders")
_OWN_LABELS = ("consulted", "informed")
_KEYS_OF_A_LINK = {"type", "target", "rationale"}
_LABEL_WORDS = 3
"""A line with a link and at most this many other words states a relation and nothing more."""


def with_contents(
    entry: Entry, document: Document, linked: Collection[Relation], others: Collection[Relation]
) -> Entry:
    """`linked` are the record's relations that the entry's links fully stand for, and `others` the rest."""
    linked_lines = {each.line for each in linked} - {each.line for each in others}
    entry = entry._replace(
        deciders=people(document.field("deciders")),
        consulted=people(_labelled(document, "consulted")),
        informed=people(_labelled(document, "informed")),
    )
    omitted = [*_own_fields(document), *_relation_lines(document, linked_lines), *_title_lines(document)]
    with_more = (each for each in status_fields(document) if _says_more(each, entry, document, linked_lines))
    remarks = [one_line(each.value) for each in with_more]
    labelled = list(_labelled_parts(document))
    custom = {
        entry.title: _text(document, document.preamble, [*omitted, *(whole for _, whole, _ in labelled)]),
        STATUS_NOTES: "\n\n".join(each for each in dict.fromkeys(remarks) if each != entry.status),
    }
    parts = [(label, text) for label, _, value in labelled if (text := _text(document, value, omitted).lstrip(" "))]
    for heading, text in (*parts, *_sections(document, omitted)):
        role, items = section_role(heading), _items(text)
        if role in ("context", "problem") and not entry.context:
            entry = entry._replace(context=text)
        elif role == "decision" and not entry.decision:
            entry = entry._replace(decision=text)
        elif role == "confirmation" and not entry.confirmation:
            entry = entry._replace(confirmation=text)
        elif role == "consequences" and not entry.consequences:
            entry = entry._replace(consequences=items if len(items) > 1 else (text,))
        elif role == "drivers" and items and not entry.decision_drivers:
            entry = entry._replace(decision_drivers=items)
        elif role == "alternatives" and items and not entry.considered_options and not _are_rejected(heading):
            entry = entry._replace(considered_options=tuple(map(Option, items)))
        else:
            name = STATUS_NOTES if role == "status" else heading or entry.title
            custom[name] = f"{custom.get(name, '')}\n\n{text}".strip("\n")
    if rest := document.markup.bullets(list(_other_fields(document, others))):
        custom[OTHER_FIELDS] = f"{custom.get(OTHER_FIELDS, '')}\n\n{rest}".strip("\n")
    return entry._replace(custom_sections={name: text for name, text in custom.items() if text})


def _are_rejected(heading: str) -> bool:
    """The format cannot say that of an option."""
    return "rejected" in normal(heading)


def _labelled(document: Document, label: str) -> Field | None:
    return next((each for each in document.fields if normal(each.label) == label), None)


def _is_own(field: Field) -> bool:
    return field.role in _OWN_ROLES or normal(field.label) in _OWN_LABELS


def _words_beside_links(document: Document, text: str) -> int:
    links = disjoint(each.span for each in document.links_in(text))
    return len(re.findall(r"\w[\w-]*+", splice(text, (each.replaced("") for each in links))))


def _says_more(status: Field, entry: Entry, document: Document, linked_lines: Collection[int]) -> bool:
    if not has_remark(status.value.replace(entry.date, "")) and len(status.value.split()) <= _LABEL_WORDS:
        return False
    if _words_beside_links(document, status.value) > _LABEL_WORDS:
        return True
    return has_remark(status.value) and document.line(status.span.start) not in linked_lines


def _title_lines(document: Document) -> Iterator[Span]:
    """The title, and the anchor that AsciiDoc may have above it."""
    if title := document.title:
        yield Span(title.start, title.end)
        above = whole_lines(document.text, Span(max(0, title.start - 2), max(0, title.start - 2)))
        if above.end <= title.start and above.of(document.text).startswith("[["):
            yield above


def _is_more_than_a_date(field: Field) -> bool:
    found = find_date(field.value) if field.role == "date" else None
    return bool(found and re.search(r"[^\W_]", splice(field.value, [found.span.replaced("")])))


def _own_fields(document: Document) -> Iterator[Span]:
    """What the entry's own fields stand for. A table, or a line with several fields, is kept whole."""
    for field in filter(_is_own, document.fields):
        is_alone = sum(each.start == field.start for each in document.fields) == 1
        # A date with words beside it, and a second list of people, say more than the entry's field does.
        is_covered = field.role == "status" or field is (document.field(field.role) if field.role else field)
        if not is_covered or _is_more_than_a_date(field):
            continue
        if field.form == "section":
            yield field.span
        elif field.form in ("line", "attribute", "badge", "dateline") and is_alone:
            yield whole_lines(document.text, Span(field.start, field.span.end))


def _relation_lines(document: Document, linked_lines: Collection[int]) -> Iterator[Span]:
    """The lines such as `Supersedes [3. Use queues](…)`, under the title or in the status section."""
    status = document.section("status")
    places = [document.preamble, *([document.own_body(status)] if status else [])]
    starts = [each.span.start for each in document.links]
    starts += [each.start for each in document.fields if each.role in RELATION_ROLES and each.form == "line"]
    for start in starts:
        line = whole_lines(document.text, Span(start, start))
        text = line.of(document.text)
        is_in_place = any(each.start <= start < each.end for each in places) and "|" not in text
        if is_in_place and document.line(start) in linked_lines and _words_beside_links(document, text) <= _LABEL_WORDS:
            yield line


def _other_fields(document: Document, relations: Collection[Relation]) -> Iterator[str]:
    """`relations` are those that the links do not stand for."""
    for field in document.fields:
        if not field.node:
            continue
        lines = range(document.line(field.start), document.line(max(field.start, field.span.end - 1)) + 1)
        keys = {key.text for item in field.node.items() for key, _ in item.pairs()}
        is_linked = field.role in RELATION_ROLES or (field.label == "relations" and keys <= _KEYS_OF_A_LINK)
        if is_linked and not any(each.line in lines for each in relations):
            continue
        if (_is_own(field) and not _is_more_than_a_date(field)) or field.role == "id":
            continue
        is_nested = field.node.kind != "scalar" and (keys or field.node.kind != "list")
        value = one_line(field.span.of(document.text) if is_nested else field.value)
        if not is_empty(value) or len(value.split()) > 1:
            yield f"{field.label}: {value}"


def _labelled_parts(document: Document) -> Iterator[tuple[str, Span, Span]]:
    """Where a record has `**Decision:** …` in place of a heading, each such label with its whole part and its value."""
    end = document.preamble.end
    labels = [each for each in document.fields if each.form == "line" and each.start < end]
    labels = [each for each in labels if not document.prose.startswith((" ", "- ", "* ", "+ "), each.start)]
    if document.section("decision") or "decision" not in (section_role(each.label) for each in labels):
        return
    labels = list({each.start: each for each in reversed(labels)}.values())[::-1]
    for label, stop in zip(labels, [*(each.start for each in labels[1:]), end], strict=True):
        if not label.role and not _is_own(label):
            yield label.label, Span(label.start, stop), Span(label.span.start, stop)


def _sections(document: Document, omitted: list[Span]) -> Iterator[tuple[str, str]]:
    """Each main section. MADR has the consequences and the confirmation inside the decision, and they come apart."""
    position = document.preamble.end
    for heading in document.sections:
        if heading.start < position:
            continue
        body = document.body(heading)
        position = body.end
        inner = []
        if section_role(heading.text) == "decision":
            below = (each for each in document.sections if body.start <= each.start < body.end)
            inner = [
                each
                for each in below
                if each.level == heading.level + 1 and section_role(each.text) in ("consequences", "confirmation")
            ]
        apart = [Span(each.start, document.body(each).end) for each in inner]
        texts = [(heading, _text(document, body, [*omitted, *apart]))]
        texts += [(each, _text(document, document.body(each), omitted)) for each in inner]
        yield from ((each.text, text) for each, text in texts if text)


def _text(document: Document, span: Span, omitted: list[Span]) -> str:
    """The words of a span. A link whose target is defined elsewhere in the record gets that target in place."""
    references = (each for each in document.links if each.form == "reference")
    edits = {each.span: f"[{each.label}]({each.target.replace(' ', '%20')})" for each in references}
    edits |= dict.fromkeys(omitted, "")
    inside = sorted((each for each in edits if span.start <= each.start < span.end), key=lambda it: (it.start, -it.end))
    moved = (Splice(each.start - span.start, each.end - span.start, edits[each]) for each in disjoint(inside))
    text = re.sub(r"\r\n?", "\n", splice(span.of(document.text), moved)).rstrip()
    first_word = len(text) - len(text.lstrip())
    return text[line_start(text, first_word) :] if re.search(r"\w", text) else ""


def _items(text: str) -> tuple[str, ...]:
    """The items of a text that is one flat list and nothing else."""
    items: list[str] = []
    for line in filter(str.strip, text.split("\n")):
        if line.startswith(("- ", "* ")):
            items.append(line[2:].strip())
        elif items and line.startswith(" ") and not re.match(r"\s++(?:[-*+] |\d++\. |```|~~~|\|)", line):
            items[-1] += f" {line.strip()}"
        else:
            return ()
    return tuple(filter(None, items))
