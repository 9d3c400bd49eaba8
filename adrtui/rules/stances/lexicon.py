"""Words reduced to stems, and the phrase lists of lexicon.toml in the same form."""

import os
import re
import tomllib
from functools import cache, lru_cache

from snowballstemmer import stemmer

from adrtui.text.patterns import lazy_pattern

Phrase = tuple[str, ...]

with open(os.path.join(os.path.dirname(__file__), "lexicon.toml"), "rb") as _file:
    TABLE = tomllib.load(_file)

_PARTS = lazy_pattern(
    r"""\d+ (?:\.\d+)?                 # 3, 16.6
      | [A-Z]{2,} (?:s|ful) (?![a-z])  # APIs, RESTful
      | [A-Z]+ (?![a-z])               # the HTTP of HTTPServer
      | [A-Z]? [a-z]+                  # Server, server
      | [^\W\d_A-Za-z]+                # any other letters
    """,
    re.VERBOSE,
)
_ENGLISH = stemmer("english")


def parts(word: str) -> list[str]:
    """`RayCast3D` and `ray_cast_3d` alike, as separate lower-case words."""
    return [part.lower() for part in _PARTS.findall(word)]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return str(_ENGLISH.stemWord(word[:40]))


@lru_cache(maxsize=20_000)
def stems(text: str) -> Phrase:
    return tuple(map(stem, parts(text)))


@cache
def phrases(listing: str) -> frozenset[Phrase]:
    """The stemmed phrases of a comma-separated list."""
    return frozenset(map(stems, listing.split(",")))


@cache
def known(name: str) -> frozenset[Phrase]:
    """The phrases that the lexicon lists under a name."""
    return phrases(TABLE[name])


@cache
def single(name: str) -> frozenset[str]:
    """The one-word phrases that the lexicon lists under a name."""
    return frozenset(phrase[0] for phrase in known(name) if len(phrase) == 1)


@cache
def names_for(word: str) -> frozenset[Phrase]:
    """A stem with its synonyms."""
    groups = (phrases(group) for group in TABLE["synonyms"])
    return next((group for group in groups if (word,) in group), frozenset({(word,)}))


@cache
def mechanisms() -> dict[Phrase, str]:
    """For each phrase that names a way for systems to communicate, the name of that way."""
    return {phrase: name for name, listing in TABLE["mechanisms"].items() for phrase in phrases(listing)}


def are_kin(one: str, other: str) -> bool:
    """Whether two mechanisms are the same, or the lexicon pairs them as alike."""
    return one == other or any({one, other} == set(pair) for pair in TABLE["kin"])
