"""Gathering the evidence for `adr check`, and applying severities and the baseline to what the rules find."""

import json
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

from adrtui.model.errors import Damaged, Unreadable
from adrtui.model.facts import Facts
from adrtui.model.findings import ERROR, OFF, RULES, Finding, NotAssessed, Report, Result
from adrtui.model.log import Log
from adrtui.model.record import UNDECIDED
from adrtui.repository import documents
from adrtui.repository.indexes import unreadable_listings
from adrtui.rules.drift import index
from adrtui.rules.drift.evidence import Evidence
from adrtui.rules.drift.rules import PER_LOG, PER_PROJECT, PROOF

if TYPE_CHECKING:
    from adrtui.repository.repository import Repository

BASELINE = ".adr-baseline.json"
FORMAT = 1


def evidence_of(repository: "Repository", only: Collection[str] | None = None) -> Evidence:
    """For the project as a whole; a log's own index and sections are added to it. `only` narrows it to some files."""
    log = repository.require_log()
    return Evidence(
        log=log,
        facts=repository.facts if only is None else _FactsOnDemand(repository),
        everything=log,
        exists=cache(repository.files.exists),
        artifacts=cache(partial(documents.artifacts, repository)),
        paths=cache(lambda: [path for path in documents.all_files(repository) if repository.files.exists(path)]),
        read=repository.files.search_text,
        only=only,
    )


class _FactsOnDemand(dict[str, Facts]):
    def __init__(self, repository: "Repository") -> None:
        self.repository = repository

    def __missing__(self, path: str) -> Facts:
        from adrtui.formats.record.document import Document
        from adrtui.formats.record.facts import read_facts

        return self.setdefault(path, read_facts(Document(path, self.repository.files.read_or_empty(path))))


def _per_log(repository: "Repository", whole: Evidence) -> Iterator[tuple[str, Evidence]]:
    for folder in repository.folders:
        conventions = repository.conventions(folder)
        log = whole.log if len(repository.folders) == 1 else Log(conventions.records, (folder,))
        yield folder, whole._replace(log=log, listing=repository.index(folder))


def errors(repository: "Repository", only: Collection[str] | None) -> list[Finding]:
    """The errors that a write can cause, with no regard to the baseline."""
    evidence = _per_log(repository, evidence_of(repository, only))
    results = (result for _, each in evidence for rule in PROOF for result in rule(each))
    return [each for each in report(repository, results, use_baseline=False).findings if each.severity == ERROR]


def index_drift(repository: "Repository") -> Iterator[Result]:
    for _, evidence in _per_log(repository, evidence_of(repository, ())):
        yield from index.index_drift(evidence)


def drift(repository: "Repository") -> Iterator[Result]:
    whole = evidence_of(repository)
    for folder, evidence in _per_log(repository, whole):
        conventions = repository.conventions(folder)
        evidence = evidence._replace(required=conventions.required_spellings, demanded=conventions.demands_sections)
        yield from (result for rule in PER_LOG for result in rule(evidence))
        for path, cause in unreadable_listings(repository, folder):
            yield Finding("unreadable", path, 1, f"This may be the index, but it {cause}", "")
    whole = whole._replace(outside_links=partial(documents.links_towards_the_logs, repository))
    try:
        whole = whole._replace(registry=documents.registry(repository), registry_path=repository.config["registry"])
    except Unreadable as error:
        yield Finding("unreadable", repository.config["registry"], 1, f"The registry {error.cause}", "")
    yield from (result for rule in PER_PROJECT for result in rule(whole))
    if repository.config.severities.get("proposed-on-default-branch", OFF) != OFF:
        yield from _proposed_on_default_branch(repository)


def _proposed_on_default_branch(repository: "Repository") -> Iterator[Result]:
    from adrtui.system.git import Git

    git, rule = Git(repository.root), "proposed-on-default-branch"
    branch = git.default_branch()
    commit = branch and (git.commit(f"refs/heads/{branch}") or git.commit(f"refs/remotes/origin/{branch}"))
    if not commit:
        yield NotAssessed(rule, "the default branch is not known")
        return
    merged = {path for folder in repository.folders for path in git.files_at(commit, folder)}
    for record in repository.log.records:
        if record.status in UNDECIDED and record.path in merged:
            cause, line = (
                f"{record.id} is on {branch}, but still {record.status_word}.",
                repository.facts[record.path].status_line,
            )
            yield Finding(rule, record.path, line, cause, f"Run `adr accept {record.id}`, or reject it.")


def report(repository: "Repository", results: Iterable[Result], use_baseline: bool = True) -> Report:
    severities = {rule: severity for rule, (severity, _) in RULES.items()} | repository.config.severities
    kept = [each for each in dict.fromkeys(results) if severities.get(each.rule) != OFF]
    findings = [each._replace(severity=severities[each.rule]) for each in kept if isinstance(each, Finding)]
    known = _read_baseline(repository) if use_baseline else set()
    new = sorted(
        (each for each in findings if _key(each) not in known), key=lambda each: (each.path, each.line, each.rule)
    )
    return Report(new, [each for each in kept if isinstance(each, NotAssessed)], len(findings) - len(new))


def _key(finding: Finding) -> tuple[str, str, str]:
    return finding.rule, finding.path, finding.subject


def baseline_text(findings: Iterable[Finding]) -> str:
    """One finding to a line, so that it merges well."""
    rows = [
        json.dumps(dict(zip(("rule", "path", "subject"), key, strict=True)), ensure_ascii=False)
        for key in sorted(set(map(_key, findings)))
    ]
    return f'{{\n  "format": {FORMAT},\n  "findings": [' + ",".join(f"\n    {row}" for row in rows) + "\n  ]\n}\n"


def _read_baseline(repository: "Repository") -> set[tuple[str, str, str]]:
    if (text := repository.files.read(BASELINE)) is None:
        return set()
    try:
        baseline = json.loads(text.removeprefix("\ufeff"))
        if baseline["format"] > FORMAT:
            raise Damaged(f"{BASELINE} was written by a newer adr. Upgrade adr to use it.")
        return {(each["rule"], each["path"], each["subject"]) for each in baseline["findings"]}
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Damaged(f"{BASELINE} is damaged. Restore it from git, or run `adr check --update-baseline`.") from None
