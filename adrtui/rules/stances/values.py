"""Comparing and adding up the values of stances."""

from collections.abc import Sequence
from functools import lru_cache

from adrtui.model.stances import BUDGETS, TOTAL, Stance, milliseconds


def same(one: str, other: str) -> bool:
    """Whether two spellings are one value, as `direct_call`, `Direct calls` and `direct-call` are."""
    return plain_value(one) == plain_value(other)


@lru_cache(maxsize=65536)
def plain_value(text: str) -> str:
    """What all the spellings of a value have in common."""
    if (number := milliseconds(text)) is not None:
        return str(number)
    words = "".join(letter if letter.isalnum() or letter in "+#" else " " for letter in text.casefold()).split()
    return "".join(word.removesuffix("s") for word in words)


def over_budget(stances: Sequence[Stance], declared: Sequence[Stance] = ()) -> tuple[Stance, float] | None:
    """The total that the budgets exceed, with their sum."""
    timed = [each for each in [*stances, *declared] if each.section == BUDGETS and each.active and not each.is_cap]
    for platform in dict.fromkeys(each.platform for each in timed if each.key == TOTAL):
        budgets = {plain_value(each.key): each for each in timed if each.platform in ("", platform)}
        total = budgets.pop(plain_value(TOTAL))
        spent = round(sum(milliseconds(each.value) or 0 for each in budgets.values()), 6)
        if spent > (milliseconds(total.value) or spent):
            return total, spent
    return None
