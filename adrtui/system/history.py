"""One pass over git's history, for the files that moved or went, and for the small commits."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from adrtui.model.errors import GitFailed, ObjectsMissing
from adrtui.model.names import SUFFIXES
from adrtui.system.git import Git

MAX_COMMITS = 20_000
SMALL_COMMIT = 12
"""A commit of more files says little about any one of them."""
NOT_COMPARED = "git failed to compare the old files, so only renames without an edit were seen"
PARTIAL = "this clone lacks some old files, so only renames without an edit were seen"
SHALLOW = "this clone is shallow, so older commits cannot be seen. `git fetch --unshallow` gets them"
_MOST_RENAMES = 10_000
"""In one commit. By default, git stops looking for edited renames among more than 1,000 files."""
_MAY_CITE = r"(?i:adr|decision)|[A-Z]-?\d"
_MESSAGE_KEPT = 2000


class Commit(NamedTuple):
    """What one commit did that can tie a file to a decision."""

    id: str
    message: str
    """It is kept only for a small commit."""
    departures: tuple[tuple[str, str], ...]
    """Each file that it renamed, with the new path, and each that it deleted, with none."""
    added_pages: tuple[str, ...]
    files: tuple[str, ...]
    """All that it added or changed, if it is small and adds a page or may cite one."""


class Entry(NamedTuple):
    """One row of `--name-status`."""

    status: str
    path: str
    renamed_from: str = ""


def commits(git: Git, *revisions: str) -> tuple[list[Commit], str]:
    """The commits that matter, newest first, and what could not be seen. Git lists no files for a root commit."""
    ids = git.text("rev-list", "--no-merges", "--topo-order", f"--max-count={MAX_COMMITS}", *revisions, "--").split()
    limit = f"only the latest {MAX_COMMITS:,} commits were read" if len(ids) == MAX_COMMITS else ""
    try:
        listing = _listing(git, ids, f"-M -l{_MOST_RENAMES}")
    except GitFailed as failure:
        # Git compares contents to find a file that was edited as it moved, and a partial clone may lack those.
        listing = _listing(git, ids, "-M100%")
        limit = PARTIAL if isinstance(failure, ObjectsMissing) else NOT_COMPARED
    found = (_commit(text) for text in listing.split("\0\0\0")[1:])
    return [each for each in found if each.departures or each.added_pages or each.files], limit


def _listing(git: Git, ids: list[str], renames: str) -> str:
    """Unlike `git log`, this command heeds no setting that could run a program or change the output."""
    arguments = ("diff-tree", "--stdin", "-r", "-z", "--name-status", *renames.split(), "--format=%x00%x00%x00%H %B")
    return os.fsdecode(git.ask(*arguments, stdin="".join(f"{each}\n" for each in ids).encode())) if ids else ""


def _commit(text: str) -> Commit:
    heading, _, rows = text.lstrip("\0").partition("\0")
    id, _, message = heading.partition(" ")
    rows_read = list(entries(rows.removeprefix("\n").split("\0")))
    added = tuple(each.path for each in rows_read if each.status == "A" and each.path.lower().endswith(SUFFIXES))
    matters = len(rows_read) <= SMALL_COMMIT and (added or re.search(_MAY_CITE, message))
    return Commit(
        id=id,
        message=message[:_MESSAGE_KEPT] if matters else "",
        departures=departures(rows_read),
        added_pages=added,
        files=tuple(each.path for each in rows_read if each.status != "D") if matters else (),
    )


def departures(rows: list[Entry]) -> tuple[tuple[str, str], ...]:
    renamed = [(each.renamed_from, each.path) for each in rows if each.status == "R"]
    return (*renamed, *((each.path, "") for each in rows if each.status == "D"))


def entries(fields: list[str]) -> Iterator[Entry]:
    """Read what `--name-status -z` prints: a status, and then one path, or two for a rename."""
    remaining = iter(fields)
    for status in filter(None, remaining):
        path = next(remaining)
        yield Entry("R", next(remaining), path) if status[0] == "R" else Entry(status[0], path)


def staged_entries(git: Git, base: str) -> list[Entry]:
    """How the git index differs from a commit. Neither file is read from the work tree, so no filter runs."""
    arguments = ("diff-index", "--cached", "--ita-invisible-in-index", "-z", "--name-status")
    try:
        return list(entries(git.paths(*arguments, "-M", f"-l{_MOST_RENAMES}", base, "--")))
    except GitFailed:
        return list(entries(git.paths(*arguments, "-M100%", base, "--")))


class Logged(NamedTuple):
    commit: str
    message: str
    files: list[str]
    """Git lists none for a merge."""
    is_a_merge: bool


def logged(git: Git, *revisions: str) -> Iterator[Logged]:
    """Newest first."""
    ids = git.text("rev-list", "--topo-order", f"--max-count={MAX_COMMITS}", *revisions, "--").split()
    for commit, said, files in _names(git, ids, "%P%n%B"):
        parents, _, message = said.partition("\n")
        yield Logged(commit, message, files, " " in parents)


def dates_and_files(git: Git, ids: list[str]) -> Iterator[tuple[str, str, list[str]]]:
    """Each commit's id, its time, and the files that it changed."""
    return _names(git, ids, "%aI")


def _names(git: Git, ids: list[str], about: str) -> Iterator[tuple[str, str, list[str]]]:
    options = ("--stdin", "--always", "-r", "-z", "--name-only", "--no-renames", f"--format=%x00%x00%x00%H {about}")
    listing = git.ask("diff-tree", *options, stdin="\n".join([*ids, ""]).encode()) if ids else b""
    for text in os.fsdecode(listing).split("\0\0\0")[1:]:
        heading, _, names = text.strip("\0").partition("\0")
        commit, _, said = heading.partition(" ")
        yield commit, said, list(filter(None, names.removeprefix("\n").split("\0")))
