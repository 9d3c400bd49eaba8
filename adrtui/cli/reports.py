"""Findings as text, JSON, GitHub annotations and SARIF."""

from collections import Counter, defaultdict
from typing import Any

from adrtui import __version__
from adrtui.cli.context import Context, print_json, print_note, print_result
from adrtui.model.findings import ERROR, RULES, WARNING, Finding, Report
from adrtui.text.plain import counted


def print_report(context: Context, report: Report, form: str, more: dict[str, Any] | None = None) -> None:
    shown, words = context.display_path, context.display.words
    if form == "json":
        findings = [
            {
                "rule": each.rule,
                "severity": each.severity,
                "path": shown(each.path),
                "line": each.line,
                "message": words(each.message),
                "fixable": each.fixable,
            }
            for each in report.findings
        ]
        print_json(
            {
                "findings": findings,
                "not_assessed": [{"rule": each.rule, "reason": words(each.reason)} for each in report.not_assessed],
                "baselined": report.baselined,
                **(more or {}),
            }
        )
        return
    if form == "sarif":
        print_json(_sarif(report))
        return
    lines = [
        _annotation(each)
        if form == "github"
        else f"{shown(each.path)}:{each.line}: {each.severity} {each.rule}: {words(each.message)}"
        for each in report.findings
    ]
    if lines:
        print_result("\n".join(lines))
    by_reason = defaultdict(list)
    for rule, reason, unused in report.not_assessed:
        if not unused or getattr(context.arguments, "verbose", False):
            by_reason[words(reason)].append(rule)
    for reason, rules in by_reason.items():
        print_note(f"NOT ASSESSED {', '.join(rules)}: {reason}")
    counts, fixable = Counter(each.severity for each in report.findings), sum(each.fixable for each in report.findings)
    summary = f"{counted(counts[ERROR], 'error')}, {counted(counts[WARNING], 'warning')}" if lines else "No findings"
    print_note(
        summary
        + (f"; {report.baselined} more in the baseline" if report.baselined else "")
        + (f"; `adr check --fix` repairs {fixable}" if fixable else "")
        + "."
    )


def _annotation(finding: Finding) -> str:
    """Paths are from the repository's root, as GitHub wants them."""

    def escaped(text: str, letters: str) -> str:
        return "".join(f"%{ord(each):02X}" if each in letters else each for each in text)

    path, message = escaped(finding.path, "%\r\n:,"), escaped(str(finding.message), "%\r\n")
    return f"::{finding.severity} file={path},line={finding.line},title={finding.rule}::{message}"


def _sarif(report: Report) -> dict[str, Any]:
    from urllib.parse import quote

    rules = [{"id": rule, "shortDescription": {"text": meaning}} for rule, (_, meaning) in RULES.items()]
    results = [
        {
            "ruleId": each.rule,
            "level": each.severity,
            "message": {"text": str(each.message)},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(each.path, errors="surrogateescape")},
                        "region": {"startLine": each.line},
                    }
                }
            ],
        }
        for each in report.findings
    ]
    notes = [
        {"level": "note", "message": {"text": f"NOT ASSESSED {rule}: {reason!s}"}}
        for rule, reason, _ in report.not_assessed
    ]
    run = {
        "tool": {"driver": {"name": "adr", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
