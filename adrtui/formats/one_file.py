"""A log that is one file, such as `DECISIONS.md`: which of its sections are records, and where a new one goes."""

import re
from collections import Counter
from collections.abc import Sized
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from adrtui.formats.dates import find_date
from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import labelled_fields
from adrtui.formats.vocabulary import field_role, section_role
from adrtui.model.names import file_name, is_template, section_path, slug
from adrtui.text.conflicts import conflict_at
from adrtui.text.outline import Heading
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import LineCounter, Span, Splice, insert, line_end, line_start, scannable

_ID = lazy_pattern(
    r"""[^\w]{0,6}+
    (?P<prefix> (?i: m?adr | decision | rfc )                # ADR 7, Decision #7
                (?: -[A-Z][A-Z0-9]{0,15} (?=-\d) )? [-‑_\ ]? # ADR-DB-7
              | [A-Z]{1,10}+ (?:-[A-Z]{1,10}+)? [-‑_]        # DEC-7, ACME-ADR-7
              | [A-Z]{1,4}+ (?=\d{1,4}+ [a-z]? [*_\]]{0,3}+ \ ?[-–—:.·：|])  # D7:
    ) \#? (?P<digits> \d{1,6}+ ) (?P<annex> [a-z] | \.\d{1,2}+ )? (?!\w | -\d)""",
    re.VERBOSE,
)
_BARE_NUMBER = lazy_pattern(r"[\[*_#§]{0,3}+(?P<digits>\d{1,4}+)(?:[\]*_]{0,3}+(?:[.:)]| [-–—]) |(?<=\d{3}) )")
"""As in `7. Use queues`, `007 - Use queues` and `007 Use queues`, but not `7.1 Queues` or `12 factor apps`."""
_WITHOUT_ID = "_"
"""It opens the name of a section that has neither an id nor a date."""
_ABOUT_A_DAY = r"(?i)\b(?:on|by|from|until|till|after|before|since|to) $"
"""A date after such a word, as in `Close the shop on 2027-03-01`, is a part of the title."""
_PARTS_OF_A_RECORD = ("status", "context", "problem", "drivers", "decision", "alternatives", "consequences")
_RULE = lazy_pattern(r"(?:[-*_'] ?){3,}+|<hr ?/?>")
_FOOTER = lazy_pattern(r"(?i)\n ?\n(?:-{3}|\*{3}|_{3})[-*_ ]{0,99}+\n|\n<!--[^>]{0,99}\babove\b")
_CLOSING_NOTE = lazy_pattern(
    r"""(?i)\A\s*+ (?: <!-- | >\  | [*_](?![*_\s]) )                    # a comment, a quotation or italics
      | \b(?: last\ (?:updated|modified|reviewed) | maintained | generated | append | add\ (?:new|a\ new)
            | this\ (?:document|file|log|page) )\b""",
    re.VERBOSE,
)
"""Words under a last rule that are about the whole file. Any others there belong to the last record."""
_LONGEST_FOOTER = 600
_SAMPLE = lazy_pattern(
    r"""(?i) ^\[[^\]]*+\]?$ | \b(?:adr|d|dec)-?[nx]{1,4}\b | \byyyy\b | ^\[ex[ae]mpl
      | (?: ^ | \b(?:adr|decision|record|entry|log|new|0{1,6}):?\  ) template (?: \W*+$ | \ for\ | \ ?[(:] )""",
    re.VERBOSE,
)
"""A heading that shows how to write an entry, as `ADR-XXX: [Title]` does."""


class Section(NamedTuple):
    """One record's part of the file."""

    path: str
    span: Span
    """From its heading to the end of its last line, without the blank lines and the rule that follow."""
    first_line: int
    group: str
    """The heading that it stands under, if the file sorts its records into groups."""


class SectionDocument(Document):
    """A record that is a part of a file. Its offsets count from its own start, and its lines from the file's."""

    def __init__(self, log: "OneFileLog", section: Section) -> None:
        self._log = log
        self._section = section
        super().__init__(section.path, log.text_of(section))

    def line(self, offset: int) -> int:
        return super().line(offset) + self._section.first_line - 1

    @cached_property
    def conflict_line(self) -> int:
        """The markers of one conflict often lie in several records. It counts for the one in which it starts."""
        offset, (start, end) = self._log.conflict_offset, self._section.span
        return self.line(offset - start) if offset is not None and start <= offset < end else 0


