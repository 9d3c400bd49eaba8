"""A story: a piece of work that may be blocked on a decision."""

import re
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.record.edits import edit_value, set_value
from adrtui.formats.record.fields import Field
from adrtui.formats.record.status_edits import replace_keeping_history
from adrtui.formats.status import MARK
from adrtui.model.names import CITATION
from adrtui.text.patterns import lazy_pattern
from adrtui.text.plain import cased_like
from adrtui.text.spans import Splice

_BLOCKED = lazy_pattern(r"(?i)[\W_]*+(blocked)(?![a-z])")


class Story(NamedTuple):
    path: str
    blocked: bool
    cited: tuple[str, ...]
    """The ids and file names of the records that it names."""


def _own_status(document: Document) -> list[Field]:
    """Its first status, and the one under its title if that first is in front matter."""
    fields = document.fields_for("status")
    under_the_title = bool(fields) and fields[0].form == "front" and (not document.title or document.title.level == 1)
    own = fields[: 2 if under_the_title else 1]
    if not own or not _BLOCKED.match(own[0].value):
        return []
    return [field for field in own if _BLOCKED.match(field.value)]


def read_story(path: str, text: str) -> Story:
    document = Document(path, text)
    prose = text[: document.body_start] + document.prose
    linked = [link.target for link in document.links if "://" not in link.target]
    cited = dict.fromkeys([*(found[0] for found in CITATION.finditer(prose)), *linked])
    return Story(path, bool(_own_status(document)), tuple(cited))


def make_ready(document: Document) -> list[Splice]:
    """Change a story's status from Blocked to Ready."""
    splices = []
    for field in _own_status(document):
        if word := _BLOCKED.match(field.value):
            ready = cased_like("ready", word[1])
            # Whatever stands beside the word says why it was blocked, and an emoji says that it is.
            if re.search(r"[^\W_]", field.value[word.end() :]):
                splices += replace_keeping_history(document, field, ready)
            elif MARK.search(field.value):
                splices.append(set_value(document, field, ready))
            else:
                splices += edit_value(document, field, [Splice(*word.span(1), ready)])
    return splices
