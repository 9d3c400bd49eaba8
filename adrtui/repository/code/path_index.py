"""Which records are tied to a part of a path, quickly enough to follow the typing."""

from collections import defaultdict

from adrtui.repository.code.ties import Code
from adrtui.repository.snapshot import Snapshot
from adrtui.rules.coverage import covered


class PathIndex:
    """Making one searches the whole repository. Asking it reads no file."""

    def __init__(self, repository: Snapshot, code: Code) -> None:
        reaches = repository.reaches
        by_paths: dict[str, list[str]] = defaultdict(list)
        for record in repository.log.records:
            ties = (*code.citations_of(record), *code.named_by(record, reaches[record.path]))
            if paths := {f"{each.file}/" if each.kind == "folder" else each.file for each in ties}:
                by_paths["\n".join(paths)].append(record.path)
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

    def named_folder_around(self, typed: str) -> str:
        """The nearest folder above a path that some record names, with its slash. It is empty if there is none."""
        folder = typed.removeprefix("./").casefold()
        while folder := folder.rpartition("/")[0]:
            if any(f"\n{folder}/\n" in f"\n{paths}\n" for paths, _ in self._by_paths):
                return f"{typed.removeprefix('./')[: len(folder)]}/"
        return ""
