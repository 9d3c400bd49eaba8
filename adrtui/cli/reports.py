"""Findings as text, JSON, annotations for a forge, and SARIF."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from adrtui import __version__
from adrtui.cli.context import Context
from adrtui.cli.streams import print_json, print_note, print_result
from adrtui.model.findings import ERROR, WARNING, NotAssessed, Report
from adrtui.publishing.results import FindingView, ReportView, report_view
from adrtui.text.plain import counted

if TYPE_CHECKING:
    from adrtui.publishing.annotations import Annotation


def print_report(context: Context, report: Report, form: str, more: dict[str, Any] | None = None) -> None:
    """Print the findings as `text`, `json`, `github`, `gitlab` or `sarif`. `more` holds further JSON fields."""
    view = report_view(report, context.display)
    if form == "json":
        findings = [each._asdict() for each in view.findings]
        not_assessed = [each._asdict() for each in view.not_assessed]
        print_json({"findings": findings, "not_assessed": not_assessed, "baselined": view.baselined, **(more or {})})
    elif form == "sarif":
        from adrtui.publishing.sarif import sarif

        print_json(sarif(report, __version__, context.repository.tree.read_or_empty))
    else:
        if form in ("github", "gitlab"):
            from adrtui.publishing.annotations import of_findings

            print_annotations(of_findings(report.findings), form)
        elif view.findings:
            print_result("\n".join(map(_text_line, view.findings)))
        print_not_assessed(context, report.not_assessed)
        print_note(_summary(view))


def print_annotations(annotations: "Iterable[Annotation]", form: str) -> None:
    from adrtui.publishing.annotations import code_quality, github_command

    if form == "gitlab":
        print_json(code_quality(annotations))
    elif commands := list(map(github_command, annotations)):
        print_result("\n".join(commands))


def _text_line(finding: FindingView) -> str:
    return f"{finding.path}:{finding.line}: {finding.severity} {finding.rule}: {finding.message}"


def print_not_assessed(context: Context, not_assessed: Iterable[NotAssessed]) -> None:
    by_reason = defaultdict(list)
    for rule, reason, unused in not_assessed:
        if not unused or getattr(context.arguments, "verbose", False):
            by_reason[context.display.words(reason)].append(rule)
    for reason, rules in by_reason.items():
        print_note(f"NOT ASSESSED {', '.join(rules)}: {reason}")


def _summary(report: ReportView) -> str:
    counts = Counter(each.severity for each in report.findings)
    parts = [f"{counted(counts[ERROR], 'error')}, {counted(counts[WARNING], 'warning')}" if counts else "No findings"]
    if report.baselined:
        parts.append(f"{report.baselined} more in the baseline")
    if fixable := sum(each.fixable for each in report.findings):
        parts.append(f"`adr check --fix` repairs {fixable}")
    return "; ".join(parts) + "."
