"""Reading a log's index: its tables, lists and toctrees, wherever they stand in the page."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from adrtui.formats.dates import find_date
from adrtui.formats.index.entries import BULLET, LEADING_ID, PATH, Block, Entry
from adrtui.formats.index.marks import Legend, trailing_facts
from adrtui.formats.record.document import Document
from adrtui.formats.status import MARK, read_status
from adrtui.formats.vocabulary import STATUSES, field_role, normal
from adrtui.model.log import Log, local_path
from adrtui.model.names import CITATION, SUFFIXES, file_name, is_template, last_digits
from adrtui.model.record import Record
from adrtui.text.outline import Row
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, line_end, line_start, lines

_GENERATED = lazy_pattern(
    r"""auto(?:matically)? [- ]? generated
      | generated\ (?:by|from|with|automatically|file|index)
      | do\ not\ edit
      | <!--\ {0,9}adrlog       # the adr-log tool's marker
      | include::generated/
      | generated:\ true
    """,
    re.IGNORECASE | re.VERBOSE,
)
_INDEX_IS_GENERATED = lazy_pattern(
    r"""\b (?:index|table|list) (?:\ below)? \ (?:is|are)\ (?:\w{1,20}\ )?  # The table below is
            (?:auto-?)? (?:generated|rendered|regenerated) \b               # auto-generated
      | \b (?:begin|start) \b [\w :-]{0,30} generated                       # BEGIN GENERATED
      | generated [\w :-]{0,30} \b (?:begin|start) \b                       # generated-index:start
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TOCTREE = lazy_pattern(
    r"""^(?: \.\.\ toctree:: .*+ (?P<rst>  (?: \n (?: [ \t].*+ | (?=\n) ) )*+ )  # indented or blank lines
           | ```\{toctree\}  .*+ (?P<myst> (?: \n [^`\n].*+ | \n(?=\n) )*+ )     # lines up to the closing fence
    )""",
    re.MULTILINE | re.VERBOSE,
)
_DATE_OF_AN_EVENT = lazy_pattern(r"(?i)accepted|approved|ratified|implemented")
_OTHER_ID = lazy_pattern(r"[*_`]{0,3}+[A-Z][A-Za-z-]{0,40}\d{1,6}[a-z]?[*_`]{0,3}+")
"""As in `REQ-12` and `**Q3a**`."""
_HEADER_OF_AN_INDEX = r"(?i)\b(?:adr|decision|title|record|risk)"
_RULE_BELOW = r" ?\n[ |:]*+-[-|: ]*"
"""The line `|---|---|` under a table's header."""


