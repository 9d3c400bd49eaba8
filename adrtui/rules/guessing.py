"""A guess at the records that are about a file, from their titles alone. It is for a file that has no tie."""

import re
from collections.abc import Sequence

from adrtui.model.record import RETIRED, Record
from adrtui.text.patterns import lazy_pattern
from adrtui.text.plain import listed
from adrtui.text.terms import terms_in

_IN_FULL, _BY_ID = 3, 4
_A_LAYER = lazy_pattern(r"(?:app|src|lib|model|view|controller|service|component|util|helper|test|spec)s?")
"""A folder that any project has, whatever its files are about."""


def subject_of(path: str) -> list[str]:
    """The words in a path that say what the file is about."""
    folder, _, name = path.rpartition("/")
    words = _words_in(name.partition(".")[0])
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


def _with_most_words(path: str, records: list[Record]) -> list[Record]:
    """A word of the file's own name counts double, since its folder has other files too."""
    own = terms_in(" ".join(_words_in(path.rpartition("/")[2].partition(".")[0])))
    weights = {term: 1 + (term in own) for term in terms_in(" ".join(subject_of(path)))}
    # Looking for the letters first spares most titles the cutting into terms.
    likely = (each for each in records if any(map(each.title.casefold().__contains__, weights)))
    counts = [(sum(weights.get(term, 0) for term in terms_in(each.title)), each) for each in likely]
    most = max((count for count, _ in counts), default=0)
    return [record for count, record in counts if most and count == most]


def _words_in(name: str) -> list[str]:
    """As `http ticket seller` for `HTTPTicketSeller`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return re.findall(r"[^\W\d_]{3,}", spaced.lower())
