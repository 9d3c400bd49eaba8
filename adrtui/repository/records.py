"""Reading the pages of a log through the cache."""

import os
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from adrtui.model.errors import Unreadable
from adrtui.model.record import Problem, Record, Relation, Status
from adrtui.repository.cache import Cache, is_settled
from adrtui.system.trees.tree import Tree, Version

if TYPE_CHECKING:
    from adrtui.formats.record.document import Document
    from adrtui.model.code import Reach
    from adrtui.model.facts import Facts

_Row = tuple[Any, ...]
"""A value as the cache holds it, in built-in types only."""
_Detail = Callable[["Document"], _Row]
_STATUS_AT, _RELATIONS_AT, _PROBLEMS_AT = map(Record._fields.index, ("status", "relations", "problems"))
_STATUS: dict[str | None, Status | None] = {None: None} | {status.value: status for status in Status}


class PageReader:
    """Reads the pages of one log in one tree."""

    def __init__(self, tree: Tree, folder: str, cache: Cache, may_fork: bool = False) -> None:
        self._tree = tree
        self._folder = folder
        self._cache = cache
        self._may_fork = may_fork
        self._began = time.time_ns()
        self._summarised: dict[str, _Row] | None = {}
        """Until the summaries are asked for, any other reading notes a page's summary here, to spare a second scan."""

    def summaries(self, versions: Mapping[str, Version]) -> dict[str, Record]:
        """Each page as a record, whether or not it turns out to be one."""
        rows = self._rows("records", versions, None)
        self._summarised = None
        return {path: record_from(row) for path, row in rows.items()}

    def summary(self, path: str) -> Record:
        """One page, without the cache."""
        return record_from(self._read(path, None, summarises=True)[0])

    def has_read(self, path: str, version: Version, blob: str) -> bool:
        """Whether the page that was summarised at this version surely held the content that git knows by this id."""
        import hashlib

        if not self._tree.reads_from_disk or not is_settled(version, self._began):
            return False
        text = self._text(path)
        if isinstance(text, Unreadable) or self._tree.fresh().versions([path])[path] != version:
            return False
        data, algorithm = text.encode(), "sha1" if len(blob) == 40 else "sha256"
        return hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest() == blob

    def facts(self, versions: Mapping[str, Version]) -> "dict[str, Facts]":
        """What `check` needs from each page's body."""
        from adrtui.model.facts import Facts

        return {path: Facts._make(each) for path, each in self._rows("facts", versions, _facts_row).items()}

    def reaches(self, versions: Mapping[str, Version]) -> "dict[str, Reach]":
        """What each page decides, and what it says of the code."""
        return _reaches_from(self._rows("reach", versions, _reach_row))

    def _rows(self, kind: str, versions: Mapping[str, Version], detail: _Detail | None) -> dict[str, Any]:
        """The row that `detail` makes of each page or, with none, its summary."""
        summarised, unreadable = self._summarised, {}

        def read(paths: list[str]) -> Iterator[tuple[str, _Row | None]]:
            from adrtui.system.workers import shared_out, usable_cores

            if summarised and not detail:
                yield from ((path, summarised[path]) for path in paths if path in summarised)
                paths = [path for path in paths if path not in summarised]
            work = partial(self._read, detail=detail, summarises=not detail or summarised is not None)
            for path, (summary, row, is_readable) in shared_out(work, paths, usable_cores() if self._may_fork else 1):
                if not is_readable:
                    # The cause may pass while the file stays the same, so it is not cached.
                    unreadable[path] = row if detail else summary
                    yield path, None
                    continue
                if detail and summarised is not None:
                    summarised[path] = summary
                yield path, row if detail else summary

        name = f"{kind}-{self._tree.cache_name}-{zlib.crc32(os.fsencode(self._folder)):08x}"
        rows = self._cache.values_together(name, versions, read, since=self._began)
        rows.update(unreadable)
        return rows

    def _read(self, path: str, detail: _Detail | None, summarises: bool) -> tuple[_Row, _Row, bool]:
        """From one scan: a page's summary, its row of detail, and whether it could be read. It changes nothing."""
        from adrtui.formats.record import document, reader

        text = self._text(path)
        if isinstance(text, Unreadable):
            summary = row_of(reader.unreadable_record(path, text.cause))
            return summary, _unread_row(detail, document.Document(path, "")) if detail else (), False
        scanned = document.Document(path, text)
        return row_of(reader.summarise(scanned)) if summarises else (), detail(scanned) if detail else (), True

    def _text(self, path: str) -> str | Unreadable:
        try:
            text = self._tree.read_once(path)
        except Unreadable as error:
            return error
        return Unreadable(path, "is gone, or is a link to a file that is.") if text is None else text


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


def _facts_row(document: "Document") -> _Row:
    from adrtui.formats.record.facts import read_facts

    return tuple(read_facts(document))


def _reach_row(document: "Document") -> _Row:
    from adrtui.formats.record.reach import read_reach

    reach = read_reach(document)
    lists = (reach.scope, reach.confirmed, reach.mentions, reach.classes)
    return reach.decision, *(tuple(map(tuple, each)) for each in lists)


def _unread_row(detail: _Detail, empty: "Document") -> _Row:
    """A page that cannot be read is scanned as an empty one, but is not known to be a stub."""
    from adrtui.model.facts import Facts

    row = detail(empty)
    return tuple(Facts._make(row)._replace(stub=False)) if detail is _facts_row else row


def _reaches_from(rows: Mapping[str, _Row]) -> "dict[str, Reach]":
    from adrtui.model.code import Mention, Pattern, Reach

    return {
        path: Reach(
            decision,
            scope and tuple(map(Pattern._make, scope)),
            confirmed and tuple(map(Pattern._make, confirmed)),
            mentions and tuple(map(Mention._make, mentions)),
            classes,
        )
        for path, (decision, scope, confirmed, mentions, classes) in rows.items()
    }
