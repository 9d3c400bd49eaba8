"""Running a record's Confirmation: its assertions always, its shell commands only with trust."""

from collections.abc import Iterator
from typing import NamedTuple

from adrtui.model.findings import Finding
from adrtui.model.log import Log
from adrtui.model.messages import Words, one_to_a_line
from adrtui.model.record import Record, Status
from adrtui.repository.repository import Repository
from adrtui.rules.drift.evidence import Evidence
from adrtui.rules.drift.records import confirmations
from adrtui.system.processes import run
from adrtui.system.trust import UNTRUSTED, NamedCommand

PASS, FAIL, NOT_ASSESSED = "PASS", "FAIL", "NOT ASSESSED"


class Confirmed(NamedTuple):
    state: str
    line: int
    detail: Words
    fails: bool = False
    """One that was tried and could not be judged fails the command, as one that does not hold does."""


def scripts_of(repository: Repository, record: Record) -> Iterator[tuple[NamedCommand, int]]:
    """The commands in a record's Confirmation, each with its line. Only an accepted record's are ever run."""
    if record.status is not Status.ACCEPTED:
        return
    for shell, code, line in repository.facts[record.path].scripts:
        yield NamedCommand(f"Confirmation of {record.id}", (shell, "-ec", code)), line


def confirm(repository: Repository, evidence: Evidence, record: Record, trusted: bool) -> Iterator[Confirmed]:
    facts = repository.facts[record.path]
    if record.status is not Status.ACCEPTED:
        yield Confirmed(NOT_ASSESSED, facts.status_line, f"it {record.standing}; only accepted records are confirmed")
        return
    failed = [each for each in confirmations(evidence._replace(log=Log([record]))) if isinstance(each, Finding)]
    unjudged = {each.line: each.cause for each in failed if each.rule == "unreadable"}
    for assertion, line in facts.assertions:
        causes = [each.cause for each in failed if each.line == line]
        if line in unjudged:
            yield Confirmed(NOT_ASSESSED, line, unjudged[line], fails=True)
        else:
            yield Confirmed(FAIL if causes else PASS, line, one_to_a_line(causes) or assertion, fails=bool(causes))
    for command, line in scripts_of(repository, record):
        first = command.arguments[-1].partition("\n")[0]
        if repository.tree.moment:
            yield Confirmed(NOT_ASSESSED, line, f"`{first}` would run on today's files, and this is the past")
            continue
        if not trusted and not repository.trust.allows(command):
            yield Confirmed(NOT_ASSESSED, line, f"`{first}` {UNTRUSTED}")
            continue
        done = run(command.arguments, repository.root, repository.config.timeout)
        if done.code == 0:
            yield Confirmed(PASS, line, first)
        else:
            state = NOT_ASSESSED if done.code is None and not done.timed_out else FAIL  # There may be no shell.
            yield Confirmed(state, line, f"`{first}`: {done.said[-2000:] or done.cause}", fails=True)
    if not facts.assertions and not facts.scripts:
        why = (
            "its Confirmation is prose, not verifiable by command"
            if facts.confirmation_prose
            else "it has no Confirmation"
        )
        yield Confirmed(NOT_ASSESSED, record.line, why)
