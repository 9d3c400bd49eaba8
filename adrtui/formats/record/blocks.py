"""A part of a record as the blocks that a reader sees, and which of them say something of their own."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import is_placeholder
from adrtui.formats.vocabulary import field_role
from adrtui.text.patterns import lazy_pattern
from adrtui.text.sentences import readable
from adrtui.text.spans import Span, line_start, lines
from adrtui.text.tables import is_rule

OPENING_LENGTH = 6000
"""How many characters of a section are read for its opening statement."""
_BLOCKS_READ = 12
_ITEM = lazy_pattern(r" *+(?:[-*+•]|\*{2,4}|\d{1,3}[.)]|[a-z]\)|#?\.{1,3}) ++(?:\[[ xX]\] )?")
_NOT_PROSE = lazy_pattern(
    r"""\s*+ (?: [-=*_~^+:|\s]*+ $                                  # a rule, or the edge of a block
               | </? [A-Za-z][^<>]*+ > \s*+ $                       # a tag on a line of its own
               | (?:image|include|ifn?def|endif):: | \.[A-Z][a-z]     # AsciiDoc's markup
               | \[ (?! !(?:NOTE|WARNING|CAUTION|TIP) ) [^\]]*+ \] \s*+ $  # the same. GitHub's alerts open an aside
               | \.\.\  | ::: | !!!                                 # a directive or an admonition
    )""",
    re.VERBOSE,
)
ASIDE = lazy_pattern(
    r"""(?: \[! | \W{0,4}+ (?: note | nb | update | updated | edit | amended | amendment | addendum | warning | todo
                            | superseded | revised | revision | correction | erratum ) \b
               (?: \ ?[:(—] | \ (?: by\  | on\ \d | in\ (?:\d|part) | \d ) )
      | note\ that\  | see\ (?:also\ )?(?:below|above)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
NO_DECISION_YET = lazy_pattern(r"(?i)(?:tbd|tbc|todo|to be (?:decided|determined)|pending|none|n/a)\W*+")
_INSTRUCTION = lazy_pattern(
    r"(?:Describe|Explain|Summari[sz]e) (?:the|our|your|what|how|why|here)\b|State (?:the|our|your) decision"
    r"|This section |The change that we"
    r"|.* \{[^{}`]*+\}\W*+$|.*: \"?[{\[<](?:option|title|name)"
)
"""What a template says in the place of a decision."""
LABEL = lazy_pattern(r"(?P<label>[^\W\d][\w /]{0,30}?)(?: #?\d{1,2})? ?[:：] ?")


class Block(NamedTuple):
    """A heading, a paragraph, an item of a list or a row of a table, as a reader sees it. Code has no text."""

    kind: Literal["heading", "paragraph", "item", "row", "code"]
    text: str


def opening_blocks(document: Document, span: Span) -> list[Block]:
    """The first blocks of a span that say something of their own."""
    blocks = (Block(kind, as_read(document, text)) for kind, text in raw_blocks(document, span))
    return list(islice((each for each in blocks if says_something(each)), _BLOCKS_READ))


def raw_blocks(document: Document, span: Span, length: int = OPENING_LENGTH) -> Iterator[Block]:
    span = Span(span.start, min(span.end, span.start + length))
    headings = {each.start: each for each in document.sections if span.start <= each.start < span.end}
    tables = document.markup.tables(document.prose, span) if "|" in span.of(document.prose) else []
    rows = {row[0].span.start: row for table in tables for row in table[1:] if row}
    # A table's lines need not open with a bar. Only its rule then tells it from prose with a bar in it.
    ruled = [each for each in tables if each[0] and _has_a_rule(document.prose, each[0][0].span.start)]
    in_tables = {line_start(document.prose, row[0].span.start) for table in ruled for row in table if row}
    fences = {each.content.start for each in document.fences if span.start <= each.content.start < span.end}
    block: Block | None = None
    skip_to = 0
    for start, line in lines(document.prose, *span):
        text = line.lstrip("> ").rstrip()
        indent = range(start, start + min(4, len(line) + 1))
        heading = next((headings[at] for at in indent if at in headings), None)
        item = _ITEM.match(text)
        is_a_row = text.startswith("|") or (start in in_tables and "|" in text)
        is_prose = start >= skip_to and not heading and not is_a_row and not _NOT_PROSE.match(text)
        if block and is_prose and not item and not _opens_with_a_bold_label(text):
            block = Block(block.kind, f"{block.text}\n{text}")
            continue
        if block:
            yield block
        block = None
        if heading:
            skip_to = heading.end
            yield Block("heading", heading.text)
        elif start in fences:
            yield Block("code", "")
        elif row := next((row for at, row in rows.items() if start <= at <= start + len(line)), None):
            yield Block("row", " | ".join(cell.text for cell in row if cell.text))
        elif is_prose:
            block = Block("item", text[item.end() :]) if item else Block("paragraph", text)
    if block:
        yield block


def _has_a_rule(prose: str, header: int) -> bool:
    below = prose[header : header + 2000].split("\n", 2)[1:2]
    return any("|" in each and is_rule(each) for each in below)


def _opens_with_a_bold_label(line: str) -> bool:
    return line.startswith("**") and (":**" in line[:40] or "**:" in line[:40])


def as_read(document: Document, text: str) -> str:
    return readable(text, document.markup, document.links_in(text))


def says_something(block: Block) -> bool:
    if block.kind == "code":
        return True
    if not re.search(r"\w", block.text) or ASIDE.match(block.text) or _INSTRUCTION.match(block.text):
        return False
    if is_placeholder(block.text):
        return bool(NO_DECISION_YET.fullmatch(block.text))
    label = LABEL.match(block.text)
    is_a_field = label and field_role(label["label"]) not in ("", "summary", "title")
    return not is_a_field and not block.text.endswith(("?", "？"))
