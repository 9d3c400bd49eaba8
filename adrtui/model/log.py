"""A set of records, and how they refer to one another."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from adrtui.model.errors import Ambiguous, NotFound
from adrtui.model.messages import Message, advice
from adrtui.model.names import CITATION, HOUSE_CITATION, file_name, file_of, names_a_language, stem_of, untranslated
from adrtui.model.record import RETIRED, UNDECIDED, Record, Relation, Status
from adrtui.text.patterns import lazy_pattern

_NEVER_DECIDED = UNDECIDED | {Status.REJECTED}
_DIGITS = lazy_pattern(r"[0-9]{1,9}")


def local_path(source: str, href: str) -> str | None:
    """Where a link in the file `source` leads, unless it is a URL or an anchor."""
    target = href.partition("#")[0].partition("?")[0]
    if not target or re.match(r"[A-Za-z][\w+.-]*:|//", target):
        return None
    if "%" in target:
        from urllib.parse import unquote

        target = unquote(target, errors="surrogateescape")
    return posixpath.normpath(target[1:] if target[0] == "/" else posixpath.join(posixpath.dirname(source), target))


def relative(path: str, source: str) -> str:
    """The href that leads from the file `source` to `path`."""
    base = "/_" * (path.count("../") + source.count("../") + 1)  # Deep enough for paths above the root.
    return posixpath.relpath(posixpath.join(base, path), posixpath.join(base, posixpath.dirname(source)))


def split_line(typed: str) -> tuple[str, int]:
    """The file and the line of `DECISIONS.md:12`. With no line, that is 0."""
    file, _, line = typed.rpartition(":")
    return (file, int(line)) if file and line.isdecimal() and len(line) < 10 else (typed, 0)


def href_to(record: Record, source: str) -> str:
    """The href that leads from the page `source` to a record."""
    file = file_of(record.path)
    if file == record.path:
        return relative(file, source)
    return f"#{record.anchor}" if file == file_of(source) else f"{relative(file, source)}#{record.anchor}"


def _slug_of(path: str) -> str:
    return file_name(path).rest.strip("-_. ").lower()


def _names_of(record: Record) -> set[str]:
    return {stem_of(record.path).lower(), record.alias.lower(), record.id.lower()} - {""}


def _first_number(name: str) -> int:
    """It is -1 if there is none."""
    found = _DIGITS.search(name)
    return int(found[0]) if found else -1


def _order(record: Record) -> tuple[bool, int, int, str]:
    """By number or date. The sections of a file that have neither keep the file's order."""
    line = record.line if record.line > 1 and not file_name(record.path).dated else 0
    return record.number is None, record.number or 0, line, record.path


