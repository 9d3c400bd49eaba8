"""Every command that a repository names, for `adr trust` to show."""

from collections.abc import Iterator
from contextlib import suppress

from adrtui.checks.confirm import scripts_of
from adrtui.model.errors import Error
from adrtui.repository.repository import Repository
from adrtui.repository.validators import find_validator
from adrtui.system.remotes import CLAIMING, transport_commands
from adrtui.system.trust import NamedCommand, configured


def named_commands(repository: Repository) -> Iterator[NamedCommand]:
    yield from filter(
        None, (configured(repository.config, key) for key in ("review.specialist", "review.director", "index_command"))
    )
    with suppress(Error):  # A validator that is missing is nothing to trust yet.
        yield from filter(
            None, dict.fromkeys(find_validator(repository.conventions(each)) for each in repository.folders or ("",))
        )
    if repository.config.claim and repository.config.from_repository("claim"):
        yield CLAIMING
    yield from transport_commands(repository.tree.git)
    for record in repository.log.records:
        yield from (command for command, _ in scripts_of(repository, record))
