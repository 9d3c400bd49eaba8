"""Building a plan, one edit after another. Each edit sees the text that the earlier ones leave."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from adrtui.flows.engine.intent import Intent
from adrtui.flows.engine.proof import Fault, faults
from adrtui.formats.record.document import Document
from adrtui.model.errors import AlreadyExists, NotCheckedOut, Unproved
from adrtui.model.messages import Message, Words
from adrtui.model.names import file_of, is_section
from adrtui.model.plan import Change, Number, Plan
from adrtui.repository.repository import Repository
from adrtui.text.spans import Splice, splice

if TYPE_CHECKING:
    from adrtui.formats.one_file import OneFileLog


class Planner:
    """Collects edits in memory. A path may also stand for one record of a one-file log."""

    def __init__(self, repository: Repository, summary: str) -> None:
        self.repository, self.summary = repository, summary
        self.notes: list[Words] = []
        self.numbers: list[Number] = []
        self.listings: dict[str, tuple[str, ...]] = {}
        self.intent = Intent()
        self._changes: dict[str, Change] = {}
        self._read: dict[str, str | None] = {}
        self._sections: dict[str, str] = {}
        """Edited records of one-file logs. They go into their file together, since each time it is scanned again."""
        self._documents: dict[str, Document] = {}
        self._noted: set[Words] = set()
        self._faults: Iterator[Fault] = iter(())

    @property
    def changed(self) -> list[str]:
        self._merge_sections()
        return [change.path for change in self._changes.values() if change.before != change.after]

    def text(self, path: str) -> str | None:
        """Reading a file makes the plan rely on it."""
        if path in self._sections:
            return self._sections[path]
        if is_section(path):
            log = self._one_file(path)
            return log.text_of(log.sections[path]) if path in log.sections else None
        self._merge_sections()
        return self._file_text(path)

    def _file_text(self, path: str) -> str | None:
        if path in self._changes:
            return self._changes[path].after
        return self._read.setdefault(path, self.repository.tree.read(path))

    def document(self, path: str) -> Document:
        if is_section(path) and path not in self._sections:
            return self._one_file(path).document(path) or self.repository.document(path)
        if (text := self.text(path)) is None:
            return self.repository.document(path)
        if path not in self._documents or self._documents[path].text != text:
            self._documents[path] = Document(path, text)
        return self._documents[path]

    def _one_file(self, section: str) -> "OneFileLog":
        from adrtui.formats.one_file import read_one_file

        return read_one_file(file_of(section), self._file_text(file_of(section)) or "")

    def put(self, path: str, text: str | None, reverted: str = "") -> None:
        if is_section(path):
            self._sections[path] = text or ""
            return
        self._merge_sections()
        first = self._changes.get(path) or Change(path, self.text(path), text)
        self._changes[path] = first._replace(after=text, reverted=reverted or first.reverted)

    def edit(self, path: str, splices: Iterable[Splice], reverted: str = "", dropped: str = "") -> None:
        """`dropped` holds the words that are meant to go. The proof lets no others go."""
        self.intent.drop(path, dropped)
        self.put(path, splice(self.text(path) or "", splices), reverted)

    def create(self, path: str, text: str, renamed_from: str = "", mode: int | None = None) -> None:
        if is_section(path) and self.text(path) is not None:
            raise AlreadyExists(Message("{path:path} has a record with that heading. Choose another title.", path=path))
        if self.text(path) is not None:
            raise AlreadyExists(Message("{path:path} already exists. Choose another title, or pass --slug.", path=path))
        if is_section(path):
            self._add_section(path, text)
        else:
            self._changes[path] = Change(path, None, text, renamed_from, mode=mode)

    def _add_section(self, path: str, text: str) -> None:
        self._merge_sections()
        addition, neighbour = self._one_file(path).addition(text)
        self._edit_sections(file_of(path), [addition], {path: text})
        if neighbour.group:
            self.note(f"The new record stands under “{neighbour.group}”. Move it if it belongs under another heading.")

    def _merge_sections(self) -> None:
        edited, self._sections = self._sections, {}
        for file in set(map(file_of, edited)):
            texts = {path: text for path, text in edited.items() if file_of(path) == file}
            splices = [self._one_file(path).sections[path].span.replaced(text) for path, text in texts.items()]
            self._edit_sections(file, splices, texts)

    def _edit_sections(self, file: str, splices: list[Splice], texts: dict[str, str]) -> None:
        """Change the file, and make sure that each text is then exactly that record's."""
        self.put(file, splice(self.text(file) or "", splices))
        if any((self.text(path) or "").split() != text.split() for path, text in texts.items()):
            cause = "would not hold the record as one section. Give the headings in it a lower level than its title"
            raise Unproved(file, cause)

    def rename(self, path: str, new_path: str) -> None:
        self.create(new_path, self.document(path).text, renamed_from=path)
        self.put(path, None)

    def note(self, text: Words) -> None:
        if text not in self._noted:
            self._noted.add(text)
            self.notes.append(text)

    def may_do_without(self, path: str, advice: str) -> None:
        """Let the plan go ahead without its change to this file, should that fail the proof."""
        if path not in self.repository.folders:  # A one-file log holds the records too.
            self.intent.optional[path] = advice

    def leave_alone(self, path: str, why: Words, advice: str) -> None:
        """Take back any change to a file, and tell the user what is theirs to do."""
        what = Message("{path:path}", path=path)
        if path in self.repository.folders:
            # The changes to a one-file log are to its records too, and those stay.
            what = Message("The list of records in {path:path}", path=path)
        else:
            self._changes.pop(path, None)
        if path not in self.intent.left_alone:
            self.intent.left_alone.add(path)
            self.note(Message("{what} was not updated: {why}. {advice}", what=what, why=why, advice=advice))

    def other_faults(self) -> dict[str, Words]:
        """After `plan` has refused, the other files that fail the proof and that it cannot do without."""
        return {path: cause for path, cause in self._faults if path not in self.intent.optional}

    def plan(self) -> Plan:
        """The plan, once its result has been read back. A file that it can do without is left out if it fails."""
        for path in self.changed:
            if not self.repository.tree.is_checked_out(path):
                if path not in self.intent.optional:
                    raise NotCheckedOut(path)
                self.leave_alone(path, "it is outside the sparse checkout", self.intent.optional[path])
        while True:
            changes = tuple(change for change in self._changes.values() if change.before != change.after)
            relies_on, listings = tuple(self._read.items()), tuple(self.listings.items())
            plan = Plan(self.summary, changes, relies_on, tuple(self.numbers), listings=listings)
            self._faults = faults(self.repository, plan, self.intent)
            fault = next(self._faults, None)
            if not fault:
                return plan._replace(proved=True)
            if fault.path not in self.intent.optional or fault.path in self.intent.left_alone:
                raise Unproved(fault.path, fault.cause)
            self.leave_alone(fault.path, Message("it {cause}", cause=fault.cause), self.intent.optional[fault.path])
