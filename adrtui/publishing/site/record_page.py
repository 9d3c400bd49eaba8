"""All that a record's page shows around its text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.record.people import people
from adrtui.model.errors import GitFailed
from adrtui.model.history import Event
from adrtui.model.messages import Display
from adrtui.model.names import file_of
from adrtui.model.record import RETIRED, Record
from adrtui.publishing.site.cards import Card
from adrtui.publishing.site.lineage import Arc, lineage
from adrtui.publishing.site.source import Source
from adrtui.publishing.standing import later_changes
from adrtui.publishing.ties import code_of, code_row, code_summary
from adrtui.publishing.view import neighbours

_MOST_ROWS = 200


class Row(NamedTuple):
    """A line of a list, with its address on the forge if there is one."""

    place: str
    text: str
    address: str


class Commit(NamedTuple):
    event: Event
    address: str


class Picture(NamedTuple):
    cards: list[Card]
    arcs: list[Arc]
    more: int


class RecordPage(NamedTuple):
    card: Card
    path: str
    address: str
    deciders: tuple[str, ...]
    problems: list[str]
    successors: list[Card]
    names_a_successor: bool
    changes: list[tuple[str, Card]]
    relations: list[tuple[str, Card | str]]
    lineage: Picture | None
    code: list[Row]
    code_summary: str
    code_left_out: int
    commits: list[Commit]


def record_page(
    source: Source, record: Record, document: Document, cards: Mapping[str, Card], events: Sequence[Event]
) -> RecordPage:
    log, drawn = source.log, lineage(source.log, record)
    try:
        ties = code_of(source.repository, record) if "code" not in source.not_assessed else []
    except GitFailed as failure:
        ties = []
        source.cannot_assess("code", str(failure).rstrip("."))
    display = Display()
    rows = [
        Row(*code_row(each, display), source.address(each.file, each.line if each.kind == "cited" else 0))
        for each in ties[:_MOST_ROWS]
    ]
    changes = [] if record.status in RETIRED else later_changes(log, record)
    return RecordPage(
        card=cards[record.path],
        path=file_of(record.path),
        address=source.address(file_of(record.path), record.line if record.line > 1 else 0),
        deciders=people(document.field("deciders")),
        problems=[each.text for each in record.problems],
        successors=[cards[each.path] for each in log.successors(record)],
        names_a_successor=bool(record.related("superseded_by")),
        changes=[(words, cards[by.path]) for words, by in changes],
        relations=[
            (words, cards[other.path] if isinstance(other, Record) else other)
            for words, other, _ in neighbours(log, record)
        ],
        lineage=Picture([cards[each.path] for each in drawn.records], drawn.arcs, drawn.more) if drawn else None,
        code=rows,
        code_summary=code_summary(ties),
        code_left_out=len(ties) - len(rows),
        commits=[Commit(each, source.forge.commit(each.stamp.commit) if source.forge else "") for each in events],
    )
