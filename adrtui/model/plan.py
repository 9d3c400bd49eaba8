"""A change to the work tree as one value: previewed, applied, rolled back and undone as a whole."""

from collections.abc import Iterator
from typing import NamedTuple


class Change(NamedTuple):
    path: str
    before: str | None
    after: str | None
    renamed_from: str = ""
    """Set on the creation that, with a deletion of that path, makes a rename."""
    reverted: str = ""
    """What to say if it is rolled back, where there is more to say than its path."""
    mode: int | None = None
    """For a file that does not exist yet; others keep theirs."""

    @property
    def action(self) -> str:
        if self.renamed_from:
            return "rename"
        return "create" if self.before is None else "delete" if self.after is None else "edit"


class Number(NamedTuple):
    """A number that must still be free when the plan is applied."""

    folder: str
    value: int
    claim: bool = False


class Validation(NamedTuple):
    """A judgement of a new file once it is written. If it fails, that file alone is kept."""

    path: str
    record_id: str
    command: tuple[str, ...] = ()
    faults: str = ""
    """With no command, what the built-in check found."""


class Plan(NamedTuple):
    summary: str = ""
    changes: tuple[Change, ...] = ()
    relies_on: tuple[tuple[str, str | None], ...] = ()
    """Files that were read to make it, each with the text it must still have."""
    numbers: tuple[Number, ...] = ()
    validations: tuple[Validation, ...] = ()
    events: tuple[tuple[str, str], ...] = ()
    """Lines to append to event logs afterwards, best effort and never undone."""
    regenerate: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Files that another tool generates, each with the trusted command to run afterwards."""
    undoes: tuple[str, ...] = ()
    """The journal entries that it reverses."""
    listings: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Folders, each with the names that it must still hold."""
    proved: bool = False
    """Whether its result was read back. A session offers no other plan, but for an undo."""

    def then(self, later: "Plan") -> "Plan":
        """This plan followed by one that was made on top of it."""
        changes = {change.path: change for change in self.changes}
        relies_on = tuple((path, text) for path, text in later.relies_on if path not in changes)
        for change in later.changes:
            first = changes.get(change.path)
            changes[change.path] = first._replace(after=change.after) if first else change
        return Plan(
            self.summary or later.summary,
            tuple(change for change in changes.values() if change.before != change.after),
            self.relies_on + relies_on,
            self.numbers + later.numbers,
            self.validations + later.validations,
            self.events + later.events,
            tuple(dict.fromkeys(self.regenerate + later.regenerate)),
            self.undoes + later.undoes,
            self.listings + later.listings,
        )

    def file_changes(self) -> list[Change]:
        """The changes as a person counts them: a rename is one, compared with the file it came from."""
        texts = {change.path: change.before for change in self.changes}
        moved = {change.renamed_from for change in self.changes}
        return [
            change._replace(before=texts.get(change.renamed_from)) if change.renamed_from else change
            for change in self.changes
            if change.path not in moved
        ]


def diff_lines(change: Change) -> Iterator[str]:
    """The hunks of a unified diff, without the file header."""
    from adrtui.text.diffs import hunks

    before, after = (text.removesuffix("\n").split("\n") if text else [] for text in (change.before, change.after))
    for line in hunks(before, after):
        yield line.rstrip("\r")
