"""Splices that change a record's status, fields and sections, in the form that the record already has."""

import json
import re
from collections.abc import Iterable

from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import Field
from adrtui.formats.record.reader import status_fields
from adrtui.formats.vocabulary import is_empty, language_of_labels, normal, word_for
from adrtui.text import yaml_edits
from adrtui.text.outline import Heading
from adrtui.text.plain import one_line
from adrtui.text.spans import Span, Splice, insert, line_end, line_start, next_line, splice, text_start, trimmed
from adrtui.text.tables import escape_cell


def edited(document: Document, splices: Iterable[Splice]) -> Document:
    return Document(document.path, splice(document.text, splices))


def edit_value(document: Document, field: Field, splices: list[Splice]) -> list[Splice]:
    """Splices on a field's value, as splices on the document."""
    start = field.span.start
    if field.node and field.node.style in ("'", '"'):
        start += 1
    source = document.text if field.node else document.prose
    if field.value and source.startswith(field.value, start):
        return [Splice(start + each.start, start + each.end, each.text) for each in splices]
    return [set_value(document, field, splice(field.value, splices))]


def set_value(document: Document, field: Field, value: str) -> Splice:
    """Replace a field's whole value, or fill in an empty one."""
    if field.key and field.node:
        return yaml_edits.replace_value(document.text, field.key, field.node, value)
    if field.span.start < field.span.end:
        return field.span.replaced(_fitted(field, value))
    if field.form == "section":
        return insert(field.span.start, f"\n\n{value}")
    start = field.span.start
    text = _fitted(field, value)
    if document.text[start - 1] not in " ：" and not value.startswith("\n"):
        text = f" {text}"
    if document.text.startswith("|", start):
        text += " "
    return insert(start, text)


def _fitted(field: Field, value: str) -> str:
    return escape_cell(value) if field.form in ("row", "column") else value


def is_blank(field: Field) -> bool:
    """Whether a field holds only a placeholder, or says that it has nothing."""
    return is_empty(field.value) or bool(re.fullmatch(r"\{.*\}|(?i:unknown.*)", field.value))


def append_value(document: Document, field: Field, value: str) -> Splice:
    """Add one more item to a field's value, or replace a value that is blank."""
    if field.key and field.node and not (field.value and is_empty(field.value) and field.node.kind == "scalar"):
        return yaml_edits.append_item(document.text, field.key, field.node, value)
    if is_blank(field):
        return set_value(document, field, value)
    return insert(field.span.end, f", {_fitted(field, value)}")


def add_key(document: Document, key: str, value: str, after: Field | None = None) -> Splice:
    """A new front matter key, after a given one or else last."""
    line = f"{key}:{value}" if value.startswith("\n") else f"{key}: {yaml_edits.scalar(value)}"
    if not document.front:
        return insert(text_start(document.text), f"---\n{line}\n---\n")
    root = document.front.root
    if root.style == "flow" and root.children:
        quote = root.children[0].style
        return insert(root.children[-1].end, f", {yaml_edits.scalar(key, quote)}: {yaml_edits.scalar(value, quote)}")
    if root.children:
        first_key = root.children[0].start
        indent = " " * (first_key - line_start(document.text, first_key))
        line = indent + line.replace("\n", f"\n{indent}")
    if after and after.node:
        return insert(line_end(document.text, yaml_edits.content_end(document.text, after.node)), f"\n{line}")
    return insert(document.front.content.end, f"{line}\n")


def add_field(document: Document, label: str, value: str, link: str = "") -> Splice:
    """A new labelled value beside the status and in its form. In the body, `link` stands for the plain value."""
    fields = status_fields(document) or [each for each in document.fields if each.role in ("date", "created")]
    like = fields[-1] if link and fields else next(iter(fields), None)
    if like and like.form == "front":
        key = normal(label).replace(" ", "_")
        return add_key(document, key.capitalize() if like.label.istitle() else key, value, like)
    label = label[:1].upper() + label[1:]
    # An opened comment would hide the rest of the record.
    value = value.replace("<!--", "&lt;!--")
    link = link.replace("<!--", "&lt;!--")
    if like and like.form in ("line", "row", "attribute"):
        return _add_sibling(document, like, label, value if like.form == "attribute" else link or value)
    return add_to_status(document, f"{label} {link}" if link else f"{label}: {value}")


