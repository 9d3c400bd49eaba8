"""What is compared of a record, to tell whether it is the same as another."""

from typing import TYPE_CHECKING

from adrtui.model.record import Record
from adrtui.rules.lineage import Content

if TYPE_CHECKING:
    from adrtui.formats.record.document import Document


def content_of(record: Record, document: "Document") -> Content:
    from adrtui.formats.record.decision import deciding_sentence
    from adrtui.formats.record.placeholders import without_the_form

    return Content(record.title, without_the_form(document), deciding_sentence(document) or "")
