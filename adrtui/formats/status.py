"""The status that a piece of text states, and the splices that change it in the same dialect."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from adrtui.formats.vocabulary import LANGUAGES, RELATIONS, STATUSES, any_of, is_empty, language_of, normal, word_for
from adrtui.model.record import Status
from adrtui.text.plain import cased_like
from adrtui.text.spans import Span, Splice, insert

# Struck-out words, a leading date, emoji codes and decoration all come before the word that counts.
_LEAD = re.compile(
    r"(?:(?i:this (?:adr|decision|record) (?:is|was|has been) )|~~[^~\n]{0,200}+~~|:[a-z_]{1,30}+:"
    r"|<\w{1,8} [^<>]{0,200}+>|\[[xX]\]|\d{4}-\d\d-\d\d|[\W_])*+"
)
_WORD = r"(?:[^\W\d_]++[\u0300-\u036f\u3099\u309a]*+)++"  # With the loose accents that macOS can leave.
_WORDS = re.compile(rf"{_WORD}(?:[ _-]{_WORD}){{0,2}}")
_BADGE = r"!\[[^\]\n]{0,200}+\]\(([^)\s]{1,400}+)|image::?(\S{1,400}+)"
_SUCCESSOR_FIRST = r"(?:已?被.{1,300}?(?:取代|替代|替换)|.{1,300}?(?:により|によって|に|で) ?(?:置換|置き換え))"
_CHOSEN = r"(?<![\w*])(?:\*\*|__)([^*_\n]{1,200}+)|\[[xX]\] *+([^\n|]{1,200}+)"
_LISTED = r"[\]*_]* ?(?:\||/|, ) ?[\[*_]*"
_COLOURS = {Status.ACCEPTED: "green", Status.PROPOSED: "orange", Status.REJECTED: "red"}
EMOJI = {
    Status.DRAFT: "📝",
    Status.PROPOSED: "💡🟡🤔⏳🚧🔄",
    Status.ACCEPTED: "✅🟢✔☑👍",
    Status.REJECTED: "❌🔴🚫👎",
    Status.DEPRECATED: "⛔☠🗑⚠",
    Status.SUPERSEDED: "⌛🕑🔁⬆",
}


class Stated(NamedTuple):
    status: Status | None
    word: Span
    """The word that says it; empty where the status is only implied."""
    problem: str = ""


class Wording(NamedTuple):
    """How a log spells its statuses, where it differs from the vocabulary's first choice."""

    words: Mapping[Status, str] = {}
    emoji: Mapping[Status, str] = {}


@lru_cache(maxsize=1024)
def read_status(value: str) -> Stated:
    value = value[:2000]
    if badge := re.search(_BADGE, value) if "![" in value or "image:" in value else None:
        for word in re.compile(r"[A-Za-z]+").finditer(value, *badge.span(badge.lastindex or 0)):
            if word[0].lower() in STATUSES and not _phrase(value, _lead(value, 0), badge.start()):
                return Stated(STATUSES[word[0].lower()], Span(*word.span()))
    start = _lead(value, 0)
    if first := _phrase(value, start):
        return _chosen(value, first) or first
    if successor_first := re.compile(_SUCCESSOR_FIRST).match(value, start):
        return Stated(Status.SUPERSEDED, Span(*successor_first.span()))
    words = _WORDS.match(value, start)
    if words and any(RELATIONS.get(" ".join(normal(words[0]).split()[:n])) == "supersedes" for n in (1, 2)):
        return Stated(Status.ACCEPTED, Span(0, 0))
    if not words and (shown := emoji_status(value)):
        return Stated(shown, Span(0, 0))
    if not words or is_empty(value) or re.fullmatch(r"\{.*\}|<.*>|STATUS", value):
        return Stated(None, Span(0, len(value)))
    clause = re.split(r"[(\[\n.,;:*_`]| [-–—] ", value[start:], maxsplit=1)[0].rstrip()
    return Stated(Status.OTHER, Span(start, start + len(clause)))


def emoji_status(text: str) -> Status | None:
    return next((status for letter in text[:8] for status, marks in EMOJI.items() if letter in marks), None)


def _lead(value: str, start: int) -> int:
    found = _LEAD.match(value, start)
    return found.end() if found else start


def _phrase(value: str, start: int, end: int = 2000) -> Stated | None:
    """The longest known phrase that starts here."""
    found = _WORDS.match(value, start, end)
    if not found:
        return None
    text = found[0]
    ends = [len(text), *reversed([at for at, letter in enumerate(text) if letter in " _-"])]
    if text[0] >= "\u3040":  # These scripts put no space after the word.
        ends = list(range(min(len(text), 6), 1, -1))
    for stop in ends:
        if status := STATUSES.get(normalize("NFC", text[:stop]).lower().replace("_", " ").replace("-", " ")):
            return Stated(status, Span(start, start + stop))
    return None


