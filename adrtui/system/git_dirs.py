"""Where git keeps a repository, found without starting git."""

import os
from collections.abc import Mapping

from adrtui.system.files import is_within

_PATH_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")
MERGING = "GITHEAD_"
"""During a merge, git sets a variable of this name and a commit's id for each commit that is being merged."""
_OTHER_VARIABLES = (MERGING, "GIT_ALTERNATE_OBJECT_DIRECTORIES")


def git_root(folder: str) -> str | None:
    """The top of the work tree that holds a folder."""
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder


def find_git(start: str, environment: Mapping[str, str]) -> tuple[str | None, dict[str, str]]:
    """The top of the work tree around a folder, and those of git's variables that are about that repository.

    Git sets GIT_DIR for its hooks, and a hook may go on to run adr in a subfolder or in another repository.
    """
    top = git_root(start)
    paths = {
        name: os.path.realpath(os.path.join(start, environment[name]))
        for name in _PATH_VARIABLES
        if environment.get(name)
    }
    named_top = paths.get("GIT_WORK_TREE", start)
    is_named = "GIT_WORK_TREE" in paths and is_within(start, named_top) and not _is_below(top, named_top)
    if "GIT_DIR" in paths and (is_named or not top):
        top = paths["GIT_WORK_TREE"] = named_top
    elif top and paths:
        folders = git_folders(top)
        # These two are relative to the top, where git started the hook.
        for name in paths.keys() & {"GIT_DIR", "GIT_INDEX_FILE"}:
            paths[name] = os.path.realpath(os.path.join(top, environment[name]))
        if folders and paths.get("GIT_DIR", folders[0]) != folders[0]:
            return top, {}
        paths.pop("GIT_DIR", None)
        paths.pop("GIT_WORK_TREE", None)
        if _is_another_repositorys(paths.get("GIT_INDEX_FILE"), folders):
            return top, {}
    return top, paths | {name: value for name, value in environment.items() if name.startswith(_OTHER_VARIABLES)}


def _is_below(folder: str | None, above: str) -> bool:
    return folder is not None and folder != above and is_within(folder, above)


def _is_another_repositorys(index: str | None, folders: tuple[str, str] | None) -> bool:
    home = os.path.dirname(index or "")
    return bool(index and folders and home != folders[0] and os.path.isfile(os.path.join(home, "HEAD")))


def inherited_variables(root: str) -> dict[str, str]:
    """This repository's own value for each variable that adr inherited, which may be about another one."""
    inherited = [name for name in _PATH_VARIABLES if name in os.environ]
    if not inherited or not (folders := git_folders(root)):
        return {}
    own, shared = folders
    values = (own, root, shared, os.path.join(own, "index"), os.path.join(shared, "objects"))
    return {name: value for name, value in zip(_PATH_VARIABLES, values, strict=True) if name in inherited}


def git_folders(root: str, git_dir: str = "") -> tuple[str, str] | None:
    """The worktree's own git folder and the one that all worktrees share (see gitrepository-layout)."""
    own = git_dir or os.path.join(root, ".git")
    if os.path.isfile(own):
        own = os.path.join(root, _first_line(own).removeprefix("gitdir:").strip())
    if not os.path.isfile(os.path.join(own, "HEAD")):
        return None
    own, pointer = os.path.realpath(own), os.path.join(own, "commondir")
    shared = os.path.realpath(os.path.join(own, _first_line(pointer))) if os.path.isfile(pointer) else own
    return (own, shared) if shared in (own, os.path.dirname(os.path.dirname(own))) else None


def _first_line(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.readline(4096).strip().replace(b"\0", b""))
