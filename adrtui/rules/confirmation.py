"""The assertions of an `adr-check` fence."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from adrtui.formats.assertions import parts_of
from adrtui.model.messages import Message, Words
from adrtui.text.globs import TooManyAlternatives, glob_matcher
from adrtui.text.spans import line_number

_FORMS = "Write `exists PATH`, `present TEXT in GLOB` or `absent TEXT in GLOB`."


class Failure(NamedTuple):
    cause: Words
    path: str = ""
    """The file that breaks the assertion, where one does."""


def failures(
    assertion: str, record: str, paths: Callable[[str], Sequence[str]], read: Callable[[str], str]
) -> list[Failure]:
    """Why an assertion does not hold; empty if it does. The path of its own `record` is passed over."""
    verb, text, glob = parts_of(assertion)
    if verb not in ("exists", "present", "absent") or not glob or (verb != "exists" and not text):
        return [Failure(f"“{assertion}” is not an assertion. {_FORMS}")]
    try:
        matching = [path for path in filter(glob_matcher(glob), paths(glob)) if path != record]
    except TooManyAlternatives as error:
        return [Failure(str(error))]
    if verb == "exists":
        return [] if matching else [Failure(f"{glob} does not exist.")]
    if verb == "present":
        if any(text in read(path) for path in matching):
            return []
        return [Failure(f"“{text}” is in none of the {len(matching)} files that match {glob}.")]
    found = []
    for path in matching:
        content = read(path)
        if text in content:
            line = line_number(content, content.index(text))
            cause = Message(
                "“{text}” must be absent from {glob}, but is at {path:path}:{line}.",
                text=text,
                glob=glob,
                path=path,
                line=line,
            )
            found.append(Failure(cause, path))
    return found
