"""A repository as one tree has it: its logs, and the conventions, index and numbers of each. It only reads."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from adrtui.repository.cache import Progress
from adrtui.repository.snapshot import Snapshot
from adrtui.system.config import read_config
from adrtui.system.settings import Settings
from adrtui.system.trees.tree import Tree

# `adr list` needs none of these, so each is imported when it is first used.
if TYPE_CHECKING:
    from adrtui.formats.index.reading import Index
    from adrtui.model.plan import Plan
    from adrtui.repository.code.path_index import PathIndex
    from adrtui.repository.code.ties import Code
    from adrtui.repository.conventions import Conventions
    from adrtui.repository.history.history import History
    from adrtui.repository.numbers import Numbers
    from adrtui.rules.ranking import TermIndex
    from adrtui.system.trust import Trust


class Repository(Snapshot):
    """It knows no current directory and no environment: all that it needs of them is in its settings."""

    def __init__(self, tree: Tree, settings: Settings, progress: Progress | None = None) -> None:
        super().__init__(tree, settings, progress)
        self._conventions: dict[tuple[str, str], Conventions] = {}
        self._indexes: dict[str, Index | None] = {}
        self._numbers: dict[str, Numbers] = {}

    def fresh(self, spare_claims: Iterable[tuple[str, int]] = ()) -> "Repository":
        """The same repository as it is now. The claims that are given, by log and number, do not count as taken."""
        settings = self.settings._replace(spare_claims=self.settings.spare_claims.union(spare_claims))
        return Repository(self.tree.fresh(), settings, self.cache.progress)

    def fresh_beside(self) -> "Repository":
        """As `fresh`, for whoever keeps this one too. What is unchanged is then in memory once."""
        repository = Repository(self.tree.fresh_beside(), self.settings, self.cache.progress)
        repository._earlier = self
        return repository

    def retire(self) -> None:
        """Forget all that was read, once a later snapshot has taken over. Whoever started the app still holds this."""
        blank = Repository(self.tree.fresh(), self.settings, self.cache.progress)
        # It happens in one step, so that no thread sees the pages of one reading with the records of another.
        self.__dict__ = vars(blank) | {"config": self.config, "found": self.found, "folders": self.folders}

    def in_log(self, folder: str) -> "Repository":
        """The same tree with only this log open."""
        return Repository(self.tree, self.settings._replace(log=folder, log_named_by="--dir"), self.cache.progress)

    def seen_in(self, tree: Tree) -> "Repository":
        """The same logs under the same config, with the records that another tree has in them."""
        repository = Repository(tree, self.settings, self.cache.progress)
        repository.config = self.config
        repository.found = self.found
        return repository

    def after(self, plan: "Plan") -> "Repository":
        """The repository as it would be once the plan is applied."""
        from adrtui.system.trees.overlay import Overlay

        tree = Overlay(self.tree, {change.path: change.after for change in plan.changes})
        if not self.folders or read_config(tree, self.settings) != self.config:
            return Repository(tree, self.settings)
        repository = self.seen_in(tree)
        repository._earlier = self
        return repository

    @cached_property
    def trust(self) -> "Trust":
        from adrtui.system.trust import Trust

        return Trust(self.root, self.settings)

    @cached_property
    def code(self) -> "Code":
        """The ties between the records and the other files."""
        from adrtui.repository.code.ties import Code

        return Code(self)

    @cached_property
    def history(self) -> "History":
        """What git knows of each record. Without git, asking for it is refused."""
        from adrtui.repository.history.history import History

        return History(self)

    @cached_property
    def path_index(self) -> "PathIndex":
        """What answers `path:` in a search."""
        from adrtui.repository.code.path_index import PathIndex

        return PathIndex(self, self.code)

    @cached_property
    def terms(self) -> "TermIndex":
        """What ranks the records by their words."""
        from adrtui.repository.term_index import term_index

        self.summaries  # noqa: B018 - reading them shows whether an earlier snapshot's index still holds
        return self._shared.pop("terms", None) or term_index(self)

    def conventions(self, folder: str, style: str = "") -> "Conventions":
        """How new records look in a log. `style` is one that the user chose for this command."""
        from adrtui.repository.conventions import Conventions

        if (folder, style) not in self._conventions:
            self._conventions[folder, style] = Conventions(self, folder, style)
        return self._conventions[folder, style]

    def index(self, folder: str) -> "Index | None":
        """The page that lists a log's records, if it has one."""
        from adrtui.repository.indexes import find_index

        if folder not in self._indexes:
            self._indexes[folder] = find_index(self.conventions(folder))
        return self._indexes[folder]

    def numbers(self, folder: str) -> "Numbers":
        """The numbers that are taken in a log, here and elsewhere."""
        from adrtui.repository.numbers import Numbers

        if folder not in self._numbers:
            self._numbers[folder] = Numbers(self, folder, self.index(folder))
        return self._numbers[folder]
