"""Reading the old versions of records. What each says is cached by the id of its content."""

import re
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from adrtui.model.errors import Unreadable
from adrtui.model.history import Edition
from adrtui.model.names import file_of, is_section
from adrtui.model.record import Record
from adrtui.repository.cache import Cache
from adrtui.repository.contents import content_of
from adrtui.repository.history.unchanged import Unchanged
from adrtui.repository.records import record_from, row_of
from adrtui.rules.lineage import Content, are_one_record, have_one_title
from adrtui.system.blobs import Blobs
from adrtui.system.files import MAX_BYTES, decode
from adrtui.system.git import Git

if TYPE_CHECKING:
    from adrtui.formats.record.document import Document


class Editions:
    """Each is read on its own, so in the dialect that it had then."""

    def __init__(self, git: Git, cache: Cache, name: str, tip: str, unchanged: Unchanged) -> None:
        self._unchanged = unchanged
        self._git = git
        self._blobs = Blobs(git)
        self._cache = cache
        self._name = name
        self._tip = tip
        self._stored: dict[str, Any] | None = None
        self._is_saved = True
        self.lacking: set[str] = set()
        """What a partial clone does not have. It is empty until something is missed."""

    @property
    def _known(self) -> dict[str, Any]:
        if self._stored is None:
            self._stored = self._cache.load(self._name)
        return self._stored

    def save(self) -> None:
        if not self._is_saved:
            self._is_saved = True
            self._cache.save(self._name, self._known)

    def _file(self, path: str, blob: str) -> str | None:
        if blob in self.lacking:
            return None
        if (data := self._blobs.read(blob)) is None:
            # Git is slow to say that it lacks an object, so it is asked for all of them at once.
            listing = (
                "rev-list",
                "--objects",
                "--missing=print",
                "--quiet",
                self._tip,
                "--",
                path.rpartition("/")[0] or ".",
            )
            self.lacking |= {blob, *self._git.text("--literal-pathspecs", *listing).replace("?", "").split()}
            return None
        try:
            return decode(data, path) if len(data) <= MAX_BYTES else None
        except Unreadable:
            return None

    def document(self, edition: Edition) -> "Document | None":
        """None if the clone lacks it, or it is not text."""
        from adrtui.formats.one_file import read_one_file
        from adrtui.formats.record.document import Document

        file = file_of(edition.path)
        if (text := self._file(file, edition.blob)) is None:
            return None
        return read_one_file(file, text).document(edition.path) if is_section(edition.path) else Document(file, text)

    def sections(self, path: str, blob: str) -> list[Edition] | None:
        """The records of a one-file log."""
        key = f"sections {blob} {path}"
        if blob and key not in self._known:
            from adrtui.formats.one_file import read_one_file

            if (text := self._file(path, blob)) is None:
                return None
            log = read_one_file(path, text)
            self._known[key] = [(name, _checksum(log.text_of(each))) for name, each in log.sections.items()]
            self._is_saved = False
        return [Edition(name, blob, mark) for name, mark in self._known.get(key, ())]

    def _summary(self, edition: Edition) -> Sequence[Any] | None:
        key = f"{edition.mark} {edition.path}"
        if key not in self._known:
            from adrtui.formats.record.reader import summarise

            if not (document := self.document(edition)):
                return None
            self._known[key] = row_of(summarise(document)), _checksum(re.sub(r"\d++", "", document.text))
            self._is_saved = False
        summary: Sequence[Any] = self._known[key]
        return summary

    def _is_unchanged(self, edition: Edition) -> bool:
        if f"{edition.mark} {edition.path}" in self._known or not (note := self._unchanged.note(edition)):
            return False
        if self._known.get(edition.path) != note:
            if not self._unchanged.is_on_disk(edition):
                return False
            self._known[edition.path] = note
            self._is_saved = False
        return True

    def record(self, edition: Edition) -> Record:
        if self._is_unchanged(edition):
            return self._unchanged.record(edition)
        if summary := self._summary(edition):
            return record_from(summary[0])
        from adrtui.formats.record.reader import unreadable_record

        return unreadable_record(edition.path, "cannot be read as it was then.")

    def content(self, edition: Edition) -> Content | None:
        document = self.document(edition)
        return content_of(self.record(edition), document) if document else None

    def are_two_records(self, one: Edition, other: Edition) -> bool:
        """For editions at one path. Where either cannot be read, the path is all that there is to go by."""
        if one.mark == other.mark or have_one_title(self.record(one).title, self.record(other).title):
            return False
        first, second = self.content(one), self.content(other)
        return bool(first and second and not are_one_record(one.path, first, second))

    def differ_in_more_than_numbers(self, one: Edition, other: Edition) -> bool:
        """A renumbering changes a heading too, and is no edit for that."""
        if one.mark == other.mark:
            return False
        first, second = self._summary(one), self._summary(other)
        return not first or not second or first[1] != second[1]


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}-{len(text)}"
