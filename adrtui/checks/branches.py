"""The checks that compare the work tree with git's other trees: what is staged, and another branch."""

from collections.abc import Iterator

from adrtui.checks.baseline import baseline_key
from adrtui.checks.drift import evidence_of
from adrtui.model.errors import GitFailed, NotFound
from adrtui.model.findings import Finding
from adrtui.model.log import Log
from adrtui.repository.repository import Repository
from adrtui.rules.drift.numbering import taken_there
from adrtui.rules.drift.rules import STAGED
from adrtui.system.git import Git
from adrtui.system.remotes import fetch
from adrtui.system.trees.git_tree import index_tree, revision_tree
from adrtui.system.trees.tree import Version


def staged(repository: Repository) -> Iterator[Finding]:
    """Duplicate numbers and wrong headings in what is staged. A fault that was there before does not count."""
    git = repository.tree.git
    git.require("--staged")
    if not repository.folders:
        return
    now = repository.seen_in(index_tree(git, repository.folders))
    before = _at(repository, git, "HEAD") if git.commit("HEAD") else None
    old_versions = _versions(before) if before else {}
    changed = {path for path, version in _versions(now).items() if old_versions.get(path) != version}
    if not changed:
        return
    known = {baseline_key(each) for each in _staged_rules(before, changed)} if before else set()
    for finding in _staged_rules(now, changed):
        if finding.path in changed and baseline_key(finding) not in known:
            yield finding


def _versions(repository: Repository) -> dict[str, Version]:
    return {path: version for pages in repository.pages.values() for path, version in pages.items()}


def _staged_rules(repository: Repository, changed: set[str]) -> Iterator[Finding]:
    for folder in repository.folders:
        evidence = evidence_of(repository, changed)._replace(log=_log_in(repository, folder))
        for rule in STAGED:
            yield from (each for each in rule(evidence) if isinstance(each, Finding))


def against(repository: Repository, ref: str, offline: bool) -> Iterator[Finding]:
    """Records added here whose number another branch has for something else."""
    git = repository.tree.git
    if not offline:
        _fetch_branch(repository, git, ref)
    if not (commit := git.commit(ref)):
        raise NotFound(f"{ref} was not found, so the numbers were not checked. Check the name and the remote.")
    if not repository.folders:
        return
    theirs = _at(repository, git, commit)
    merge_base = git.text("merge-base", "HEAD", commit, may_be_none=True) if git.commit("HEAD") else ""
    base = _at(repository, git, merge_base) if merge_base else None
    for folder in repository.folders:
        at_base = _log_in(base, folder) if base else None
        yield from taken_there(_log_in(repository, folder), _log_in(theirs, folder), at_base, ref)


def _fetch_branch(repository: Repository, git: Git, ref: str) -> None:
    name = ref.removeprefix("refs/remotes/")
    remote = next((each for each in git.remotes() if name.startswith(f"{each}/")), None)
    if not remote:
        return
    branch = name.removeprefix(f"{remote}/")
    refspecs = [] if branch == "HEAD" else [f"+refs/heads/{branch}:refs/remotes/{name}"]
    if cause := fetch(repository.trust, git, remote, *refspecs, seconds=repository.config.timeout):
        raise GitFailed(
            f"Could not fetch {ref} ({cause}), so the numbers were not checked. Check the name, or pass --offline."
        )


def _at(repository: Repository, git: Git, revision: str) -> Repository:
    return repository.seen_in(revision_tree(git, revision, repository.folders))


def _log_in(repository: Repository, folder: str) -> Log:
    return Log(repository.records_in(folder), (folder,))
