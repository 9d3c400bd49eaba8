"""Labelled values, wherever a record keeps them: front matter, attributes, lines, table rows and sections."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from adrtui.formats.dates import find_date
from adrtui.formats.record.sections import SectionedText
from adrtui.formats.status import read_status
from adrtui.formats.vocabulary import RELATIONS, field_role
from adrtui.model.record import Status
from adrtui.text.outline import Cell, Heading, Row
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, lines, trimmed
from adrtui.text.wrapping import statement_end, statements
from adrtui.text.yaml_tree import Node

Form = Literal["front", "attribute", "line", "row", "column", "section", "badge", "html", "dateline"]
_BOLD_LABEL = r"(?:[-*] )?\*\*([^*]{1,20})\*\* ++(?:[-–—] ++)?(?=\S)"
"""A label with no colon, as in `**Status** — Accepted`."""
_STATUS_BADGE = r"(?i)/(?:adr|status|decision)[/-][a-z]"
"""As in `https://img.shields.io/badge/status-accepted-green`."""

_LABELLED = lazy_pattern(
    r"""                                          # `- **Status:** ` or `status = `, up to the value
    \ {0,3} (?:>\ ?)?                             # an indent, a block quote
    (?: (?:[-*+]|\d\d?\.) \ {1,4} )?              # a bullet or a number
    (?: [^\w\s*:`#|\[<>-]{1,3} \  )?              # an emoji
    (?P<attribute> : )?                           # the first colon of `:status:`
    (?P<open> [*_]{0,3}+ )
    (?P<label> [^\W\d_] [\w\u0300-\u036f ()/'’.-]{0,40}? )
    (?P<close> [*_]{0,3}+ ) \ ?
    (?: ::? | ： | \ =\ (?="|\d) )                # a colon or TOML's equals sign
    (?! // | \w{1,12}+:` )                        # but not the colon of a URL, or of a role such as `:doc:`
    (?P<after> [*_]{1,3}+ (?!\w) )?               # emphasis that closes after the colon
    [ \t]*+
    """,
    re.VERBOSE,
)
_NEXT_ON_LINE = lazy_pattern(
    r"""                                          # what separates two fields on one line
        \ (?:[|·•—]\ |\ ) (?= [*_]{0,2} [^\W\d_][\w ]{0,20} [*_]{0,2} [:：] )  # Status: Accepted | Date: …
      | <br\ ?/?>
      | \ (?= \*\* \w[\w ]{0,20} (?: :\*\* | \*\*: ) )                         # **Status:** Accepted **Date:** …
    """,
    re.VERBOSE,
)
_HTML_ROW = lazy_pattern(
    r"""(?:<table[^<>]{0,100}+>)? (?:<tbody>)? (?:<tr>\s{0,40}+)?
    <t[hd][^<>]{0,100}+> (?:<\w{1,6}>)? (?P<label>[^<>:\n]{1,40}+) :? (?:</\w{1,6}>)? </t[hd]>
    \s{0,40}+ <td[^<>]{0,100}+> (?P<value>[^\n]{0,600}?) </td>""",
    re.VERBOSE,
)
_INDENTED_LINES = lazy_pattern(r"(?:\n[ \t]{2,}+\S[^\n]*+)++")
_ITEMS_BELOW = lazy_pattern(
    r"""\n? (?: \n [-*]\ [^\n]*+                  # an item of a list
                (?: \n [ \t]{2,}+ \S[^\n]*+ )*+   # and the indented lines that continue it
    )++""",
    re.VERBOSE,
)
_VALUE_BELOW = lazy_pattern(r"\n\n?[^\n:|#=]{1,80}+(?=\n|\Z)")
"""A short line that is no label, row or heading."""
_ALERT_OR_TAG = r"> ?\[![A-Z]++\]|</?\w++[^<>]*+>"
"""As in `> [!NOTE]` and `<details>`."""
_WORDS_AND_A_LINK = r"[\w ]{1,40} (?:\[|link:|xref:|:doc:)"
"""As in `Amended by [ADR-4](…)`."""
_MAY_BE_A_DATE = lazy_pattern(r"[*_]{0,2}+(?=.*\d{4})(?P<words>[\w ,./-]{8,30}?)[*_]{0,2}+ *+")
MAX_KNOWN_HEADINGS = 300
"""How many headings with a role are read. Each is compared with those before it, which takes quadratic time."""
RELATION_ROLES = frozenset(RELATIONS.values())
_STATED_BY_SECTION = frozenset(
    {"status", "date", "tags", "deciders", "title", "supersedes", "superseded_by", "updated"}
)


class Field(NamedTuple):
    """A labelled value, such as `Status: Accepted`. In front matter, `key` and `node` are its YAML nodes."""

    role: str
    """What the label means; empty for a label that the vocabulary does not have."""
    label: str
    form: Form
    value: str
    span: Span
    """Of the value."""
    start: int
    """Of the label's line."""
    key: Node | None = None
    node: Node | None = None


def find_fields(document: SectionedText) -> list[Field]:
    """Every field that describes the record itself, front matter first."""
    fields = []
    if document.front:
        for key, node in _front_pairs(document.front.root):
            value = node.text if node.kind == "scalar" else ", ".join([item.text for item in node.children])
            span = Span(node.start, node.end)
            fields.append(Field(field_role(key.text), key.text, "front", value.strip(), span, key.start, key, node))
    fields += labelled_fields(document, document.preamble)
    known_headings = 0
    for at, role in enumerate(document.roles):
        heading = document.sections[at]
        if role:
            known_headings += 1
            if known_headings > MAX_KNOWN_HEADINGS:
                break
        if role in _STATED_BY_SECTION:
            fields += _section_fields(document, heading, role, fields)
        elif role == "metadata" and at < 2:
            fields += labelled_fields(document, document.own_body(heading))
        elif role in ("dependencies", "links"):
            fields += _relation_fields(document, heading, role)
        elif not role and at < 3 and (":" in heading.text or "：" in heading.text):
            stated = [each for each in _line_fields(document.prose, heading.text_start, heading.text, 0) if each.role]
            # Below the title's own status, `### Current status: no backups` is about the subject.
            known = {each.role for each in fields}
            is_a_second = heading.level > document.top_level and all(each.role in known for each in stated)
            if stated and not is_a_second:
                fields += stated
                fields += [each for each in labelled_fields(document, document.own_body(heading)) if each.role]
    if not any(field.role == "status" for field in fields):
        fields += _stray_status(document)
    if not any(field.role in ("date", "created", "updated") for field in fields):
        fields += _dateline(document, fields)
    return fields


def _front_pairs(root: Node) -> list[tuple[Node, Node]]:
    """The keys and values of front matter, with those that YAML's `<<` merges in and it does not have itself."""
    pairs = list(root.pairs())
    own = {key.text for key, _ in pairs}
    if "<<" in own and (merged := root.get("<<")):
        pairs += [pair for source in merged.items() for pair in source.pairs() if pair[0].text not in own]
    return pairs


def labelled_fields(document: SectionedText, span: Span) -> list[Field]:
    """The fields that a span states in lines, badges and tables."""
    prose = document.prose
    fields: list[Field] = []
    title = document.title.start if document.title else -1
    has_table = False
    for start, line in lines(prose, *span):
        if not line or start == title:
            continue
        if line.lstrip().startswith(("|", ".. list-table")) or (" | " in line and ":" not in line):
            has_table = True
        elif "![" in line and re.search(_STATUS_BADGE, line) and not _LABELLED.match(line):
            badge = trimmed(prose, start, start + len(line))
            if read_status(badge.of(prose)).status not in (None, Status.OTHER):
                fields.append(Field("status", "Status", "badge", badge.of(prose), badge, start))
        elif fields and start < fields[-1].span.end:
            continue
        elif "<t" in line and (row := _HTML_ROW.match(prose, start + line.index("<t"), span.end)):
            value = trimmed(prose, *row.span("value"))
            fields.append(Field(field_role(row["label"]), row["label"], "html", value.of(prose), value, start))
        elif ":" in line or "：" in line or " = " in line:
            fields += _line_fields(prose, start, line, span.end)
        elif "**" in line and (bold := re.match(_BOLD_LABEL, line)) and field_role(bold[1]) in ("status", "date"):
            value = trimmed(prose, start + bold.end(), start + len(line))
            fields.append(Field(field_role(bold[1]), bold[1], "line", value.of(prose), value, start))
    if has_table:
        fields += [field for table in document.markup.tables(prose, span) for field in _table_fields(prose, table)]
        fields.sort(key=lambda field: field.start)
    return fields


def _line_fields(prose: str, start: int, line: str, limit: int) -> Iterator[Field]:
    """The fields on one line. The last value may run on into later lines, up to `limit`; 0 forbids that."""
    position = 0
    while found := _LABELLED.match(line, position):
        following = _NEXT_ON_LINE.search(line, found.end())
        # After a dash, words with a colon are a remark on the value, unless they are a label that we know.
        if following and following[0] == " — " and not _is_known_label(line, following.end()):
            following = None
        span = trimmed(prose, start + found.end(), start + (following.start() if following else len(line)))
        if found["open"] and not found["close"] and not found["after"]:
            # In `**Status: Accepted**` the emphasis closes after the value.
            if span.end - span.start > len(found["open"]) and span.of(prose).endswith(found["open"]):
                span = Span(span.start, span.end - len(found["open"]))
        elif " = " in found[0] and span.end - span.start > 1 and span.of(prose).endswith('"'):
            span = Span(span.start + 1, span.end - 1)  # Inside TOML's quotes.
        if span.start == span.end:
            after_label = start + len(line[: found.end()].rstrip())
            span = Span(after_label, after_label)
        role = field_role(found["label"])
        if not following and limit and " = " not in found[0]:
            span = _continued(prose, span, Span(start, start + len(line)), limit, role)
        yield Field(role, found["label"], "attribute" if found["attribute"] else "line", span.of(prose), span, start)
        if not following:
            return
        position = following.end()


def _is_known_label(line: str, start: int) -> bool:
    found = _LABELLED.match(line, start)
    return bool(found and (found["open"] or field_role(found["label"])))


def _continued(prose: str, span: Span, line: Span, limit: int, role: str) -> Span:
    """A value's span, extended where it wraps, goes on as a list, or stands alone below its label."""
    end = span.end
    is_empty = span.start == span.end
    if role in RELATION_ROLES:
        below = _INDENTED_LINES.match(prose, line.end, limit)
        if not below and is_empty and not line.of(prose).lstrip().startswith(("- ", "* ")):
            below = _ITEMS_BELOW.match(prose, line.end, limit)
        if below:
            end = below.end()
    elif role in ("status", "date") and is_empty and (below := _VALUE_BELOW.match(prose, line.end, limit)):
        end = below.end()
    if role in RELATION_ROLES or role in ("status", "previous"):
        wrapped = statement_end(prose, line.start, limit)
        if wrapped > line.end:
            end = max(end, wrapped)
    return trimmed(prose, span.start, end) if prose[span.end : end].strip() else span


def _table_fields(prose: str, table: list[Row]) -> Iterator[Field]:
    """The fields of a table that has its labels in the header and one row of values, or a label in each row."""

    def field(label: Cell, value: Cell, form: Form) -> Field:
        start = prose.rfind("\n", 0, label.span.start) + 1
        return Field(field_role(label.text), label.text, form, value.text, value.span, start)

    header = table[0]
    if len(table) == 2 and len(header) == len(table[1]) and sum(bool(field_role(cell.text)) for cell in header) > 1:
        yield from (field(label, value, "column") for label, value in zip(header, table[1], strict=True))
    elif len(header) <= 2 or not any(cell.text for cell in header[2:]):
        yield from (field(row[0], row[1], "row") for row in table if len(row) > 1 and row[0].text)


def _section_fields(document: SectionedText, heading: Heading, role: str, earlier: list[Field]) -> list[Field]:
    body = document.own_body(heading)
    inner = labelled_fields(document, body)
    own = next((field for field in inner if field.role == role and field.form != "badge"), None)
    span = _first_value(document.prose, body, role)
    if not own or (
        span.start < span.end < own.start and not any(field.start <= span.start <= field.span.end for field in inner)
    ):
        own = Field(role, heading.text, "section", span.of(document.prose), span, heading.start)
    stated = [field for field in earlier if field.role == role]
    if heading is not document.sections[0] and not _speaks_of_the_record(document, heading, own, stated):
        return []
    if role != "status":
        return [own]
    return [own, *(field for field in inner if field.role and field.role != role)]


def _speaks_of_the_record(document: SectionedText, heading: Heading, own: Field, stated: list[Field]) -> bool:
    """Whether a later section with a field's name is about the record, and not an option or a rollout."""
    if own.role != "status":
        return heading.level <= document.top_level and not any(field.form != "front" for field in stated)
    status = read_status(own.value).status
    known = status not in (None, Status.OTHER)
    if not stated:
        return heading.level <= document.top_level or (known and not _under_an_option(document, heading))
    if heading.level > document.top_level or not known:
        return False
    if stated[-1].form == "front":
        return True
    return stated[-1].form != "section" and read_status(stated[0].value).status == status


def _under_an_option(document: SectionedText, heading: Heading) -> bool:
    above = [each for each in document.sections if each.start < heading.start and each.level < heading.level]
    # A heading such as `# Date` may have too few marks, and so only seem to hold what follows.
    if not above or field_role(above[-1].text) in ("date", "created", "updated", "deciders", "tags"):
        return False
    return document.roles[document.sections.index(above[-1])] not in ("decision", "metadata")


def _first_value(prose: str, body: Span, role: str) -> Span:
    """A section's first statement that is not a link to another record; for a list of boxes or tags, all of it."""
    first = None
    for span in statements(prose, body):
        text = span.of(prose)
        if text.startswith(("[[", "[.")) or re.fullmatch(_ALERT_OR_TAG, text):
            continue
        if role in ("date", "title"):
            return trimmed(prose, span.start, span.start + len(text.partition("\n")[0]))
        if role != "status" or re.match(r"[-*] \[[ xX]\]", text):
            return trimmed(prose, span.start, body.end)
        stated = read_status(text)
        if stated.word.start < stated.word.end and (stated.status is not Status.OTHER or not _is_aside(text)):
            return span
        if not first and stated.status is not Status.OTHER:
            first = span
    if first:
        return first
    # An empty value stands at the heading's end, before the space that a carriage return was scanned as.
    end_of_heading = body.start - 1 if prose[body.start - 1] == " " else body.start
    return Span(end_of_heading, end_of_heading)


def _is_aside(line: str) -> bool:
    labelled = _LABELLED.match(line)
    return bool(re.match(_WORDS_AND_A_LINK, line) or (labelled and field_role(labelled["label"])))


def _relation_fields(document: SectionedText, heading: Heading, role: str) -> list[Field]:
    body = document.own_body(heading)
    fields = [field for field in labelled_fields(document, body) if field.role in RELATION_ROLES]
    span = trimmed(document.prose, *body)
    value = span.of(document.prose)
    # A plain "Dependencies" section is as often about libraries, so it counts only if it opens with a record.
    if role == "dependencies" and not fields and re.match(r"(?i)\W*(?:adr|none|unknown)", value):
        return [Field("depends_on", heading.text, "section", value, span, heading.start)]
    return fields


def _stray_status(document: SectionedText) -> list[Field]:
    """A record with no status at the top may have one as a labelled line under its decision, or as a footer."""
    homes = [each for each, role in zip(document.sections, document.roles, strict=True) if role == "decision"]
    spans = [document.own_body(heading) for heading in homes[:1]]
    rule = document.prose.rfind("\n\n---", max(0, len(document.prose) - 800))
    if rule >= 0 and document.prose.count("\n", rule) < 12:
        spans.append(Span(rule, len(document.prose)))
    for span in spans:
        for field in labelled_fields(document, span):
            is_a_status_line = field.role == "status" and field.form == "line"
            if is_a_status_line and read_status(field.value).status not in (None, Status.OTHER):
                return [field]
    return []


def _dateline(document: SectionedText, fields: list[Field]) -> list[Field]:
    """A date with no label, alone on a line as in a letter. Only other fields may stand between it and the title."""
    if not document.title:
        return []
    stated = {field.start for field in fields if field.value}
    below = lines(document.prose, document.title.end, document.preamble.end)
    start, line = next(((start, line) for start, line in below if line.strip() and start not in stated), (0, ""))
    if len(line) > 40 or not (short := _MAY_BE_A_DATE.fullmatch(line)):
        return []
    words, found = short["words"], find_date(short["words"])
    if not found or not found.iso or found.span != Span(0, len(words)):
        return []
    return [Field("date", "", "dateline", words, Span(start + short.start("words"), start + short.end("words")), start)]
