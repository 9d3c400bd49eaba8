"""Which file or folder a record means by something that looks like a path."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from adrtui.model.code import Mention
from adrtui.model.names import SUFFIXES, file_of
from adrtui.model.record import Record
from adrtui.repository.code.places import MARKS_A_PACKAGE, Projects, home_of, is_test_data, is_vendored
from adrtui.repository.snapshot import Snapshot
from adrtui.rules.coverage import starting_with
from adrtui.text.patterns import lazy_pattern

_ANYBODYS = lazy_pattern(
    r"""(?: index | main | app | mod | lib | __init__ | readme | changelog | config | settings | setup | utils? | types
          | test | foo | bar | example | action | package | package-lock | requirements | pyproject | tsconfig | values
          | manifest | schema | docker-compose | pom | go | cargo | yarn | build | page | layout | route | skill
        ) \.\w++ | \.env | \.gitignore | dockerfile | makefile""",
    re.VERBOSE | re.IGNORECASE,
)
"""Names that any project has. Alone, one of them may well mean a file of the reader's own."""
_IN_EVERY_FOLDER = ("readme", "index", "__init__")
_IN_EVERY_MODULE = 20
"""A name that more files have, as `build.gradle` may, is that of a kind of file, and not of the one at the root."""

_SOURCE = lazy_pattern(
    r"([\w-]++)\.(?:java|kts?|scala|groovy|cs|fs|swift|dart|php|rb|py|go|rs|gd|exs?|[jt]sx?|vue|[ch](?:pp|c|h)?)"
)
_MOST_FILES_OF_A_CLASS = 2
"""A class may have a header beside its source. With more files, the name is one that many classes share."""


def class_in(path: str) -> str:
    """The class that a source file is named after, in lower case: `seatmap` for SeatMap.java and for seat_map.py."""
    found = _SOURCE.fullmatch(path.rpartition("/")[2])
    return _plain(found[1]) if found else ""


def _plain(name: str) -> str:
    return name.replace("_", "").replace("-", "").lower()


def namespace_and_class(name: str) -> tuple[str, str]:
    """In lower case, as `rail` and `seat` for `Rail::Seat`. The namespace may be empty."""
    namespace, _, own = name.lower().replace("\\", "::").rpartition("::")
    return namespace, own


