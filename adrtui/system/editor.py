"""Opening the user's editor."""

import os
import shlex
import shutil
import subprocess
import tempfile
from typing import TYPE_CHECKING

from adrtui.model.errors import Refused
from adrtui.system.files import read_text

if TYPE_CHECKING:
    from adrtui.repository.repository import Project

_TAKE_A_LINE = {"vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak", "hx", "joe", "gvim"}


def editor_command(project: "Project") -> list[str]:
    named = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip() or project.config["editor"]
    try:
        return shlex.split(named, posix=os.name != "nt") or [*filter(shutil.which, ("nano", "vi", "notepad"))][:1]
    except ValueError as error:
        raise Refused(f"The editor command “{named}” cannot be read: {error}. Correct VISUAL or EDITOR.") from None


def open_file(project: "Project", path: str, line: int = 0) -> None:
    project.files.confined(path)
    _open(project, project.shown(path), line)


def edit_text(project: "Project", text: str, name: str) -> str:
    """Edit text that is in no file yet, in a folder outside the work tree."""
    with tempfile.TemporaryDirectory(prefix="adr-") as folder:
        path = os.path.join(folder, name)
        with open(path, "wb") as file:
            file.write(text.encode())
        _open(project, path, 0)
        return read_text(path, name) or text


def _open(project: "Project", path: str, line: int) -> None:
    command = editor_command(project)
    if not command:
        raise Refused("No editor was found. Set VISUAL or EDITOR.")
    position = [f"+{line}"] if line > 1 and os.path.basename(command[0]) in _TAKE_A_LINE else []
    try:
        code = subprocess.call([*command, *position, f"./{path}" if path[0] in "-+" else path], cwd=project.cwd)
    except OSError as error:
        raise Refused(
            f"The editor {command[0]} could not be started: {error.strerror}. Set VISUAL or EDITOR."
        ) from None
    if code:
        raise Refused(f"The editor {command[0]} ended with status {code}. Check VISUAL or EDITOR.")
