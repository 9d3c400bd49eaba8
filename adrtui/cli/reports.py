"""Findings as text, JSON, GitHub annotations and SARIF."""

from collections import Counter, defaultdict
from typing import Any

from adrtui import __version__
from adrtui.cli.context import Context
from adrtui.cli.streams import print_json, print_note, print_result
from adrtui.model.findings import ERROR, WARNING, Report
from adrtui.model.messages import Display
from adrtui.publishing.results import FindingView, ReportView, report_view
from adrtui.text.plain import counted


def print_report(context: Context, report: Report, form: str, more: dict[str, Any] | None = None) -> None:
    """Print the findings as `text`, `json`, `github` or `sarif`. `more` holds further JSON fields."""
    # Forges want paths from the repository's root, wherever the command ran.
    view = report_view(report, Display() if form in ("github", "sarif") else context.display)
    if form == "json":
        findings = [each._asdict() for each in view.findings]
        not_assessed = [each._asdict() for each in view.not_assessed]
        print_json({"findings": findings, "not_assessed": not_assessed, "baselined": view.baselined, **(more or {})})
    elif form == "sarif":
        from adrtui.publishing.sarif import sarif

        print_json(sarif(report, __version__, context.repository.tree.read_or_empty))
    else:
        if view.findings:
            line_for = _github_annotation if form == "github" else _text_line
            print_result("\n".join(line_for(each) for each in view.findings))
        _print_not_assessed(context, report)
        print_note(_summary(view))


def _text_line(finding: FindingView) -> str:
    return f"{finding.path}:{finding.line}: {finding.severity} {finding.rule}: {finding.message}"


def _print_not_assessed(context: Context, report: Report) -> None:
    by_reason = defaultdict(list)
    for rule, reason, unused in report.not_assessed:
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


def _github_annotation(finding: FindingView) -> str:
    def escaped(text: str, letters: str) -> str:
        return "".join(f"%{ord(each):02X}" if each in letters else each for each in text)

    path, message = escaped(finding.path, "%\r\n:,"), escaped(finding.message, "%\r\n")
    return f"::{finding.severity} file={path},line={finding.line},title={finding.rule}::{message}"
