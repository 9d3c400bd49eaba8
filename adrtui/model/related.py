"""A record that is close to another, or to a draft."""

from typing import NamedTuple

from adrtui.model.record import Record, Status

_BRIEF = 140


class Match(NamedTuple):
    record: Record
    decision: str | None
    shared_terms: tuple[str, ...]
    successors: tuple["Match", ...] = ()
    """What stands in its place today, if it is superseded."""

    @property
    def summary(self) -> str:
        """The record, its status and what it decides, on one line."""
        return f"{self.record.label} ({self.record.status_word})" + (f": “{self.decision}”" if self.decision else "")

    @property
    def brief(self) -> str:
        """It is cut to leave room for the record that is being decided. An accepted one does not say its status."""
        summary = self.summary
        if self.record.status is Status.ACCEPTED:
            summary = self.record.label + (f": “{self.decision}”" if self.decision else "")
        return summary if len(summary) <= _BRIEF else summary[:_BRIEF].rpartition(" ")[0] + " …"
