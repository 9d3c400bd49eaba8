"""Splices that add a relation to a record, or mark its relations as reviewed."""

import re
from typing import NamedTuple

from adrtui.formats.record import edits
from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import Field
from adrtui.formats.record.reader import status_fields, summarise
from adrtui.formats.record.targets import UNREVIEWED
from adrtui.formats.record.titles import split_title
from adrtui.formats.vocabulary import word_for
from adrtui.model.log import href_to
from adrtui.model.names import CITATION, file_name, is_section
from adrtui.model.record import RELATION_TYPES, Status
from adrtui.text import yaml_edits
from adrtui.text.plain import one_line
from adrtui.text.spans import Splice


class Citation(NamedTuple):
    """A target in two forms: for front matter, and for the body."""

    id: str
    link: str


def cite(target: Document, source: Document) -> Citation:
    record, name = summarise(target), file_name(target.path)
    heading = split_title(target.title.text if target.title else "", name)
    # A heading whose number is not the file's must not be copied into a label.
    prefix = "" if heading.digits and name.digits and int(heading.digits) != name.number else heading.prefix
    numbered = bool(name.digits) and not (name.has_house_prefix and record.alias)
    # Outside a link, a record is read for ADR and for its own abbreviation alone.
    bare_id = record.id if name.own_word == file_name(source.path).own_word else name.common_id
    plain = record.alias if CITATION.match(record.alias) or (record.alias and not numbered) else bare_id
    if prefix[:1].isdigit() or (not numbered and not record.alias):
        label = prefix + record.title
    else:
        label = record.id if numbered else record.alias
    if is_section(target.path) and not record.anchor:
        return Citation(plain, plain)
    return Citation(plain, source.markup.link(label, href_to(record, source.path)))


def add_relation(
    document: Document, kind: str, target: Citation, rationale: str = "", review: bool = False
) -> list[Splice]:
    """Store the outgoing side of a relation where this record keeps such things."""
    typed = next((field for field in document.fields if field.form == "front" and field.label == "relations"), None)
    field = document.field(kind)
    statuses = status_fields(document)
    in_front = bool(statuses) and statuses[0].form == "front"
    plain = not rationale and not review
    if field and not rationale and (plain or kind in ("supersedes", "superseded_by", "depends_on")):
        return [edits.append_value(document, field, target.id if field.form in ("front", "attribute") else target.link)]
    # A kind such as `amends` is not among the types of a `relations:` list, and always has a field of its own.
    if kind in RELATION_TYPES and (typed or (in_front and not (plain and kind in ("supersedes", "depends_on")))):
        entry = {"type": kind, "target": target.id} | ({"rationale": one_line(rationale)} if rationale else {})
        if review:
            entry |= {"status": "proposed", "reviewed": yaml_edits.Raw("false")}
        elif typed and _relations_have_a_status(document, typed):
            entry["status"] = "accepted" if summarise(document).status is Status.ACCEPTED else "proposed"
        if typed and typed.key and typed.node:
            return yaml_edits.append_entry(document.text, typed.key, typed.node, entry)
        return [edits.add_key(document, "relations", "\n" + yaml_edits.block_entry(entry, "  "))]
    label = word_for("relations", kind, edits.language_of_new_labels(document))
    return [edits.add_field(document, label, target.id, "" if in_front else target.link + _remarks(rationale, review))]


def _relations_have_a_status(document: Document, typed: Field) -> bool:
    entries = typed.node.items() if typed.node else ()
    return bool(document.field("reviewed")) or any(entry.get("status") for entry in entries)


def add_labelled_link(document: Document, label: str, target: Citation) -> Splice:
    """A link in the author's own words, as adr-tools writes one."""
    return edits.add_to_status(document, f"{one_line(label)} {target.link}")


def _remarks(rationale: str, review: bool) -> str:
    return (UNREVIEWED if review else "") + (f" — {one_line(rationale)}" if rationale else "")


def mark_reviewed(document: Document) -> list[Splice]:
    """The record and each of its relations become reviewed, and each relation accepted."""
    splices = [
        edits.set_value(document, field, yaml_edits.Raw("true"))
        for field in document.fields_for("reviewed")
        if field.value.lower() == "false"
    ]
    relations = document.front.root.get("relations") if document.front else None
    entries = relations.items() if relations else ()
    new = {("reviewed", "false"): yaml_edits.Raw("true"), ("status", "proposed"): "accepted"}
    for entry in entries:
        for key, node in entry.pairs():
            if value := new.get((key.text, node.text.lower())):
                splices.append(yaml_edits.replace_value(document.text, key, node, value))
    unreviewed = {relation.line for relation in summarise(document).relations if relation.reviewed is False}
    marks = re.finditer(re.escape(UNREVIEWED), document.prose)
    return splices + [Splice(*mark.span(), "") for mark in marks if document.line(mark.start()) in unreviewed]
