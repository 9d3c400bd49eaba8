"""Opening the user's editor."""

import os
import shlex
import shutil
import subprocess
import tempfile
from typing import TYPE_CHECKING

from adrtui.model.errors import ProgramFailed
from adrtui.system.files import read_text

if TYPE_CHECKING:
    from adrtui.repository.repository import Repository

_TAKE_A_LINE = {"vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak", "hx", "joe", "gvim"}


def editor_command(repository: "Repository") -> list[str]:
    named = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip() or repository.config["editor"]
    try:
        return shlex.split(named, posix=os.name != "nt") or [*filter(shutil.which, ("nano", "vi", "notepad"))][:1]
    except ValueError as error:
        raise ProgramFailed(
            f"The editor command “{named}” cannot be read: {error}. Correct VISUAL or EDITOR."
        ) from None


def open_file(repository: "Repository", path: str, line: int = 0) -> None:
    repository.files.confined(path)
    _open(repository, os.path.relpath(repository.files.absolute(path), repository.cwd), line)


def edit_text(repository: "Repository", text: str, name: str) -> str:
    """Edit text that is in no file yet, in a folder outside the work tree."""
    with tempfile.TemporaryDirectory(prefix="adr-") as folder:
        path = os.path.join(folder, name)
        with open(path, "wb") as file:
            file.write(text.encode())
        _open(repository, path, 0)
        return read_text(path, name) or text


def _open(repository: "Repository", path: str, line: int) -> None:
    command = editor_command(repository)
    if not command:
        raise ProgramFailed("No editor was found. Set VISUAL or EDITOR.")
    position = [f"+{line}"] if line > 1 and os.path.basename(command[0]) in _TAKE_A_LINE else []
    try:
        code = subprocess.call([*command, *position, f"./{path}" if path[0] in "-+" else path], cwd=repository.cwd)
    except OSError as error:
        raise ProgramFailed(
            f"The editor {command[0]} could not be started: {error.strerror}. Set VISUAL or EDITOR."
        ) from None
    if code:
        raise ProgramFailed(f"The editor {command[0]} ended with status {code}. Check VISUAL or EDITOR.")
