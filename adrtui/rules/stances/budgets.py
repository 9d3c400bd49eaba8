"""The time budgets that a sentence asks for."""

import re
from collections.abc import Iterator, Sequence

from adrtui.model.stances import BUDGETS, TOTAL, Stance, milliseconds
from adrtui.rules.stances.lexicon import known, names_for
from adrtui.rules.stances.plain_words import subject_words
from adrtui.rules.stances.sentences import Sentence

UNNAMED = "a new system"
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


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
        unit = sentence.text_at(at + 1 + (sentence.text_at(at + 1) in ("more", "extra")))
        old = (
            sentence.text_at(at - 1) == "from"
            or not sentence.in_earnest([at])
            or (sentence.denied[at] and not _is_a_cap(sentence, at))
        )
        if amount is None or old or not re.fullmatch(r"ms|msec|milliseconds?", unit) or _is_a_wait(sentence, at):
            continue
        nearest = min(named, key=lambda pair: abs(pair[0] - at) + 3 * (pair[0] > at), default=None)
        if (
            re.search(
                r"(?i)\b(?:total|overall|whole) frame|the frame (?:budget|time) (?:to|from|is|becomes)", sentence.text
            )
            and not nearest
        ):
            yield Stance(BUDGETS, TOTAL, f"{amount:g}")
        elif nearest:
            adds = any(
                at - 2 <= place <= at + 3
                for place, _ in sentence.find(known("extra"))
                if sentence.text_at(place + 1) != "than"
            )
            yield Stance(BUDGETS, nearest[1].key, f"{amount + adds * (milliseconds(nearest[1].value) or 0):g}")
        elif sentence.text_at(at + 2) != "frame":
            yield Stance(BUDGETS, UNNAMED, f"{amount:g}")


def _is_a_cap(sentence: Sentence, at: int) -> bool:
    return sentence.text_at(at - 1) in ("than", "exceed") and sentence.text_at(at - 2) != "rather"


def _is_a_wait(sentence: Sentence, at: int) -> bool:
    """Delays and time-outs are in milliseconds too."""
    per_frame = re.search(r"(?i)budget|(?:per|a|each|every|the|of) (?:frame|tick)|frame time", sentence.text)
    return not per_frame and (sentence.has("not_budgeting") or float(milliseconds(sentence.text_at(at)) or 0) > 34)
