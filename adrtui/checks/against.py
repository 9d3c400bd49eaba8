"""`check --against`: the numbers of this work tree, compared with those of another branch."""

import re
from collections.abc import Iterator
from contextlib import suppress

from adrtui.model.errors import GitFailed, NotFound, Unsupported
from adrtui.model.findings import Finding
from adrtui.model.log import Log
from adrtui.model.messages import Message
from adrtui.repository.moved_logs import moved_log
from adrtui.repository.repository import Repository
from adrtui.rules.drift.numbering import taken_there
from adrtui.system.fetched import Fetched
from adrtui.system.fetching import Remote
from adrtui.system.git import Git, git_of
from adrtui.system.trees.git_tree import revision_tree

_REVISION = r"(?s)(?:(?:refs/)?remotes/)?(?P<name>[^~^]*+)(?P<steps>.*)"
"""As in `origin/main` and `refs/remotes/origin/main~2`."""


def against(repository: Repository, ref: str, offline: bool) -> Iterator[Finding]:
    """Records added here whose number another branch has for something else."""
    repository.tree.git.require("--against")
    for folder in repository.folders:
        if git_of(repository.tree.git, folder)[0] is not repository.tree.git:
            raise Unsupported(
                Message(
                    "{log:path} is a git repository of its own, which {ref} does not hold. Run the check inside it.",
                    log=folder,
                    ref=ref,
                )
            )
    remote, revision = _fetch(repository, ref, offline)
    git = Fetched(repository.tree.git).git
    if not (commit := git.commit(revision)):
        raise NotFound(f"{ref} was not found, so the numbers were not checked. Check the name and the remote.")
    if not repository.folders:
        return
    base = git.text("merge-base", "HEAD", commit, may_be_none=True) if git.commit("HEAD") else ""
    if remote:
        try:
            remote.complete({commit, base or commit}, repository.folders, with_files=True)
        except GitFailed as failure:
            raise _not_fetched(ref, failure) from None
        git = remote.fetched.git
    theirs = _logs_at(repository, git, commit)
    at_base = _logs_at(repository, git, base) if base else {}
    for folder in repository.folders:
        ours = Log(repository.records_in(folder), (folder,))
        yield from taken_there(ours, theirs[folder], at_base.get(folder), ref)


def _fetch(repository: Repository, ref: str, offline: bool) -> tuple[Remote | None, str]:
    """The remote that was reached, if `ref` is a branch of one, and the revision that `ref` now stands for."""
    git = repository.tree.git
    if re.search(r"(?i)@\{(?:u|upstream|push)\}$", ref):
        ref = git.text("rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", ref)
    named, steps = re.findall(_REVISION, ref)[0]
    names = [each for each in git.remotes() if f"{named}/".startswith(f"{each}/")]
    if not names or "@{" in named or (named in names and git.commit(f"refs/heads/{named}")):
        return None, ref
    name = max(names, key=len)
    branch = "HEAD" if named == name else named[len(name) + 1 :]
    if offline:
        return None, _newest_known(git, name, branch, ref.removesuffix(steps)) + steps
    try:
        remote = Remote(repository.trust, git, name, repository.config.timeout)
        if tip := remote.look(branches_only=branch != "HEAD").branches.get(branch):
            remote.fetch([tip])
    except GitFailed as failure:
        raise _not_fetched(ref, failure) from None
    if not tip:
        raise GitFailed(f"Could not fetch {ref}, since {name} has no branch “{branch}”. The numbers were not checked.")
    seen = remote.fetched.seen(name)
    with suppress(OSError):  # It only serves a later --offline.
        remote.fetched.remember(name, seen._replace(branches=seen.branches | {branch: tip}))
    return remote, tip + steps


def _newest_known(git: Git, remote: str, branch: str, ref: str) -> str:
    """Offline, the user's own ref counts, unless adr has fetched the branch further."""
    fetched = Fetched(git)
    tip = fetched.seen(remote).branches.get(branch)
    if not tip or not fetched.git.commit(tip):
        return ref
    own = git.commit(ref)
    return tip if not own or fetched.git.text("merge-base", own, tip, may_be_none=True) == own else ref


def _not_fetched(ref: str, failure: GitFailed) -> GitFailed:
    return GitFailed(
        f"Could not fetch {ref} ({failure}), so the numbers were not checked. --offline uses what was fetched before."
    )


def _logs_at(repository: Repository, git: Git, commit: str) -> dict[str, Log]:
    """Each log as a commit has it. One that has another place there is given the paths that it would have here."""
    there = repository.seen_in(revision_tree(git, commit, repository.folders))
    logs = {}
    for folder in repository.folders:
        records = there.records_in(folder)
        if not records and (moved := moved_log(repository, folder, git, commit)):
            elsewhere = Repository(revision_tree(git, commit), repository.settings).in_log(moved)
            records = [each._replace(path=folder + each.path.removeprefix(moved)) for each in elsewhere.log.records]
        logs[folder] = Log(records, (folder,))
    return logs
