"""What the user has said to a flow. Replaying it brings the flow back to where they are."""

from typing import Any

from adrtui.flows.engine.answers import field_value
from adrtui.model.steps import Answers, Form, Pause


class Transcript:
    def __init__(self, given: Answers) -> None:
        self.given = given
        """What was said before the flow began, by the key of a question or an option."""
        self.history: list[tuple[str, Any]] = []
        """Each answer since, in order, with its question's key."""
        self.typed: dict[str, Any] = {}
        """What a person changed in each question. It outlives Back."""

    def remember_typed(self, step: Pause, value: Any) -> None:
        """Of a form, only what differs from what it offered is kept, so that a changed suggestion still shows."""
        if isinstance(step, Form):
            offered = {}
            for field in step.fields:
                offered[field.key] = field_value(field, self.given.get(field.key, field.suggested or field.default))
            self.typed[step.key] = {key: each for key, each in value.items() if each != offered.get(key)}
        elif not isinstance(value, str):
            self.typed[step.key] = value
