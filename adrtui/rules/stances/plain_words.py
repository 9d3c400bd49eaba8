"""For each kind of stance, whether one sentence goes against it."""

import re
from collections.abc import Callable
from functools import cache
from math import ceil

from adrtui.model.stances import FORBIDDEN, Stance
from adrtui.rules.stances.lexicon import (
    TABLE,
    Phrase,
    are_kin,
    known,
    mechanisms,
    names_for,
    parts,
    phrases,
    single,
    stems,
)
from adrtui.rules.stances.sentences import STEM_START, Sentence, name_cue

_ARTICLES = ("a", "an", "the", "s", "our", "raw", "plain", "new")
_ENDS_AN_OBJECT = frozenset(["when", "from", "on", "with", "whenever", "based", "if", "after", "as"])
_ONLY_NAMES = frozenset(["for", "about", "that", "showing", "around", "beside", "near", "using", "once", "before"])
"""In "add a tooltip for health", the state is only what the verb's real object is about."""
_SAYS_WHEN = frozenset(["when", "whenever", "after", "once", "if"])
_TAKES_CHARGE = ("respons", "author", "sourc", "system", "owner", "ownership")
"""These go on with "for", as in "responsible for health"."""
_MAKES_A_PASSIVE = frozenset(["is", "are", "be", "gets", "get", "becomes"])
_FOLLOWS_THE_STATE = ("live", "move", "belong", "resid", "ownership")
"""Stems that have the state before them without being passive, as in "health lives in the combat system"."""
# A sentence uses a forbidden pattern if this share of its ideas stand within this many words for each idea.
_SHARE_OF_IDEAS = 0.6
_WORDS_PER_IDEA = 5
_LOOKS_LIKE_A_PRODUCT = r"[A-Z][^A-Za-z]*+[a-z]|[a-z][._]\w|\(\)"
"""As in `Redis`, `ray_cast` and `poll()`."""


@cache
def subject_words(key: str, implied: frozenset[str] = frozenset()) -> list[str]:
    """The words of a key that say what it is about."""
    words = [word for word in stems(key) if word not in single("filler") and word not in implied]
    telling = [word for word in words if word not in single("generic")]
    if not telling and not implied:
        telling = words
    return [word for word in telling if word not in single("qualifiers")] or telling


def mentions(sentence: Sentence, key: str, implied: frozenset[str] = frozenset()) -> list[int]:
    """Where the sentence speaks of a key's subject; empty if it does not."""
    own = set(stems(key))
    wanted = subject_words(key, implied)
    found = []
    for word in wanted:
        places = [(at, at + len(phrase)) for at, phrase in sentence.find(names_for(word))]
        # The stemmer keeps "submission" and "submitted" apart.
        if len(word) > 6:
            alike = (at for at, each in enumerate(sentence.stems) if each[:STEM_START] == word[:STEM_START])
            places += [(at, at + 1) for at in alike if sentence.stems[at] != word]
        found.append([start for start, end in places if not _is_another_subject(sentence, start, end, own)])
    may_be_missing = 1 if len(wanted) >= 3 else 0
    if found.count([]) > may_be_missing:
        return []
    return sorted(at for places in found for at in places)


def _is_another_subject(sentence: Sentence, start: int, end: int, own: set[str]) -> bool:
    """Whether the word before or after a mention makes it about something other than the key, whose stems are `own`."""
    before = after = ""
    if start:
        is_possessive = sentence.text_at(start - 1) == "s"
        before = sentence.stems[start - 2 if is_possessive else start - 1]
    if end < len(sentence.words) and sentence.words[end].clause == sentence.words[start].clause:
        after = sentence.stems[end]
    qualified_otherwise = before in single("qualifiers") - own and bool(own & single("qualifiers"))
    return qualified_otherwise or after in single("aspects") - own


def _ownership(sentence: Sentence, stance: Stance) -> bool:
    """Whether the sentence takes a piece of state from its owner, or gives it another."""
    owner = sentence.in_earnest(_owner_mentions(sentence, stance))
    state = [at for at in mentions(sentence, stance.key) if at not in owner]
    if not state:
        return False
    verbs = [
        at
        for at, verb in sentence.find(known("owning"))
        if at not in state and sentence.in_earnest([at]) and _acts_on(sentence, at, len(verb), state)
    ]
    if owner and all(sentence.denied[at] for at in owner):
        verbs = verbs or [at for at, _ in sentence.find(known("owning")) if at not in state and at not in owner]
        return any(not sentence.denied[at] for at in verbs) or (bool(verbs) and sentence.text_at(owner[0] - 2) != "but")
    if owner and any(sentence.denied[at] and 0 < at - owner[-1] <= 4 for at in verbs):
        return True  # "The health system no longer owns it."
    verbs = [at for at in verbs if not sentence.denied[at]]
    if not owner:
        return bool(verbs)
    shared = {("both",), ("too",), ("alongsid",), ("as", "well"), ("own", "copi")}
    return bool(verbs) and any(sentence.find(shared))


