"""`check --against`: this tree's numbers and settled records, compared with those of another branch."""

from collections.abc import Iterator
from typing import NamedTuple

from adrtui.checks.rewritten import RULE, rewritten
from adrtui.model.errors import GitFailed, NotFound, Unsupported
from adrtui.model.findings import NotAssessed, Result
from adrtui.model.log import Log
from adrtui.model.messages import Message
from adrtui.model.record import Record
from adrtui.repository.moved_logs import moved_log
from adrtui.repository.repository import Repository
from adrtui.repository.revisions import find_revision, not_fetched
from adrtui.rules.drift.numbering import taken_there
from adrtui.system.changes import merge_base
from adrtui.system.fetched import Fetched
from adrtui.system.git import Git, git_of
from adrtui.system.page_history import shallow_ends
from adrtui.system.trees.git_tree import revision_tree


class _LogThen(NamedTuple):
    repository: Repository
    records: list[Record]
    log: Log
    """The same records with the paths that they would have here."""


def against(repository: Repository, ref: str, offline: bool) -> Iterator[Result]:
    """Records added here whose number another branch has for something else, and settled ones that were rewritten."""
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
    base = merge_base(git, repository.tree.revision, commit)
    if remote:
        try:
            remote.complete({commit, base or commit}, repository.folders, with_files=True)
        except GitFailed as failure:
            raise not_fetched(ref, failure) from None
        git = remote.fetched.git
    theirs = _logs_at(repository, git, commit)
    at_base = theirs if base == commit else _logs_at(repository, git, base) if base else {}
    for folder in repository.folders:
        ours = Log(repository.records_in(folder), (folder,))
        yield from taken_there(ours, theirs[folder].log, at_base[folder].log if base else None, ref)
    if base:
        earlier = {record: each.repository for each in at_base.values() for record in each.records}
        yield from rewritten(repository, earlier, git, base)
    else:
        why = (
            "This clone is shallow, and `git fetch --unshallow` gets it."
            if shallow_ends(git)
            else "They share no commit."
        )
        yield NotAssessed(RULE, f"the commit at which this branch left {ref} was not found. {why}")


def _logs_at(repository: Repository, git: Git, commit: str) -> dict[str, _LogThen]:
    """Each log as a commit has it, wherever that keeps it."""
    there = repository.seen_in(revision_tree(git, commit, repository.folders))
    logs = {}
    for folder in repository.folders:
        holder, place, records = there, folder, there.records_in(folder)
        if not records and (moved := moved_log(repository, folder, git, commit)):
            holder = Repository(revision_tree(git, commit), repository.settings).in_log(moved)
            place, records = moved, holder.log.records
        here = (
            [each._replace(path=folder + each.path.removeprefix(place)) for each in records]
            if place != folder
            else records
        )
        logs[folder] = _LogThen(holder, records, Log(here, (folder,)))
    return logs
