"""Timing an app from outside, through a pseudo-terminal. Reading its CPU time and memory needs Linux."""

import fcntl
import os
import pty
import select
import signal
import struct
import termios
import time
from pathlib import Path


class Terminal:
    def __init__(self, command: list[str], cwd: Path) -> None:
        self.started = time.perf_counter()
        self.pid, self.fd = pty.fork()
        if not self.pid:
            os.chdir(cwd)
            os.execve(command[0], command, {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"})
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", 36, 120, 0, 0))

    def wait_for(self, text: str, seconds: float = 120) -> float:
        """When the text arrives."""
        seen, deadline = b"", time.perf_counter() + seconds
        while text.encode() not in seen:
            if not select.select([self.fd], [], [], max(0, deadline - time.perf_counter()))[0]:
                raise TimeoutError(f"{text!r} was never drawn")
            seen = seen[-200:] + os.read(self.fd, 1 << 16)
        return time.perf_counter()

    def rest(self, seconds: float) -> None:
        while select.select([self.fd], [], [], seconds)[0]:
            os.read(self.fd, 1 << 16)

    def wait_until_idle(self) -> float:
        """When the work that goes on behind the screen had ended, to within a second."""
        while True:
            when, used = time.perf_counter(), self.cpu_seconds()
            self.rest(1)
            if self.cpu_seconds() - used < 0.05:
                return when

    def press(self, key: str) -> None:
        os.write(self.fd, key.encode())

    def latency(self, key: str, drawn: str) -> float:
        """Milliseconds from a key to the frame that shows its effect."""
        self.rest(0.25)
        pressed = time.perf_counter()
        self.press(key)
        return (self.wait_for(drawn, 10) - pressed) * 1000

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text(encoding="utf-8").split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        return int(Path(f"/proc/{self.pid}/status").read_text(encoding="utf-8").split("VmHWM:")[1].split()[0]) / 1024

    def close(self) -> None:
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        os.close(self.fd)
