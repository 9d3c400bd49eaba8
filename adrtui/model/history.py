"""What git knows of a record's past."""

from typing import Literal, NamedTuple

from adrtui.model.record import Record

Kind = Literal["added", "status", "edited", "renamed", "removed"]


class Stamp(NamedTuple):
    """A commit, as a person would name it."""

    commit: str
    date: str
    """The author's own day, as YYYY-MM-DD."""
    author: str
    subject: str

    @property
    def short(self) -> str:
        return self.commit[:7]


class Edition(NamedTuple):
    """A record as one commit has it."""

    path: str
    blob: str
    """Git's id for the content of its file."""
    mark: str
    """It is the same wherever the record's own text is. Only a section's differs from `blob`."""


class Event(NamedTuple):
    """One thing that a commit did to a record."""

    kind: Kind
    stamp: Stamp
    before: Record | None
    after: Record | None
    editions: tuple[Edition | None, Edition | None]
    """Where the two texts are."""

    @property
    def record(self) -> Record:
        """The record as the commit left it or, if the commit removed it, as it last was."""
        record = self.after or self.before
        assert record
        return record

    @property
    def what(self) -> str:
        """What happened, in a few words."""
        before, after = self.before, self.after
        if not before or not after:
            return f"added as {_short_status(after)}" if after and after.status else self.kind
        if self.kind == "status":
            return f"{_short_status(before)} → {_short_status(after)}"
        is_same_number = (before.number, before.series) == (after.number, after.series)
        if self.kind == "renamed" and before.id != after.id and before.number is not None and not is_same_number:
            return f"renumbered from {before.id}"
        return "moved" if self.kind == "renamed" and before.name == after.name else self.kind


def _short_status(record: Record) -> str:
    """A status that adr does not know may be a whole sentence."""
    return record.status_word if len(record.status_word) <= 14 else f"{record.status_word[:13]}…"


class Moment(NamedTuple):
    """The point in the past at which a repository is read."""

    commit: str
    date: str
    asked: str
    """The revision or the date, as the user gave it."""

    @property
    def label(self) -> str:
        """As in `v1.2 (3f2a9c1, 2025-05-06)`."""
        if self.commit.startswith(self.asked):
            return f"{self.commit[:7]} ({self.date})"
        return (
            f"{self.asked} ({self.commit[:7]})"
            if self.asked == self.date
            else f"{self.asked} ({self.commit[:7]}, {self.date})"
        )
