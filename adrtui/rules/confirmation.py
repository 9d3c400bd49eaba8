"""The assertions of an `adr-check` fence."""

import re
from collections.abc import Callable, Sequence

from adrtui.text.globs import glob_matcher
from adrtui.text.spans import line_number

_FORMS = "Write `exists PATH`, `present TEXT in GLOB` or `absent TEXT in GLOB`."


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def failures(
    assertion: str, paths: Sequence[str], read: Callable[[str], str], shown: Callable[[str], str]
) -> list[str]:
    """Why an assertion does not hold; empty if it does."""
    verb, _, rest = assertion.partition(" ")
    quoted = re.fullmatch(r"(.*) in (\"[^\"]*\"|'[^']*')", rest.strip()[:2000])
    text, _, glob = (quoted[1], "", quoted[2]) if quoted else rest.strip().rpartition(" in ")
    text, glob = _unquoted(text.strip()), _unquoted((rest if verb.lower() == "exists" else glob).strip())
    if verb.lower() not in ("exists", "present", "absent") or not glob or (verb.lower() != "exists" and not text):
        return [f"“{assertion}” is not an assertion. {_FORMS}"]
    matching = list(filter(glob_matcher(glob), paths))
    if verb.lower() == "exists":
        return [] if matching else [f"{glob} does not exist."]
    hits = ((path, content, at) for path in matching if (at := (content := read(path)).find(text)) >= 0)
    if verb.lower() == "present":
        return [] if any(hits) else [f"“{text}” is in none of the {len(matching)} files that match {glob}."]
    return [
        f"“{text}” must be absent from {glob}, but is at {shown(path)}:{line_number(content, at)}."
        for path, content, at in hits
    ]
