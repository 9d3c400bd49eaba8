"""Starting the app."""

import asyncio
import gc
import os
import sys
from contextlib import suppress
from threading import Timer

from adrtui.model.messages import Display
from adrtui.repository.repository import Repository
from adrtui.system.editor import Editor
from adrtui.system.memory import give_back_large_blocks
from adrtui.system.signals import end_with_the_terminal, on_stop, terminate
from adrtui.text.plain import printable
from adrtui.writing.undo import recover

_SECONDS_TO_STOP = 3


def launch(
    repository: Repository,
    display: Display,
    editor: Editor,
    triage: bool = False,
    minutes: str = "",
    greeting: str = "",
    present: Repository | None = None,
) -> int:
    """Roll back any interrupted write, run the app, and return its exit code. `present` is for leaving the past."""
    if recovered := [] if repository.tree.moment else recover(repository):
        repository = repository.fresh()
    records = repository.log.records  # Read before the screen is taken over, so that a large log can show its progress.
    # Textual holds each change back until its next frame, which at the default 60 a second is most of a key's delay.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from adrtui.tui.app import Workbench
    from adrtui.tui.details import is_large

    if is_large(repository):
        give_back_large_blocks()
    if records:
        gc.freeze()  # Or each full collection would walk every record between two frames.
    gc.set_threshold(100_000)
    gc.enable()
    # Background threads hand the interpreter back sooner, which keeps keys quick while a log is checked.
    sys.setswitchinterval(0.001)
    warnings = "\n".join([*map(display.words, recovered), *repository.config.warnings])
    app = Workbench(
        repository,
        triage=triage,
        minutes=minutes,
        greeting=warnings or greeting,
        display_path=display.path,
        editor=editor,
    )
    app.present = present or repository
    app.when_first_gathered = gc.freeze  # The indexes and the history are several times the size of the records.

    def stop(number: int) -> None:
        try:
            asyncio.get_running_loop().call_soon_threadsafe(app.stop_for, number)
        except RuntimeError:
            terminate(number)  # The app has not started yet, or has ended.
        last_resort = Timer(_SECONDS_TO_STOP, os._exit, [128 + number])
        last_resort.daemon = True
        last_resort.start()

    with on_stop(stop):
        end_with_the_terminal()
        app.run()
    for meeting in app.browse.meetings.values():
        if meeting.taken and (said := meeting.close(minutes)):
            with suppress(OSError):  # The terminal may be gone.
                print(printable(display.words(said)), flush=True)
    return app.return_code or 0
