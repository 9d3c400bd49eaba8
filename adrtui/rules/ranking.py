"""Ranking records by the terms that they share with a text: the cosine of their TF-IDF weights."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import nlargest
from math import log, sqrt
from typing import NamedTuple

from adrtui.text.terms import terms_in

TITLE_WEIGHT = 3
_MOST_TIMES = 255
_QUERY_TERMS = 60
_CANDIDATES = 80
"""A first pass over the weightiest terms picks this many records, and only their cosines are worked out in full."""
_TERMS_NAMED = 6
_SMALLEST_SHARE = 0.1
_COMMON_SHARE, _FEW_RECORDS = 0.8, 8
"""A term that this share of the records have says nothing of any one, unless there are too few records to tell."""


class Scored(NamedTuple):
    path: str
    score: float
    terms: list[str]
    """Those that add the most to the score."""


def counts_of(title: str, text: str) -> Counter[str]:
    """`text` is taken to hold the title once already."""
    counts = terms_in(text)
    counts.update({term: count * (TITLE_WEIGHT - 1) for term, count in terms_in(title).items()})
    return counts


class TermIndex:
    """It holds only counts, so one record can be put in or taken out without working out the rest again.

    Its parts are strings and bytes, which a cache stores and loads as they are.
    """

    def __init__(
        self,
        records: dict[str, tuple[int, bytes, bytes, float]],
        postings: dict[str, tuple[bytes, bytes]],
        vocabulary: Iterable[str] = (),
    ) -> None:
        self.vocabulary = list(vocabulary)
        """Every term that a record has or had. A term's place here stands for it in `records`, and is far smaller."""
        self.records = records
        """For each path: its slot, the places of its terms, their counts, and the length of those."""
        self.postings = postings
        """For each term: the slots of the records that have it, and how often each does."""
        self._paths = {slot: path for path, (slot, *_) in records.items()}

    def _terms_of(self, path: str) -> list[str]:
        _, places, counts, _ = self.records[path]
        return [self.vocabulary[at] for at in array("H" if len(places) == 2 * len(counts) else "I", places)]

    def remove(self, path: str) -> None:
        terms = self._terms_of(path)
        slot, *_ = self.records.pop(path)
        del self._paths[slot]
        for term in terms:
            packed, counts = self.postings.pop(term)
            slots = array("I", packed)
            at = slots.index(slot)
            del slots[at]
            if slots:
                self.postings[term] = slots.tobytes(), counts[:at] + counts[at + 1 :]

    def add(self, by_path: Mapping[str, Callable[[], Counter[str]]]) -> None:
        """Each record is read when its turn comes, so that a large log is never in memory as a whole."""
        places = {term: at for at, term in enumerate(self.vocabulary)}
        slots: dict[str, array[int]] = defaultdict(lambda: array("I"))
        times: dict[str, bytearray] = defaultdict(bytearray)
        for slot, (path, read) in enumerate(by_path.items(), max(self._paths, default=0) + 1):
            counts = read()
            capped = bytes([min(count, _MOST_TIMES) for count in counts.values()])
            own = [places.setdefault(term, len(places)) for term in counts]
            packed = array("H" if len(places) <= 0x10000 else "I", own).tobytes()
            self.records[path] = slot, packed, capped, sqrt(sum(count * count for count in capped))
            self._paths[slot] = path
            for term, count in zip(counts, capped, strict=True):
                slots[term].append(slot)
                times[term].append(count)
        self.vocabulary = list(places)
        for term, new in slots.items():
            old_slots, old_times = self.postings.get(term, (b"", b""))
            self.postings[term] = old_slots + new.tobytes(), old_times + times[term]

    def _rarity(self, term: str) -> float:
        return log((len(self.records) + 1) / (len(self.postings[term][1]) + 0.5))

    def _is_common(self, term: str) -> bool:
        return len(self.records) >= _FEW_RECORDS and len(self.postings[term][1]) >= _COMMON_SHARE * len(self.records)

    def _weights(self, query: Mapping[str, int]) -> dict[str, float]:
        return {term: count * self._rarity(term) ** 2 for term, count in query.items() if term in self.postings}

    def rough_scores(self, query: Mapping[str, int]) -> dict[str, float]:
        """A score for every record that has one of the weightiest terms. It is quick, and good enough to search by."""
        return dict(self._roughly_scored(query))

    def _roughly_scored(self, query: Mapping[str, int]) -> Iterator[tuple[str, float]]:
        weights = self._weights(query)
        totals: dict[int, float] = defaultdict(float)
        for term in nlargest(_QUERY_TERMS, sorted(weights), key=weights.__getitem__):
            (packed, counts), weight = self.postings[term], weights[term]
            for slot, count in zip(memoryview(packed).cast("I"), counts, strict=True):
                totals[slot] += weight * count
        paths, records = self._paths, self.records
        return (((path := paths[slot]), total / records[path][3]) for slot, total in totals.items())

    def closest(self, query: Mapping[str, int], limit: int, counts: Callable[[str], bool]) -> list[Scored]:
        """The best of the records that `counts` lets through. Of equals, the later path comes first."""
        rough = ((score, path) for path, score in self._roughly_scored(query) if counts(path))
        weights = self._weights(query)
        rarities: dict[str, float] = {}
        scored = [self._cosine(path, weights, rarities) for _, path in nlargest(max(limit, _CANDIDATES), rough)]
        return nlargest(limit, (each for each in scored if each.terms), key=lambda each: (each.score, each.path))

    def _cosine(self, path: str, weights: Mapping[str, float], rarities: dict[str, float]) -> Scored:
        """The query's own length is left out, since it is the same for every record."""
        _, _, counts, _ = self.records[path]
        length, shared = 0.0, {}
        for term, count in zip(self._terms_of(path), counts, strict=True):
            if term not in rarities:
                rarities[term] = self._rarity(term)
            length += (count * rarities[term]) ** 2
            if term in weights:
                shared[term] = count * weights[term]
        best = nlargest(_TERMS_NAMED, (term for term in shared if not self._is_common(term)), key=shared.__getitem__)
        telling = [term for term in best if shared[term] >= _SMALLEST_SHARE * shared[best[0]]]
        return Scored(path, sum(shared.values()) / sqrt(length), telling)
