"""Which of the records that a change takes away live on under another name.

Git takes two short records from one template for a rename, so names, titles and the authors' own words decide here.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import product
from typing import NamedTuple

from adrtui.model.names import file_name
from adrtui.text.terms import terms_in, words_in

_MOST_COMPARED = 10_000
_ALIKE, _ALIKE_WITH_ONE_NUMBER = 0.6, 0.3
"""The share of their words that two texts must have in common."""
_TURNS_ROUND = ("not", "no", "never", "stop", "instead", "t")
"""The last is what "don't" and "won't" end in, once they are cut into words."""


class Content(NamedTuple):
    title: str
    text: str
    """Without the headings and labels that any record has."""
    decision: str
    """Its deciding sentence, if it has one."""


def successions(
    gone: Sequence[str], come: Sequence[str], mark: Callable[[str], str], read: Callable[[str], Content | None]
) -> dict[str, str]:
    """For the paths that have come, the one that each had before. `mark` is equal for equal texts.

    Only the records that their names leave in doubt are read.
    """
    found: dict[str, str] = {}

    def left() -> tuple[list[str], list[str]]:
        taken = set(found.values())
        return [each for each in gone if each not in taken], [each for each in come if each not in found]

    def title(path: str) -> str:
        content = read(path)
        return content.title.casefold() if content else ""

    keys: tuple[Callable[[str], Hashable], ...] = (_name, mark, _slug, title)
    for key in keys:
        if all(left()):
            found |= _with_one_key(*left(), key)
    old, new = left()
    return found | (_most_alike(old, new, read) if 0 < len(old) * len(new) <= _MOST_COMPARED else {})


def are_one_record(path: str, one: Content, other: Content) -> bool:
    """For two files that were added at one path. That proves little where names hold only a number."""
    if have_one_title(one.title, other.title):
        return True
    if words_in(one.decision) == words_in(other.decision) and (_is_its_own(one) or _is_its_own(other)):
        return True
    share = _share(set(terms_in(one.text)), set(terms_in(other.text)))
    if _slug(path):
        return share >= _ALIKE_WITH_ONE_NUMBER
    # Rivals often have one context, so like texts count only where the title and the decision have merely grown.
    return share >= _ALIKE and _has_grown(one.title, other.title) and _has_grown(one.decision, other.decision)


def _is_its_own(content: Content) -> bool:
    """Whether its deciding sentence is more than a template's prompt or "We go ahead.", which any record may have."""
    terms = terms_in(content.decision).keys()
    is_a_full_statement = content.decision.startswith("We ") and len(terms) > 2
    return is_a_full_statement or not terms.isdisjoint(_subject(content.title))


def _has_grown(one: str, other: str) -> bool:
    """Whether one has all the words of the other, and none that turns it round."""
    shorter, longer = sorted((set(words_in(one)), set(words_in(other))), key=len)
    return shorter <= longer and (longer - shorter).isdisjoint(_TURNS_ROUND)


def have_one_title(one: str, other: str) -> bool:
    """One such as "Architecture Decision Record" is no sign of anything."""
    return one.casefold() == other.casefold() and bool(_subject(one))


def _subject(title: str) -> set[str]:
    return terms_in(title).keys() - terms_in("Architecture Decision Record")


def _share(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(1, len(one | other))


def _name(path: str) -> str:
    return file_name(path).stem.casefold()


def _slug(path: str) -> str:
    return file_name(path).slug


def _with_one_key(gone: Sequence[str], come: Sequence[str], key: Callable[[str], Hashable]) -> dict[str, str]:
    """Where several share a key, as translations do, they are paired in order."""
    waiting = defaultdict(list)
    for path in sorted(gone):
        waiting[key(path)].append(path)
    return {path: waiting[its].pop(0) for path in sorted(come) if (its := key(path)) and waiting[its]}


def _most_alike(gone: Sequence[str], come: Sequence[str], read: Callable[[str], Content | None]) -> dict[str, str]:
    """Boilerplate makes any two texts alike, so they must also have one number, or a word of their titles."""
    contents = {path: content for path in (*gone, *come) if (content := read(path))}
    words = {path: set(words_in(content.text)) for path, content in contents.items()}
    subjects = {path: set(terms_in(content.title)) for path, content in contents.items()}
    scored = []
    for old, new in product(filter(words.get, gone), filter(words.get, come)):
        share = _share(words[old], words[new])
        number = file_name(old).number
        if number is not None and number == file_name(new).number:
            is_the_same = share >= _ALIKE_WITH_ONE_NUMBER
        else:
            is_the_same = share >= _ALIKE and not subjects[old].isdisjoint(subjects[new])
        if is_the_same:
            scored.append((share, old, new))
    found: dict[str, str] = {}
    for _, old, new in sorted(scored, reverse=True):
        if new not in found and old not in found.values():
            found[new] = old
    return found
