"""The deciding sentence: a record's own opening statement of what it decides. It is quoted, and never reworded."""

import re
from functools import lru_cache

from adrtui.formats.record.blocks import (
    ASIDE,
    LABEL,
    NO_DECISION_YET,
    OPENING_LENGTH,
    Block,
    as_read,
    opening_blocks,
    raw_blocks,
    says_something,
)
from adrtui.formats.record.conclusion import WE_DECIDED, in_bold, with_its_conclusion
from adrtui.formats.record.document import Document
from adrtui.formats.record.statement import (
    MAX_LENGTH,
    WHOLE_STATEMENT,
    is_a_statement,
    statement_of,
    without_numbering,
    word_count,
)
from adrtui.formats.vocabulary import LANGUAGES, STATUSES, normal, section_role
from adrtui.text.outline import Heading
from adrtui.text.patterns import lazy_pattern
from adrtui.text.sentences import sentences
from adrtui.text.spans import Span, lines

_READ_IN_ALL = 100_000
_DECISION_WORDS = tuple(
    word for language in LANGUAGES.values() for word in language.get("sections", {}).get("decision", ())[:1]
)
_LESSER_HEADINGS = ("proposal", "solution", "proposed solution", "outcome", "what")
"""These hold the decision only in a record that has no section called that."""
_ABOUT_DECIDING = lazy_pattern(
    r"\b(?:drivers?|makers?|criteria|factors?|forces|matrix|tree|date|log|history|records?|status|context|process"
    r"|related|open|pending|deferred|future|previous|prior|rejected|needed|required|points?|impact|review|owner)\b"
)
_CHOSEN = lazy_pattern(r"(?i)(?:chosen|selected) (?:option|alternative|solution|approach)\b")
_OPTION = lazy_pattern(r"\b(?i:option|alternative) #?([A-Z]|\d{1,2})\b(?!\.\d)")
_SAYS_WHAT_IT_IS = lazy_pattern(r" ?[:—–(,.-] ?\S")


def deciding_sentence(document: Document) -> str | None:
    """None where the record states no decision, or has only a template's words in its place."""
    sentence = _stated(document)
    if not sentence or not re.search(r"\w", sentence) or NO_DECISION_YET.fullmatch(sentence):
        return None
    sentence = _with_its_option(document, sentence)
    if len(sentence) > MAX_LENGTH:
        return (sentence[:MAX_LENGTH].rpartition(" ")[0] or sentence[:MAX_LENGTH]) + " …"
    return sentence


def _with_its_option(document: Document, sentence: str) -> str:
    """A short sentence that names an option only by its letter or number is followed by that option's heading."""
    named = list(_OPTION.finditer(sentence)) if word_count(sentence) < WHOLE_STATEMENT else []
    if len(named) != 1 or _SAYS_WHAT_IT_IS.match(sentence, named[0].end()):
        return sentence
    headings = [
        text
        for text in (as_read(document, each.text) for each in document.sections[:300])
        if (its := _OPTION.match(text)) and its[1] == named[0][1] and _SAYS_WHAT_IT_IS.match(text, its.end())
    ]
    headings = headings or _numbered_options(document, named[0][1])
    if len(set(headings)) != 1:
        return sentence
    return headings[0] if sentence.rstrip(".") == named[0][0] else f"{sentence} … {headings[0]}"


def _numbered_options(document: Document, mark: str) -> list[str]:
    """Under the heading of the options, one may be headed only "2. Go by rail"."""
    if not (options := document.section("alternatives")):
        return []
    body = document.body(options)
    inside = (each for each in document.sections if body.start <= each.start < body.end)
    texts = (as_read(document, each.text) for each in inside if each.level == options.level + 1)
    return [each for each in texts if each.startswith((f"{mark}. ", f"{mark}) "))]


def decision_blocks(document: Document) -> list[str]:
    """The statements of the whole decision, block by block, without its code, its notes and its consequences."""
    headings = _deciding_headings(document)
    surest = [
        each for each in headings if (_rank(each.text), each.level) == (_rank(headings[0].text), headings[0].level)
    ]
    blocks = []
    for heading in surest:
        blocks.append(_in_heading(document, heading))
        body = document.body(heading)
        skip_to = 0
        for each in (heading, *(one for one in document.sections if body.start <= one.start < body.end)):
            is_about_more = section_role(each.text) not in ("", "decision", "summary") or ASIDE.match(f"{each.text}:")
            if each is not heading and is_about_more:
                skip_to = max(skip_to, document.body(each).end)
            if each.start >= skip_to:
                if each is not heading and is_a_statement(title := without_numbering(as_read(document, each.text))):
                    blocks.append(title)
                found = raw_blocks(document, document.own_body(each), _READ_IN_ALL)
                kept = (Block(kind, as_read(document, text)) for kind, text in found)
                blocks += [block.text for block in kept if says_something(block)]
    return list(filter(None, blocks)) or list(filter(None, [deciding_sentence(document)]))