def _owner_mentions(sentence: Sentence, stance: Stance) -> list[int]:
    """An owner that is named after its state counts only with a word such as "system" after it."""
    words = [word for word in stems(stance.value) if word not in single("systems")] or list(stems(stance.value))
    key = set(stems(stance.key))
    found: list[int] = []
    for at in range(len(sentence.stems)):
        if words and sentence.stems[at : at + len(words)] == tuple(words):
            end = at + len(words)
            if not key.issuperset(words) or set(sentence.stems[end : end + 1]) & single("systems"):
                found += range(at, end)
    return found


def _acts_on(sentence: Sentence, verb: int, size: int, state: list[int]) -> bool:
    """Whether the verb, of `size` words, has one of the state's mentions as its object."""
    clause = sentence.words[verb].clause
    if sentence.text_at(verb - 1) in ("a", "an", "on", "each", "every") or sentence.text_at(verb + 1) == "only":
        return False
    # In "when the health changes", nobody is said to change it.
    before = (each.text for each in sentence.words[max(0, verb - 7) : verb] if each.clause == clause)
    is_in_a_condition = not _SAYS_WHEN.isdisjoint(before)
    for at in state:
        if at < verb and is_in_a_condition:
            continue
        between = range(verb + size, at) if at > verb else range(at + 1, verb)
        texts = {sentence.words[each].text for each in between}
        if sentence.words[at].clause == clause and not {sentence.stems[each] for each in between} & single("reading"):
            only_names_it = texts & _ONLY_NAMES and sentence.stems[verb] not in _TAKES_CHARGE
            if at > verb and len(between) <= 8 and not texts & _ENDS_AN_OBJECT and not only_names_it:
                return True
            passive = texts & _MAKES_A_PASSIVE or sentence.stems[verb] in _FOLLOWS_THE_STATE
            if at < verb and len(between) <= 6 and passive:
                return True
        if at < verb and sentence.text_at(verb + size) in ("it", "them"):
            return True
    return False


@cache
def _mechanisms_in(value: str) -> set[str]:
    return {mechanisms()[phrase] for _, phrase in Sentence(value).find(mechanisms())}


def _interface(sentence: Sentence, stance: Stance) -> bool:
    """Whether the sentence turns down the established way to communicate, or puts another forward."""
    if not mentions(sentence, stance.key):
        return False
    ways = mechanisms()
    own = set(stems(stance.key))
    established = _mechanisms_in(stance.value)
    used = {
        at: phrase for at, phrase in sentence.find(ways) if not own.issuperset(phrase) or ways[phrase] in established
    }
    used = {at: phrase for at, phrase in used.items() if sentence.words[at].token not in ("rest", "Rest")}
    akin = [at for at, phrase in used.items() if any(are_kin(ways[phrase], each) for each in established)]
    others = [phrase for at, phrase in used.items() if at not in akin and sentence.puts_forward(at)]
    named = [at for at, phrase in used.items() if ways[phrase] in established and phrase not in known("vague_ways")]
    if same := sentence.in_earnest([*named, *sentence.find_name(stance.value)]):
        return all(sentence.denied[at] for at in same)
    # Where the established way is one of events, words such as "emit" and "listen" fit it as well as any other.
    if any(map(sentence.puts_forward, akin)) or established & {"signal", "bus", "queue", "webhook", "socket"}:
        return any(phrase not in known("event_words") for phrase in others)
    return bool(others)


def _places(sentence: Sentence, name: str) -> list[int]:
    """Where an API is named: in full, or by the identifier in a longer description."""
    return [at for each in _spellings(name) for at in sentence.find_name(each)]


@cache
def _spellings(name: str) -> set[str]:
    name = re.sub(r"\([^()]*+\)", "", name)
    identifiers = [word for word in re.findall(r"\w+", name) if len(parts(word)) > 1]
    return {name, *identifiers[-1:], *_aliases().get(name.lower().strip(), ())}


@cache
def _rivals_of(name: str) -> tuple[frozenset[str], list[str]]:
    """The words for the job that a product does, and the other products that do it."""
    sentence = Sentence(name)
    cues = sentence.cues()
    for about, names, their_cues in _families():
        if not cues.isdisjoint(their_cues) and any(_places(sentence, each) for each in names):
            return frozenset(word for phrase in phrases(about) for word in phrase), names
    return frozenset(), []


@cache
def _families() -> list[tuple[str, list[str], set[str]]]:
    """For each job in the lexicon, its words, the products that do it, and the cues for those."""
    families = []
    for family in TABLE["rivals"]:
        names = [each.split("/")[0] for each in family["names"].split(", ")]
        families.append((family["about"], names, {name_cue(each) for name in names for each in _spellings(name)}))
    return families