class Log:
    def __init__(self, records: Iterable[Record], folders: tuple[str, ...] = ()) -> None:
        self.folders = folders
        self.records = sorted(records, key=_order)
        if len(folders) > 1:
            self.records.sort(key=lambda record: self.folder_of(record.path))

    def folder_of(self, path: str) -> str:
        """The log that a path belongs to, when several are open."""
        file = file_of(path)
        return next((folder for folder in self.folders if file == folder or file.startswith(folder + "/")), "")

    @cached_property
    def by_path(self) -> dict[str, Record]:
        return {record.path: record for record in self.records}

    @cached_property
    def by_number(self) -> dict[int, list[Record]]:
        found: dict[int, list[Record]] = {}
        for record in self.records:
            if record.number in found:
                found[record.number].append(record)
            elif record.number is not None:
                found[record.number] = [record]
        return found

    @cached_property
    def _by_odd_name(self) -> dict[str, list[Record]]:
        """Most names show their record's number, and are found through that. These are the others."""
        found = defaultdict(list)
        for record in self.records:
            if not record.alias and record.number == _first_number(record.name) == _first_number(record.id):
                continue
            for name in _names_of(record):
                if _first_number(name) != record.number:
                    found[name].append(record)
        return dict(found)

    @cached_property
    def _by_slug(self) -> dict[str, list[Record]]:
        found = defaultdict(list)
        for record in self.records:
            found[_slug_of(record.path)].append(record)
        return dict(found)

    @cached_property
    def _by_untranslated(self) -> dict[str, list[Record]]:
        """Only records of which some version names its language. Most logs have none."""
        translated = filter(names_a_language, self.by_path)
        found: dict[str, list[Record]] = {untranslated(path): [] for path in translated}
        for record in self.records if found else ():
            found.get(untranslated(record.path), []).append(record)
        return found

    @cached_property
    def _by_anchor(self) -> dict[tuple[str, str], Record]:
        """Of two equal headings, a fragment leads to the first."""
        sections = sorted((each for each in self.records if each.anchor), key=lambda each: -each.line)
        return {(file_of(each.path), each.anchor): each for each in sections}

    def section_at(self, source: str, href: str) -> Record | None:
        """The record of a one-file log that a link in the page `source` leads to."""
        if "#" not in href or not self._by_anchor:
            return None
        from urllib.parse import unquote

        file = file_of(source) if href.startswith("#") else local_path(source, href)
        return self._by_anchor.get((file or "", unquote(href.partition("#")[2]).lower()))

    def translations_of(self, record: Record) -> list[Record]:
        """The same record in other languages. A copy in another markup is not one."""
        alike = self._by_untranslated.get(untranslated(record.path), [])
        return [each for each in alike if (each.folder, stem_of(each.path)) != (record.folder, stem_of(record.path))]

    def named(self, path: str) -> list[Record]:
        """The records whose file name or id is exactly the last part of this path, with any suffix."""
        name = stem_of(path).lower()
        found = [each for each in self.by_number.get(_first_number(name), ()) if name in _names_of(each)]
        return found + self._by_odd_name.get(name, [])

    def superseded_by(self, record: Record) -> list[Record]:
        """What replaced a retired record, whichever of the records says so."""
        if record.status not in RETIRED:
            return []
        decided = (each for each in self.sources(record, "supersedes") if each.status not in _NEVER_DECIDED)
        return list(dict.fromkeys([*self.targets(record, "superseded_by"), *decided]))

    def successors(self, record: Record) -> list[Record]:
        """What stands in a retired record's place today, at the end of each line of replacements."""
        found, seen, pending = [], {record.path}, [record]
        for old in pending:
            later = self.superseded_by(old)
            if not later and old is not record:
                found.append(old)
            for each in later:
                if each.path not in seen:
                    seen.add(each.path)
                    pending.append(each)
        return found

    def moved_to(self, path: str) -> Record | None:
        """The one record with a dead link's slug. The same number alone proves nothing: numbers get reused."""
        found = self._by_slug.get(_slug_of(path) or "/", [])
        return found[0] if len(found) == 1 else None

    def holds(self, path: str) -> bool:
        """Whether a path lies in the folder of one of these logs."""
        return not self.folders or bool(self.folder_of(path)) or ("." in self.folders and not path.startswith("../"))

    def candidates(self, cited: str, source: str = "") -> list[Record]:
        """The records that an id, number or file name may mean, narrowed to those nearest the citing file."""
        found = self.named(cited) or self._numbered(cited)
        if len(found) > 1:
            letter = re.search(r"(?<=\d)[a-z]$", cited.lower())
            found = [each for each in found if file_name(each.path).annex == (letter[0] if letter else "")] or found
        if len(found) > 1 and (prefix := file_name(cited).prefix.strip("-_ ").lower()):
            # `dr-001` and `adr-001` may stand side by side. A record with no prefix answers to any.
            found = [
                each for each in found if file_name(each.path).prefix.strip("-_ ").lower() in (prefix, "")
            ] or found
        if len(found) > 1 and source:
            beside = [each for each in found if each.folder == posixpath.dirname(source)]
            return beside or [each for each in found if self.folder_of(each.path) == self.folder_of(source)] or found
        return found

    def _numbered(self, cited: str) -> list[Record]:
        if cited.isdecimal():
            return self.by_number.get(int(cited), []) if len(cited) < 8 else []
        as_an_adr = CITATION.match(cited)
        citation = as_an_adr or HOUSE_CITATION.fullmatch(cited)
        if not citation:
            return []
        series, numbered = (citation["series"] or "").lower(), self.by_number.get(int(citation["digits"]), [])
        found = [each for each in numbered if series in (each.series, file_name(each.path).prefix.strip("-_").lower())]
        if series and as_an_adr:
            return found or [each for each in numbered if not each.series]
        return [each for each in found if each.series == series] or (found if series else numbered)

    def target(self, source: Record, relation: Relation) -> Record | None:
        """The one record that a relation means. A shared number is never resolved to the first match."""
        if not relation.href:
            found = self.candidates(relation.target, source.path)
            return found[0] if len(found) == 1 else None
        if section := self.section_at(source.path, relation.href):
            return section
        path = local_path(source.path, relation.href)
        if path in self.by_path:
            return self.by_path[path]
        written = path or relation.href.partition("#")[0]
        named = self.named(written) if file_name(written).rest else []
        if len(named) == 1:
            return named[0]
        if path and not self.holds(path):
            return None  # A page elsewhere is not one of ours because it has the same number.
        if not path and "://" in relation.href:
            return None
        return self.moved_to(written) or self.target(source, relation._replace(href=""))

    def target_id(self, source: Record, relation: Relation) -> str:
        target = self.target(source, relation)
        return target.id if target else relation.target

    def targets(self, source: Record, kind: str) -> list[Record]:
        """The records that it has this relation to. One that it says anywhere is replaced in part is not among them."""
        stated = [(self.target(source, each), each.partial) for each in source.relations if each.type == kind]
        in_part = {record.path for record, partial in stated if record and partial}
        return list({record.path: record for record, _ in stated if record and record.path not in in_part}.values())

    @cached_property
    def _incoming(self) -> dict[str, list[tuple[Record, Relation]]]:
        found = defaultdict(list)
        for record in self.records:
            for relation in record.relations:
                if target := self.target(record, relation):
                    found[target.path].append((record, relation))
        return dict(found)

    @cached_property
    def relation_types(self) -> frozenset[str]:
        return frozenset(relation.type for record in self.records for relation in record.relations)

    def incoming(self, record: Record) -> list[tuple[Record, Relation]]:
        return self._incoming.get(record.path, [])

    def sources(self, record: Record, kind: str) -> list[Record]:
        found = (source for source, each in self.incoming(record) if each.type == kind)
        return [
            each for each in {source.path: source for source in found}.values() if record in self.targets(each, kind)
        ]

    def _sections_named(self, wanted: str) -> list[Record]:
        """All the records of a one-file log for `FILE`, and the one around that line for `FILE:LINE`."""
        file, line = split_line(wanted)
        sections = [each for each in self.records if file_of(each.path) == file] if file in self.folders else []
        if not line:
            return sections
        return sorted((each for each in sections if each.line <= line), key=lambda each: each.line)[-1:]

    def find(self, wanted: str) -> Record:
        """The one record that a person means by a path, number, id or part of a title."""
        wanted = wanted.strip()
        if wanted in self.by_path:
            return self.by_path[wanted]
        found = self._sections_named(wanted) or self.candidates(wanted)
        if not found and wanted and not wanted.isdecimal() and not CITATION.fullmatch(wanted):
            found = [each for each in self.records if wanted.casefold() in each.title.casefold()]
            found = [each for each in found if each.title.casefold() == wanted.casefold()] or found
            found = found or self._by_slug.get(stem_of(wanted).lower(), [])
        if not found:
            raise NotFound(
                Message(
                    "No record matches “{wanted}”: it does not exist in this log.{more}",
                    wanted=wanted,
                    more=advice(" `adr list` shows them all.", ""),
                )
            )
        if len(found) > 1:
            rows = [Message("  {path:place}  {title}", path=each, title=each.title) for each in found[:20]]
            raise Ambiguous(
                Message(
                    "“{wanted}” matches {count} records. Name one by its path:\n{matches:lines}",
                    wanted=wanted,
                    count=len(found),
                    matches=tuple(rows),
                )
            )
        return found[0]


def is_under(path: str, folder: str) -> bool:
    """Whether a path from the root is this folder or file, or lies in it."""
    return folder in (".", path, file_of(path)) or path.startswith(f"{folder}/")
