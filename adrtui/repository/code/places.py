"""What a file's place says of it: whose it is, and which project of a repository it belongs to."""

import posixpath
import re
from functools import cached_property

from adrtui.formats.forges import project_of
from adrtui.system.trees.tree import Tree
from adrtui.text.patterns import lazy_pattern

_VENDORED = lazy_pattern(
    r"(?:^|/)(?:vendor|vendored|_vendor|node_modules|bower_components|third[-_]?party|3rd[-_]?party|site-packages"
    r"|Pods|\.venv|\.yarn)/|\.min\.(?:js|css)$"
)
_TEST_DATA = lazy_pattern(
    r"(?i)(?:^|/)(?:fixtures?|__(?:fixtures|snapshots)__|test[-_]?(?:data|fixtures)|goldens?)/|\.(?:snap|golden)$"
)
_MANIFESTS = ("go.mod", "package.json", "pyproject.toml", "Cargo.toml")
_PACKAGE_NAME = lazy_pattern(r"""(?m)^(?:module |name ?= ?["']|[ \t]{1,4}"name": ?")([\w@./-]++)""")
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

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._git = tree.git

    @cached_property
    def _names(self) -> frozenset[str]:
        rows = self._git.text("config", "--get-regexp", r"^remote\..*\.url$", may_be_none=True).splitlines()
        return frozenset(project_of(row.partition(" ")[2]) for row in rows)

    @cached_property
    def _packages(self) -> frozenset[str]:
        """A mirror or a fork may have another name, while its package keeps the project's."""
        found = (_PACKAGE_NAME.search(self._tree.read_or_empty(each)) for each in _MANIFESTS)
        names = (re.sub(r"/v\d+$", "", each[1]) for each in found if each)
        return frozenset(each.rpartition("/")[2].lower() for each in names)

    def is_own(self, project: str) -> bool:
        """A clone's folder has the project's name too, often behind that of its owner."""
        folder = self._git.root.replace("\\", "/").rpartition("/")[2].lower()
        is_its_folder = folder == project or folder.endswith((f"+{project}", f"__{project}"))
        return project in self._names or is_its_folder or project in self._packages
