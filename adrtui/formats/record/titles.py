"""A heading, split into the id before the title and the title itself."""

import re
from functools import lru_cache
from typing import NamedTuple

from adrtui.formats.dates import find_date
from adrtui.model.names import FileName
from adrtui.text.patterns import lazy_pattern

_SEPARATOR = r"[\])*_]{0,3} (?: \ ?[:：.|)·]\ *+ | \ ?[-–—]{1,2}\ *+ | \ ++ | $ )"
_RECORD = r"(?i: m?adr | architectur(?:e|al)\ decision\ record (?:\ \(adr\))? | decision\ record )"
_NUMBER = r"(?P<digits>\d{1,6}) (?:[a-z]|\.\d)? (?!\d|-\d\d\b)"
_PREFIX = lazy_pattern(
    rf"""(?: [\u2600-\u27bf\U0001f300-\U0001faff] \ufe0f? \  (?=ADR) )? [\[*_]{{0,3}}
    (?: (?P<word>
          (?: {_RECORD} :?\  (?=ADR) )?                              # ADR ADR-002
          (?:[A-Z]{{2,10}}-)? (?: {_RECORD} | (?i:decision|rfc|dr|ad|nr\.?|no\.) )
          (?: -[A-Za-z][A-Za-z0-9]{{0,15}} (?=-\d) )? [-‑_\ ]? \#?     # ADR-DB-
        )? {_NUMBER} {_SEPARATOR}                                    # ADR-0012: , 12.
      | {_RECORD} [*_]{{0,2}} (?: \ ?[:：]\ *+ | \ [-–—]\ ++ )        # Decision Record:
    )""",
    re.VERBOSE,
)
_USUAL_PREFIX = lazy_pattern(r"(?P<word>ADR[- ])?(?P<digits>[0-9]{1,6}+)[.:] ++")
"""A part of what `_PREFIX` matches. Most logs need no more, and that is slow to compile."""
_HOUSE_PREFIX = lazy_pattern(
    rf"[\[*_]{{0,3}} (?P<word> [A-Za-z]{{1,10}}+ (?:-[A-Za-z]{{1,10}}+)? [-‑_\ ]? ) {_NUMBER} {_SEPARATOR}", re.VERBOSE
)


class Title(NamedTuple):
    prefix: str
    text: str
    digits: str = ""
    digits_start: int = 0


@lru_cache(maxsize=16)
def split_title(heading: str, name: FileName) -> Title:
    if name.from_heading and name.dated:
        return _after_a_date(heading)
    found = _USUAL_PREFIX.match(heading) or _PREFIX.match(heading)
    if not found and (house := _HOUSE_PREFIX.match(heading)):
        # The file need not have the prefix too: `0007-queues.md` may be headed `TDR-0007: Queues`.
        same_prefix = house["word"].strip("-‑_ ").lower() == name.prefix.strip("-_ ").lower()
        found = house if same_prefix or (house["digits"] == name.digits and name.digits[0] == "0") else None
    if not found:
        return Title("", _unwrapped(heading))
    digits, rest = found["digits"] or "", heading[found.end() :]
    if digits and not found["word"] and int(digits) != name.number:
        # "12 factor apps" and "3.5 is the minimum" are titles; "3. Use queues" has a wrong number.
        labelled = re.fullmatch(r"\d+(?:[.:] +| [-–—] )", found[0]) and name.digits
        if not labelled and not (digits[0] == "0" and len(digits) > 2):
            return Title("", heading)
    if found[0].startswith(("*", "_")) and found[0].count(found[0][0]) < 3:
        rest = rest.rstrip("*_")
    return Title(found[0], _unwrapped(rest), digits, found.start("digits") if digits else 0)


def _after_a_date(heading: str) -> Title:
    """In a one-file log, a date may stand where other headings have a number."""
    day = find_date(heading)
    separator = day and day.span.start < 3 and re.compile(_SEPARATOR, re.VERBOSE).match(heading, day.span.end)
    if not separator or separator.end() == len(heading):
        return Title("", _unwrapped(heading))
    return Title(heading[: separator.end()], _unwrapped(heading[separator.end() :]))


def _unwrapped(text: str) -> str:
    return text[2:-2] if text.startswith("**") and text.endswith("**") and text.count("**") == 2 else text