class OneFileLog:
    """The records of one file, by their paths, in the file's order."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.page = Document(path, text)
        self._headings = [*filter(None, [self.page.title]), *self.page.sections]
        self.conflict_offset = conflict_at(text, self.page.fences)
        self.sections = self._sections(self._record_headings())

    def text_of(self, section: Section) -> str:
        return section.span.of(self.text)

    def document(self, path: str) -> SectionDocument | None:
        return SectionDocument(self, self.sections[path]) if path in self.sections else None

    @property
    def margins(self) -> tuple[Span, Span]:
        """What stands before the first record and after the last, where a table of contents would be."""
        spans = [each.span for each in self.sections.values()] or [Span(0, 0)]
        return Span(0, spans[0].start), Span(spans[-1].end, len(self.text))

    def addition(self, text: str) -> tuple[Splice, Section]:
        """The splice that adds a record, set apart as the others are, and the record that it then stands beside."""
        sections = list(self.sections.values())
        text = text.rstrip() + "\n"
        if self._is_newest_first():
            return insert(sections[0].span.start, text + self._separator(sections)), sections[0]
        last = sections[-1]
        line_break = "" if self.text.endswith(("\n", "\r"), 0, last.span.end) else "\n"
        return insert(last.span.end, line_break + self._separator(sections) + text), last

    def _is_newest_first(self) -> bool:
        """Whether the numbers or dates mostly fall from one record to the next."""
        names = [file_name(path) for path in self.sections]
        steps = list(pairwise((name.dated, name.number or 0) for name in names if name.dated or name.digits))
        return sum(one > other for one, other in steps) > sum(one < other for one, other in steps)

    def _separator(self, sections: list[Section]) -> str:
        """A blank line, or a rule between two if that is the file's habit."""
        gaps = Counter(self.text[one.span.end : other.span.start].strip() for one, other in pairwise(sections))
        usual = next((gap for gap, _ in gaps.most_common() if not gap or _RULE.fullmatch(gap)), "")
        return f"\n{usual}\n\n" if usual else "\n"

    def _record_headings(self) -> dict[int, str]:
        """The position of each heading that opens a record, with the record's name."""
        with_ids = self._with_ids()
        if any("ADR" in name for name in with_ids.values()):
            return with_ids
        # A few headings such as `P0` and `P1` may only be priorities inside a record.
        without_ids = self._without_ids()
        return with_ids if len(with_ids) * 2 >= len(without_ids) else without_ids

    def _with_ids(self) -> dict[int, str]:
        """The headings that open with an id such as ADR-7."""
        ids = {at: found for at, heading in enumerate(self._headings) if (found := _ID.match(heading.text))}
        if not ids:
            return {}
        says_adr = {at: found for at, found in ids.items() if "adr" in found["prefix"].lower()}
        # A log drifts between spellings such as `D-7`, `DEC-8` and `Decision 9`, so the first letter decides.
        prefixes = Counter(found["prefix"][0] for found in ids.values())
        ids = says_adr or {at: found for at, found in ids.items() if found["prefix"][0] == prefixes.most_common()[0][0]}
        level = Counter(self._headings[at].level for at in ids).most_common()[0][0]
        at_level = {int(found["digits"]) for at, found in ids.items() if self._headings[at].level == level}
        # At another level, a number that is already taken heads a note about that record, or a range of them.
        records = {
            at: found
            for at, found in ids.items()
            if self._headings[at].level == level or int(found["digits"]) not in at_level
        }
        # One id with an unknown prefix is more likely a ticket or a standard, as in `UTF-8`.
        if len(records) < 2 and not says_adr:
            return {}
        return {at: _name_from_id(self._headings[at].text, found) for at, found in records.items()}

    def _without_ids(self) -> dict[int, str]:
        """The headings of the highest level at which most are dated, numbered, or head a status or a decision."""
        only_numbered: dict[int, str] = {}
        for level in sorted({heading.level for heading in self._headings}):
            names = {
                at: _name_without_id(heading.text)
                for at, heading in enumerate(self._headings)
                if heading.level == level and not _is_a_part(heading)
            }
            dated = {at: name for at, name in names.items() if re.match(r"\d{4}-\d\d-\d\d", name)}
            numbered = {at: name for at, name in names.items() if _BARE_NUMBER.match(self._headings[at].text)}
            deciding = {at: name for at, name in names.items() if self._decides(at)}
            if len(dated) > 1 and _are_most(dated, names):
                return dated | deciding
            if len(deciding) > 1 and len(deciding) * 2 >= len(numbered or names):
                return numbered if len(numbered) > 1 and _are_most(numbered, deciding) else deciding
            # Numbers alone count only if no lower level has decisions, since chapters are numbered too.
            if not only_numbered and len(numbered) > 2 and _are_most(numbered, names):
                only_numbered = numbered
        return only_numbered

    def _decides(self, at: int) -> bool:
        """Whether a status or a decision stands directly under this heading, as a subsection or a labelled line."""
        heading = self._headings[at]
        below = self._headings[at + 1 : self._end_of(at)]
        if any(each.level <= heading.level + 1 and _role(each) in ("status", "decision") for each in below):
            return True
        labels = (field.label for field in labelled_fields(self.page, self.page.own_body(heading)))
        return any(field_role(label) == "status" or section_role(label) == "decision" for label in labels)

    def _end_of(self, at: int, records: dict[int, str] | None = None) -> int:
        """The position of the first heading after this one's section."""
        level = self._headings[at].level
        for later in range(at + 1, len(self._headings)):
            heading = self._headings[later]
            # Some files give `Context` and `Decision` the same level as the record's own heading.
            is_its_part = heading.level > level or (heading.level == level and _is_a_part(heading))
            if not is_its_part or (records and later in records):
                return later
        return len(self._headings)

    def _sections(self, records: dict[int, str]) -> dict[str, Section]:
        sections: dict[str, Section] = {}
        lines, source, copies = LineCounter(self.text), scannable(self.text), Counter[str]()
        last = max(records, default=0)
        for at, group in self._groups(records).items():
            heading, name, after = self._headings[at], records[at], self._end_of(at, records)
            if _SAMPLE.search(heading.text) and (name.startswith(_WITHOUT_ID) or is_template(name)):
                continue
            end = self._headings[after].start if after < len(self._headings) else len(self.text)
            copies[name] += 1
            path = section_path(self.path, name if copies[name] == 1 else f"{name}~{copies[name]}")
            body = Span(self._headings[after - 1].end, end)
            if at == last:
                body = self._without_a_footer(source, body)
            span = Span(heading.start, self._last_line_end(source, body))
            sections[path] = Section(path, span, lines.at(heading.start), group)
        return sections

    def _groups(self, records: dict[int, str]) -> dict[int, str]:
        """Each record with the heading above it, if the records stand under several."""
        groups, above = {}, list[Heading]()
        for at, heading in enumerate(self._headings):
            while above and above[-1].level >= heading.level:
                above.pop()
            if at in records:
                groups[at] = above[-1].text if above else ""
            else:
                above.append(heading)
        return groups if len(set(groups.values())) > 1 else dict.fromkeys(groups, "")

    def _without_a_footer(self, source: str, body: Span) -> Span:
        """The file may close with a few words under a rule, or with a comment that marks where to add."""
        code_ends = [fence.content.end for fence in self.page.fences if fence.content.end < body.end]
        start = max(body.start, body.end - _LONGEST_FOOTER, *code_ends)
        for footer in _FOOTER.finditer(source, start, body.end):
            words = Span(footer.end(), body.end)
            has_a_status = any(field.role == "status" for field in labelled_fields(self.page, words))
            if "<!--" in footer[0] or (_CLOSING_NOTE.search(words.of(source)) and not has_a_status):
                return Span(body.start, footer.start())
        return body

    def _last_line_end(self, source: str, body: Span) -> int:
        """Where a section's words end, with that line's break. `body` follows its last heading."""
        end = body.start + len(body.of(source).rstrip())
        last_line = max(body.start, line_start(source, end))
        if _RULE.fullmatch(source[last_line:end].strip()):
            end = body.start + len(source[body.start : last_line].rstrip())
        next_line = source.find("\n", line_end(source, end - 1))
        return len(source) if next_line < 0 else next_line + 1


