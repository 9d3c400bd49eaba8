"""Reading the pages of a log through the cache."""

import os
import time
import zlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from adrtui.model.code import Mention, Pattern, Reach
from adrtui.model.errors import Unreadable
from adrtui.model.facts import Facts
from adrtui.model.record import Problem, Record, Relation, Status
from adrtui.repository.cache import Cache
from adrtui.system.trees.tree import Tree, Version

if TYPE_CHECKING:
    from adrtui.formats.record.document import Document

_Row = tuple[Any, ...]
"""A value as the cache holds it, in built-in types only."""
_STATUS_AT, _RELATIONS_AT, _PROBLEMS_AT = map(Record._fields.index, ("status", "relations", "problems"))
_STATUS: dict[str | None, Status | None] = {None: None} | {status.value: status for status in Status}


class PageReader:
    """Reads the pages of one log in one tree."""

    def __init__(self, tree: Tree, folder: str, cache: Cache) -> None:
        self._tree = tree
        self._folder = folder
        self._cache = cache
        self._began = time.time_ns()
        self._summarised: dict[str, _Row] | None = {}
        """Until the summaries are asked for, any other reading notes a page's summary here, to spare a second scan."""

    def summaries(self, versions: Mapping[str, Version]) -> dict[str, Record]:
        """Each page as a record, whether or not it turns out to be one."""
        rows = self._rows("records", versions, _record_row, self._summarised or {})
        self._summarised = None
        return {path: record_from(row) for path, row in rows.items()}

    def summary(self, path: str) -> Record:
        """One page, without the cache."""
        return record_from(_record_row(path, self._text(path)))

    def facts(self, versions: Mapping[str, Version]) -> dict[str, Facts]:
        """What `check` needs from each page's body."""
        row = partial(_facts_row, self._summarised)
        return {path: Facts._make(each) for path, each in self._rows("facts", versions, row, {}).items()}

    def reaches(self, versions: Mapping[str, Version]) -> dict[str, Reach]:
        """What each page decides, and what it says of the code."""
        row = partial(_reach_row, self._summarised)
        return {path: _reach_from(each) for path, each in self._rows("reach", versions, row, {}).items()}

    def _rows(
        self,
        kind: str,
        versions: Mapping[str, Version],
        row: Callable[[str, str | Unreadable], _Row],
        at_hand: Mapping[str, _Row],
    ) -> dict[str, Any]:
        unreadable = {}

        def read(path: str) -> _Row | None:
            if path in at_hand:
                return at_hand[path]
            text = self._text(path)
            if isinstance(text, str):
                return row(path, text)
            unreadable[path] = row(path, text)  # The cause may pass while the file stays the same, so it is not cached.
            return None

        name = f"{kind}-{self._tree.cache_name}-{zlib.crc32(os.fsencode(self._folder)):08x}"
        return self._cache.values(name, versions, read, since=self._began) | unreadable

    def _text(self, path: str) -> str | Unreadable:
        try:
            text = self._tree.read_once(path)
        except Unreadable as error:
            return error
        return Unreadable(path, "is gone, or is a link to a file that is.") if text is None else text


def _record_row(path: str, text: str | Unreadable) -> _Row:
    from adrtui.formats.record import reader

    if isinstance(text, Unreadable):
        return row_of(reader.unreadable_record(path, text.cause))
    return row_of(reader.read_record(path, text))


def row_of(record: Record) -> _Row:
    """A record as the cache holds it."""
    values: list[object] = list(record)
    values[_STATUS_AT] = record.status and record.status.value
    values[_RELATIONS_AT] = tuple(map(tuple, record.relations))
    values[_PROBLEMS_AT] = tuple(map(tuple, record.problems))
    return tuple(values)


def record_from(row: _Row) -> Record:
    """A large log does this very often, so only the fields that need it are rebuilt."""
    values = list(row)
    values[_STATUS_AT] = _STATUS[row[_STATUS_AT]]
    if row[_RELATIONS_AT]:
        values[_RELATIONS_AT] = tuple(map(Relation._make, row[_RELATIONS_AT]))
    if row[_PROBLEMS_AT]:
        values[_PROBLEMS_AT] = tuple(map(Problem._make, row[_PROBLEMS_AT]))
    return Record._make(values)


def _facts_row(summarised: dict[str, _Row] | None, path: str, text: str | Unreadable) -> _Row:
    from adrtui.formats.record.facts import read_facts

    facts = read_facts(_scanned(summarised, path, text))
    return tuple(facts._replace(stub=False) if isinstance(text, Unreadable) else facts)


def _reach_row(summarised: dict[str, _Row] | None, path: str, text: str | Unreadable) -> _Row:
    from adrtui.formats.record.reach import read_reach

    reach = read_reach(_scanned(summarised, path, text))
    return reach.decision, *(tuple(map(tuple, each)) for each in (reach.scope, reach.confirmed, reach.mentions))


def _reach_from(row: _Row) -> Reach:
    decision, scope, confirmed, mentions = row
    return Reach(
        decision,
        scope and tuple(map(Pattern._make, scope)),
        confirmed and tuple(map(Pattern._make, confirmed)),
        mentions and tuple(map(Mention._make, mentions)),
    )


def _scanned(summarised: dict[str, _Row] | None, path: str, text: str | Unreadable) -> "Document":
    """A page that cannot be read is scanned as an empty one."""
    from adrtui.formats.record.document import Document
    from adrtui.formats.record.reader import summarise

    if isinstance(text, Unreadable):
        return Document(path, "")
    document = Document(path, text)
    if summarised is not None:
        summarised[path] = row_of(summarise(document))
    return document
