"""Findings as SARIF 2.1.0, with every field that GitHub's code scanning requires."""

import json
import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from adrtui.checks.baseline import baseline_key
from adrtui.model.findings import OFF, RULES, Finding, Report
from adrtui.model.messages import Words
from adrtui.model.names import file_of

_POSITIONS = {rule: at for at, rule in enumerate(RULES)}


def sarif(report: Report, version: str, read: Callable[[str], str]) -> dict[str, Any]:
    """`read` gives a file's text, for the length of the line that a finding is on."""

    @cache
    def lines_of(path: str) -> list[str]:
        return read(path).removeprefix("\ufeff").split("\n")

    results, seen = [], Counter[tuple[str, str, str]]()
    for finding in report.findings:
        seen[baseline_key(finding)] += 1
        line = "".join(lines_of(file_of(finding.path))[finding.line - 1 : finding.line]).rstrip("\r")
        results.append(_result(finding, len(line), seen[baseline_key(finding)]))
    notes = [
        {"level": "note", "message": _message(f"NOT ASSESSED {each.rule}: {each.reason!s}")}
        for each in report.not_assessed
    ]
    run = {
        "tool": {"driver": {"name": "adr", "version": version, "rules": list(map(_rule, RULES))}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _rule(rule: str) -> dict[str, Any]:
    severity, meaning = RULES[rule]
    advice = (
        f"{meaning} Each finding says what to do about it, and `adr check --fix` makes the repairs that are beyond "
        f"doubt. To change how much this rule weighs, set {rule} under check.severity in .adr.toml."
    )
    return {
        "id": rule,
        "shortDescription": _message(meaning),
        "fullDescription": _message(meaning),
        "help": _message(advice),
        "defaultConfiguration": {"enabled": False} if severity == OFF else {"level": severity},
    }


def _result(finding: Finding, line_length: int, occurrence: int) -> dict[str, Any]:
    region = {"startLine": finding.line, "startColumn": 1, "endLine": finding.line, "endColumn": line_length + 1}
    place = {"artifactLocation": {"uri": quote(file_of(finding.path), errors="surrogateescape")}, "region": region}
    # As in the baseline, a finding stays the same one when the text around it moves.
    fingerprint = sha256(json.dumps(baseline_key(finding)).encode()).hexdigest()[:16]
    return {
        "ruleId": finding.rule,
        "ruleIndex": _POSITIONS[finding.rule],
        "level": finding.severity,
        "message": _message(finding.message),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"primaryLocationLineHash": f"{fingerprint}:{occurrence}"},
    }


def _message(words: Words) -> dict[str, str]:
    """Braces would be placeholders (section 3.11.5 of the standard), and brackets a link (3.11.6)."""
    text = str(words).replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text)}
