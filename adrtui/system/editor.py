"""Opening the user's editor."""

import os
import shlex
import shutil
import subprocess
import tempfile
from typing import NamedTuple

from adrtui.model.errors import ProgramFailed
from adrtui.system.files import read_text, slashed_relative

_TAKE_A_LINE = {"vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak", "hx", "joe", "gvim"}


class Editor(NamedTuple):
    """The editor that the user named, if any, and the folder in which it is started."""

    named: str
    folder: str

    def open(self, absolute: str, line: int = 0) -> None:
        """Edit a file, and wait until the editor is closed."""
        self._run(slashed_relative(absolute, self.folder), line)

    def edit_text(self, text: str, name: str) -> str:
        """Edit text that is in no file yet, in a folder outside the work tree."""
        with tempfile.TemporaryDirectory(prefix="adr-") as folder:
            path = os.path.join(folder, name)
            with open(path, "wb") as file:
                file.write(text.encode())
            self._run(path, 0)
            return read_text(path, name) or text

    def _command(self) -> list[str]:
        try:
            words = shlex.split(self.named, posix=os.name != "nt")
        except ValueError as error:
            raise ProgramFailed(
                f"The editor command “{self.named}” cannot be read: {error}. Correct VISUAL or EDITOR."
            ) from None
        if words:
            return words
        if installed := next(filter(shutil.which, ("nano", "vi", "notepad")), None):
            return [installed]
        raise ProgramFailed("No editor was found. Set VISUAL or EDITOR.")

    def _run(self, path: str, line: int) -> None:
        command = self._command()
        if line > 1 and os.path.basename(command[0]) in _TAKE_A_LINE:
            command.append(f"+{line}")
        command.append(f"./{path}" if path.startswith(("-", "+")) else path)
        try:
            code = subprocess.call(command, cwd=self.folder)
        except OSError as error:
            raise ProgramFailed(
                f"The editor {command[0]} could not be started: {error.strerror}. Set VISUAL or EDITOR."
            ) from None
        if code:
            raise ProgramFailed(f"The editor {command[0]} ended with status {code}. Check VISUAL or EDITOR.")
