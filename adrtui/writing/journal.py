"""The record of each write: what to restore if it is interrupted, and what to put back on an undo."""

import json
import os
from contextlib import suppress
from typing import NamedTuple

from adrtui.model.errors import Damaged
from adrtui.system.files import store
from adrtui.system.user_dirs import UserDirs

FORMAT = 1
KEPT = 100
PENDING = "pending.json"


class WrittenFile(NamedTuple):
    path: str
    before: str | None
    after: str | None
    mode: int | None = None
    temporary: str = ""
    """The name of the temporary file beside it."""
    reverted: str = ""


class JournalEntry(NamedTuple):
    command: str
    """Shared by the entries of one command, which are undone together."""
    summary: str
    files: list[WrittenFile]
    folders: list[str]
    """Those that it created, outermost first."""
    home: int = 0
    """The journal folder's inode: it tells our own interrupted write from one that came in a stranger's archive."""


class Journal:
    def __init__(self, root: str, user_dirs: UserDirs) -> None:
        self.folder, shared = user_dirs.journal_folders(root)
        self.lock_path = os.path.join(shared, "lock")
        self._pending = os.path.join(self.folder, PENDING)
        if any(map(os.path.islink, (self.folder, shared, self.lock_path))):
            raise Damaged(f"{self.folder} is or holds a symlink, which adr never makes there. Remove it.")

    def begin(self, entry: JournalEntry) -> None:
        os.makedirs(self.folder, exist_ok=True)
        entry = entry._replace(home=os.stat(self.folder).st_ino)
        files = [each._asdict() for each in entry.files]
        store(self._pending, json.dumps({"format": FORMAT, **entry._asdict(), "files": files}).encode(), durable=True)

    def pending(self) -> JournalEntry | None:
        return _read(self._pending) if os.path.exists(self._pending) else None

    def is_ours(self, entry: JournalEntry) -> bool:
        return entry.home == os.stat(self.folder).st_ino

    def commit(self) -> None:
        """One rename makes the write done and undoable."""
        done = self._done()
        os.replace(self._pending, os.path.join(self.folder, f"undo-{int(done[-1][5:-5]) + 1 if done else 1:09}.json"))
        self.forget(self._whole_commands(done[:-KEPT], first_kept=done[-KEPT:][:1]))

    def _whole_commands(self, oldest: list[str], first_kept: list[str]) -> list[str]:
        """The oldest entries, less those of a command whose other entries stay: half an undo would be false."""
        with suppress(Damaged):
            while oldest and self._command_of(oldest[-1]) == self._command_of(first_kept[0]):
                oldest = oldest[:-1]
        return oldest

    def _command_of(self, name: str) -> str:
        return _read(os.path.join(self.folder, name)).command

    def discard(self) -> None:
        with suppress(FileNotFoundError):
            os.unlink(self._pending)

    def last_command(self) -> dict[str, JournalEntry]:
        """The entries of the last command by their file names, newest first."""
        entries: dict[str, JournalEntry] = {}
        for name in reversed(self._done()):
            entry = _read(os.path.join(self.folder, name))
            if any(entry.command != each.command for each in entries.values()):
                break
            entries[name] = entry
        return entries

    def forget(self, names: list[str]) -> None:
        """Tidying, which must not fail a complete write. An entry that stays is met again, with nothing to undo."""
        for name in names:
            with suppress(OSError):
                os.unlink(os.path.join(self.folder, name))

    def _done(self) -> list[str]:
        names = os.listdir(self.folder) if os.path.isdir(self.folder) else []
        return sorted(
            name for name in names if name.startswith("undo-") and name.endswith(".json") and name[5:-5].isdecimal()
        )


def _read(path: str) -> JournalEntry:
    try:
        with open(path, "rb") as file:
            data = json.load(file)
        if data.pop("format") > FORMAT:
            raise Damaged(f"{path} was written by a newer adr. Upgrade adr to use it.")
        entry = JournalEntry(**data | {"files": [WrittenFile(**each) for each in data["files"]]})
        texts = [
            entry.summary,
            *entry.folders,
            *(text or "" for each in entry.files for text in (*each[:3], *each[4:])),
        ]
        if not all(isinstance(each, str) for each in texts) or not all(
            each.path and isinstance(each.mode or 0, int) for each in entry.files
        ):
            raise ValueError
        return entry
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise Damaged(f"The journal file {path} is damaged. Check `git status`, then delete that file.") from None
