"""The places in any text file that name a record by its number."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from adrtui.formats.index.entries import LEADING_ID
from adrtui.formats.other_projects import other_project
from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import RELATION_ROLES
from adrtui.model.log import local_path
from adrtui.model.names import SUFFIXES, cited_ids, file_name, last_digits
from adrtui.model.record import Record
from adrtui.text.outline import Link
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, Splice, disjoint

_URL = lazy_pattern(r"(?<![a-z])[a-z]{2,10}+://[^\s)>\]\"'`]++")
_TO = (
    r"(?:[-–~〜]|\.{2,3}|…"  # ADR-8..11
    r"| ?[–~…] ?(?=ADR|0)"  # ADR-8 – ADR-11
    r"| (?:to|through|thru|bis|à) (?=ADR|0))"  # ADR-0008 to 0011
)
_RANGE_OPENS = lazy_pattern(rf"{_TO}(?:ADR[- ]?)?\d")
_RANGE_CLOSES = lazy_pattern(rf"ADR[- ]?\d{{1,6}}{_TO}ADR[- ]?$")
_NAME_GOES_ON = r"[a-z]\b|[-_][\w-]{1,200}\.\w|\.\w"
"""What follows the number in `ADR-7a`, `ADR-7-notes.txt` and `ADR-7.1`."""
_LISTS_PAGES = (*SUFFIXES, ".yml", ".yaml", ".json", ".toml")


def number_in_label(link: Link) -> tuple[int, str] | None:
    """The place and digits of the record number that opens a link's label."""
    if not (label := LEADING_ID.match(link.label)):
        return None
    digits = last_digits(label["id"])
    return link.label_span.start + label.end() - len(digits), digits


class Mentions(NamedTuple):
    """The places in one file that name a record, by how certain it is that they do."""

    sure: list[Splice]
    """Links and paths that lead to this record."""
    cited: list[Splice]
    """Bare citations of its number, which mean it unless another record has that number too."""
    doubtful: list[int]
    """The offsets of what may mean it, such as a URL that ends in its name."""


