"""Opening the user's editor."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from typing import NamedTuple

from adrtui.model.errors import ProgramFailed
from adrtui.system.edited_copy import Edited, EditedCopy
from adrtui.system.files import slashed_relative
from adrtui.system.signals import on_stop

_TAKE_A_LINE = {"vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak", "hx", "joe", "gvim"}
_NOT_STARTED = (126, 127)
"""What a shell exits with when it cannot run, or cannot find, a command."""


class Editor(NamedTuple):
    """The editor that the user named, if any, the folder in which it is started, and one for unfinished text."""

    named: str
    folder: str
    state: str

    def open(self, absolute: str, line: int = 0) -> None:
        """Edit a file, and wait until the editor is closed."""
        self._run(slashed_relative(absolute, self.folder), line)

    def edit_text(self, text: str, name: str) -> Edited:
        """Edit text that is in no file yet. Whatever is saved counts, however the editor ends."""
        copy, warning = EditedCopy(self.state, text), ""
        try:
            self._run(copy.prepare(name), 0)
        except ProgramFailed as failure:
            warning = str(failure)
        saved = copy.read()
        copy.discard()
        if warning and saved.text != text:
            warning += " What you saved is in the draft."
        return Edited(saved.text, f"{warning} {saved.warning}".strip())

    def _run(self, path: str, line: int) -> None:
        named = self.named or next(filter(shutil.which, ("nano", "vi", "notepad")), "")
        if not named:
            raise ProgramFailed("No editor was found. Set VISUAL or EDITOR.")
        words = _words_of(named)
        program = next((word for word in words if "=" not in word), named)
        takes_a_line = line > 1 and os.path.basename(program).removesuffix(".exe") in _TAKE_A_LINE
        arguments = [f"+{line}"] if takes_a_line else []
        arguments.append(f"./{path}" if path.startswith(("-", "+")) else path)
        command = _on_windows(words, arguments) if os.name == "nt" else _in_a_shell(named, arguments)
        try:
            code = _run_in_front(command, self.folder)
        except OSError as error:
            raise ProgramFailed(
                f"The editor {program} could not be started: {error.strerror}. Set VISUAL or EDITOR."
            ) from None
        if code in _NOT_STARTED:
            raise ProgramFailed(f"The editor {program} could not be started. Set VISUAL or EDITOR.")
        if code < 0:
            raise ProgramFailed(f"The editor {program} was interrupted.")
        if code:
            raise ProgramFailed(f"The editor {program} ended with status {code}.")


def _words_of(command: str) -> list[str]:
    try:
        # On Windows a backslash is a part of a path, and `shlex` then leaves the quotes in.
        words = shlex.split(command, posix=os.name != "nt")
    except ValueError as error:
        raise ProgramFailed(
            f"The editor command “{command}” cannot be read: {error}. Correct VISUAL or EDITOR."
        ) from None
    return [word.strip("\"'") for word in words]


def _in_a_shell(named: str, arguments: list[str]) -> list[str]:
    """As git runs it, so that `~/bin/edit` and `LANG=C edit` work. The shell never reads the file's name."""
    # A plain command takes the shell's place, or a signal to stop would not reach the editor.
    in_place = "" if re.search(r"[;|&(]", named) else "exec env "
    return ["/bin/sh", "-c", f'{in_place}{named} "$@"', "adr", *arguments]


def _on_windows(words: list[str], arguments: list[str]) -> list[str]:
    """`code` is really `code.cmd`, and Windows lets its shell read the arguments of such a script."""
    program = shutil.which(words[0]) or words[0]
    if program.lower().endswith((".cmd", ".bat")) and re.search(r'[&|<>^%!"]', arguments[-1]):
        raise ProgramFailed(f"{program} would read the name {arguments[-1]} as a command. Open the file yourself.")
    return [program, *words[1:], *arguments]


def _run_in_front(command: list[str], folder: str) -> int:
    """Ctrl-C is the editor's own. A signal to stop is passed on, and reaches adr once the editor has ended."""
    received: list[int] = []
    editor = None

    def pass_on(number: int) -> None:
        if number != signal.SIGINT:
            received.append(number)
            if editor:
                editor.send_signal(number)

    with on_stop(pass_on, also_ctrl_c=True):
        editor = subprocess.Popen(command, cwd=folder)
        if received:  # It came while the editor was starting.
            editor.send_signal(received[0])
        code = editor.wait()
    if received:
        signal.raise_signal(received[0])
    return code
