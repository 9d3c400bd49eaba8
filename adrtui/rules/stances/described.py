"""Judging by what a registry says in prose: the description of a ban, and the options that a choice turned down.

Real registries say far more there than in their keys. Shared words are weak evidence, so it takes several rare ones.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log

from adrtui.model.stances import FORBIDDEN, Stance
from adrtui.rules.stances.lexicon import single, stems
from adrtui.rules.stances.sentences import Sentence, sentences

# A word that only one stance has weighs 1, and one that all have nearly nothing.
_WORDS_OF_A_BAN, _WEIGHT_OF_A_BAN = 3, 1.5
_SHARE_OF_AN_OPTION, _WEIGHT_OF_AN_OPTION = 0.3, 0.4


class Described:
    def __init__(self, stances: Sequence[Stance]) -> None:
        self._count = len(stances)
        self._words = {
            each: set(stems(" ".join([each.key, each.value, each.description, *each.banned]))) for each in stances
        }
        self._having = Counter(word for words in self._words.values() for word in words)

    def contradicted(self, sentence: Sentence) -> Iterator[Stance]:
        small = single("filler") | single("negation")
        telling = [(at, word) for at, word in enumerate(sentence.stems) if len(word) > 1 and word not in small]
        proposed = {word for at, word in telling if sentence.puts_forward(at)}
        turned_down = {word for at, word in telling if sentence.denied[at]} - proposed
        for stance, words in self._words.items():
            if len(proposed & words) < 2:
                continue
            if stance.section == FORBIDDEN:
                if turned_down.isdisjoint(stems(stance.key)) and self._does_what_is_banned(proposed, stance):
                    yield stance
            elif any(self._takes_up(proposed, stance, option - small) for option in _rejected_options(stance)):
                yield stance

    def _weight(self, words: set[str]) -> float:
        return sum(log((self._count + 1) / self._having[word]) for word in words) / log(self._count + 1)

    def _does_what_is_banned(self, proposed: set[str], stance: Stance) -> bool:
        """A description also says what to do instead, so only the words after its "not" or "never" count."""
        described = (zip(each.stems, each.denied, strict=True) for each in sentences(stance.description))
        banned = {word for words in described for word, is_denied in words if is_denied}
        shared = proposed & banned.union(stems(stance.key)) & self._words[stance]
        return len(shared) >= _WORDS_OF_A_BAN and self._weight(shared) >= _WEIGHT_OF_A_BAN

    def _takes_up(self, proposed: set[str], stance: Stance, option: set[str]) -> bool:
        shared = proposed & option & self._words[stance]
        is_on_the_subject = not (proposed - shared).isdisjoint(stems(f"{stance.key} {stance.value}"))
        is_most_of_it = len(shared) >= _SHARE_OF_AN_OPTION * len(option)
        return is_on_the_subject and is_most_of_it and self._weight(shared) >= _WEIGHT_OF_AN_OPTION


def _rejected_options(stance: Stance) -> Iterator[set[str]]:
    """As in `not: "JSON (no types); ConfigFile or YAML"`. A bare name is the other judge's."""
    for text in filter(lambda each: len(each.split()) > 2, stance.banned):
        for option in re.split(r"[;,]| or ", re.sub(r"\([^()]*+\)", "", text)):
            yield set(stems(option)) - set(stems(stance.value))
