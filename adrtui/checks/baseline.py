"""The findings that a team has accepted for now, so that only new ones fail."""

import json
from collections.abc import Container, Iterable

from adrtui.model.errors import Damaged
from adrtui.model.findings import Finding
from adrtui.model.names import OTHER_ABBREVIATIONS
from adrtui.system.trees.tree import Tree
from adrtui.text.patterns import lazy_pattern

BASELINE = ".adr-baseline.json"


FORMAT = 1
_OTHER_ID = lazy_pattern(rf"\b(?:{'|'.join(OTHER_ABBREVIATIONS).upper()})[-_]?(?=\d++(?![\w.-]))")


def baseline_key(finding: Finding) -> tuple[str, str, str]:
    """What a finding is known by. It holds no line number, so moving text does not change it."""
    return finding.rule, finding.path, finding.subject


def is_excused(finding: Finding, known: Container[tuple[str, str, str]]) -> bool:
    """A baseline that an older adr wrote has `ADR-007` for the record whose id is `DR007`."""
    older_subject = _OTHER_ID.sub("ADR-", finding.subject)
    return baseline_key(finding) in known or baseline_key(finding._replace(subject=older_subject)) in known


def baseline_text(findings: Iterable[Finding]) -> str:
    """One finding to a line, so that it merges well."""
    rows = [
        json.dumps(dict(zip(("rule", "path", "subject"), key, strict=True)), ensure_ascii=False)
        for key in sorted(set(map(baseline_key, findings)))
    ]
    return f'{{\n  "format": {FORMAT},\n  "findings": [' + ",".join(f"\n    {row}" for row in rows) + "\n  ]\n}\n"


def read_baseline(tree: Tree) -> set[tuple[str, str, str]]:
    """The keys of the accepted findings."""
    if (text := tree.read(BASELINE)) is None:
        return set()
    try:
        baseline = json.loads(text.removeprefix("\ufeff"))
        if baseline["format"] > FORMAT:
            raise Damaged(f"{BASELINE} was written by a newer adr. Upgrade adr to use it.")
        return {(each["rule"], each["path"], each["subject"]) for each in baseline["findings"]}
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Damaged(f"{BASELINE} is damaged. Restore it from git, or run `adr check --update-baseline`.") from None
