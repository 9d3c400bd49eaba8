"""The history of all the open logs."""

from collections.abc import Iterable, Iterator

from adrtui.model.errors import NotFound
from adrtui.model.history import Event
from adrtui.model.log import Log
from adrtui.model.record import Record
from adrtui.repository.history.timeline import Life, Timeline
from adrtui.repository.snapshot import Snapshot


class History:
    """Each log's commits are read when they are first needed, and only the records that are asked about."""

    def __init__(self, snapshot: Snapshot) -> None:
        snapshot.tree.git.require("History")
        self._snapshot = snapshot
        self._timelines: dict[str, Timeline] = {}

    def timeline(self, folder: str) -> Timeline:
        if folder not in self._timelines:
            self._timelines[folder] = Timeline(self._snapshot, folder)
        return self._timelines[folder]

    @property
    def limit(self) -> str:
        """What could not be seen of all that has been read."""
        return next(filter(None, (each.limit for each in list(self._timelines.values()))), "")

    def of(self, record: Record) -> list[Event]:
        """One of today's records, newest first."""
        timeline = self.timeline(self._snapshot.folder_of(record))
        return _newest_first(timeline, timeline.life_of(record))

    def of_name(self, wanted: str) -> tuple[Record, list[Event]]:
        """The record of today that has this name or else, as it last was, one that was deleted."""
        try:
            record = self._snapshot.find(wanted)
        except NotFound:
            timelines = map(self.timeline, self._snapshot.folders)
            removed = {record: (each, life) for each in timelines for record, life in each.removed}
            if not removed:
                raise
            record = Log(removed).find(wanted)
            timeline, life = removed[record]
            return record, _newest_first(timeline, life)
        return record, self.of(record)

    def lives(self, since: Iterable[str] | None = None) -> list[tuple[Record, list[tuple[int, Event]]]]:
        """Every record that there is or was, with its events from the oldest. `since` keeps only those commits."""
        found = []
        commits = None if since is None else set(since)
        for folder in self._snapshot.require_log().folders:
            timeline = self.timeline(folder)
            lives = [*((each, timeline.life_of(each)) for each in self._snapshot.records_in(folder)), *timeline.removed]
            for done, (record, life) in enumerate(lives, 1):
                self._snapshot.cache.report(done, len(lives))
                if commits is None or any(each.stamp.commit in commits for each in life):
                    events = [
                        each for each in timeline.events(life) if commits is None or each[1].stamp.commit in commits
                    ]
                    found += [(record, events)] if events else []
            timeline.editions.save()
        return found

    def decided(self, records: Iterable[Record]) -> Iterator[tuple[str, Event]]:
        """Each record's path, with the commit that gave it its status or, failing that, the one that added it."""
        records = list(records)
        for done, record in enumerate(records, 1):
            self._snapshot.cache.report(done, len(records))
            timeline = self.timeline(self._snapshot.folder_of(record))
            events = [each for _, each in timeline.events(timeline.life_of(record))]
            # Where an old version cannot be read, the status may have changed in it.
            if events and all(each.record.readable for each in events):
                turns = [each for each in events if each.kind in ("added", "status")]
                if turns and turns[-1].record.status is record.status:
                    yield record.path, turns[-1]
                elif turns and turns[0].kind == "added":
                    yield record.path, turns[0]
        for timeline in list(self._timelines.values()):
            timeline.editions.save()

    def texts(self, record: Record, event: Event) -> tuple[str, str] | None:
        """A record's text before and after one of its events. None if either cannot be read."""
        editions = self.timeline(self._snapshot.folder_of(record)).editions
        documents = [editions.document(each) if each else None for each in event.editions]
        if any(edition and not document for edition, document in zip(event.editions, documents, strict=True)):
            return None
        before, after = (each.text if each else "" for each in documents)
        return before, after


def _newest_first(timeline: Timeline, life: Life) -> list[Event]:
    events = [event for _, event in timeline.events(life)]
    timeline.editions.save()
    return events[::-1]
