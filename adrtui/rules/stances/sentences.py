"""A proposal as sentences of words, each known to be either put forward or turned down."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from adrtui.rules.stances.lexicon import TABLE, Phrase, known, parts, single, stem

MAX_SENTENCE = 600
_BE = frozenset(TABLE["being"].split(", "))
_BREAKS = frozenset(TABLE["clause_break"].split(", "))
_OUTGOING = frozenset(TABLE["outgoing"].split(", "))
_COMPLAINTS = frozenset(TABLE["complaint"].split(", "))
_VERBS = single("clause_verbs")
_PREFERRING = frozenset(["prefer", "choos", "favor", "favour", "pick", "chosen"])
_TOWARDS = ("to", "into", "onto")
_TOKEN = r"\w+(?:\.\w+)*(?:\(\))?|[,;:()—–]"
"""A word, a name such as `Input.poll()`, or a mark that ends a clause."""
_WRAPPED = r"\n(?![\n*+|-]|\d+\. )"
"""A line break that no blank line, item or row follows."""
_SENTENCE_END = r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s+|\n"
STEM_START = 5
"""Two long words count as one if so many of their first letters agree."""
_NAME_START = 3
_NAME_CUE = "="


class Word(NamedTuple):
    stem: str
    text: str
    clause: int
    token: str
    """The whole name that it is a part of, as written."""
    opener: str
    """The mark or word that opened its clause."""


@lru_cache(maxsize=4096)
def _joined(name: str) -> str:
    return "".join(parts(name))


def name_cue(name: str) -> str:
    """A sentence in which `find_name` finds the name has this among its cues."""
    wanted = _joined(name)
    start = wanted.removesuffix("s")[:_NAME_START]
    while not stem(wanted).startswith(start):
        start = start[:-1]
    return _NAME_CUE + start


@lru_cache(maxsize=4096)
def _first_stems_of(phrases: frozenset[Phrase]) -> frozenset[str]:
    return frozenset(phrase[0] for phrase in phrases if phrase)


def _first_stems(phrases: Collection[Phrase]) -> frozenset[str]:
    return _first_stems_of(phrases if isinstance(phrases, frozenset) else frozenset(phrases))


class Sentence:
    """A sentence's words. `denied` says of each whether it is turned down, as X is in "replace X with Y"."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = _words(re.sub(r"(?i)n['’]t\b", " not", text))
        self.stems = tuple(word.stem for word in self.words)
        self._places: dict[str, list[int]] = defaultdict(list)
        self._by_opening: dict[str, list[int]] = defaultdict(list)
        for at, word in enumerate(self.words):
            self._places[word.stem].append(at)
            self._by_opening[word.text[0]].append(at)
        self.denied = [False] * len(self.words)
        self.background = self._background()
        """Clauses that give a reason: what they name is neither put forward nor turned down."""
        self._deny_forwards()
        self._deny_backwards()

    def phrase_at(self, at: int, phrases: Collection[Phrase]) -> Phrase:
        """The longest of the phrases that starts at this word, or an empty one."""
        return next((found for size in (4, 3, 2, 1) if (found := self.stems[at : at + size]) in phrases), ())

    def find(self, phrases: Collection[Phrase]) -> Iterator[tuple[int, Phrase]]:
        """The longest phrase at each place, with no two overlapping."""
        end = 0
        for at in sorted(at for first in _first_stems(phrases) & self._places.keys() for at in self._places[first]):
            if at >= end and (found := self.phrase_at(at, phrases)):
                yield at, found
                end = at + len(found)

    def find_name(self, name: str) -> list[int]:
        """Where a name stands, however it is split or joined: `PostgreSQL`, `postgresql`, `Postgre SQL`."""
        wanted = _joined(name)
        found = []
        # A stem keeps the start of its word, so most words are ruled out by their first letters.
        for start in self._by_opening.get(wanted[:1], ()):
            joined = ""
            for word in self.words[start : start + 8]:
                joined += word.text
                if not (joined.startswith(wanted[:_NAME_START]) or wanted.startswith(joined)):
                    break
                if joined.removesuffix("s") == wanted.removesuffix("s") or stem(joined) == stem(wanted):
                    found.append(start)
                    break
                if not wanted.startswith(joined):
                    break
        return found

    def cues(self) -> set[str]:
        """What `find` and `find_name` could match here: each stem, its start, and each name's first letters."""
        cues = {*self.stems, *(each[:STEM_START] for each in self.stems)}
        for at in range(len(self.words)):
            opening = "".join(word.text for word in self.words[at : at + _NAME_START])
            cues.update(_NAME_CUE + opening[:size] for size in range(_NAME_START + 1))
        return cues

    def text_at(self, at: int) -> str:
        """The word at a place, or the empty string beyond either end."""
        return self.words[at].text if 0 <= at < len(self.words) else ""

    def has(self, name: str) -> bool:
        """Whether it holds one of the phrases that the lexicon lists under this name."""
        return any(self.find(known(name)))

    def puts_forward(self, at: int) -> bool:
        """Whether a word is proposed: it is neither turned down nor part of a reason."""
        return not self.denied[at] and self.words[at].clause not in self.background

    def in_earnest(self, places: Iterable[int]) -> list[int]:
        """Those of the places that are not in a clause that only gives a reason."""
        return [at for at in places if self.words[at].clause not in self.background]

    def _background(self) -> set[int]:
        clauses = {word.clause for word in self.words}
        complaints = {word.clause for word in self.words if word.text in _COMPLAINTS}
        reasons = {word.clause for word in self.words if word.opener in ("because", "since", "although", "though")}
        starts = [word for at, word in enumerate(self.words) if at and word.clause != self.words[at - 1].clause]
        leading_up = {
            each
            for word in starts
            if word.text == "so" and self.text_at(self.words.index(word) + 1) != "that" and word.opener == ","
            for each in range(word.clause)
        }
        found = complaints | reasons | leading_up
        return found if clauses - found else set()

    def _deny_forwards(self) -> None:
        """Mark the words that are turned down by a cue before them."""
        for at, word in enumerate(self.words):
            clause = word.clause
            negation = self.phrase_at(at, known("negation"))
            if negation and self.text_at(at + 1) != "only":  # do not use X
                stops = ("and", "use", "using") if negation[0] in ("stop", "avoid") else ()
                self._deny(at + len(negation), stops, clause)
            elif displacement := self._displacement_at(at):  # replace X with Y
                stops = tuple(TABLE["replacement"].split(", "))
                self._deny(at + len(displacement), stops, clause, flip=self.denied[at])
            elif word.text == "from" and self.text_at(at - 1) != "away" and self._takes_over():  # Y takes over from X
                self._deny(at + 1, (), clause)
            elif word.text in ("from", "off") and single("movement").intersection(self.stems[:at]):  # move from X to Y
                if word.text == "off" or any(each.text in _TOWARDS for each in self.words[at:]):
                    self._deny(at + 1, _TOWARDS, clause, flip=self.denied[at] and self.text_at(at - 1) != "away")
            elif word.text in _OUTGOING:
                for place in range(at, min(at + 3, len(self.words))):
                    self.denied[place] = True
            elif word.text == "over" and _PREFERRING.intersection(self.stems[:at]):  # prefer Y over X
                self._deny(at + 1, ("for",), clause)

    def _displacement_at(self, at: int) -> Phrase:
        """A verb such as "replace", where what follows it is what goes."""
        cue = self.phrase_at(at, known("displacement"))
        return cue if cue and not self._is_passive(at) and not self._is_noun(at) else ()

    def _takes_over(self) -> bool:
        return any(self.find({("take", "over"), ("took", "over")}))

    def _deny(self, start: int, stops: tuple[str, ...], clause: int, flip: bool = False) -> None:
        """Mark words as turned down, up to a stop word or the clause's end. `flip` keeps them: "do not replace X"."""
        for at in range(start, len(self.words)):
            word = self.words[at]
            new_verb = word.text == "and" and not _VERBS.isdisjoint(self.stems[at + 1 : at + 2])
            ends = at > start and (
                word.text in stops
                or (stops and self.stems[at : at + 2] == ("in", "favor"))
                or word.text in ("favour", "favor")
            )
            if word.clause != clause or new_verb or ends:
                return
            self.denied[at] = not flip

    def _deny_backwards(self) -> None:
        """Mark the words that are turned down by a passive verb after them."""
        dismissals = [phrase.split() for phrase in TABLE["dismissal"].split(", ")]
        texts = [word.text for word in self.words]
        for at, word in enumerate(self.words):
            if self._is_passive(at) and any(texts[at : at + len(each)] == each for each in dismissals):
                for before in range(at):
                    if self.words[before].clause == word.clause and not self.denied[at]:
                        self.denied[before] = True

    def _is_passive(self, at: int) -> bool:
        return any(self.text_at(at - back) in _BE for back in (1, 2))

    def _is_noun(self, at: int) -> bool:
        """Whether "drop" or "swap" is a noun here, as in "loot drops" and "a swap", and so displaces nothing."""
        return (
            at > 0
            and self.words[at].stem in ("drop", "swap")
            and self.text_at(at - 1) not in ("we", "will", "and", "to", "not", "then")
            and self.words[at - 1].clause == self.words[at].clause
        )


def _words(text: str) -> list[Word]:
    words = []
    clause = 0
    opener = ""
    for token in re.findall(_TOKEN, text):
        pieces = parts(token)
        if not pieces or (len(pieces) == 1 and pieces[0] in _BREAKS):
            clause += 1
            opener = token.lower()
        else:
            words += [Word(stem(piece), piece, clause, token, opener) for piece in pieces]
    return words


def sentences(text: str) -> list[Sentence]:
    """A text's sentences and list items. One that is longer than `MAX_SENTENCE` is cut into several."""
    flowing = re.sub(_WRAPPED, " ", text)
    pieces = (piece.strip(" -*") for piece in re.split(_SENTENCE_END, flowing))
    return [
        Sentence(piece[start : start + MAX_SENTENCE])
        for piece in pieces
        for start in range(0, len(piece), MAX_SENTENCE)
    ]