@lru_cache(maxsize=4)
def read_one_file(path: str, text: str) -> OneFileLog:
    """The same text is asked about many times while one change is planned and proved."""
    return OneFileLog(path, text)


def path_for(file: str, text: str) -> str:
    """The path that a record with this text will have once it is a section of the file."""
    title = Document(section_path(file, "_"), text).title
    heading = title.text if title else ""
    found = _ID.match(heading)
    return section_path(file, _name_from_id(heading, found) if found else _name_without_id(heading))


def _are_most(some: Sized, whole: Sized) -> bool:
    return len(some) * 2 > len(whole)


def _role(heading: Heading) -> str:
    """The role of a heading, which may go on to say what is decided, as in `Decision: Use queues`."""
    return section_role(heading.text) or section_role(heading.text.partition(":")[0])


def _is_a_part(heading: Heading) -> bool:
    return section_role(heading.text) in _PARTS_OF_A_RECORD and not _BARE_NUMBER.match(heading.text)


def _name_from_id(heading: str, found: re.Match[str]) -> str:
    prefix = re.sub(r"[‑ ]", "-", found["prefix"].upper())
    return _joined(f"{prefix}{found['digits']}{found['annex'] or ''}", heading[found.end() :])


def _name_without_id(heading: str) -> str:
    if (day := find_date(heading)) and day.iso and not re.search(_ABOUT_A_DAY, heading[: day.span.start]):
        return _joined(day.iso, heading[: day.span.start] + heading[day.span.end :])
    if number := _BARE_NUMBER.match(heading):
        return _joined(number["digits"], heading[number.end() :])
    return _WITHOUT_ID + slug(heading)


def _joined(start: str, title: str) -> str:
    return f"{start}-{slug(title)}".removesuffix("-")
