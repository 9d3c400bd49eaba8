"""The status that a piece of text states."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from adrtui.formats.vocabulary import RELATIONS, STATUSES, is_empty, normal, says_partly
from adrtui.model.record import Status
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span

MAX_VALUE = 2000
SUBJECT = r"(?i:this (?:adr|decision|record) (?:is|was|has been) )"
DECORATION = r":[a-z_]{1,30}+:|</?\w{1,8}(?: [^<>]{0,200}+)?>"
"""Emoji codes and tags."""
# Struck-out words, a leading date and decoration all come before the word that counts.
_LEAD = lazy_pattern(
    rf"(?:{SUBJECT}"
    r"|~~[^~\n]{0,200}+~~"  # ~~Proposed~~
    rf"|{DECORATION}"
    r"|\[[xX]\]"  # a ticked box
    r"|\d{4}-\d\d-\d\d"
    r"|[\W_])*+"  # spaces, punctuation and emoji
)
_WORD = r"(?:[^\W\d_]++[\u0300-\u036f\u3099\u309a]*+)++"  # With the loose accents that macOS can leave.
_WORDS = lazy_pattern(rf"{_WORD}(?:[ _-]{_WORD}){{0,2}}")
BADGE = lazy_pattern(r"!\[[^\]\n]{0,200}+\]\(([^)\s]{1,400}+)|image::?(\S{1,400}+)")
"""An image, as `![status](address)` or `image:address`. The group that matched is its address."""
_SUCCESSOR_FIRST = lazy_pattern(
    r"""已?被 .{1,300}? (?:取代|替代|替换)                                    # 已被 ADR-4 取代
      | .{1,300}? (?:により|によって|に|で) \ ? (?:一部)? (?:置換|置き換え)   # ADR-4 により置換
      | .{1,100}? 로\ (?:부분\ |일부\ )? 대체됨?                              # ADR-4로 대체됨
    """,
    re.VERBOSE,
)
"""Chinese, Japanese and Korean name the successor before the word for "superseded"."""
_CHOSEN = lazy_pattern(
    r"""(?<![\w*]) (?:\*\*|__) ([^*_\n]{1,200}+)  # Proposed | **Accepted**
      | \[[xX]\] \ *+ ([^\n|]{1,200}+)            # [ ] Proposed [x] Accepted
    """,
    re.VERBOSE,
)
_LISTED = lazy_pattern(r"[\]*_]*+ ?(?:\||/|, |or ) ?[\[*_]*")
"""What stands between two options: a bar, a slash, a comma or "or"."""
_ARROW = lazy_pattern(
    r"""[*_`~ ]{0,6}+
    (?: \([^()]{0,80}+\) | \d{4}-\d\d-\d\d )?     # a remark or a date: Proposed (in review) → Accepted
    \ ? (?:→|⇒|➜|[-=]>|-->)
    """,
    re.VERBOSE,
)
_NEXT_SENTENCE = lazy_pattern(r"(?:[.;,(]|\s[-–—])\s{0,8}+[*_]{0,2}+(?:(?:now|later|since|and) )?")
"""What stands between the two statuses of `Accepted. Superseded by …` and `Accepted, later superseded by …`."""
_CLAUSE_END = lazy_pattern(r"\.\s|;|。")
_INLINE_LINK = r"\[[^\[\]]*+\]\([^()]*+\)"
_ANY_LINK = r"\[[^\[\]]*+\](?:\([^()]*+\)|\[[^\[\]]*+\])"
"""`[label](target)` or `[label][name]`."""
EMOJI = {
    Status.DRAFT: "📝",
    Status.PROPOSED: "💡🟡🤔⏳🚧🔄",
    Status.ACCEPTED: "✅🟢✔☑👍",
    Status.REJECTED: "❌🔴🚫👎",
    Status.DEPRECATED: "⛔☠🗑⚠",
    Status.SUPERSEDED: "⌛🕑🔁⬆",
}
MARK = lazy_pattern("[\u2190-\u2bff\U0001f300-\U0001faff](?<![←→⇒─│])\ufe0f?")
"""Any emoji or symbol that may stand for a status."""


class Stated(NamedTuple):
    """The status that a value states, and where in the value it does."""

    status: Status | None
    word: Span
    """The word that says it; empty where the status is only implied."""
    problem: str = ""


class Wording(NamedTuple):
    """How a log spells its statuses, where it differs from the vocabulary's first choice."""

    words: Mapping[Status, str] = {}
    emoji: Mapping[Status, str] = {}
    language: str = ""
    """That of the log's headings and labels, which decides where its status words do not."""


@lru_cache(maxsize=1024)
def read_status(value: str) -> Stated:
    """The status in a field's value: `Status.OTHER` for an unknown word, and None for no word at all."""
    if value.isascii() and value.isalpha() and (bare := STATUSES.get(normal(value))):
        return Stated(bare, Span(0, len(value)))
    value = value[:MAX_VALUE]
    start = word_start(value, 0)
    badge = BADGE.search(value) if "![" in value or "image:" in value else None
    if badge and not phrase_at(value, start, badge.start()):
        for word in re.compile(r"[A-Za-z]+").finditer(value, *badge.span(badge.lastindex or 0)):
            if word[0].lower() in STATUSES:
                return Stated(STATUSES[word[0].lower()], Span(*word.span()))
    stated = phrase_at(value, start)
    # A list of boxes may open with a word of the team's own, and still have a known one ticked.
    if not stated and "[ ]" in value and (ticked := re.search(r"\[[xX]\] ", value)):
        stated = phrase_at(value, word_start(value, ticked.end()))
    if stated and (marked := chosen_option(value, stated)):
        return marked
    if not stated and (successor_first := _SUCCESSOR_FIRST.match(value, start)):
        stated = Stated(Status.SUPERSEDED, Span(*successor_first.span()))
    if stated:
        return _latest(value, stated)
    words = _WORDS.match(value, start)
    if words and _implies_acceptance(normal(words[0])):
        return Stated(Status.ACCEPTED, Span(0, 0))
    if not words and (shown := emoji_status(value)):
        return Stated(shown, Span(0, 0))
    if not words or is_empty(value) or re.fullmatch(r"\{.*\}|<.*>|STATUS", value):
        return Stated(None, Span(0, len(value)))
    clause = re.split(r"[(\[\n.,;:*_`]| [-–—] ", value[start:], maxsplit=1)[0].rstrip()
    return Stated(Status.OTHER, Span(start, start + len(clause)))


