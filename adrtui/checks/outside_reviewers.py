"""Asking an outside reviewer for a verdict."""

import json
from typing import Any

from adrtui.model.verdicts import NOT_ASSESSED, VERDICTS, OpenPoint, Verdict
from adrtui.repository.repository import Repository
from adrtui.system.processes import run
from adrtui.system.trust import UNTRUSTED, NamedCommand


def consult(repository: Repository, command: NamedCommand, request: dict[str, Any]) -> Verdict:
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
