"""Globs over slash-separated paths: `*` stays within a folder, `**` crosses folders, and `{a,b}` is either."""

from collections.abc import Callable

from wcmatch import glob
from wcmatch._wcparse import PatternLimitException

_FLAGS = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX
MAX_ALTERNATIVES = 1000


class TooManyAlternatives(ValueError):
    """The braces of a glob spell out more patterns than the limit."""


def glob_matcher(pattern: str) -> Callable[[str], bool]:
    """A folder's name also matches everything in it. Square brackets are literal, as in `app/[id]/page.tsx`."""
    literal = pattern.replace("\\", "\\\\").replace("[", "\\[")
    parts = [part for part in literal.split("/") if part not in ("", ".")]
    patterns = ["/".join(parts)]
    if not parts or "*" not in parts[-1]:
        patterns.append("/".join([*parts, "**"]))
    try:
        return glob.compile(patterns, flags=_FLAGS, limit=2 * MAX_ALTERNATIVES).match
    except PatternLimitException:
        raise TooManyAlternatives(
            f"{pattern[:80]} has more than the limit of {MAX_ALTERNATIVES} alternatives."
        ) from None
