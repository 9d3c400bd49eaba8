"""`adr for --diff` and `--staged`: what a change touches, and the decisions that bear on that."""

import re

from adrtui.checks.decisions_for import Answers, decisions_for_changes
from adrtui.checks.related import unmentioned
from adrtui.formats.one_file import read_one_file
from adrtui.model.code import ChangedFile
from adrtui.model.errors import GitFailed, Misused, NotFound, Unsupported
from adrtui.model.findings import NotAssessed
from adrtui.model.record import RETIRED, UNDECIDED, Record
from adrtui.repository.repository import Repository
from adrtui.repository.revisions import find_revision
from adrtui.system.changes import changes_since, merge_base, staged_changes
from adrtui.system.fetched import Fetched
from adrtui.system.git import Git
from adrtui.system.trees.git_tree import index_tree

_MOST_PROPOSALS = 10
"""A change that adds more is bringing in a whole log."""


def decisions_for_staged(repository: Repository, with_retired: bool = False) -> Answers:
    """Both the files and the records are read as they are staged."""
    git = repository.tree.git
    git.require("--staged")
    _require_the_present(repository)
    repository.require_log()
    head = git.commit("HEAD")
    staged = repository.seen_in(index_tree(git))
    if not any(map(staged.tree.exists, staged.folders)):
        staged = repository  # The log itself has not been added yet.
    return _answers(staged, git, head, staged_changes(git, head), with_retired)


def decisions_for_diff(repository: Repository, ref: str, with_retired: bool = False) -> Answers:
    """For what has changed here since this branch left `ref`. A remote is reached only for a ref that is not known."""
    repository.tree.git.require("--diff")
    _require_the_present(repository)
    ref = re.sub(r"\.{2,3}(?:HEAD|@)?$", "", ref)
    if ".." in ref:
        raise Misused("--diff compares this branch with one other. Name only that one, as in --diff main.")
    commit = _commit(repository, ref, offline=True) or _commit(repository, ref, offline=False)
    if not commit:
        raise NotFound(f"{ref} was not found, so there is nothing to compare with. Check the name, or fetch it.")
    git = Fetched(repository.tree.git).git
    base = merge_base(git, "HEAD", commit)
    answers = _answers(repository, git, base or commit, changes_since(git, base or commit), with_retired)
    if not base:
        reason = f"no commit is shared with {ref} here, as in a shallow clone, so its own changes may be listed too"
        answers.not_assessed.append(NotAssessed("merge-base", reason))
    return answers


def _require_the_present(repository: Repository) -> None:
    if repository.tree.revision != "HEAD":
        raise Unsupported("A change is compared with the work tree, and a revision is open. Name its files instead.")


def _commit(repository: Repository, ref: str, offline: bool) -> str:
    _, revision = find_revision(repository, ref, offline)
    return Fetched(repository.tree.git).git.commit(revision)


def _answers(repository: Repository, git: Git, base: str, changes: list[ChangedFile], with_retired: bool) -> Answers:
    # Git takes these names one to a line.
    deleted = [each.path for each in changes if each.action == "deleted" and each.path.isprintable()]
    texts, unread = {}, []
    try:
        for path, data in zip(deleted, git.objects([f"{base}:{path}" for path in deleted]), strict=True):
            texts[path] = (data or b"").decode(errors="replace")
    except GitFailed as failure:
        unread.append(NotAssessed("cited", f"the deleted files could not be read: {failure}"))
    answers = decisions_for_changes(repository, changes, texts, with_retired)
    close = ((each, unmentioned(repository, each)) for each in _proposals(repository, git, base, changes))
    proposals = [(record, matches) for record, matches in close if matches]
    return answers._replace(not_assessed=[*answers.not_assessed, *unread], proposals=proposals)


def _proposals(repository: Repository, git: Git, base: str, changes: list[ChangedFile]) -> list[Record]:
    """The records that a change adds, whatever status they come with, and the undecided ones that it edits."""
    found = []
    for change in changes:
        if (record := repository.log.by_path.get(change.path)) and (
            change.action == "added" or record.status in UNDECIDED
        ):
            found.append(record)
        elif change.path in repository.folders:  # The log is this one file.
            before = next(git.objects([f"{base}:{change.renamed_from or change.path}"]), None) if base else None
            old = read_one_file(change.path, (before or b"").decode(errors="replace"))
            for each in repository.records_in(change.path):
                section = old.sections.get(each.path)
                is_edited = section and old.text_of(section).split() != repository.text_or_empty(each.path).split()
                if not section or (is_edited and each.status in UNDECIDED):
                    found.append(each)
    return [each for each in found if each.status not in RETIRED][:_MOST_PROPOSALS]
