"""Which words of some blocks are the statement that they open with."""

import re
from itertools import islice, takewhile

from adrtui.formats.record.blocks import (
    NO_DECISION_YET,
    Block,
)
from adrtui.formats.vocabulary import normal, section_role
from adrtui.text.patterns import lazy_pattern
from adrtui.text.sentences import sentences

MAX_LENGTH = 400
_SHORTEST = 3
"""A sentence of fewer words, such as "Trains.", says too little alone."""
_FEW_WORDS = 4
"""A shorter heading is more often a subject than a statement."""
WHOLE_STATEMENT = 8
"""A line of this many words that ends in a colon can stand without what is below it."""
_ONLY_A_CHOICE = 10
"""Enough words for "We have decided to move forward with option 2.", and too few to say what that is."""
_STATES_A_CHOICE = lazy_pattern(
    r"(?i)(?:we|use|adopt|keep|choose|chosen|selected|replace|remove|drop|migrate|move|switch|introduce|add|store"
    r"|build|create|make|implement|require|run|split|do not|don't|no|never|always|only|all|every) "
)
_NAMES_AN_OPTION = lazy_pattern(r"(?i)(?:option|alternative|decision|approach)[ \w()]{0,6}+[:—–-] ?\S")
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
"""Sure enough to pick a sentence out of many, where the opening was only a preface."""
_MAY_DECIDE = lazy_pattern(r"(?i)\b(?:we|will|shall|must|should|now|decided?|decision|chosen?|adopt\w*+|propose\w*+)\b")
"""The widest of these patterns. It never picks a sentence, and only keeps an opening from being passed over."""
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
_LACKS_ITS_COLON = lazy_pattern(r" (?:includes?|contains?|following|follows|will|shall|should|is to|decided to)$")
_NUMBERING = lazy_pattern(r"(?:[A-Z]{0,2}-?\d{1,2}(?:\.\d{1,2})?[.):]?|[A-Z][.)]) (?:[—–-] )?")


def statement_of(blocks: list[Block]) -> str:
    if not blocks:
        return ""
    first, rest = blocks[0], blocks[1:]
    if first.kind == "code":
        return statement_of(rest) if rest and rest[0].kind != "heading" else ""
    if first.kind == "heading":
        return _under_a_heading(first.text, rest)
    if first.kind == "row":
        return _in_or_after_a_table(blocks)
    text = without_numbering(first.text) if first.text[0].isdigit() else first.text
    sentence = _first_sentence(text)
    if _PREFACE.match(sentence) and "decision to" not in sentence:
        return _after_a_preface(blocks)
    if first.kind == "item" and (after := _after_a_glossary(blocks)):
        return after
    if first.kind == "paragraph" and (both := _with_what_it_prepares(text, sentence)):
        return both
    return _after_how_things_are(sentence, blocks) or _made_whole(sentence, rest if sentence == text else [])


def _in_or_after_a_table(blocks: list[Block]) -> str:
    after_the_table = next((at for at, each in enumerate(blocks) if each.kind != "row"), 0)
    if blocks[after_the_table].kind == "paragraph":
        return statement_of(blocks[after_the_table:])
    row = blocks[0].text
    return row if set(normal(row).split()) - {"true", "false", "yes", "no"} else ""


def _after_a_preface(blocks: list[Block]) -> str:
    later = (each for block in blocks for each in sentences(block.text) if not _PREFACE.match(each))
    return next(filter(_DECIDES.search, later), "")


def _after_how_things_are(opening: str, blocks: list[Block]) -> str:
    """Where the opening is such as "Currently we poll.", the first sentence nearby that says what is done about it."""
    if not (_AS_THINGS_ARE.search(opening[:80]) and only_describes(opening)):
        return ""
    paragraphs = (each.text for each in takewhile(lambda block: block.kind != "heading", blocks[:4]))
    acting = next((each for one in paragraphs for each in sentences(one) if _WE_ACT.search(each)), "")
    return f"{acting} …" if acting.endswith(":") else acting


