"""Which records are tied to a part of a path, quickly enough to follow the typing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from adrtui.model.code import Tie
from adrtui.model.record import RETIRED
from adrtui.repository.code.ties import Code, nearest_parents, parents_of
from adrtui.repository.snapshot import Snapshot
from adrtui.rules.coverage import covered


class _Nearby(NamedTuple):
    place: str
    """The file or folder to which the records have a weak tie."""
    files: str
    """That, and the files that are close inside it, a line each and in lower case."""
    records: list[str]


class PathIndex:
    """Making one searches the whole repository. Asking it reads no file."""

    def __init__(self, repository: Snapshot, code: Code) -> None:
        reaches = repository.reaches
        by_paths: dict[str, list[str]] = defaultdict(list)
        weak = list(code.commit_ties(set(code.naming.files)))
        for record in repository.log.records:
            ties = (*code.citations_of(record), *code.named_by(record, reaches[record.path]))
            if paths := {f"{each.file}/" if each.kind == "folder" else each.file for each in ties}:
                by_paths["\n".join(paths)].append(record.path)
                weak += (each for each in ties if each.kind == "folder")
            weak += code.classes_of(record, reaches[record.path])
        self._folders = {each.file for each in weak if each.kind == "folder" and each.record.status not in RETIRED}
        self._nearby = list(_nearby(code, weak))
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
        """The same for the records with only a weak tie, which `adr for` lists as nearby."""
        typed = typed.removeprefix("./")
        wanted, parents = typed.casefold(), nearest_parents(typed)
        found = (each for each in self._nearby if wanted in each.files or each.place in parents)
        return {record for each in found for record in each.records}

    def folder_further_up(self, typed: str) -> str:
        """The innermost folder around a path that some record names, however far or large it is."""
        return next((each for each in parents_of(typed.removeprefix("./")) if each in self._folders), "")


def _nearby(code: Code, ties: Iterable[Tie]) -> Iterator[_Nearby]:
    """Weak ties by their file or folder. A folder counts only if it is small."""
    by_place = defaultdict(list)
    for tie in ties:
        if tie.record.status not in RETIRED:
            by_place[tie.file].append(tie.record.path)
    for place in filter(code.is_small, by_place):
        close = (each for each in code.naming.files_under(place) if place in nearest_parents(each))
        yield _Nearby(place, "\n".join([place, *close]).casefold(), by_place[place])
