"""Telling an author's words from what a template left behind."""

import re

from adrtui.formats.record.document import Document
from adrtui.formats.vocabulary import is_empty
from adrtui.text.spans import Span, lines

BLANK = "{…}"
_PLACEHOLDER = re.compile(
    r"[\s>*+\d.#=-]*+(?:\{(?![\w-]+\}$)[^{}]*\}\.?|…|\.\.\.|\[[A-Z_ ]{6,}\]|<[a-z]+[ ,][^<>=]*>|(?:TODO|TBD)\.?)\s*"
)
_STRUCTURE = re.compile(r"[\s|:=*+-]*$|\s*(?:[#=]+ |\||include::|ifn?def::|endif::|\[[\[.a-z]|\{[\w-]+\}|\.\. )")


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
    heading = document.section(*wanted)
    return "\n".join(line for _, line in own_words(document, document.body(heading), template)) if heading else ""


def sections_with_leftovers(document: Document, template: frozenset[str]) -> list[str]:
    found = []
    for heading, role in zip(document.sections, document.roles, strict=True):
        for _, line in lines(document.prose, *document.own_body(heading)):
            copied = line.strip() in template and len(line) > 20 and not _STRUCTURE.match(line) and role != "status"
            if copied or is_placeholder(line):
                found.append(heading.text)
                break
    return found


def open_questions(document: Document, template: frozenset[str]) -> list[tuple[int, str]]:
    heading = document.section("questions")
    found = own_words(document, document.body(heading), template) if heading else []
    items = [each for each in found if each[1][:2] in ("- ", "* ") or each[1][0].isdigit()] or found[:1]
    return [
        (document.line(start), text.lstrip("-* "))
        for start, text in items
        if not is_empty(text.lstrip("-* ")) and not text.lower().startswith("there are no")
    ]