def _add_sibling(document: Document, like: Field, label: str, value: str) -> Splice:
    """After the run of fields that `like` stands in."""
    last, end = like, item_end(document, like)
    for field in document.fields:
        follows = field.span > last.span and document.text.count("\n", end, field.start) <= 1
        if field.form == like.form and follows:
            last, end = field, max(end, item_end(document, field))
    return insert(end, sibling_line(document, like, label, one_line(value), stands_alone=last.start == like.start))


def item_end(document: Document, field: Field) -> int:
    """The end of a field's line or, if that is an item of a list, of the lines that are indented below it."""
    text = document.text
    end = line_end(text, field.span.end)
    if text.startswith(("- ", "* ", "+ "), field.start):
        while (line := text[next_line(text, end) : line_end(text, next_line(text, end))]).strip():
            if not line.startswith((" ", "\t", "** ")):
                break
            end = line_end(text, next_line(text, end))
    return end


def sibling_line(document: Document, like: Field, label: str, value: str, stands_alone: bool) -> str:
    """A field in the form of another, with the line break that goes before it."""
    text = document.text
    start = max(like.start, text_start(text))
    lead = text[start : like.span.start]
    tail = text[like.span.end : line_end(text, like.span.end)]
    if lead.rstrip('"').endswith(" = "):  # TOML front matter.
        return f"\n{normal(label).replace(' ', '_')} = {json.dumps(value, ensure_ascii=False)}"
    if like.form == "attribute" and like.label.islower():
        label = label.lower().replace(" ", "-")
    if like.label not in lead or "\n" in lead or lead[0] in "#=" or len(re.findall("[:：]", lead.strip(":"))) > 1:
        lead = f"**{like.label}:** " if lead.startswith("**") else f"{like.label}: "
    # In a table, a label's emphasis is a part of its cell.
    old = like.label.strip("*_") if like.form == "row" else like.label
    padded = lead.replace(old, label, 1).rstrip()
    if like.form == "row" and padded.endswith("  |"):  # The columns are aligned.
        padded = f"{padded[:-1].rstrip():<{len(lead.rstrip()) - 2}} |"
    if like.form == "row":
        return f"\n{padded} {escape_cell(value)}" + (" |" if "|" in tail else "")
    lead = lead.replace(old, label, 1)
    closer = "**" if lead.count("**") == 1 else ""
    hard_break = tail if tail in ("  ", " \\", "\\", "<br>", "<br/>", " +") else ""
    # Without a bullet or a hard break, two lines would be shown as one.
    runs_together = not hard_break and like.form == "line" and not lead.lstrip().startswith(("- ", "* ", "+ ", ">"))
    gap = "\n\n" if runs_together and (stands_alone or document.markup.suffix == ".rst") else "\n"
    space = "" if lead.endswith("：") else " "
    return gap + lead.rstrip() + space + value + closer + hard_break.replace("\\", "")


def add_to_status(document: Document, paragraph: str) -> Splice:
    """A paragraph at the end of the status section or, with none, of what stands under the title."""
    heading = document.section("status")
    stated = heading and any(
        heading.start <= each.start < document.own_body(heading).end for each in status_fields(document)
    )
    return append_to(document, document.own_body(heading) if heading and stated else document.preamble, paragraph)


def add_under_title(document: Document, paragraph: str) -> Splice:
    """A paragraph directly below the title or, with none, at the top of the body."""
    above = document.title or document.front
    end = above.end if above else 0
    return append_to(document, Span(end, end), paragraph)


