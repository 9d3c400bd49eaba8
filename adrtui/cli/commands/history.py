"""`adr history`."""

from adrtui.checks.history import Told
from adrtui.checks.history import history as history_of
from adrtui.cli.context import Context
from adrtui.cli.streams import print_json, print_note, print_result
from adrtui.cli.styled import Line, print_lines
from adrtui.model.history import Event
from adrtui.publishing.history import event_json, event_view, release_notes
from adrtui.repository.moments import as_committed

_FITTED = 0.9
"""A column is wide enough for this share of its cells, so that a few long ones do not push the rest away."""
_FEW_ROWS = 20


def history(context: Context) -> None:
    arguments = context.arguments
    wanted = None if arguments.record is None else context.named(arguments.record)
    gives_notes = arguments.since is not None and wanted is None and not context.json
    repository = as_committed(context.repository) if gives_notes else context.repository
    told = history_of(repository, wanted, arguments.since)
    if context.json:
        print_json([event_json(event_view(each, context.display)) for each in told.events])
    elif told.since and gives_notes:
        if notes := "\n".join(release_notes(repository, told)).rstrip():
            print_result(notes)
        else:
            print_note(f"No decision has changed since {told.since.asked}.")
    elif told.events:
        heading = [] if wanted is None else [Line(told.lives[0][0].label, "bold")]
        print_lines([*heading, *_table(told.events, with_ids=wanted is None)], wraps=False)
    else:
        print_note(_why_none(told, wanted))
    if told.limit:
        print_note(f"NOT ASSESSED history: {told.limit}")


def _why_none(told: Told, wanted: str | None) -> str:
    subject = "The log" if wanted is None else told.lives[0][0].id
    if told.since:
        return f"{subject} has not changed since {told.since.asked}."
    return f"{subject} has no commit that can be seen." if told.limit else f"{subject} has not been committed yet."


def _table(events: list[Event], with_ids: bool) -> list[Line]:
    # Changes of status are few, but they are what a reader looks for, so the usual ones always fit.
    least = min(len("Proposed → Accepted"), max(len(each.what) for each in events))
    rows = [
        [each.stamp.date, each.stamp.short, *[each.record.id] * with_ids, each.what.ljust(least), each.stamp.author]
        for each in events
    ]
    fitted = len(rows) - 1 if len(rows) <= _FEW_ROWS else int(len(rows) * _FITTED)
    widths = [sorted(map(len, column))[fitted] for column in zip(*rows, strict=True)]
    lines = []
    for event, row in zip(events, rows, strict=True):
        cells = [*map(str.ljust, row, widths), event.record.title if with_ids else event.stamp.subject]
        style = (event.record.status or "") if event.kind in ("added", "status") else "dim" if event.after else ""
        lines.append(Line("  ".join(cells).rstrip(), style))
    return lines
