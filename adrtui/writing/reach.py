"""Which files on disk a write may touch."""

import os
from collections.abc import Iterable

from adrtui.model.errors import Damaged, GitFailed, ReadOnly, Unsupported
from adrtui.model.plan import Change
from adrtui.repository.repository import Repository
from adrtui.system.trees.work import WorkTree
from adrtui.writing.journal import WrittenFile


def work_tree_of(repository: Repository) -> WorkTree:
    """The files on disk that a repository was read from. A revision has none."""
    tree = repository.tree.fresh()
    if not isinstance(tree, WorkTree):
        raise ReadOnly("This is the repository at an earlier revision, which cannot be changed. Open it as it is now.")
    return tree


def with_hooks(repository: Repository) -> Repository:
    """The repository with its commit hooks within reach, as only `hook install` and what takes that back need."""
    from adrtui.system.hooks import hooks_of

    try:
        hooks = hooks_of(repository.tree.git)
    except (Damaged, GitFailed, Unsupported):
        return repository  # Whatever needs the hooks is then refused.
    tree = work_tree_of(repository).granting(*map(os.path.realpath, (*hooks.paths, hooks.launcher)))
    return Repository(tree, repository.settings)


def reaching(repository: Repository, files: Iterable[WrittenFile | Change]) -> Repository:
    """The repository in which these files of an earlier write can be taken back."""
    return repository if all(repository.tree.allows(each.path) for each in files) else with_hooks(repository)
