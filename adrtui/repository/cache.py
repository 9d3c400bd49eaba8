"""A disposable cache of what was read from each file. Whatever happens to it, results stay the same."""

import marshal
import os
import sys
import time
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from adrtui.system.user_dirs import project_folder, store

Signature = tuple[int, int, int, int]
Progress = Callable[[int, int], None]


def signature(status: os.stat_result) -> Signature:
    """Proposed and Accepted are equally long and mtime can be set back, hence ctime and inode too."""
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


@cache
def _reader_version() -> int:
    """Changes whenever the code that reads records does, so nobody has to remember to raise a number."""
    package = os.path.dirname(os.path.dirname(__file__))
    folders = (os.path.join(package, each) for each in ("text", "model", "formats", "formats/record"))
    sources = sorted(
        (each.name, signature(each.stat())) for folder in folders for each in os.scandir(folder) if each.is_file()
    )
    return zlib.crc32(repr((sys.version, sources)).encode())


def cached(
    root: str, name: str, files: Mapping[str, Signature], read: Callable[[str], Any], progress: Progress | None
) -> dict[str, Any]:
    """`read(path)` for each file, remembered while its signature holds. A None is never remembered."""
    path = os.path.join(project_folder("CACHE", root), name)
    started, known = time.time_ns(), _load(path)
    values, missing = {}, []
    for file, now in files.items():
        entry = known.get(file)
        if entry and entry[0] == now:
            values[file] = entry[1]
        else:
            missing.append(file)
    for done, file in enumerate(missing, 1):
        values[file] = read(file)
        if progress and len(missing) > 2000 and (done % 500 == 0 or done == len(missing)):
            progress(done, len(missing))
    unsettled = {file for file in missing if values[file] is None or _too_new(files[file], started)}
    if len(unsettled) < len(missing):
        data = marshal.dumps({file: (files[file], value) for file, value in values.items() if file not in unsettled})
        with suppress(OSError):
            store(path, _checksum(data) + data)
    return values


def _too_new(file: Signature, now: int) -> bool:
    """A file written within one tick of the file system's clock could change again and keep its signature."""
    tick = 2_000_000_000 if file[0] % 1_000_000_000 == 0 else 50_000_000
    return abs(now - max(file[:2])) < tick


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, _reader_version()).to_bytes(4)


def _load(path: str) -> dict[str, tuple[Signature, Any]]:
    try:
        with open(path, "rb") as file:
            data = memoryview(file.read())
    except OSError:
        return {}
    return dict(marshal.loads(data[4:])) if len(data) > 4 and data[:4] == _checksum(data[4:]) else {}
