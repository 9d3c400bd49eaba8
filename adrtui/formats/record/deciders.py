"""Naming one more decider, in the form that a record lists its deciders in."""

import re

from adrtui.formats.record import edits
from adrtui.formats.record.document import Document
from adrtui.formats.record.people import people
from adrtui.text.spans import Splice, insert, line_end, line_start
from adrtui.text.yaml_edits import flow_list, scalar


def add_decider(document: Document, name: str) -> list[Splice]:
    """Nothing changes if the record names them already."""
    field, status, text = document.field("deciders"), document.field("status"), document.text
    if not field and status and status.form == "front":
        return [edits.add_key(document, "decision-makers", flow_list([name]))]
    if not field:
        return [edits.add_field(document, "Deciders", name)]
    end = edits.item_end(document, field)
    below = text[line_end(text, field.span.end) : end]
    is_a_table = field.form == "section" and field.value.startswith("|")
    named = [*people(field), *(each.strip(" \t*+-") for each in below.splitlines())]
    named += [each.strip() for each in re.split(r"[|\n]", field.value)] if is_a_table else []
    if name.casefold() in map(str.casefold, named):
        return []
    if is_a_table:  # What belongs in its other columns is not known, so the name goes below it.
        return [insert(line_end(text, field.span.end), f"\n\n{name}")]
    if field.node and field.node.kind == "list":
        return [edits.append_value(document, field, name)]
    bullet = re.match(r"[ \t]*+[-*+]++ ", text[line_start(text, end) : end])
    if bullet and (below or (field.form == "section" and people(field))):
        return [insert(end, f"\n{bullet[0]}{name}")]
    if not people(field):
        return [edits.set_value(document, field, name)]
    if not field.node:
        return [edits.append_value(document, field, name)]
    if field.span.of(text) == field.value and scalar(name) == name:
        return [insert(field.span.end, f", {name}")]
    return [edits.set_value(document, field, f"{field.value}, {name}")]
