"""Commands that a repository names run only once the user has trusted them."""

import json
import os
import re
import shlex
from typing import NamedTuple

from adrtui.system.config import Config
from adrtui.system.files import PRIVATE, store
from adrtui.system.settings import Settings
from adrtui.system.trees.work import WorkTree

UNTRUSTED = "is named by the repository and not trusted; read it, then run `adr trust`"


class NamedCommand(NamedTuple):
    purpose: str
    arguments: tuple[str, ...]
    from_repository: bool = True

    @property
    def command_line(self) -> str:
        return shlex.join(self.arguments)


def configured(config: Config, key: str) -> NamedCommand | None:
    """The command that a key of the config names, if it is set."""
    arguments = config.value_of(key)
    if not isinstance(arguments, tuple) or not arguments:
        return None
    return NamedCommand(key, arguments, config.from_repository(key))


class Trust:
    """What the user has trusted in one repository. It is about the files on disk, which are the ones that would run."""

    def __init__(self, root: str, settings: Settings) -> None:
        self._tree = WorkTree(root)
        self._folder = os.path.join(settings.user_dirs.state, "trust")
        self._trusts_everything = settings.trusts_everything

    def allows(self, command: NamedCommand) -> bool:
        return not command.from_repository or self._trusts_everything or os.path.exists(self._marker(command))

    def grant(self, command: NamedCommand) -> None:
        note = {"format": 1, "root": self._tree.root, "command": command.arguments}
        store(self._marker(command), json.dumps(note).encode(), mode=PRIVATE)

    def named_files(self, command: NamedCommand) -> list[str]:
        """The repository's files that a command names. A change to one of them withdraws the trust."""
        words = set(command.arguments)
        for argument in command.arguments:
            words.update(re.findall(r"[^\s\"'=;|&<>()`]+", argument))
        paths = (word for word in words if len(word) < 256 and self._tree.exists(word))
        return sorted(path for path in paths if os.path.isfile(self._tree.absolute(path)))

    def _marker(self, command: NamedCommand) -> str:
        """A file named by a hash of the repository's location, the command, and the files that it names."""
        import hashlib

        digest = hashlib.sha256(json.dumps([self._tree.root, command.arguments]).encode())
        for path in self.named_files(command):
            try:
                with open(self._tree.absolute(path), "rb") as file:
                    digest.update(os.fsencode(path) + hashlib.file_digest(file, "sha256").digest())
            except OSError:
                digest.update(os.fsencode(path))
        return os.path.join(self._folder, digest.hexdigest())
