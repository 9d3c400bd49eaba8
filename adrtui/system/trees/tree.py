"""What every tree can do. Paths are from the repository's root, with forward slashes."""

import os
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize

from adrtui.model.errors import OverLimit, Unreadable
from adrtui.system.files import slashed_relative

if TYPE_CHECKING:
    from adrtui.model.history import Moment
    from adrtui.system.git import Git

Version = tuple[int, int, int, int] | str | None
"""It stays the same only while a file's content does. A file whose version is None is never cached."""
_NEVER_WALKED = frozenset([".git", "node_modules", ".venv", "__pycache__"])


class Listing(NamedTuple):
    """The names directly in one folder."""

    files: Sequence[str] = ()
    folders: Sequence[str] = ()
    links: Sequence[str] = ()
    """Symbolic links, which a search never follows."""


def inside(folder: str, name: str) -> str:
    """The path of a name in a folder, which may be the root."""
    return name if folder == "." else f"{folder}/{name}"


class Tree(ABC):
    """A snapshot of a repository's files. One that cannot answer raises; it never looks empty."""

    cache_name = "work"
    """Trees whose versions can be compared share a cache."""
    reads_from_disk = False
    """Whether reading needs no other process, so that a copy of this one can do it too."""
    not_searched = ""
    """After `files_with`, which files it could not look in, if any."""
    revision = "HEAD"
    """The commit whose history is the tree's own."""
    moment: "Moment | None" = None
    """It is set where the user has asked to see the past."""

    def __init__(self, root: str, git_variables: Mapping[str, str] = {}) -> None:
        self.root = root
        self.git_variables = git_variables
        self._texts: dict[str, str | None] = {}
        self._spellings: dict[str, set[str]] = {}

    @cached_property
    def git(self) -> "Git":
        """The git repository that the tree belongs to."""
        from adrtui.system.git import Git

        return Git(self.root, self.git_variables)

    @abstractmethod
    def listing(self, folder: str) -> Listing:
        """What a folder holds. It is empty if there is no such folder."""

    @abstractmethod
    def versions(self, paths: Sequence[str]) -> dict[str, Version]:
        """The version of each of these files."""

    @abstractmethod
    def read_once(self, path: str) -> str | None:
        """A file's text, or None if there is no such file. It is not remembered."""

    @abstractmethod
    def read_bytes(self, path: str) -> bytes | None:
        """A file that need not be text, such as a picture, or None if there is no such file."""

    @abstractmethod
    def resolved(self, path: str) -> str:
        """The path with each symlink on its way replaced by what that points to. It may lead out of the tree."""

    @abstractmethod
    def search_text(self, path: str) -> str:
        """Any file as text to search in, whatever its encoding."""

    @abstractmethod
    def exists(self, path: str) -> bool:
        """Whether there is such a file or folder."""

    @abstractmethod
    def is_folder(self, path: str) -> bool:
        """Whether there is such a folder."""

    @abstractmethod
    def allows(self, path: str) -> bool:
        """Whether a path, with symlinks resolved, stays inside the repository or is one that the user named."""

    @abstractmethod
    def all_files(self, exactly: bool = False) -> list[str]:
        """Every file in order, but for those that git ignores.

        If git fails, the ignored ones are listed too. With `exactly`, that failure is raised instead.
        """

    @abstractmethod
    def fresh(self) -> "Tree":
        """The same place as it is now, with nothing remembered and nothing planned."""

    def fresh_beside(self) -> "Tree":
        """The same, for whoever keeps this one too."""
        return self.fresh()

    def files_with(self, words: Sequence[str]) -> list[str]:
        """The text files that hold any of these words, and perhaps a few others. None is one that git ignores."""
        texts = ((path, self.search_text(path)) for path in self.all_files(exactly=True))
        return [path for path, text in texts if any(word in text for word in words)]

    def exists_as_spelled(self, path: str) -> bool:
        """macOS and Windows also find a file in another letter case, which a forge and Linux do not."""
        if not self.exists(path):
            return False
        folder, name = posixpath.split(posixpath.normpath(path))
        while name not in ("", ".", ".."):
            if folder not in self._spellings:
                self._spellings[folder] = {normalize("NFC", each) for each in self.names_in(folder or ".")}
            if normalize("NFC", name) not in self._spellings[folder]:
                return False
            folder, name = posixpath.split(folder)
        return True

    def is_checked_out(self, path: str) -> bool:
        """False for a file, or the place of a new one, that a sparse checkout leaves out."""
        return True

    def absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.root, path))

    def relative(self, absolute: str) -> str:
        return slashed_relative(absolute, self.root)

    def confined(self, path: str) -> str:
        """The absolute path, if the tree allows it."""
        if not self.allows(path):
            raise Unreadable(path, "leads outside the repository, where adr does not follow. Point it inside.")
        return self.absolute(path)

    def read(self, path: str) -> str | None:
        """A file's text, which stays the same for as long as this snapshot lives."""
        if path not in self._texts:
            self._texts[path] = self.read_once(path)
        return self._texts[path]

    def read_or_empty(self, path: str) -> str:
        """For advice and searches, which pass over a file that is not text."""
        try:
            text = self._texts[path] if path in self._texts else self.read_once(path)
        except Unreadable:
            return ""
        return text or ""

    def names_in(self, folder: str) -> list[str]:
        """Every name in a folder, in order."""
        files, folders, links = self.listing(folder)
        return sorted([*files, *folders, *links])

    def walk(self, folder: str) -> list[str]:
        """Every file under a folder, in order. A folder that may not be listed is passed over, as git does."""
        found, pending = [], [posixpath.normpath(folder)]
        for here in pending:
            try:
                files, folders, links = self.listing(here)
            except Unreadable:
                continue
            found += [inside(here, name) for name in files]
            found += [inside(here, name) for name in links if not self.is_folder(inside(here, name))]
            pending += [inside(here, name) for name in folders if name not in _NEVER_WALKED]
        return sorted(found)

    def glob(self, pattern: str) -> list[str]:
        """The files that match. Only the folder that the pattern starts with is walked."""
        fixed = []
        for part in pattern.split("/")[:-1]:
            if not set(part).isdisjoint("*?{"):
                break
            fixed.append(part)
        start = "/".join(fixed) or "."
        if not self.exists(start):
            return []
        from adrtui.text.globs import TooManyAlternatives, glob_matcher

        try:
            matches = glob_matcher(pattern)
        except TooManyAlternatives as error:
            raise OverLimit(str(error)) from None
        return [path for path in self.walk(start) if matches(path) and self.allows(path)]
