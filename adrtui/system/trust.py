"""Commands that a repository names run only once the user has trusted them."""

import json
import os
import re
import shlex
from typing import TYPE_CHECKING, NamedTuple

from adrtui.system.user_dirs import store, user_folder

if TYPE_CHECKING:
    from adrtui.repository.repository import Repository

UNTRUSTED = "is named by the repository and not trusted; read it, then run `adr trust`"


class NamedCommand(NamedTuple):
    purpose: str
    arguments: tuple[str, ...]
    from_repository: bool = True

    @property
    def command_line(self) -> str:
        return shlex.join(self.arguments)


def configured(repository: "Repository", key: str) -> NamedCommand | None:
    arguments = repository.config[key]
    return NamedCommand(key, tuple(arguments), repository.config.from_repository(key)) if arguments else None


def named_files(repository: "Repository", command: NamedCommand) -> list[str]:
    words = {
        word for argument in command.arguments for word in (argument, *re.findall(r"[^\s\"'=;|&<>()`]+", argument))
    }
    files = repository.files
    return sorted(
        word for word in words if len(word) < 256 and files.exists(word) and os.path.isfile(files.absolute(word))
    )


def _marker(repository: "Repository", command: NamedCommand) -> str:
    """A file named by a hash of the repository's location, the command, and the repository's files that it names."""
    import hashlib

    digest = hashlib.sha256(json.dumps([repository.root, command.arguments]).encode())
    for path in named_files(repository, command):
        try:
            with open(repository.files.absolute(path), "rb") as file:
                digest.update(os.fsencode(path) + hashlib.file_digest(file, "sha256").digest())
        except OSError:
            digest.update(os.fsencode(path))
    return os.path.join(user_folder("STATE"), "trust", digest.hexdigest())


def is_trusted(repository: "Repository", command: NamedCommand) -> bool:
    return (
        not command.from_repository
        or os.environ.get("ADR_TRUST") == "1"
        or os.path.exists(_marker(repository, command))
    )


def grant(repository: "Repository", command: NamedCommand) -> None:
    store(
        _marker(repository, command),
        json.dumps({"format": 1, "root": repository.root, "command": command.arguments}).encode(),
    )
