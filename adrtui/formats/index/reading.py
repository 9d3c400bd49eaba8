"""Reading a log's index: a table, a list or a toctree, wherever it stands in its page."""

import posixpath
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.status import emoji_status, read_status
from adrtui.formats.vocabulary import STATUSES, field_role, normal
from adrtui.model.log import Log, local_path
from adrtui.model.names import CITATION, SUFFIXES, file_name, is_template, stem_of
from adrtui.model.record import Record, Status
from adrtui.text.outline import Row
from adrtui.text.spans import Span, line_end, line_start, lines

PATH = re.compile(r"(?<![^\s(`\[<|])[^\s()`\[\]<>|]{1,400}\.(?:md|adoc|rst)\b")
LEADING_ID = re.compile(
    rf"[\s*_`\[#]*+(?:link:\S+?\[|xref:\S+?\[)?(?P<id>{CITATION.pattern}|R-\d+|\d{{1,6}}(?![\d-]|\.\d))"
)
BULLET = re.compile(r" {0,4}(?:[-*+]|\d{1,6}\.) +(?:\[[ x]\] )?")
_GENERATED = (
    r"(?i)auto(?:matically)?[- ]?generated|generated (?:by|from|with|automatically|file|index)|do not edit"
    r"|<!-- *adrlog|include::generated/|:glob:|generated: true"
)


class Entry(NamedTuple):
    span: Span
    """Its whole lines, without the last line break."""
    cited: str
    path: str
    cells: Row
    status: Status | None
    status_span: Span | None

    @property
    def number(self) -> int | None:
        if self.path and (number := file_name(self.path).number) is not None:
            return number
        digits = re.search(r"\d+$", self.cited)
        return int(digits[0]) if digits else None

    @property
    def order(self) -> tuple[int, str]:
        return self.number or 0, stem_of(self.path)

    def disagrees_with(self, record: Record) -> bool:
        """A word that adr does not know, on either side, is not judged."""
        return self.status is not record.status and {self.status, record.status}.isdisjoint({None, Status.OTHER})


class Block(NamedTuple):
    kind: str
    """`table`, `list` or `toctree`."""
    entries: list[Entry]
    header: Row
    end: int
    heading: str


def trailing_facts(line: str) -> int:
    """Where a list item's closing status and date begin: `… (Proposed, 2025-01-02)`. Its length if it has none."""
    for opener in re.compile(r" ?[(\[]| [-–—:|·] ").finditer(line, max(0, len(line) - 200)):
        rest = re.sub(r"(?<= by ).*|\d{4}-\d\d-\d\d", "0", line[opener.end() :])
        words = re.findall(r"[^\W\d_]+", rest)
        if (
            re.search(r"\w", rest)
            and words in ([], words[:1], [*words[:1], "by"])
            and all(each.lower() in STATUSES for each in words[:1])
            and line[opener.start() - 1 : opener.end()] != "]("
        ):
            return opener.start()
    return len(line)


def _says_it_is_generated(text: str) -> bool:
    """In a comment, or in the prose near the top; a row's title does not count."""
    top = [line for line in text[:4000].splitlines()[:30] if not BULLET.match(line) and not line.startswith("|")]
    return any(re.search(_GENERATED, part) for part in [*top, *re.findall(r"<!--[^>]{0,300}", text)])


