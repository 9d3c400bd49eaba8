"""Asking an outside reviewer for a verdict."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from adrtui.formats.record.document import Document
from adrtui.formats.record.relations import read_relations
from adrtui.model.findings import Finding, NotAssessed, Result
from adrtui.model.record import Record
from adrtui.model.verdicts import NOT_ASSESSED, VERDICTS, OpenPoint, Verdict
from adrtui.repository.repository import Repository
from adrtui.system.processes import run
from adrtui.system.trust import UNTRUSTED, NamedCommand, configured

ReviewerContext = Mapping[str, str | None]
"""The `engine`, `version` and `domain` of a draft, where its style knows them."""
_GATES = {"specialist": "engine-validation", "director": "TD-ADR"}


def ask_reviewer(repository: Repository, role: str, document: Document, context: ReviewerContext) -> Verdict | None:
    """The verdict of the `specialist` or the `director`, if the config names one."""
    if not (command := configured(repository.config, f"review.{role}")):
        return None
    request = {
        "gate": _GATES[role],
        "draft": document.text,
        "path": document.path,
        **{key: context.get(key) or None for key in ("engine", "version", "domain")},
        "related": [relation.target for relation in read_relations(document)],
    }
    return _consult(repository, command, request)


def _consult(repository: Repository, command: NamedCommand, request: dict[str, Any]) -> Verdict:
    if repository.tree.moment:
        return Verdict(NOT_ASSESSED, reason=f"{command.command_line} would run on today's files, and this is the past")
    if not repository.trust.allows(command):
        return Verdict(NOT_ASSESSED, reason=f"{command.command_line} {UNTRUSTED}")
    done = run(command.arguments, repository.root, repository.config.timeout, json.dumps(request).encode())
    if done.code != 0:
        return Verdict(NOT_ASSESSED, reason=f"{command.command_line} failed: {done.cause}")
    try:
        answer = json.loads(done.output)
        if answer["verdict"] not in VERDICTS:
            raise ValueError
        points = tuple(
            OpenPoint(_texts([each["question"]])[0], _texts(each.get("options", [])))
            for each in answer.get("open_points", [])
        )
        return Verdict(
            answer["verdict"],
            _texts(answer.get("concerns", [])),
            _texts(answer.get("notes", [])),
            points,
            "it gave no verdict",
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Verdict(NOT_ASSESSED, reason=f"{command.command_line} did not answer with a JSON verdict")


def _texts(values: object) -> tuple[str, ...]:
    if not isinstance(values, list) or not all(isinstance(each, str) for each in values):
        raise ValueError
    return tuple(values)


def findings_of(rule: str, record: Record, verdicts: Iterable[Verdict | None]) -> Iterator[Result]:
    """Verdicts on a written record, as what `adr review` reports."""
    for verdict in filter(None, verdicts):
        if verdict.verdict == NOT_ASSESSED:
            yield NotAssessed(rule, f"{record.id}: {verdict.reason}" if verdict.is_about_the_text else verdict.reason)
        for concern in verdict.concerns:
            yield Finding(rule, record.path, 1, f"{verdict.verdict}: {concern}", "Revise the record.", concern)
