"""Findings and plans as every face gives them out. Their fields are those of the JSON."""

from typing import NamedTuple

from adrtui.model.findings import Report
from adrtui.model.messages import Display
from adrtui.model.plan import Plan, diff_lines


class FindingView(NamedTuple):
    """One thing that is wrong, and where."""

    rule: str
    severity: str
    """`error` or `warning`."""
    path: str
    line: int
    message: str
    fixable: bool


class NotAssessedView(NamedTuple):
    """A rule that could not run, and why."""

    rule: str
    reason: str


class ReportView(NamedTuple):
    """The result of a check or a review."""

    findings: tuple[FindingView, ...]
    not_assessed: tuple[NotAssessedView, ...]
    baselined: int
    """How many more findings the baseline accepts."""


class ChangeView(NamedTuple):
    """One file that a plan touches."""

    path: str
    action: str
    """`create`, `edit`, `rename` or `delete`."""


def report_view(report: Report, display: Display) -> ReportView:
    findings = (
        FindingView(
            rule=each.rule,
            severity=each.severity,
            path=display.path(each.path),
            line=each.line,
            message=display.words(each.message),
            fixable=each.fixable,
        )
        for each in report.findings
    )
    not_assessed = (NotAssessedView(each.rule, display.words(each.reason)) for each in report.not_assessed)
    return ReportView(tuple(findings), tuple(not_assessed), report.baselined)


def change_views(plan: Plan, display: Display) -> tuple[ChangeView, ...]:
    return tuple(ChangeView(display.path(each.path), each.action) for each in plan.file_changes())


def unified_diff(plan: Plan, display: Display) -> str:
    """A plan's changes as a person reads them in `--dry-run`."""
    lines = []
    for change in plan.file_changes():
        old = "/dev/null" if change.before is None else f"a/{display.path(change.renamed_from or change.path)}"
        new = "/dev/null" if change.after is None else f"b/{display.path(change.path)}"
        lines += [f"--- {old}", f"+++ {new}", *diff_lines(change)]
    return "\n".join(lines)
