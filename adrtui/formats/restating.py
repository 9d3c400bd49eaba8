"""Changing a status value in its own language, letter case and decoration."""

import re

from adrtui.formats.status import (
    BADGE,
    DECORATION,
    EMOJI,
    MARK,
    MAX_VALUE,
    SUBJECT,
    Stated,
    Wording,
    chosen_option,
    phrase_at,
    read_status,
    word_start,
)
from adrtui.formats.vocabulary import LANGUAGES, language_of, word_for
from adrtui.model.record import Status
from adrtui.text.patterns import lazy_pattern
from adrtui.text.plain import cased_like
from adrtui.text.spans import Span, Splice, insert, splice

_COLOURS = {Status.ACCEPTED: "green", Status.PROPOSED: "orange", Status.REJECTED: "red"}
_BADGE_COLOUR = lazy_pattern(r"[/-](?P<colour>(?:bright)?green|orange|yellow|red|blue|black|(?:light)?gr[ae]y)\b")
_NOT_A_REMARK = lazy_pattern(rf"{SUBJECT}|{DECORATION}")
_BEFORE_THE_WORD = r"""(?x)               # `- **✅ ` or `✅ **`
    (?P<bullet> [-*>]\  )?+ (?P<outer> [*_`]{0,3}+ ) (?P<symbol> \W{0,3}?\  )? (?P<inner> [*_`]{0,3}+ )
"""
_EMOJI_CODES = {Status.ACCEPTED: ":white_check_mark:", Status.REJECTED: ":x:", Status.PROPOSED: ":bulb:"}


def status_word(status: Status, wording: Wording, successor: str = "") -> str:
    """The word for a status where there is no old one to go by."""
    return restated("", status, wording, successor)


def restated(value: str, status: Status, wording: Wording, successor: str = "") -> str:
    """The value, changed to say `status`."""
    return splice(value, restate(value, status, wording, successor))


def has_remark(value: str) -> bool:
    """Whether a value says more than its status: a date, a link, an author or a reason, which belong to that status."""
    stated = read_status(value)
    if stated.status is None or _is_a_menu(value):
        return False
    if stated.status is Status.OTHER and len(stated.word.of(value).split()) > 2:
        return True
    if value.rstrip("*_ ").endswith((":", "：")):
        return True  # It introduces the list below it.
    badge = _badge_around(value, stated)
    said = badge or stated.word
    rest = _NOT_A_REMARK.sub("", value[: said.start] + value[said.end :])
    if re.search(r"[^\W_]", rest):
        return True
    return not badge and bool(re.search(r"\d", stated.word.of(value)))


def replaced_words(value: str) -> str:
    """The words that a change of status takes out of a record. With a remark there are none: it is kept whole."""
    return "" if has_remark(value) else value


def bare(value: str) -> str:
    """The status word in its bullet, emoji and emphasis, without any remark."""
    stated = read_status(value)
    if badge := _badge_around(value, stated):
        return badge.of(value)
    if stated.word.start == stated.word.end:
        mark = MARK.match(value)
        return mark[0] if mark else ""
    word = stated.word.of(value)
    opening = re.fullmatch(_BEFORE_THE_WORD, value[: stated.word.start])
    if not opening:
        return word
    bullet, outer, symbol, inner = opening.groups("")
    emoji = symbol if MARK.match(symbol) else ""
    closing = (outer + inner)[::-1]
    return bullet + outer + emoji + inner + word + closing


