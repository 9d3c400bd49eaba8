"""How a style's steps join the checks. The steps themselves live under `adrtui.styles`."""

from collections.abc import Iterable, Sequence
from importlib import import_module

from adrtui.checks.outside_reviewers import ReviewerContext
from adrtui.formats.record.document import Document
from adrtui.model.findings import Result
from adrtui.model.record import Record
from adrtui.repository.conventions import Conventions
from adrtui.repository.repository import Repository
from adrtui.rules.acceptance import Blocker

_STEPS = {
    "engine": ("game_studio", "EngineCheck"),
    "gdd": ("game_studio", "GddCheck"),
    "dependencies": ("game_studio", "DependenciesCheck"),
}
"""The style's folder and the class of each step. They are named as text, since styles build on this layer."""


class CheckStep:
    """What one step adds to the judgement of written records. Each part is optional."""

    expects_technical_review = False
    """Whether skipping the technical review is worth saying."""

    def __init__(self, repository: Repository, conventions: Conventions) -> None:
        self.repository = repository
        self.conventions = conventions

    def blockers(self, record: Record, document: Document) -> Iterable[Blocker]:
        """Further reasons why the record cannot be accepted."""
        return ()

    def review_record(self, record: Record, document: Document) -> Iterable[Result]:
        """What `adr review` is to say of one record."""
        return ()

    def technical_concerns(self, document: Document) -> Iterable[str]:
        """Further concerns for the technical review."""
        return ()

    def reviewer_context(self, document: Document) -> ReviewerContext:
        """What an outside reviewer is told besides the text."""
        return {}

    @staticmethod
    def review_repository(repository: Repository, documents: Sequence[Document]) -> Iterable[Result]:
        """What `adr review` is to say of the whole. It is asked in any style, and goes by the files there."""
        return ()


def check_steps(repository: Repository, conventions: Conventions) -> list[CheckStep]:
    """The steps that a log's style or the config turns on."""
    return [_step_type(name)(repository, conventions) for name in _STEPS if name in conventions.steps]


def all_step_types() -> list[type[CheckStep]]:
    return [_step_type(name) for name in _STEPS]


def _step_type(name: str) -> type[CheckStep]:
    folder, class_name = _STEPS[name]
    step: type[CheckStep] = getattr(import_module(f"adrtui.styles.{folder}.checks"), class_name)
    return step
