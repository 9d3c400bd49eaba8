"""The answers of each unfinished `new`, kept outside the work tree so that it can be resumed.

A draft is locked while a running adr works on it, so no other offers it or writes over it.
"""

import json
import os
import re
from contextlib import suppress
from itertools import count
from typing import Any, BinaryIO

from adrtui.repository.snapshot import Snapshot
from adrtui.system.files import PRIVATE, make_folders, store
from adrtui.writing import lock

FORMAT = 1
_FIRST = "draft.json"
_KINDS = {"title": str, "given": dict, "history": list, "typed": dict}


class DraftFile:
    """The file of the draft that is being worked on. It is chosen at the first save, unless one is taken up."""

    def __init__(self, repository: Snapshot) -> None:
        self._folder = _folder(repository)
        self._path = ""
        self._lock: BinaryIO | None = None
        self._saved = b""

    def take_up(self, name: str) -> bool:
        """Returns false if another adr has it."""
        try:
            held = lock.acquire(os.path.join(self._folder, f"{name}.lock"), 0)
        except OSError:
            return False
        self.release()
        self._path, self._lock = os.path.join(self._folder, name), held
        return True

    def save(self, draft: dict[str, Any]) -> bool:
        """Returns whether it is kept."""
        data = json.dumps({"format": FORMAT, **draft}, default=str).encode()
        try:
            if data != self._saved:
                store(self._path or self._take_a_free_name(), data)
        except OSError:
            return False
        self._saved = data
        return True

    def drop(self) -> None:
        if self._path:
            with suppress(OSError):
                os.unlink(self._path)
        self.release()

    def release(self) -> None:
        if self._lock:
            self._lock.close()
        self._path, self._lock, self._saved = "", None, b""

    def _take_a_free_name(self) -> str:
        make_folders(self._folder, PRIVATE)
        for number in count(1):
            path = os.path.join(self._folder, _FIRST if number == 1 else f"draft-{number}.json")
            with suppress(TimeoutError):
                held = lock.acquire(f"{path}.lock", 0)
                if not os.path.exists(path):
                    self._path, self._lock = path, held
                    break
                held.close()
        return self._path


def waiting_drafts(repository: Snapshot) -> dict[str, dict[str, Any]]:
    """The drafts that nobody is working on, newest first, by the names of their files."""
    found = []
    with suppress(OSError), os.scandir(_folder(repository)) as entries:
        for entry in entries:
            trial = DraftFile(repository)
            if re.fullmatch(r"draft(?:-\d+)?\.json", entry.name) and trial.take_up(entry.name):
                if draft := load_draft(repository, entry.name):
                    found.append((os.stat(entry.path).st_mtime_ns, entry.name, draft))
                trial.release()
    return {name: draft for _, name, draft in sorted(found, reverse=True)}


def load_draft(repository: Snapshot, name: str = _FIRST) -> dict[str, Any]:
    """It is empty for a file that is damaged or of a later format. Such a file is left as it is."""
    with suppress(OSError, ValueError, RecursionError), open(os.path.join(_folder(repository), name), "rb") as file:
        draft = json.load(file)
        is_ours = isinstance(draft, dict) and draft.get("format") == FORMAT
        if is_ours and all(isinstance(draft.get(key), kind) for key, kind in _KINDS.items()):
            return dict(draft)
    return {}


def _folder(repository: Snapshot) -> str:
    return repository.settings.user_dirs.state_of(repository.root)
