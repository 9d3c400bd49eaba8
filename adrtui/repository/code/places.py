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
MARKS_A_PACKAGE = (
    *_MANIFESTS,
    "setup.py",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "composer.json",
    "mix.exs",
    "pubspec.yaml",
)
_OWN_ADDRESS = lazy_pattern(
    r"""^ module \ (?P<module> [\w./-]++ )
      | ^ \s{0,8}+ "? [Rr]epository "? \ ?[:=]\ ? (?: \{ [^{}]{0,200}? "url":\ ? )? ["'] (?P<url> [^"'\s]++ )
    """,
    re.VERBOSE | re.MULTILINE,
)
"""Where a manifest says that its code lives. A package's bare name, such as `core`, could be any project's."""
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
    def _declared(self) -> frozenset[str]:
        """A mirror or a fork may have another name, while its manifest keeps the project's."""
        found = filter(None, (_OWN_ADDRESS.search(self._tree.read_or_empty(each)) for each in _MANIFESTS))
        return frozenset(project_of(each["url"] or re.sub(r"/v\d+$", "", each["module"])) for each in found)

    def is_own(self, project: str) -> bool:
        """A clone's folder has the project's name too, often behind that of its owner."""
        folder = self._git.root.replace("\\", "/").rpartition("/")[2].lower()
        is_its_folder = folder == project or folder.endswith((f"+{project}", f"__{project}"))
        return project in self._names or is_its_folder or project in self._declared
