"""Filtering and ranking records by words, `status:`, `tag:`, `subsystem:` and `path:`."""

from collections.abc import Callable, Container, Sequence

from adrtui.model.record import RETIRED, Record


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


def search(
    records: Sequence[Record], query: str, body: Callable[[str], bytes], tied_to: Callable[[str], Container[str]]
) -> list[Record]:
    """Records with every word, best first; equals keep their order.

    `body` gives a record's text, `folded`, and `tied_to` the records that are tied to a part of a path.
    """
    words = []
    for typed in query.split():
        term = typed.casefold()
        name, colon, wanted = term.partition(":")
        if colon and name == "path":
            tied = [tied_to(each) for each in typed.partition(":")[2].split(",")]
            records = [each for each in records if any(each.path in paths for paths in tied)]
        elif colon and name in _FILTERS:
            records = [each for each in records if any(_FILTERS[name](each, one) for one in wanted.split(","))]
        else:
            words.append(term)
    if not words:
        return list(records)
    phrase = " ".join(words)
    digits = phrase.removeprefix("adr").lstrip("- ")
    number = int(digits) if digits.isdecimal() and len(digits) < 8 else -1
    ranked = []
    needles = [(word, folded(word)) for word in words]
    for record in records:
        title = record.title.casefold()
        score = 0
        if record.number == number:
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
            elif encoded not in body(record.path) and record.number != number:
                break
        else:
            ranked.append((score, record))
    ranked.sort(key=lambda pair: -pair[0])
    return [record for _, record in ranked]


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
