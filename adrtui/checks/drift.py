"""Gathering the evidence for `adr check`, and applying severities and the baseline to what the rules find."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property, partial

from adrtui.checks.baseline import is_excused, read_baseline
from adrtui.model.errors import Unreadable
from adrtui.model.facts import Facts
from adrtui.model.findings import ERROR, OFF, RULES, WARNING, Finding, NotAssessed, Report, Result
from adrtui.model.log import Log
from adrtui.model.messages import advice
from adrtui.model.names import file_of, is_section
from adrtui.model.record import UNDECIDED
from adrtui.repository import documents
from adrtui.repository.indexes import unreadable_listings
from adrtui.repository.repository import Repository
from adrtui.rules.drift import index
from adrtui.rules.drift.evidence import Evidence
from adrtui.rules.drift.rules import PER_LOG, PER_PROJECT, PROOF
from adrtui.system.trees.tree import Tree


def evidence_of(repository: Repository, only: Collection[str] | None = None) -> Evidence:
    """What the rules may look at, less each log's own index and sections. `only` narrows it to some files."""
    log = repository.log
    return Evidence(
        log=log,
        facts=repository.facts if only is None else _FactsOnDemand(repository),
        everything=log,
        exists=cache(repository.tree.exists_as_spelled),
        artifacts=cache(partial(documents.artifacts, repository)),
        paths=_Searched(repository.tree).paths_for,
        read=repository.tree.search_text,
        outside_links=partial(documents.links_towards_the_logs, repository),
        only=only,
    )


class _Searched:
    """The files that a Confirmation looks at. Only a glob that starts inside a submodule reaches into that."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    @cached_property
    def _paths(self) -> list[str]:
        return [path for path in self._tree.all_files(exactly=True) if self._tree.exists(path)]

    def paths_for(self, glob: str) -> list[str]:
        above = [glob[:at] for at, letter in enumerate(glob) if letter == "/"]
        # Git lists a submodule as one path, and nothing under it.
        submodule = next((each for each in above if each in self._paths and self._tree.is_folder(each)), None)
        if not submodule:
            return self._paths
        if not (inside := self._tree.walk(submodule)):
            raise Unreadable(submodule, "is a submodule that is not checked out.")
        return inside


class _FactsOnDemand(dict[str, Facts]):
    """Facts that are read when a rule first asks for them, since judging a few files needs few."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository

    def __missing__(self, path: str) -> Facts:
        self[path] = self._repository.facts_of(path)
        return self[path]


def _per_log(repository: Repository, whole: Evidence) -> Iterator[tuple[str, Evidence]]:
    for folder in repository.folders:
        conventions = repository.conventions(folder)
        log = whole.log if len(repository.folders) == 1 else Log(conventions.records, (folder,))
        yield folder, whole._replace(log=log, listing=repository.index(folder))


def write_errors(repository: Repository, only: Collection[str] | None) -> list[Finding]:
    """The errors that a write can cause, with no regard to the baseline."""
    evidence = _per_log(repository, evidence_of(repository, only))
    results = (result for _, each in evidence for rule in PROOF for result in rule(each))
    return [each for each in report_of(repository, results, use_baseline=False).findings if each.severity == ERROR]


def find_index_drift(repository: Repository) -> Iterator[Result]:
    """What the rules about the index find."""
    repository.require_log()
    for _, evidence in _per_log(repository, evidence_of(repository, ())):
        yield from index.index_drift(evidence)


def find_drift(repository: Repository, newcomers: Collection[str] = ()) -> Iterator[Result]:
    """What every rule finds in one tree, before severities and the baseline."""
    repository.facts  # noqa: B018 - reading these first gives the records too, from one scan of each file
    repository.require_log()
    whole = evidence_of(repository)._replace(newcomers=newcomers)
    for folder, evidence in _per_log(repository, whole):
        conventions = repository.conventions(folder)
        evidence = evidence._replace(required=conventions.required_spellings, demanded=conventions.demands_sections)
        yield from (result for rule in PER_LOG for result in rule(evidence))
        if one_file := repository.one_file(folder):
            from adrtui.rules.drift.anchors import dead_anchors

            yield from dead_anchors(whole.log, one_file.page)
        for path, cause in unreadable_listings(repository, folder):
            yield Finding("unreadable", path, 1, f"This may be the index, but it {cause}", "")
    try:
        whole = whole._replace(registry=documents.registry(repository), registry_path=repository.config.registry)
    except Unreadable as error:
        yield Finding("unreadable", repository.config.registry, 1, f"The registry {error.cause}", "")
    yield from (result for rule in PER_PROJECT for result in rule(whole))
    if repository.config.severities.get("proposed-on-default-branch", OFF) != OFF:
        yield from _proposed_on_default_branch(repository)


def _proposed_on_default_branch(repository: Repository) -> Iterator[Result]:
    from adrtui.system.trees.git_tree import revision_tree

    git, rule = repository.tree.git, "proposed-on-default-branch"
    branch = git.default_branch()
    commit = branch and (git.commit(f"refs/heads/{branch}") or git.commit(f"refs/remotes/origin/{branch}"))
    if not commit:
        yield NotAssessed(rule, "the default branch is not known")
        return
    there = repository.seen_in(revision_tree(git, commit, repository.folders))
    merged = {path for pages in there.pages.values() for path in pages}
    for record in repository.log.records:
        if record.status in UNDECIDED and record.path in merged:
            cause, line = (
                f"{record.id} is on {branch}, but still {record.status_word}.",
                repository.facts[record.path].status_line,
            )
            yield Finding(
                rule,
                record.path,
                line,
                cause,
                advice(
                    f"Run `adr accept {record.argument}`, or reject it.",
                    "{accept} accepts it, and {reject} rejects it.",
                ),
            )


def report_of(repository: Repository, results: Iterable[Result], use_baseline: bool = True) -> Report:
    """Give each finding its severity, and leave out those that are turned off or in the baseline."""
    severities = {rule: severity for rule, (severity, _) in RULES.items()} | dict(repository.config.severities)
    known = read_baseline(repository.tree) if use_baseline else set()
    findings, not_assessed, baselined, turned_off = [], [], [], []
    for result in dict.fromkeys(results):
        severity = severities.get(result.rule, WARNING)
        if isinstance(result, NotAssessed):
            if severity != OFF:
                not_assessed.append(result)
        elif severity == OFF:
            turned_off.append(result)
        elif known and is_excused(result, known):
            baselined.append(result)
        else:
            # A finding about a whole record is on its first line, which in a one-file log is not the file's.
            record = repository.log.by_path.get(result.path) if result.line == 1 and is_section(result.path) else None
            findings.append(result._replace(severity=severity, line=max(result.line, record.line if record else 0)))
    findings.sort(key=lambda each: (file_of(each.path), each.line, each.rule))
    return Report(findings, not_assessed, hidden=[*baselined, *turned_off], baselined=len(baselined))
