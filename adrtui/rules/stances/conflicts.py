"""Which stances bind, and which of them a proposal contradicts."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from adrtui.model.log import Log
from adrtui.model.names import file_name
from adrtui.model.record import RETIRED, Record, Status
from adrtui.model.stances import BUDGETS, FORBIDDEN, TOTAL, Conflict, Stance, milliseconds


def record_of(log: Log, cited: str) -> Record | None:
    """The one record that a registry entry cites, by its id or by a path whose slug may have changed since."""
    if cited in log.by_path:
        return log.by_path[cited]
    found = log.candidates(cited) or log.candidates(file_name(cited).id)
    return found[0] if len(found) == 1 else None


def resolved(log: Log, stances: Iterable[Stance]) -> list[Stance]:
    """The stances, each with its record's id as `adr`, and with `active` saying whether it binds."""
    found = []
    for stance in stances:
        record = record_of(log, stance.adr)
        challenger = record_of(log, stance.superseded_by)
        # A stance that was marked as superseded binds again if the record that challenged it was rejected.
        stands = stance.active or (challenger is not None and challenger.status is Status.REJECTED)
        active = stands and not (record and record.status in RETIRED)
        found.append(stance._replace(adr=record.id if record else stance.adr, active=active))
    return found


def same(one: str, other: str) -> bool:
    """Whether two spellings are one value, as `direct_call`, `Direct calls` and `direct-call` are."""
    return _plain(one) == _plain(other)


@lru_cache(maxsize=8192)
def _plain(text: str) -> str:
    if (number := milliseconds(text)) is not None:
        return str(number)
    words = "".join(letter if letter.isalnum() or letter in "+#" else " " for letter in text.casefold()).split()
    return "".join(word.removesuffix("s") for word in words)


def contradicts(declared: Stance, stance: Stance) -> bool:
    if stance.section == FORBIDDEN and declared.section != FORBIDDEN:
        return same(declared.value, stance.key)
    if declared.platform and stance.platform and not same(declared.platform, stance.platform):
        return False
    if declared.section == stance.section and same(declared.key, stance.key):
        return not same(declared.value, stance.value)
    return declared.section == stance.section and any(same(declared.value, each) for each in stance.banned)


def over_budget(stances: Sequence[Stance], declared: Sequence[Stance] = ()) -> tuple[Stance, float] | None:
    """The total that the budgets exceed, with their sum."""
    timed = [each for each in [*stances, *declared] if each.section == BUDGETS and each.active and not each.is_cap]
    for platform in dict.fromkeys(each.platform for each in timed if each.key == TOTAL):
        budgets = {_plain(each.key): each for each in timed if each.platform in ("", platform)}
        total = budgets.pop(_plain(TOTAL))
        spent = round(sum(milliseconds(each.value) or 0 for each in budgets.values()), 6)
        if spent > (milliseconds(total.value) or spent):
            return total, spent
    return None


def find_conflicts(stances: Sequence[Stance], declared: Sequence[Stance], text: str) -> list[Conflict]:
    """What a proposal contradicts: at most one conflict for each stance, a declared one before one in words."""
    binding = [each for each in stances if each.active]
    found = [Conflict(stance, each.value, each) for stance in binding for each in declared if contradicts(each, stance)]
    budgets = [each for each in declared if each.section == BUDGETS and each.key != TOTAL]
    if budgets and (over := over_budget(binding, declared)):
        total, spent = over
        if total in binding:
            found.append(Conflict(total, f"{budgets[-1].value} ms, which makes {spent:g} ms", budgets[-1]))
    if binding and text.strip():
        found += _in_words(binding, text)
    unique: dict[Stance, Conflict] = {}
    for conflict in found:
        unique.setdefault(conflict.stance, conflict)
    return list(unique.values())


def _in_words(binding: Sequence[Stance], text: str) -> list[Conflict]:
    from adrtui.rules.stances.budgets import requested
    from adrtui.rules.stances.plain_words import JUDGES
    from adrtui.rules.stances.sentences import sentences

    found = []
    budgets = [each for each in binding if each.section == BUDGETS and not each.is_cap]
    for sentence in sentences(text):
        found += [
            Conflict(each, sentence.text)
            for each in binding
            if each.section in JUDGES and JUDGES[each.section](sentence, each)
        ]
        if not budgets:
            continue
        for asked in requested(sentence, budgets):
            own = next((each for each in budgets if each.key == asked.key), None)
            if own and (milliseconds(asked.value) or 0) > (milliseconds(own.value) or 0):
                found.append(Conflict(own, sentence.text))
            elif not own and (over := over_budget(budgets, [asked])):
                total, _ = over
                found.append(Conflict(total, sentence.text))
    return found


def relevant(stances: Sequence[Stance], declared: Sequence[Stance], text: str) -> list[Stance]:
    """Binding stances that share a word with the proposal, and every ban."""
    binding = [each for each in stances if each.active]
    if not binding:
        return []
    from adrtui.rules.stances.lexicon import stems
    from adrtui.rules.stances.plain_words import subject_words

    words = set(stems(" ".join([text, *(f"{each.key} {each.value}" for each in declared)])))
    budgeted = any(each.section == BUDGETS for each in declared) or "ms" in words
    return [
        each
        for each in binding
        if each.section == FORBIDDEN
        or (each.key == TOTAL and budgeted)
        or words.intersection(subject_words(f"{each.key} {each.value}"))
    ]
