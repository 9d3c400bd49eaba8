"""Close records as every face gives them out. Their fields are those of the JSON."""

from typing import Any, NamedTuple

from adrtui.model.log import Log
from adrtui.model.messages import Display
from adrtui.model.related import Match
from adrtui.publishing.view import RecordView, record_json, record_view


class RelatedView(NamedTuple):
    """A record that is close to another, or to a draft. In JSON, the record's fields stand beside the other two."""

    record: RecordView
    shared_terms: tuple[str, ...]
    successors: tuple[str, ...]
    """What stands in its place today, if it is superseded."""


def related_view(log: Log, match: Match) -> RelatedView:
    successors = tuple(each.record.id for each in match.successors)
    return RelatedView(record_view(log, match.record, match.decision), match.shared_terms, successors)


def related_json(view: RelatedView, display: Display) -> dict[str, Any]:
    record = record_json(view.record, display.path(view.record.path), with_decision=True)
    return record | {"shared_terms": view.shared_terms, "successors": view.successors}
