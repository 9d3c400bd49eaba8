"""How the process gives memory back to the system."""

import sys
from contextlib import suppress

_M_MMAP_THRESHOLD = -3
_FIRST_THRESHOLD = 128 * 1024


def give_back_large_blocks() -> None:
    """Have each large block returned as soon as it is freed.

    Left alone, glibc raises its idea of "large" to the biggest block yet freed, and then keeps such blocks in a pool
    for each thread. Setting the threshold stops that, as mallopt(3) says. Other C libraries need nothing.
    """
    if sys.platform == "linux":
        with suppress(ImportError, AttributeError):  # Python may be built without ctypes, and musl has no mallopt.
            from ctypes import CDLL

            CDLL(None).mallopt(_M_MMAP_THRESHOLD, _FIRST_THRESHOLD)
