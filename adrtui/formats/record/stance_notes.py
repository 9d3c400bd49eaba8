"""The sentences in which a record says what it does about a stance.

They are written into records and read back later, so their wording is a stored format.
"""

import re
from contextlib import suppress

from adrtui.model.errors import Error
from adrtui.model.stances import Stance, parse_stance

EXCEPTION = "Exception to"


def takes_note(stance: Stance) -> str:
    return f"Takes `{stance.declaration}`."


def replaces_note(stance: Stance) -> str:
    return f"Replaces `{stance.name}` of {stance.adr or 'the registry'}."


def exception_note(stance: Stance, instead: Stance | None, reason: str) -> str:
    departs = f"; here {instead.claim}" if instead else ""
    return f"{EXCEPTION} `{stance.name}` ({stance.adr}: {stance.claim}{departs}). Reason: {reason}"


def says_it_replaces(text: str, stance: Stance) -> bool:
    return f"Replaces `{stance.name}`" in text


def exceptions_in(text: str) -> tuple[str, ...]:
    """The names of the stances that a record departs from on purpose."""
    if EXCEPTION not in text:
        return ()
    return tuple(re.findall(rf"{EXCEPTION} `([^`\n]+)`", text))


def taken_in(text: str) -> list[Stance]:
    """The stances that a record's own Stances section says it takes."""
    found = []
    for declaration in re.findall(r"Takes `([^`\n]+)`", text):
        with suppress(Error):
            found.append(parse_stance(declaration))
    return found
