"""A flow's options: what was given before it began, read once into a typed value."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from adrtui.flows.engine.flow import Steps
from adrtui.model.errors import Misused
from adrtui.model.steps import Answers, AskOptions

Options = TypeVar("Options", bound=NamedTuple)


def options_of(kind: type[Options]) -> Steps[Options]:
    """Ask the session for what was given, as the flow's own named tuple."""
    defaults = kind._field_defaults.items()
    keys = tuple(f"{name}." if isinstance(default, Mapping) else name for name, default in defaults)
    return read_options(kind, (yield AskOptions(keys)))


def read_options(kind: type[Options], given: Answers) -> Options:
    """Each field's default says what it holds: text, a switch, several texts, or the keys `name.…` of a table."""
    values: dict[str, Any] = {}
    for name, default in kind._field_defaults.items():
        if isinstance(default, Mapping):
            entries = ((key, value) for key, value in given.items() if key.startswith(f"{name}."))
            values[name] = {key.removeprefix(f"{name}."): str(value) for key, value in entries}
        elif given.get(name) is not None:
            values[name] = _like(default, name, given[name])
    return kind._make(values.get(name, default) for name, default in kind._field_defaults.items())


def _like(default: object, name: str, value: object) -> object:
    if isinstance(default, tuple):
        return tuple(map(str, value)) if isinstance(value, list | tuple) else (str(value),)
    if isinstance(default, str):
        return "\n".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    if str(value).lower() not in ("true", "yes", "1", "false", "no", "0"):
        raise Misused(f"“{name}” must be true or false.")
    return str(value).lower() in ("true", "yes", "1")
