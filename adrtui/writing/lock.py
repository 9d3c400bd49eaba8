"""An exclusive lock that the system releases if its holder dies. Importing filelock would add a sixth to `adr new`."""

import os
import sys
import time
from typing import BinaryIO


def acquire(path: str, seconds: float) -> BinaryIO:
    """Returns the open lock file; closing it releases the lock."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    file, deadline = open(path, "ab"), time.monotonic() + seconds  # noqa: SIM115 - the caller closes it
    while True:
        try:
            _try_lock(file)
            return file
        except (BlockingIOError, PermissionError):
            if time.monotonic() >= deadline:
                file.close()
                raise TimeoutError from None
            time.sleep(0.02)


def _try_lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError:  # Which error stands for a lock that is held differs between C runtimes.
            raise BlockingIOError from None
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
