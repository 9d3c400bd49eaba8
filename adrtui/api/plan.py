"""A change that has been planned and proved, and can be read before it is applied."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from adrtui.flows.engine.answers import needs_answer
from adrtui.flows.engine.flow import Job
from adrtui.flows.engine.session import Session
from adrtui.model.errors import from_os_error
from adrtui.model.messages import Display
from adrtui.model.steps import Answers, Visit
from adrtui.publishing.related import RelatedView, related_view
from adrtui.publishing.results import ChangeView, change_views, unified_diff
from adrtui.repository.repository import Repository
from adrtui.writing.reach import work_tree_of
from adrtui.writing.undo import apply_plan
from adrtui.writing.writer import Writer


@dataclass(frozen=True)
class Plan:
    """Nothing is written until `apply` is called."""

    id: str | None
    """The record that it is about."""
    path: str | None
    changes: tuple[ChangeView, ...]
    notes: tuple[str, ...]
    """Warnings, and what the plan leaves to a person."""
    diff: str
    related: tuple[RelatedView, ...]
    """For `new` and `accept`, the closest decisions that the record does not name."""
    _write: Callable[[], tuple[str, ...]] = field(repr=False, compare=False)

    def apply(self) -> tuple[str, ...]:
        """Write exactly this plan, or nothing, and return what the command would report.

        If a file that the plan relies on has changed since, the error's code is `stale`.
        """
        return self._write()


def rehearse(
    repository: Repository, job: Job, answers: Answers, typed_keys: Collection[str], on_written: Callable[[], None]
) -> Plan:
    """Run a flow to its end in memory. A question that `answers` leaves open is raised as NeedsAnswer.

    Any of `typed_keys` that answers nothing is named in the notes.
    """
    work_tree_of(repository)  # A revision refuses before any question is asked.
    session = Session(repository, job, answers, dry_run=True)
    session.start()
    if question := session.current:
        assert not isinstance(question, Visit), "only a person asks to open a file"
        raise needs_answer(question, Display(), in_python=True)
    session.name_unused(typed_keys, "`answers`")

    def write() -> tuple[str, ...]:
        writer = Writer(session.repository)
        try:
            with writer.locked():
                apply_plan(writer, session.plan, session.repository)
        except OSError as error:
            raise from_os_error(error) from error
        finally:
            on_written()
        return tuple(map(str, [*writer.notes, *session.report]))

    return Plan(
        id=session.first_outcome.id or None,
        path=Display().path(session.first_outcome.path) or None,
        changes=change_views(session.plan, Display()),
        notes=tuple(str(note.text) for note in session.notes),
        diff=unified_diff(session.plan, Display()),
        related=tuple(related_view(repository.log, each) for each in session.first_outcome.related or ()),
        _write=write,
    )
