"""The files that a branch or the git index changes, found without running the repository's filters."""

import os

from adrtui.model.code import ChangedFile
from adrtui.system.git import Git
from adrtui.system.history import Entry, staged_entries


def staged_changes(git: Git, base: str) -> list[ChangedFile]:
    """How the git index differs from a commit. Before the first commit, `base` is empty."""
    entries = staged_entries(git, base or git.text("hash-object", "-t", "tree", "--stdin"))
    return sorted(map(_changed, entries))


def changes_since(git: Git, base: str) -> list[ChangedFile]:
    """How the tracked files differ from a commit, whether or not that is committed or staged yet."""
    changed = {each.path: each for each in staged_changes(git, base)}
    # To compare a file's content, git would pass it through whatever filter the config names.
    keys = git.paths("config", "-z", "--name-only", "--list")
    off = [key for key in keys if key.startswith("filter.") and key.endswith((".clean", ".process", ".required"))]
    given = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    settings = {"GIT_CONFIG_COUNT": str(given + len(off))}
    for at, key in enumerate(off, given):
        settings |= {f"GIT_CONFIG_KEY_{at}": key, f"GIT_CONFIG_VALUE_{at}": ""}
    unfiltered = Git(git.root, {**git.variables, **settings}) if off else git
    deleted = set(git.paths("ls-files", "-z", "--deleted"))
    for path in unfiltered.paths("ls-files", "-z", "--modified"):
        if path in deleted:
            changed[path] = ChangedFile(path, "deleted")
        else:
            changed.setdefault(path, ChangedFile(path, "modified"))
    return sorted(changed.values())


def _changed(entry: Entry) -> ChangedFile:
    if entry.status == "R":
        return ChangedFile(entry.path, "renamed", entry.renamed_from)
    if entry.status == "A":
        return ChangedFile(entry.path, "added")
    return ChangedFile(entry.path, "deleted" if entry.status == "D" else "modified")


def merge_base(git: Git, tip: str, commit: str) -> str:
    """The commit at which two lines of work parted, or nothing."""
    if not git.commit(tip):
        return ""
    # While a merge is under way, the work tree holds what both of its sides have.
    merging = git.commit("MERGE_HEAD") if tip == "HEAD" else ""
    if base := git.text("merge-base", commit, tip, *filter(None, [merging]), may_be_none=True):
        return base
    # CI often checks out one commit with no history. It still names its parents, and the other branch may hold one.
    heading = git.text("cat-file", "commit", tip).partition("\n\n")[0]
    parents = git.existing(line.split()[1] for line in heading.splitlines() if line.startswith("parent "))
    return git.text("merge-base", commit, *parents, may_be_none=True) if parents else ""
