"""Pages other than records that give themselves an id, such as risks and quality scenarios."""

import posixpath
from collections.abc import Iterable
from typing import NamedTuple


class Artifact(NamedTuple):
    id: str
    path: str


def artifacts_named(artifacts: Iterable[Artifact], target: str, source: str) -> list[Artifact]:
    """Those that `R-007` or `R-007-its-slug` may mean, when the file at `source` says it.

    A repository often holds a second set as an example, so only the nearest to the source count.
    """
    wanted = target.lower()
    found = [
        each
        for each in artifacts
        if each.id.lower() == wanted or (wanted[-1:].isdecimal() and each.id.lower().startswith(f"{wanted}-"))
    ]

    def fit(artifact: Artifact) -> tuple[int, bool]:
        return len(posixpath.commonpath([artifact.path, source])), artifact.id.lower() == wanted

    best = max(map(fit, found), default=None)
    return [each for each in found if fit(each) == best]
