"""Running another program so that it can neither prompt nor outlive its time."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from threading import Event
from typing import NamedTuple

MAX_OUTPUT = 1_000_000
_running: set["subprocess.Popen[bytes]"] = set()
_is_stopping = Event()


class Finished(NamedTuple):
    code: int | None
    """None if it could not start or ran out of time; `errors` then says which."""
    output: bytes
    errors: str
    timed_out: bool = False

    @property
    def said(self) -> str:
        return (self.output[:MAX_OUTPUT].decode(errors="replace") + self.errors).strip()

    @property
    def cause(self) -> str:
        if self.code is None:
            return self.errors
        lines = self.errors.strip().splitlines()
        # Where the other end of a fetch fails, git's own line says only "early EOF".
        fatal = (line.strip() for start in ("remote: fatal:", "fatal:") for line in lines if line.startswith(start))
        return next(fatal, lines[-1] if lines else f"exit status {self.code}")


def run(
    command: Sequence[str], cwd: str, timeout: float, stdin: bytes = b"", environment: Mapping[str, str] | None = None
) -> Finished:
    if _is_stopping.is_set():
        return Finished(None, b"", "adr is ending")
    pipe = subprocess.PIPE
    try:
        # A session of its own has no terminal to prompt on, and can be killed with all its children.
        process = subprocess.Popen(
            command,
            cwd=cwd,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env={**os.environ, **(environment or {})},
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        return Finished(None, b"", f"{command[0]} could not be started: {getattr(error, 'strerror', error)}")
    with process:
        try:
            _running.add(process)
            output, errors = process.communicate(stdin, timeout)
        except BaseException as error:
            _kill(process)
            if isinstance(error, subprocess.TimeoutExpired):
                return Finished(None, b"", f"timed out after {timeout:g} s", timed_out=True)
            raise
        finally:
            _running.discard(process)
    return Finished(process.returncode, output, errors[:MAX_OUTPUT].decode(errors="replace"))


def stop_all() -> None:
    """End what other threads are running, and start nothing more. It is for the end of a command."""
    _is_stopping.set()
    for process in list(_running):
        _kill(process)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """Its children go too, or they would hold its pipes open."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
