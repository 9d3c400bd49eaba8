"""Records as JSON, as paths, and as a table for a terminal."""

import sys
from collections.abc import Sequence
from typing import Any

from adrtui.cli.context import Context
from adrtui.cli.streams import print_json, print_result, write
from adrtui.model.record import GLYPHS, Record, Status
from adrtui.publishing.view import record_json, record_view
from adrtui.text.plain import one_line, printable


def json_of(context: Context, record: Record) -> dict[str, Any]:
    """A record as the commands print it under `--json`."""
    return record_json(record_view(context.repository.log, record), context.display.path(record.path))


def print_records(context: Context, records: Sequence[Record], table: bool = False) -> None:
    """Print JSON if it was asked for, a table on a terminal or with `table`, and otherwise paths."""
    if context.json:
        print_json([json_of(context, record) for record in records])
    elif table or (sys.stdout.isatty() and not context.arguments.no_input):
        _print_table(records, _dates_by_git(context, records))
    elif records:
        print_result("\n".join(map(context.display.place, records)))


def _dates_by_git(context: Context, records: Sequence[Record]) -> dict[str, str]:
    if not (undated := [each for each in records if not each.date]):
        return {}
    from adrtui.checks.git_facts import decided_by_git

    return {path: f"{each.stamp.date} git" for path, each in decided_by_git(context.repository, undated)}


def _print_table(records: Sequence[Record], dates_by_git: dict[str, str]) -> None:
    from rich.cells import set_cell_size
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    from adrtui.cli.styled import COLOURS

    console = Console()
    id_width = min(28, max((len(each.id) for each in records), default=0))
    date_width = max(map(len, dates_by_git.values()), default=10)
    title_width = max(20, console.width - id_width - date_width - 18)
    segments = []
    for record in records:
        name = one_line(printable(record.id))
        status = one_line(printable(record.status_word))
        title = one_line(printable(record.title))
        fitted = set_cell_size(title, title_width).rstrip()
        if console.is_terminal and fitted != title:
            title = fitted[:-1] + "…"
        colour = COLOURS.get(record.status or Status.OTHER)
        segments += [
            Segment(set_cell_size(name, id_width) + "  "),
            Segment(f"{GLYPHS[record.status]} {set_cell_size(status, 10)}", Style(color=colour)),
            Segment(f"  {record.date or dates_by_git.get(record.path, ''):<{date_width}}  ", Style(dim=True)),
            Segment(title + "\n"),
        ]
    with console.capture() as table:
        console.print(Segments(segments), crop=False)
    write(sys.stdout, table.get())
