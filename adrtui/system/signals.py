"""Ending in good order when the terminal goes away, or when adr is told to stop."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_STOPPING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Terminated(KeyboardInterrupt):
    """Whatever cleans up after Ctrl-C does so after these signals too."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


def terminate(number: int) -> None:
    raise Terminated(number)


@contextmanager
def on_stop(action: Callable[[int], object], also_ctrl_c: bool = False) -> Iterator[None]:
    """Call `action` with the number of each such signal. One that is ignored, as under `nohup`, stays so."""
    numbers = [*_STOPPING, signal.SIGINT] if also_ctrl_c else _STOPPING
    heeded = [number for number in numbers if signal.getsignal(number) is not signal.SIG_IGN]
    earlier = {number: signal.signal(number, lambda number, _: action(number)) for number in heeded}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


@contextmanager
def stopping_between_callbacks() -> Iterator[None]:
    """An exception in the middle of asyncio's own work can lose a task's wake-up, and the loop then never closes."""
    import asyncio

    received: list[int] = []

    def stop(number: int) -> None:
        received.append(number)
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            terminate(number)
        else:
            loop.call_soon_threadsafe(terminate, number)

    try:
        with on_stop(stop):
            yield
    finally:
        if received:  # The loop may have ended before it came to the signal.
            terminate(received[0])


@contextmanager
def terminal_restored() -> Iterator[None]:
    """A signal can strike at any point of a prompt, even before the prompt is ready to put the terminal back."""
    if sys.platform == "win32":
        yield
        return
    import termios

    try:
        modes = termios.tcgetattr(sys.stdin)
    except termios.error:
        raise EOFError from None
    try:
        yield
    finally:
        with suppress(termios.error):  # The terminal may be gone.
            termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)


def end_with_the_terminal() -> None:
    """Where SIGHUP is ignored, nothing says that the terminal is gone, and Textual would go on reading it for ever."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        return
    import select
    from threading import Thread

    def wait() -> None:
        terminal = select.poll()
        terminal.register(sys.stdin, select.POLLHUP)
        if any(events & select.POLLHUP for _, events in terminal.poll()):
            os.kill(os.getpid(), signal.SIGTERM)

    Thread(target=wait, daemon=True).start()
