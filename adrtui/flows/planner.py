"""Building a plan, one edit after another. Each edit sees the text that the earlier ones leave."""

from collections.abc import Iterable

from adrtui.formats.record.document import Document
from adrtui.model.errors import Refused
from adrtui.model.plan import Change, Number, Plan
from adrtui.project.project import Project
from adrtui.text.spans import Splice, splice


class Planner:
    def __init__(self, project: Project, summary: str) -> None:
        self.project, self.summary = project, summary
        self.notes: list[str] = []
        self.numbers: list[Number] = []
        self.listings: dict[str, tuple[str, ...]] = {}
        self._changes: dict[str, Change] = {}
        self._read: dict[str, str | None] = {}

    @property
    def changed(self) -> list[str]:
        return [change.path for change in self._changes.values() if change.before != change.after]

    def text(self, path: str) -> str | None:
        """Reading a file makes the plan rely on it."""
        if path in self._changes:
            return self._changes[path].after
        return self._read.setdefault(path, self.project.files.read(path))

    def document(self, path: str) -> Document:
        text = self.text(path)
        return self.project.document(path) if text is None else Document(path, text)

    def put(self, path: str, text: str | None, reverted: str = "") -> None:
        first = self._changes.get(path) or Change(path, self.text(path), text)
        self._changes[path] = first._replace(after=text, reverted=reverted or first.reverted)

    def edit(self, path: str, splices: Iterable[Splice], reverted: str = "") -> None:
        self.put(path, splice(self.text(path) or "", splices), reverted)

    def create(self, path: str, text: str, renamed_from: str = "", mode: int | None = None) -> None:
        if self.text(path) is not None:
            raise Refused(f"{self.project.shown(path)} already exists. Choose another title, or pass --slug.")
        self._changes[path] = Change(path, None, text, renamed_from, mode=mode)

    def rename(self, path: str, new_path: str) -> None:
        self.create(new_path, self.document(path).text, renamed_from=path)
        self.put(path, None)

    def plan(self) -> Plan:
        changes = tuple(change for change in self._changes.values() if change.before != change.after)
        return Plan(
            self.summary, changes, tuple(self._read.items()), tuple(self.numbers), listings=tuple(self.listings.items())
        )
