"""Every command that a repository names, for `adr trust` to show."""

from collections.abc import Iterator
from contextlib import suppress

from adrtui.checks.confirm import scripts_of
from adrtui.model.errors import Refused
from adrtui.repository.repository import Project
from adrtui.repository.validators import find_validator
from adrtui.system.git import Git
from adrtui.system.remotes import CLAIMING, transport_commands
from adrtui.system.trust import Command, configured


def named_commands(project: Project) -> Iterator[Command]:
    yield from filter(
        None, (configured(project, key) for key in ("review.specialist", "review.director", "index_command"))
    )
    with suppress(Refused):  # A validator that is missing is nothing to trust yet.
        yield from filter(
            None, dict.fromkeys(find_validator(project.conventions(each)) for each in project.folders or ("",))
        )
    if project.config["claim"] and project.config.from_repository("claim"):
        yield CLAIMING
    yield from transport_commands(Git(project.root))
    for record in project.log.records:
        yield from (command for command, _ in scripts_of(project, record))
