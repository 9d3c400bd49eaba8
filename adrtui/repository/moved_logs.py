"""Finding a log on a branch where it has another place."""

import posixpath
from collections import Counter

from adrtui.model.names import SUFFIXES, file_name, file_of, is_listing
from adrtui.repository.snapshot import Snapshot
from adrtui.system.git import Git


def moved_log(ours: Snapshot, folder: str, git: Git, commit: str) -> str | None:
    """Where a commit keeps the log that we have in `folder`, if elsewhere: the place with the most of our files."""
    files = {file_of(each.path) for each in ours.records_in(folder)}
    is_one_file = files == {folder}
    inside = {each.rpartition("/")[2] if is_one_file else each.removeprefix(f"{folder}/") for each in files}
    names = {each.rpartition("/")[2] for each in inside if not is_listing(each) or "/" in each}
    places = Counter[str]()
    theirs = git.paths("ls-tree", "-r", "-z", "--name-only", commit) if names else []
    for path in theirs:
        # A file that we have too, in the same place, belongs to another log.
        if path.rpartition("/")[2] in names and (path in files or not ours.tree.exists(path)):
            parts = path.split("/")
            cut = next((at for at in range(len(parts)) if "/".join(parts[at:]) in inside), None)
            if cut is not None:
                places[path if is_one_file else "/".join(parts[:cut]) or "."] += 1
    if not places and not is_one_file:
        # The files may have been renamed as they moved, as from `0001-x.md` to `ADR-001-x.md`.
        keys = set(map(_number_and_slug, files)) - {None}
        alike = (each for each in theirs if each.lower().endswith(SUFFIXES) and _number_and_slug(each) in keys)
        places.update(posixpath.dirname(each) or "." for each in alike if not ours.tree.exists(each))
    place = max(places, key=lambda each: (places[each], each == folder), default=folder)
    return None if place == folder else place


def _number_and_slug(path: str) -> tuple[int, str] | None:
    name = file_name(path)
    return (name.number, name.slug) if name.number is not None and name.slug else None