def restate(value: str, status: Status, wording: Wording, successor: str = "", suffix: str = "") -> list[Splice]:
    """Splices on `value` that make it say `status`. What else it says is the caller's to keep or move."""
    stated = read_status(value)
    old = stated.word.of(value)
    known = old if stated.status not in (None, Status.OTHER) else next(iter(wording.words.values()), "")
    language = language_of(known, wording.language)
    habit = wording.words.get(status, "")
    word = habit if habit and language_of(habit, language) == language else _agreeing(status, language, known)
    case_model = old if stated.status and old else known
    case_model = case_model or old.lstrip("[{<*_\"' ") or "A"
    if badge := _badge_around(value, stated):
        return _rebadge(value, badge, stated, status, cased_like(word, old))
    if moved := _move_mark(value, stated, status, successor):
        return moved
    if successor:
        before, _, after = LANGUAGES[language]["by"].partition("{}")
        before = before.replace(word_for("status", status, language), _agreeing(status, language, known))
        new = cased_like(before, case_model) + successor + after
    else:
        new = cased_like(word, case_model) + suffix
    marks = _change_emoji(value, stated, status, wording)
    if old or not value:
        return [*marks, stated.word.replaced(new)]
    return [*marks, insert(len(value), f" {new}")]


def _agreeing(status: Status, language: str, old: str) -> str:
    """Where the old word is feminine, as `Aceita` and `Acceptée` are, so is the new one."""
    word = word_for("status", status, language)
    if old.lower().endswith("ée"):
        feminine = f"{word}e"
    elif old.lower().endswith("a"):
        feminine = f"{word[:-1]}a"
    else:
        return word
    return feminine if feminine in LANGUAGES[language]["status"].get(status, ()) else word


def _is_a_menu(value: str) -> bool:
    first = phrase_at(value, word_start(value, 0))
    return bool(first and chosen_option(value, first))


def _move_mark(value: str, stated: Stated, status: Status, successor: str) -> list[Splice]:
    """In a list of options the words stay, and the tick or the bold moves."""
    if stated.status is None or not _is_a_menu(value):
        return []
    options = (phrase_at(value, word.start()) for word in re.finditer(r"\b[^\W\d_]", value[:MAX_VALUE]))
    new = next((each.word for each in options if each and each.status is status), None)
    if not new or new == stated.word:
        return []
    names = f" ({successor})" if successor else ""
    ticked = value.lower().rfind("[x]", 0, stated.word.start)
    box = value.rfind("[ ]", 0, new.start)
    if ticked >= 0 and box >= 0:
        return [Splice(ticked, ticked + 3, "[ ]"), Splice(box, box + 3, "[x]"), insert(new.end, names)]
    start, end = stated.word
    bold = value[max(0, start - 2) : start]
    if bold not in ("**", "__") or not value.startswith(bold, end):
        return []
    return [Splice(start - 2, end + 2, value[start:end]), new.replaced(f"{bold}{new.of(value)}{bold}{names}")]


def _change_emoji(value: str, stated: Stated, status: Status, wording: Wording) -> list[Splice]:
    """Replace an emoji beside the old status, which would contradict the new word."""
    near = value[: stated.word.end + 6]
    if code := re.search(r":[a-z_]{1,30}+: ?", value[: stated.word.end + 36]):
        return [Splice(*code.span(), code[0].replace(code[0].strip(), _EMOJI_CODES.get(status, ":no_entry:")))]
    found = MARK.search(near)
    if not found or (stated.word.start < found.end() and found.start() < stated.word.end):
        return []
    return [Splice(*found.span(), wording.emoji.get(status) or EMOJI[status][0])]


def _badge_around(value: str, stated: Stated) -> Span | None:
    """The image whose address holds the status word."""
    badge = BADGE.search(value[:MAX_VALUE])
    if badge and badge.start() < stated.word.start < badge.end():
        end = badge.end() + 1 if value.startswith(")", badge.end()) else badge.end()
        return Span(badge.start(), end)
    return None


def _rebadge(value: str, badge: Span, stated: Stated, status: Status, word: str) -> list[Splice]:
    splices = [stated.word.replaced(word)]
    if colour := _BADGE_COLOUR.match(value, stated.word.end):
        splices.append(Splice(*colour.span("colour"), _COLOURS.get(status, "grey")))
    for label in re.compile(r"[A-Za-z]+").finditer(value, badge.start, max(0, value.find("]", badge.start))):
        if label[0].lower() == stated.word.of(value).lower() and label.end() < stated.word.start:
            splices.append(Splice(*label.span(), cased_like(word, label[0])))
    return splices
