"""Lines of a result that a terminal gets wrapped and in colour, and a pipe gets plain."""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adrtui.cli.streams import print_result, write
from adrtui.model.record import GLYPHS, Record, Status
from adrtui.model.related import Match
from adrtui.text.plain import one_line, printable

COLOURS: dict[str, str] = {
    Status.PROPOSED: "yellow",
    Status.DRAFT: "yellow",
    Status.ACCEPTED: "green",
    Status.REJECTED: "red",
}


class Line(NamedTuple):
    text: str
    style: str = ""
    """`bold`, `dim`, or a status, which has its colour."""
    indent: int = 0


def record_line(record: Record, indent: int = 0) -> Line:
    name = record.label if record.number is not None else record.title
    return Line(f"{GLYPHS[record.status]} {name} ({record.status_word})", record.status or "", indent)


def match_lines(match: Match, indent: int = 0, place: str = "") -> Iterator[Line]:
    yield record_line(match.record, indent)
    if place:
        yield Line(place, "dim", indent + 2)
    if match.decision:
        yield Line(f"“{match.decision}”", indent=indent + 2)
    for successor in match.successors:
        yield Line(f"Now: {successor.summary}", indent=indent + 2)
    yield Line(f"shares {', '.join(match.shared_terms)}", "dim", indent + 2)


def print_lines(lines: Sequence[Line], wraps: bool = True) -> None:
    """Lines that do not wrap are the rows of a table. They keep their spaces, and a terminal cuts them."""
    fitted = one_line if wraps else lambda text: re.sub(r"[^\S ]", " ", text)
    if not sys.stdout.isatty():
        print_result("\n".join(" " * each.indent + fitted(each.text) for each in lines))
        return
    from rich.console import Console
    from rich.padding import Padding
    from rich.text import Text

    console = Console()
    with console.capture() as captured:
        for text, style, indent in lines:
            style = style if style in ("bold", "dim") else COLOURS.get(style, "")
            line = Text(fitted(printable(text)), style, no_wrap=not wraps, overflow="fold" if wraps else "ellipsis")
            console.print(Padding(line, (0, 0, 0, indent), expand=False))
    write(sys.stdout, captured.get())
