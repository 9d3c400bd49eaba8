"""Reading files by their path from the project's root, and never from outside it."""

import os
import stat
from collections.abc import Mapping

from adrtui.model.errors import Unreadable

MAX_BYTES = 8 * 1024 * 1024


def read_text(absolute: str, path: str) -> str | None:
    """A file's text with its BOM and line ends as they are, or None if there is no such file."""
    try:
        status = os.stat(absolute)
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable(path, "is not a regular file.")
        if status.st_size > MAX_BYTES:
            raise Unreadable(path, "is larger than the limit of 8 MB. Split it, or move its attachments out.")
        with open(absolute, "rb", buffering=0) as file:
            return decode(file.read(), path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Unreadable(path, f"cannot be read: {error.strerror}.") from None


def decode(data: bytes, path: str) -> str:
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(path, f"is not UTF-8 (line {line}). Save it as UTF-8.") from None
    if "\0" in text:
        raise Unreadable(path, "holds NUL bytes, as UTF-16 and binary files do. Save it as UTF-8.")
    return text


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


class Files:
    """A snapshot: each file is read once. `overlay` holds texts that a plan would write."""

    def __init__(
        self, root: str, granted: tuple[str, ...] = (), overlay: Mapping[str, str | None] | None = None
    ) -> None:
        self.root, self.granted, self.overlay = root, granted, overlay or {}
        self._read: dict[str, str | None] = dict(self.overlay)

    def absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.root, path))

    def relative(self, absolute: str) -> str:
        return os.path.relpath(absolute, self.root).replace(os.sep, "/")

    def allows(self, path: str) -> bool:
        """Whether a path, with symlinks resolved, is in the work tree or is a file that the user named."""
        real = os.path.realpath(self.absolute(path)) if "\0" not in path else ""
        if is_within(real, self.root) and ".git" not in real[len(self.root) :].lower().split(os.sep):
            return True
        return real in self.granted

    def confined(self, path: str) -> str:
        if not self.allows(path):
            raise Unreadable(path, "leads outside the repository, where adr does not follow. Point it inside.")
        return self.absolute(path)

    def read(self, path: str) -> str | None:
        if path not in self._read:
            self._read[path] = self.read_now(path)
        return self._read[path]

    def read_now(self, path: str) -> str | None:
        return read_text(self.confined(path), path)

    def read_or_empty(self, path: str) -> str:
        """For advice and searches: not remembered, and empty if it cannot be read."""
        try:
            return (self._read[path] if path in self._read else self.read_now(path)) or ""
        except Unreadable:
            return ""

    def search_text(self, path: str) -> str:
        """Any file as text to search in, whatever its encoding."""
        if not self.allows(path) or not os.path.isfile(self.absolute(path)):
            return ""
        with open(self.absolute(path), encoding="utf-8", errors="replace", newline="") as file:
            return file.read(8 * MAX_BYTES)

    def exists(self, path: str) -> bool:
        if path in self.overlay:
            return self.overlay[path] is not None
        return self.allows(path) and os.path.exists(self.absolute(path))

    def names_in(self, folder: str) -> list[str]:
        planned = {
            path[len(folder) + 1 :].split("/")[0]
            for path, text in self.overlay.items()
            if text is not None and path.startswith(f"{folder}/")
        }
        try:
            return sorted(planned.union(os.listdir(self.confined(folder))))
        except (OSError, Unreadable):
            return sorted(planned)

    def glob(self, pattern: str) -> list[str]:
        """Files that match, found without following a symlinked folder."""
        fixed = pattern.split("/")[:-1]
        fixed = fixed[: next((at for at, part in enumerate(fixed) if set(part) & set("*?[")), len(fixed))]
        start = "/".join(fixed) or "."
        if not self.exists(start):
            return []
        from adrtui.text.globs import glob_matcher

        matches = glob_matcher(pattern)
        return [path for path in self.walk(start) if matches(path) and self.allows(path)]

    def walk(self, folder: str) -> list[str]:
        found = []
        for here, folders, names in os.walk(self.absolute(folder)):
            folders[:] = [name for name in folders if name not in (".git", "node_modules", ".venv", "__pycache__")]
            prefix = f"{self.relative(here)}/".removeprefix("./")
            found += [prefix + name for name in names]
        return sorted(found)
