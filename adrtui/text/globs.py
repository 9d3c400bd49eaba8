"""Globs over slash-separated paths: `*` stays within a folder, `**` crosses folders."""

from collections.abc import Callable
from fnmatch import fnmatchcase


def glob_matcher(glob: str) -> Callable[[str], bool]:
    """A folder's name also matches everything in it. Only `*` and `?` are special."""
    parts = [part.replace("[", "[[]") for part in glob.split("/") if part not in ("", ".")]
    if not parts or "*" not in parts[-1]:
        parts.append("**")

    def onwards(states: set[int]) -> set[int]:
        """`**` may match no folder at all."""
        for at, part in enumerate(parts):
            if part == "**" and at in states:
                states.add(at + 1)
        return states

    def matches(path: str) -> bool:
        # Every place in the glob that the path may have reached is followed at once, so nothing backtracks.
        states = onwards({0})
        for name in path.split("/"):
            live = (at for at in states if at < len(parts) and fnmatchcase(name, parts[at]))
            states = onwards({at if parts[at] == "**" else at + 1 for at in live})
        return len(parts) in states

    return matches
