"""A disposable cache of what was read from each file. Whatever happens to it, results stay the same."""

import os
import sys
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from adrtui.repository.cache_file import packed, sound_pieces, unpacked
from adrtui.system.files import PRIVATE, store
from adrtui.system.trees.tree import Version

Progress = Callable[[int, int], None]
"""Told how many files of how many have been read, where there are many."""
Reading = Callable[[list[str]], Iterable[tuple[str, Any]]]
"""Gives each of these paths with its value, in any order."""
_READING_CODE = ("text", "model", "formats", "rules", "repository")


class Cache:
    """The cache files of one repository."""

    def __init__(self, folder: str, progress: Progress | None = None) -> None:
        self.folder = folder
        self.progress = progress

    def values(
        self, name: str, versions: Mapping[str, Version], read: Callable[[str], Any], since: int
    ) -> dict[str, Any]:
        """`read(path)` for each file, remembered while its version holds. A None is never remembered.

        No file was read before the time `since`, in nanoseconds.
        """
        return self.values_together(name, versions, lambda paths: ((path, read(path)) for path in paths), since)

    def values_together(self, name: str, versions: Mapping[str, Version], read: Reading, since: int) -> dict[str, Any]:
        """The same, for a reader that is handed all the missing files at once."""
        known = self._still_valid(name, versions)
        values = {path: known[path] for path in versions if path in known}
        missing = [path for path in versions if path not in known] if len(values) < len(versions) else []
        values.update(dict.fromkeys(missing))  # So their order does not depend on which is read first.
        for done, (path, value) in enumerate(read(missing) if missing else (), 1):
            values[path] = value
            self.report(done, len(missing))
        unsettled = {path for path in missing if values[path] is None or not is_settled(versions[path], since)}
        if len(unsettled) < len(missing):
            self.save(name, {path: (versions[path], value) for path, value in values.items() if path not in unsettled})
        return values

    def _still_valid(self, name: str, versions: Mapping[str, Version]) -> dict[str, Any]:
        """The stored versions are as large as the values, so each piece of them is dropped before the next is read."""
        known = {}
        with suppress(OSError), open(os.path.join(self.folder, name), "rb") as opened:
            for _, piece in sound_pieces(opened, _reader_version()):
                known.update({path: value for path, (version, value) in piece.items() if versions.get(path) == version})
        return known

    def report(self, done: int, total: int) -> None:
        """Tell of the progress now and then, where there are many files to read."""
        if self.progress and total > 2000 and (done % 500 == 0 or done == total):
            self.progress(done, total)

    def load(self, name: str) -> dict[str, Any]:
        """What was saved under a name by this version of the readers. It is empty if that is gone or damaged."""
        try:
            with open(os.path.join(self.folder, name), "rb") as opened:
                return unpacked(opened, _reader_version())
        except OSError:
            return {}

    def save(self, name: str, entries: dict[str, Any]) -> None:
        """The entries must be of built-in types only."""
        with suppress(OSError):
            store(os.path.join(self.folder, name), packed(entries, _reader_version()), mode=PRIVATE)


def is_settled(version: Version, now: int) -> bool:
    """Whether a file that was read at this time can be known by this version."""
    if isinstance(version, tuple):
        return not _too_new(version, now)
    return version is not None


def _too_new(version: tuple[int, int, int, int], now: int) -> bool:
    """A file written within one tick of the file system's clock could change again and keep its version."""
    modified, changed, _, _ = version
    tick = 2_000_000_000 if modified % 1_000_000_000 == 0 else 50_000_000
    return abs(now - max(modified, changed)) < tick


@cache
def _reader_version() -> int:
    """Changes whenever the code that reads records does, so nobody has to remember to raise a number."""
    package = os.path.dirname(os.path.dirname(__file__))
    sources, pending = [], [os.path.join(package, name) for name in _READING_CODE]
    for folder in pending:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_file():
                    status = entry.stat()
                    sources.append((entry.name, status.st_ctime_ns, status.st_mtime_ns, status.st_size))
                elif entry.name != "__pycache__":
                    pending.append(entry.path)
    return zlib.crc32(repr((sys.version, sorted(sources))).encode())
