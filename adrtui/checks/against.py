"""`check --against`: this tree's numbers and settled records, compared with those of another branch."""

from collections.abc import Iterator
from typing import NamedTuple

from adrtui.checks.rewritten import RULE, rewritten
from adrtui.model.errors import GitFailed, NotFound, Unsupported
from adrtui.model.findings import NotAssessed, Result
from adrtui.model.log import Log
from adrtui.model.messages import Message
from adrtui.model.record import Record
from adrtui.repository.contents import content_of
from adrtui.repository.moved_logs import moved_log
from adrtui.repository.repository import Repository
from adrtui.repository.revisions import find_revision, not_fetched
from adrtui.rules.drift.numbering import added_on_both_sides, number_taken, taken_there
from adrtui.rules.lineage import are_one_record, have_one_title
from adrtui.system.changes import merge_base
from adrtui.system.fetched import Fetched
from adrtui.system.git import Git, git_of
from adrtui.system.page_history import shallow_ends
from adrtui.system.trees.git_tree import revision_tree
from adrtui.text.plain import listed


class _LogThen(NamedTuple):
    repository: Repository
    records: list[Record]
    log: Log
    """The same records with the paths that they would have here."""
    place: str
    """The log's folder at that commit."""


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
        yield from _taken_under_one_name(repository, ours, theirs[folder], at_base.get(folder), ref)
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


def _taken_under_one_name(
    repository: Repository, ours: Log, theirs: _LogThen, at_base: _LogThen | None, ref: str
) -> Iterator[Result]:
    """Where names hold only a number, as `adr-7.md` does, two records with one number are at one path."""
    pairs = added_on_both_sides(ours, theirs.log, at_base.log if at_base else Log([], ()))
    rivals = [(own, other) for own, other in pairs if _are_rivals(repository, own, theirs, other)]
    if at_base:
        yield from (number_taken(own, other, ref) for own, other in rivals)
    elif rivals:
        names = listed(own.name for own, _ in rivals)
        yield NotAssessed(
            "number-taken",
            f"{ref} has another title and text in {names}, and with no merge base that may be an edit or a collision.",
        )


def _are_rivals(repository: Repository, own: Record, theirs: _LogThen, other: Record) -> bool:
    # With no merge base every record comes here, so the titles are compared before any text is read.
    if have_one_title(own.title, other.title) or not (own.readable and other.readable):
        return False
    path_there = theirs.place + other.path.removeprefix(theirs.log.folders[0])
    return not are_one_record(
        own.path,
        content_of(own, repository.document_or_empty(own.path)),
        content_of(other, theirs.repository.document_or_empty(path_there)),
    )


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
        logs[folder] = _LogThen(holder, records, Log(here, (folder,)), place)
    return logs
