"""Every number that is taken: in the work tree, the index, other worktrees, branches and claims."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from adrtui.model.messages import Message, Words
from adrtui.model.names import SUFFIXES, file_name, is_template
from adrtui.repository.records import is_searched
from adrtui.system.git import Git
from adrtui.system.remotes import CLAIMS, OWN_CLAIMS, claims_of, git_of

if TYPE_CHECKING:
    from adrtui.repository.repository import Repository


_SHA1_ENTRY = re.compile(rb"(?s)(\d{5,6}) ([^\0]{1,4096}+)\0(.{20})")
_SHA256_ENTRY = re.compile(rb"(?s)(\d{5,6}) ([^\0]{1,4096}+)\0(.{32})")


class Taken(NamedTuple):
    where: Words
    """Empty for a record of this log."""
    elsewhere: bool = True
    own_claim: bool = False


Counts = Callable[[str], bool]
"""Whether the record at a path in the log draws on the counter in question."""


def counter_of(repository: "Repository", folder: str, path: str) -> Counts:
    """Series and subfolders share one counter, unless they are seen to start again."""
    records, inside = repository.conventions(folder).records, f"{folder}/".removeprefix("./")
    by_number = defaultdict(list)
    for record in records:
        if record.number is not None:
            by_number[record.number].append(record)
    series_restart = any(len({each.series for each in same}) > 1 for same in by_number.values())
    starts = {each.folder for number in (0, 1) for each in by_number.get(number, ())}
    own_series, own_folder = file_name(path).series, path.rpartition("/")[0]
    other_folders = starts - {own_folder} if own_folder in starts else set()
    # A stray ticket number, as in PROJ-4711-notes.md, is no part of the log's own count.
    prefixes = {each.series for each in records if each.series and file_name(each.path).has_house_prefix}

    def counts(other: str) -> bool:
        series = file_name(other).series
        is_another_series = series != own_series and (series_restart or series in prefixes)
        return not is_another_series and (inside + other).rpartition("/")[0] not in other_folders

    return counts


def taken_elsewhere(repository: "Repository", folder: str, counts: Counts = bool) -> dict[int, Taken]:
    """The numbers that are taken by files on other branches and in other worktrees, and by claims."""
    git, inside = git_of(repository, folder)
    judged = {path.removeprefix(f"{folder}/") for path in repository.pages.get(folder, {})}
    taken = dict(_on_refs(git, inside, judged, counts))
    for worktree, path in _other_worktrees(git, inside):
        found = _numbers(filter(counts, _pages_under(path)), judged)
        taken |= {number: Taken(f"the worktree {worktree}") for number in found}
    return taken


def taken_numbers(repository: "Repository", folder: str, path: str) -> dict[int, Taken]:
    """Those that a record at this path cannot have."""
    counts, records = counter_of(repository, folder, path), repository.conventions(folder).records
    is_one_series = len({(each.series, each.folder) for each in records}) < 2
    own = (each for each in records if is_one_series or counts(each.path.removeprefix(f"{folder}/")))
    taken = taken_elsewhere(repository, folder, counts)
    if index := repository.index(folder):
        unwritten = (each for each in index.entries if not index.record_of(each))
        rows = (each.number for each in unwritten if counts(each.path.removeprefix(f"{folder}/") or each.cited))
        taken |= {
            number: Taken(Message("{index:path}", index=index.path), False) for number in rows if number is not None
        }
    return taken | {each.number: Taken("", False) for each in own if each.number is not None}


def appeared(repository: "Repository", folder: str, number: int) -> bool:
    """Whether a file with this number has appeared in any worktree since the project was read."""
    git, inside = git_of(repository, folder)
    known = {path.removeprefix(f"{folder}/") for path in repository.pages.get(folder, {}) if str(number) in path}
    places = [repository.files.absolute(folder), *(path for _, path in _other_worktrees(git, inside))]
    pages = (page for place in places for page in _pages_under(place) if str(number) in page)
    return number in _numbers(pages, known)


def _other_worktrees(git: Git, inside: str) -> list[tuple[str, str]]:
    linked = os.path.isfile(os.path.join(git.root, ".git")) or os.path.isdir(
        os.path.join(git.root, ".git", "worktrees")
    )
    return [
        (each, os.path.join(each, inside))
        for each in (git.worktrees() if linked else [])
        if os.path.realpath(each) != git.root
    ]


def _pages_under(folder: str) -> Iterator[str]:
    for here, folders, names in os.walk(folder):
        folders[:] = filter(is_searched, folders)
        prefix = f"{os.path.relpath(here, folder)}/".replace(os.sep, "/").removeprefix("./")
        yield from (prefix + name for name in names)


def _numbers(paths: Iterable[str], judged: set[str]) -> set[int]:
    pages = (path for path in paths if path not in judged and path.lower().endswith(SUFFIXES) and not is_template(path))
    return {number for path in pages if (number := file_name(path).number) is not None}


def _on_refs(git: Git, inside: str, judged: set[str], counts: Counts) -> Iterator[tuple[int, Taken]]:
    claims = [f"{refs}/{claims_of(inside)}" for refs in (CLAIMS, OWN_CLAIMS)]
    refs = git.text("for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes", *claims).splitlines()
    for ref in refs:
        if ref.startswith("refs/adr/") and (digits := ref.rpartition("/")[2]).isdecimal() and len(digits) < 7:
            yield int(digits), Taken("a claim", True, ref.startswith(OWN_CLAIMS))
    branches = [ref for ref in refs if not ref.startswith("refs/adr/") and not ref.endswith("/HEAD")]
    path = "" if inside == "." else inside
    asked = os.fsencode("".join(f"{ref}:{path}\n" for ref in branches))
    answers = os.fsdecode(git.ask("cat-file", "--batch-check", stdin=asked)).splitlines() if branches else []
    pending: dict[str, tuple[str, str]] = {}
    for ref, answer in zip(branches, answers, strict=False):
        if answer.split()[-2] == "tree":
            pending.setdefault(answer.split()[0], (ref.split("/", 2)[2], ""))
    seen: dict[str, set[bytes]] = {"": {os.fsencode(name) for name in judged}}
    while pending:
        trees, pending = pending, {}
        for (tree, (branch, prefix)), data in zip(trees.items(), git.objects(list(trees)), strict=False):
            names, folders = _tree_entries(data or b"", len(tree) // 2)
            new = set(names) - seen.setdefault(prefix, set())
            seen[prefix] |= new
            paths = (prefix + os.fsdecode(name) for name in new)
            yield from ((number, Taken(f"the branch {branch}")) for number in _numbers(filter(counts, paths), judged))
            if prefix.count("/") < 8:
                pending |= {child: (branch, f"{prefix}{name}/") for name, child in folders if is_searched(name)}


def _tree_entries(data: bytes, id_size: int) -> tuple[list[bytes], list[tuple[str, str]]]:
    """The names in a raw tree object, and its folders with their ids."""
    entries = (_SHA1_ENTRY if id_size == 20 else _SHA256_ENTRY).findall(data)
    return [name for _, name, _ in entries], [
        (os.fsdecode(name), child.hex()) for mode, name, child in entries if mode == b"40000"
    ]
