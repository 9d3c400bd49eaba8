"""`adr history`, composed once: the events of one record or of all, and what a stretch of them comes to."""

from typing import NamedTuple

from adrtui.model.history import Event, Moment
from adrtui.model.record import Record
from adrtui.repository.moments import find_moment
from adrtui.repository.repository import Repository
from adrtui.system.git import git_of


class Told(NamedTuple):
    events: list[Event]
    """Newest first."""
    lives: list[tuple[Record, list[Event]]]
    """The same by record, oldest first. A record is as it is today, or as it last was."""
    since: Moment | None
    limit: str
    """What the clone does not let adr see, if anything."""


def history(repository: Repository, wanted: str | None = None, since: str | None = None) -> Told:
    """`since` is a revision or a date. It leaves out all that was in the log by then."""
    past = repository.history
    moment, commits = _commits_since(repository, since) if since is not None else (None, None)
    if wanted is not None:
        record, events = past.of_name(wanted)
        events = [each for each in events if commits is None or each.stamp.commit in commits]
        return Told(events, [(record, events[::-1])], moment, past.limit)
    lives = past.lives(commits)
    placed = [each for _, its in lives for each in its]
    # Positions count within one log, so across several only the dates can be compared.
    is_one_log = len(repository.folders) < 2
    placed.sort(key=lambda each: ("" if is_one_log else each[1].stamp.date, each[0]))
    by_record = [(record, [event for _, event in its]) for record, its in lives]
    return Told([event for _, event in reversed(placed)], by_record, moment, past.limit)


def _commits_since(repository: Repository, since: str) -> tuple[Moment, set[str]]:
    commits: set[str] = set()
    moments = []
    for folder in repository.require_log().folders:
        git, _ = git_of(repository.tree.git, folder)
        tip = repository.history.timeline(folder).tip
        moments.append(moment := find_moment(git, since, tip or "HEAD"))
        if tip:
            commits.update(git.text("rev-list", tip, *([f"^{moment.commit}"] if moment.commit else []), "--").split())
    return moments[0], commits
