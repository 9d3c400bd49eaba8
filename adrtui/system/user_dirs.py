"""Where adr keeps things outside the work tree."""

import os
import zlib

_DEFAULTS = {"CACHE": "~/.cache", "STATE": "~/.local/state", "CONFIG": "~/.config"}


def user_folder(kind: str) -> str:
    """The XDG folder of that kind. platformdirs would add a tenth to the time of `adr list`."""
    base = os.environ.get(f"XDG_{kind}_HOME") or (os.name == "nt" and os.environ.get("LOCALAPPDATA"))
    return os.path.join(base or os.path.expanduser(_DEFAULTS[kind]), "adr")


def project_folder(kind: str, root: str) -> str:
    path = os.fsencode(root)
    return os.path.join(
        user_folder(kind), f"{os.path.basename(root)[:40]}-{zlib.crc32(path):08x}{zlib.adler32(path):08x}"
    )


def git_root(folder: str) -> str | None:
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


def journal_folders(root: str) -> tuple[str, str]:
    """This worktree's journal, and the folder of the lock that all worktrees share."""
    own, shared = git_folders(root) or ("", "")
    return (os.path.join(own, "adr"), os.path.join(shared, "adr")) if own else (project_folder("STATE", root),) * 2


def _first_line(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.readline(4096).strip().replace(b"\0", b""))


def store(path: str, data: bytes, durable: bool = False) -> None:
    """Write one of adr's own files so that a reader sees the old or the new, never part."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    temporary = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(temporary, "xb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary, path)
    finally:
        if os.path.exists(temporary):
            os.unlink(temporary)
