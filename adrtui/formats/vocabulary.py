"""Look-ups in vocabulary.json, which has the words that records are written in, for each language.

Matching ignores case, emphasis, and `-` or `_` for a space. The file is JSON since every cold command reads it, and
TOML would add a tenth to their time. Some of a language's keys need explaining:

- `status` has the words for each status. The first is the one that adr writes.
- `synonyms` are words that a log may use in place of that first one, and that adr then writes too.
- `by` says how a successor is named.
- `partial` words make a supersession partial wherever they stand in its sentence.
- `limiting` words do so directly after its target, as in "ADR-4 (section 3)".
- `filler` words can stand beside a relation and its target without changing what it says.
"""

import json
import os
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any
from unicodedata import normalize

from adrtui.model.record import Status
from adrtui.text.patterns import lazy_pattern

with open(os.path.join(os.path.dirname(__file__), "vocabulary.json"), "rb") as _file:
    LANGUAGES: dict[str, dict[str, Any]] = json.load(_file)


def _meanings(table: str) -> dict[str, str]:
    """Word to meaning. Where two languages share a word, the earlier has it."""
    languages = reversed(LANGUAGES.values())
    return {word: name for each in languages for name, words in each.get(table, {}).items() for word in words}


def everywhere(key: str) -> list[str]:
    """The words that all languages list under a key."""
    return [word for language in LANGUAGES.values() for word in language.get(key, ())]


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the phrases, longest first."""
    return "|".join(re.escape(word).replace(r"\ ", "[ _-]") for word in sorted(words, key=len, reverse=True))


STATUSES = {word: Status(name) for word, name in _meanings("status").items()}
RELATIONS = _meanings("relations")
FIELDS = _meanings("fields") | RELATIONS
SECTIONS = _meanings("sections")
NONE = frozenset(everywhere("none"))
UNKNOWN = frozenset(everywhere("unknown"))
SYNONYMS = frozenset(everywhere("synonyms"))
FILLER = frozenset(everywhere("filler"))
LIMITING = frozenset(everywhere("limiting"))
_NOT_PART_OF_A_NAME = r"""(?x)
      \( [^()]*+ \)                           # (optional)
    | \{\# [^{}]*+ \}                         # {#anchor}
    | ^ [一二三四五六七八九十]{1,3} [、.]     # a Chinese section number
    | ^ [\W\d_]+                              # any other number, or decoration
"""
_SCRIPTS = (("ja", "ぁ", "ヿ", 10), ("ko", "가", "힣", 4), ("zh", "一", "鿿", 4), ("ru", "А", "я", 2))
"""A language, the first and last letter of its script, and N: more than one letter in N must be in that script."""
_PARTLY = lazy_pattern(rf"(?i)(?<![a-zà-ÿ])(?:{any_of(everywhere('partial'))})(?![a-zà-ÿ])")


def says_partly(text: str) -> bool:
    """Whether a text holds a word such as "partly", in any language."""
    return bool(_PARTLY.search(text))


def without_partly(text: str) -> str:
    return _PARTLY.sub("", text)


@lru_cache(maxsize=32768)
def normal(label: str) -> str:
    """A label or heading as the tables spell it: `**2. Superseded-By:**` and `supersededBy` are `superseded by`."""
    # Most are plain words, and the patterns below take longer to compile than a log's labels do to read.
    if label.isascii() and label[1:].islower() and label.replace(" ", "").replace("_", "").isalpha():
        return " ".join(label[:120].lower().replace("_", " ").split())
    label = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", normalize("NFC", label[:120])).lower().replace("&", "and")
    label = re.sub(_NOT_PART_OF_A_NAME, "", label)
    return " ".join(re.sub(r"[^\w/]|_", " ", label).split())


@lru_cache(maxsize=32768)
def field_role(label: str) -> str:
    """What a label means, or the empty string. A bilingual label, `状态 / Status`, goes by either half."""
    name = normal(label)
    role = FIELDS.get(name) or next((FIELDS[half.strip()] for half in name.split("/") if half.strip() in FIELDS), "")
    return role or RELATIONS.get(" ".join(without_partly(name).split()), "")


@lru_cache(maxsize=32768)
def section_role(heading: str) -> str:
    """What a heading means, or the empty string."""
    name = normal(heading)
    halves = (SECTIONS.get(half.strip()) for half in name.split("/"))
    return SECTIONS.get(name) or field_role(heading) or next(filter(None, halves), "")


def language_of(word: str, preferred: str = "") -> str:
    """The language of a status word. `preferred` settles one that is in several languages, or in none."""
    spelled = normal(word)
    statuses = {code: each.get("status", {}).values() for code, each in LANGUAGES.items()}
    known = [code for code, lists in statuses.items() if any(spelled in words for words in lists)]
    return preferred if preferred and (preferred in known or not known) else next(iter(known), "en")


@cache
def _labels_by_language() -> dict[str, set[str]]:
    tables = ("fields", "sections", "relations")
    return {
        code: {word for table in tables for words in each.get(table, {}).values() for word in words}
        for code, each in LANGUAGES.items()
    }


def language_of_labels(labels: Iterable[str], text: str = "") -> str:
    """The language that most of these headings and labels are in. With none that is known, a text's script tells."""
    names = {normal(label) for label in labels}
    labels_in = _labels_by_language()
    # Many languages share words such as "Status" with English, so the words that they do not share settle a tie.
    votes = {code: (len(names & words), len((names & words) - labels_in["en"])) for code, words in labels_in.items()}
    if any(count for count, _ in votes.values()):
        return max(votes, key=lambda code: votes[code])
    letters = [letter for letter in text[:2000] if letter.isalpha()]
    for code, first, last, share in _SCRIPTS:
        if sum(first <= letter <= last for letter in letters) * share > len(letters):
            return code
    return "en"


def word_for(table: str, meaning: str, language: str = "en") -> str:
    """The usual word for a meaning in a language, or else in English."""
    words = LANGUAGES[language].get(table, {}).get(meaning) or LANGUAGES["en"][table].get(meaning)
    return str(words[0]) if words else meaning.replace("_", " ")


def opens_with(value: str, words: frozenset[str]) -> bool:
    """Whether a value's first one, two or three words are among these phrases."""
    opening = re.findall(r"[\w/]+", value[:60].lower().replace("_", " "))
    return any(" ".join(opening[:count]) in words for count in (1, 2, 3))


@lru_cache(maxsize=256)
def is_empty(value: str) -> bool:
    """Whether a field says that it holds nothing: blank, a dash, `N/A`, `none`."""
    return not value.strip(" \t\n-–—~[]()*_'\"`.") or opens_with(value, NONE)