def _made_whole(sentence: str, rest: list[Block]) -> str:
    """A sentence that only leads in goes on with the start of `rest`, the blocks that come right after it."""
    if NO_DECISION_YET.fullmatch(sentence) or not rest or not _leads_in(sentence, rest[0]):
        return f"{sentence} …" if sentence.endswith((":", "：")) else sentence
    following = rest[0].text if rest[0].kind in ("heading", "row") else _first_sentence(rest[0].text)
    has_more = rest[0].kind == "heading" or (
        rest[0].kind != "paragraph" and any(each.kind == rest[0].kind for each in rest[1:])
    )
    return f"{sentence} {without_numbering(following)}{' …' if has_more else ''}"


def only_describes(sentence: str) -> bool:
    if _AS_THINGS_ARE.search(sentence[:80]):
        return not _WE_ACT.search(sentence) and not _DECIDES.search(sentence)
    return not (_STATES_A_CHOICE.match(sentence) or _NAMES_AN_OPTION.match(sentence) or _MAY_DECIDE.search(sentence))


def opens_with_an_act(text: str) -> bool:
    return bool(_WE_ACT.match(text))


def _after_a_glossary(blocks: list[Block]) -> str:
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
    is_prepared = only_describes(first) and (_WE_ACT.search(second) or " will " in second)
    if not is_prepared or len(first) + len(second) >= MAX_LENGTH:
        return ""
    return f"{first} {second} …" if second.endswith(":") else f"{first} {second}"


def _under_a_heading(heading: str, blocks: list[Block]) -> str:
    """A sub-heading may be the statement, as "Use queues" is, or only its subject, as "Messaging" is."""
    heading = without_numbering(heading)
    if section_role(heading) not in ("", "decision", "summary"):
        return ""  # The decision is empty, and its consequences follow.
    if is_a_statement(heading):
        return heading
    if len(heading.split()) < _FEW_WORDS:
        return statement_of(blocks)
    has_prose = bool(blocks) and blocks[0].kind == "paragraph" and word_count(blocks[0].text) >= WHOLE_STATEMENT
    # A longer one may be either, and the prose below it may mean little alone.
    below = statement_of(blocks) if has_prose and not heading.endswith(".") else ""
    return f"{heading} … {below}" if below else heading


def is_a_statement(heading: str) -> bool:
    return word_count(heading) > 1 and bool(_STATES_A_CHOICE.match(heading) or _NAMES_AN_OPTION.match(heading))


def _first_sentence(text: str) -> str:
    first, *rest = islice(sentences(text), 2)
    is_only_a_name = _is_only_an_option(first) or (word_count(first) < _SHORTEST and not _STATES_A_CHOICE.match(first))
    return text[: text.index(rest[0], len(first)) + len(rest[0])] if rest and is_only_a_name else first


def _is_only_an_option(sentence: str) -> bool:
    """As in "We go with Option C.", which says nothing to somebody who has not read the options."""
    return word_count(sentence) <= _ONLY_A_CHOICE and bool(re.search(r"(?i)\boption #?\w\.?$", sentence[-12:]))


def _leads_in(sentence: str, following: Block) -> bool:
    """Whether it is not whole without what follows, as "We will:" is not."""
    if _is_only_an_option(sentence):
        return following.kind == "paragraph"
    is_open = sentence.endswith((":", "：", "because", ",")) or (sentence.isalpha() and sentence.isascii())
    if following.kind == "item" and _LACKS_ITS_COLON.search(sentence[-12:]):
        return True
    if not is_open or following.kind == "code":
        return False
    if following.kind in ("item", "heading"):
        return True
    return bool(_POINTS_AHEAD.search(sentence[-40:])) or word_count(sentence) < WHOLE_STATEMENT


def without_numbering(text: str) -> str:
    numbering = _NUMBERING.match(text)
    return text[numbering.end() :] if numbering else text


def word_count(text: str) -> int:
    """In a script that has no spaces, two characters count as a word."""
    return len(text.split()) + sum("\u3040" <= letter <= "\u9fff" for letter in text[:80]) // 2
