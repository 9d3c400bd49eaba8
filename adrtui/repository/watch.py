"""Noticing that a repository has changed on disk."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from threading import Event

from adrtui.repository.discovery import PROBED
from adrtui.repository.repository import Repository
from adrtui.system.git_dirs import git_folders


def changes(repository: Repository, stop: Event) -> Iterator[bool]:
    """Yields when the logs change: True if they may have moved, after which a new watch is needed."""
    folders = [repository.tree.absolute(each) for each in repository.folders if repository.tree.exists(each)]
    known = _landmarks(repository)
    # The first time-out also yields, for whatever changed between reading the repository and starting to watch it.
    catching_up, pages_as_read = True, repository.pages
    for events in _events(folders, stop):
        if _landmarks(repository) != known:
            yield True
            return
        if events or (catching_up and repository.fresh().pages != pages_as_read):
            yield False
        catching_up, pages_as_read = False, {}


def _events(folders: list[str], stop: Event) -> Iterator[object]:
    if folders:
        with suppress(ImportError, OSError, RuntimeError):  # It is compiled code, which may not load.
            from watchfiles import watch

            yield from watch(
                *folders,
                watch_filter=None,
                debounce=300,
                step=60,
                rust_timeout=400,
                yield_on_timeout=True,
                stop_event=stop,
            )
    # With no folder yet, or a system that will not watch it, look again every so often.
    while not stop.wait(0.8):
        yield bool(folders)


def _landmarks(repository: Repository) -> list[object]:
    """What says where the logs are and which branch is out. A folder counts by identity, a file by content."""
    git = git_folders(repository.root)
    paths = [*PROBED, *repository.folders, "pyproject.toml", ".adr-baseline.json", repository.config.registry]
    paths = [repository.tree.absolute(path) for path in paths]
    if git:
        paths.append(os.path.join(git[0], "HEAD"))
    marks: list[object] = []
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            marks.append(None)
            continue
        # While there is no log, anything new in a usual folder may be the start of one.
        by_identity = stat.S_ISDIR(status.st_mode) and repository.folders
        marks.append(status.st_ino if by_identity else (status.st_ino, status.st_mtime_ns))
    return marks
