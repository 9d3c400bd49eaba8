"""The tabs, and how one line of each is drawn."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from adrtui.model.findings import ERROR, Finding
from adrtui.model.messages import Display
from adrtui.model.names import file_name
from adrtui.model.record import GLYPHS, RETIRED, UNDECIDED, Record, Status
from adrtui.model.stances import Stance
from adrtui.repository.repository import Repository
from adrtui.rules.search import Sources
from adrtui.text.plain import one_line, printable
from adrtui.tui import theme
from adrtui.tui.details import Details
from adrtui.tui.filtering import Filter
from adrtui.tui.widgets.row_list import Draw

ALL, PROPOSED, PROBLEMS = "All", "Proposed", "Problems"
ORDERS = ("number", "date", "title", "status")
_ROOM_FOR_A_WORD = 96
"""In a narrower list a status is only its glyph, so that titles get the width."""


class Tab(NamedTuple):
    """A tab's rows, the function that draws one, and the text to show when there are none."""

    rows: Sequence[Any]
    draw: Draw
    empty: str
    filter: Filter | None = None
    """Only a tab of records has one."""

    def filtered(self, query: str) -> tuple[Sequence[Any], bool]:
        """The rows that match, and whether they have every word."""
        if not query.strip() or not self.rows:
            return self.rows, True
        if self.filter:
            return self.filter.matching(query)
        words = query.casefold().split()
        return [row for row in self.rows if _has_words(row, words)], True


def _has_words(row: Finding | Stance, words: list[str]) -> bool:
    text = " ".join(map(str, row)).casefold()
    return all(word in text for word in words)


def tabs_of(repository: Repository, details: Details, display: Display, order: str) -> dict[str, Tab]:
    """The tabs by their names. A log has only those that it has a use for."""
    by_git = details.git_dates
    records = _in_order(repository.log.records, order, by_git)
    name_width = min(16, max((len(_short_id(each)) for each in records[:200]), default=0))
    draw = partial(_record, name_width, repository.iso_today, details, {each.path for each in details.findings})
    sources = Sources(lambda path: b"", details.tied_to, details.scores, lambda: details.due)

    def tab(rows: list[Record], empty: str) -> Tab:
        return Tab(rows, draw, empty, Filter(rows, details.words, sources))

    tabs = {ALL: tab(records, "No records yet.")}
    if any(each.status not in (None, Status.OTHER) for each in records):
        tabs[PROPOSED] = tab([each for each in records if each.status in UNDECIDED], "Nothing awaits a decision.")
        tabs["In force"] = tab([each for each in records if each.status is Status.ACCEPTED], "Nothing is accepted yet.")
        tabs["Retired"] = tab([each for each in records if each.status in RETIRED], "Nothing is retired.")
    no_problems = "No problems were found."
    if details.baselined:
        no_problems = f"No new problems were found. The baseline excuses {details.baselined}."
    if details.failure:
        no_problems = f"NOT ASSESSED: {display.words(details.failure)}"
    tabs[PROBLEMS] = Tab(details.findings, partial(_finding, display), no_problems if details.done else "Checking…")
    if details.stances:
        tabs["Stances"] = Tab(details.stances, _stance, "")
    return tabs


def _in_order(in_the_log: Sequence[Record], order: str, by_git: Mapping[str, str]) -> list[Record]:
    """The highest number comes first and those with none last, which also settles ties in the other orders."""
    records = [each for each in reversed(in_the_log) if each.number is not None]
    records += [each for each in reversed(in_the_log) if each.number is None]
    if order == "date":
        records.sort(key=lambda each: each.date or by_git.get(each.path, ""), reverse=True)
    elif order == "title":
        records.sort(key=lambda each: each.title.casefold())
    elif order == "status":
        ranks = {status: rank for rank, status in enumerate(GLYPHS)}
        records.sort(key=lambda each: ranks[each.status])
    return records


def identity(row: Any) -> object:
    """Return what stays the same about a row when the repository is read again."""
    if row is None:
        return None
    if isinstance(row, Record):
        return row.path
    if isinstance(row, Stance):
        return row.name
    return row.rule, row.path, row.subject


def cell(text: str, width: int, style: str = "") -> Segment:
    """Text cut or padded to a width, with a space after it."""
    text = one_line(printable(text))
    if cell_len(text) <= width:
        fitted = set_cell_size(text, max(0, width))
    else:
        fitted = set_cell_size(text, max(0, width - 1)) + "…"
    return Segment(fitted + " ", Style.parse(style) if style else None)


def _short_id(record: Record) -> str:
    """A date-named record goes by its date alone."""
    if record.number is None:
        after_date = record.id.lstrip("0123456789-")
        return record.id.removesuffix(after_date).rstrip("-")
    return record.id.upper().rpartition("ADR-")[2] if record.series else record.id.removeprefix("ADR-")


def _record(
    name_width: int, today: str, details: Details, with_findings: Collection[str], record: Record, width: int
) -> list[Segment]:
    by_git = details.git_dates
    age = theme.age(record.date or by_git.get(record.path), today)
    age = (f"~{age}" if age and not record.date else age).rjust(5 if by_git else 4)
    age = f"deferred {age}" if record.path in details.deferred else age
    has_a_word = width >= _ROOM_FOR_A_WORD
    status, status_width = GLYPHS[record.status] + f" {record.status_word}" * has_a_word, 12 if has_a_word else 1
    has_a_problem = record.path in with_findings  # So each mark has its row in the tab Problems.
    title_width = width - name_width - bool(name_width) - status_width - len(age) - 2 - 2 * has_a_problem
    return [
        cell(_short_id(record), name_width, theme.MUTED) if name_width else Segment(""),
        cell(status, status_width, theme.status_style(record)),
        cell(record.title.replace("`", ""), title_width, theme.MUTED if record.status in RETIRED else ""),
        cell("!", 1, f"bold {theme.BAD}") if has_a_problem else Segment(""),
        Segment(age, Style.parse(theme.MUTED)),
    ]


def _finding(display: Display, finding: Finding, width: int) -> list[Segment]:
    mark = cell("✕", 1, theme.BAD) if finding.severity == ERROR else cell("!", 1, theme.WARNING)
    name = file_name(finding.path)
    return [mark, cell(name.digits or name.stem, 8, theme.MUTED), cell(display.words(finding.cause), width - 12)]


def _stance(stance: Stance, width: int) -> list[Segment]:
    state = cell("● binds", 8, theme.GOOD) if stance.active else cell("⊘ lapsed", 8, theme.MUTED)
    return [state, cell(stance.claim, width - 20), cell(stance.adr, 9, theme.MUTED)]
