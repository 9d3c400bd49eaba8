"""What a field of a new record holds, going by what it holds in the records before it."""

import re

from adrtui.formats.dates import find_date
from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import RELATION_ROLES, Field
from adrtui.formats.record.titles import split_title
from adrtui.formats.restating import bare
from adrtui.formats.status import read_status
from adrtui.formats.vocabulary import STATUSES, is_empty, normal
from adrtui.model.names import FileName, file_name
from adrtui.model.record import Status
from adrtui.text.patterns import lazy_pattern

_SETTING = lazy_pattern(
    r"\b(?:layout|(?:grand ?)?parent|type|doctype|kind|class|category|categories|section|collection|schema|template"
    r"|version|format|lang|language|locale|menu|nav|sidebar|toc\w{0,9}|icons?|hide|comments|project|sect\w{1,9}"
    r"|\w{0,9}dir|highlighter|jbake)\b"
)
_ABOUT_THE_DECISION = lazy_pattern(
    r"(?i)accept|approv|review|verif|impl|valid|sign|consult|inform|ratif|author|decider"
)


def blank_value(field: Field, model: Document, title: str, values: list[str]) -> str | None:
    """As it is written in the template, with tokens for what is filled in. None leaves a front matter key out.

    `title` is the model's, and `values` are what the field holds in each record.
    """
    written = field.span.of(model.text)
    if re.fullmatch(r"\{(?:status|date)\}", field.value) and model.markup.suffix == ".adoc":
        return written
    if field.role == "status":
        return _status(field, model)
    if field.role in ("date", "created", "updated") and not _ABOUT_THE_DECISION.search(field.label):
        return _quoted(field, "{{date}}")
    if field.role == "reviewed":
        return "false"
    if field.node and field.node.kind != "scalar":
        if field.role in RELATION_ROLES and "null" in values:
            return "null"
        return "[]" if field.node.kind == "list" else None
    if (own := _own_name(field, model, title)) and len(set(values)) == len(values):
        return _quoted(field, own)
    if _is_constant(field, values):
        return written
    nothing = next((value for value in values if is_empty(value) and len(value) < 9), None)
    if nothing and (
        field.role in ("supersedes", "superseded_by") or not re.search(r"\w", nothing) or nothing == "null"
    ):
        return nothing
    if not field.node:
        return ""
    # A site's schema may refuse a null where it wants text, and has a default for a number or a switch.
    return None if re.fullmatch(r"[\d.]+|true|false", field.value) else '""'


def _quoted(field: Field, text: str) -> str:
    """In the model's quotes, or in those that YAML needs around text that opens with a token."""
    if not field.node:
        return text
    needs_quotes = text.startswith("{{") and not re.fullmatch(r"\{\{\w++\}\}", text)
    if field.node.style in ("'", '"'):
        return field.node.style + text + field.node.style
    return f'"{text}"' if needs_quotes or ": " in text else text


def _status(field: Field, model: Document) -> str:
    """A status in the model's decoration, which the filler turns into Proposed. A date beside it is the log's habit."""
    stated = read_status(field.value)
    if stated.status in (None, Status.OTHER) or not (word := bare(field.value)):
        return _quoted(field, "{{status}}")
    if stated.status is Status.SUPERSEDED and re.search(r"\d", word):
        return _quoted(field, "{{status}}")
    day = find_date(field.value)
    has_a_date_field = model.field("date") or model.field("created")
    if day and not has_a_date_field and "\n" not in field.value:
        dated = field.value[: day.span.start] + "{{date}}" + field.value[day.span.end :]
        if len(re.findall(r"\w+", dated)) == len(word.split()) + 1:
            word = dated
    return _quoted(field, word)


def _own_name(field: Field, model: Document, own_title: str) -> str:
    """A value that is the model's own title, number or file name, as tokens. Empty for any other."""
    name = file_name(model.path)
    value = field.value
    if field.role == "id" and not re.search(r"\d", value):
        return "{{stem}}" if value.lower() == name.stem.lower() else "{{id}}"
    if name.rest and name.stem in value and len(value) < len(name.stem) + 30:
        return value.replace(name.stem, "{{stem}}")
    title = split_title(value, name)
    if title.digits and (int(title.digits) == name.number or field.role in ("id", "title")):
        return _numbered(value, name, field.role == "title" or normal(title.text) == normal(own_title))
    if value.isdecimal() and name.digits and int(value) == name.number:
        return "{{digits}}" if value[0] == "0" else "{{number}}"
    if field.role == "title" or (value and normal(value) == normal(own_title)):
        return title.prefix + "{{title}}"
    if name.rest and value == name.rest.strip("-_"):
        return "{{slug}}"
    return "{{id}}" if field.role == "id" else ""


def _numbered(value: str, name: FileName, has_title: bool) -> str:
    title = split_title(value, name)
    number = "{{digits}}" if title.digits[0] == "0" else "{{number}}"
    prefix = title.prefix[: title.digits_start] + number + title.prefix[title.digits_start + len(title.digits) :]
    if not title.text:
        return prefix
    if has_title:
        return prefix + "{{title}}"
    return prefix + "{{slug}}" if " " not in value else ""


def _is_constant(field: Field, values: list[str]) -> bool:
    """A setting for a site or a tool that every record has, such as `layout: adr`.

    Any other value may be a claim about the decision or its people, however often the others make it.
    """
    enough = 2 if field.form in ("front", "attribute") else 4
    is_same = len(set(values)) == 1 and (len(values) >= enough or field.value.lower() == "adr")
    is_a_setting = not field.role and _SETTING.search(normal(field.label)) and normal(field.value) not in STATUSES
    is_plain = len(field.value) < 60 and not re.search(r"[{<\[]|\d{4}-\d\d", field.value)
    return is_same and bool(is_a_setting) and is_plain and not _ABOUT_THE_DECISION.search(field.label)
