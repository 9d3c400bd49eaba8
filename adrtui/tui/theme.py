"""Colours and small pieces of styled text. Users' text enters Rich only through `plain`, never as markup."""

from collections.abc import Iterable
from datetime import date

from rich.terminal_theme import TerminalTheme
from rich.text import Text

from adrtui.model.messages import Words
from adrtui.model.record import GLYPHS, Record, Status
from adrtui.text.plain import printable

MUTED = "bright_black"
GOOD = "green"
WARNING = "yellow"
BAD = "red"
ACCENT = "blue"
_STATUS = {
    Status.PROPOSED: WARNING,
    Status.DRAFT: WARNING,
    Status.ACCEPTED: GOOD,
    Status.REJECTED: BAD,
    Status.OTHER: "magenta",
    None: "magenta",
}


def _palette(background: int, foreground: int, grey: int, red_to_cyan: tuple[int, ...]) -> TerminalTheme:
    """Text names ANSI colours, and Textual maps them through this palette."""
    back, fore = _rgb(background), _rgb(foreground)
    colours = [_rgb(each) for each in red_to_cyan]
    return TerminalTheme(back, fore, normal=[back, *colours, fore], bright=[_rgb(grey), *colours, fore])


def _rgb(colour: int) -> tuple[int, int, int]:
    red, green, blue = colour.to_bytes(3, "big")
    return red, green, blue


DARK = _palette(
    background=0x121212,
    foreground=0xE0E0E0,
    grey=0x949AA3,
    red_to_cyan=(0xF2777A, 0x7FC98B, 0xE9BC62, 0x72AEF5, 0xC99BE8, 0x6CC7CC),
)
LIGHT = _palette(
    background=0xE0E0E0,
    foreground=0x1F1F1F,
    grey=0x585E66,
    red_to_cyan=(0xB3202A, 0x1A6B2D, 0x805200, 0x0B57B0, 0x7B35A8, 0x08666E),
)


def plain(text: Words, style: str = "") -> Text:
    """Make styled text that is safe to show: control characters and markup have no effect in it."""
    return Text(printable(str(text)).expandtabs(4), style)


def status_style(record: Record) -> str:
    return _STATUS.get(record.status, MUTED)


def badge(record: Record) -> Text:
    """Show a status as a glyph and a word, so that it never depends on colour alone."""
    return plain(f"{GLYPHS[record.status]} {record.status_word}", status_style(record))


def age(day: str | None, today: str) -> str:
    """Return a day's age in short form, such as `3w`, or "" if it is unknown or in the future."""
    try:
        days = (date.fromisoformat(today) - date.fromisoformat(day or "")).days
    except ValueError:
        return ""
    if days < 0:
        return ""
    if days < 14:
        return f"{days}d"
    if days < 60:
        return f"{days // 7}w"
    if days < 730:
        return f"{min(23, days // 30)}mo"
    return f"{days // 365}y"


def keys(*pairs: tuple[str, str]) -> Text:
    """Show pairs of a key and its label on one line."""
    return Text("  ").join(Text.assemble((key, f"bold {ACCENT}"), " ", plain(label)) for key, label in pairs)


def tail(path: str, width: int) -> str:
    """The end of a path says the most."""
    return path if len(path) <= width else f"…{path[1 - width :]}"


def diff_line(line: str) -> Text:
    return plain(line[:2000], {"+": GOOD, "-": BAD, "@": MUTED}.get(line[:1], ""))


def with_hits(text: str, words: Iterable[str]) -> Text:
    """Quiet text, in which the words of a search stand out."""
    line = plain(text, MUTED)
    line.highlight_words(words, f"bold {WARNING}", case_sensitive=False)
    return line
