"""Putting the sample project on disk."""

import os
from collections.abc import Mapping

from adrtui.model.errors import AlreadyExists
from adrtui.system.files import store
from adrtui.system.processes import run


def write_sample(folder: str, files: Mapping[str, str]) -> None:
    if os.path.exists(folder) and (not os.path.isdir(folder) or set(os.listdir(folder)) - {".git"}):
        raise AlreadyExists(f"{folder} is not an empty folder. Name a new one with --to.")
    for path, text in files.items():
        store(os.path.join(folder, path), text.encode())
    # A repository of its own keeps the sample from being taken for a part of one around it.
    if not os.path.exists(os.path.join(folder, ".git")):
        run(["git", "init", "--quiet", "--initial-branch=main"], folder, 30)
