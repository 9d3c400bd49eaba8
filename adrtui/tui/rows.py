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
from adrtui.rules.search import Sources, search
from adrtui.text.plain import one_line, printable
from adrtui.tui import theme
from adrtui.tui.details import Details
from adrtui.tui.widgets.row_list import Draw

ALL, PROBLEMS, STANCES = 0, 4, 5


class Tab(NamedTuple):
    """A tab's rows, the function that draws one, and the text to show when there are none."""

    name: str
    rows: Sequence[Any]
    draw: Draw
    empty: str

    def filtered(self, query: str, details: Details) -> tuple[Sequence[Any], bool]:
        """The rows that match, and whether they have every word. Where no record has, those with any stand in."""
        if not query.strip() or not self.rows:
            return self.rows, True
        if isinstance(self.rows[0], Record):
            sources = Sources(details.body, details.tied_to, details.scores, lambda: details.due)
            if found := search(self.rows, query, sources):
                return found, True
            nearest = search(self.rows, query, sources, any_word=True)
            return nearest, not nearest
        words = query.casefold().split()
        return [row for row in self.rows if _has_words(row, words)], True


def _has_words(row: Finding | Stance, words: list[str]) -> bool:
    text = " ".join(map(str, row)).casefold()
    return all(word in text for word in words)


def tabs_of(repository: Repository, details: Details, display: Display) -> list[Tab]:
    """Make the tabs. Records are listed newest first, and those without a number after the rest."""
    newest_first = repository.log.records[::-1]
    records = [each for each in newest_first if each.number is not None]
    records += [each for each in newest_first if each.number is None]
    name_width = min(16, max((len(_short_id(each)) for each in records[:200]), default=0))
    by_git = {
        each.path: details.by_git[each.path].stamp.date
        for each in records
        if not each.date and each.path in details.by_git
    }
    draw = partial(_record, name_width, repository.iso_today, by_git, {each.path for each in details.findings})
    no_problems = f"NOT ASSESSED: {display.words(details.failure)}" if details.failure else "No problems were found."
    return [
        Tab("All", records, draw, "No records yet."),
        Tab("Proposed", [each for each in records if each.status in UNDECIDED], draw, "Nothing awaits a decision."),
        Tab("Accepted", [each for each in records if each.status is Status.ACCEPTED], draw, "Nothing is accepted yet."),
        Tab("Retired", [each for each in records if each.status in RETIRED], draw, "Nothing is retired."),
        Tab(
            "Problems",
            details.findings,
            partial(_finding, display),
            no_problems if details.done else "Checking…",
        ),
        Tab("Stances", details.stances, _stance, "No stances yet. A new record can take some."),
    ]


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
    name_width: int, today: str, by_git: Mapping[str, str], with_findings: Collection[str], record: Record, width: int
) -> list[Segment]:
    age = theme.age(record.date or by_git.get(record.path), today)
    age = (f"git {age:>4}" if age and record.path in by_git else age).rjust(8 if by_git else 4)
    title_width = width - name_width - len(age) - 15  # The status and the gaps take the rest.
    mark = Segment("")
    if record.path in with_findings or record.problems:
        mark = cell("!", 1, f"bold {theme.BAD}")
        title_width -= 2
    return [
        cell(_short_id(record), name_width, theme.MUTED),
        cell(f"{GLYPHS[record.status]} {record.status_word}", 12, theme.status_style(record)),
        mark,
        cell(record.title, title_width, theme.MUTED if record.status in RETIRED else ""),
        Segment(age, Style.parse(theme.MUTED)),
    ]


def _finding(display: Display, finding: Finding, width: int) -> list[Segment]:
    mark = cell("✕", 1, theme.BAD) if finding.severity == ERROR else cell("!", 1, theme.WARNING)
    name = file_name(finding.path)
    return [mark, cell(name.digits or name.stem, 8, theme.MUTED), cell(display.words(finding.cause), width - 12)]


def _stance(stance: Stance, width: int) -> list[Segment]:
    state = cell("● binds", 8, theme.GOOD) if stance.active else cell("⊘ lapsed", 8, theme.MUTED)
    return [state, cell(stance.claim, width - 20), cell(stance.adr, 9, theme.MUTED)]