class Move:
    """One record's change of number. `twins` says that another folder has a file of the same name."""

    def __init__(self, record: Record, number: int, twins: bool) -> None:
        self.record = record
        self.number = number
        self.twins = twins
        self.name = file_name(record.path)
        self.own_folder = record.folder if file_name(record.folder).number == record.number else ""
        self.path = self.moved(record.path)
        self._house = self.name.own_word

    def moved(self, path: str) -> str:
        """Where the record, or another file of its own folder, goes."""
        folder, name = posixpath.split(path)
        if self.own_folder:
            above, own = posixpath.split(self.own_folder)
            folder = posixpath.join(above, self._renamed(own)) + folder[len(self.own_folder) :]
        return posixpath.join(folder, self._renamed(name) if path == self.record.path else name)

    def _renamed(self, name: str) -> str:
        parts = file_name(name)
        if not parts.digits:
            return name
        return parts.prefix + self.digits_like(parts.digits) + name[len(parts.prefix + parts.digits) :]

    def digits_like(self, old: str) -> str:
        """The new number, padded with zeros as the old digits were."""
        return str(self.number).zfill(len(old) if old[0] == "0" or len(old) == len(self.name.digits) else 1)

    def may_be_in(self, text: str) -> bool:
        """A cheap test of whether a text could mention the record."""
        if self.name.prefix + self.name.digits in text:
            return True
        return any(map(self._cites, cited_ids(text, self._house)))

    def _cites(self, found: re.Match[str]) -> bool:
        series = (found["series"] or "").lower()
        # "Dec 12" and "RFC 20" mean other things, so those abbreviations count only as the id spells them.
        is_its_series = series == self.record.series or found[0] == self.record.id
        return int(found["digits"]) == self.record.number and is_its_series

    def mentions(self, path: str, text: str) -> Mentions:
        """Where a file names the record, with the splices that give it the new number."""
        document = Document(path, text) if path.lower().endswith(SUFFIXES) else None
        links = sorted([*document.links, *document.definitions], key=lambda link: link.span) if document else []
        urls = [Span(*found.span()) for found in _URL.finditer(text)]
        sure: dict[int, str] = {}
        doubtful = []
        for link in links:
            sure |= self._in_link(path, text, link)
        for start in self._names_in(text):
            digits = start + len(self.name.prefix)
            if digits in sure:
                continue
            if _is_in(urls, start) or not self._is_surely_this(path, text, start):
                doubtful.append(start)
            elif self._leads_here(path, text, start):
                sure[digits] = self.name.digits
                if self.own_folder and text.endswith(f"/{posixpath.basename(self.own_folder)}/", 0, start):
                    folder_start = start - len(posixpath.basename(self.own_folder)) - 1
                    sure |= self._number_of(posixpath.basename(self.own_folder), folder_start)
        closed = disjoint(sorted([*urls, *(link.span for link in links)]))
        citations = [
            found
            for found in cited_ids(text, self._house)
            if self._cites(found)
            and found.start("digits") not in sure
            and not _is_in(closed, found.start())
            and not re.match(_NAME_GOES_ON, text[found.end() : found.end() + 210])
            and not other_project(text, Span(*found.span()))
        ]
        cited: dict[int, str] = {}
        # One end of "ADR-8 to ADR-11" cannot move without changing which records lie between.
        for found in citations:
            if _ends_a_range(text, Span(*found.span("digits"))) or _may_name_something_else(found, bool(document)):
                doubtful.append(found.start("digits"))
            else:
                cited[found.start("digits")] = found["digits"]
        return Mentions(self._splices(sure), self._splices(cited), doubtful)

    def _in_link(self, path: str, text: str, link: Link) -> dict[int, str]:
        """The old number's digits in a link to the record, by their offsets."""
        target = local_path(path, link.target) or ""
        is_the_record = target in (self.record.path, self.record.path.rpartition(".")[0], self.own_folder or None)
        if not is_the_record and not (self.own_folder and target.startswith(f"{self.own_folder}/")):
            return {}
        places: dict[int, str] = {}
        if link.form != "reference":
            own_names = (self.name.stem, posixpath.basename(self.own_folder))
            for part in re.compile(r"[^/#]+").finditer(text, *link.target_span):
                is_its_file = is_the_record and file_name(part[0]).number == self.record.number
                if part[0] in own_names or (is_its_file and "/" not in text[part.end() : link.target_span.end]):
                    places |= self._number_of(part[0], part.start())
        # The name of a definition changes with every reference to it.
        labels = [link]
        if link.form == "reference":
            labels.append(link._replace(label=link.target_span.of(text), label_span=link.target_span))
        if is_the_record:
            for each in labels:
                if numbered := number_in_label(each):
                    start, digits = numbered
                    is_a_name = link.form == "definition" or each.label_span == link.target_span
                    counts_links = each.label.isdecimal() and not each.label.startswith("0")
                    if int(digits) == self.record.number and not (is_a_name and counts_links):
                        places[start] = digits
            for found in filter(self._cites, cited_ids(link.label_span.of(text), self._house)):
                places[link.label_span.start + found.start("digits")] = found["digits"]
        return places

    def _number_of(self, name: str, start: int) -> dict[int, str]:
        parts = file_name(name)
        return {start + len(parts.prefix): parts.digits} if parts.digits else {}

    def _names_in(self, text: str) -> Iterator[int]:
        """Where the record's file name stands whole, and is not the start of another file's name."""
        for spelling in {self.name.stem, quote(self.name.stem, errors="replace")}:
            for found in re.finditer(rf"(?<![\w-]){re.escape(spelling)}(?![\w-])(\.\w+)?", text):
                # A name with no slug, ADR-12, is only a citation until it has its suffix.
                if found[1] in (*SUFFIXES, ".html") or (not found[1] and self.name.rest):
                    yield found.start()

    def _is_surely_this(self, path: str, text: str, start: int) -> bool:
        """In code, a name with no suffix and no ADR in it may be anything's, such as a migration's."""
        has_suffix = text.startswith((*SUFFIXES, "/"), start + len(self.name.stem))
        in_a_path = text.endswith(f"{posixpath.basename(self.record.folder)}/", 0, start)
        return has_suffix or in_a_path or bool(self.name.prefix) or path.lower().endswith(_LISTS_PAGES)

    def _leads_here(self, path: str, text: str, start: int) -> bool:
        """A mention with a folder must be of this record's folder."""
        folder = re.split(r"[^\w./:-]", text[max(0, start - 300) : start])[-1]
        if not folder.endswith("/"):
            return not self.twins or posixpath.dirname(path) == self.record.folder
        name = self.record.name
        if not name.startswith(self.name.stem):
            name = f"{self.name.stem}/{name}"
        written = folder.rpartition(":")[2] + name
        if local_path(path, written) == self.record.path:
            return True
        if written.endswith((f"/{self.record.path}", f"generated/{name}")):
            return True
        # A site's navigation, for one, gives paths from the folder that it serves.
        return not self.twins and f"/{self.record.path}".endswith(f"/{written.lstrip('./')}")

    def _splices(self, places: dict[int, str]) -> list[Splice]:
        return [Splice(at, at + len(digits), self.digits_like(digits)) for at, digits in places.items()]

    def numbers_in_fields(self, document: Document) -> list[Splice]:
        """Relations that give nothing but the number, such as `depends_on: [1]`."""
        spans = []
        for field in document.fields:
            if field.role in RELATION_ROLES and not re.search(r"[^\W\d]", field.value):
                spans.append(field.span)
            elif field.node and field.label in ("relations", "links"):
                targets = (entry.get("target") for entry in field.node.items())
                spans += [target.span for target in targets if target and target.text.isdecimal()]
        numbers = (found for span in spans for found in re.compile(r"\d{1,6}").finditer(document.text, *span))
        return self._splices({found.start(): found[0] for found in numbers if int(found[0]) == self.record.number})


def _may_name_something_else(cited: re.Match[str], is_a_page: bool) -> bool:
    """A folder, a branch or a module may be named after a record, and "Acme's ADR-2" may be another log's."""
    before = cited.string[max(0, cited.start() - 3) : cited.start()]
    after = cited.string[cited.end() : cited.end() + 4]
    in_a_path = re.search(r"[^\d\s/*]/$|\w[._]$", before) or re.match(r"/(?!ADR|\d)|_\w", after)
    is_an_identifier = not is_a_page and cited[0].islower() and " " not in cited[0]
    return bool(in_a_path) or is_an_identifier or before.endswith(("'s ", "’s "))


def _ends_a_range(text: str, digits: Span) -> bool:
    opens = _RANGE_OPENS.match(text, digits.end)
    return bool(opens or _RANGE_CLOSES.search(text[max(0, digits.start - 30) : digits.start]))


def _is_in(spans: Sequence[Span], offset: int) -> bool:
    at = bisect_right(spans, offset, key=lambda span: span.start)
    return at > 0 and offset < spans[at - 1].end
