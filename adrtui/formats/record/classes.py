"""The names of classes that a record mentions."""

from collections import Counter
from itertools import islice

from adrtui.formats.record.document import Document
from adrtui.formats.record.mentions import MAX_MENTIONS
from adrtui.text.patterns import lazy_pattern

_IDENTIFIER = lazy_pattern(r"`(?:::|\\)?((?:\w{1,120}+(?:\.|::|\\)){0,12}\w{1,120}+)(?![/-])")
"""As in `SeatMap`, `rail.SeatMap`, `Rail::SeatMap` and `SeatMap#book`."""
_CLASS = lazy_pattern(r"\b[A-Z]{1,9}+[a-z\d]{1,40}+[A-Z]\w*+")
"""A name of one word, such as `Seat`, could mean anything."""
_ONE_WORD = lazy_pattern(
    r"(?!(?:String|Array|Object|Number|Boolean|Integer|Date|Error|List|Map|Set|Hash|Result|Option|Promise)\b)"
    r"[A-Z][a-z]{2,40}+(?![\w:\\])"
)
"""But not a type that most languages have."""
_OFTEN = 3
"""A record that has such a word in backticks this often is about a class of that name."""
_IN_A_NAMESPACE = lazy_pattern(r"\b[A-Z]\w*+(?:::|\\)[A-Z][a-z\d]++(?![\w:\\])")
"""With its namespace, as in `Rail::Seat`, one word is enough."""
_CLASS_IN_PROSE = lazy_pattern(
    r"[A-Z](?<![\w/.-][A-Z])[A-Z]{0,8}+[a-z\d]{1,40}+(?:[A-Z]{1,9}+[a-z\d]{1,40}+){2,12}+(?![\w/-]|\.\w)"
)
"""Without backticks it takes three words, since names such as GitHub and JavaScript have two."""
_NO_SOURCE = (".json", ".yaml", ".yml", ".toml", ".xml", ".md", ".txt", ".csv", ".html", ".css", ".config")


def read_classes(document: Document) -> tuple[tuple[str, int], ...]:
    """Each name once, with a line on which it stands."""
    first: dict[str, int] = {}
    times = Counter[str]()
    for found in islice(_IDENTIFIER.finditer(document.prose), MAX_MENTIONS):
        for name in _CLASS.findall(found[1]) if not found[1].endswith(_NO_SOURCE) else ():
            first.setdefault(name, found.start())
        for name in _IN_A_NAMESPACE.findall(found[1]):
            first.setdefault(name, found.start())
        if word := _ONE_WORD.match(found[1]):
            times[word[0]] += 1
            if times[word[0]] == _OFTEN and not found[1].endswith(_NO_SOURCE):
                first.setdefault(word[0], found.start())
    for found in islice(_CLASS_IN_PROSE.finditer(document.prose), MAX_MENTIONS):
        first.setdefault(found[0], found.start())
    return tuple((name, document.line(offset)) for name, offset in first.items())
