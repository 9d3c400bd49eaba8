"""Printing results and notes. A reader that has gone away changes neither what a command does nor its exit code."""

import errno
import io
import json
import os
import sys
from typing import TextIO

from adrtui.text.plain import printable

_READER_IS_GONE = (errno.EPIPE, errno.EBADF, errno.EIO, errno.EINVAL)
"""A closed pipe, a closed stream, a closed terminal, and a closed pipe on Windows."""


def prepare_streams() -> None:
    """Stand in for a stream that is closed. What goes to a file or a pipe is UTF-8 with plain line ends everywhere."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115 - it lasts as the others do
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.isatty():
            stream.reconfigure(errors="backslashreplace")
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        # Otherwise Python tries again as it exits, and fails with a code of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno not in _READER_IS_GONE and stream is sys.stdout:
            raise OSError(error.errno, error.strerror, "Printing the result") from None


def print_result(text: str) -> None:
    """Print a command's result on stdout."""
    write(sys.stdout, printable(text) + "\n")


def print_note(text: str) -> None:
    """Print anything other than the result on stderr."""
    write(sys.stderr, printable(text) + "\n")


def print_json(value: object) -> None:
    write(sys.stdout, json.dumps(value, indent=2 if sys.stdout.isatty() else None, check_circular=False) + "\n")


def print_progress(done: int, total: int) -> None:
    write(sys.stderr, f"\r\x1b[KReading records: {done:,} of {total:,}" if done < total else "\r\x1b[K")
