"""Where git keeps a repository, found without starting git."""

import os


def git_root(folder: str) -> str | None:
    """The top of the work tree that holds a folder."""
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder


def git_folders(root: str) -> tuple[str, str] | None:
    """The worktree's own git folder and the one that all worktrees share (see gitrepository-layout)."""
    own = os.path.join(root, ".git")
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
