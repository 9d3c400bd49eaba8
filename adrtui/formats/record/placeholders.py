"""Telling an author's words from what a template left behind."""

import re

from adrtui.formats.record.document import Document
from adrtui.formats.vocabulary import is_empty
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, lines

BLANK = "{…}"
_PLACEHOLDER = lazy_pattern(
    r"""[\s>*+\d.#=-]*+                    # a bullet, a number or a heading's marks
    (?: \{ (?![\w-]+\}$) [^{}]* \} \.?     # {Describe the context}, but not an AsciiDoc {attribute}
      | … | \.\.\.
      | \[ [A-Z_ ]{6,} \]                  # [YOUR DECISION]
      | < [a-z]+ [ ,] [^<>=]* >            # <describe it here>, but not a tag with attributes
      | (?:TODO|TBD) \.?
    ) \s*""",
    re.VERBOSE,
)
_STRUCTURE = lazy_pattern(
    r"""[\s|:=*+-]* $                      # a rule
      | \s* (?: [#=]+\  | \|               # a heading, a table row
              | include:: | ifn?def:: | endif:: | \[[\[.a-z] | \{[\w-]+\}  # AsciiDoc's markup
              | \.\.\                      # a reStructuredText directive
    )""",
    re.VERBOSE,
)
_ITEM = lazy_pattern(r"(?:[-*+]|\d{1,3}[.)]) ")
_ANSWERED = lazy_pattern(
    r"(?i)\[x\]|~~|✅|\b(?<!not )(?<!be )(?:resolved|answered|decided|closed|settled)\b"
    r"|\b(?:answer|resolution|decision|a)\**:"
)


def is_placeholder(line: str) -> bool:
    return len(line) < 2000 and bool(_PLACEHOLDER.fullmatch(line))


def template_lines(template: str) -> frozenset[str]:
    return frozenset(line.strip() for line in template.splitlines())


def own_words(document: Document, span: Span, template: frozenset[str] = frozenset()) -> list[tuple[int, str]]:
    """The lines of prose in a span that somebody wrote, with their offsets."""
    headings = {heading.text_start for heading in document.sections}
    return [
        (start, line.strip())
        for start, line in lines(document.prose, *span)
        if re.search(r"\w", line)
        and not is_placeholder(line)
        and line.strip() not in template
        and start not in headings
        and not re.match(r"[#=]+ |include::|\[\[", line)
    ]


def section_words(document: Document, template: frozenset[str], *wanted: str) -> str:
    """What somebody wrote in the first of the wanted sections that the record has."""
    heading = document.section(*wanted)
    return "\n".join(line for _, line in own_words(document, document.body(heading), template)) if heading else ""


def sections_with_leftovers(document: Document, template: frozenset[str]) -> list[str]:
    """The headings of the sections that still hold a placeholder or a line of the template."""
    found = []
    for heading, role in zip(document.sections, document.roles, strict=True):
        for _, line in lines(document.prose, *document.own_body(heading)):
            copied = line.strip() in template and len(line) > 20 and not _STRUCTURE.match(line) and role != "status"
            if copied or is_placeholder(line):
                found.append(heading.text)
                break
    return found


def unwritten_sections(document: Document) -> tuple[str, ...]:
    """The headings of the context and the decision, where they have no word under them yet."""
    found = []
    for role in ("context", "decision"):
        if role not in document.roles:
            continue
        heading = document.sections[document.roles.index(role)]
        body = document.body(heading)
        if body.end - body.start < 400:
            has_code = any(body.start < fence.content.start < body.end for fence in document.fences)
            if not has_code and not own_words(document, body):
                found.append(heading.text)
    return tuple(found)


def open_questions(document: Document, template: frozenset[str]) -> list[tuple[int, str]]:
    """The items under Open Questions that are not ticked, struck out or answered, each with its line."""
    heading = document.section("questions")
    if not heading or _ANSWERED.search(heading.text):
        return []
    written = own_words(document, document.body(heading), template)
    items: dict[int, list[str]] = {}  # The lines of each item, by its offset.
    item: list[str] = []
    for start, line in written:
        if _ITEM.match(document.prose, start):
            item = items[start] = []
        item.append(line)
    if not items and written:
        start, _ = written[0]
        items[start] = [line for _, line in written[:3]]
    questions = []
    for start, item in items.items():
        first = re.sub(r"^(?:[-*+]|\d{1,3}[.)]) (?:\[ \] )?", "", item[0])
        asks_nothing = is_empty(first) or first.lower().startswith(("there are no", "|"))
        if not asks_nothing and not _ANSWERED.search(" ".join(item)):
            questions.append((document.line(start), first))
    return questions


def without_the_form(document: Document) -> str:
    """A record's text without what any record of its form has: usual headings, labels, the status and placeholders."""
    headings = zip(document.sections, document.roles, strict=True)
    spans = [Span(heading.start, heading.end) for heading, role in headings if role]
    for field in document.fields:
        if field.role and field.form != "section":
            spans.append(Span(field.start, field.span.start))
        if field.role == "status":
            spans.append(field.span)
    text = list(document.text)
    for start, end in spans:
        text[start:end] = " " * (end - start)
    return "\n".join(line for line in "".join(text).splitlines() if not is_placeholder(line))
