"""A proposal as sentences of words, each known to be either put forward or turned down."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from adrtui.rules.stances.lexicon import TABLE, Phrase, known, parts, single, stem

MAX_SENTENCE = 600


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


@lru_cache(maxsize=4096)
def _first_stems_of(phrases: frozenset[Phrase]) -> frozenset[str]:
    return frozenset(phrase[0] for phrase in phrases if phrase)


def _first_stems(phrases: Collection[Phrase]) -> frozenset[str]:
    return _first_stems_of(phrases if isinstance(phrases, frozenset) else frozenset(phrases))


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = _words(re.sub(r"(?i)n['’]t\b", " not", text))
        self.stems = tuple(word.stem for word in self.words)
        self._places, self._by_opening = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
        for at, word in enumerate(self.words):
            self._places[word.stem].append(at)
            self._by_opening[word.text[0]].append(at)
        self.denied = [False] * len(self.words)
        self.background = self._background()
        """Clauses that give a reason: what they name is neither put forward nor turned down."""
        self._deny_forwards()
        self._deny_backwards()

    def phrase_at(self, at: int, phrases: Collection[Phrase]) -> Phrase:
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
        wanted, found = _joined(name), []
        # A stem keeps the start of its word, so most words are ruled out by their first letters.
        for start in self._by_opening.get(wanted[:1], ()):
            joined = ""
            for word in self.words[start : start + 8]:
                joined += word.text
                if not (joined.startswith(wanted[:3]) or wanted.startswith(joined)):
                    break
                if joined.removesuffix("s") == wanted.removesuffix("s") or stem(joined) == stem(wanted):
                    found.append(start)
                    break
                if not wanted.startswith(joined):
                    break
        return found

    def text_at(self, at: int) -> str:
        return self.words[at].text if 0 <= at < len(self.words) else ""

    def has(self, name: str) -> bool:
        return any(self.find(known(name)))

    def puts_forward(self, at: int) -> bool:
        return not self.denied[at] and self.words[at].clause not in self.background

    def in_earnest(self, places: Iterable[int]) -> list[int]:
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
        for at, word in enumerate(self.words):
            if (cue := self.phrase_at(at, known("negation"))) and self.text_at(at + 1) != "only":
                self._deny(at + len(cue), ("and", "use", "using") if cue[0] in ("stop", "avoid") else (), word.clause)
            elif (
                (cue := self.phrase_at(at, known("displacement")))
                and not self._is_passive(at)
                and not self._is_noun(at)
            ):
                self._deny(at + len(cue), tuple(TABLE["replacement"].split(", ")), word.clause, flip=self.denied[at])
            elif (
                word.text == "from"
                and self.text_at(at - 1) != "away"
                and any(self.find({("take", "over"), ("took", "over")}))
            ):
                self._deny(at + 1, (), word.clause)
            elif word.text in ("from", "off") and single("movement").intersection(self.stems[:at]):
                if word.text == "off" or {"to", "into", "onto"} & {each.text for each in self.words[at:]}:
                    self._deny(
                        at + 1,
                        ("to", "into", "onto"),
                        word.clause,
                        flip=self.denied[at] and self.text_at(at - 1) != "away",
                    )
            elif word.text in _OUTGOING:
                self.denied[at : at + 3] = [True] * len(self.denied[at : at + 3])
            elif word.text == "over" and {"prefer", "choos", "favor", "favour", "pick", "chosen"} & set(
                self.stems[:at]
            ):
                self._deny(at + 1, ("for",), word.clause)

    def _deny(self, start: int, stops: tuple[str, ...], clause: int, flip: bool = False) -> None:
        """`flip` is for "do not replace X with Y", which keeps X."""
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
        dismissals = [phrase.split() for phrase in TABLE["dismissal"].split(", ")]
        texts = [word.text for word in self.words]
        for at, word in enumerate(self.words):
            if self._is_passive(at) and any(texts[at : at + len(each)] == each for each in dismissals):
                for before in range(at):
                    self.denied[before] |= self.words[before].clause == word.clause and not self.denied[at]

    def _is_passive(self, at: int) -> bool:
        return any(self.text_at(at - back) in _BE for back in (1, 2))

    def _is_noun(self, at: int) -> bool:
        """ "Loot drops" and "a swap" displace nothing."""
        return (
            at > 0
            and self.words[at].stem in ("drop", "swap")
            and self.text_at(at - 1) not in ("we", "will", "and", "to", "not", "then")
            and self.words[at - 1].clause == self.words[at].clause
        )


_BE, _VERBS = frozenset(TABLE["being"].split(", ")), single("clause_verbs")


def _words(text: str) -> list[Word]:
    words, clause, opener = [], 0, ""
    for token in re.findall(r"\w+(?:\.\w+)*(?:\(\))?|[,;:()—–]", text):
        pieces = parts(token)
        if not pieces or (len(pieces) == 1 and pieces[0] in _BREAKS):
            clause, opener = clause + 1, token.lower()
        else:
            words += [Word(stem(piece), piece, clause, token, opener) for piece in pieces]
    return words


_BREAKS, _OUTGOING, _COMPLAINTS = (
    frozenset(TABLE[name].split(", ")) for name in ("clause_break", "outgoing", "complaint")
)


def sentences(text: str) -> list[Sentence]:
    flowing = re.sub(r"\n(?![\n*+|-]|\d+\. )", " ", text)
    pieces = (piece.strip(" -*") for piece in re.split(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s+|\n", flowing))
    return [
        Sentence(piece[start : start + MAX_SENTENCE])
        for piece in pieces
        for start in range(0, len(piece), MAX_SENTENCE)
    ]
