"""One run of a flow from its start, up to the first question that nothing answers. It writes nothing."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from adrtui.flows.engine.answers import UNANSWERED, from_given, from_history
from adrtui.flows.engine.flow import Flow, Job, Outcome
from adrtui.flows.engine.transcript import Transcript
from adrtui.model.plan import Plan
from adrtui.model.steps import Approve, AskOptions, Choose, Effect, Form, Pause, Route, Say, Step
from adrtui.repository.repository import Repository


class Mode(NamedTuple):
    """How a flow is run.

    A `guided` one asks every question, and writes at each approval. Any other is rehearsed to its end in memory,
    asks only what would stop a script, and is then written as one plan.
    """

    guided: bool = False
    dry_run: bool = False


class Effects:
    """The results of slow or outside work, kept so that no replay does it twice."""

    def __init__(self, on_start: Callable[[str], object] | None) -> None:
        self._results: dict[str, Any] = {}
        self._on_start = on_start

    def result_of(self, effect: Effect) -> Any:
        if effect.key not in self._results:
            if self._on_start:
                self._on_start(effect.label)
            self._results[effect.key] = effect.run()
        return self._results[effect.key]


class Replay:
    """After `run`, the attributes say how far the flow came, even if it raised."""

    def __init__(self, transcript: Transcript, effects: Effects, mode: Mode, route: Route) -> None:
        self._transcript = transcript
        self._effects = effects
        self._mode = mode
        self._times_asked = Counter[str]()
        self._answers_used = 0
        self._said: set[Say] = set()
        self.keys: set[str] = set()
        """All that could have answered something so far. `name.` stands for every key of a table."""
        self.question: Pause | None = None
        self.outcomes: list[Outcome] = []
        self.notes: list[Say] = []
        self.notes_seen = 0
        """How many of the notes came before the last answer."""
        self.route = route
        self.plan = Plan()
        """All that was approved."""
        self.approved_at: int | None = None
        """Where in the history a person approved it."""

    @property
    def has_plan(self) -> bool:
        return self.plan != Plan()

    def run(self, first: Job, repository: Repository) -> None:
        """Run a job, and those that follow it, each on the repository as the plans before it leave it."""
        job: Job | None = first
        while job:
            outcome = self._drive(job(repository.after(self.plan) if self.plan.changes else repository))
            if outcome is None:
                return
            self.outcomes.append(outcome)
            writes_now = self._mode.guided and not self._mode.dry_run and self.has_plan
            job = None if writes_now else outcome.then

    def _drive(self, flow: Flow) -> Outcome | None:
        reply = None
        try:
            while reply is not UNANSWERED:
                reply = self._reply_to(flow.send(reply))
        except StopIteration as finished:
            outcome: Outcome = finished.value
            return outcome
        return None

    def _reply_to(self, step: Step) -> Any:
        if isinstance(step, Say):
            if step not in self._said and not (step.for_scripts and self._mode.guided):
                self._said.add(step)
                self.notes.append(step)
            return None
        if isinstance(step, Route):
            self.route = step
            return None
        if isinstance(step, AskOptions):
            self.keys.update(step.keys)
            return self._transcript.given
        if isinstance(step, Effect):
            return self._effects.result_of(step)
        if isinstance(step, Approve):
            return self._approval(step)
        return self._answer_to(step)

    def _approval(self, step: Approve) -> Any:
        if step.plan.changes and not (step.plan.proved or step.plan.undoes):
            raise AssertionError(f"“{step.plan.summary}” was not made by a Planner, so nothing has proved it.")
        position = self._answers_used
        answer = self._answer_to(step)
        if answer == "yes" and step.plan != Plan():
            self.plan = self.plan.then(step.plan)
            if self._answers_used > position:
                self.approved_at = position
        return answer

    def _answer_to(self, step: Pause) -> Any:
        self._times_asked[step.key] += 1
        self.keys.add(step.key)
        if isinstance(step, Form):
            self.keys.update(field.key for field in step.fields)
        elif isinstance(step, Choose):
            self.keys.add(step.shared_key)
        # What was given answers a question once. If the flow comes back to it, that answer did not do.
        if self._times_asked[step.key] == 1 or (isinstance(step, Approve) and not self._mode.guided):
            answer = from_given(step, self._transcript.given, self._mode.guided, self._mode.dry_run)
            if answer is not UNANSWERED:
                return answer
        history = self._transcript.history
        if self._answers_used < len(history):
            key, answer = history[self._answers_used]
            if key == step.key and (answer := from_history(step, answer)) is not UNANSWERED:
                self._answers_used += 1
                self.notes_seen = len(self.notes)
                return answer
            if isinstance(step, Form) and step.may_be_passed:
                return from_history(step, {})
        # The flow has taken another way, so the later answers are to other questions.
        del history[self._answers_used :]
        self.question = step
        return UNANSWERED
