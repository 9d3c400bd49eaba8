"""A template made from a log's recent records: their shared structure, and none of their prose."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import Field, labelled_fields
from adrtui.formats.record.reader import summarise
from adrtui.formats.skeleton_values import blank_value
from adrtui.formats.status import read_status
from adrtui.formats.vocabulary import normal, section_role
from adrtui.text.outline import Heading
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, lines, scannable
from adrtui.text.tables import is_rule

_ANCHOR = lazy_pattern(
    r"""                                    # [[adr-0004-use-queues]], [#adr-4] or `.. _adr-0004:`
    (?P<open> \[\[ | \[\# | \.\.\ _ ) (?P<prefix> adr[-_]? )? (?P<digits> \d++ ) (?P<slug> [^\]:]*+ )
    (?P<close> \]\]? | : ) \s*
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BOILERPLATE = lazy_pattern(
    r"""import\                             # MDX
      | :[\w-]++!?: | ifn?def:: | endif::   # AsciiDoc's attributes and conditions
      | ---++$                              # a rule
      | \[\[_TOC_\]\] | \[TOC\] | \.\.\ contents:: | toc::
    """,
    re.VERBOSE,
)
_NOTICE = lazy_pattern(r"(?i)licen[cs]e|copyright|spdx|markdownlint|vale |prettier-|cspell")
_SAMPLE_HEADING = lazy_pattern(r"[\[{<]|(?i:\b(?:option|alternative|alternativa|opción) \w\b)|[^\W\d] \d\d?$")
"""One of several alike, or a placeholder: `Option A`, `Phase 2`, `[option 1]`."""
_MOST_ORDERED = 50
"""Every pair of sections is compared."""
_COMMENT = lazy_pattern(r"(?s)<!--.{0,3000}?-->|(?m:^// [^\n]*+)")


class Skeleton:
    """What most of some records have in common, laid out as the most typical of them, the model, has it.

    `documents` are alike in form and newest first. `template` is the log's own, used only to confirm headings.
    """

    def __init__(self, documents: Sequence[Document], template: Document | None = None) -> None:
        self.documents = documents
        self.labels = self._shared({normal(field.label) for field in each.fields} for each in documents)
        self.headings = self._shared({_key(heading) for heading in each.sections} for each in documents)
        if len(documents) < 2 and documents[0] is not template:
            # One record cannot show which of its headings are a habit, and which are about its own subject.
            vouched = {_key(heading) for heading in template.sections} if template else set()
            general = (each for each in documents[0].sections if section_role(each.text) or _key(each) in vouched)
            self.headings = {_key(heading) for heading in general}
        self._spellings = self._shared({normal(heading.text) for heading in each.sections} for each in documents)
        if template:
            self._spellings = _with_the_current_wording(self._spellings, documents[0], template)
        self._levels = self._shared(map(_with_levels, documents))
        self._status_words = Counter(map(_status_word, documents))
        self.model = max(documents, key=self._typicality)
        status = self.model.field("status")
        self.fields = [each for each in self.model.fields if each is status or self._is_a_habit(each)]
        self._title = summarise(self.model).title
        self._values: dict[str, list[str]] = defaultdict(list)
        for document in documents:
            # A label that a record repeats counts once, as it does for the reader.
            for label, value in {each.label: each.value for each in reversed(document.fields)}.items():
                self._values[label].append(value)
        self._fields_by_line = self._by_line(self.model.fields)

    def _is_a_habit(self, field: Field) -> bool:
        """Whether most records have this field of the model, and it really is a field."""
        prose = self.model.prose
        if prose.startswith(".. ", field.start):
            return False  # A directive, such as `.. index::`, is not valid without its value.
        if field.form == "row" and not field.role:
            opening = prose[field.start : field.start + 9].lstrip()[:1]
            if opening not in ("|", "*", ""):
                return False  # Just words with a bar between them, such as the links to a record's translations.
        return normal(field.label) in self.labels and not self.model.links_in(field.label)

    def _blank(self, field: Field) -> str | None:
        return blank_value(field, self.model, self._title, self._values[field.label])

    def _by_line(self, fields: Iterable[Field]) -> dict[int, list[Field]]:
        """By the start of the line on which each value starts."""
        found = defaultdict(list)
        for field in fields:
            found[self.model.prose.rfind("\n", 0, field.span.start) + 1].append(field)
        return found

    def _shared(self, names: Iterable[set[str]]) -> set[str]:
        counts = Counter(name for each in names for name in each)
        return {name for name, count in counts.items() if count * 2 > len(self.documents)}

    def _typicality(self, document: Document) -> tuple[int, bool, int, int, int]:
        headings = {_key(heading) for heading in document.sections}
        labels = {normal(field.label) for field in document.fields}
        shared = len(self.headings & headings) + len(self.labels & labels)
        spelled_alike = len(self._spellings & {normal(heading.text) for heading in document.sections})
        nested_alike = len(self._levels & _with_levels(document))
        return shared, bool(document.title), spelled_alike, nested_alike, self._status_words[_status_word(document)]

    def text(self) -> str:
        """The template, with tokens such as `{{title}}` to fill."""
        head = "\n".join([*self._front(), *self._notices(), *self._preamble()]).strip("\n")
        if not self._front():
            head = head.removeprefix("---\n").lstrip("\n")  # A rule on the first line would open front matter.
        return re.sub(r"\n{3,}", "\n\n", "\n\n".join([head, *self._sections()])) + "\n"

    def _front(self) -> list[str]:
        rows = []
        for field in self.fields:
            if field.form == "front" and (value := self._blank(field)) is not None:
                rows.append(f"{field.label}: {value}".rstrip())
        return ["---", *rows, "---"] if rows else []

    def _notices(self) -> Iterator[str]:
        """A licence or a linter's switch that stands at the top of most records."""
        for comment in _COMMENT.findall(scannable(self.model.preamble.of(self.model.text))[:6000]):
            if _NOTICE.search(comment) and self._most_have(comment.strip().partition("\n")[0]):
                yield "\n".join(line.rstrip() for line in comment.split("\n"))

    def _most_have(self, text: str) -> bool:
        count = len(self.documents)
        return count > 1 and sum(text.strip() in each.text for each in self.documents) * 2 > count

    def _preamble(self) -> Iterator[str]:
        model = self.model
        if not model.title and not model.field("title"):
            yield from (model.markup.heading(1, "{{title}}"), "")
        start, end = model.preamble
        if model.front:
            start += 1  # Past the line break after its closing `---`.
        yield from self._structure(Span(start, end), self.fields)

    def _structure(self, span: Span, fields: Sequence[Field]) -> Iterator[str]:
        """The lines of a span that are not prose: the title, anchors, shared fields and the table around them."""
        model = self.model
        title = model.title
        inside = [each for each in fields if each.form != "front" and span.start <= each.span.start <= span.end]
        in_table = any(field.form in ("row", "column") for field in inside)
        rows = list(lines(model.prose, *span))
        by_line = self._by_line(inside)
        labels_above = {field.start for field in inside if field.form == "line"} - by_line.keys()
        for at, (offset, line) in enumerate(rows):
            here = by_line.get(offset, [])
            below = rows[at + 1][1] if at + 1 < len(rows) else ""
            is_header = is_rule(below) and "|" in below and not any(field.role for field in here)
            if here and not is_header:
                yield self._emptied(offset, line, here)
            elif offset in labels_above:
                yield line.rstrip()
            elif not line.strip():
                # A comment is blank in the prose too, but must leave no empty line behind.
                if not model.text[offset : offset + len(line)].strip():
                    yield ""
            elif (title and title.start <= offset < title.end) or (in_table and _frames_a_table(line, is_header)):
                yield line.rstrip()
            elif anchor := _ANCHOR.fullmatch(line):
                yield _anchor_with_tokens(anchor)
            elif line.strip() == "+++" or (_BOILERPLATE.match(line.rstrip()) and self._most_have(line)):
                yield line.rstrip()

    def _emptied(self, offset: int, line: str, fields: list[Field]) -> str:
        """A line of fields, with the values that a new record has."""
        saved = self.model.text[offset : offset + len(line)].rstrip("\r")
        hard_break = "  " if saved.endswith("  ") else ""
        # Fields that the other records do not share go, with whatever follows them on the line.
        unshared = [each for each in self._fields_by_line[offset] if each.form == "line" and each not in fields]
        if unshared and unshared[-1].span.start > fields[-1].span.start:
            line = line[: fields[-1].span.end - offset]
        # One that stands between shared ones stays, without its value.
        fields = sorted([*fields, *(each for each in unshared if each.span < fields[-1].span)], key=lambda it: it.span)
        for field in reversed(fields):
            start, end = field.span.start - offset, min(field.span.end - offset, len(line))
            value = self._blank(field) or ""
            if value and start == end and line[start - 1 : start] not in " ：":
                value = f" {value}"
            line = line[:start] + value + line[end:]
        if fields[0].form in ("row", "column"):
            return re.sub(r"(?<! ) {3,}+", "  ", line).rstrip()
        return line.rstrip() + hard_break

    def _fields_in(self, heading: Heading) -> list[Field]:
        """As in `## Status: Accepted`."""
        return [field for field in self.fields if field.form == "line" and field.start == heading.text_start]

    def _kept_headings(self) -> list[Heading]:
        model = self.model
        kept = []
        seen, seen_names = set(), set()
        parent_is_kept = True
        for heading, role in zip(model.sections, model.roles, strict=True):
            key = _key(heading)
            holds_a_field = bool(self._fields_in(heading))
            # A log may have two sections of one kind, such as "Related documents" and "References".
            name = normal(heading.text)
            is_new = key not in seen or (role == "links" and name in self._spellings and name not in seen_names)
            is_shared = (key in self.headings or role == "status" or holds_a_field) and is_new
            if heading.level <= model.top_level:
                parent_is_kept = is_shared
            is_a_sample = _SAMPLE_HEADING.search(heading.text)
            if is_shared and parent_is_kept and heading.level <= model.top_level + 1 and not is_a_sample:
                kept.append(heading)
                seen.add(key)
                seen_names.add(name)
        return self._in_the_usual_order(kept)

    def _in_the_usual_order(self, headings: list[Heading]) -> list[Heading]:
        """The model may be the one record that has its sections in another order. Subsections go with their own."""
        groups: list[list[Heading]] = []
        for heading in headings:
            if heading.level <= self.model.top_level or not groups:
                groups.append([])
            groups[-1].append(heading)
        keys = [_key(group[0]) for group in groups]
        if len(keys) > _MOST_ORDERED or len(set(keys)) < len(keys):
            return headings
        orders = (dict.fromkeys(map(_key, each.main_sections)) for each in self.documents)
        votes = Counter(pair for order in orders for pair in combinations(filter(keys.__contains__, order), 2))
        times_later = Counter(
            first if votes[second, first] > votes[first, second] else second for first, second in combinations(keys, 2)
        )
        return [heading for group in sorted(groups, key=lambda it: times_later[_key(it[0])]) for heading in group]

    def _sections(self) -> Iterator[str]:
        model = self.model
        count = 0
        for heading in self._kept_headings():
            body = model.own_body(heading)
            written = model.prose[heading.start : heading.end].rstrip()
            if here := self._fields_in(heading):
                written = self._emptied(heading.start, written, here)
            elif (numbered := re.match(r"\d{1,2}(?=[.)] )", heading.text)) and heading.level <= model.top_level:
                count += 1
                written = written.replace(numbered[0], str(count), 1)
            written = "\n".join(line.rstrip() for line in written.split("\n"))
            gap = "\n\n" if self._has_a_blank_line(heading) else "\n"
            is_prose = section_role(heading.text) == "links"
            fields = [] if is_prose else [*self.fields, *self._shared_rows(heading)]
            text = "\n".join(line for line in self._structure(body, fields) if line != "---").strip()
            yield f"{written}{gap}{text}".strip()

    def _has_a_blank_line(self, heading: Heading) -> bool:
        """Whether most records have one below this heading. Where they are evenly split, the model decides."""

        def has_one(document: Document, own: Heading) -> bool:
            return bool(re.match(r"[^\n]*+\n *+\n", document.prose[own.end : own.end + 200]))

        votes = Counter([has_one(self.model, heading)])
        votes.update(
            has_one(each, own)
            for each in self.documents
            if each is not self.model and (own := each.section(heading.text))
        )
        return votes.most_common(1)[0][0]

    def _shared_rows(self, heading: Heading) -> list[Field]:
        """The rows of a table of labels and values that this section has in most records."""

        def rows(document: Document, section: Heading | None) -> list[Field]:
            found = labelled_fields(document, document.own_body(section)) if section else []
            return [each for each in found if each.form == "row"]

        own = rows(self.model, heading)
        if not own or (len(self.documents) < 2 and section_role(heading.text) not in ("engine", "dependencies")):
            return []
        shared = self._shared({row.label for row in rows(each, each.section(heading.text))} for each in self.documents)
        known = {field.span for field in self.fields}
        kept = [row for row in own[1:] if row.label in shared and row.span not in known]
        return kept if len(kept) * 2 >= len(own) else []


def _with_the_current_wording(spellings: set[str], newest: Document, template: Document) -> set[str]:
    """A heading that the template and the newest record share is the team's word now, whatever most others have."""
    current = {normal(each.text) for each in newest.sections} & {normal(each.text) for each in template.sections}
    roles = set(filter(None, map(section_role, current - spellings)))
    kept = {each for each in spellings if section_role(each) not in roles}
    return kept | {each for each in current if section_role(each) in roles}


def _frames_a_table(line: str, is_header: bool) -> bool:
    return ("|" in line and (is_rule(line) or is_header)) or line.startswith(("[cols", ".. list-table"))


def _anchor_with_tokens(anchor: re.Match[str]) -> str:
    number = "{{digits}}" if anchor["digits"].startswith("0") else "{{number}}"
    slug = "-{{slug}}" if anchor["slug"] else ""
    return anchor["open"] + (anchor["prefix"] or "") + number + slug + anchor["close"]


def _status_word(document: Document) -> str:
    field = document.field("status")
    return read_status(field.value).word.of(field.value) if field else ""


def _key(heading: Heading) -> str:
    """Headings that mean the same count as one, as "Decision" and "Decisions" do."""
    return section_role(heading.text) or normal(heading.text)


def _with_levels(document: Document) -> set[str]:
    return {f"{heading.level} {_key(heading)}" for heading in document.sections}
