"""Changing a record's status. What the old status said beyond its word stays in the record, as history."""

import re

from adrtui.formats.record import edits
from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import Field
from adrtui.formats.record.reader import status_fields
from adrtui.formats.restating import bare, has_remark, restate, status_word
from adrtui.formats.status import Wording, read_status
from adrtui.formats.vocabulary import word_for
from adrtui.model.names import is_section
from adrtui.model.record import Status
from adrtui.text.plain import one_line
from adrtui.text.spans import Splice, insert, line_end, splice
from adrtui.text.tables import escape_cell


def set_status(
    document: Document, status: Status, wording: Wording, successor: tuple[str, str] = ("", ""), suffix: str = ""
) -> list[Splice]:
    """Change the status wherever it is stated. `successor` is its plain id and its link."""
    wording = wording._replace(language=document.language)
    successor_id, successor_link = successor
    splices = []
    fields = status_fields(document)
    in_the_body_too = any(
        each.form != "front" and read_status(each.value).status not in (None, Status.OTHER) for each in fields
    )
    for at, field in enumerate(fields):
        if at and read_status(field.value).status in (None, Status.OTHER):
            continue
        plain = field.form in ("front", "attribute") or document.text[field.span.start - 1] == '"'
        own_field = any(each.form == field.form for each in document.fields_for("superseded_by"))
        # A link cannot stand in code, nor in reStructuredText's emphasis. The caller then gives it a line of its own.
        nested = "`" in bare(field.value) or (document.markup.suffix == ".rst" and field.value.startswith("*"))
        # Front matter is often held to a schema's list of words, so the body names the successor where it can.
        only_the_word = field.form == "front" and in_the_body_too
        named = successor_id if plain else successor_link
        if own_field or nested or only_the_word:
            named = ""
        if field.form in ("row", "column"):
            named = escape_cell(named)
        words = (status, wording, named, "" if plain else suffix)
        if _has_a_comment_about_it(document, field):
            # The comment stays behind the old value, which moves to a key of its own.
            splices += edits.edit_value(document, field, restate(field.value, *words))
            splices.append(insert(field.span.end, f"\nprevious_status: {field.span.of(document.text)}"))
        elif has_remark(field.value) or _has_items_below(document, field):
            new = splice(bare(field.value), restate(bare(field.value), *words))
            splices += replace_keeping_history(document, field, new)
        else:
            splices += edits.edit_value(document, field, restate(field.value, *words))
    return splices


def _has_a_comment_about_it(document: Document, field: Field) -> bool:
    """As `status: accepted # by Jane, 2024-03-09` has. A comment that lists the possible statuses is not one."""
    if field.form != "front" or has_remark(field.value) or document.field("previous"):
        return False
    rest = document.text[field.span.end : line_end(document.text, field.span.end)].strip()
    return rest.startswith("#") and "|" not in rest and bool(re.search(r"\d{4}|@\w|#\d|^# ?by ", rest))


def _has_items_below(document: Document, field: Field) -> bool:
    """Items that hang under a status line belong to that status."""
    if field.form != "line" or not document.prose.startswith(("- ", "* "), field.start):
        return False
    end = line_end(document.prose, field.span.end)
    return bool(re.match(r"\n {2,8}[-*] ", document.prose[end : end + 12]))


def replace_keeping_history(document: Document, field: Field, new: str) -> list[Splice]:
    """Put a new value in a status field, and the whole of the old one on a line of its own."""
    label = word_for("fields", "previous", "en" if field.form == "front" else document.language)
    label = label[0].upper() + label[1:]
    old = one_line(field.value)
    if field.form == "section":
        start = field.span.start
        if field.value.startswith(("- ", "* ")):
            bullet = field.value[:2]
            return [Splice(start, start + len(bullet), f"{new}\n{bullet}{label}: ")]
        if field.value.startswith("> "):
            return [Splice(start, start + 2, f"{new}\n>\n> {label}: ")]
        return [insert(start, f"{new}\n\n{label}: ")]
    change = edits.set_value(document, field, new)
    if field.form == "front":
        earlier = next((each for each in document.fields_for("previous") if each.form == "front"), None)
        if earlier:
            return [change, edits.set_value(document, earlier, f"{earlier.value}; {old}")]
        key = label.replace(" ", "_")
        return [change, edits.add_key(document, key if field.label.istitle() else key.lower(), old, field)]
    if field.form in ("line", "row", "attribute"):
        if field.form == "line":
            old = field.span.of(document.text)  # As it was wrapped.
        alone = not any(0 < each.start - line_end(document.text, field.span.end) < 3 for each in document.fields)
        line = edits.sibling_line(document, field, label, old, alone)
        # A later field on the same line may wrap, and must not be cut in two.
        end = max(each.span.end for each in document.fields if each.start == field.start)
        return [change, insert(line_end(document.text, end), line)]
    return [change, edits.add_to_status(document, f"{label}: {old}")]


def add_status(
    document: Document, model: Document, status: Status, wording: Wording, successor: tuple[str, str]
) -> Splice:
    """A status for a record that states none, in the form that `model` has."""
    like = next(iter(status_fields(model)), None)
    if is_section(document.path) and not is_section(model.path):
        like = None  # A template for whole files says nothing about the sections of one.
    in_front = bool(like and like.form == "front" and (document.front or document.markup.suffix == ".md"))
    successor_id, successor_link = successor
    named = successor_id if in_front else successor_link
    word = status_word(status, wording._replace(language=document.language), named)
    if empty := status_fields(document):
        return edits.set_value(document, empty[0], word)
    if in_front:
        return edits.add_key(document, "status", word[0].lower() + word[1:])
    if like and like.form == "line" and model.markup is document.markup:
        lead = model.text[like.start : like.span.start].lstrip("\ufeff")
        return edits.append_to(document, document.preamble, lead + word)
    label = like.label if like and like.form == "section" else word_for("fields", "status", document.language).title()
    if not document.sections or (is_section(document.path) and not like):
        return edits.add_under_title(document, f"{label}: {word}")
    heading = edits.heading_like(document, document.top_level, label)
    return edits.append_to(document, document.preamble, f"{heading}\n\n{word}")
