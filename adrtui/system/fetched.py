"""What adr has seen of the remotes. It is kept apart, so the user's refs and objects stay as git left them."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from adrtui.system.files import store, without_links
from adrtui.system.git import Git
from adrtui.system.remotes import flat_name

USUAL_SECONDS = 3
LONGEST_SECONDS = 300
_MAX_PACK_FILES = 200


class Seen(NamedTuple):
    """One remote as it was when it was last reached."""

    branches: dict[str, str]
    """The commit at the tip of each, by its name. HEAD is among them."""
    claims: list[str]
    """The names of their refs."""
    patience: int = USUAL_SECONDS
    """How many seconds each step of the next fetch may take."""


class Fetched:
    """The folder `adr/fetched` in the git folder. It may be deleted at any time."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._folder = os.path.join(git.shared_folder, "adr", "fetched")
        self._packs = without_links(os.path.join(self._folder, "pack"))

    @property
    def exists(self) -> bool:
        return os.path.isdir(self._packs)

    @property
    def git(self) -> Git:
        """The repository, with what adr has fetched to read from as well."""
        return self._reading_also(self._folder) if self.exists else self._git

    def seen(self, remote: str) -> Seen:
        damage = (OSError, ValueError, TypeError, AttributeError, RecursionError)
        with suppress(*damage), open(self._file(remote), "rb") as file:
            branches, claims, patience = Seen(**json.load(file))
            if all(re.fullmatch(r"[0-9a-f]{40,64}", tip) for tip in branches.values()):
                return Seen(branches, list(map(str, claims)), min(max(patience, USUAL_SECONDS), LONGEST_SECONDS))
        return Seen({}, [])

    def remember(self, remote: str, seen: Seen) -> None:
        if seen != self.seen(remote):
            os.makedirs(self._packs, exist_ok=True)
            store(self._file(remote), json.dumps(seen._asdict()).encode())

    @contextmanager
    def scratch(self) -> Iterator[Git]:
        """The repository, with a folder for new objects that is gone afterwards, whatever a killed git left in it."""
        from tempfile import TemporaryDirectory

        os.makedirs(self._packs, exist_ok=True)
        users_objects = self._git.variables.get("GIT_OBJECT_DIRECTORY") or f"{self._git.shared_folder}/objects"
        with TemporaryDirectory(prefix="incoming-", dir=self._folder, ignore_cleanup_errors=True) as folder:
            os.mkdir(os.path.join(folder, "pack"))
            variables = self._reading_also(users_objects, self._folder).variables
            yield Git(self._git.root, {**variables, "GIT_OBJECT_DIRECTORY": folder})

    def keep_packs_of(self, scratch: Git) -> None:
        folder = os.path.join(scratch.variables["GIT_OBJECT_DIRECTORY"], "pack")
        # Git finds a pack by its index, so that is moved last.
        for name in sorted(os.listdir(folder), key=lambda name: name.endswith(".idx")):
            if not name.endswith(".keep"):
                with suppress(PermissionError):  # Windows does not replace an equal pack that is there already.
                    os.replace(os.path.join(folder, name), os.path.join(self._packs, name))

    def tidy(self) -> None:
        """Start again once many packs have gathered. The user's own fetches have mostly caught up by then."""
        if self.exists and len(os.listdir(self._packs)) > _MAX_PACK_FILES:
            self.drop_packs()

    def drop_packs(self) -> bool:
        """Returns whether there were any."""
        names = os.listdir(self._packs) if self.exists else []
        for name in names:
            with suppress(OSError):
                if os.name == "nt":  # There, a read-only file cannot be deleted.
                    os.chmod(os.path.join(self._packs, name), 0o600)
                os.unlink(os.path.join(self._packs, name))
        return bool(names)

    def _file(self, remote: str) -> str:
        return os.path.join(self._folder, f"{flat_name(remote)}.json")

    def _reading_also(self, *folders: str) -> Git:
        name = "GIT_ALTERNATE_OBJECT_DIRECTORIES"
        quoted = ['"' + re.sub(r'["\\]', r"\\\g<0>", folder) + '"' for folder in folders]
        listed = os.pathsep.join(filter(None, [*quoted, self._git.variables.get(name)]))
        return Git(self._git.root, {**self._git.variables, name: listed})
