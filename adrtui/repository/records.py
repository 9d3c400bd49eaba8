"""Reading the pages of a log through the cache."""

import os
import zlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from adrtui.model.errors import Unreadable
from adrtui.model.facts import Facts
from adrtui.model.record import Problem, Record, Relation, Status
from adrtui.repository.cache import Cache
from adrtui.system.trees.tree import Tree, Version

_STATUS_AT, _RELATIONS_AT, _PROBLEMS_AT = map(Record._fields.index, ("status", "relations", "problems"))
_STATUS: dict[str | None, Status | None] = {None: None} | {status.value: status for status in Status}


class PageReader(NamedTuple):
    """Reads the pages of one log in one tree."""

    tree: Tree
    folder: str
    cache: Cache

    def summaries(self, versions: Mapping[str, Version]) -> dict[str, Record]:
        """Each page as a record, whether or not it turns out to be one."""
        return {path: _record_from(row) for path, row in self._rows("records", versions, _record_row).items()}

    def summary(self, path: str) -> Record:
        """One page, without the cache."""
        return _record_from(_record_row(path, self._text(path)))

    def facts(self, versions: Mapping[str, Version]) -> dict[str, Facts]:
        """What `check` needs from each page's body."""
        return {path: Facts._make(row) for path, row in self._rows("facts", versions, _facts_row).items()}

    def _rows(
        self, kind: str, versions: Mapping[str, Version], row: Callable[[str, str | Unreadable], tuple[Any, ...]]
    ) -> dict[str, Any]:
        unreadable = {}

        def read(path: str) -> tuple[Any, ...] | None:
            text = self._text(path)
            if isinstance(text, str):
                return row(path, text)
            unreadable[path] = row(path, text)  # The cause may pass while the file stays the same, so it is not cached.
            return None

        name = f"{kind}-{self.tree.cache_name}-{zlib.crc32(os.fsencode(self.folder)):08x}"
        return self.cache.values(name, versions, read) | unreadable

    def _text(self, path: str) -> str | Unreadable:
        try:
            text = self.tree.read_once(path)
        except Unreadable as error:
            return error
        return Unreadable(path, "is gone, or is a link to a file that is.") if text is None else text


def _record_row(path: str, text: str | Unreadable) -> tuple[Any, ...]:
    from adrtui.formats.record import reader

    record = reader.read_record(path, text) if isinstance(text, str) else reader.unreadable_record(path, text.cause)
    plain: dict[str, Any] = {
        "status": record.status and record.status.value,
        "relations": tuple(map(tuple, record.relations)),
        "problems": tuple(map(tuple, record.problems)),
    }
    return tuple(record._replace(**plain))


def _record_from(row: tuple[Any, ...]) -> Record:
    """The cache holds only built-in types, so three fields are rebuilt. A large log does this very often."""
    values = list(row)
    values[_STATUS_AT] = _STATUS[row[_STATUS_AT]]
    if row[_RELATIONS_AT]:
        values[_RELATIONS_AT] = tuple(map(Relation._make, row[_RELATIONS_AT]))
    if row[_PROBLEMS_AT]:
        values[_PROBLEMS_AT] = tuple(map(Problem._make, row[_PROBLEMS_AT]))
    return Record._make(values)


def _facts_row(path: str, text: str | Unreadable) -> tuple[Any, ...]:
    from adrtui.formats.record.document import Document
    from adrtui.formats.record.facts import read_facts

    return tuple(read_facts(Document(path, text if isinstance(text, str) else "")))
