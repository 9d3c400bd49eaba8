"""`check --against`: the numbers of this work tree, compared with those of another branch."""

from collections.abc import Iterator

from adrtui.model.errors import GitFailed, NotFound, Unsupported
from adrtui.model.findings import Finding
from adrtui.model.log import Log
from adrtui.model.messages import Message
from adrtui.repository.moved_logs import moved_log
from adrtui.repository.repository import Repository
from adrtui.repository.revisions import find_revision, not_fetched
from adrtui.rules.drift.numbering import taken_there
from adrtui.system.fetched import Fetched
from adrtui.system.git import Git, git_of
from adrtui.system.trees.git_tree import revision_tree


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
    remote, revision = find_revision(repository, ref, offline)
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
            raise not_fetched(ref, failure) from None
        git = remote.fetched.git
    theirs = _logs_at(repository, git, commit)
    at_base = _logs_at(repository, git, base) if base else {}
    for folder in repository.folders:
        ours = Log(repository.records_in(folder), (folder,))
        yield from taken_there(ours, theirs[folder], at_base.get(folder), ref)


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
