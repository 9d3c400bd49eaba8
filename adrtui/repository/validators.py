"""The command that judges a new record against its template."""

import os
import shutil
from typing import TYPE_CHECKING

from adrtui.model.errors import Refused
from adrtui.model.plan import Validation
from adrtui.system.processes import run
from adrtui.system.trust import Command, configured

if TYPE_CHECKING:
    from adrtui.repository.conventions import Conventions
    from adrtui.repository.repository import Project


def find_validator(conventions: "Conventions") -> Command | None:
    project, own = conventions.project, conventions.style.validator
    if named := os.environ.get("VALIDATE_BIN"):
        command = Command("VALIDATE_BIN", (os.path.join(project.cwd, named) if os.sep in named else named,), False)
    elif not (command := configured(project, "validator") or Command("validator", (own,))).arguments[0]:
        return None
    program = command.arguments[0]
    if command.arguments == (own,) and not project.files.exists(own):
        return None
    if "/" in program and command.from_repository and not os.path.isabs(program):
        project.files.confined(program)
    if not (os.path.isfile(project.files.absolute(program)) if "/" in program else shutil.which(program)):
        raise Refused(f"The validator {program} was not found, so nothing was written. Correct {command.purpose}.")
    if program.endswith(".sh") and "/" in program and not os.access(project.files.absolute(program), os.X_OK):
        return command._replace(arguments=("bash", *command.arguments))
    return command


def run_validation(project: "Project", validation: Validation) -> str:
    """Why the file fails, or nothing."""
    if not validation.command:
        return validation.faults
    done = run([*validation.command, project.files.absolute(validation.path)], project.root, project.config["timeout"])
    return "" if done.code == 0 else done.said or f"The validator ended with {done.cause}."
