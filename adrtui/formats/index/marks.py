"""How an index shows a status outside a table's column: a mark that its legend explains, or words after the title."""

import re
from functools import cached_property

from adrtui.formats.record.document import Document
from adrtui.formats.status import EMOJI, MARK, emoji_status, phrase_at
from adrtui.formats.vocabulary import STATUSES
from adrtui.model.record import Status
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import lines

_OPENER = lazy_pattern(r" ?[*_]{0,2}[(\[]| [-–—:|·] ")
"""What may set a status off from the title before it: ` (`, ` **[` or ` — `."""


class Legend:
    """What each emoji of an index means: what the page says it does, or else what it usually does."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def _explained(self) -> dict[str, Status]:
        """Each mark as it is written, from lines such as `✅ Accepted` and `Accepted: ✅`."""
        found: dict[str, Status] = {}
        for _, line in lines(self._document.prose):
            if line.isascii() or len(line) > 400 or re.search(r"\d|\]\(", line):
                continue
            meanings = [_first_status(between) for between in MARK.split(line)]
            words_come_first = bool(meanings[0]) and not meanings[-1]
            if not words_come_first:
                meanings = meanings[1:]
            for mark, status in zip(MARK.findall(line), meanings, strict=False):
                if status:
                    found.setdefault(mark, status)
        # A single mark is no legend: it is more likely the decoration of a heading.
        return found if len(found) > 1 else {}

    def status_of(self, mark: str) -> Status | None:
        if not self._explained:
            return emoji_status(mark)
        return next((status for each, status in self._explained.items() if each[0] == mark[0]), None)

    def mark_for(self, status: Status) -> str:
        """The emoji for a status; empty where the legend has none for it."""
        if not self._explained:
            return EMOJI.get(status, " ")[0].strip()
        return next((mark for mark, meaning in self._explained.items() if meaning is status), "")


def _first_status(text: str) -> Status | None:
    word = re.search(r"[^\W\d_]", text)
    stated = phrase_at(text, word.start()) if word else None
    return stated.status if stated else None


def trailing_facts(line: str) -> int:
    """Where a list item's closing status and date begin: `… (Proposed, 2025-01-02)`. Its length if it has none."""
    for opener in _OPENER.finditer(line, max(0, len(line) - 200)):
        rest, by, _ = line[opener.end() :].partition(" by ")
        words = re.findall(r"[^\W\d_]+", rest)
        is_a_status = len(words) == 1 and words[0].lower() in STATUSES
        is_a_date = not words and not by and re.search(r"\d{4}-\d\d-\d\d", rest)
        if (is_a_status or is_a_date) and line[opener.start() - 1 : opener.end()] not in ("](", "]["):
            return opener.start()
    return len(line)
