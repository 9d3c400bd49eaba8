"""The Related pane: the records that are closest to one in their words."""

from collections.abc import Container
from functools import partial

from rich.segment import Segment
from rich.text import Text

from adrtui.model.record import GLYPHS, UNDECIDED, Record
from adrtui.model.related import Match
from adrtui.tui import actions, theme
from adrtui.tui.panes.pane import Listed, Pane
from adrtui.tui.rows import cell

_LISTED = 10
_MARK = "not mentioned"


class RelatedPane(Pane):
    heading = "Related to"
    keys = actions.AMONG_THE_RELATED

    def find(self, record: Record, query: str) -> Listed:
        """For a proposal, the decisions in force that it says nothing of are marked."""
        from adrtui.checks.related import is_in_force, mentioned_by, related_to_record

        repository = self.workbench.repository
        matches = related_to_record(repository, record, _LISTED)
        marked: set[str] = set()
        if record.status in UNDECIDED:
            marked = {each.record.path for each in matches if is_in_force(each.record)}
            marked -= mentioned_by(repository, record)
        return Listed(matches, partial(_row, marked), "No other record shares a word with it.", "closest first")

    def about(self, row: Match) -> Text:
        lines = [theme.plain(row.record.label, "bold")]
        lines.append(theme.plain(f"“{row.decision}”") if row.decision else Text("It states no decision.", theme.MUTED))
        lines += (theme.plain(f"Now: {each.summary}") for each in row.successors)
        return Text("\n").join([*lines, theme.plain(f"shares {', '.join(row.shared_terms)}", theme.MUTED)])


def _row(marked: Container[str], match: Match, width: int) -> list[Segment]:
    record = match.record
    name = f"{record.id}  {record.title}" if record.number is not None else record.title
    return [
        cell(f"{GLYPHS[record.status]} {record.status_word}", 12, theme.status_style(record)),
        cell(name, width - len(_MARK) - 15),
        cell(_MARK if record.path in marked else "", len(_MARK), theme.WARNING),
    ]
