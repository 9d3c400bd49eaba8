"""Which of some paths a glob, or a record's whole scope, covers."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache

from adrtui.model.code import Pattern


def starting_with(prefix: str, paths: Sequence[str]) -> Sequence[str]:
    """Those of the sorted paths that start so."""
    return paths[bisect_left(paths, prefix) : bisect_left(paths, prefix + "\U0010ffff")]


def fixed_start(glob: str) -> str:
    """What every path that the glob matches starts with."""
    plain = "/".join(part for part in glob.split("/") if part not in ("", "."))
    return re.split(r"[*?{]", plain, maxsplit=1)[0]


def matching(glob: str, paths: Sequence[str]) -> list[str]:
    """Those of the sorted paths that match. Most globs are ruled out by their start, and never compiled."""
    candidates = starting_with(fixed_start(glob), paths)
    return list(filter(_matcher(glob), candidates)) if candidates else []


def covered(scope: Sequence[Pattern], paths: Sequence[str]) -> dict[str, Pattern]:
    """Each of the sorted paths that a scope covers, with the first glob that does. An exclusion always wins."""
    found: dict[str, Pattern] = {}
    for pattern in reversed(scope):
        if not pattern.excludes:
            found |= dict.fromkeys(matching(pattern.glob, paths), pattern)
    for pattern in scope:
        for path in matching(pattern.glob, sorted(found)) if pattern.excludes and found else ():
            del found[path]
    return found


@lru_cache(maxsize=4096)
def _matcher(glob: str) -> Callable[[str], bool]:
    from adrtui.text.globs import TooManyAlternatives, glob_matcher

    try:
        return glob_matcher(glob)
    except TooManyAlternatives:
        return lambda path: False
