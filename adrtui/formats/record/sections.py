"""A record's text, divided into front matter, title and sections."""

import re
from functools import cached_property

from adrtui.formats.status import read_status
from adrtui.formats.vocabulary import SECTIONS, STATUSES, field_role, normal, section_role
from adrtui.model.names import is_section
from adrtui.model.record import Status
from adrtui.text.front_matter import front_matter
from adrtui.text.markups import markup_of
from adrtui.text.outline import Heading
from adrtui.text.spans import Span, blanked, lines, scannable, text_start

_BARE_HEADING = r"[*_]{0,2}(\w[\w &/]{1,40}?):?[*_]{0,2}:? *"
"""As in `Context`, `Context:` and `**Context:**`."""


class SectionedText:
    """The part of a `Document` that is known before its fields are, and that they are found in."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.markup = markup_of(path)
        source = scannable(text)
        if "\x1b" in source:  # Colour codes that were pasted from a terminal.
            source = re.sub(r"\x1b\[[\d;]{0,20}+m", lambda code: " " * len(code[0]), source)
        self.front = front_matter(source)
        self.body_start = self.front.end if self.front else text_start(text)
        body = blanked(source, [Span(0, self.body_start)]) if self.front else source
        self.prose, headings, self.fences, self.definitions = self.markup.scan(body)
        # A section of a one-file log starts at its title, whatever that says.
        self.title = headings[0] if headings and is_section(path) else _title(headings)
        self.sections = [each for each in headings if not self.title or each.start > self.title.start]
        if not self.sections:
            level = self.title.level + 1 if self.title and is_section(path) else 2
            self.sections = _bare_headings(self.prose, self.title.end if self.title else 0, level)
        self.roles = [section_role(each.text) for each in self.sections]
        self._position = {heading.start: at for at, heading in enumerate(self.sections)}

    def section(self, *wanted: str) -> Heading | None:
        """The section with the first of these headings or roles that the record has."""
        for each in wanted:
            name = normal(each)
            role = section_role(each) or each
            exact = [heading for heading in self.sections if name and normal(heading.text) == name]
            alike = [heading for heading, its in zip(self.sections, self.roles, strict=True) if its == role]
            if found := exact or alike:
                return min(found, key=lambda heading: heading.level)
        return None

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
        if known:
            return min(known)
        if self.sections:
            return min(each.level for each in self.sections)
        return self.title.level + 1 if self.title else 2

    @property
    def main_sections(self) -> list[Heading]:
        return [each for each in self.sections if each.level <= self.top_level]

    @property
    def preamble(self) -> Span:
        """What stands between the front matter and the first section, the title included."""
        return Span(self.body_start, self.sections[0].start if self.sections else len(self.text))


def _title(headings: list[Heading]) -> Heading | None:
    """The first heading, unless it names a section, or is a banner above a higher one."""
    for at, heading in enumerate(headings[:3]):
        is_a_section = heading.level > 1 and (section_role(heading.text) or normal(heading.text) in STATUSES)
        if is_a_section or _states_a_status(heading.text):
            return None
        following = headings[at + 1] if at + 1 < len(headings) else None
        if not following or following.level >= heading.level or section_role(following.text):
            first_of_several = following and following.level == heading.level and section_role(following.text)
            return None if first_of_several and section_role(heading.text) in ("status", "context") else heading
    return None


def _states_a_status(heading: str) -> bool:
    """As `# Status: Accepted` does, in a record whose only title is its file name."""
    label, colon, value = heading.partition(":")
    if not colon or field_role(label) != "status":
        return False
    return read_status(value.strip()).status not in (None, Status.OTHER)


def _bare_headings(prose: str, start: int, level: int) -> list[Heading]:
    """Some records mark a section with nothing but its name on a line."""
    found = []
    for offset, line in lines(prose, start):
        name = re.fullmatch(_BARE_HEADING, line) if len(line) < 50 else None
        if name and (normal(name[1]) in SECTIONS or section_role(name[1]) == "status"):
            end = offset + len(line)
            found.append(Heading(level=level, text=name[1], start=offset, text_start=offset + name.start(1), end=end))
    return found
