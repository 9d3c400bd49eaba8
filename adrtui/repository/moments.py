"""A repository as it was at a revision or on a day. Nothing is checked out."""

from adrtui.model.errors import Misused, NotFound
from adrtui.model.history import Moment
from adrtui.repository.moved_logs import moved_log
from adrtui.repository.repository import Repository
from adrtui.system.git import Git, git_of
from adrtui.system.page_history import shallow_ends
from adrtui.system.trees.git_tree import revision_tree

_MAY_BE_OLDER = "This clone is shallow, and `git fetch --unshallow` gets older commits."


def find_moment(git: Git, asked: str, tip: str = "HEAD") -> Moment:
    """A revision, or else the end of a day on the branch that leads to `tip`.

    Its commit is empty before the first that the clone has.
    """
    git.require("Reading the past")
    if not asked.strip():
        raise Misused("The revision is empty, as it is when a variable is not set. Give one such as v1.2, or a date.")
    if commit := git.commit(asked):
        day = git.text("rev-list", "--no-walk", "--format=%cI", commit, "--").split()[-1][:10]
        return Moment(commit, day, asked)
    from adrtui.formats.dates import find_date

    found = find_date(asked)
    if not found or found.span.of(asked) != asked.strip():
        advice = _MAY_BE_OLDER if shallow_ends(git) else "Check the name, or fetch it."
        raise NotFound(f"The revision {asked} was not found. {advice} Give one revision, or a date as YYYY-MM-DD.")
    if not found.iso:
        raise Misused(found.problem)
    # Only first parents were ever the branch itself. A commit that was merged later was not in force on its own day.
    # The day is the committer's own, so that the answer is the same in every time zone.
    listing = git.text("rev-list", "--first-parent", "--format=%cI", tip, "--").split() if git.commit(tip) else []
    commit = next((each for each, when in zip(listing[1::3], listing[2::3], strict=True) if when[:10] <= found.iso), "")
    return Moment(commit, found.iso, found.iso)


def repository_at(present: Repository, asked: str) -> Repository:
    """Its logs are found as they were then. One that the user named is followed to the place that it had."""
    git = present.tree.git
    moment = find_moment(git, asked)
    if not moment.commit and shallow_ends(git):
        raise NotFound(f"No commit from {moment.date} or before can be seen. {_MAY_BE_OLDER}")
    if not moment.commit:
        raise NotFound(f"Nothing had been committed by {moment.date}. Give a later date.")
    tree = revision_tree(git, moment.commit)
    tree.moment = moment
    past = Repository(tree, present.settings, present.cache.progress)
    named = present.settings.log
    if named and not tree.exists(named) and (moved := moved_log(present, named, git, moment.commit)):
        return past.in_log(moved)
    return past


def as_committed(repository: Repository) -> Repository:
    """The same logs without what has not been committed, where this repository's own commits hold them."""
    git = repository.tree.git
    is_held = all(git_of(git, folder)[0] is git for folder in repository.folders)
    if repository.tree.moment or not is_held or not (commit := git.commit("HEAD")):
        return repository
    return repository.seen_in(revision_tree(git, commit))
