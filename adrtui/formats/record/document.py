"""A record's text, scanned: its title, sections and labelled fields, each with the span it came from."""

import re
from functools import cached_property

from adrtui.formats.record.fields import Field, find_fields
from adrtui.formats.status import read_status
from adrtui.formats.vocabulary import SECTIONS, STATUSES, field_role, language_of_labels, normal, section_role
from adrtui.model.record import Status
from adrtui.text.conflicts import conflict_at
from adrtui.text.front_matter import front_matter
from adrtui.text.markdown_inlines import reference_name
from adrtui.text.markups import markup_of
from adrtui.text.outline import Heading, Link
from adrtui.text.spans import LineCounter, Span, blanked, lines, scannable, text_start


class Document:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.markup = markup_of(path)
        source = scannable(text)
        if "\x1b[" in source:  # Colour codes that were pasted from a terminal.
            source = re.sub(r"\x1b\[[\d;]{0,20}+m", lambda code: " " * len(code[0]), source)
        self.front = front_matter(source)
        self.body_start = self.front.end if self.front else text_start(text)
        body = blanked(source, [Span(0, self.body_start)]) if self.front else source
        self.prose, headings, self.fences, self.definitions = self.markup.scan(body)
        self.title = _title(headings)
        self.sections = [each for each in headings if not self.title or each.start > self.title.start]
        self.sections = self.sections or _bare_headings(self.prose, self.title.end if self.title else 0)
        self.roles = [section_role(each.text) for each in self.sections]
        self.fields = find_fields(self)

    def field(self, role: str) -> Field | None:
        for field in self.fields:
            if field.role == role:
                return field
        return None

    def fields_for(self, role: str) -> list[Field]:
        return [field for field in self.fields if field.role == role]

    def section(self, *wanted: str) -> Heading | None:
        """The section with the first of these headings or roles that the record has."""
        for each in wanted:
            name, role = normal(each), section_role(each) or each
            exact = [heading for heading in self.sections if name and normal(heading.text) == name]
            alike = [heading for heading, its in zip(self.sections, self.roles, strict=True) if its == role]
            if found := exact or alike:
                return min(found, key=lambda heading: heading.level)
        return None

    @cached_property
    def _targets(self) -> dict[str, str]:
        """Of two definitions with one name, the first counts."""
        return {reference_name(each.label): each.target for each in reversed(self.definitions)}

    def links_in(self, text: str) -> list[Link]:
        """The links in a piece of this document, whose definitions stand elsewhere in it."""
        return self.markup.links(text, self._targets)

    @cached_property
    def links(self) -> list[Link]:
        return self.links_in(self.prose)

    @cached_property
    def _position(self) -> dict[int, int]:
        return {heading.start: at for at, heading in enumerate(self.sections)}

    def own_body(self, heading: Heading) -> Span:
        """From the heading to the next of any level."""
        after = self._position.get(heading.start, -1) + 1
        return Span(heading.end, self.sections[after].start if after < len(self.sections) else len(self.text))

    def body(self, heading: Heading) -> Span:
        """From the heading to the end of its subsections."""
        for at in range(self._position.get(heading.start, -1) + 1, len(self.sections)):
            if self.sections[at].level <= heading.level:
                return Span(heading.end, self.sections[at].start)
        return Span(heading.end, len(self.text))

    def section_text(self, *wanted: str) -> str:
        heading = self.section(*wanted)
        return self.body(heading).of(self.text).strip() if heading else ""

    @cached_property
    def top_level(self) -> int:
        """The level of the record's main sections."""
        known = [each.level for each, role in zip(self.sections, self.roles, strict=True) if role]
        return min(known or [each.level for each in self.sections] or [self.title.level + 1 if self.title else 2])

    @property
    def main_sections(self) -> list[Heading]:
        return [each for each in self.sections if each.level <= self.top_level]

    @property
    def preamble(self) -> Span:
        return Span(self.body_start, self.sections[0].start if self.sections else len(self.text))

    @cached_property
    def _lines(self) -> LineCounter:
        return LineCounter(self.text)

    @cached_property
    def conflict_line(self) -> int:
        """The line at which an unfinished merge has left its markers, or 0."""
        offset = conflict_at(self.text, self.fences)
        return 0 if offset is None else self.line(offset)

    @cached_property
    def language(self) -> str:
        """That of its headings and labels."""
        labels = [*(each.text for each in self.sections), *(each.label for each in self.fields if each.form != "front")]
        return language_of_labels(labels, self.prose)

    def line(self, offset: int) -> int:
        return self._lines.at(offset)


def _title(headings: list[Heading]) -> Heading | None:
    """The first heading, unless it names a section, or is a banner above a higher one."""
    for at, heading in enumerate(headings[:3]):
        is_a_section = section_role(heading.text) or normal(heading.text) in STATUSES
        if (heading.level > 1 and is_a_section) or _states_a_status(heading.text):
            return None
        following = headings[at + 1] if at + 1 < len(headings) else None
        if not following or following.level >= heading.level or section_role(following.text):
            first_of_several = following and following.level == heading.level and section_role(following.text)
            return None if first_of_several and section_role(heading.text) in ("status", "context") else heading
    return None


def _states_a_status(heading: str) -> bool:
    """As `# Status: Accepted` does, in a record whose only title is its file name."""
    label, colon, value = heading.partition(":")
    return (
        bool(colon) and field_role(label) == "status" and read_status(value.strip()).status not in (None, Status.OTHER)
    )


def _bare_headings(prose: str, start: int) -> list[Heading]:
    """Some records mark a section with nothing but its name on a line."""
    found = []
    for offset, line in lines(prose, start):
        name = re.fullmatch(r"[*_]{0,2}(\w[\w &/]{1,40}?):?[*_]{0,2}:? *", line) if len(line) < 50 else None
        if name and (normal(name[1]) in SECTIONS or section_role(name[1]) == "status"):
            found.append(Heading(2, name[1], offset, offset + name.start(1), offset + len(line)))
    return found
