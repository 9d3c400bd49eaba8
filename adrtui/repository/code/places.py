"""What a file's place says of it: whose it is, and which project of a repository it belongs to."""

import posixpath
from functools import cached_property

from adrtui.formats.forges import project_of
from adrtui.system.git import Git
from adrtui.text.patterns import lazy_pattern

_VENDORED = lazy_pattern(
    r"(?:^|/)(?:vendor|vendored|_vendor|node_modules|bower_components|third[-_]?party|3rd[-_]?party|site-packages"
    r"|Pods|\.venv|\.yarn)/|\.min\.(?:js|css)$"
)
_TEST_DATA = lazy_pattern(
    r"(?i)(?:^|/)(?:fixtures?|__(?:fixtures|snapshots)__|test[-_]?(?:data|fixtures)|goldens?)/|\.(?:snap|golden)$"
)
_DOCUMENTATION = lazy_pattern(r"(?i)(?:^|/)(?:\.[^/]++|docs?|documentation|architecture|design|adrs?|decisions)(?:/|$)")


def is_vendored(path: str) -> bool:
    return bool(_VENDORED.search(path))


def is_test_data(path: str) -> bool:
    return bool(_TEST_DATA.search(path))


def home_of(log: str) -> str:
    """The folder of the project that a log is about: `shop` for `shop/docs/adr`. The root is the empty string."""
    found = _DOCUMENTATION.search(log)
    return log[: found.start()] if found else posixpath.dirname(log)


class Projects:
    """The names that this repository has on its forges, which tell its own URLs from those of others."""

    def __init__(self, git: Git) -> None:
        self._git = git

    @cached_property
    def _names(self) -> frozenset[str]:
        rows = self._git.text("config", "--get-regexp", r"^remote\..*\.url$", may_be_none=True).splitlines()
        return frozenset(project_of(row.partition(" ")[2]) for row in rows)

    def is_own(self, project: str) -> bool:
        """A clone's folder has the project's name too, often behind that of its owner."""
        folder = self._git.root.replace("\\", "/").rpartition("/")[2].lower()
        return project in self._names or folder == project or folder.endswith((f"+{project}", f"__{project}"))
