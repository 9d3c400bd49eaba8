"""The command that judges a new record against its template."""

import os
import shutil
from typing import TYPE_CHECKING

from adrtui.model.errors import BadConfig
from adrtui.model.plan import Validation
from adrtui.system.processes import run
from adrtui.system.trust import NamedCommand, configured

if TYPE_CHECKING:
    from adrtui.repository.conventions import Conventions
    from adrtui.repository.repository import Repository


def find_validator(conventions: "Conventions") -> NamedCommand | None:
    repository, own = conventions.repository, conventions.style.validator
    if named := os.environ.get("VALIDATE_BIN"):
        command = NamedCommand(
            "VALIDATE_BIN", (os.path.join(repository.cwd, named) if os.sep in named else named,), False
        )
    elif not (command := configured(repository, "validator") or NamedCommand("validator", (own,))).arguments[0]:
        return None
    program = command.arguments[0]
    if command.arguments == (own,) and not repository.files.exists(own):
        return None
    if "/" in program and command.from_repository and not os.path.isabs(program):
        repository.files.confined(program)
    if not (os.path.isfile(repository.files.absolute(program)) if "/" in program else shutil.which(program)):
        raise BadConfig(f"The validator {program} was not found, so nothing was written. Correct {command.purpose}.")
    if program.endswith(".sh") and "/" in program and not os.access(repository.files.absolute(program), os.X_OK):
        return command._replace(arguments=("bash", *command.arguments))
    return command


def run_validation(repository: "Repository", validation: Validation) -> str:
    """Why the file fails, or nothing."""
    if not validation.command:
        return validation.faults
    done = run(
        [*validation.command, repository.files.absolute(validation.path)], repository.root, repository.config["timeout"]
    )
    return "" if done.code == 0 else done.said or f"The validator ended with {done.cause}."
