"""A guess at the records that are about a file, from their titles alone. It is no tie."""

import re
from collections.abc import Sequence

from adrtui.model.record import RETIRED, Record
from adrtui.text.patterns import lazy_pattern
from adrtui.text.plain import listed
from adrtui.text.terms import terms_in

_IN_FULL, _BY_ID = 3, 4
_A_LAYER = lazy_pattern(r"(?:app|src|lib|model|view|controller|service|component|util|helper|test|spec|main|index)s?")
"""A name that any project has, whatever its files are about."""
_SHORT_FOR = 4
"""A word of this length may be short for a longer one, as "auth" is."""


def subject_of(path: str) -> list[str]:
    """The words in a path that say what the file is about."""
    folder, words = path.rpartition("/")[0], _words_in(_own_name(path))
    if len(words) == 1:  # One word, such as "controller", says too little without its folder.
        around = (each for each in _words_in(folder.rpartition("/")[2]) if not _A_LAYER.fullmatch(each))
        words = list(dict.fromkeys([*around, *words]))
    return words


def guesses_for(path: str, records: Sequence[Record]) -> list[Record]:
    """Those whose titles spell out a part of it, such as `seat-map`, and then those with the most of its words."""
    live = [each for each in reversed(records) if each.status not in RETIRED]
    parts = [re.escape(each) for each in path.split("/") if re.fullmatch(r"[^\W_]++(?:[-_][^\W_]++)++", each)]
    a_part = re.compile(rf"(?i)(?<![\w-])(?:{'|'.join(parts)})(?![\w-])")
    naming = [each for each in live if a_part.search(each.title)] if parts else []
    return list(dict.fromkeys([*naming, *_with_most_words(path, live)]))


def as_lines(records: Sequence[Record]) -> list[str]:
    """The first few in full. The others may be as likely, so a last line has their ids."""
    lines = [f"  {each.label} ({each.status_word})" for each in records[:_IN_FULL]]
    others = [each.id for each in records[_IN_FULL : _IN_FULL + _BY_ID]]
    if unnamed := len(records[_IN_FULL + _BY_ID :]):
        others.append(f"{unnamed} more")
    return [*lines, f"  Also {listed(others)}"] if others else lines


def surest_guesses_for(path: str, records: Sequence[Record]) -> list[Record]:
    """Those whose titles have several words of the file's own name. They are worth a word even beside a tie."""
    own = _own_terms(path)
    guesses = guesses_for(path, records) if len(own) > 1 else []
    return [each for each in guesses if len(own.intersection(terms_in(each.title))) > 1]


def _with_most_words(path: str, records: list[Record]) -> list[Record]:
    """A word of the folder only breaks a tie, unless the file has a name that any folder may have."""
    own, subject = _own_terms(path), set(terms_in(" ".join(subject_of(path))))
    if _A_LAYER.fullmatch(_own_name(path).lower()):
        own = subject
    short = tuple(each for each in own if len(each) == _SHORT_FOR)

    def likeness(title: str) -> tuple[int, int, int]:
        terms = terms_in(title).keys()
        return len(own & terms), sum(each.startswith(short) for each in terms - own), len(subject & terms)

    # Looking for the letters first spares most titles the cutting into terms.
    likely = (each for each in records if any(map(each.title.casefold().__contains__, own)))
    scores = [(score, each) for each in likely if any((score := likeness(each.title))[:2])]
    best = max((score for score, _ in scores), default=None)
    return [record for score, record in scores if score == best]


def _own_name(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]


def _own_terms(path: str) -> set[str]:
    return set(terms_in(" ".join(_words_in(_own_name(path)))))


def _words_in(name: str) -> list[str]:
    """As `http ticket seller` for `HTTPTicketSeller`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return re.findall(r"[^\W\d_]{3,}", spaced.lower())
