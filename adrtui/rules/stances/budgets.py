"""The time budgets that a sentence asks for."""

import re
from collections.abc import Iterator, Sequence

from adrtui.model.stances import BUDGETS, TOTAL, Stance, milliseconds
from adrtui.rules.stances.lexicon import known, names_for
from adrtui.rules.stances.plain_words import subject_words
from adrtui.rules.stances.sentences import Sentence

UNNAMED = "a new system"
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_WHOLE_FRAME = r"(?i)\b(?:total|overall|whole) frame|the frame (?:budget|time) (?:to|from|is|becomes)"
_PER_FRAME = r"(?i)budget|(?:per|a|each|every|the|of) (?:frame|tick)|frame time"
_LONGEST_FRAME_MS = 34
_FARTHER_IF_AFTER = 3
"""A system that is named after an amount counts as this many words farther from it."""


def requested(sentence: Sentence, budgets: Sequence[Stance]) -> Iterator[Stance]:
    """Each amount, as a stance for the system that is named nearest to it."""
    if not sentence.has("budgeting"):
        return
    named = [
        (at, each)
        for each in budgets
        if each.key != TOTAL
        for word in subject_words(each.key)
        for at, _ in sentence.find(names_for(word))
    ]
    for at, word in enumerate(sentence.words):
        amount = _NUMBERS.index(word.text) if word.text in _NUMBERS else milliseconds(word.text)
        unit = sentence.text_at(at + 1)
        if unit in ("more", "extra"):
            unit = sentence.text_at(at + 2)
        old = (
            sentence.text_at(at - 1) == "from"
            or not sentence.in_earnest([at])
            or (sentence.denied[at] and not _is_a_cap(sentence, at))
        )
        if amount is None or old or not re.fullmatch(r"ms|msec|milliseconds?", unit) or _is_a_wait(sentence, at):
            continue
        nearest = _nearest(named, at)
        if not nearest and re.search(_WHOLE_FRAME, sentence.text):
            yield Stance(BUDGETS, TOTAL, f"{amount:g}")
        elif nearest:
            adds = any(
                at - 2 <= place <= at + 3
                for place, _ in sentence.find(known("extra"))
                if sentence.text_at(place + 1) != "than"
            )
            if adds:
                amount += milliseconds(nearest.value) or 0
            yield Stance(BUDGETS, nearest.key, f"{amount:g}")
        elif sentence.text_at(at + 2) != "frame":
            yield Stance(BUDGETS, UNNAMED, f"{amount:g}")


def _nearest(named: list[tuple[int, Stance]], at: int) -> Stance | None:
    def distance(mention: tuple[int, Stance]) -> int:
        place, _ = mention
        return place - at + _FARTHER_IF_AFTER if place > at else at - place

    if not named:
        return None
    _, budget = min(named, key=distance)
    return budget


def _is_a_cap(sentence: Sentence, at: int) -> bool:
    return sentence.text_at(at - 1) in ("than", "exceed") and sentence.text_at(at - 2) != "rather"


def _is_a_wait(sentence: Sentence, at: int) -> bool:
    """Delays and time-outs are in milliseconds too."""
    if re.search(_PER_FRAME, sentence.text):
        return False
    return sentence.has("not_budgeting") or (milliseconds(sentence.text_at(at)) or 0) > _LONGEST_FRAME_MS
