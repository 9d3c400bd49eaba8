"""The deciding sentence: a record's own opening statement of what it decides. It is quoted, and never reworded."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import is_placeholder
from adrtui.formats.vocabulary import LANGUAGES, STATUSES, field_role, normal, section_role
from adrtui.text.outline import Heading
from adrtui.text.patterns import lazy_pattern
from adrtui.text.sentences import readable, sentences
from adrtui.text.spans import Span, lines

MAX_LENGTH = 400
_READ = 6000
"""How many characters of a section are read for its opening statement."""
_READ_IN_ALL = 100_000
_BLOCKS_READ = 12
_SHORTEST = 3
"""A sentence of fewer words, such as "Trains.", says too little alone."""
_FEW_WORDS = 4
"""A shorter heading is more often a subject than a statement."""
_WHOLE_STATEMENT = 8
"""A line of this many words that ends in a colon can stand without what is below it."""

_DECISION_WORDS = tuple(
    word for language in LANGUAGES.values() for word in language.get("sections", {}).get("decision", ())[:1]
)
_LESSER_HEADINGS = ("proposal", "solution", "proposed solution", "outcome", "what")
"""These hold the decision only in a record that has no section called that."""
_ABOUT_DECIDING = lazy_pattern(
    r"\b(?:drivers?|makers?|criteria|factors?|forces|matrix|tree|date|log|history|records?|status|context|process"
    r"|related|open|pending|deferred|future|previous|prior|rejected|needed|required|points?|impact|review|owner)\b"
)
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
_ASIDE = lazy_pattern(
    r"""(?: \[! | \W{0,4}+ (?: note | nb | update | updated | edit | amended | amendment | addendum | warning | todo
                            | superseded | revised | revision | correction | erratum ) \b
               (?: \ ?[:(—] | \ (?: by\  | on\ \d | in\ (?:\d|part) | \d ) )
      | note\ that\  | see\ (?:also\ )?(?:below|above)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_UNDECIDED = lazy_pattern(r"(?i)(?:tbd|tbc|todo|to be (?:decided|determined)|pending|none|n/a)\W*+")
_INSTRUCTION = lazy_pattern(
    r"(?:Describe|Explain|Summari[sz]e) (?:the|our|your|what|how|why|here)\b|State (?:the|our|your) decision"
    r"|This section |The change that we"
    r"|.* \{[^{}`]*+\}\W*+$|.*: \"?[{\[<](?:option|title|name)"
)
"""What a template says in the place of a decision."""
_LABEL = lazy_pattern(r"(?P<label>[^\W\d][\w /]{0,30}?)(?: #?\d{1,2})? ?[:：] ?")
_CHOSEN = lazy_pattern(r"(?i)(?:chosen|selected) (?:option|alternative|solution|approach)\b")
_STATES_A_CHOICE = lazy_pattern(
    r"(?i)(?:we|use|adopt|keep|choose|chosen|selected|replace|remove|drop|migrate|move|switch|introduce|add|store"
    r"|build|create|make|implement|require|run|split|do not|don't|no|never|always|only|all|every) "
)
_NAMES_AN_OPTION = lazy_pattern(r"(?i)(?:option|alternative|decision|approach)[ \w()]{0,6}+[:—–-] ?\S")
_OPTION = lazy_pattern(r"\b(?i:option|alternative) #?([A-Z]|\d{1,2})\b(?!\.\d)")
_SAYS_WHAT_IT_IS = lazy_pattern(r" ?[:—–(,.-] ?\S")
_PREFACE = lazy_pattern(
    r"(?:This (?:document|ADR|record|proposal) (?:is intended|outlines|describes|addresses|covers|discusses|explores)"
    r"|We have outlined|\w{1,9}+ options are"
    r"|We (?:have )?(?:discussed|considered|evaluated)(?= (?:\w{1,9}+ ){1,2}(?:options|alternatives|approaches))) "
)
"""An opening that speaks of the record itself, and not yet of what it decides."""
_DECIDES = lazy_pattern(
    r"(?i)\b(?:we (?:will|shall|propose|have decided|decided|chose|adopt|use)|must|will be"
    r"|we(?:'ve|’ve| have) chosen)\b"
)
_MAY_DECIDE = lazy_pattern(r"(?i)\b(?:we|will|shall|must|should|now|decided?|decision|chosen?|adopt\w*+|propose\w*+)\b")
_AS_THINGS_ARE = lazy_pattern(
    r"(?i)^(?:currently|today|at present|at the moment|so far|until now|previously|right now)\b"
    r"|\bwe(?:['’]ve| have)? (?:already|currently|need an?|noticed)\b"
)
_WE_ACT = lazy_pattern(
    r"""\b we (?: \ (?:therefore|thus|now|also|then) )?
        (?: \ (?:will|shall|propose|decided?|chose|choose|adopt|use)
          | (?:\ have|['’]ve) \ (?!noticed) \w{1,20} (?:ed|sen) ) \b""",
    re.VERBOSE | re.IGNORECASE,
)
"""As in "We will", "we decided" and "We have added"."""
_ABBREVIATION = lazy_pattern(r"(?P<term>(?P<initial>[A-Z])[A-Z\d]{1,9}+)(?: [-–—]|:) (?i:(?P=initial))\S*+ \S")
_POINTS_AHEAD = lazy_pattern(
    r"(?i)\b(?:follow(?:ing|s)|these|below|folgende\w?|suivante?s?)\b|\b(?:because|to|that|will|by|is|are)\W?$"
)
_NUMBERING = lazy_pattern(r"(?:[A-Z]{0,2}-?\d{1,2}(?:\.\d{1,2})?[.):]?|[A-Z][.)]) (?:[—–-] )?")
_WE_DECIDED = lazy_pattern(r"(?i)\bwe(?: have|'ve|’ve)? (?:decided|chose|chosen|agreed) (?:to|for|on|that|against)\b")


class _Block(NamedTuple):
    """A heading, a paragraph, an item of a list or a row of a table, as a reader sees it. Code has no text."""

    kind: Literal["heading", "paragraph", "item", "row", "code"]
    text: str


def deciding_sentence(document: Document) -> str | None:
    """None where the record states no decision, or has only a template's words in its place."""
    sentence = _stated(document)
    if not sentence or not re.search(r"\w", sentence) or _UNDECIDED.fullmatch(sentence):
        return None
    sentence = _with_its_option(document, sentence)
    if len(sentence) > MAX_LENGTH:
        return (sentence[:MAX_LENGTH].rpartition(" ")[0] or sentence[:MAX_LENGTH]) + " …"
    return sentence


def _with_its_option(document: Document, sentence: str) -> str:
    """A short sentence that names an option only by its letter or number is followed by that option's heading."""
    named = list(_OPTION.finditer(sentence)) if _word_count(sentence) < _WHOLE_STATEMENT else []
    if len(named) != 1 or _SAYS_WHAT_IT_IS.match(sentence, named[0].end()):
        return sentence
    headings = [
        text
        for text in (_readable(document, each.text) for each in document.sections[:300])
        if (its := _OPTION.match(text)) and its[1] == named[0][1] and _SAYS_WHAT_IT_IS.match(text, its.end())
    ]
    if len(set(headings)) != 1:
        return sentence
    return headings[0] if sentence.rstrip(".") == named[0][0] else f"{sentence} … {headings[0]}"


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
            is_about_more = section_role(each.text) not in ("", "decision", "summary") or _ASIDE.match(f"{each.text}:")
            if each is not heading and is_about_more:
                skip_to = max(skip_to, document.body(each).end)
            if each.start >= skip_to:
                if each is not heading and _is_a_statement(title := _without_numbering(_readable(document, each.text))):
                    blocks.append(title)
                found = _raw_blocks(document, document.own_body(each), _READ_IN_ALL)
                kept = (_Block(kind, _readable(document, text)) for kind, text in found)
                blocks += [block.text for block in kept if _says_something(block)]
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
        if sentence := _in_heading(document, heading) or _opening(_blocks(document, document.body(heading))):
            return sentence
    return _labelled(document) or ("" if headings else _we_decided(document))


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
    statement = _readable(document, heading.text.partition(":")[2])
    return statement if _word_count(statement) > 1 else ""


def _labelled(document: Document) -> str:
    """The statement after `Decision:`, in a record with no such section."""
    for field in document.fields:
        if field.form == "front" and normal(field.label) == "decision" and _word_count(field.value) > 1:
            return _opening([_Block("paragraph", _readable(document, field.value[:_READ]))])
    for start, line in lines(document.prose, document.title.end if document.title else 0):
        label = _LABEL.match(line[:60].replace("*", "").lstrip(" ->_")) if ":" in line or "：" in line else None
        if label and _is_a_decision_label(label["label"]):
            return _opening(_blocks(document, Span(start, len(document.prose))))
    return ""


def _is_a_decision_label(label: str) -> bool:
    return _rank(label) == 1 or bool(_CHOSEN.fullmatch(label))


def _we_decided(document: Document) -> str:
    """Some records are a few paragraphs, or one long sentence, under their title."""
    if not (found := _WE_DECIDED.search(document.prose)) or any(document.roles[1:]):
        return ""
    start = document.prose.rfind("\n\n", 0, found.start()) + 1
    blocks = _blocks(document, Span(start, len(document.prose)))
    stated = (each for block in blocks for each in sentences(block.text) if _WE_DECIDED.search(each))
    return next(stated, "")


def _blocks(document: Document, span: Span) -> list[_Block]:
    """The first blocks of a span that say something of their own."""
    blocks = (_Block(kind, _readable(document, text)) for kind, text in _raw_blocks(document, span))
    return list(islice((each for each in blocks if _says_something(each)), _BLOCKS_READ))


def _raw_blocks(document: Document, span: Span, length: int = _READ) -> Iterator[_Block]:
    span = Span(span.start, min(span.end, span.start + length))
    headings = {each.start: each for each in document.sections if span.start <= each.start < span.end}
    tables = document.markup.tables(document.prose, span) if "|" in span.of(document.prose) else []
    rows = {row[0].span.start: row for table in tables for row in table[1:] if row}
    fences = {each.content.start for each in document.fences if span.start <= each.content.start < span.end}
    block: _Block | None = None
    skip_to = 0
    for start, line in lines(document.prose, *span):
        text = line.lstrip("> ").rstrip()
        heading = next((headings[at] for at in range(start, start + 4) if at in headings), None)
        item = _ITEM.match(text)
        is_prose = start >= skip_to and not heading and not text.startswith("|") and not _NOT_PROSE.match(text)
        if block and is_prose and not item and not _opens_with_a_bold_label(text):
            block = _Block(block.kind, f"{block.text}\n{text}")
            continue
        if block:
            yield block
        block = None
        if heading:
            skip_to = heading.end
            yield _Block("heading", heading.text)
        elif start in fences:
            yield _Block("code", "")
        elif row := next((row for at, row in rows.items() if start <= at <= start + len(line)), None):
            yield _Block("row", " | ".join(cell.text for cell in row if cell.text))
        elif is_prose:
            block = _Block("item", text[item.end() :]) if item else _Block("paragraph", text)
    if block:
        yield block


def _opens_with_a_bold_label(line: str) -> bool:
    return line.startswith("**") and (":**" in line[:40] or "**:" in line[:40])


def _readable(document: Document, text: str) -> str:
    return readable(text, document.markup, document.links_in(text))


def _says_something(block: _Block) -> bool:
    if block.kind == "code":
        return True
    if not re.search(r"\w", block.text) or _ASIDE.match(block.text) or _INSTRUCTION.match(block.text):
        return False
    if is_placeholder(block.text):
        return bool(_UNDECIDED.fullmatch(block.text))
    label = _LABEL.match(block.text)
    is_a_field = label and field_role(label["label"]) not in ("", "summary", "title")
    return not is_a_field and not block.text.endswith(("?", "？"))


def _opening(blocks: list[_Block]) -> str:
    """The statement that these blocks open with. One that is labelled as the decision comes before any other."""
    for at, block in enumerate(blocks[:6]):
        label = _LABEL.match(block.text.replace(" |", ":", 1))
        if _CHOSEN.match(block.text) and block.kind != "heading":
            return _statement(blocks[at:])
        is_alone = bool(label) and block.text.endswith(":") and len(block.text.split()) == 1
        is_first = all(each.kind != "paragraph" for each in blocks[:at])
        if label and _is_a_decision_label(label["label"]) and (is_first or is_alone):
            value = block.text[label.end() + (block.kind == "row") :].strip()
            return _statement([block._replace(text=value), *blocks[at + 1 :]] if value else blocks[at + 1 :])
    return _statement(blocks)


def _statement(blocks: list[_Block]) -> str:
    if not blocks:
        return ""
    first, rest = blocks[0], blocks[1:]
    if first.kind == "code":
        return _statement(rest) if rest and rest[0].kind != "heading" else ""
    if first.kind == "heading":
        return _under_a_heading(first.text, rest)
    if first.kind == "row":
        after_the_table = next((at for at, each in enumerate(blocks) if each.kind != "row"), 0)
        is_explained = blocks[after_the_table].kind == "paragraph"
        if is_explained:
            return _statement(blocks[after_the_table:])
        return first.text if set(normal(first.text).split()) - {"true", "false", "yes", "no"} else ""
    text = _without_numbering(first.text) if first.text[0].isdigit() else first.text
    sentence = _first_sentence(text)
    if _PREFACE.match(sentence) and "decision to" not in sentence:
        later = (each for block in blocks for each in sentences(block.text) if not _PREFACE.match(each))
        return next(filter(_DECIDES.search, later), "")
    if first.kind == "item" and (after := _after_a_glossary(blocks)):
        return after
    if first.kind == "paragraph" and (both := _with_what_it_prepares(text, sentence)):
        return both
    if _AS_THINGS_ARE.search(sentence[:80]) and _only_describes(sentence):
        paragraphs = (each.text for each in takewhile(lambda block: block.kind != "heading", blocks[:4]))
        if acting := next((each for one in paragraphs for each in sentences(one) if _WE_ACT.search(each)), ""):
            return f"{acting} …" if acting.endswith(":") else acting
    if sentence != text or _UNDECIDED.fullmatch(sentence) or not rest or not _leads_in(sentence, rest[0]):
        return f"{sentence} …" if sentence.endswith((":", "：")) else sentence
    following = rest[0].text if rest[0].kind in ("heading", "row") else _first_sentence(rest[0].text)
    has_more = rest[0].kind == "heading" or (
        rest[0].kind != "paragraph" and any(each.kind == rest[0].kind for each in rest[1:])
    )
    return f"{sentence} {_without_numbering(following)}{' …' if has_more else ''}"


def _only_describes(sentence: str) -> bool:
    if _AS_THINGS_ARE.search(sentence[:80]):
        return not _WE_ACT.search(sentence) and not _DECIDES.search(sentence)
    return not (_STATES_A_CHOICE.match(sentence) or _NAMES_AN_OPTION.match(sentence) or _MAY_DECIDE.search(sentence))


def _after_a_glossary(blocks: list[_Block]) -> str:
    """The statement below a list that only spells out its abbreviations, such as "ZAP - Zed Attack Proxy"."""
    items = list(takewhile(lambda each: each.kind == "item", blocks))
    terms = [found["term"] for each in items if (found := _ABBREVIATION.match(each.text))]
    if len(terms) < len(items) or len(items) == len(blocks) or blocks[len(items)].kind != "paragraph":
        return ""
    below = _first_sentence(blocks[len(items)].text)
    return below if _WE_ACT.search(below) and any(each in below for each in terms) else ""


def _with_what_it_prepares(paragraph: str, first: str) -> str:
    """A first sentence may only say how things are. Alone, it could pass for the opposite of the decision."""
    second = next(iter(sentences(paragraph.removeprefix(first).lstrip())), "")
    is_prepared = _only_describes(first) and (_WE_ACT.search(second) or " will " in second)
    if not is_prepared or len(first) + len(second) >= MAX_LENGTH:
        return ""
    return f"{first} {second} …" if second.endswith(":") else f"{first} {second}"


def _under_a_heading(heading: str, blocks: list[_Block]) -> str:
    """A sub-heading may be the statement, as "Use queues" is, or only its subject, as "Messaging" is."""
    heading = _without_numbering(heading)
    if section_role(heading) not in ("", "decision", "summary"):
        return ""  # The decision is empty, and its consequences follow.
    if _is_a_statement(heading):
        return heading
    is_followed_by_prose = (
        bool(blocks) and blocks[0].kind == "paragraph" and _word_count(blocks[0].text) >= _WHOLE_STATEMENT
    )
    return heading if len(heading.split()) >= _FEW_WORDS and not is_followed_by_prose else _statement(blocks)


def _is_a_statement(heading: str) -> bool:
    return _word_count(heading) > 1 and bool(_STATES_A_CHOICE.match(heading) or _NAMES_AN_OPTION.match(heading))


def _first_sentence(text: str) -> str:
    first, *rest = islice(sentences(text), 2)
    is_only_a_name = _is_only_an_option(first) or (_word_count(first) < _SHORTEST and not _STATES_A_CHOICE.match(first))
    return text[: text.index(rest[0], len(first)) + len(rest[0])] if rest and is_only_a_name else first


def _is_only_an_option(sentence: str) -> bool:
    """As in "We go with Option C.", which says nothing to somebody who has not read the options."""
    return _word_count(sentence) < _WHOLE_STATEMENT and bool(re.search(r"(?i)\boption #?\w\.?$", sentence[-12:]))


def _leads_in(sentence: str, following: _Block) -> bool:
    """Whether it is not whole without what follows, as "We will:" is not."""
    if _is_only_an_option(sentence):
        return following.kind == "paragraph"
    is_open = sentence.endswith((":", "：", "because", ",")) or (sentence.isalpha() and sentence.isascii())
    if not is_open or following.kind == "code":
        return False
    if following.kind in ("item", "heading"):
        return True
    return bool(_POINTS_AHEAD.search(sentence[-40:])) or _word_count(sentence) < _WHOLE_STATEMENT


def _without_numbering(text: str) -> str:
    numbering = _NUMBERING.match(text)
    return text[numbering.end() :] if numbering else text


def _word_count(text: str) -> int:
    """In a script that has no spaces, two characters count as a word."""
    return len(text.split()) + sum("\u3040" <= letter <= "\u9fff" for letter in text[:80]) // 2
