"""Commands that a repository names run only once the user has trusted them."""

import json
import os
import re
import shlex
from typing import TYPE_CHECKING, NamedTuple

from adrtui.system.user_dirs import store, user_folder

if TYPE_CHECKING:
    from adrtui.repository.repository import Project

UNTRUSTED = "is named by the repository and not trusted; read it, then run `adr trust`"


class Command(NamedTuple):
    purpose: str
    arguments: tuple[str, ...]
    from_repository: bool = True

    @property
    def shown(self) -> str:
        return shlex.join(self.arguments)


def configured(project: "Project", key: str) -> Command | None:
    arguments = project.config[key]
    return Command(key, tuple(arguments), project.config.from_repository(key)) if arguments else None


def named_files(project: "Project", command: Command) -> list[str]:
    words = {
        word for argument in command.arguments for word in (argument, *re.findall(r"[^\s\"'=;|&<>()`]+", argument))
    }
    files = project.files
    return sorted(
        word for word in words if len(word) < 256 and files.exists(word) and os.path.isfile(files.absolute(word))
    )


def _marker(project: "Project", command: Command) -> str:
    """A file named by a hash of the repository's location, the command, and the repository's files that it names."""
    import hashlib

    digest = hashlib.sha256(json.dumps([project.root, command.arguments]).encode())
    for path in named_files(project, command):
        try:
            with open(project.files.absolute(path), "rb") as file:
                digest.update(os.fsencode(path) + hashlib.file_digest(file, "sha256").digest())
        except OSError:
            digest.update(os.fsencode(path))
    return os.path.join(user_folder("STATE"), "trust", digest.hexdigest())


def is_trusted(project: "Project", command: Command) -> bool:
    return (
        not command.from_repository or os.environ.get("ADR_TRUST") == "1" or os.path.exists(_marker(project, command))
    )


def grant(project: "Project", command: Command) -> None:
    store(
        _marker(project, command),
        json.dumps({"format": 1, "root": project.root, "command": command.arguments}).encode(),
    )
