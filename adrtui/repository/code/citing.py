"""Which records a file cites, and which files cite any."""

import posixpath
import time
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from adrtui.formats.citations import read_citations
from adrtui.model.code import USUAL_CUES, Citation
from adrtui.model.errors import Unreadable
from adrtui.model.names import file_name, last_digits
from adrtui.model.record import Record
from adrtui.repository.code.identifying import Identifying
from adrtui.repository.code.naming import Naming
from adrtui.repository.code.places import Projects, is_test_data, is_vendored
from adrtui.repository.snapshot import Snapshot
from adrtui.text.patterns import lazy_pattern

HUGE = 1024 * 1024
UNREADABLE = "cannot be read"
_Scanned = list[tuple[Any, ...]] | str | None
"""A file's citations as the cache holds them, or why it is not searched. It is None if it cannot be read."""
_OWN_FILES = (".adr-baseline.json",)
_ON_A_SITE = {"adr/", "decisions/"}
_FEWEST_IN_A_LISTING = 3
_IN_A_COMMENT = lazy_pattern(r"(?:^|\s)(?:#|//[/!]?|/\*{1,2}|--) ")
_MARKS = {"linguist-vendored": (("set", "true"), "is vendored"), "diff": (("unset",), "is marked as binary")}
"""The git attributes that keep a file from being searched, with the values that do, and how to say so."""


class Cited(NamedTuple):
    """A citation that is of this repository's log."""

    file: str
    citation: Citation
    records: Sequence[Record]
    """There are none if the record is missing, and several if they share a number."""


class Searched(NamedTuple):
    cited: list[Cited]
    passed_over: dict[str, str]
    """Why each file that was not searched was not, such as "is vendored"."""


class Citing:
    """Reads citations in the spellings that these logs call for, and checks them against the logs."""

    def __init__(self, repository: Snapshot, naming: Naming, projects: Projects) -> None:
        self._tree = repository.tree
        self._log = repository.log
        self._cache = repository.cache
        self._naming = naming
        self._identifying = Identifying(repository, projects)

    @cached_property
    def _cues(self) -> set[str]:
        """A path to a record holds its log's name, what a site calls that, or a page's suffix."""
        folders = {f"{posixpath.basename(each)}/" for each in self._log.folders if each != "."} | _ON_A_SITE
        return folders | {"." + each.path.rpartition(".")[2] for each in self._log.records}

    def everywhere(self) -> Searched:
        """Git finds the few files that could cite a record. Only those are read, and only when they have changed."""
        if not self._log.records:
            return Searched([], {})
        began = time.time_ns()
        words = sorted({*self._identifying.prefixes, *self._cues})
        more = [word for word in words if not any(usual in word for usual in USUAL_CUES)]
        found = {*self._tree.files_with(USUAL_CUES), *(self._tree.files_with(more) if more else ())}
        paths = [path for path in sorted(found) if self._may_cite(path)]
        name = f"citations-{self._tree.cache_name}-{zlib.crc32(ascii(words).encode()):08x}"
        read = partial(self._scan, read=self._tree.search_text)
        return self._checked(self._cache.values(name, self._tree.versions(paths), read, since=began))

    def in_files(self, paths: Iterable[str], read: Callable[[str], str] | None = None) -> Searched:
        """`read` gives the text of files that are not in the tree."""
        return self._checked(
            {path: self._scan(path, read or self._tree.search_text) for path in paths if self._may_cite(path)}
        )

    def _may_cite(self, path: str) -> bool:
        return not (self._naming.is_of_the_log(path) or path in _OWN_FILES)

    def _scan(self, path: str, read: Callable[[str], str]) -> _Scanned:
        if is_vendored(path):
            return "is vendored"
        if is_test_data(path):
            return "is test data"
        try:
            text = read(path)
        except Unreadable:
            return None
        if "\0" in text:
            return "is binary"
        if len(text) > HUGE or len(text.encode()) > HUGE:
            return "is larger than 1 MB"
        return list(map(tuple, read_citations(path, text, self._identifying.prefixes, self._cues)))

    def _checked(self, scanned: Mapping[str, _Scanned]) -> Searched:
        passed_over = {path: rows or UNREADABLE for path, rows in scanned.items() if not isinstance(rows, list)}
        cited: list[Cited] = []
        theirs: set[int | None] = set()
        for path, rows in scanned.items():
            if isinstance(rows, list):
                ours, elsewhere = self._sorted_out(path, list(map(Citation._make, rows)))
                cited += ours
                theirs |= elsewhere
        for path, name, value in self._tree.git.attributes(list(_MARKS), sorted({each.file for each in cited})):
            if value in _MARKS[name][0]:
                passed_over[path] = _MARKS[name][1]
        # A number that any file links to in another project's log is not missing from ours.
        cited = [each for each in cited if each.records or _number_of(each.citation) not in theirs]
        return Searched([each for each in cited if each.file not in passed_over], passed_over)

    def in_message(self, text: str) -> list[Cited]:
        """What a commit's message cites."""
        return self._sorted_out("", read_citations("", text, self._identifying.prefixes, self._cues))[0]

    def _sorted_out(self, path: str, citations: Sequence[Citation]) -> tuple[list[Cited], set[int | None]]:
        """One file's citations of our logs, each record once on a line, and the numbers that it links elsewhere."""
        resolved = [(each, self._identifying.records(path, each)) for each in citations]
        links = [Cited(path, each, records) for each, records in resolved if records and each.path]
        elsewhere = {
            _number_of(each) for each, records in resolved if records is None and each.id and "://" in each.path
        }
        # A file that links to another project's record goes on to call it by its number alone.
        theirs = elsewhere - {_number_of(each.citation) for each in links}
        linking_lines = {each.citation.line for each in links}
        listing_lines = linking_lines if self._is_a_listing(links) else set()
        found: dict[object, Cited] = {}
        for citation, records in resolved:
            if records is None or not (records or citation.is_certain) or citation.line in listing_lines:
                continue
            # Where a link's label and its target disagree, the target is what a reader gets.
            is_a_label = citation.is_a_label and citation.line in linking_lines
            if citation.path or not (is_a_label or _number_of(citation) in theirs):
                about = records[0].path if records else _number_of(citation)
                found.setdefault((citation.line, about), Cited(path, citation, records))
        return list(found.values()), elsewhere

    def _is_a_listing(self, links: Sequence[Cited]) -> bool:
        """A site's menu or a table of contents leads to most of the log, outside any comment."""
        linked = {each.records[0].path for each in links if not _IN_A_COMMENT.search(each.citation.text)}
        return len(linked) >= _FEWEST_IN_A_LISTING and 3 * len(linked) > 2 * len(self._log.records)


def _number_of(citation: Citation) -> int | None:
    return int(last_digits(citation.id)) if citation.id else file_name(citation.path).number