class Index:
    """A page that lists a log's records, read into blocks of entries. `section` limits it to one heading."""

    def __init__(self, path: str, text: str, folder: str, section: str = "", log: Log | None = None) -> None:
        self.path = path
        self.text = text
        self.folder = folder
        self._section = section
        self.log = log or Log([])
        self.document = Document(path, text)
        self.legend = Legend(self.document)
        self.lists_by_glob = ("toctree" in text and ":glob:" in text) or "```dataview" in text
        """Sphinx or Obsidian then finds every record by itself."""
        span = self._where_rows_stand()
        tables = list(self._tables(span))
        in_tables = {entry.span.start for block in tables for entry in block.entries}  # A list-table is bullets too.
        lists = (block for block in self._lists(span) if block.entries[0].span.start not in in_tables)
        blocks = sorted([*tables, *lists, *self._toctrees(span)], key=lambda block: block.end)
        linked = any(entry.path for block in blocks for entry in block.entries)
        blocks = [block for block in blocks if any(entry.path or not linked for entry in block.entries)]
        self.empty_tables = [block for block in tables if not block.entries]
        self.blocks = list(self._without_other_statuses(blocks)) or self.empty_tables[:1]
        self.entries = [entry for block in self.blocks for entry in block.entries]

    def _where_rows_stand(self) -> Span:
        """A one-file log may have a table of contents before its records, or a summary after them."""
        if self.path == self.folder:
            from adrtui.formats.one_file import read_one_file

            before, after = read_one_file(self.path, self.text).margins
            return before if any(self._tables(before)) or any(self._lists(before)) else after
        heading = self.document.section(self._section) if self._section else None
        return self.document.body(heading) if heading else Span(0, len(self.text))

    @cached_property
    def generated(self) -> bool:
        """Whether the page says that a tool writes it. Such words in a row are a title, and do not count."""
        prose = [line for line in self.text.splitlines() if not BULLET.match(line) and not line.startswith("|")]
        comments = re.findall(r"<!--[^>]{0,300}", self.text)
        return any(map(_GENERATED.search, [*prose[:30], *comments])) or any(map(_INDEX_IS_GENERATED.search, prose))

    def record_of(self, entry: Entry) -> Record | None:
        if entry.path:
            return self.log.by_path.get(entry.path)
        found = self.log.candidates(entry.cited, f"{self.folder}/")
        return found[0] if found else None

    @cached_property
    def rows_by_record(self) -> dict[str, list[tuple[Block, Entry]]]:
        """Each record's rows, by the record's path."""
        found: dict[str, list[tuple[Block, Entry]]] = {}
        for block in self.blocks:
            for entry in block.entries:
                if record := self.record_of(entry):
                    found.setdefault(record.path, []).append((block, entry))
        return found

    @cached_property
    def listed(self) -> set[str]:
        """The paths of the records that have a row, or a link in another's row."""
        rows = " \n\n".join(entry.span.of(self.document.prose) for entry in self.entries if not entry.cells)
        linked = {local_path(self.path, link.target) or "" for link in self.document.links_in(rows)}
        unlinked = (entry.cited for entry in self.entries if not entry.path)
        return (
            self.rows_by_record.keys()
            | linked
            | {each.path for cited in unlinked for each in self.log.candidates(cited)}
        )

    def with_text(self, text: str) -> "Index":
        """The same index, read again from an edited text."""
        if text == self.text:
            return self
        return Index(self.path, text, self.folder, self._section, self.log)

    def _without_other_statuses(self, blocks: list[Block]) -> Iterator[Block]:
        """The blocks, less the statuses of any that mostly contradicts an earlier one.

        Such a table tracks something else about the records, such as their rollout.
        """
        shown: dict[str, str] = {}
        for block in blocks:
            words = {
                each.path or each.cited: normal(each.status_span.of(self.text))
                for each in block.entries
                if each.status_span
            }
            differing = [name for name, word in words.items() if shown.get(name, word) != word]
            if len(differing) * 2 > len(words):
                entries = [each._replace(status=None, status_span=None) for each in block.entries]
                roles = tuple("" if role == "status" else role for role in block.roles)
                yield block._replace(entries=entries, roles=roles)
            else:
                shown = words | shown
                yield block

    def _block(self, kind: str, entries: list[Entry], header: Row, span: Span, roles: tuple[str, ...] = ()) -> Block:
        sections = self.document.sections
        above = bisect_left(sections, span.start, key=lambda heading: heading.start)
        heading = sections[above - 1] if above else None
        return Block(kind, entries, header, end=span.end, heading=heading, roles=roles)

    def _tables(self, span: Span) -> Iterator[Block]:
        for header, *rows in self.document.markup.tables(self.document.prose, span):
            roles = tuple(self._column_role(cell.text, at, rows) for at, cell in enumerate(header))
            if sum(self._has_another_id(row) for row in rows) * 2 > len(rows):
                continue
            numbered = roles[0] == "id" or header[0].text.strip(".").lower() in ("#", "no", "nr")
            entries = [entry for row in rows if (entry := self._row(row, roles, numbered and "status" in roles))]
            last_row = rows[-1] if rows else header
            end = line_end(self.text, last_row[-1].span.end)
            if rows:
                if len(entries) * 2 <= len(rows) or _shares_records(entries) or _is_by_topic(entries, roles):
                    continue
            elif not re.search(_HEADER_OF_AN_INDEX, " ".join(cell.text for cell in header)):
                continue
            elif rule := re.compile(_RULE_BELOW).match(self.document.prose, end):
                end = line_end(self.text, rule.end() - 1)
            elif self.document.markup.suffix == ".md":
                continue  # Just a line with a bar in it.
            yield self._block("table", entries, header, Span(header[0].span.start, end), roles)

    def _has_another_id(self, row: Row) -> bool:
        """The rows of a table of requirements or questions cite records too, but have ids of their own."""
        first = row[0].text
        if not _OTHER_ID.fullmatch(first):
            return False
        cited = first.strip("*_`")
        if cited.startswith("R-") or self.log.candidates(cited):
            return False
        # A log that is named by date may still have a table of the numbers that it once had.
        return not CITATION.match(cited) or bool(self.log.records and not self.log.by_number)

    def _column_role(self, header: str, at: int, rows: list[Row]) -> str:
        """What a column holds: by its header, or else by its cells, since a header may be in any language."""
        if _DATE_OF_AN_EVENT.search(header) and field_role(header) != "status":
            return "event"  # No record's date can stand in for the day on which it was accepted.
        if role := field_role(header):
            return role
        cells = [row[at].text for row in rows[:20] if at < len(row)]
        if cells and all(len(cell) < 25 and find_date(cell) for cell in cells):
            return "date"
        about_progress = re.search(r"(?i)impl|cover|progress|phase|test|done|verif", header)
        statuses = [cell for cell in cells if cell.strip("*_` ").lower() in STATUSES]
        return "status" if len(statuses) * 2 > len(cells) and not about_progress else ""

    def _row(self, row: Row, roles: tuple[str, ...], numbered: bool) -> Entry | None:
        if not (identity := self._identify([cell.text for cell in row], numbered)):
            return None
        cited, path = identity
        if not path and any(is_template(link.target) for link in self.document.links_in(row[0].text)):
            return None
        span = Span(line_start(self.text, row[0].span.start), line_end(self.text, row[-1].span.end))
        entry = Entry(span, cited, path, cells=row)
        if "status" not in roles[: len(row)]:
            return entry
        cell = row[roles.index("status")]
        status = self.legend.status_of(cell.text) if MARK.fullmatch(cell.text) else read_status(cell.text).status
        return entry._replace(status=status, status_span=cell.span)

    def _lists(self, span: Span) -> Iterator[Block]:
        runs: list[list[Entry | None]] = [[]]
        for start, line in lines(self.document.prose, *span):
            run = runs[-1]
            bullet = BULLET.match(line)
            entry = self._item(start, line, bullet) if bullet else None
            is_detail = line[:1].isspace() and line.strip() and not (entry and entry.path)
            if is_detail and run and (last := run[-1]):
                run[-1] = last._replace(span=Span(last.span.start, line_end(self.text, start)))
            elif bullet:
                run.append(entry)
            elif line[:1].strip() and run:
                runs.append([])
        for run in runs:
            entries = [entry for entry in run if entry]
            if len(entries) * 2 > len(run) and not self._are_examples(entries):
                yield self._block("list", entries, [], Span(entries[0].span.start, entries[-1].span.end))

    def _are_examples(self, entries: list[Entry]) -> bool:
        """Whether a list holds only unlinked names of files that are no records, such as examples of naming."""
        return bool(self.log.records) and all(
            entry.path and not self.record_of(entry) and not self.document.links_in(entry.span.of(self.document.prose))
            for entry in entries
        )

    def _item(self, start: int, line: str, bullet: re.Match[str]) -> Entry | None:
        if not (identity := self._identify([line[bullet.end() :]])):
            return None
        box = Span(start + bullet.start("box") + 1, start + bullet.start("box") + 2) if bullet["box"] else None
        cited, path = identity
        span = Span(max(start, line_start(self.text, start)), line_end(self.text, start))
        entry = Entry(span, cited, path, cells=[], box=box)
        for word in re.compile(r"[^\W\d_]+").finditer(line, trailing_facts(line)):
            if status := STATUSES.get(word[0].lower()):
                return entry._replace(status=status, status_span=Span(start + word.start(), start + word.end()))
        mark = MARK.search(line, 0, 24) or MARK.search(line, max(0, len(line.rstrip()) - 2))
        if mark and (status := self.legend.status_of(mark[0])):
            return entry._replace(status=status, status_span=Span(start + mark.start(), start + mark.end()))
        return entry

    def _toctrees(self, span: Span) -> Iterator[Block]:
        if "toctree" not in self.text:
            return
        source = self.text.replace("\r", " ")
        for tree in _TOCTREE.finditer(source, *span):
            entries = []
            for start, line in lines(source, *tree.span(tree.lastgroup or 0)):
                target = self._with_suffix(line.strip().rpartition("<")[2].rstrip(">"))
                if re.match(r"\s*+[\w./]", line) and "*" not in line and (path := self._record_path(target)):
                    entries.append(Entry(Span(start, line_end(self.text, start)), cited="", path=path, cells=[]))
            if entries:
                yield self._block("toctree", entries, [], Span(*tree.span()))

    def _identify(self, cells: list[str], numbered: bool = False) -> tuple[str, str] | None:
        """The id and path of the record that a row is about, as opposed to those it only mentions."""
        leading = LEADING_ID.match(cells[0])
        cited = leading["id"] if leading else ""
        for at, cell in enumerate(cells):
            links = self.document.links_in(cell) if "[" in cell or "<" in cell or "`" in cell else []
            if links and (section := self.log.section_at(self.path, links[0].target)):
                return cited, section.path
            if at == 0 and links and links[0].span.start < 3 and self._leads_elsewhere(links[0].target):
                return None
            targets = [(link.span.start, link.target) for link in links]
            for start, target in targets or [(each.start(), each[0]) for each in PATH.finditer(cell)]:
                if not (path := self._record_path(self._with_suffix(target))):
                    continue
                number = file_name(path).number
                same_number = bool(cited) and number == int(last_digits(cited))
                opens_the_cell = not re.search(r"[^\W\d_]{4}", cell[:start])
                if same_number or (opens_the_cell and (not cited or number is None or at == 0)):
                    return cited, path
        if not leading or (leading["house"] and leading["house"] != "R" and not self.log.candidates(cited)):
            return None
        return (cited, "") if numbered or not cited.isdecimal() or cited[0] == "0" else None

    def _leads_elsewhere(self, target: str) -> bool:
        """Whether a link leads to another site, or to a record beside an index that is outside this log."""
        is_outside = self.folder != "." and not self.path.startswith(f"{self.folder}/")
        is_beside = "/" not in target.removeprefix("./") and target.lower().endswith(SUFFIXES)
        return "://" in target or (is_outside and is_beside and bool(file_name(target).digits))

    def _with_suffix(self, target: str) -> str:
        """A link's target with its file suffix, which Sphinx and many sites leave out."""
        page = target.partition("#")[0]
        if page.lower().endswith(SUFFIXES):
            return target
        stem = page.removesuffix(".html").rstrip("/")
        named = [stem + each for each in (*SUFFIXES, "/README.md", "/index.md")]
        for each in named:
            if local_path(self.path, each) in self.log.by_path:
                return each
        if self.document.markup.suffix == ".rst" and stem == page:
            return f"{page}.rst"
        return target

    def _record_path(self, target: str) -> str:
        """The path of a link's target if it is, or could be, a record of this log; otherwise empty."""
        path = local_path(self.path, target) or ""
        inside = f"{self.folder}/" if self.folder != "." else ""
        if inside and target.startswith(inside) and path not in self.log.by_path:
            path = posixpath.normpath(target)  # Written from the repository's root.
        if path in self.log.by_path and path.startswith(inside):
            return path
        is_a_page = path.lower().endswith(SUFFIXES) and normal(file_name(path).stem) not in ("readme", "index")
        is_inside = path.startswith(inside) and not path.removeprefix(inside).startswith("../")
        return path if is_a_page and is_inside and not is_template(path) else ""


def _shares_records(entries: list[Entry]) -> bool:
    """An index has a row for each record. A table with many rows for one is about something else."""
    return len(entries) > 2 and len({entry.path or entry.cited for entry in entries}) < len(entries) * 0.6


def _is_by_topic(entries: list[Entry], roles: tuple[str, ...]) -> bool:
    """A table from topics to records opens each row with words, shows no status, and may name a record twice."""
    opens_with_words = not any(each.cited or "](" in each.cells[0].text for each in entries)
    return opens_with_words and "status" not in roles and len({each.path for each in entries}) < len(entries)
