"""Runs a flow for any face. Back, and planning again when the world has moved, are both a replay of the answers."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from adrtui.flows.engine import answers
from adrtui.flows.engine.flow import Flow, Job, Outcome
from adrtui.model.errors import Error, Misused, Stale, Unsupported
from adrtui.model.messages import Message, Words
from adrtui.model.plan import Plan
from adrtui.model.steps import Answers, Approve, Choose, Effect, Form, Pause, Route, Say, Step
from adrtui.repository.repository import Repository
from adrtui.text.spans import Overlap
from adrtui.writing.undo import apply_plan, undo_plan
from adrtui.writing.writer import Writer

ATTEMPTS = 40


class Settled(NamedTuple):
    """The stages that have written, which no replay goes back into."""

    outcomes: list[Outcome]
    plan: Plan


class Session:
    """`guided` asks every question and writes at each approval. Otherwise the whole flow is rehearsed in memory,
    only questions that stop a script are asked, and everything is written at the end as one plan."""

    def __init__(
        self, repository: Repository, stage: Job, given: Answers, guided: bool = False, dry_run: bool = False
    ) -> None:
        self.repository, self.given, self.guided, self.dry_run = repository, given, guided, dry_run
        self.current: Pause | None = None
        self.outcomes: list[Outcome] = []
        self.notes: list[Say] = []
        self.notes_seen = 0
        """How many of the notes came before the last answer."""
        self.route = Route()
        self.plan = Plan()
        """All that was approved so far."""
        self.written = False
        self.history: list[tuple[str, Any]] = []
        self.typed: dict[str, Any] = {}
        """What a person changed in each question, kept across Back."""
        self.on_effect: Callable[[str], object] = lambda label: None
        self._stage, self._command = stage, os.urandom(8).hex()
        self._effects: dict[str, Any] = {}
        self._settled = Settled([], Plan())
        self._warnings: list[Say] = []
        self._before_write: list[tuple[str, Any]] = []
        self._asked: Pause | None = None
        self._approved_at: int | None = None
        """Where in the history a person approved what is pending."""
        self._pending, self._met, self._used = Plan(), Counter[str](), 0

    @property
    def can_go_back(self) -> bool:
        return bool(self.history)

    @property
    def _has_pending(self) -> bool:
        return self._pending != Plan()

    @property
    def report(self) -> list[Words]:
        return [line for outcome in self.outcomes for line in outcome.report]

    @property
    def draft(self) -> dict[str, Any]:
        """What it takes to go on from here later."""
        title = self.typed.get("proposal", {}).get("title") or self.given.get("title", "")
        given = {key: value for key, value in self.given.items() if key not in ("yes", "dry_run", "claim", "id")}
        return {"title": title, "given": given, "history": self._before_write or self.history, "typed": self.typed}

    def resume(self, draft: Answers) -> None:
        """An approval is never resumed: the user gives it again."""
        self.given, self.typed = {**draft["given"], **self.given}, draft["typed"]
        self.history = [(key, value) for key, value in draft["history"]]
        self.history = list(takewhile(lambda pair: pair[0] != "write" or pair[1] == "edit", self.history))
        while True:
            try:
                return self._run()
            except Error:
                if not self.history:
                    raise
                self.history.pop()

    def start(self) -> None:
        self._run()

    def answer(self, value: Any) -> None:
        step = self._asked
        assert step
        self.remember_typed(value)
        if isinstance(step, Form):
            value = answers.checked(step, {**self.given, **value})
        before, stage = list(self.history), self._stage
        self.history.append((step.key, value))
        self._warnings = []
        try:
            self._run()
        except Error:
            # Return to the question, so that nothing typed is lost, unless a write has closed it.
            self.current = None
            if stage is self._stage:
                self.history = before
                with suppress(Error):
                    self._replay()
            raise

    def remember_typed(self, value: Any) -> None:
        """Remember what is typed so far, without answering."""
        step = self._asked
        if isinstance(step, Form):
            offered = {
                each.key: answers.field_value(each, self.given.get(each.key, each.suggested or each.default))
                for each in step.fields
            }
            self.typed[step.key] = {key: each for key, each in value.items() if each != offered[key]}
        elif step and not isinstance(value, str):
            self.typed[step.key] = value

    def back(self) -> None:
        """At the first question, it is asked again with what was typed."""
        del self.history[-1:]
        self._warnings = []
        self._run()

    def skip_the_rest(self) -> None:
        """After a write: decline what is left, so that the flow still ends as it should."""
        while step := self.current:
            if isinstance(step, Form) and not any(field.required for field in step.fields):
                self.answer({field.key: field.default for field in step.fields})
            elif isinstance(step, Approve) or (isinstance(step, Choose) and step.default):
                self.answer("no" if isinstance(step, Approve) else step.default)
            else:
                self.current = None

    def abandon(self) -> None:
        """Take back whatever this session has written."""
        if self.written:
            writer = Writer(self.repository.fresh(), self._command)
            with writer.locked():
                if any(each.command == self._command for each in writer.journal.last_command().values()):
                    apply_plan(writer, undo_plan(writer.repository), writer.repository)

    def _run(self) -> None:
        while True:
            refusal = self._replay()
            if self.current or self.dry_run or not self._has_pending:
                break
            refusal = self._write(refusal)
            following = self.outcomes[-1].then if self.guided and not self.current else None
            if not following:
                break
            self._settled, self._stage = Settled(self.outcomes, self.plan), following
            self._before_write = self._before_write or self.history
            self.repository, self.history = self.repository.fresh(), []
        if refusal:
            raise refusal

    def _write(self, refusal: Error | None) -> Error | None:
        writer = Writer(self.repository, self._command)
        with writer.locked():
            for attempt in range(ATTEMPTS):
                try:
                    apply_plan(writer, self._pending, self.repository)
                    self.written = True
                    break
                except Stale as stale:
                    if attempt == ATTEMPTS - 1:
                        raise
                    self._forget_approval(stale)
                    refusal = self._replay()
                    if self.current or not self._has_pending:
                        break
        self.notes += [Say(note, "warning") for note in writer.notes]
        return refusal

    def _forget_approval(self, stale: Stale) -> None:
        """A person approved what is no longer true, so they are asked again. A script just plans again."""
        self.repository = self.repository.fresh()
        if self._approved_at is not None:
            del self.history[self._approved_at :]
            self._warnings = [
                Say(Message("{cause} This is the plan as things are now.", cause=stale.message), "warning")
            ]

    def _replay(self) -> Error | None:
        """Run up to the first open question. A refusal after an approved plan is returned, to follow the write."""
        for _ in range(3):
            try:
                self._play()
                return None
            except Stale:
                self.repository = self.repository.fresh()
            except Overlap:
                raise Unsupported(
                    "A file is laid out in a way that adr cannot change safely, so it did not. Edit it by hand."
                ) from None
            except Error as refusal:
                if len(self.outcomes) == len(self._settled.outcomes) or isinstance(refusal, Misused):
                    raise
                self.current = None
                return refusal
        raise Stale("The records keep changing while they are read. Try again when they are still.")

    def _play(self) -> None:
        self.outcomes, self.plan, self._pending = list(self._settled.outcomes), self._settled.plan, Plan()
        self.notes, self.notes_seen = [], 0
        self._met, self._used, self._approved_at = Counter[str](), 0, None
        stage: Job | None = self._stage
        while stage:
            outcome = self._drive(
                stage(self.repository.after(self._pending) if self._pending.changes else self.repository)
            )
            if outcome is None:
                self.notes += self._warnings
                return
            self.outcomes.append(outcome)
            wrote = self.guided and not self.dry_run and self._has_pending
            stage = None if wrote else outcome.then
        self.current = None

    def _drive(self, flow: Flow) -> Outcome | None:
        value = None
        try:
            while (value := self._reply(flow.send(value))) is not answers.UNANSWERED:
                pass
        except StopIteration as finished:
            outcome: Outcome = finished.value
            return outcome
        return None

    def _reply(self, step: Step) -> Any:
        if isinstance(step, Say):
            if step not in self.notes:
                self.notes.append(step)
        elif isinstance(step, Route):
            self.route = step
        elif isinstance(step, Effect):
            if step.key not in self._effects:
                self.on_effect(step.label)
                self._effects[step.key] = step.run()
            return self._effects[step.key]
        else:
            if isinstance(step, Approve) and step.plan.changes and not (step.plan.proved or step.plan.undoes):
                raise AssertionError(f"“{step.plan.summary}” was not made by a Planner, so nothing has proved it.")
            value = self._answer_to(step)
            if isinstance(step, Approve) and value == "yes" and step.plan != Plan():
                self.plan, self._pending = self.plan.then(step.plan), self._pending.then(step.plan)
            return value
        return None

    def _answer_to(self, step: Pause) -> Any:
        self._met[step.key] += 1
        # What was given answers a question once. If the flow comes back to it, that answer did not do.
        if self._met[step.key] == 1 or (isinstance(step, Approve) and not self.guided):
            value = answers.from_given(step, self.given, self.guided, self.dry_run)
            if value is not answers.UNANSWERED:
                return value
        if self._used < len(self.history) and self.history[self._used][0] == step.key:
            if isinstance(step, Approve) and step.plan != Plan() and self.history[self._used][1] == "yes":
                self._approved_at = self._used
            self._used, self.notes_seen = self._used + 1, len(self.notes)
            return self.history[self._used - 1][1]
        del self.history[self._used :]
        self._asked = step
        self.current = answers.prefilled(step, self.given, self.typed.get(step.key), self.guided)
        return answers.UNANSWERED
