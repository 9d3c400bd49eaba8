"""Which record a citation means: by its number, or by the path or the address that it is a part of."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from adrtui.formats.forges import file_at
from adrtui.model.code import Citation
from adrtui.model.log import is_under
from adrtui.model.names import OTHER_ABBREVIATIONS, SUFFIXES, file_name, file_of, is_section, last_digits, stem_of
from adrtui.model.record import Record
from adrtui.repository.code.places import Projects, home_of
from adrtui.repository.snapshot import Snapshot
from adrtui.text.patterns import lazy_pattern

_BY_NUMBER_ALONE = lazy_pattern(r"(?i)(?:^|/)adrs?/(?P<digits>\d{1,6})/?$")
"""As in `/adr/21`, where a site shows the log."""


class Identifying:
    """Checks citations against the open logs."""

    def __init__(self, repository: Snapshot, projects: Projects) -> None:
        self._tree = repository.tree
        self._log = repository.log
        self._projects = projects
        self._known: dict[tuple[str, str], list[Record] | None] = {}

    @cached_property
    def prefixes(self) -> set[str]:
        """A team's own, such as `ARCH` and `DR`, as they are written in capitals."""
        prefixes = {each.id.rstrip("0123456789-_ ").upper() for each in self._log.records if each.number is not None}
        return {each for each in prefixes if each and "ADR" not in each}

    def records(self, file: str, citation: Citation) -> list[Record] | None:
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
        homes = [home for folder in self._log.folders if is_under(file, (home := home_of(folder)) or ".")]
        if homes and len(self._log.folders) > 1:  # A project with a log of its own never means its neighbour's.
            found = [each for each in found if home_of(self._log.folder_of(each.path)) in homes]
        if len({each.series for each in found}) > 1:
            return None  # `ADR-1` could be of any of the series.
        answers_to_adr = all(each.lower() in OTHER_ABBREVIATIONS for each in self.prefixes)
        is_our_numbering = self._log.by_number and (not id.startswith("ADR") or answers_to_adr)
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
        is_a_url = path.startswith(("http://", "https://"))
        on_a_forge = file_at(path)
        number = None if on_a_forge else _BY_NUMBER_ALONE.search(path)
        if number and (not is_a_url or self._is_our_site(path)):
            return self._numbered(file, f"ADR-{number['digits']}") or None
        if on_a_forge and self._projects.is_own(on_a_forge.project):
            path = on_a_forge.path
        elif is_a_url:
            return self._at_another_address(on_a_forge.path if on_a_forge else path, is_a_forge=bool(on_a_forge))
        path = re.sub(r"^(?:\.{0,2}/)++", "", path).rstrip("/")
        if anchor and (section := self._section(path, anchor)):
            return [section]
        return self._at_a_path(file, path, citation.id)

    def _at_a_path(self, file: str, path: str, id: str) -> list[Record] | None:
        folder, name = posixpath.split(path)
        if file_name(path).stem != name.rpartition(".")[0] and name.lower().endswith(SUFFIXES):
            folder = posixpath.dirname(folder)  # The record is a folder, and this is its page.
        in_a_log = bool(folder) and any(f"/{each}".endswith(f"/{folder}") for each in self._record_folders)
        named = [each for each in self._by_file_name(path) if in_a_log or _is_unmistakable(each, folder)]
        if named:
            return self._nearest(file, [each for each in named if each.path.endswith(path)] or named)
        if not in_a_log and (folder or not id):
            return None
        return self._by_a_stale_name(file, path, id)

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


def _is_unmistakable(record: Record, folder: str) -> bool:
    """Whether its name means it even outside the log's folder, as `0007-queues` does and `queues` does not."""
    name = file_name(record.path)
    return bool((name.digits or name.dated) and name.rest) and not (folder and name.number in (0, 1))
