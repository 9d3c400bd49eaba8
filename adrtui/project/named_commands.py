"""Every command that a repository names, for `adr trust` to show."""

from collections.abc import Iterator
from contextlib import suppress

from adrtui.model.errors import Refused
from adrtui.project.confirmations import scripts_of
from adrtui.project.git import Git
from adrtui.project.project import Project
from adrtui.project.remotes import CLAIMING, transport_commands
from adrtui.project.trust import Command, configured
from adrtui.project.validators import find_validator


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
