"""Which records a file cites, and which files cite any."""

import posixpath
import re
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from adrtui.formats.citations import read_citations
from adrtui.formats.forges import file_at
from adrtui.model.code import USUAL_CUES, Citation
from adrtui.model.errors import Unreadable
from adrtui.model.log import is_under
from adrtui.model.names import SUFFIXES, file_name, file_of, is_section, last_digits, stem_of
from adrtui.model.record import Record
from adrtui.repository.code.naming import Naming
from adrtui.repository.code.places import Projects, home_of, is_test_data, is_vendored
from adrtui.repository.snapshot import Snapshot
from adrtui.text.patterns import lazy_pattern

HUGE = 1024 * 1024
UNREADABLE = "cannot be read"
_Scanned = list[tuple[Any, ...]] | str | None
"""A file's citations as the cache holds them, or why it is not searched. It is None if it cannot be read."""
_OWN_FILES = (".adr-baseline.json",)
_ON_A_SITE = {"adr/", "decisions/"}
_FEWEST_IN_A_LISTING = 3
_BY_NUMBER_ALONE = lazy_pattern(r"(?i)(?:^|/)adrs?/(?P<digits>\d{1,6})/?$")
"""As in `/adr/21`, where a site shows the log."""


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
        self._projects = projects
        self._theirs: set[int | None] = set()
        """The numbers that some file links to in another project's log. None of them is missing from ours."""
        self._known: dict[tuple[str, str], list[Record] | None] = {}

    @cached_property
    def _prefixes(self) -> set[str]:
        """A team's own, such as `ARCH` and `DR`, as they are written in capitals."""
        prefixes = {each.id.rstrip("0123456789-_ ").upper() for each in self._log.records if each.number is not None}
        return {each for each in prefixes if each and "ADR" not in each}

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
        words = sorted({*self._prefixes, *self._cues})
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
        return not (self._naming.is_of_the_log(path) or path in _OWN_FILES or is_test_data(path))

    def _scan(self, path: str, read: Callable[[str], str]) -> _Scanned:
        if is_vendored(path):
            return "is vendored"
        try:
            text = read(path)
        except Unreadable:
            return None
        if "\0" in text:
            return "is binary"
        if len(text) > HUGE:
            return "is larger than 1 MB"
        return list(map(tuple, read_citations(path, text, self._prefixes, self._cues)))

    def _checked(self, scanned: Mapping[str, _Scanned]) -> Searched:
        cited: list[Cited] = []
        passed_over = {}
        for path, rows in scanned.items():
            if isinstance(rows, list):
                cited += self._of_our_logs(path, list(map(Citation._make, rows)))
            else:
                passed_over[path] = rows or UNREADABLE
        marks = self._tree.git.attribute("linguist-vendored", sorted({each.file for each in cited}))
        passed_over |= {path: "is vendored" for path, mark in marks.items() if mark in ("set", "true")}
        ours = (each for each in cited if each.records or _number_of(each.citation) not in self._theirs)
        return Searched([each for each in ours if each.file not in passed_over], passed_over)

    def in_message(self, text: str) -> list[Cited]:
        """What a commit's message cites."""
        return self._of_our_logs("", read_citations("", text, self._prefixes, self._cues))

    def _of_our_logs(self, path: str, citations: Sequence[Citation]) -> list[Cited]:
        """Each record once on each line. A file that only lists the log, as a site's menu does, cites none."""
        found: dict[object, Cited] = {}
        resolved = [(each, self._records(path, each)) for each in citations]
        # A file that links to another project's record goes on to call it by its number alone.
        theirs = {_number_of(each) for each, records in resolved if records is None and each.id and "://" in each.path}
        self._theirs |= theirs
        theirs -= {_number_of(each) for each, records in resolved if records and each.path}
        for citation, records in resolved:
            is_theirs = not citation.path and _number_of(citation) in theirs
            if records is not None and not is_theirs and (records or citation.is_certain):
                about = records[0].path if records else _number_of(citation)
                found.setdefault((citation.line, about), Cited(path, citation, records))
        linked = {each.records[0].path for each in found.values() if each.records and each.citation.path}
        is_a_listing = len(linked) >= _FEWEST_IN_A_LISTING and 3 * len(linked) > 2 * len(self._log.records)
        return [] if is_a_listing else list(found.values())

    def _records(self, file: str, citation: Citation) -> list[Record] | None:
        """None if it is no citation of these logs, and no records if it is one of a record that they lack."""
        if citation.path:
            return self._at(file, citation)
        if citation.elsewhere and not self._is_here(citation.elsewhere):
            return None
        return self._numbered(file, citation.id)

    def _is_here(self, words: str) -> bool:
        """In "ADR-4 in api/auth", what reads like another project may be a folder of this one."""
        name = words.split()[-1].strip("`.,")
        return "/" in name and (self._tree.exists(name) or self._projects.is_own(name.rpartition("/")[2].lower()))

    def _numbered(self, file: str, id: str) -> list[Record] | None:
        key = (posixpath.dirname(file) if len(self._log.folders) > 1 else "", id)
        if key not in self._known:
            self._known[key] = self._look_up(file, id)
        return self._known[key]

    def _look_up(self, file: str, id: str) -> list[Record] | None:
        found = self._nearest(file, self._log.candidates(id) or self._counted.get(int(last_digits(id)), []))
        if len({each.series for each in found}) > 1:
            return None  # `ADR-1` could be of any of the series.
        is_our_numbering = self._log.by_number and (not id.startswith("ADR") or not self._prefixes)
        return found if found or is_our_numbering else None

    @cached_property
    def _counted(self) -> dict[int, list[Record]]:
        """Some logs name a record by its date and then count it too, as in `2024-03-09_007-queues`."""
        found = defaultdict(list)
        for record in self._log.records:
            name = file_name(record.path) if record.number is None else None
            if name and name.dated and (counter := re.match(r"[-_](0\d{2,5})[-_]", name.rest)):
                found[int(counter[1])].append(record)
        return dict(found)

    def _nearest(self, file: str, records: Sequence[Record]) -> list[Record]:
        """With several logs, a file means that of its own project, or else of one around that."""
        if len(self._log.folders) < 2:
            return list(records)
        homes = {each.path: home_of(self._log.folder_of(each.path)) for each in records}
        around = [each for each in records if is_under(file, homes[each.path] or ".")]
        deepest = max((len(homes[each.path]) for each in around), default=0)
        return [each for each in around if len(homes[each.path]) == deepest] or list(records)

    def _at(self, file: str, citation: Citation) -> list[Record] | None:
        path, _, anchor = citation.path.partition("#")
        if path.startswith(("http://", "https://")):
            on_a_forge = file_at(path)
            if not on_a_forge and (number := _BY_NUMBER_ALONE.search(path)) and self._is_our_site(path):
                return self._numbered(file, f"ADR-{number['digits']}") or None
            if not on_a_forge or not self._projects.is_own(on_a_forge.project):
                return self._at_another_address(on_a_forge.path if on_a_forge else path, is_a_forge=bool(on_a_forge))
            path = on_a_forge.path
        path = re.sub(r"^(?:\.{0,2}/)++", "", path).rstrip("/")
        if (number := _BY_NUMBER_ALONE.search(path)) and "://" not in citation.path:
            return self._numbered(file, f"ADR-{number['digits']}") or None
        if anchor and (section := self._section(path, anchor)):
            return [section]
        folder, name = posixpath.split(path)
        if file_name(path).stem != name.rpartition(".")[0] and name.lower().endswith(SUFFIXES):
            folder = posixpath.dirname(folder)  # The record is a folder, and this is its page.
        in_a_log = bool(folder) and any(f"/{each}".endswith(f"/{folder}") for each in self._record_folders)
        named = [each for each in self._by_file_name(path) if in_a_log or _is_unmistakable(each, folder)]
        if named:
            return self._nearest(file, [each for each in named if each.path.endswith(path)] or named)
        if not in_a_log and (folder or not citation.id):
            return None
        return self._by_a_stale_name(file, path, citation.id)

    def _is_our_site(self, url: str) -> bool:
        return any(map(self._projects.is_own, re.split(r"[/.]", url.lower())[2:6]))

    @cached_property
    def _record_folders(self) -> set[str]:
        return {*self._log.folders, *(each.folder for each in self._log.records)}

    def _by_file_name(self, path: str) -> list[Record]:
        if path in self._log.by_path:
            return [self._log.by_path[path]]
        stem = file_name(path).stem.removesuffix(".html")
        named = (each for each in self._log.named(stem) if not is_section(each.path))
        return [each for each in named if stem_of(each.path).lower() == stem.lower()] or self._by_folder.get(stem, [])

    @cached_property
    def _by_folder(self) -> dict[str, list[Record]]:
        """The records that each have a folder, by its name."""
        with_a_folder = (each for each in self._log.records if each.name.lower().startswith(("readme.", "index.")))
        return {posixpath.basename(each.folder): [each] for each in with_a_folder}

    def _section(self, path: str, anchor: str) -> Record | None:
        files = (each for each in self._log.folders if f"/{each}".endswith(f"/{path}"))
        return next(filter(None, (self._log.section_at(each, f"#{anchor}") for each in files)), None)

    def _by_a_stale_name(self, file: str, path: str, id: str) -> list[Record] | None:
        """A record may have been given other words, or another number, since it was cited."""
        name = file_name(path)
        if not name.number or self._tree.exists(path):
            return None
        if renumbered := self._log.moved_to(path):
            return [renumbered]
        found = self._nearest(file, self._log.candidates(id or name.prefix + name.digits))
        return found if found or (self._log.by_number and "/" in path and name.rest) else None

    def _at_another_address(self, path: str, is_a_forge: bool) -> list[Record] | None:
        """The log's own site, or the repository under an old name. Every log has a first record of the same name."""
        named = self._by_file_name(path.rstrip("/"))
        ours = [each for each in named if _is_unmistakable(each, "") and (each.number is None or each.number > 1)]
        return [each for each in ours if not is_a_forge or file_of(each.path) == path] or None


def _number_of(citation: Citation) -> int | None:
    return int(last_digits(citation.id)) if citation.id else file_name(citation.path).number


def _is_unmistakable(record: Record, folder: str) -> bool:
    """Whether its name means it even outside the log's folder, as `0007-queues` does and `queues` does not."""
    name = file_name(record.path)
    return bool((name.digits or name.dated) and name.rest) and not (folder and name.number in (0, 1))