def _chosen(value: str, first: Stated) -> Stated | None:
    """Where the value lists the options, the one that is marked."""
    listed = re.compile(_LISTED).match(value, first.word.end)
    second = listed and _phrase(value, _lead(value, listed.end()))
    menu = second and second.status != first.status and listed and ("," not in listed[0] or value.count(",") > 1)
    if not menu and "[ ]" not in value:
        return None
    for mark in re.finditer(_CHOSEN, value):
        if marked := _phrase(value, _lead(value, mark.start(mark.lastindex or 0))):
            return marked
    return Stated(None, Span(0, len(value)), "The status lists the options without choosing one.")


def restate(value: str, status: Status, wording: Wording, successor: str = "", suffix: str = "") -> list[Splice]:
    """Splices on `value` that make it say `status`, in its own language and letter case."""
    stated = read_status(value)
    old = stated.word.of(value)
    language = language_of(old) if old and stated.status is not Status.OTHER else _language(wording)
    habit = wording.words.get(status, "")
    word = habit if habit and language_of(habit) == language else word_for("status", status, language)
    model = old if stated.status else next(iter(wording.words.values()), old.lstrip("[{<*_\"' "))
    in_badge = bool(re.search(r"(?:!\[[^\n]*\]\(|image:)[^\s)]*\Z", value[: stated.word.start][-700:]))
    if in_badge:
        return _rebadge(value, stated, status, cased_like(word, old))
    if moved := _move_mark(value, stated, status, successor):
        return moved
    if successor:
        before, _, after = LANGUAGES[language]["by"].partition("{}")
        new = cased_like(before, model or "A") + successor + after
    else:
        new = cased_like(word, model or "A") + suffix
    marks = _remark(value, stated, status, wording)
    if old or not value:
        return [*marks, stated.word.replaced(new)]
    return [*marks, insert(len(value), f" {new}")] if marks else [insert(0, f"{new}. ")]


def _move_mark(value: str, stated: Stated, status: Status, successor: str) -> list[Splice]:
    """In a list of options the words stay, and the tick or the bold moves."""
    first = _phrase(value, _lead(value, 0))
    if stated.status is None or not first or not _chosen(value, first):
        return []
    options = (_phrase(value, word.start()) for word in re.finditer(r"\b[^\W\d_]", value[:2000]))
    new = next((each.word for each in options if each and each.status is status), None)
    if not new or new == stated.word:
        return []
    names = f" ({successor})" if successor else ""
    ticked, box = value.lower().rfind("[x]", 0, stated.word.start), value.rfind("[ ]", 0, new.start)
    if min(ticked, box) >= 0:
        return [Splice(ticked, ticked + 3, "[ ]"), Splice(box, box + 3, "[x]"), insert(new.end, names)]
    start, end = stated.word
    if (bold := value[max(0, start - 2) : start]) != value[end : end + 2] or bold not in ("**", "__"):
        return []
    return [Splice(start - 2, end + 2, value[start:end]), new.replaced(f"{bold}{new.of(value)}{bold}{names}")]


def _language(wording: Wording) -> str:
    return language_of(next(iter(wording.words.values()), ""))


def _remark(value: str, stated: Stated, status: Status, wording: Wording) -> list[Splice]:
    """An emoji that stands for the old status would contradict the new word."""
    marks = "".join(EMOJI.values())
    found = re.search(f"[{marks}]\ufe0f?", value[: stated.word.end + 4])
    if not found or (stated.word.start < found.end() and found.start() < stated.word.end):
        return []
    return [Splice(*found.span(), wording.emoji.get(status) or EMOJI[status][0])]


def _rebadge(value: str, stated: Stated, status: Status, word: str) -> list[Splice]:
    splices = [stated.word.replaced(word)]
    colours = r"[/-](?P<colour>(?:bright)?green|orange|yellow|red|blue|black|(?:light)?gr[ae]y)\b"
    if colour := re.compile(colours).match(value, stated.word.end):
        splices.append(Splice(*colour.span("colour"), _COLOURS.get(status, "grey")))
    if label := re.search(rf"(?i)!\[[^\]]*?\b({any_of([stated.word.of(value)])})\b[^\]]*\]", value):
        splices.append(Splice(*label.span(1), cased_like(word, label[1])))
    return splices
