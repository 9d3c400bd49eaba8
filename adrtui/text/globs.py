"""Globs over slash-separated paths: `*` stays within a folder, `**` crosses folders."""

import re

_PARTS = {"**/": "(?:[^/]*+/)*", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def glob_pattern(glob: str) -> re.Pattern[str]:
    """A folder's name also matches everything in it."""
    glob = re.sub(r"(?:\*\*/)+", "**/", re.sub(r"\*{3,}", "**", glob.removeprefix("./").rstrip("/")))
    parts = re.findall(r"(?s)\*\*/|\*\*|.", "**" if glob == "." else glob)
    if sum(part[0] == "*" for part in parts) > 6:  # Each wildcard multiplies the time that a mismatch takes.
        return re.compile(r"(?!)")
    inside = "" if parts and parts[-1][0] == "*" else "(?:/.*)?"
    return re.compile("".join(_PARTS.get(part) or re.escape(part) for part in parts) + inside)
