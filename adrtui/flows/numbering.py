"""Choosing a record's number."""

import re
from collections.abc import Callable
from threading import Thread

from adrtui.flows.engine.flow import Flow, Outcome, Steps
from adrtui.flows.questions import choose_log
from adrtui.model.errors import AlreadyExists, Misused, OverLimit, Unsupported
from adrtui.model.messages import Message
from adrtui.model.plan import Number, Plan
from adrtui.model.steps import Answers, Approve, Effect, Say
from adrtui.repository.repository import Repository
from adrtui.system.git import git_of
from adrtui.system.remotes import CLAIMING, fetch_all

HIGHEST = 999_999
Fetching = Callable[[], list[str]]


def start_fetch(repository: Repository, folder: str, given: Answers) -> Steps[Fetching]:
    """Fetch in the background, so that a person can type meanwhile. Returns what waits for it."""

    def start() -> Fetching:
        warnings: list[str] = []
        thread = Thread(target=lambda: warnings.extend(fetch_all(repository.trust, git_of(repository.root, folder)[0])))
        thread.start()

        def wait() -> list[str]:
            thread.join()
            return warnings

        return wait

    fetching: Fetching = list if given.get("offline") else (yield Effect(f"fetch {folder}", "", start))
    return fetching


def take_number(
    repository: Repository, folder: str, given: Answers, fetching: Fetching, wanted: str = "", path: str = ""
) -> Steps[Number]:
    """`path` is that of the record to be renumbered, whose series the number is in."""
    for warning in (yield Effect(f"fetched {folder}", "Looking at the remote's branches", fetching)):
        yield Say(warning, "warning")
    conventions = repository.conventions(folder, given.get("style", ""))
    digits = conventions.naming.digits
    numbers = repository.numbers(folder)
    taken = numbers.taken_for(
        path or f"{conventions.home}/{conventions.naming.prefix}{digits(1)}-new.md".removeprefix("./")
    )
    if numbers.warning:
        yield Say(numbers.warning, "warning")
    if wanted:
        found = re.fullmatch(r"(?i)[a-z-]*+ ?(\d{1,6})", wanted.strip())
        if not found or not int(found[1]):
            raise Misused(f"“{wanted}” is not a record number. Give one such as 14 or ADR-014.")
        number = int(found[1])
        if number in taken and not taken[number].own_claim:
            where = taken[number].where or Message("{path:path}", path=repository.log.by_number[number][0].path)
            flag = "--to" if "to" in given else "--id"
            raise AlreadyExists(
                Message(
                    "ADR-{number} already exists at {where}. Omit {flag} to auto-allocate or choose a free ID.",
                    number=digits(number),
                    where=where,
                    flag=flag,
                )
            )
    else:
        number = max(taken, default=0) + 1
        if number > HIGHEST:
            raise OverLimit(f"Number {HIGHEST} is taken, and none is higher. Choose a free one with --id.")
        if (highest := taken.get(number - 1)) and highest.elsewhere:
            yield Say(f"The highest number, {digits(number - 1)}, comes from {highest.where}.")
    claim = bool(given.get("claim", repository.config.claim))
    if (
        claim
        and "claim" not in given
        and not repository.trust.allows(CLAIMING._replace(from_repository=repository.config.from_repository("claim")))
    ):
        yield Say(
            "Claim NOT ASSESSED — the repository turns claims on, which push; run `adr trust` or pass --claim.",
            "skipped",
        )
        claim = False
    if claim and given.get("offline"):
        if "claim" in given:
            raise Misused("A claim needs the remote. Drop --claim or --offline.")
        yield Say("The number is not claimed, because of --offline.", "skipped")
    return Number(folder, number, claim and not given.get("offline"))


def next_number(given: Answers, repository: Repository) -> Flow:
    folder = (yield from choose_log(repository)) or repository.conventions("").style.folder
    naming = repository.conventions(folder).naming
    if naming.dated:
        raise Unsupported(
            "The records of this log have no numbers. `adr new TITLE` names the next one as they are named."
        )
    fetching = yield from start_fetch(repository, folder, given)
    number = yield from take_number(repository, folder, given, fetching)
    if number.claim:
        yield Approve("write", f"Claim {naming.digits(number.value)}?", Plan(numbers=(number,)))
    return Outcome(naming.digits(number.value))
