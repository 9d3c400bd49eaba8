"""A planner that knows records: statuses, supersession, and the index row that follows every change."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from adrtui.flows.engine.planner import Planner
from adrtui.formats.record import edits, linking, status_edits
from adrtui.formats.record.deferral import end_deferral
from adrtui.formats.record.document import Document
from adrtui.formats.record.linking import Citation
from adrtui.formats.record.reader import status_fields, summarise
from adrtui.formats.restating import replaced_words
from adrtui.formats.status import Wording
from adrtui.model.errors import Blocked, Stale, Unsupported
from adrtui.model.log import Log
from adrtui.model.messages import Message
from adrtui.model.names import file_of, stem_of
from adrtui.model.plan import Plan
from adrtui.model.record import UNDECIDED, Record, Status
from adrtui.repository.conventions import Conventions
from adrtui.repository.indexes import other_listings, unreadable_listings
from adrtui.repository.repository import Repository
from adrtui.rules.acceptance import no_status
from adrtui.system.trust import UNTRUSTED, configured
from adrtui.text.spans import Overlap

if TYPE_CHECKING:
    from adrtui.formats.index.edits import Edit
    from adrtui.formats.index.layout import Layout
    from adrtui.formats.index.reading import Index


class RecordPlanner(Planner):
    def __init__(self, repository: Repository, summary: str) -> None:
        super().__init__(repository, summary)
        self._regenerate: dict[str, tuple[str, ...]] = {}
        self._rows_to_update: dict[str, dict[str, Record]] | None = None

    def conventions(self, record: Record) -> Conventions:
        return self.repository.conventions(self.repository.folder_of(record))

    def open(self, record: Record) -> Document:
        """The record's document, which must still say what the log was told."""
        if not record.readable:
            raise Unsupported(
                Message(
                    "{path:path} cannot be read, so it is never edited. {problems}",
                    path=record.path,
                    problems=record.problems[0].text,
                )
            )
        is_first_read = file_of(record.path) not in self._read
        document = self.document(record.path)
        if document.conflict_line:
            raise Unsupported(
                Message(
                    "{path:path}:{line} holds the markers of a merge conflict, so it is never edited. "
                    "Finish the merge.",
                    path=record.path,
                    line=document.conflict_line,
                )
            )
        listed = self.repository.log.by_path.get(record.path)
        if is_first_read and self.repository.with_default_status(summarise(document)) != listed:
            raise Stale(Message("{path:path} has just changed.", path=record.path))
        return document

    def as_planned(self, record: Record) -> Record:
        return self.repository.with_default_status(summarise(self.open(record)))

    def states_relation(self, record: Record, kind: str, target: Record) -> bool:
        now = self.as_planned(record)
        return any(self.repository.log.target(now, each) == target for each in now.related(kind))

    def set_status(self, record: Record, status: Status, successor: Record | None = None, suffix: str = "") -> None:
        document, conventions = self.open(record), self.conventions(record)
        cited = linking.cite(self.open(successor), document) if successor else ("", "")
        stated = [field.value for field in status_fields(document) if field.value]
        if stated:
            splices = status_edits.set_status(document, status, conventions.wording, cited, suffix)
        elif record.problem("heading"):
            raise Blocked(no_status(record))
        else:
            splices = [status_edits.add_status(document, conventions.status_model, status, conventions.wording, cited)]
        self.intent.statuses[record.path] = status
        self.edit(record.path, splices, dropped=" ".join(map(replaced_words, stated)))
        document = self.document(record.path)
        if status not in UNDECIDED and (ending := end_deferral(document, self.repository.iso_today)):
            self.edit(record.path, [ending], dropped=document.text[ending.start : ending.end])
        self.update_row(self.as_planned(record), conventions.folder)
        for translation in self.repository.log.translations_of(record):
            self.note(Message("{path:path} is a translation of it, and keeps its old status.", path=translation.path))

    def relate(self, record: Record, kind: str, target: Record, reverted: str = "") -> None:
        self.intent.relations.append((record.path, kind, target.path))
        # The status may name it already, while a field that is kept for it still stands empty.
        field = self.open(record).field(kind)
        if not self.states_relation(record, kind, target) or (field and field.form == "front" and not field.value):
            self.add_relation(record.path, kind, linking.cite(self.open(target), self.open(record)), reverted=reverted)

    def add_relation(
        self, path: str, kind: str, target: Citation, rationale: str = "", review: bool = False, reverted: str = ""
    ) -> None:
        document = self.document(path)
        field = document.field(kind)
        blank = field.value if field and edits.is_blank(field) else ""
        self.edit(path, linking.add_relation(document, kind, target, rationale, review), reverted, blank)

    def supersede(self, old: Record, new: Record) -> None:
        if self.as_planned(old).status is not Status.SUPERSEDED:
            self.set_status(old, Status.SUPERSEDED, new)
        self.relate(old, "superseded_by", new)
        self.relate(new, "supersedes", old)

    def index(self, folder: str) -> "Index | None":
        """The log's index as the plan has it so far. One that another tool generates is left to that tool."""
        index = self.repository.index(folder)
        if not index:
            for path, cause in unreadable_listings(self.repository, folder):
                self.note(Message("{path:path} was not updated: it {cause}", path=path, cause=cause))
        elif index.generated or self.repository.config.index_command:
            self._leave_to_generator(index.path)
        elif not index.lists_by_glob:
            return self._editable(index)
        return None

    def _editable(self, index: "Index") -> "Index | None":
        if index.document.conflict_line:
            why = f"it holds the markers of a merge conflict at line {index.document.conflict_line}"
            self.leave_alone(index.path, why, "Finish the merge, then run `adr index`.")
        if index.path in self.intent.left_alone:
            return None
        index = index.with_text(self.text(index.path) or "")
        return index if index.blocks else None

    def _leave_to_generator(self, path: str) -> None:
        command = configured(self.repository.config, "index_command")
        if command and self.repository.trust.allows(command):
            self._regenerate[path] = command.arguments
            note = Message(
                "{path:path} is generated: `{command_line}` runs after the write.",
                path=path,
                command_line=command.command_line,
            )
        else:
            why = (
                f"`{command.command_line}` {UNTRUSTED}"
                if command
                else "regenerate it, or set `index_command` in .adr.toml"
            )
            note = Message("{path:path} is generated by another tool and was not updated: {why}.", path=path, why=why)
        self.intent.left_alone.add(path)
        self.note(note)

    def _listings(self, folder: str, advice: str, is_new: bool) -> Iterator["Index"]:
        """Every index that can be edited. Any other file that lists the records is named, if a record is new."""
        if index := self.index(folder):
            yield index
        for path, other in other_listings(self.repository.conventions(folder), self.repository.index(folder)):
            if other and not other.generated and (other := self._editable(other)):
                yield other
            elif is_new:
                self.leave_alone(path, "it lists the other records too, in a form that adr does not edit", advice)

    def edit_index(self, index: "Index", edit: Callable[["Layout"], "Edit"], advice: str, reverted: str = "") -> None:
        """An index never stands in the way of a record: if the edit is in doubt, it is left to a person."""
        from adrtui.formats.index.edits import NeedsJudgement
        from adrtui.formats.index.layout import Layout

        self.may_do_without(index.path, advice)
        try:
            splices, dropped = edit(Layout(index))
            self.edit(index.path, splices, reverted, dropped)
        except NeedsJudgement as why:
            self.leave_alone(index.path, str(why), advice)
        except Overlap:
            self.leave_alone(index.path, "its rows are laid out in a way that adr cannot follow", advice)

    def edit_rows(
        self, index: "Index", records: Sequence[Record], edit: Callable[["Layout", Record], "Edit"]
    ) -> set[str]:
        """Edit the rows of many records, and return their paths. One whose place is in doubt is left to a person."""
        from adrtui.formats.index.batches import next_batch
        from adrtui.formats.index.layout import Layout

        # Rows that go to one place stand in the order in which they are put there.
        records = Log(records).records[:: -1 if records and Layout(index).is_descending else 1]
        edited = {each.path for each in records}
        while records:
            text = self.text(index.path) or ""
            (splices, dropped), records, left = next_batch(Layout(index.with_text(text)), records, edit)
            self.edit(index.path, splices, dropped=dropped)
            for record, why in left:
                edited.discard(record.path)
                self.note(
                    Message(
                        "{record} is left to you in {path:path}: {why}.", record=record.id, path=index.path, why=why
                    )
                )
        return edited

    @contextmanager
    def rows_together(self) -> Iterator[None]:
        """Update the rows of all the records that change meanwhile at the end, so each index is read once or twice."""
        changed: dict[str, dict[str, Record]] = {}
        self._rows_to_update = changed
        yield
        self._rows_to_update = None
        for folder, records in changed.items():
            update = partial(self._updated_rows, self.repository.conventions(folder).wording)
            for index in self._listings(folder, "Correct it by hand.", is_new=False):
                self.may_do_without(index.path, "Correct it by hand.")
                self.edit_rows(index, list(records.values()), update)

    def _updated_rows(self, wording: Wording, layout: "Layout", record: Record) -> "Edit":
        from adrtui.formats.index.edits import update_rows

        return update_rows(layout, record, wording, self.text(record.path) or "")

    def update_row(self, record: Record, folder: str) -> None:
        if self._rows_to_update is not None:
            self._rows_to_update.setdefault(folder, {})[record.path] = record
            return
        advice = f"Show {record.id} there as {record.status_word}."
        wording = self.repository.conventions(folder).wording
        for index in self._listings(folder, advice, is_new=False):
            self.edit_index(index, lambda layout: self._updated_rows(wording, layout, record), advice)

    def add_row(self, record: Record, folder: str) -> None:
        advice, wording = f"Add {record.id} to it.", self.repository.conventions(folder).wording
        for index in self._listings(folder, advice, is_new=True):
            from adrtui.formats.index.edits import add_row

            reverted = f"Reverted {stem_of(index.path)} row for {record.id}"
            self.edit_index(index, lambda layout: add_row(layout, record, wording), advice, reverted)

    def add_rows(self, records: Sequence[Record], folder: str) -> None:
        """The same for many records, with each index read once or twice."""
        from adrtui.formats.index.edits import add_row

        advice, wording = "Add the new records to it.", self.repository.conventions(folder).wording
        for index in self._listings(folder, advice, is_new=True):
            self.may_do_without(index.path, advice)
            self.edit_rows(index, records, partial(add_row, wording=wording))

    def plan(self) -> Plan:
        return super().plan()._replace(regenerate=tuple(self._regenerate.items()))
