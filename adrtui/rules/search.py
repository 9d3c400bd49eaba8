"""Filtering and ranking records by words, `status:`, `tag:`, `subsystem:`, `path:` and `needs:review`."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import NamedTuple

from adrtui.model.record import RETIRED, Record
from adrtui.text.patterns import lazy_pattern
from adrtui.text.plain import around, one_line
from adrtui.text.terms import terms_in, terms_of

_OPENING_MARKS = lazy_pattern(r"^(?:(?:[#=>*]++|[-+]) |\| ?)++")
"""Those of a heading, a quote, an item or a row. With no space after it, a sign belongs to the text."""


def has_status(record: Record, wanted: str) -> bool:
    """Whether a record matches `status:wanted`, which may be the start of a status, `retired` or `none`."""
    if wanted == "retired":
        return record.status in RETIRED
    return (record.status or "none").startswith(wanted) or record.status_text.casefold() == wanted


_FILTERS: dict[str, Callable[[Record, str], bool]] = {
    "status": has_status,
    "tag": lambda record, wanted: any(tag.casefold().startswith(wanted) for tag in record.tags),
    "subsystem": lambda record, wanted: any(name.casefold().startswith(wanted) for name in record.subsystems),
}
_FILTER_NAMES = tuple(f"{name}:" for name in (*_FILTERS, "path", "needs"))
_SNIPPET_LENGTH = 150
_SNIPPET_SEARCHED = 200_000

# What each kind of match adds to a record's rank.
_ITS_NUMBER = 10_000
_WHOLE_TITLE = 100
_PHRASE_IN_TITLE = 20
_WORD_IN_TITLE = 100
_STARTS_A_TITLE_WORD = 10
_WORD_IN_ID_OR_TAGS = 10


def folded(text: str) -> bytes:
    """Text to search in. As UTF-8, since one dash would double the size of a whole str."""
    return text.casefold().encode(errors="replace")


class Sources(NamedTuple):
    """What a search asks of the repository."""

    body: Callable[[str], bytes]
    """A record's text, `folded`."""
    tied_to: Callable[[str], Container[str]]
    """The records that are tied to a part of a path."""
    scores: Callable[[Mapping[str, int]], Mapping[str, float]]
    """The index's score for each record that has any of some terms."""
    due: Callable[[], Container[str]] = tuple
    """The records that need another look."""


def words_of(query: str) -> list[str]:
    """The words of a query that are no filters."""
    return [each for each in query.casefold().split() if not each.startswith(_FILTER_NAMES)]


def paths_in(query: str) -> list[str]:
    """What follows each `path:` in a query, as it was typed."""
    filters = (each.partition(":")[2] for each in query.split() if each.casefold().startswith("path:"))
    return [path for each in filters for path in each.split(",")]


def number_in(words: Sequence[str]) -> int | None:
    """The number that a query such as `12` or `adr-12` asks for."""
    digits = " ".join(words).removeprefix("adr").lstrip("- ")
    return int(digits) if digits.isdecimal() and len(digits) < 8 else None


def search(records: Sequence[Record], query: str, sources: Sources, any_word: bool = False) -> list[Record]:
    """Records with every word, or with any, best first. Equals keep their order."""
    for typed in query.split():
        name, colon, wanted = typed.casefold().partition(":")
        if colon and name == "path":
            tied = [sources.tied_to(each) for each in typed.partition(":")[2].split(",")]
            records = [each for each in records if any(each.path in paths for paths in tied)]
        elif colon and name == "needs":
            due = sources.due() if "review".startswith(wanted) else ()
            records = [each for each in records if each.path in due]
        elif colon and name in _FILTERS:
            records = [each for each in records if any(_FILTERS[name](each, one) for one in wanted.split(","))]
    if not (words := words_of(query)):
        return list(records)
    scores = sources.scores(terms_in(" ".join(words)))
    if any_word:
        # The index knows other forms of a word, and the text knows parts of one. Records with every word come first.
        with_all = {record.path: rank for rank, record in _with_every_word(records, words, sources.body)}
        rest = [each for each in records if each.path not in scores]
        with_one = {record.path for word in words for _, record in _with_every_word(rest, [word], sources.body)}
        found = [each for each in records if each.path in scores or each.path in with_one or each.path in with_all]
        return sorted(found, key=lambda each: (-with_all.get(each.path, -1), -scores.get(each.path, 0)))
    ranked = _with_every_word(records, words, sources.body)
    ranked.sort(key=lambda pair: (-pair[0], -scores.get(pair[1].path, 0)))
    return [record for _, record in ranked]


