"""The decisions in force as short Markdown, for a coding agent or a newcomer. Every decision is a quotation."""

from collections.abc import Sequence
from typing import NamedTuple

from adrtui.formats.brief_block import BriefOptions
from adrtui.model.errors import Misused
from adrtui.model.findings import NotAssessed
from adrtui.model.log import href_to
from adrtui.model.messages import Display
from adrtui.model.record import Record, Status
from adrtui.publishing.escaping import as_code, as_quotation
from adrtui.publishing.results import NotAssessedView
from adrtui.publishing.standing import has_unknown_standing, later_changes
from adrtui.publishing.view import RecordView, record_view
from adrtui.repository.repository import Repository
from adrtui.text.markups import MARKDOWN
from adrtui.text.plain import counted, listed

_MOST_CHANGES = 3


class BriefView(NamedTuple):
    """The decisions in force, in the records' own words."""

    text: str
    decisions: tuple[RecordView, ...]
    """Those that the text has."""
    left_out: int
    """How many more did not fit the budget."""
    not_assessed: tuple[NotAssessedView, ...]


def brief(repository: Repository, options: BriefOptions, page: str, display: Display) -> BriefView:
    """`page` is the file that the links lead from, and need not exist."""
    log = repository.log_with_reaches()
    if options.paths:
        candidates, not_assessed = _bearing_on(repository, options.paths)
    else:
        # The decisions that others build on matter most, and then the newest.
        candidates = sorted(log.records, key=lambda each: len(log.incoming(each)))[::-1]
        not_assessed = []
    in_force = [each for each in candidates if each.status is Status.ACCEPTED]
    if unknown := list(filter(has_unknown_standing, candidates)):
        not_assessed.append(NotAssessed("status", _why_unknown(unknown)))

    items = {each: _item(repository, each, page) for each in in_force}
    opening = _opening(options.paths, has_decisions=bool(in_force))
    count = _how_many_fit(list(items.values()), opening, len(unknown), options.budget)
    chosen = set(in_force[:count])
    shown = [each for each in log.records if each in chosen]
    parts = [opening, "\n".join(items[each] for each in shown), _closing(len(in_force) - count, len(unknown))]
    return BriefView(
        text="\n\n".join(filter(None, parts)),
        decisions=tuple(record_view(log, each, repository.decision_of(each)) for each in shown),
        left_out=len(in_force) - count,
        not_assessed=tuple(NotAssessedView(each.rule, display.words(each.reason)) for each in not_assessed),
    )


def _bearing_on(repository: Repository, paths: Sequence[str]) -> tuple[list[Record], list[NotAssessed]]:
    """The strongest ties first. Where code cites a retired record, what stands in its place bears on that code."""
    from adrtui.checks.decisions_for import decisions_for
    from adrtui.publishing.ties import by_decision

    answers = decisions_for(repository, paths)
    direct, _ = by_decision(answers)
    records = [one for each in direct for one in (each.record, *repository.log.successors(each.record))]
    return list(dict.fromkeys(records)), [each for each in answers.not_assessed if each.rule != "commit"]


def _why_unknown(records: Sequence[Record]) -> str:
    names = ", ".join(each.id for each in records[:5]) + (", …" if len(records) > 5 else "")
    said = f"{counted(len(records), 'record has', 'records have')} no status that adr knows ({names})"
    if not any(each.states_no_status for each in records):
        return said
    return f'{said}. If a record with none is in force, set `default_status = "accepted"` in .adr.toml'


def _opening(paths: Sequence[str], has_decisions: bool) -> str:
    subject = f" for {listed(map(as_code, paths))}" if paths else ""
    if not has_decisions:
        return f"## Decisions in force{subject}\n\nNo accepted record {'bears on this' if paths else 'is in the log'}."
    return f"## Decisions in force{subject}\n\nThe words are each record's own. Read it before you depart from it."


def _item(repository: Repository, record: Record, page: str) -> str:
    link = MARKDOWN.link(record.id, href_to(record, page))
    title = f" {as_quotation(record.title)}" if record.titled else ""
    decision = repository.decision_of(record)
    quoted = f": “{as_quotation(decision)}”" if decision else ""
    changes = [f"{words} {as_quotation(by.id)}" for words, by in later_changes(repository.log, record)]
    if len(changes) > _MOST_CHANGES:
        changes[_MOST_CHANGES:] = [f"and {len(changes) - _MOST_CHANGES} more"]
    remark = f" ({'; '.join(changes)})" if changes else ""
    return f"- {link}{title}{quoted}{remark}"


def _closing(left_out: int, unknown: int) -> str:
    sentences = []
    if left_out:
        sentences.append(f"{counted(left_out, 'decision is', 'decisions are')} left out for length.")
    if unknown:
        sentences.append(f"{counted(unknown, 'record is', 'records are')} left out for having no known status.")
    return " ".join(sentences)


def _how_many_fit(items: Sequence[str], opening: str, unknown: int, budget: int | None) -> int:
    """The budget counts every word that is printed, as `wc -w` does."""
    lengths = [len(each.split()) for each in items]
    whole = len(f"{opening} {_closing(0, unknown)}".split()) + sum(lengths)
    if budget is None or whole <= budget:
        return len(items)
    used = len(f"{opening} {_closing(len(items), unknown)}".split())
    if used > budget:
        raise Misused(f"A budget of {counted(budget, 'word')} holds no brief. Give at least {min(used, whole)}.")
    count = 0
    while used + lengths[count] <= budget:
        used += lengths[count]
        count += 1
    return count