def append_to(document: Document, body: Span, paragraph: str) -> Splice:
    """A paragraph after the last text in a span."""
    content = trimmed(document.text, *body)
    if not body.end:
        end = 0
    elif content.start < content.end:
        end = line_end(document.text, content.end)
    else:
        end = line_end(document.text, max(0, body.start - 1))
    return insert(end, f"\n\n{paragraph}" if end else f"{paragraph}\n\n")


def add_date(document: Document, date: str, as_section: bool) -> Splice:
    """A date beside the status and in its form. `as_section` gives it a section after the status section."""
    label = word_for("fields", "date", document.language).capitalize()
    status = next(iter(status_fields(document)), None)
    if status and status.form not in ("section", "badge", "html"):
        return add_field(document, label, yaml_edits.Raw(date))
    heading = document.section("status")
    if as_section and heading:
        return add_section(document, label, date, after=heading)
    return append_to(document, document.preamble, f"{label}: {date}")


def language_of_new_labels(document: Document) -> str:
    """The language to label a new field in. Front matter often has English keys whatever the record's language."""
    status = next(iter(status_fields(document)), None)
    if status and status.form == "front":
        return language_of_labels(field.label for field in document.fields if field.form == "front")
    return document.language


def add_reason(document: Document, label: str, reason: str) -> Splice:
    """A field that gives the reason for a status, or one more reason in the front matter key that has one."""
    spoken = language_of_new_labels(document)
    if spoken != "en":
        label = word_for("fields", "reason", spoken)
    for field in document.fields:
        if field.form == "front" and normal(field.label) == normal(label):
            return set_value(document, field, f"{field.value}; {one_line(reason)}")
    return add_field(document, label, one_line(reason))


def mark_as_earlier(document: Document, label: str) -> list[Splice]:
    """Put "Earlier" before a label, once what it says no longer holds.

    A second such label is numbered, since front matter cannot have a key twice.
    """
    earlier = "[ _-]".join(["earlier", *label.split()]) + r"(?:[ _-](\d{1,4}))?"
    number = max((int(each or 1) for each in re.findall(earlier, document.text, re.IGNORECASE)), default=0)
    splices = []
    for field in document.fields:
        at = document.text.find(field.label, field.start, field.span.start)
        if normal(field.label) == normal(label) and at >= 0:
            number += 1
            joiner = next((each for each in "_-" if each in field.label), " ")
            word = "Earlier" if field.label[0].isupper() else "earlier"
            splices.append(Splice(at, at + 1, f"{word}{joiner}{field.label[0].lower()}"))
            if number > 1:
                splices.append(insert(at + len(field.label), f"{joiner}{number}"))
    return splices


def heading_like(document: Document, level: int, text: str) -> str:
    """A heading in the decoration that the document's other headings of that level have."""
    model = next((each for each in document.sections if each.level == level), None)
    return document.markup.heading(level, text, document.prose[model.start : model.end] if model else "")


def add_section(document: Document, name: str, body: str, after: Heading | None = None, level: int = 0) -> Splice:
    """A new section after the given one, or after the title's lines if that is given, or else last."""
    section = f"{heading_like(document, level or document.top_level, name)}\n\n{body}"
    if after:
        return append_to(document, document.preamble if after is document.title else document.body(after), section)
    text = document.text
    if not text.strip() or text.endswith(("\n\n", "\n\r\n")):
        gap = ""
    elif text.endswith("\n"):
        gap = "\n"
    else:
        gap = "\n\n"
    return insert(len(text), f"{gap}{section}\n")


def set_section(document: Document, heading: Heading, body: str) -> Splice:
    """Replace what stands directly under a heading."""
    content = trimmed(document.text, *document.own_body(heading))
    if content.start == content.end:
        return insert(line_end(document.text, heading.end - 1), f"\n\n{body}")
    return content.replaced(body)
