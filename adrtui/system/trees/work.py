"""The files on disk, never read from outside the repository."""

import os
import stat
import zlib
from _thread import allocate_lock
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from sys import intern

from adrtui.model.errors import GitFailed, Unreadable
from adrtui.system.files import MAX_BYTES, NOT_THERE, is_within, read_bytes, read_text
from adrtui.system.trees.tree import Listing, Tree, Version, inside
from adrtui.text.patterns import lazy_pattern

_HAS_A_TIME_OF_CHANGE = os.name != "nt"
"""On Windows, `st_ctime` is the time at which a file was created."""
_PLAIN_NAME = lazy_pattern(r"[^.\\:\0][^\\:\0]*+")
"""One that is not `..` or `.git`, and that no system takes for a path."""


class WorkTree(Tree):
    """`granted` holds the real paths of files outside the work tree that the user named."""

    reads_from_disk = True

    def __init__(self, root: str, granted: tuple[str, ...] = (), git_variables: Mapping[str, str] = {}) -> None:
        super().__init__(root, git_variables)
        self.granted = granted
        self._listings: dict[str, Listing] = {}
        self._inner_folders: set[str] = set()
        """Those that a listing has shown to be real folders of the repository, so that no link need be resolved."""
        self._versions: dict[str, Version] = {}
        self._earlier_listings: dict[str, Listing] = {}
        self._earlier_versions: dict[str, Version] = {}
        """What another tree saw. The disk is asked all the same, but an equal answer is not kept twice."""
        self._real_folders: dict[str, str] = {}
        self._prefixes: dict[str, str] = {}
        self._found: dict[tuple[str, ...], list[str]] = {}
        self._searching = allocate_lock()  # It is `threading.Lock`, without the time of that import.

    def fresh(self) -> "WorkTree":
        return self.granting()

    def fresh_beside(self) -> "WorkTree":
        tree = self.fresh()
        tree._earlier_listings, tree._earlier_versions = self._listings, self._versions
        return tree

    def granting(self, *more: str) -> "WorkTree":
        """The same place as it is now, with more files outside it within reach."""
        return type(self)(self.root, (*self.granted, *more), self.git_variables)

    def listing(self, folder: str) -> Listing:
        if folder not in self._listings:
            is_allowed = folder in self._inner_folders or self.allows(folder)
            listing = self._list(folder) if is_allowed else Listing()
            earlier = self._earlier_listings.get(folder, listing)
            self._listings[folder] = earlier if earlier == listing else listing
            if listing.folders and not self.granted:
                self._inner_folders.update(inside(folder, each) for each in listing.folders if each.lower() != ".git")
        return self._listings[folder]

    def _list(self, folder: str) -> Listing:
        files, folders, links = [], [], []
        try:
            with os.scandir(self.absolute(folder)) as entries:
                for entry in entries:
                    if entry.is_symlink():
                        links.append(entry.name)
                    elif entry.is_dir():
                        folders.append(entry.name)
                    else:
                        files.append(entry.name)
        except OSError as error:
            if error.errno in NOT_THERE:
                return Listing()
            raise Unreadable(folder, f"cannot be listed: {error.strerror}. Check its permissions.") from None
        return Listing(files, folders, links)

    def versions(self, paths: Sequence[str]) -> dict[str, Version]:
        known, earlier = self._versions, self._earlier_versions
        for path in paths:
            if path not in known:
                version = self._version(path)
                known[path] = earlier[path] if path in earlier and earlier[path] == version else version
        return {path: known[path] for path in paths}

    def _version(self, path: str) -> Version:
        """Proposed and Accepted are equally long, and the time of modification can be set back, so more counts."""
        try:
            status = os.lstat(f"{self.root}/{path}")
            if not stat.S_ISREG(status.st_mode):
                return None
            changed = status.st_ctime_ns if _HAS_A_TIME_OF_CHANGE else self._checksum(path)
        except OSError:
            return None
        # The two times are mostly equal, and one number then serves for both.
        modified = changed if changed == status.st_mtime_ns else status.st_mtime_ns
        return modified, changed, status.st_size, status.st_ino

    def _checksum(self, path: str) -> int:
        with open(self.absolute(path), "rb") as file:
            return zlib.crc32(file.read(MAX_BYTES))

    def read_once(self, path: str) -> str | None:
        return read_text(self.confined(path), path)

    def read_bytes(self, path: str) -> bytes | None:
        return read_bytes(self.confined(path), path)

    def resolved(self, path: str) -> str:
        return self.relative(self.real(path))

    def search_text(self, path: str) -> str:
        if not self.allows(path) or not os.path.isfile(self.absolute(path)):
            return ""
        try:
            with open(self.absolute(path), encoding="utf-8", errors="replace", newline="") as file:
                return file.read(8 * MAX_BYTES)
        except OSError as error:
            raise Unreadable(path, f"cannot be read: {error.strerror}.") from None

    def exists(self, path: str) -> bool:
        return self.allows(path) and os.path.exists(self.absolute(path))

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(self.absolute(path))

    def confined(self, path: str) -> str:
        """A plain file is allowed if its folder is, and a log has many files in one."""
        folder, _, name = path.rpartition("/")
        if folder and _PLAIN_NAME.fullmatch(name):
            if folder not in self._prefixes:
                is_inside = "\0" not in folder and self._is_inside(os.path.realpath(self.absolute(folder)))
                self._prefixes[folder] = os.path.join(self.absolute(folder), "") if is_inside else ""
            if (prefix := self._prefixes[folder]) and not os.path.islink(prefix + name):
                return prefix + name
        return super().confined(path)

    def allows(self, path: str) -> bool:
        if "\0" in path:
            return False
        real = self.real(path)
        return self._is_inside(real) or real in self.granted

    def _is_inside(self, real: str) -> bool:
        return is_within(real, self.root) and ".git" not in real[len(self.root) :].lower().split(os.sep)

    def real(self, path: str) -> str:
        """The absolute path with symlinks resolved. Each folder is resolved once, since a log has many files in one."""
        folder, name = os.path.split(self.absolute(path))
        if folder not in self._real_folders:
            self._real_folders[folder] = os.path.realpath(folder)
        real = os.path.join(self._real_folders[folder], name)
        return os.path.realpath(real) if os.path.islink(real) else real

    def all_files(self, exactly: bool = False) -> list[str]:
        paths, failure = self._all_files
        if failure and exactly:
            raise failure
        return paths

    def files_with(self, words: Sequence[str]) -> list[str]:
        if not self.git.present:
            return super().files_with(words)
        with self._searching:
            if tuple(words) not in self._found:
                # Git would search untracked files by walking every folder, and would then miss some tracked ones.
                self._found[tuple(words)] = [
                    *map(intern, self.git.files_with(words, "--no-untracked")),
                    *self._untracked,
                ]
            return self._found[tuple(words)]

    def search_ahead(self, words: Sequence[str]) -> None:
        """Have git start on what `files_with` will be asked, while other work goes on."""
        from threading import Thread

        def search() -> None:
            with suppress(GitFailed):  # Whoever wants the answer asks again, and is told then.
                self.files_with(words)

        if self.git.present:
            Thread(target=search, daemon=True).start()

    @cached_property
    def _untracked(self) -> list[str]:
        return self.git.paths("ls-files", "-z", "--others", "--exclude-standard")

    @cached_property
    def _all_files(self) -> tuple[list[str], GitFailed | None]:
        try:
            known = [*self.git.paths("ls-files", "-z", "--cached"), *self._untracked]
        except GitFailed as failure:
            return self.walk("."), failure
        return sorted(dict.fromkeys(map(intern, known))) or self.walk("."), None
