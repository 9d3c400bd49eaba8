"""The people that a field names."""

import re

from adrtui.formats.record.fields import Field
from adrtui.formats.record.placeholders import is_placeholder
from adrtui.formats.vocabulary import is_empty


def people(field: Field | None) -> tuple[str, ...]:
    """The names in a field. Unlike tags, they have spaces in them."""
    if not field or is_empty(field.value) or is_placeholder(field.value):
        return ()
    if field.node and field.node.kind == "list":
        return tuple(each.text for each in field.node.children if each.text)
    if re.fullmatch(r"\[[a-z]++(?: [a-z]++){3,}+\]", field.value):
        return ()  # A template's prompt, such as `[list everyone who took part]`.
    # A comma in brackets belongs to its name, as in `Ada (platform, on call)`.
    names = re.split(r"\n|[,;，、](?![^()]{0,200}+\))", field.value)
    return tuple(name for each in names if (name := each.strip().removeprefix("- ").removeprefix("* ")))