def _deciding_headings(document: Document) -> list[Heading]:
    """The surest first."""
    headings = [each for each in document.sections[:300] if _rank(each.text)]
    # Some records give each option a subsection "Decision", which says whether that option was taken.
    headings = [each for each in headings if not _is_only_a_verdict(document, each)]
    return sorted(headings, key=lambda each: (_rank(each.text), each.level))


def _is_only_a_verdict(document: Document, heading: Heading) -> bool:
    body = document.body(heading)
    return body.end - body.start < 40 and normal(body.of(document.prose)) in STATUSES


def _stated(document: Document) -> str:
    headings = _deciding_headings(document)
    for heading in headings[:3]:
        if sentence := _in_heading(document, heading):
            return sentence
        if sentence := _opening(opening_blocks(document, document.body(heading))):
            return with_its_conclusion(document, document.own_body(heading), sentence)
    if (sentence := _labelled(document)) or headings:
        return sentence
    context = document.section("context")
    return _we_decided(document) or (in_bold(document, document.own_body(context)) if context else "")


@lru_cache(maxsize=1024)
def _rank(heading: str) -> int:
    """How surely a section with this heading holds the decision: 1 is the surest, and 0 is not at all."""
    name = normal(heading.partition(":")[0])
    if section_role(heading) == "decision":
        return 3 if name in _LESSER_HEADINGS else 1
    if name == "tl dr":
        return 4
    if "decision" in name and _ABOUT_DECIDING.search(name):
        return 0
    words = name.split()
    is_about_it = len(words) <= 4 and any(word.removesuffix("s") in _DECISION_WORDS for word in words)
    return 2 if is_about_it or _CHOSEN.match(name) or name == "what we decided" else 0


def _in_heading(document: Document, heading: Heading) -> str:
    """The statement of `## Decision: use queues`."""
    statement = as_read(document, heading.text.partition(":")[2])
    return statement if word_count(statement) > 1 else ""


def _labelled(document: Document) -> str:
    """The statement after `Decision:`, in a record with no such section."""
    for field in document.fields:
        if field.form == "front" and normal(field.label) == "decision" and word_count(field.value) > 1:
            return _opening([Block("paragraph", as_read(document, field.value[:OPENING_LENGTH]))])
    for start, line in lines(document.prose, document.title.end if document.title else 0):
        label = LABEL.match(line[:60].replace("*", "").lstrip(" ->_")) if ":" in line or "：" in line else None
        if label and _is_a_decision_label(label["label"]):
            return _opening(opening_blocks(document, Span(start, len(document.prose))))
    return ""


def _is_a_decision_label(label: str) -> bool:
    return _rank(label) == 1 or bool(_CHOSEN.fullmatch(label))


def _we_decided(document: Document) -> str:
    """Some records are a few paragraphs, or one long sentence, under their title."""
    if not (found := WE_DECIDED.search(document.prose)) or any(document.roles[1:]):
        return ""
    start = document.prose.rfind("\n\n", 0, found.start()) + 1
    blocks = opening_blocks(document, Span(start, len(document.prose)))
    stated = (each for block in blocks for each in sentences(block.text) if WE_DECIDED.search(each))
    return next(stated, "")


def _opening(blocks: list[Block]) -> str:
    """The statement that these blocks open with. One that is labelled as the decision comes before any other."""
    for at, block in enumerate(blocks[:6]):
        label = LABEL.match(block.text.replace(" |", ":", 1))
        if _CHOSEN.match(block.text) and block.kind != "heading":
            return statement_of(blocks[at:])
        is_alone = bool(label) and block.text.endswith(":") and len(block.text.split()) == 1
        is_first = all(each.kind != "paragraph" for each in blocks[:at])
        if label and _is_a_decision_label(label["label"]) and (is_first or is_alone):
            value = block.text[label.end() + (block.kind == "row") :].strip()
            return statement_of([block._replace(text=value), *blocks[at + 1 :]] if value else blocks[at + 1 :])
    return statement_of(blocks)