class Index:
    def __init__(self, path: str, text: str, folder: str, section: str = "", known: Container[str] = ()) -> None:
        """`known` holds the records' paths, which tell what a Sphinx reference with no suffix means."""
        self.path, self.text, self.folder, self._section, self._known = path, text, folder, section, known
        self.document = Document(path, text)
        self.generated = _says_it_is_generated(text)
        heading = self.document.section(section) if section else None
        span = self.document.body(heading) if heading else Span(0, len(text))
        tables = list(self._tables(span))
        in_tables = {
            entry.span.start for block in tables for entry in block.entries
        }  # A list-table's rows are bullets too.
        lists = (block for block in self._lists(span) if block.entries[0].span.start not in in_tables)
        blocks = [*tables, *lists, *self._toctrees(span)]
        linked = [block for block in blocks if any(entry.path for entry in block.entries)]
        self.blocks = linked or [block for block in blocks if block.entries] or blocks[:1]
        self.entries = [entry for block in self.blocks for entry in block.entries]

    @property
    def descending(self) -> bool:
        entries = max((block.entries for block in self.blocks), key=len, default=[])
        return bool(entries) and entries[0].order > entries[-1].order

    def record_of(self, entry: Entry, log: Log) -> Record | None:
        if entry.path:
            return log.by_path.get(entry.path)
        found = log.candidates(entry.cited, f"{self.folder}/")
        return found[0] if found else None

    def entries_of(self, record: Record, log: Log) -> list[Entry]:
        return [
            each
            for each in self.entries
            if each.path == record.path
            or (not each.path and (found := self.record_of(each, log)) and found.path == record.path)
        ]

    def with_text(self, text: str) -> "Index":
        return Index(self.path, text, self.folder, self._section, self._known)

    def _block(self, kind: str, entries: list[Entry], header: Row, span: Span) -> Block:
        above = [each.text for each in self.document.sections if each.start < span.start]
        return Block(kind, entries, header, span.end, above[-1] if above else "")

    def _tables(self, span: Span) -> Iterator[Block]:
        for table in self.document.markup.tables(self.document.prose, span):
            header, *rows = table
            roles = [field_role(cell.text) for cell in header]
            numbered = "status" in roles and (
                roles[0] == "id" or header[0].text.strip(".").lower() in ("#", "no", "nr")
            )
            found = [self._row(row, roles, numbered) for row in rows]
            entries = [entry for entry in found if entry]
            names_records = bool(
                re.search(r"(?i)\b(?:adr|decision|title|record|risk)", " ".join(cell.text for cell in header))
            )
            if len(entries) * 2 > len(rows) or (not rows and names_records):
                end = line_end(self.text, table[-1][-1].span.end)
                rule = re.compile(r" ?\n[ |:]*-[-|: ]*").match(self.document.prose, end) if not rows else None
                yield self._block(
                    "table",
                    entries,
                    header,
                    Span(header[0].span.start, line_end(self.text, rule.end() - 1) if rule else end),
                )

    def _row(self, row: Row, roles: list[str], numbered: bool) -> Entry | None:
        span = Span(line_start(self.text, row[0].span.start), line_end(self.text, row[-1].span.end))
        identity = self._identify([cell.text for cell in row], numbered)
        if not identity:
            return None
        cell = row[roles.index("status")] if "status" in roles[: len(row)] else None
        return Entry(span, *identity, row, read_status(cell.text).status if cell else None, cell.span if cell else None)

    def _lists(self, span: Span) -> Iterator[Block]:
        runs: list[list[Entry | None]] = [[]]
        for start, line in lines(self.document.prose, *span):
            if bullet := BULLET.match(line):
                runs[-1].append(self._item(start, line, bullet.end()))
            elif line[:1].strip() and runs[-1]:
                runs.append([])
            elif line.strip() and runs[-1] and (last := runs[-1][-1]):
                runs[-1][-1] = last._replace(span=Span(last.span.start, line_end(self.text, start)))
        for run in runs:
            entries = [entry for entry in run if entry]
            if len(entries) * 2 > len(run):
                yield self._block("list", entries, [], Span(entries[0].span.start, entries[-1].span.end))

    def _item(self, start: int, line: str, text_start: int) -> Entry | None:
        identity = self._identify([line[text_start:]])
        if not identity:
            return None
        span = Span(max(start, line_start(self.text, start)), line_end(self.text, start))
        for word in re.compile(r"[^\W\d_]+").finditer(line, trailing_facts(line)):
            if status := STATUSES.get(word[0].lower()):
                return Entry(span, *identity, [], status, Span(start + word.start(), start + word.end()))
        for at, letter in enumerate(line[:24]):
            if letter > "\u2300" and (status := emoji_status(letter)):
                return Entry(
                    span, *identity, [], status, Span(start + at, start + at + 1 + (line[at + 1 : at + 2] == "\ufe0f"))
                )
        return Entry(span, *identity, [], None, None)

    def _toctrees(self, span: Span) -> Iterator[Block]:
        pattern = (
            r"(?m)^(?:\.\. toctree::.*(?P<rst>(?:\n(?:[ \t].*|(?=\n)))*+)"
            r"|```\{toctree\}.*(?P<myst>(?:\n[^`\n].*|\n(?=\n))*+))"
        )
        source = self.text.replace("\r", " ") if "toctree" in self.text else ""
        for tree in re.compile(pattern).finditer(source, *span):
            entries = []
            for start, line in lines(source, *tree.span(tree.lastgroup or 0)):
                target = self._with_suffix(line.strip().rpartition("<")[2].rstrip(">"))
                if re.match(r"\s*[\w./]", line) and "*" not in line and (path := self._record_path(target)):
                    entries.append(Entry(Span(start, line_end(self.text, start)), "", path, [], None, None))
            if entries:
                yield self._block("toctree", entries, [], Span(*tree.span()))

    def _identify(self, cells: list[str], numbered: bool = False) -> tuple[str, str] | None:
        """The id and path of the record that a row is about, as opposed to those it only mentions."""
        leading = LEADING_ID.match(cells[0])
        for cell in cells:
            links = self.document.links_in(cell) if "[" in cell or "<" in cell or "`" in cell else []
            targets = [
                (
                    link.span.start,
                    self._with_suffix(link.target) if cell.startswith(":doc:", link.span.start) else link.target,
                )
                for link in links
            ]
            if cell is cells[0] and targets and "://" in targets[0][1] and targets[0][0] < 3:
                return None
            for start, target in targets or [(each.start(), each[0]) for each in PATH.finditer(cell)]:
                path = self._record_path(target)
                same_number = (
                    leading and path and str(file_name(path).number) == re.sub(r"^.*?0*(\d+)$", r"\1", leading["id"])
                )
                opens = not re.search(r"[^\W\d_]{4}", cell[:start])
                if path and (
                    same_number or (opens and (not leading or not file_name(path).digits or cell is cells[0]))
                ):
                    return leading["id"] if leading else "", path
        return (leading["id"], "") if leading and (numbered or leading["digits"] or leading["id"][0] in "0R") else None

    def _with_suffix(self, target: str) -> str:
        named = (
            [target]
            if target.endswith(SUFFIXES)
            else [target + each for each in (self.document.markup.suffix, *SUFFIXES)]
        )
        return next((each for each in named if local_path(self.path, each) in self._known), named[0])

    def _record_path(self, target: str) -> str:
        path = local_path(self.path, target) or ""
        inside = f"{self.folder}/" if self.folder != "." else ""
        if inside and target.startswith(inside):
            path = posixpath.normpath(target)  # Written from the repository's root.
        named = (
            path.lower().endswith(SUFFIXES)
            and not is_template(path)
            and normal(file_name(path).stem) not in ("readme", "index")
        )
        return path if named and path.startswith(inside) and not path.removeprefix(inside).startswith("../") else ""
