"""Unified diffs whose cost follows the length of the texts, however many lines have changed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher

_CONTEXT = 2
_SMALL = 500
"""difflib takes quadratic time, so it is given stretches of about this many lines."""


class _Matcher(SequenceMatcher[str]):
    """It cuts long texts at lines that each has once, as a patience diff does, and lets difflib match the rest."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__()
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        blocks: list[Match] = []
        old_start = new_start = 0
        for old_end, new_end in [*_cuts(self._old, self._new), (len(self._old), len(self._new))]:
            stretch = SequenceMatcher(None, self._old[old_start:old_end], self._new[new_start:new_end])
            for old, new, size in stretch.get_matching_blocks()[:-1]:
                block = Match(old + old_start, new + new_start, size)
                if blocks and (blocks[-1].a + blocks[-1].size, blocks[-1].b + blocks[-1].size) == block[:2]:
                    last = blocks.pop()
                    block = last._replace(size=last.size + size)
                blocks.append(block)
            old_start, new_start = old_end, new_end
        return [*blocks, Match(len(self._old), len(self._new), 0)]


def _cuts(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    last = 0
    for old_at, new_at in _anchors(old, new) if len(old) > _SMALL else ():
        if old_at - last >= _SMALL:
            last = old_at
            yield old_at, new_at


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The most lines that stand once in each text and in the same order in both, each as its two positions."""
    old_counts, new_counts = Counter(old), Counter(new)
    places = {line: at for at, line in enumerate(new) if old_counts[line] == new_counts[line] == 1}
    pairs = [(at, places[line]) for at, line in enumerate(old) if line in places]
    # `ends[n]` is the pair that ends the best run of n + 1 so far, and `before` leads back through each run.
    ends: list[tuple[int, int]] = []
    before: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in pairs:
        length = bisect_left(ends, pair[1], key=lambda each: each[1])
        before[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    run, link = [], ends[-1] if ends else None
    while link:
        run.append(link)
        link = before[link]
    return run[::-1]


def hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    """The lines of a unified diff, without the file header."""
    for group in _Matcher(old, new).get_grouped_opcodes(_CONTEXT):
        yield f"@@ -{_range(group[0][1], group[-1][2])} +{_range(group[0][3], group[-1][4])} @@"
        for kind, old_start, old_end, new_start, new_end in group:
            if kind == "equal":
                yield from (f" {line}" for line in old[old_start:old_end])
            else:
                yield from (f"-{line}" for line in old[old_start:old_end])
                yield from (f"+{line}" for line in new[new_start:new_end])


def _range(start: int, end: int) -> str:
    if end - start == 1:
        return str(end)
    return f"{start + 1 if end > start else start},{end - start}"
