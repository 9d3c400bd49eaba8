"""Adding globs to a record's scope, in the form that the record or its log already has for one."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from adrtui.formats.record import edits
from adrtui.formats.record.document import Document
from adrtui.formats.record.reader import status_fields
from adrtui.formats.record.scope import ScopeField, is_archgates, scope_fields
from adrtui.formats.vocabulary import normal
from adrtui.text import yaml_edits
from adrtui.text.spans import Splice, insert, line_end, line_start, splice
from adrtui.text.tables import escape_cell


class ScopeForm(NamedTuple):
    """How a log writes a scope."""

    label: str = "scope"
    shape: Literal["inline", "list", "maps"] = "inline"
    """On the label's line, as a list below it, or as a list of maps with a `type` and a `pattern`."""


def form_of(document: Document) -> ScopeForm | None:
    """The form of the scope that a record declares, if it declares any."""
    declared = next((each for each in scope_fields(document) if each.patterns), None)
    if not declared:
        return ScopeForm("files") if is_archgates(document) else None
    node = declared.field.node
    if node and any(item.kind == "map" for item in node.items()):
        return ScopeForm(declared.field.label, "maps")
    is_a_list = (node.kind == "list" and node.style != "flow") if node else _is_below(document, declared)
    return ScopeForm(declared.field.label, "list" if is_a_list else "inline")


def with_globs(document: Document, globs: Sequence[str], usual: ScopeForm) -> tuple[Document, str]:
    """The record with these globs added, and the words that gave way to them. `!` marks an exclusion."""
    dropped = ""
    for glob in globs:
        home = _home(document, usual)
        dropped += f" {home.field.value}" if home and not home.patterns else ""
        splices = _added_to(document, home, glob, usual) if home else [_new_field(document, glob, usual)]
        document = Document(document.path, splice(document.text, splices))
    return document, dropped


def _home(document: Document, usual: ScopeForm) -> ScopeField | None:
    """The field that has globs already, or else one that is kept for them and stands empty."""
    fields = scope_fields(document)
    kept_for_them = (each for each in fields if normal(each.field.label) == normal(usual.label) and _is_free(each))
    return next((each for each in fields if each.patterns), None) or next(kept_for_them, None)


def _is_free(scope: ScopeField) -> bool:
    node = scope.field.node
    if node and node.kind != "scalar":
        return node.kind == "list" and all(item.get("type") for item in node.children)
    return scope.value == scope.field.span and edits.is_blank(scope.field)


def _added_to(document: Document, home: ScopeField, glob: str, usual: ScopeForm) -> list[Splice]:
    field, text = home.field, document.text
    if field.key and field.node:
        if (form_of(document) or usual).shape == "maps" or any(item.kind == "map" for item in field.node.items()):
            return yaml_edits.append_entry(text, field.key, field.node, _entry(glob))
        if field.node.kind == "list" and field.node.children:
            return [yaml_edits.append_item(text, field.key, field.node, glob)]
        stated = [each.written for each in home.patterns]
        return [edits.set_value(document, field, yaml_edits.flow_list([*stated, glob]))]
    if not home.patterns:
        return [edits.set_value(document, field, _literal(document, glob))]
    # A list of globs without backticks stays one, since only what is in backticks is read once any is.
    written = _literal(document, glob) if "`" in home.value.of(text) else glob
    if _is_below(document, home):
        last = text[line_start(text, home.value.end) : home.value.end]
        bullet = last[: len(last) - len(last.lstrip()) + 2]
        return [insert(line_end(text, home.value.end), f"\n{bullet}{written}")]
    return [insert(home.value.end, f", {escape_cell(written) if field.form in ('row', 'column') else written}")]


def _new_field(document: Document, glob: str, usual: ScopeForm) -> Splice:
    taken = {normal(each.field.label) for each in scope_fields(document)}
    # The usual label may already say something else here, as in `scope: component`.
    label = next((each for each in (usual.label, "paths", "files", "globs") if normal(each) not in taken), "governs")
    statuses = status_fields(document)
    if statuses[0].form == "front" if statuses else document.front:
        if usual.shape == "maps" and label == usual.label:
            return edits.add_key(document, label, "\n" + yaml_edits.block_entry(_entry(glob), "  "))
        is_a_list = usual.shape == "list"
        return edits.add_key(
            document, label, f"\n  - {yaml_edits.scalar(glob)}" if is_a_list else yaml_edits.flow_list([glob])
        )
    return edits.add_field(document, label, _literal(document, glob))


def _entry(glob: str) -> dict[str, str]:
    entry = {"type": "path", "pattern": glob.removeprefix("!")}
    return entry | {"negate": yaml_edits.Raw("true")} if glob.startswith("!") else entry


def _is_below(document: Document, scope: ScopeField) -> bool:
    return "\n" in document.prose[scope.field.start : scope.value.start + 1].strip()


def _literal(document: Document, glob: str) -> str:
    """As code, since stars would otherwise be emphasis. AsciiDoc reads them as that even in plain backticks."""
    marks = {".rst": ("``", "``"), ".adoc": ("`+", "+`")}.get(document.markup.suffix, ("`", "`"))
    return glob.join(marks)
