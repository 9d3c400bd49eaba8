"""When each file was changed. What a commit changed is cached by its id."""

from collections import defaultdict
from typing import NamedTuple

from adrtui.repository.code.past import Past
from adrtui.repository.snapshot import Snapshot
from adrtui.system.history import MAX_COMMITS, dates_and_files

_SWEEP = 100
"""A commit of more files is a reformatting or the like, and says nothing of any one decision."""


class Touch(NamedTuple):
    date: str
    commit: str


def touches(snapshot: Snapshot, past: Past) -> dict[str, list[Touch]]:
    """By the path that each file has today."""
    git = snapshot.tree.git
    tip = git.commit(snapshot.tree.revision)
    ids = (
        git.text("rev-list", "--min-parents=1", "--no-merges", f"--max-count={MAX_COMMITS}", tip, "--").split()
        if tip
        else []
    )
    known = snapshot.cache.load("activity")
    if missing := [each for each in ids if each not in known]:
        for commit, when, files in dates_and_files(git, missing):
            known[commit] = when[:10], files if len(files) <= _SWEEP else []
        snapshot.cache.save("activity", known)
    today = set(snapshot.tree.all_files())
    found = defaultdict(list)
    for commit in ids:
        date, files = known[commit]
        for path in files:
            departure = None if path in today else past.departures.get(path)
            found[departure.now if departure else path].append(Touch(date, commit))
    return dict(found)
