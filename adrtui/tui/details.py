"""What the app knows beyond the list of records. All of it is gathered off the UI thread."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from sys import intern
from typing import TYPE_CHECKING, NamedTuple

from adrtui.model.errors import Error, GitFailed, from_os_error
from adrtui.model.facts import Facts
from adrtui.model.findings import Finding
from adrtui.model.messages import Words
from adrtui.model.record import UNDECIDED, Record
from adrtui.model.stances import Stance
from adrtui.repository.repository import Repository
from adrtui.tui.filtering import LogWords
from adrtui.tui.mentions import Mentions, mentions_in

if TYPE_CHECKING:
    from adrtui.formats.story import Story
    from adrtui.model.code import Tie
    from adrtui.repository.code.path_index import PathIndex

_LARGE = 10_000


def is_large(repository: Repository) -> bool:
    """Whether scoring a common word takes longer than a key may, and memory is worth saving at the cost of time."""
    return len(repository.log.records) > _LARGE


class Details(NamedTuple):
    """The findings, stances and other facts about one snapshot. `done` is false until they are gathered."""

    done: bool = False
    branch: str = ""
    findings: Sequence[Finding] = ()
    baselined: int = 0
    failure: Words = ""
    """Why the log could not be checked, if it could not."""
    stances: Sequence[Stance] = ()
    stories: Sequence["Story"] = ()
    deferred: frozenset[str] = frozenset()
    """The paths of the proposals that are put off until a later day."""
    facts: Mapping[str, Facts] = {}
    """Only of the records that are undecided or have a Confirmation."""
    unconfirmed: frozenset[str] = frozenset()
    """Records whose Confirmation fails, even if the baseline or the config hides that finding."""
    unreadable: frozenset[tuple[str, int]] = frozenset()
    """The path and line of whatever could not be read or judged, hidden or not."""
    words: LogWords | None = None
    mentions: Mentions = Mentions()
    searched: Repository | None = None
    """The latest snapshot whose terms and code have been searched. That comes after the checks."""
    paths: "PathIndex | None" = None
    """What that search found. It serves the filter until the next has ended, so that no row vanishes meanwhile."""
    code_failure: Words = ""
    dated: Repository | None = None
    """The latest snapshot whose history has been read. Nothing else waits for that."""
    git_notes: Mapping[str, str] = {}
    """For the records that state no date or no decider, what the commit that gave each its status says of that."""
    git_dates: Mapping[str, str] = {}
    """That commit's day, for those that state no date."""
    due: Mapping[str, Words] = {}
    """Why each of some records needs another look."""
    due_limit: Words = ""

    def tied_to(self, typed: str) -> Container[str]:
        """The records that `path:` lets through. Where none is tied to the path, those that are nearby stand in."""
        if not self.paths or self.code_failure:
            return ()
        return self.paths.records_at(typed) or self.paths.records_near(typed)

    def lets_weak_ties_through(self, typed: Sequence[str]) -> bool:
        """Whether nearby records stand in for one of these paths."""
        index = self.paths
        return index is not None and any(not index.records_at(each) and index.records_near(each) for each in typed)

    def scores(self, terms: Mapping[str, int]) -> Mapping[str, float]:
        """Until the index is made, the filter ranks by titles alone."""
        if not self.searched or "terms" not in vars(self.searched) or is_large(self.searched):
            return {}
        return self.searched.terms.rough_scores(terms)

    def code(self, record: Record) -> list["Tie"]:
        """The lines that cite a record and the files that it governs. A wide scope makes this slow."""
        from adrtui.publishing.ties import code_of

        known = self.searched.log.by_path.get(record.path) if self.searched and not self.code_failure else None
        return code_of(self.searched, known) if self.searched and known else []


def gather_details(repository: Repository, last: Details) -> Details:
    """Check the log and read the rest. A text that has not changed since `last` is not read again."""
    # The first rows are drawn before any of this is needed, so it is imported here.
    from adrtui.checks.agenda import still_deferred_until
    from adrtui.checks.check import check
    from adrtui.checks.stances import stances_of
    from adrtui.repository.documents import blocked_stories

    # What the later stages found last time stands until they have run again.
    found = Details(
        done=True,
        words=LogWords(repository, last.words),
        searched=last.searched,
        paths=last.paths,
        code_failure=last.code_failure,
        dated=last.dated,
        git_notes=last.git_notes,
        git_dates=last.git_dates,
        due=last.due,
        due_limit=last.due_limit,
    )
    with suppress(GitFailed):  # The name of the branch is only shown in the title.
        found = found._replace(branch=repository.tree.git.branch())
    try:
        undecided = (each for each in repository.log.records if each.status in UNDECIDED)
        deferred = frozenset(each.path for each in undecided if still_deferred_until(repository, each))
        found = found._replace(stories=blocked_stories(repository), deferred=deferred)
        if repository.log.records:
            report = check(repository)
            facts = repository.facts
            repository.let_go("facts")
            every = (*report.findings, *report.hidden)
            found = found._replace(
                findings=report.findings,
                baselined=report.baselined,
                facts={each.path: facts[each.path] for each in repository.log.records if _shows_facts(each, facts)},
                mentions=mentions_in(repository.log, facts),
                unconfirmed=frozenset(each.path for each in every if each.rule == "confirmation"),
                unreadable=frozenset((each.path, each.line) for each in every if each.rule == "unreadable"),
            )
        return found._replace(stances=stances_of(repository)[0])
    except (Error, OSError) as error:
        return found._replace(failure=from_os_error(error).message)


def _shows_facts(record: Record, facts: Mapping[str, Facts]) -> bool:
    its = facts[record.path]
    return record.status in UNDECIDED or bool(its.assertions or its.scripts or its.confirmation_prose)


def with_code(repository: Repository, details: Details) -> Details:
    """Index the records' terms, and search the code for its ties to them."""
    try:
        repository.terms  # noqa: B018 - made here, not on the UI thread
        paths = repository.path_index
    except (Error, OSError) as error:
        return details._replace(searched=repository, code_failure=from_os_error(error).message)
    return details._replace(searched=repository, paths=paths, code_failure="")


def with_history(repository: Repository, details: Details) -> Details:
    """Add what git knows: dates and deciders, and the decisions that need another look."""
    from adrtui.checks.another_look import needing_a_look
    from adrtui.checks.drift import report_of

    details = details._replace(dated=repository)
    try:
        details = _with_git_notes(repository, details)
        report = report_of(repository, needing_a_look(repository))
    except (Error, OSError) as error:
        return details._replace(due={}, due_limit=from_os_error(error).message)
    if is_large(repository):
        repository.let_go("history", "reaches")
    limit = next((each.reason for each in report.not_assessed if not each.unused), "")
    return details._replace(due={each.path: each.cause for each in report.findings}, due_limit=limit)


def _with_git_notes(repository: Repository, details: Details) -> Details:
    """Only the words are kept, which many records share. The events themselves are several times as large."""
    from adrtui.checks.git_facts import decided_by_git
    from adrtui.publishing.history import by_git

    notes, dates = {}, {}
    for path, event in decided_by_git(repository, repository.log.records):
        record = repository.log.by_path[path]
        notes[path] = intern(by_git(record, event))
        if not record.date:
            dates[path] = event.stamp.date
    return details._replace(git_notes=notes, git_dates=dates)
