"""The command that judges a new record against its template."""

import os
import shutil

from adrtui.model.errors import BadConfig
from adrtui.model.plan import Validation
from adrtui.repository.conventions import Conventions
from adrtui.system.processes import run
from adrtui.system.trust import NamedCommand, configured


def find_validator(conventions: Conventions) -> NamedCommand | None:
    """The user's, else the config's, else the style's if the repository has that file."""
    snapshot, tree = conventions.snapshot, conventions.snapshot.tree
    if snapshot.settings.validator:
        command = NamedCommand("VALIDATE_BIN", (snapshot.settings.validator,), from_repository=False)
    elif in_config := configured(snapshot.config, "validator"):
        command = in_config
    elif conventions.style.validator and tree.exists(conventions.style.validator):
        command = NamedCommand("validator", (conventions.style.validator,))
    else:
        return None
    program = command.arguments[0]
    is_a_path = "/" in program
    if is_a_path and command.from_repository and not os.path.isabs(program):
        tree.confined(program)
    is_there = os.path.isfile(tree.absolute(program)) if is_a_path else shutil.which(program)
    if not is_there:
        raise BadConfig(f"The validator {program} was not found, so nothing was written. Correct {command.purpose}.")
    if is_a_path and program.endswith(".sh") and not os.access(tree.absolute(program), os.X_OK):
        return command._replace(arguments=("bash", *command.arguments))
    return command


def run_validation(validation: Validation, root: str, timeout: int) -> str:
    """Why the file fails, or nothing."""
    if not validation.command:
        return validation.faults
    done = run([*validation.command, os.path.normpath(os.path.join(root, validation.path))], root, timeout)
    if done.code == 0:
        return ""
    return done.said or f"The validator ended with {done.cause}."
