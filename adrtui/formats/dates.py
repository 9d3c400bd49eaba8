"""Dates as people write them. One that could be read two ways is never guessed."""

import re
from datetime import date
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

from adrtui.formats.vocabulary import LANGUAGES
from adrtui.text.spans import Span

_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?!\d)")
_WRITTEN = (
    r"(?i)(?<!\d)(?:(?P<y>\d{4}) ?[-‑–/.年년] ?(?P<m>\d\d?|[a-z]{3,9}) ?[-‑–/.月월] ?(?P<d>\d\d?)"
    r"|(?P<y2>(?:19|20)\d\d)(?P<m2>\d\d)(?P<d2>\d\d)"
    r"|(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?P=mark) ?(?P<year>\d{4}|\d\d(?![.\d]))"
    r"|(?P<d3>\d\d?)(?:st|nd|rd|th|er|\.|º)?[ /-](?:of "
    r"|de )?(?P<m3>[^\W\d][\w\u0300-\u036f]{2,10})\.?,?[ /-](?:de )?(?P<y3>\d{4})"
    r"|(?P<m4>[^\W\d]{3,10})\.? (?P<d4>\d\d?)(?:st|nd|rd|th)? ?,? ?(?P<y4>\d{4}))(?!\d)"
)
_SPELLINGS = re.compile(
    r"(?P<dotted>\d\d?\.\d\d?\.\d{4})|(?P<slashed>\d{4}/\d\d/\d\d)"
    r"|(?P<month_first>[A-Z][a-z]++ \d\d?, \d{4})|(?P<day_first>\d\d? [A-Z][a-z]++ \d{4})"
)


class FoundDate(NamedTuple):
    iso: str | None
    span: Span
    problem: str = ""


def find_date(text: str) -> FoundDate | None:
    """The first full date in a field's value."""
    if plain := _ISO.match(text):
        return _checked(plain, plain[1], plain[2], plain[3])
    for found in re.finditer(_WRITTEN, text[:400]):
        if found["first"]:
            return _numeric(found)
        year, month, day = next(found.group(f"y{n}", f"m{n}", f"d{n}") for n in ("", 2, 3, 4) if found[f"y{n}"])
        if month := month if month.isdigit() else _months().get(normalize("NFC", month).lower(), ""):
            return _checked(found, year, month, day)
    return None


def written_like(iso: str, sample: str) -> str:
    """A day in the spelling of another date, where that spelling cannot be misread."""
    day = date.fromisoformat(iso)
    month = LANGUAGES["en"]["months"].split()[day.month - 1].capitalize()
    spellings = {
        "dotted": f"{day.day:02}.{day.month:02}.{day.year}",
        "slashed": iso.replace("-", "/"),
        "month_first": f"{month} {day.day}, {day.year}",
        "day_first": f"{day.day} {month} {day.year}",
    }
    found = _SPELLINGS.fullmatch(sample)
    is_english = not (word := re.search("[A-Za-z]+", sample)) or word[0].lower() in LANGUAGES["en"]["months"]
    return spellings[found.lastgroup] if found and found.lastgroup and is_english else iso


def _numeric(found: re.Match[str]) -> FoundDate:
    first, second = int(found["first"]), int(found["second"])
    two_ways = found["mark"] == "/" and first != second and max(first, second) <= 12
    if two_ways or len(found["year"]) == 2:
        return FoundDate(None, Span(*found.span()), f"The date {found[0]} is ambiguous; write it as YYYY-MM-DD.")
    day, month = (second, first) if second > 12 and found["mark"] != "." else (first, second)
    return _checked(found, found["year"], str(month), str(day))


def _checked(found: re.Match[str], year: str, month: str, day: str) -> FoundDate:
    try:
        return FoundDate(date(int(year), int(month), int(day)).isoformat(), Span(*found.span()))
    except ValueError:
        return FoundDate(None, Span(*found.span()), f"The date {found[0]} is not a day of the calendar.")


@cache
def _months() -> dict[str, str]:
    named = [pair for each in LANGUAGES.values() for pair in enumerate(each.get("months", "").split(), 1)]
    months = {name[:length]: str(number) for number, name in reversed(named) for length in (3, 4, None)}
    del months["jui"]  # juin or juillet
    return months
