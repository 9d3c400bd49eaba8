"""A date that stands alone below a record's title, with no label, as in a letter."""

from adrtui.formats.dates import find_date
from adrtui.formats.record.sections import SectionedText
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span

_SHORT_LINE = lazy_pattern(r"\s{0,20}+[*_]{0,2}+(?P<words>[\w ,./-]{8,30}?)[*_]{0,2}+ *+(?:\n|\Z)")


def dateline(document: SectionedText) -> Span | None:
    """It is no field, since it has no label that another field could be modelled on."""
    if not document.title or not (line := _SHORT_LINE.match(document.prose, document.title.end, document.preamble.end)):
        return None
    found = find_date(line["words"])
    return Span(*line.span("words")) if found and found.span == Span(0, len(line["words"])) else None
