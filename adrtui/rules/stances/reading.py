"""Reading texts for the stances that they go against. A sentence is judged only by those that it has a cue for."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from adrtui.model.stances import BUDGETS, Conflict, Stance, milliseconds
from adrtui.rules.stances.budgets import requested
from adrtui.rules.stances.plain_words import JUDGES, cues_of
from adrtui.rules.stances.sentences import Sentence, sentences
from adrtui.rules.stances.values import over_budget


class Reader:
    """Make one for all the texts that are judged by the same stances."""

    def __init__(self, binding: Sequence[Stance]) -> None:
        self._stances = binding
        self._budgets = [each for each in binding if each.section == BUDGETS and not each.is_cap]
        self._by_cue: dict[str, list[int]] = defaultdict(list)
        for at, stance in enumerate(binding):
            for cue in cues_of(stance) if stance.section in JUDGES else ():
                self._by_cue[cue].append(at)

    def conflicts(self, text: str, applies: Callable[[Stance], bool] = lambda _: True) -> Iterator[Conflict]:
        budgets = list(filter(applies, self._budgets))
        for sentence in sentences(text):
            for at in sorted({at for cue in sentence.cues() for at in self._by_cue.get(cue, ())}):
                stance = self._stances[at]
                if applies(stance) and JUDGES[stance.section](sentence, stance):
                    yield Conflict(stance, sentence.text)
            if budgets:
                yield from _over_budgets(sentence, budgets)


def _over_budgets(sentence: Sentence, budgets: Sequence[Stance]) -> Iterator[Conflict]:
    for asked in requested(sentence, budgets):
        own = next((each for each in budgets if each.key == asked.key), None)
        if own and (milliseconds(asked.value) or 0) > (milliseconds(own.value) or 0):
            yield Conflict(own, sentence.text)
        elif not own and (over := over_budget(budgets, [asked])):
            total, _ = over
            yield Conflict(total, sentence.text)
