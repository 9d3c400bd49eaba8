"""Which records are tied to a part of a path, quickly enough to follow the typing."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from adrtui.model.code import Tie
from adrtui.model.record import RETIRED
from adrtui.repository.code.ties import Code, nearest_parents
from adrtui.repository.snapshot import Snapshot
from adrtui.rules.coverage import covered


class PathIndex:
    """Making one searches the whole repository. Asking it reads no file."""

    def __init__(self, repository: Snapshot, code: Code) -> None:
        reaches = repository.reaches
        by_paths: dict[str, list[str]] = defaultdict(list)
        folder_ties: list[Tie] = []
        for record in repository.log.records:
            ties = (*code.citations_of(record), *code.named_by(record, reaches[record.path]))
            if paths := {f"{each.file}/" if each.kind == "folder" else each.file for each in ties}:
                by_paths["\n".join(paths)].append(record.path)
                folder_ties += (each for each in ties if each.kind == "folder")
        self._weakly_tied = _weakly_tied(code, folder_ties)
        self._by_scope = {scope: [record.path for record, _ in owners] for scope, owners in code.scopes.items()}
        for scope, records in self._by_scope.items():
            by_paths["\n".join(covered(scope, code.naming.files))] += records
        self._by_paths = [(paths.casefold(), records) for paths, records in by_paths.items() if paths]

    def records_at(self, typed: str) -> set[str]:
        """The paths of the records that are tied to a file with this in its path, or whose scope covers this path."""
        typed = typed.removeprefix("./")
        wanted = typed.casefold()
        found = {record for paths, records in self._by_paths if wanted in paths for record in records}
        if "." in typed.rpartition("/")[2]:  # A file that may not exist yet.
            found.update(*(records for scope, records in self._by_scope.items() if covered(scope, [typed])))
        return found

    def records_near(self, typed: str) -> set[str]:
        """The paths of the records that have only a weak tie to this very path, which `adr for` lists as nearby."""
        path = typed.removeprefix("./")
        return {record for each in (path, *nearest_parents(path)) for record in self._weakly_tied.get(each, ())}


def _weakly_tied(code: Code, folder_ties: Iterable[Tie]) -> dict[str, list[str]]:
    """The records that name each small folder, and those that share a commit with each file."""
    found = defaultdict(list)
    is_small = cache(code.is_small)
    close = (each for each in folder_ties if is_small(each.file))
    for tie in (*close, *code.commit_ties(set(code.naming.files))):
        if tie.record.status not in RETIRED:
            found[tie.file].append(tie.record.path)
    return dict(found)