def by_name(paths: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in paths:
        found[path.rpartition("/")[2]].append(path)
    return dict(found)


class Naming:
    """Checks what records name against the files of a tree."""

    def __init__(self, repository: Snapshot, projects: Projects) -> None:
        self._repository = repository
        self._projects = projects
        self._homes = {folder: home_of(folder) for folder in repository.folders}

    @cached_property
    def files(self) -> list[str]:
        """Every file that git does not ignore, in order."""
        return self._repository.tree.all_files(exactly=True)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return by_name(self.files)

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        """The folders that have a manifest of their own, by name. People call a package by that alone."""
        folders = {posixpath.dirname(path) for name in MARKS_A_PACKAGE for path in self._by_name.get(name, ())}
        return by_name(sorted(folders))

    def is_file(self, path: str) -> bool:
        return path in self._by_name.get(path.rpartition("/")[2], ())

    def files_under(self, folder: str) -> Sequence[str]:
        return self.files if folder == "." else starting_with(f"{folder}/", self.files)

    def is_of_the_log(self, path: str) -> bool:
        """Records and their index speak of one another all the time, and are not what a decision governs."""
        log = self._repository.log
        if path in log.by_path or path in log.folders:
            return True
        return path.lower().endswith(SUFFIXES) and posixpath.dirname(path) in log.folders

    def spellings(self, record: Record, mention: Mention) -> list[str]:
        """The paths from the root that it could stand for exactly, the likeliest first."""
        if mention.form == "title":
            return []  # "Ban third-party cookies" is not about the folder `third-party`.
        if mention.form == "url":
            return [mention.path.rstrip("/")] if self._projects.is_own(mention.project) else []
        home = self._homes.get(self._repository.folder_of(record), "")
        # People often link from the root, though a forge reads a link from the record.
        written = mention.written.partition("#")[0] if mention.form == "link" else mention.path
        starts = [home, ""]
        if mention.form == "link" or written.startswith("."):
            starts.append(posixpath.dirname(file_of(record.path)))
        paths = [posixpath.normpath(posixpath.join(start, written.lstrip("/"))) for start in starts]
        if mention.form == "link":
            paths = [mention.path, *(paths if "/" in written else ())]
        return [path for path in dict.fromkeys(paths) if path not in (".", "..") and not path.startswith("../")]

    def meant(self, record: Record, mention: Mention, beside: Iterable[Mention] = ()) -> str | None:
        """The file or folder that it means, if any. The mentions `beside` it may say in which folder a name is."""
        spellings = self.spellings(record, mention)
        if mention.form == "link" and "/" in (tail := _without_steps(mention.written.partition("#")[0])):
            spellings.append(tail)  # A link keeps too few or too many `../` when its record is moved.
        if mention.form in ("link", "url"):
            return next((path for path in spellings if self.is_file(path) or self.files_under(path)), None)
        if mention.form == "title":
            return self.only_one(record, mention, self._packages)
        tail = tail_of(mention)
        if "/" not in tail and not mention.path.endswith("/"):
            return self._by_its_name(record, mention, spellings, beside)
        if exact := next(filter(self.is_file, spellings), None):
            return exact
        if mention.form != "fence" and (folder := next(filter(self.files_under, spellings), None)):
            return folder
        return None if mention.form == "fence" else self.only_one(record, mention, self._by_name)

    def _by_its_name(
        self, record: Record, mention: Mention, spellings: list[str], beside: Iterable[Mention]
    ) -> str | None:
        alike = self._by_name.get(mention.name, ())
        if mention.form == "fence":
            return None
        if not alike:
            if "." in mention.name:
                return None
            return next(filter(self.files_under, spellings), None) or self.only_one(record, mention, self._packages)
        for other in beside:
            if other.line == mention.line and "/" in other.path and (near := self.meant(record, other)):
                folder = posixpath.dirname(near) if self.is_file(near) else near
                if len(alike) > 1 and f"{folder}/{mention.name}" in alike:
                    return f"{folder}/{mention.name}"
        if len(alike) > _IN_EVERY_MODULE and "/" not in mention.path:
            return None
        is_in_passing = mention.form == "prose" and _ANYBODYS.fullmatch(mention.name)
        if len(alike) > 1 and (is_in_passing or mention.name.lower().startswith(_IN_EVERY_FOLDER)):
            return None
        return next(filter(self.is_file, spellings), None) or self.only_one(record, mention, self._by_name)

    def only_one(self, record: Record, mention: Mention, names: dict[str, list[str]]) -> str | None:
        """The one of these paths that ends as the mention does, unless that could be a file of any project."""
        tail = tail_of(mention)
        if mention.form not in ("code", "prose", "title") or _ANYBODYS.fullmatch(tail):
            return None
        ending = (path for path in names.get(mention.name, ()) if f"/{path}".endswith(f"/{tail}"))
        found = [path for path in ending if not is_vendored(path) and not is_test_data(path)]
        if home := self._homes.get(self._repository.folder_of(record)):
            found = [path for path in found if path.startswith(f"{home}/")] or found
        return found[0] if len(found) == 1 else None

    @cached_property
    def _by_class(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for name, paths in self._by_name.items():
            found[class_in(name)] += paths
        return dict(found)

    def files_of_class(self, name: str) -> list[str]:
        """The project's own source files that are named after a class. A namespace must be their folder's name."""
        namespace, own = namespace_and_class(name)
        found = [path for path in self._by_class.get(own, ()) if not is_vendored(path) and not is_test_data(path)]
        if namespace:
            found = [path for path in found if _plain(posixpath.basename(posixpath.dirname(path))) == namespace]
        return found if len(found) <= _MOST_FILES_OF_A_CLASS else []

    def has_name(self, name: str) -> bool:
        return name in self._by_name


def tail_of(mention: Mention) -> str:
    """The path without what leads up to it: `a/b.py` for `../a/b.py` and for `.../a/b.py`."""
    return _without_steps(mention.path)


def _without_steps(path: str) -> str:
    parts = path.strip("/").split("/")
    while len(parts) > 1 and parts[0] in (".", "..", "...", "@"):
        del parts[0]
    return "/".join(parts)
