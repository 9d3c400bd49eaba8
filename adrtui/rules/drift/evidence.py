"""Everything that the rules may look at. They touch no file themselves."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from adrtui.model.artifacts import Artifact
from adrtui.model.facts import Facts
from adrtui.model.log import Log
from adrtui.model.record import Record

if TYPE_CHECKING:
    from adrtui.formats.index.reading import Index
    from adrtui.formats.registry import Registry


class Evidence(NamedTuple):
    log: Log
    """One log."""
    facts: Mapping[str, Facts]
    everything: Log
    """All open logs, which may cite one another."""
    exists: Callable[[str], bool]
    artifacts: Callable[[], list[Artifact]]
    paths: Callable[[str], Sequence[str]]
    """The files among which a glob is looked for."""
    read: Callable[[str], str]
    outside_links: Callable[[], Iterable[tuple[str, str, int]]]
    """The links of other pages, each as the page, the target and the line."""
    required: Mapping[str, tuple[str, ...]] = {}
    """Each required section, with the names that it may go by."""
    listing: "Index | None" = None
    registry: "Registry | None" = None
    registry_path: str = ""
    demanded: bool = False
    """Whether the required sections were asked for, so that a settled record needs them too."""
    only: Collection[str] | None = None
    """The files that a change touches. Rules about one record at a time then pass over the others."""
    newcomers: Collection[str] = ()
    """The records whose number the branch that is compared has for another record."""

    @property
    def judged(self) -> list[Record]:
        """The records that the rules about one record at a time look at."""
        if self.only is None:
            return self.log.records
        return [self.log.by_path[path] for path in sorted(self.only) if path in self.log.by_path]
