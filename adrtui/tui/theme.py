"""Colours and small pieces of styled text. Users' text enters Rich only through `plain`, never as markup."""

from datetime import date

from rich.terminal_theme import TerminalTheme
from rich.text import Text

from adrtui.model.messages import Words
from adrtui.model.record import GLYPHS, Record, Status
from adrtui.text.plain import printable

MUTED, GOOD, WARNING, BAD, ACCENT = "bright_black", "green", "yellow", "red", "blue"
_STATUS = {
    Status.PROPOSED: WARNING,
    Status.DRAFT: WARNING,
    Status.ACCEPTED: GOOD,
    Status.REJECTED: BAD,
    Status.OTHER: "magenta",
    None: "magenta",
}


def _palette(*colours: int) -> TerminalTheme:
    """Background, foreground, grey, then red to cyan. Text names ANSI colours, and Textual maps them through these."""
    back, fore, grey, *six = ((each >> 16, each >> 8 & 255, each & 255) for each in colours)
    return TerminalTheme(back, fore, [back, *six, fore], [grey, *six, fore])


DARK = _palette(0x121212, 0xE0E0E0, 0x949AA3, 0xF2777A, 0x7FC98B, 0xE9BC62, 0x72AEF5, 0xC99BE8, 0x6CC7CC)
LIGHT = _palette(0xE0E0E0, 0x1F1F1F, 0x585E66, 0xB3202A, 0x1A6B2D, 0x805200, 0x0B57B0, 0x7B35A8, 0x08666E)


def plain(text: Words, style: str = "") -> Text:
    return Text(printable(str(text)).expandtabs(4), style)


def status_style(record: Record) -> str:
    return _STATUS.get(record.status, MUTED)


def badge(record: Record) -> Text:
    """A glyph and a word: never colour alone."""
    return plain(f"{GLYPHS[record.status]} {record.status_word}", status_style(record))


def age(record: Record, today: str) -> str:
    try:
        days = (date.fromisoformat(today) - date.fromisoformat(record.date or "")).days
    except ValueError:
        return ""
    if days < 14:
        return f"{days}d" if days >= 0 else ""
    return f"{days // 7}w" if days < 60 else f"{days // 30}mo" if days < 730 else f"{days // 365}y"


def keys(*pairs: tuple[str, str]) -> Text:
    return Text("  ").join(Text.assemble((key, f"bold {ACCENT}"), " ", plain(label)) for key, label in pairs)
