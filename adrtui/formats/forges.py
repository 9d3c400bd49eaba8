"""The addresses that GitHub, GitLab, Bitbucket and Gitea give to a repository and to its files."""

import re
from typing import NamedTuple

from adrtui.text.patterns import lazy_pattern

_FILE = lazy_pattern(
    r"""https?:// (?: raw\.githubusercontent\.com / [^/]++ / (?P<raw>[^/]++) / (?:refs/(?:heads|tags)/)?
                    | [^/]++ / (?:[^/]++/){1,6}? (?P<project>[^/]++) / (?:-/)?
                      (?:blob|tree|raw|blame|src) / (?:(?:branch|commit|tag)/)?
    ) (?P<ref>[^/]++) / (?P<path>[^#?]++)""",
    re.VERBOSE,
)
_PINNED = lazy_pattern(r"[0-9a-f]{7,64}|v?\d++\.\d[\w.-]*+")
"""A commit's id or a version's tag."""


class FileAt(NamedTuple):
    project: str
    """The repository's name in lower case. Its owner is left out, so that a fork is the same project."""
    path: str
    is_pinned: bool


def file_at(url: str) -> FileAt | None:
    """The file or folder that a forge shows at a URL, if the URL is of that kind."""
    if not (found := _FILE.match(url)):
        return None
    path = found["path"]
    if "%" in path:
        from urllib.parse import unquote

        path = unquote(path)
    return FileAt((found["raw"] or found["project"]).lower(), path, bool(_PINNED.fullmatch(found["ref"])))


def project_of(remote: str) -> str:
    """The same name, from the address of a git remote."""
    return re.split(r"[/:\\]", remote.rstrip("/").removesuffix(".git").rstrip("/"))[-1].lower()
