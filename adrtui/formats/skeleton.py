"""A template made from a log's recent records: their shared structure, and none of their prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from adrtui.formats.record.document import Document
from adrtui.formats.record.edits import heading_like
from adrtui.formats.record.fields import RELATION_ROLES, Field
from adrtui.formats.record.placeholders import BLANK
from adrtui.formats.vocabulary import is_empty, normal, section_role
from adrtui.model.names import file_name
from adrtui.text.spans import lines, scannable
from adrtui.text.tables import is_rule

# The template filler replaces these values itself, keeping the decoration around them.
_REFILLED = ("status", "date", "created", "updated", "title", "id")
_PERSONAL = ("deciders", "owner", "summary", "tags", "subsystems", "reason")


def skeleton(documents: Sequence[Document], fallback: Document) -> str:
    """`documents` are alike in form and newest first. `fallback` lends hints, and sections if they share none."""
    labels = _shared(documents, [{normal(field.label) for field in each.fields} for each in documents])
    headings = _shared(documents, [{normal(heading.text) for heading in each.sections} for each in documents])
    model = max(
        documents,
        key=lambda each: (
            len(headings & {normal(heading.text) for heading in each.sections})
            + len(labels & {normal(field.label) for field in each.fields})
        ),
    )
    fields = [field for field in model.fields if normal(field.label) in labels or field.role == "status"]
    head = "\n".join([*_front(model, fields, documents), *_preamble(model, fields, documents)])
    sections = list(_sections(model, headings, fields, documents, fallback))
    if not any(BLANK in each or "{" in each for each in sections):
        for heading, role in zip(fallback.sections, fallback.roles, strict=True):
            written = heading_like(model, model.top_level + heading.level - fallback.top_level, heading.text)
            if role not in ("status", "date"):
                sections.append(f"{written}\n\n{_hint(fallback, heading.text, model)}".strip())
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join([head.strip("\n"), *sections])) + "\n"


def _shared(documents: Sequence[Document], names: list[set[str]]) -> set[str]:
    counts = Counter(name for each in names for name in each)
    return {name for name, count in counts.items() if count * 2 > len(documents)}


def _value(field: Field, model: Document, documents: Sequence[Document]) -> str | None:
    """What a new record has for this field; None to keep it as it is written."""
    values = [each.value for document in documents for each in document.fields if each.label == field.label]
    if field.role in _REFILLED or re.fullmatch(r"\{\w+\}", field.value):
        return None
    if field.role == "reviewed":
        return "false"
    if field.node and field.node.kind == "list":
        return "null" if field.role in RELATION_ROLES and "null" in values else "[]"
    if field.value.lstrip("0") == str(file_name(model.path).number) and len(set(values)) == len(values):
        return "{{number}}"
    constant = len(set(values)) == 1 and (len(values) > 1 or field.value.lower() == "adr") and len(field.value) < 40
    if field.form in ("front", "attribute") and constant and field.role not in (*_PERSONAL, *RELATION_ROLES):
        return None
    return next((value for value in values if is_empty(value) and len(value) < 6), "")


def _front(model: Document, fields: list[Field], documents: Sequence[Document]) -> list[str]:
    rows = []
    for field in fields:
        if field.form == "front":
            value = _value(field, model, documents)
            rows.append(f"{field.label}: {field.span.of(model.text) if value is None else value}".rstrip())
    return ["---", *rows, "---"] if rows else []


def _preamble(model: Document, fields: list[Field], documents: Sequence[Document]) -> Iterator[str]:
    start, end = model.preamble
    if not model.title:
        yield from (model.markup.heading(1, "TITLE"), "") if not model.field("title") else ()
    yield from _metadata(model, start + bool(model.front), end, fields, documents)


def _metadata(
    model: Document, start: int, end: int, fields: list[Field], documents: Sequence[Document]
) -> Iterator[str]:
    """The lines of a span that are structure: title, anchors, shared fields and the table around them."""
    title, rows = model.title, list(lines(model.prose, start, end))
    in_table = any(field.form in ("row", "column") and start <= field.start < end for field in fields)
    for at, (offset, line) in enumerate(rows):
        here = [field for field in fields if field.form != "front" and offset <= field.span.start <= offset + len(line)]
        under = rows[at + 1][1] if at + 1 < len(rows) else ""
        if here and not (is_rule(under) and "|" in under and not any(field.role for field in here)):
            for field in reversed(here):
                if (value := _value(field, model, documents)) is not None:
                    line = line[: field.span.start - offset] + value + line[field.span.end - offset :]
            yield line.rstrip() + (
                "  " if line.endswith("  ") and not model.text.startswith("\r", offset + len(rows[at][1]) - 1) else ""
            )
        elif (
            (title and title.start <= offset < title.end)
            or not line.strip()
            or (in_table and "|" in line and (is_rule(line) or is_rule(under)))
        ):
            yield line.rstrip()
        elif anchor := re.fullmatch(r"(?i)(\[\[|\[#|\.\. _)(adr[-_]?)?(\d+)(.*?)(\]\]?|:)\s*", line):
            number = "{{digits}}" if anchor[3][0] == "0" else "{{number}}"
            yield f"{anchor[1]}{anchor[2] or ''}{number}{'-{{slug}}' * bool(anchor[4])}{anchor[5]}"


def _sections(
    model: Document, shared: set[str], fields: list[Field], documents: Sequence[Document], fallback: Document
) -> Iterator[str]:
    kept, seen, parent_kept = [], set(), True
    for heading, role in zip(model.sections, model.roles, strict=True):
        name = normal(heading.text)
        common = (name in shared or role == "status") and name not in seen
        parent_kept = common if heading.level <= model.top_level else parent_kept
        if common and parent_kept and heading.level <= model.top_level + 1:
            kept.append((heading, role))
            seen.add(name)
    for at, (heading, role) in enumerate(kept):
        body = model.own_body(heading)
        written = "\n".join(line.rstrip() for line in scannable(model.text[heading.start : heading.end]).split("\n"))
        gap = "\n\n" if re.match(r"[^\n]*\n *\n", model.prose[body.start : body.start + 200]) else "\n"
        if role in ("status", "date", "metadata"):
            text = "\n".join(_metadata(model, *body, fields, documents)).strip()
        elif at + 1 < len(kept) and kept[at + 1][0].level > heading.level and role != "decision":
            text = ""
        else:
            text = _hint(fallback, heading.text, model) or BLANK
        yield f"{written}{gap}{text}".strip()


def _hint(fallback: Document, name: str, model: Document) -> str:
    heading = fallback.section(name) if section_role(name) else None
    if not heading or model.language != "en" or any(not each.text.isascii() for each in model.main_sections):
        return BLANK
    hint = fallback.own_body(heading).of(fallback.text if fallback.markup is model.markup else fallback.prose).strip()
    return BLANK if "|" in hint else hint
