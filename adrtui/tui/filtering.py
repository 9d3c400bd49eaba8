"""The filter, which has to answer between two keys however large the log is."""

from array import array
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import compress
from operator import and_, itemgetter, or_
from typing import NamedTuple

from adrtui.model.record import Record
from adrtui.repository.repository import Repository
from adrtui.rules.search import Sources, folded, number_in, search, words_of
from adrtui.rules.word_index import WordIndex
from adrtui.system.trees.tree import Version

_START_AGAIN = 200
"""With more changed records than this, the whole index is made anew."""
_RANKED_IN_FULL = 400
"""More matches than this are ranked by their titles alone. Nobody reads that far, and they type on."""


class _Indexed(NamedTuple):
    slots: dict[str, int]
    stamps: Sequence[int]
    """For each slot, the hash of the version that was read. It is a twentieth of the version's size."""
    titles: WordIndex
    texts: WordIndex

    def holds(self, path: str, version: Version) -> bool:
        return bool(version) and path in self.slots and self.stamps[self.slots[path]] == hash(version)


def _indexed(repository: Repository, records: Sequence[Record], versions: dict[str, Version]) -> _Indexed:
    def text_of(done: int, record: Record) -> bytes:
        repository.cache.report(done, len(records))
        names = f"{record.title} {record.id} adr-{record.number} adr{record.number}" if record.number else record.id
        return folded(f"{names} {record.title} {' '.join(record.tags)} {repository.text_or_empty(record.path)}")

    return _Indexed(
        slots={each.path: slot for slot, each in enumerate(records)},
        stamps=array("q", (hash(versions[each.path]) for each in records)),
        titles=WordIndex(folded(each.title) for each in records),
        texts=WordIndex(text_of(done, each) for done, each in enumerate(records, 1)),
    )


class LogWords:
    """The words of a log. The records that have changed since `earlier` get a small index of their own."""

    def __init__(self, repository: Repository, earlier: "LogWords | None") -> None:
        records = repository.log.records
        versions = {path: version for pages in repository.pages.values() for path, version in pages.items()}
        changed = [each for each in records if earlier and not earlier._most.holds(each.path, versions[each.path])]
        if earlier and len(changed) <= _START_AGAIN:
            self._most: _Indexed = earlier._most
        else:
            self._most, changed = _indexed(repository, records, versions), []
        self._recent = _indexed(repository, changed, versions)
        self.count = self._most.texts.count + self._recent.texts.count

    def slot_of(self, path: str) -> int:
        """A record that is newer than the index has the slot after the last, which no set holds."""
        if path in self._recent.slots:
            return self._most.texts.count + self._recent.slots[path]
        return self._most.slots.get(path, self.count)

    def in_texts(self, word: str) -> int:
        return self._joined(self._most.texts.holding(folded(word)), self._recent.texts.holding(folded(word)))

    def in_titles(self, word: str) -> int:
        return self._joined(self._most.titles.holding(folded(word)), self._recent.titles.holding(folded(word)))

    def _joined(self, most: int, recent: int) -> int:
        return most | recent << 8 * self._most.texts.count

    def flags(self, found: int) -> bytes:
        """A byte for each slot, which is 1 if the set has it."""
        return found.to_bytes(self.count + 1, "little")


class Filter:
    """For one list of records. Until there are `words`, it looks only at their titles, ids and tags."""

    def __init__(self, records: Sequence[Record], words: LogWords | None, sources: Sources) -> None:
        self._records = records
        self._words = words
        self._sources = sources

    def matching(self, query: str) -> tuple[list[Record], bool]:
        """The matches, best first, and whether they have every word. Where none has, those with any stand in."""
        if found := self._search(query, any_word=False):
            return found, True
        nearest = self._search(query, any_word=True)
        return nearest, not nearest

    def _search(self, query: str, any_word: bool) -> list[Record]:
        index, words = self._words, words_of(query)
        if not index or not words:
            return search(self._records, query, self._sources, any_word)
        holding = {word: index.in_texts(word) for word in words}
        found = reduce(or_ if any_word else and_, holding.values())
        flags = {folded(word): index.flags(each) for word, each in holding.items()}

        def words_held(path: str) -> bytes:
            return b" ".join(word for word, its in flags.items() if its[index.slot_of(path)])

        if len(self._records) <= _RANKED_IN_FULL:
            return search(self._records, query, self._sources._replace(body=words_held), any_word)
        filters = " ".join(each for each in query.split() if not words_of(each))
        matches = search(self._by_title(index, words, found), filters, self._sources)
        if len(matches) <= _RANKED_IN_FULL:
            in_order = sorted(matches, key=lambda each: self._positions[each.path])
            return search(in_order, " ".join(words), self._sources._replace(body=words_held), any_word)
        number = number_in(words)
        return sorted(matches, key=lambda each: each.number != number) if number is not None else matches

    def _by_title(self, index: LogWords, words: Sequence[str], found: int) -> list[Record]:
        """First those in whose title every word starts one, then those with all in the title, and then with any."""
        in_titles = [index.in_titles(each) for each in words]
        starting = [index.in_titles(f" {each}") for each in words]
        records: list[Record] = []
        for tier in (reduce(and_, starting), reduce(and_, in_titles), reduce(or_, in_titles), found):
            if chosen := tier & found:
                records += compress(self._records, self._in_list_order(index.flags(chosen)))
                found ^= chosen
        return records

    @cached_property
    def _in_list_order(self) -> Callable[[bytes], Sequence[int]]:
        assert self._words
        return itemgetter(*(self._words.slot_of(each.path) for each in self._records))

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {each.path: at for at, each in enumerate(self._records)}
