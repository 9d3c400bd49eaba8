"""`check --staged`: what the next commit would hold, judged for the faults that a commit hook should stop."""

from collections.abc import Collection, Iterator

from adrtui.checks.baseline import baseline_key
from adrtui.checks.drift import evidence_of
from adrtui.model.errors import NotFound
from adrtui.model.findings import Finding
from adrtui.model.log import Log
from adrtui.model.messages import Message
from adrtui.model.names import file_of
from adrtui.repository.moved_logs import moved_log
from adrtui.repository.repository import Repository
from adrtui.rules.drift.rules import STAGED
from adrtui.system.git import Git
from adrtui.system.git_dirs import MERGING
from adrtui.system.trees.git_tree import index_tree, revision_tree
from adrtui.system.trees.tree import Version


def staged(repository: Repository, also: Collection[str] = ()) -> Iterator[Finding]:
    """Duplicate numbers and wrong headings in what is staged. A fault that was there before does not count.

    The files in `also` are judged even if nothing is staged for them, and then every fault in them counts.
    """
    git = repository.tree.git
    git.require("--staged")
    if not repository.folders:  # The log may be staged, and gone from the work tree.
        repository = Repository(index_tree(git), repository.settings)
    if not repository.folders:
        return
    now = repository.seen_in(index_tree(git, repository.folders))
    commits = _parents(git)
    parents = [repository.seen_in(revision_tree(git, each, repository.folders)) for each in commits]
    versions, old_versions = _versions(now), _versions(parents[0]) if parents else {}
    changed = {path for path, version in versions.items() if old_versions.get(path) != version}
    if changed:
        known = {baseline_key(each) for parent in parents for each in _staged_rules(parent, changed)}
        for commit, parent in zip(commits, parents, strict=True):
            known.update(_known_before_a_move(now, parent, commit))
        findings = (each for each in _staged_rules(now, changed) if each.path in changed)
        for finding in findings:
            if baseline_key(finding) not in known:
                yield finding._replace(
                    remedy=Message("{remedy} Then stage that with `git add`.", remedy=finding.remedy)
                )
    untouched = set(also).difference(map(file_of, changed))
    if unknown := untouched.intersection(map(file_of, repository.log.by_path if untouched else ())) - set(
        map(file_of, versions)
    ):
        raise NotFound(
            Message("{path:path} is not staged, so it was not checked. Run `git add` first.", path=min(unknown))
        )
    if named := {path for path in versions if file_of(path) in untouched}:
        findings = (each for each in _staged_rules(now, named) if each.path in named)
        yield from (each for each in findings if changed.isdisjoint(each.related))


def _known_before_a_move(now: Repository, parent: Repository, commit: str) -> Iterator[tuple[str, str, str]]:
    """The faults that a log had in its earlier place, by the paths that its files have now."""
    git = now.tree.git
    for folder in now.folders:
        if not parent.records_in(folder) and (place := moved_log(now, folder, git, commit)):
            there = Repository(revision_tree(git, commit), now.settings).in_log(place)
            for finding in _staged_rules(there, set(_versions(there))):
                yield baseline_key(finding._replace(path=folder + finding.path.removeprefix(place)))


def _parents(git: Git) -> list[str]:
    """The commits that the next one follows. Git runs the hook for a clean merge before it writes MERGE_HEAD."""
    merging = [name.removeprefix(MERGING) for name in git.variables if name.startswith(MERGING)]
    return list(filter(None, map(git.commit, ["HEAD", *(merging or ["MERGE_HEAD"])])))


def _versions(repository: Repository) -> dict[str, Version]:
    return {path: version for pages in repository.pages.values() for path, version in pages.items()}


def _staged_rules(repository: Repository, judged: set[str]) -> Iterator[Finding]:
    for folder in repository.folders:
        evidence = evidence_of(repository, judged)._replace(log=Log(repository.records_in(folder), (folder,)))
        for record in evidence.judged:
            if not record.readable:  # Its heading cannot be judged, so it must not pass.
                yield Finding("unreadable", record.path, 1, record.problems[0].text, "")
        for rule in STAGED:
            for finding in rule(evidence):
                if isinstance(finding, Finding):
                    yield finding._replace(line=max(finding.line, repository.log.by_path[finding.path].line))