def _implies_acceptance(opening: str) -> bool:
    """A record whose status is only "Supersedes …", or "Partly superseded …", is in force."""
    words = opening.split()
    if any(RELATIONS.get(" ".join(words[:count])) == "supersedes" for count in (1, 2)):
        return True
    return says_partly(opening) and any(STATUSES.get(word) is Status.SUPERSEDED for word in words)


def _latest(value: str, stated: Stated) -> Stated:
    """Follow `Proposed → Accepted`, and `Accepted. Superseded by …`. Superseded in part is still in force."""
    while arrow := _ARROW.match(value, stated.word.end):
        then = phrase_at(value, word_start(value, arrow.end()))
        if not then:
            break
        stated = then
    if stated.status is Status.SUPERSEDED:
        return Stated(Status.ACCEPTED, Span(0, 0)) if _is_partial(value, stated.word) else stated
    if stated.status in (Status.ACCEPTED, Status.PROPOSED):
        for sentence in _NEXT_SENTENCE.finditer(value, stated.word.end):
            later = phrase_at(value, sentence.end())
            if later and later.status is Status.SUPERSEDED and is_whole_supersession(value[later.word.start :]):
                return later
    return stated


def _is_partial(value: str, word: Span) -> bool:
    end = _CLAUSE_END.search(value, word.end)
    clause = value[word.start : end.start() if end else len(value)]
    return says_partly(re.sub(_INLINE_LINK, "", clause)[:200])


def is_whole_supersession(text: str) -> bool:
    """Whether a text opens with "Superseded by" and a record, and then ends its sentence with no limit on that."""
    words = normal(text[:40]).split()
    phrases = (" ".join(words[:count]) for count in (2, 1))
    if "superseded_by" not in map(RELATIONS.get, phrases):
        return False
    rest = re.sub(_ANY_LINK, "0", text[:400])  # A link names a record, as a number does.
    sentence = _CLAUSE_END.split(rest, maxsplit=1)[0]
    target = re.search(r"\d", sentence)
    if not target:
        return False
    after = re.findall(r"[^\W\d_]+", sentence[target.end() :].lower())
    names_a_part = re.search(r"\d(?:#| ?§)", sentence)
    return not says_partly(sentence) and not names_a_part and set(after) <= {"on", "and", "adr"}


def emoji_status(text: str) -> Status | None:
    """The status that an emoji at the start of a text usually stands for."""
    return next((status for letter in text[:8] for status, marks in EMOJI.items() if letter in marks), None)


def word_start(value: str, start: int) -> int:
    """Where the first word stands that may be a status, after any decoration."""
    found = _LEAD.match(value, start)
    return found.end() if found else start


def phrase_at(value: str, start: int, end: int = MAX_VALUE) -> Stated | None:
    """The longest known phrase that starts here."""
    found = _WORDS.match(value, start, min(end, start + 80))
    if not found:
        return None
    text = found[0]
    ends = [len(text), *reversed([at for at, letter in enumerate(text) if letter in " _-"])]
    if text[0] >= "\u3040":  # These scripts put no space after the word.
        ends = list(range(min(len(text), 6), 1, -1))
        if any(RELATIONS.get(text[:stop]) == "supersedes" for stop in ends):
            return None  # The word for "supersedes" opens with the word for "superseded".
    for stop in ends:
        if status := STATUSES.get(normalize("NFC", text[:stop]).lower().replace("_", " ").replace("-", " ")):
            return Stated(status, Span(start, start + stop))
    return None


def chosen_option(value: str, first: Stated) -> Stated | None:
    """Where the value lists the options, the one that is marked."""
    if not _lists_options(value, first) and "[ ]" not in value:
        return None
    for mark in _CHOSEN.finditer(value):
        if marked := phrase_at(value, word_start(value, mark.start(mark.lastindex or 0))):
            return marked
    return Stated(None, Span(0, len(value)), "The status lists the options without choosing one.")


def _lists_options(value: str, first: Stated) -> bool:
    """Whether another status follows the first, as in `Proposed | Accepted`. With commas it takes three options."""
    separator = _LISTED.match(value, first.word.end)
    if not separator:
        return False
    second = phrase_at(value, word_start(value, separator.end()))
    if not second or second.status == first.status:
        return False
    if "," not in separator[0]:
        return True
    return value.count(",") > 1 and bool(re.match(r"[\]*_]*+(?:,| or )", value[second.word.end :]))
