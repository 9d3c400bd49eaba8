"""Opening a repository from a folder and an environment. Below this, nothing looks at either."""

import os
from collections.abc import Mapping

from adrtui.model.errors import BadConfig
from adrtui.repository.cache import Progress
from adrtui.repository.discovery import PROBED
from adrtui.repository.repository import Repository
from adrtui.system.config import repository_table
from adrtui.system.files import is_within, read_text, slashed_relative
from adrtui.system.git_dirs import find_git, git_folders, git_root
from adrtui.system.settings import Settings
from adrtui.system.trees.work import WorkTree
from adrtui.system.user_dirs import user_dirs


def locate(start: str, environment: Mapping[str, str], log: str = "") -> tuple[WorkTree, Settings]:
    """The work tree around a folder, and the user's settings for it. Relative paths count from `start`."""
    start = os.path.realpath(start)
    dirs = user_dirs(environment)

    def real(path: str | None) -> str:
        return os.path.realpath(os.path.join(start, path)) if path else ""

    named_log = real(log or environment.get("DECISIONS_DIR"))
    index, template = real(environment.get("ARCH_INDEX")), real(environment.get("ADR_TEMPLATE"))
    git_top, git_variables = find_git(start, environment)
    root = git_top or _root_around(start, dirs.home)
    if index and not named_log and not is_within(index, root):
        named_log = os.path.join(os.path.dirname(index), "decisions")
    if named_log and not is_within(named_log, root):
        root = _root_around(os.path.dirname(named_log) if os.path.isfile(named_log) else named_log, dirs.home)
    if index and not is_within(index, root):
        if os.path.splitdrive(index)[0] != os.path.splitdrive(root)[0]:
            raise BadConfig("ARCH_INDEX is on another drive than the log, so no row could link to a record. Move it.")
        root = os.path.commonpath([root, index])  # Rows are written as paths between the two, so it must hold both.

    def from_root(path: str) -> str:
        return slashed_relative(path, root) if path else ""

    validator = environment.get("VALIDATE_BIN", "")
    settings = Settings(
        user_dirs=dirs,
        user_config=read_text(dirs.config_file, dirs.config_file) or "",
        opened_at=from_root(start),
        log=from_root(named_log),
        log_named_by="--dir" if log else "the environment",
        index_file=from_root(index),
        template=from_root(template),
        validator=os.path.join(start, validator) if os.path.dirname(validator) else validator,
        style=environment.get("ADR_STYLE", ""),
        date=environment.get("ADR_DATE", ""),
        trusts_everything=environment.get("ADR_TRUST") == "1",
        editor=environment.get("VISUAL", "").strip() or environment.get("EDITOR", "").strip(),
        git_variables=git_variables if root == git_top else {},
    )
    kind = _kind_of_tree(root, settings.git_variables.get("GIT_DIR", ""))
    return kind(root, tuple(filter(None, (index, template))), settings.git_variables), settings


def _kind_of_tree(root: str, git_dir: str) -> type[WorkTree]:
    folders = git_folders(root, git_dir)
    if folders and os.path.exists(os.path.join(folders[0], "info", "sparse-checkout")):
        from adrtui.system.trees.sparse import SparseTree

        return SparseTree
    return WorkTree


def open_repository(
    start: str, environment: Mapping[str, str], log: str = "", progress: Progress | None = None
) -> Repository:
    """The repository around a folder, as it is on disk."""
    return Repository(*locate(start, environment, log), progress)


def _root_around(start: str, home: str) -> str:
    """Git's root or, without git, the nearest folder below the home folder with a config file or a usual log."""
    if top := git_root(start):
        return top
    folder = start
    while not is_within(home, folder):
        if any(os.path.exists(os.path.join(folder, name)) for name in (*PROBED, "docs/architecture")):
            return folder
        if repository_table(WorkTree(folder))[0]:
            return folder
        folder, name = os.path.split(folder)
        if not name:
            break
    return start
