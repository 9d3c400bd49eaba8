"""How a style's steps join the writing of a record. The steps themselves live under `adrtui.styles`."""

from collections.abc import Collection
from importlib import import_module

from adrtui.flows.engine.flow import Steps
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.new.proposal import Proposal
from adrtui.formats.record.document import Document
from adrtui.model.messages import Words
from adrtui.model.record import Record
from adrtui.model.steps import Answers, FormField
from adrtui.repository.conventions import Conventions
from adrtui.repository.repository import Repository

_STEPS = {
    "subsystems": ("subsystem", "SubsystemsStep"),
    "engine": ("game_studio", "EngineStep"),
    "gdd": ("game_studio", "GddStep"),
}
"""The style's folder and the class of each step. They are named as text, since styles build on this layer."""


class AuthoringStep:
    """What one step adds to `new`, in the order in which the flow asks. Each part is optional.

    A step changes the draft by adding to the proposal. It is made afresh for each replay.
    """

    stage = ""
    """Its name in the row of stages, if it has one of its own."""
    asks_everything = False
    """Whether a person goes through the whole flow even when they gave a title."""
    required_flags = ""
    """An example of what a script must give besides the title."""
    checks_template = False
    """Whether a record must have all of its template's keys and sections, where no validator judges that."""

    def __init__(self, proposal: Proposal) -> None:
        self.proposal = proposal

    def after_title(self) -> Steps[None]:
        """Ask or refuse before a number is taken."""
        yield from ()

    def before_stances(self) -> Steps[None]:
        """Ask for what the stances and the draft depend on."""
        yield from ()

    def assumption_fields(self, words: set[str]) -> list[FormField]:
        """Further fields for the form of assumptions. `words` say what the proposal is about."""
        return []

    def take_assumptions(self, answer: Answers) -> None:
        """Read those fields' values."""

    def review(self, document: Document) -> Steps[bool]:
        """Judge the draft, and return whether it passed. If not, it is to be revised."""
        yield from ()
        return True

    def before_write(self, document: Document) -> Steps[bool]:
        """A last question about the finished draft. Returns whether to go on."""
        yield from ()
        return True

    def add_to_plan(self, planner: RecordPlanner, record: Record) -> None:
        """Change other files together with the new record."""

    def report(self, record: Record, document: Document) -> list[Words]:
        """Lines that stand in for the usual report, and are the command's result."""
        return []

    @staticmethod
    def retrofit_field(record: Record) -> FormField | None:
        """What a retrofit asks, to write the section that has this step's name for its role."""
        return None

    @staticmethod
    def retrofit_section(repository: Repository, document: Document, answer: Answers) -> str:
        """The body of that section."""
        return ""


def step_types(conventions: Conventions, also: Collection[str] = ()) -> list[type[AuthoringStep]]:
    """The steps that a log's style or the config turns on, and those that a flag does."""
    return [step_type(name) for name in _STEPS if name in conventions.steps or name in also]


def step_type(name: str) -> type[AuthoringStep]:
    """The step of that name. For any other name, it is one that does nothing."""
    if name not in _STEPS:
        return AuthoringStep
    folder, class_name = _STEPS[name]
    step: type[AuthoringStep] = getattr(import_module(f"adrtui.styles.{folder}.authoring"), class_name)
    return step
