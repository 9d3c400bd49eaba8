"""The places in any text file that name a record by its number."""

import posixpath
import re
from urllib.parse import quote

from adrtui.formats.index.reading import LEADING_ID
from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import RELATION_ROLES
from adrtui.model.log import local_path
from adrtui.model.names import CITATION, file_name
from adrtui.model.record import Record
from adrtui.text.markups import markup_of
from adrtui.text.outline import Link
from adrtui.text.spans import Splice


def number_in_label(link: Link, text: str) -> tuple[int, str] | None:
    """The place and digits of the record number that opens a link's label."""
    label = LEADING_ID.match(link.label)
    digits = label and re.search(r"\d+$", label["id"])
    if not label or not digits or text[link.span.start] == "\n":
        return None
    return link.label_span.start + label.end() - len(digits[0]), digits[0]


class Move:
    """One record's change of number. `twins` says that another folder has a file of the same name."""

    def __init__(self, record: Record, number: int, twins: bool) -> None:
        self.record, self.number, self.twins = record, number, twins
        self.name = name = file_name(record.path)
        new_name = name.prefix + self.digits_like(name.digits) + record.name[len(name.prefix + name.digits) :]
        self.path = posixpath.join(record.folder, new_name)
        # A name with no slug, ADR-12.md, is only a citation until it has its suffix.
        spellings = "|".join(re.escape(each) for each in (name.rest, quote(name.rest, errors="replace")))
        whole = rf"(?:{spellings})(?![^\W_])" if name.rest else re.escape(record.name[len(name.stem) :])
        self._named = re.compile(
            rf"(?i)(?<![^\W_]){re.escape(name.prefix)}({name.digits}){whole}(?!-[\w-]*\.(?:md|rst)\b)"
        )

    def digits_like(self, old: str) -> str:
        return str(self.number).zfill(len(old) if old[0] == "0" or len(old) == len(self.name.digits) else 1)

    def may_be_in(self, text: str) -> bool:
        return bool(self._named.search(text)) or any(self._cites(found) for found in CITATION.finditer(text))

    def _cites(self, found: re.Match[str]) -> bool:
        series = (found["series"] or "").lower()
        return int(found["digits"]) == self.record.number and (series == self.record.series or not self.record.series)

    def mentions(self, path: str, text: str) -> tuple[list[Splice], list[Splice]]:
        """Splices for what surely means this record, and for bare citations of its number."""
        sure = {found.start(1): found[1] for found in self._named.finditer(text) if self._leads_here(path, text, found)}
        links = markup_of(path).links(text)
        for link in links:
            here = any(link.target_span.start <= at < link.target_span.end for at in sure)
            if here and (numbered := number_in_label(link, text)):
                start, digits = numbered
                if int(digits) == self.record.number:
                    sure[start] = digits
        bare = {
            found.start("digits"): found["digits"]
            for found in CITATION.finditer(text)
            if self._cites(found)
            and found.start("digits") not in sure
            and not re.match(r"[-_][\w-]{1,200}\.\w", text[found.end() : found.end() + 210])
            and not any(link.span.start <= found.start() < link.span.end for link in links)
        }
        return self._splices(sure), self._splices(bare)

    def _splices(self, places: dict[int, str]) -> list[Splice]:
        return [Splice(at, at + len(digits), self.digits_like(digits)) for at, digits in places.items()]

    def _leads_here(self, path: str, text: str, found: re.Match[str]) -> bool:
        """A mention with a folder must be of this record's folder."""
        before = re.search(r"[\w./:-]*/\Z", text[max(0, found.start() - 300) : found.start()])
        if not before:
            return not self.twins or posixpath.dirname(path) == self.record.folder
        written = before[0].removeprefix("link:").removeprefix("xref:") + self.record.name
        if local_path(path, written) == self.record.path or written.endswith(
            (f"/{self.record.path}", f"generated/{self.record.name}")
        ):
            return True
        # A site's navigation, for one, gives paths from the folder that it serves.
        return not self.twins and f"/{self.record.path}".endswith(f"/{written.lstrip('/')}")

    def numbers_in_fields(self, document: Document) -> list[Splice]:
        """Relations that give nothing but the number, such as `depends_on: [1]`."""
        spans = [
            field.span
            for field in document.fields
            if field.role in RELATION_ROLES and not re.search(r"[^\W\d]", field.value)
        ]
        numbers = (found for span in spans for found in re.compile(r"\d{1,6}").finditer(document.text, *span))
        return self._splices({found.start(): found[0] for found in numbers if int(found[0]) == self.record.number})
