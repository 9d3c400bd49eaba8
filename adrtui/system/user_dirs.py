"""Where adr keeps things outside the work tree."""

import os
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from adrtui.system.git_dirs import git_folders


class UserDirs(NamedTuple):
    """adr's own folders under the XDG base directories, and the user's home."""

    home: str
    cache: str
    state: str
    config: str

    @property
    def config_file(self) -> str:
        return os.path.join(self.config, "config.toml")

    def cache_of(self, root: str) -> str:
        """The folder of one repository's cache."""
        return os.path.join(self.cache, _name_for(root))

    def state_of(self, root: str) -> str:
        """The folder of one repository's draft and, without git, of its journal."""
        return os.path.join(self.state, _name_for(root))

    def journal_folders(self, root: str) -> tuple[str, str]:
        """This worktree's journal, and the folder of the lock that all worktrees share."""
        if folders := git_folders(root):
            own, shared = folders
            return os.path.join(own, "adr"), os.path.join(shared, "adr")
        return self.state_of(root), self.state_of(root)


def user_dirs(environment: Mapping[str, str]) -> UserDirs:
    """The folders that an environment names. platformdirs would add a tenth to the time of `adr list`."""
    home = os.path.expanduser("~")
    on_windows = environment.get("LOCALAPPDATA") if os.name == "nt" else None

    def folder(kind: str, default: str) -> str:
        # A relative path would lead into whatever repository is open, so the XDG specification has it ignored.
        named = environment.get(f"XDG_{kind}_HOME", "")
        return os.path.join(named if os.path.isabs(named) else on_windows or os.path.join(home, default), "adr")

    return UserDirs(
        home=os.path.realpath(home),
        cache=folder("CACHE", ".cache"),
        state=folder("STATE", ".local/state"),
        config=folder("CONFIG", ".config"),
    )


def _name_for(root: str) -> str:
    path = os.fsencode(root)
    return f"{os.path.basename(root)[:40]}-{zlib.crc32(path):08x}{zlib.adler32(path):08x}"
