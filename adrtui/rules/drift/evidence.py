"""Everything that the rules may look at. They touch no file themselves."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from adrtui.model.facts import Facts
from adrtui.model.log import Log

if TYPE_CHECKING:
    from adrtui.formats.index.reading import Index
    from adrtui.formats.registry import Registry


class Evidence(NamedTuple):
    log: Log
    """One log."""
    facts: Mapping[str, Facts]
    shown: Callable[[str], str] = str
    everything: Log = Log([])
    """All open logs, which may cite one another."""
    required: Mapping[str, tuple[str, ...]] = {}
    """Each required section, with the names that it may go by."""
    listing: "Index | None" = None
    registry: "Registry | None" = None
    registry_path: str = ""
    exists: Callable[[str], bool] = bool
    artifacts: Callable[[], Mapping[str, str]] = dict
    paths: Callable[[], Sequence[str]] = list
    read: Callable[[str], str] = str
