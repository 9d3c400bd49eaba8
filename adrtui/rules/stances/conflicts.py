"""Which stances bind, and which of them a proposal contradicts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, islice

from adrtui.model.log import Log
from adrtui.model.names import file_name
from adrtui.model.record import RETIRED, Record, Status
from adrtui.model.stances import BUDGETS, FORBIDDEN, TOTAL, Conflict, Stance
from adrtui.rules.stances.values import over_budget, plain_value, same

_RANKED = 20
_SHOWN = 6
_MAX_RIVALS = 50
"""How many contradictions are looked for from one stance. All pairs of a thousand would be half a million."""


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


def contradicts(declared: Stance, stance: Stance) -> bool:
    if stance.section == FORBIDDEN and declared.section != FORBIDDEN:
        return same(declared.value, stance.key)
    if declared.platform and stance.platform and not same(declared.platform, stance.platform):
        return False
    if declared.section == stance.section and same(declared.key, stance.key):
        return not same(declared.value, stance.value)
    return declared.section == stance.section and any(same(declared.value, each) for each in stance.banned)


def contradictions(stances: Sequence[Stance]) -> list[tuple[Stance, Stance]]:
    """The pairs that contradict each other, the earlier first. Only stances that share a name or a value can."""
    by_name: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    by_value = defaultdict(list)
    for at, stance in enumerate(stances):
        by_name[stance.section, plain_value(stance.key)][plain_value(stance.value)].append(at)
        by_value[plain_value(stance.value)].append(at)
    pairs: set[tuple[int, int]] = set()
    for at, stance in enumerate(stances):
        same_name = by_name[stance.section, plain_value(stance.key)]
        differing = (
            other for value, others in same_name.items() if value != plain_value(stance.value) for other in others
        )
        banned = [*stance.banned, stance.key] if stance.section == FORBIDDEN else stance.banned
        using = (other for each in banned for other in by_value.get(plain_value(each), ()))
        rivals = (other for other in chain(differing, using) if other != at and contradicts(stances[other], stance))
        pairs.update((min(at, other), max(at, other)) for other in islice(rivals, _MAX_RIVALS))
    return [(stances[first], stances[later]) for first, later in sorted(pairs)]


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
        from adrtui.rules.stances.reading import Reader

        found += Reader(binding).conflicts(text)
    return first_for_each_stance(found)


def possible_conflicts(stances: Sequence[Stance], text: str) -> list[Conflict]:
    """Weaker guesses, from the registry's prose. They are put to a person, and never stop a script.

    They are only for a proposal of a sentence or two. A whole draft shares a few words with nearly everything.
    """
    binding = [each for each in stances if each.active]
    if not binding:
        return []
    from adrtui.rules.stances.described import Described
    from adrtui.rules.stances.sentences import MAX_SENTENCE, sentences

    described = Described(binding)
    judged = sentences(text) if len(text) <= MAX_SENTENCE else []
    return first_for_each_stance(Conflict(each, one.text) for one in judged for each in described.contradicted(one))


def closest_first(stances: Sequence[Stance], text: str) -> list[Stance]:
    """In the order of the words that they share with a text. Those that share none keep their order."""
    if not stances:
        return []  # Most logs have none, and are spared the lexicon's import.
    from adrtui.rules.ranking import TermIndex, counts_of
    from adrtui.rules.stances.lexicon import parts

    def spaced(words: str) -> str:
        return " ".join(parts(words))

    def counts(stance: Stance) -> Counter[str]:
        everything = " ".join([stance.key, stance.value, stance.description, stance.details, *stance.banned])
        return counts_of(spaced(stance.key), spaced(everything))

    index = TermIndex({}, {})
    index.add({str(at): partial(counts, each) for at, each in enumerate(stances)})
    ranked = [stances[int(each.path)] for each in index.closest(counts_of("", spaced(text)), _RANKED, bool)]
    return list(dict.fromkeys([*ranked, *stances]))


def first_for_each_stance(conflicts: Iterable[Conflict]) -> list[Conflict]:
    unique: dict[Stance, Conflict] = {}
    for conflict in conflicts:
        unique.setdefault(conflict.stance, conflict)
    return list(unique.values())


def relevant(stances: Sequence[Stance], declared: Sequence[Stance], text: str) -> list[Stance]:
    """Binding stances that share a word with the proposal, and every ban. Of many, the closest few."""
    binding = [each for each in stances if each.active]
    if not binding:
        return []
    from adrtui.rules.stances.lexicon import stems
    from adrtui.rules.stances.plain_words import subject_words

    words = set(stems(" ".join([text, *(f"{each.key} {each.value}" for each in declared)])))
    budgeted = any(each.section == BUDGETS for each in declared) or "ms" in words
    found = [
        each
        for each in binding
        if each.section == FORBIDDEN
        or (each.key == TOTAL and budgeted)
        or words.intersection(subject_words(f"{each.key} {each.value}"))
    ]
    return found if len(found) <= _SHOWN else closest_first(binding, text)[:_SHOWN]