def _with_every_word(
    records: Sequence[Record], words: list[str], body: Callable[[str], bytes]
) -> list[tuple[int, Record]]:
    """Each with how well its number, title and tags match."""
    phrase = " ".join(words)
    number = number_in(words)
    ranked = []
    needles = [(word, folded(word)) for word in words]
    for record in records:
        title = record.title.casefold()
        score = 0
        has_the_number = number is not None and record.number == number
        if has_the_number:
            score += _ITS_NUMBER
        if title == phrase:
            score += _WHOLE_TITLE
        if phrase in title:
            score += _PHRASE_IN_TITLE
        for word, encoded in needles:
            if word in title:
                score += _WORD_IN_TITLE
                if f" {word}" in f" {title}":
                    score += _STARTS_A_TITLE_WORD
            elif word in record.id.casefold() or (record.tags and word in " ".join(record.tags).casefold()):
                score += _WORD_IN_ID_OR_TAGS
            elif encoded not in body(record.path) and not has_the_number:
                break
        else:
            ranked.append((score, record))
    return ranked


def snippet(text: str, title: str, query: str, shown: Callable[[str], str] = str) -> str | None:
    """The words around the best hit in a record's body: the first line that has the most of the query's words.

    `shown` takes a line's markup away. A line whose hit is in its markup, as in a link's address, keeps that.
    """
    starts = {word: (terms_of(word) or (word,))[0] if word.isalnum() else word for word in words_of(query)}
    if not starts:
        return None
    best, best_rank = "", (0, 0, True)
    for line in text[:_SNIPPET_SEARCHED].splitlines():
        counts, _ = _hits(line, starts)
        if (*counts, True) > best_rank and not line.rstrip("\"' #").endswith(title):
            plain = shown(line)
            is_visible = _hits(plain, starts)[0] >= counts
            if (*counts, is_visible) > best_rank:
                best, best_rank = plain if is_visible else line, (*counts, is_visible)
    return one_line(around(best, min(_hits(best, starts)[1], len(best)), _SNIPPET_LENGTH)) if best else None


def _hits(line: str, starts: Mapping[str, str]) -> tuple[tuple[int, int], int]:
    """How many words a line has as they were typed, how many that begin alike, and the place of the first."""
    lowered = line.casefold()
    alike = [at for start in starts.values() if (at := lowered.find(start)) >= 0]
    whole = [at for word in starts if (at := lowered.find(word)) >= 0] if alike else []
    return (len(whole), len(alike)), min(whole or alike, default=0)


def readable_snippet(text: str, record: Record, query: str) -> str:
    """The same without markup, for a person. It is empty if only the title matches."""
    from adrtui.text.markups import markup_of
    from adrtui.text.sentences import readable

    def shown(line: str) -> str:
        return _OPENING_MARKS.sub("", readable(line, markup, markup.links(line)))

    markup = markup_of(record.path)
    return snippet(text, record.title, query, shown) or ""


def similar_titles(records: Sequence[Record], title: str) -> list[Record]:
    """Records with nearly this title. Only those of about its length can be."""
    wanted = title.casefold()
    slack = len(title) // 3
    near = [each for each in records if abs(len(each.title) - len(title)) <= slack]
    words = set(wanted.split())
    near = [
        each
        for each in near
        if len(words) == 1 or len(words.intersection(each.title.casefold().split())) * 2 >= len(words)
    ]
    if not near:
        return []
    from difflib import get_close_matches

    close = get_close_matches(wanted, {each.title.casefold() for each in near}, cutoff=0.85)
    return [each for each in near if each.title.casefold() in close][-3:]