@cache
def _aliases() -> dict[str, list[str]]:
    """Each product's other names. Of two products with one name, the first counts."""
    products = [each.split("/") for rivals in TABLE["rivals"] for each in rivals["names"].split(", ")]
    return {name: names for names in reversed(products) for name in names}


def _api(sentence: Sentence, stance: Stance) -> bool:
    """Whether the sentence turns down the chosen product, or brings in a banned or rival one."""
    chosen = sentence.in_earnest(_places(sentence, stance.value))
    job, rivals = _rivals_of(stance.value)
    near_topic = any(any(sentence.find(names_for(word))) for word in subject_words(stance.key))
    on_topic = bool(mentions(sentence, stance.key, job)) or (bool(job) and not subject_words(stance.key, job))
    banned = [
        at
        for name in stance.banned
        for at in _places(sentence, name)
        if at not in chosen and sentence.puts_forward(at) and (near_topic or on_topic or _is_unmistakable(sentence, at))
    ]
    if any(map(sentence.puts_forward, chosen)):
        return any(_is_brought_in(sentence, at) for at in banned)
    if banned or (chosen and (on_topic or near_topic or sentence.has("displacement") or sentence.has("movement"))):
        return True
    if on_topic and any(sentence.puts_forward(at) for name in rivals for at in _places(sentence, name)):
        return True
    return bool(mentions(sentence, stance.key)) and any(
        _names_a_product(sentence, at, stance) for at in range(len(sentence.words))
    )


def _is_unmistakable(sentence: Sentence, at: int) -> bool:
    """`Redshift` is a product wherever it stands; "ink" and "CSV" are ordinary words away from their subject."""
    token = sentence.words[at].token
    return len(parts(token)) > 1 or (token.istitle() and at > 0)


def _is_brought_in(sentence: Sentence, at: int) -> bool:
    before = [each.stem for each in sentence.words[max(0, at - 3) : at] if each.text not in _ARTICLES]
    return bool(single("instrument").intersection(before[-1:]))


def _names_a_product(sentence: Sentence, at: int, stance: Stance) -> bool:
    """A capitalised or code-like name, brought in by "use", "with" or the like."""
    word = sentence.words[at]
    looks_like_one = re.search(_LOOKS_LIKE_A_PRODUCT, word.token) and word.stem not in stems(stance.key)
    chosen = at == 0 and any(sentence.find(known("choosing")))
    return bool(looks_like_one and sentence.puts_forward(at) and (chosen or _is_brought_in(sentence, at)))


@cache
def _ideas_of(pattern: str) -> tuple[set[frozenset[Phrase]], frozenset[Phrase]]:
    """The names for each idea in a forbidden pattern, and the words that say its opposite."""
    words = [word for word in stems(pattern.removeprefix("no_")) if word not in single("filler") | single("vague")]
    opposites = frozenset(stems(other) for one, other in TABLE["opposites"] if stems(one)[0] in words)
    return {names_for(word) for word in words}, opposites


def _forbidden(sentence: Sentence, stance: Stance) -> bool:
    """A key such as `event_bus_or_string_dispatch` bans two things, and either is enough if it has two ideas."""
    either = [each for each in re.split(r"[_ -]or[_ -]", stance.key) if len(_ideas_of(each)[0]) > 1]
    return any(_uses(sentence, pattern) for pattern in {stance.key, *either})


def _uses(sentence: Sentence, pattern: str) -> bool:
    """Most of the pattern's ideas are put forward, near one another."""
    ideas, opposites = _ideas_of(pattern)
    found = [sentence.in_earnest(at for at, _ in sentence.find(idea)) for idea in ideas]
    if any(sentence.find(opposites)) or any(places and all(sentence.denied[at] for at in places) for places in found):
        return False
    needed = ceil(len(found) * _SHARE_OF_IDEAS)
    windows = (range(at, at + _WORDS_PER_IDEA * len(found)) for places in found for at in places)
    return any(sum(any(at in window for at in places) for places in found) >= needed for window in windows)


def cues_of(stance: Stance) -> set[str]:
    """Its judge passes every sentence that has none of these among its cues."""
    if stance.section == FORBIDDEN:
        return {phrase[0] for idea in _ideas_of(stance.key)[0] for phrase in idea if phrase}
    job, rivals = _rivals_of(stance.value) if stance.section == "api_decisions" else (frozenset[str](), [])
    words = {*subject_words(stance.key), *subject_words(stance.key, job)}
    cues = {phrase[0] for word in words for phrase in names_for(word) if phrase} | {word[:STEM_START] for word in words}
    if stance.section == "api_decisions":
        cues.update(name_cue(each) for name in (stance.value, *stance.banned, *rivals) for each in _spellings(name))
    return cues


JUDGES: dict[str, Callable[[Sentence, Stance], bool]] = {
    "state_ownership": _ownership,
    "interfaces": _interface,
    "api_decisions": _api,
    FORBIDDEN: _forbidden,
}
