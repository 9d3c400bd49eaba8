"""Runs a flow for any face. Back, and planning again when the repository has changed, are both a replay."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy
from functools import reduce
from typing import Any

from adrtui.flows.engine.answers import checked_field, prefilled
from adrtui.flows.engine.flow import Job, Outcome
from adrtui.flows.engine.replay import Effects, Mode, Replay
from adrtui.flows.engine.transcript import Transcript
from adrtui.model.errors import Error, Misused, Stale, Unsupported
from adrtui.model.messages import Message, Words
from adrtui.model.plan import Plan
from adrtui.model.steps import Answers, Approve, Choose, Form, Pause, Route, Say
from adrtui.repository.repository import Repository
from adrtui.text.plain import did_you_mean
from adrtui.text.spans import Overlap
from adrtui.writing.undo import apply_plan, take_back
from adrtui.writing.writer import Writer

ATTEMPTS = 40
"""How often a script plans again when other writers keep coming first."""
_READINGS = 3


class Session:
    """A face reads its properties and calls its methods. `on_effect` is told when slow work begins."""

    def __init__(
        self,
        repository: Repository,
        job: Job,
        given: Answers,
        guided: bool = False,
        dry_run: bool = False,
        on_effect: Callable[[str], object] | None = None,
        command: str = "",
    ) -> None:
        self.mode = Mode(guided, dry_run)
        self._repository = repository
        self._job = job
        self._transcript = Transcript(given)
        self._effects = Effects(on_effect)
        self._command = command or os.urandom(8).hex()
        """It marks entries in the journal, which are undone together. The sessions of one command share it."""
        self._replay = Replay(self._transcript, self._effects, self.mode, Route())
        self._settled: list[Replay] = []
        """The jobs that have written, which no replay goes back into."""
        self._first_transcript = self._transcript
        self._warnings: list[Say] = []
        self._written = False
        self.refused_field = ""
        """The key of the field for which the last answer was refused, if the fault lay in one field."""

    @property
    def current(self) -> Pause | None:
        """The open question, holding what was given or typed before. There is none once the flow has ended."""
        step = self._replay.question
        if step is None:
            return None
        return prefilled(step, self._transcript.given, self._transcript.typed.get(step.key), self.mode.guided)

    @property
    def repository(self) -> Repository:
        return self._repository

    @property
    def written(self) -> bool:
        return self._written

    @property
    def can_go_back(self) -> bool:
        return bool(self._transcript.history)

    @property
    def route(self) -> Route:
        return self._replay.route

    @property
    def notes(self) -> Sequence[Say]:
        return [*self._replay.notes, *self._warnings]

    @property
    def notes_seen(self) -> int:
        """How many of the notes came before the last answer."""
        return self._replay.notes_seen

    @property
    def outcomes(self) -> Sequence[Outcome]:
        return [outcome for replay in (*self._settled, self._replay) for outcome in replay.outcomes]

    @property
    def first_outcome(self) -> Outcome:
        """The one that names the record or the file that the command is about."""
        return next((each for each in self.outcomes if each.id or each.path), Outcome())

    @property
    def preview(self) -> Sequence[Words]:
        """What is said of a plan that is not written, in place of the report."""
        return [each.preview for each in self.outcomes if each.preview]

    @property
    def report(self) -> Sequence[Words]:
        return [line for outcome in self.outcomes for line in outcome.report]

    @property
    def plan(self) -> Plan:
        """All that was approved so far."""
        return reduce(Plan.then, (replay.plan for replay in (*self._settled, self._replay)))

    @property
    def transcript(self) -> Transcript:
        """What it takes to go through the first job again."""
        return copy(self._first_transcript)

    def start(self) -> None:
        """Run up to the first question, or to the end."""
        self._advance()

    def resume(self, saved: Transcript) -> None:
        """Start from earlier answers, as far as they still hold. What is given now wins."""
        self._transcript.given = {**saved.given, **self._transcript.given}
        self._transcript.typed = saved.typed
        self._transcript.history = list(saved.history)
        while True:
            try:
                return self._advance()
            except Error:
                if not self._transcript.history:
                    raise
                self._transcript.history.pop()

    def answer(self, value: Any) -> None:
        """Answer the open question. If that is refused, the question stays open, unless a write has closed it."""
        step, transcript = self._replay.question, self._transcript
        assert step, "no question is open"
        transcript.remember_typed(step, value)
        self.refused_field = ""
        if isinstance(step, Form):
            value = self._checked(step, {**transcript.given, **value})
        earlier_answers = list(transcript.history)
        transcript.history.append((step.key, value))
        self._warnings = []
        try:
            self._advance()
        except Error:
            self._replay.question = None
            if transcript is self._transcript:
                transcript.history = earlier_answers
                with suppress(Error):
                    self._run_replay()
            raise

    def _checked(self, form: Form, values: Answers) -> dict[str, Any]:
        answer = {}
        for field in form.fields:
            try:
                answer[field.key] = checked_field(field, values.get(field.key, field.default))
            except Error:
                self.refused_field = field.key
                raise
        return answer

    def remember_typed(self, value: Any) -> None:
        """Remember what is typed so far, without answering."""
        if step := self._replay.question:
            self._transcript.remember_typed(step, value)

    def name_unused(
        self, keys: Iterable[str], source: str, known: Iterable[str] = (), only_misspelt: bool = False
    ) -> None:
        """Warn of each key that has answered nothing. Before the end, only a near miss can be told from a later one."""
        asked = {key for replay in (*self._settled, self._replay) for key in replay.keys}
        for key in sorted(keys):
            if key in asked or f"{key.partition('.')[0]}." in asked:
                continue
            if (hint := did_you_mean(key, [*asked, *known])) or not only_misspelt:
                text = f"“{key}” in {source} answers nothing that was asked, so it was not used.{hint}"
                self._warnings.append(Say(text, "warning"))

    def back(self) -> None:
        """Ask the question before. At the first one, it is asked again with what was typed."""
        del self._transcript.history[-1:]
        self._warnings = []
        self._advance()

    def stop(self) -> None:
        """End here. After a write, what is left is declined, so that the flow still ends as it should."""
        while self._written and (step := self.current):
            if isinstance(step, Approve):
                self.answer("no")
            elif isinstance(step, Choose) and step.default:
                self.answer(step.default)
            elif isinstance(step, Form) and not any(field.required for field in step.fields):
                self.answer({field.key: field.default for field in step.fields})
            else:
                break
        self._replay.question = None

    def abandon(self) -> None:
        """Take back whatever this session has written."""
        if self._written:
            take_back(self._repository.fresh(), self._command)

    def _advance(self) -> None:
        while True:
            refusal = self._run_replay()
            if self._replay.question or self.mode.dry_run or not self._replay.has_plan:
                break
            refusal = self._write(refusal)
            following = self.outcomes[-1].then if self.mode.guided and not self._replay.question else None
            if not following:
                break
            self._go_on_to(following)
        if refusal:
            raise refusal

    def _go_on_to(self, job: Job) -> None:
        self._settled.append(self._replay)
        self._job = job
        self._repository = self._repository.fresh_beside()
        self._transcript = copy(self._transcript)
        self._transcript.history = []

    def _write(self, refusal: Error | None) -> Error | None:
        writer = Writer(self._repository, self._command)
        with writer.locked():
            for attempt in range(1, ATTEMPTS + 1):
                try:
                    apply_plan(writer, self._replay.plan, self._repository)
                except Stale as stale:
                    if attempt == ATTEMPTS:
                        raise
                    self._forget_approval(stale, writer.claimed)
                    refusal = self._run_replay()
                    if self._replay.question or not self._replay.has_plan:
                        break
                else:
                    self._written = True
                    break
        self._warnings += [Say(note, "warning") for note in writer.notes]
        return refusal

    def _forget_approval(self, stale: Stale, claimed: set[tuple[str, int]]) -> None:
        """A person approved what is no longer true, so they are asked again. A script just plans again."""
        self._repository = self._repository.fresh(spare_claims=claimed)
        if self._replay.approved_at is not None:
            del self._transcript.history[self._replay.approved_at :]
            self._warnings = [
                Say(Message("{cause} This is the plan as things are now.", cause=stale.message), "warning")
            ]

    def _run_replay(self) -> Error | None:
        """A refusal that comes after an approved plan is returned, so that it can follow the write."""
        for _ in range(_READINGS):
            self._replay = Replay(self._transcript, self._effects, self.mode, self._replay.route)
            try:
                self._replay.run(self._job, self._repository)
            except Stale:
                self._repository = self._repository.fresh_beside()
            except Overlap:
                raise Unsupported(
                    "A file is laid out in a way that adr cannot change safely, so it did not. Edit it by hand."
                ) from None
            except Error as refusal:
                if not self._replay.outcomes or isinstance(refusal, Misused):
                    raise
                return refusal
            else:
                return None
        raise Stale("The records keep changing while they are read. Try again when they are still.")
