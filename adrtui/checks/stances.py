"""The stances of a repository's registry, each knowing whether it still binds."""

from adrtui.model.messages import Message, Words
from adrtui.model.stances import Stance
from adrtui.repository import documents
from adrtui.repository.repository import Repository
from adrtui.rules.stances.conflicts import resolved


def stances_of(repository: Repository) -> tuple[list[Stance], list[Words]]:
    """Every stance that can be read, and a warning for each entry that cannot."""
    if not (registry := documents.registry(repository)):
        return [], []
    path = repository.config.registry
    broken: list[Words] = [
        Message(
            "{path:path}:{line}: this entry is NOT ASSESSED, since it cannot be read ({cause}).",
            path=path,
            line=line,
            cause=cause,
        )
        for line, cause in registry.errors
    ]
    return resolved(repository.log, registry.stances), broken


def in_force(repository: Repository) -> list[Stance]:
    """The stances that still bind."""
    stances, _ = stances_of(repository)
    return [each for each in stances if each.active]
