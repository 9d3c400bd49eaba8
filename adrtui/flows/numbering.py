"""Choosing a record's number."""

import posixpath
import re
from functools import partial
from threading import Thread
from typing import NamedTuple

from adrtui.flows.engine.flow import Flow, Outcome, Steps
from adrtui.flows.engine.options import options_of
from adrtui.flows.questions import choose_log
from adrtui.model.errors import AlreadyExists, Misused, OverLimit, Unsupported
from adrtui.model.messages import Message
from adrtui.model.names import file_name, section_path
from adrtui.model.plan import Number, Plan
from adrtui.model.steps import Approve, Effect, Say
from adrtui.repository.conventions import Conventions
from adrtui.repository.discovery import is_one_file
from adrtui.repository.repository import Repository
from adrtui.system.fetching import fetch_all
from adrtui.system.git import git_of
from adrtui.system.remotes import CLAIMING

HIGHEST = 999_999


class Fetch(Thread):
    """A fetch from every remote, in the background so that a person can type meanwhile."""

    def __init__(self, repository: Repository, folder: str) -> None:
        super().__init__()
        self._trust = repository.trust
        self._git, self._log = git_of(repository.tree.git, folder)
        self._is_one_file = is_one_file(repository.tree, folder)
        self._warnings: list[str] = []
        self._failure: RuntimeError | None = None
        self.start()

    def run(self) -> None:
        try:
            self._warnings = fetch_all(self._trust, self._git, self._log, self._is_one_file)
        except RuntimeError as failure:
            # Python starts no threads once it is ending, as it is after an early refusal. Nobody waits then.
            self._failure = failure

    def wait(self) -> list[str]:
        """A warning for each remote that could not be fetched."""
        self.join()
        if self._failure:
            raise self._failure
        return self._warnings


def start_fetch(repository: Repository, folder: str, offline: bool) -> Steps[Fetch | None]:
    if offline:
        return None
    fetch: Fetch = yield Effect(f"fetch {folder}", "", partial(Fetch, repository, folder))
    return fetch


def finish_fetch(folder: str, fetch: Fetch | None) -> Steps[None]:
    if fetch:
        for warning in (yield Effect(f"fetched {folder}", "Looking at the remote's branches", fetch.wait)):
            yield Say(warning, "warning")


def sample_path(conventions: Conventions) -> str:
    """A path in the series that new records are numbered in."""
    sample = f"{conventions.naming.prefix}{conventions.naming.digits(1)}-new"
    if conventions.is_one_file:
        return section_path(conventions.folder, sample)
    return posixpath.normpath(f"{conventions.home}/{sample}.md")


def free_number(
    repository: Repository, conventions: Conventions, wanted: str = "", flag: str = "--id", path: str = ""
) -> Steps[int]:
    """The number that is `wanted` with `flag`, or else the next. `path` is a record whose series it is in."""
    naming, numbers = conventions.naming, repository.numbers(conventions.folder)
    path = path or sample_path(conventions)
    taken, deleted = numbers.taken_for(path), numbers.deleted_for(path)
    if numbers.unseen and not numbers.warning and not wanted:
        yield Say(f"The numbers of deleted records are NOT ASSESSED: {numbers.unseen}.", "skipped")
    if numbers.warning:
        yield Say(numbers.warning, "warning")
    if not wanted:
        highest = max(taken, default=0)
        number = highest + 1
        # These are stepped over and not counted from, so that a deleted `9999-trial.md` costs no numbers.
        while number in deleted:
            number += 1
        if number > HIGHEST:
            raise OverLimit(f"Number {HIGHEST} is taken, and none is higher. Choose a free one with {flag}.")
        if highest in taken and taken[highest].elsewhere:
            source = f"The highest number, {naming.digits(highest)}, comes from {taken[highest].where}."
            yield Say(f"{source} So the next is {naming.digits(number)}.")
        if number - 1 > highest:
            yield Say(
                f"{naming.digits(number - 1)} is not used again: commit {deleted[number - 1]} deleted its record."
            )
        return number
    found = re.fullmatch(r"(?i)[a-z-]*+ ?(\d{1,6})", wanted.strip())
    if not found or not (number := int(found[1])):
        raise Misused(f"“{wanted}” is not a record number. Give one such as 14 or ADR-014.")
    if number in taken and not taken[number].own_claim:
        where = taken[number].where or Message("{path:path}", path=repository.log.by_number[number][0].path)
        raise AlreadyExists(
            Message(
                "ADR-{number} already exists at {where}. Omit {flag} to auto-allocate or choose a free ID.",
                number=naming.digits(number),
                where=where,
                flag=flag,
            )
        )
    if number in deleted:
        yield Say(f"{naming.digits(number)} was that of a record that commit {deleted[number]} deleted.", "warning")
    return number


def should_claim(repository: Repository, asked: bool | None, offline: bool) -> Steps[bool]:
    """Whether to reserve the number on the remote. `asked` is what the user said, which wins over the config."""
    if asked is not None:
        if asked and offline:
            raise Misused("A claim needs the remote. Drop --claim or --offline.")
        return asked
    if not repository.config.claim:
        return False
    if not repository.trust.allows(CLAIMING._replace(from_repository=repository.config.from_repository("claim"))):
        yield Say(
            "Claim NOT ASSESSED — the repository turns claims on, which push; run `adr trust` or pass --claim.",
            "skipped",
        )
        return False
    if offline:
        yield Say("The number is not claimed, because of --offline.", "skipped")
    return not offline


class NextOptions(NamedTuple):
    offline: bool = False
    claim: bool | None = None


def next_number(repository: Repository) -> Flow:
    """The outcome's id is the one that the next record would have."""
    options = yield from options_of(NextOptions)
    folder = (yield from choose_log(repository)) or repository.conventions("").style.folder
    conventions = repository.conventions(folder)
    if conventions.naming.dated:
        raise Unsupported(
            "The records of this log have no numbers. `adr new TITLE` names the next one as they are named."
        )
    yield from finish_fetch(folder, (yield from start_fetch(repository, folder, options.offline)))
    number = yield from free_number(repository, conventions)
    digits = conventions.naming.digits(number)
    if (yield from should_claim(repository, options.claim, options.offline)):
        yield Approve("write", f"Claim {digits}?", Plan(numbers=(Number(folder, number, claim=True),)))
    name = file_name(conventions.naming.prefix + digits)
    return Outcome(name.id if name.own_word else f"ADR-{digits}")
