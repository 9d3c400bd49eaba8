"""Finding a log on a branch where it has another place."""

from adrtui.model.names import stem_of
from adrtui.repository.snapshot import Snapshot
from adrtui.system.git import Git
from adrtui.system.trees.git_tree import revision_tree


def moved_log(ours: Snapshot, folder: str, git: Git, commit: str) -> str | None:
    """Where a commit keeps the log that we have in `folder`: its log that shares the most records with ours."""
    if not (names := {stem_of(each.path) for each in ours.records_in(folder)}):
        return None
    anywhere = ours.settings._replace(log="", index_file="", opened_at=".")
    theirs = Snapshot(revision_tree(git, commit), anywhere)
    shared = {
        log: len(names.intersection(map(stem_of, pages)))
        for log, pages in theirs.pages.items()
        if log not in ours.found.folders and not ours.tree.exists(log)
    }
    return max((log for log, count in shared.items() if count), key=shared.__getitem__, default=None)
