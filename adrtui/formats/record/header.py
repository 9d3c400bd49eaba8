"""What a reader need not see twice, where a record's title, status, date and tags stand above its text."""

from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import RELATION_ROLES
from adrtui.text.spans import Span, disjoint, scannable, whole_lines

_ONE_WORD = 13
"""A status or a date that is shorter says nothing more than the header does."""


def said_in_header(document: Document) -> list[Span]:
    """The front matter, the title, the tags, a plain status and date, and empty relation fields."""
    source = scannable(document.text)
    hidden = [Span(0, document.body_start)]
    if document.title:
        hidden.append(Span(document.title.start, document.title.end))
    for field in document.fields:
        said_above = field.role == "tags" or (field.role in ("status", "date") and len(field.value) < _ONE_WORD)
        is_alone = sum(each.start == field.start for each in document.fields) == 1
        if (
            field.form in ("line", "dateline")
            and is_alone
            and (said_above or (field.role in RELATION_ROLES and not field.value))
        ):
            hidden.append(whole_lines(source, Span(field.start, field.span.end)))
        elif field.form == "section" and said_above:
            section = next(document.body(each) for each in document.sections if each.start == field.start)
            if section.of(source).strip() == field.value:
                hidden.append(Span(field.start, section.end))
    return disjoint(sorted(set(hidden)))
