"""One line of an `adr-check` fence."""

import re


def parts_of(assertion: str) -> tuple[str, str, str]:
    """The verb, the text and the glob of `absent "UPDATE ledger" in src/**`."""
    verb, _, rest = assertion.partition(" ")
    verb, rest = verb.lower(), rest.strip()
    if verb == "exists":
        return verb, "", _unquoted(rest)
    # A quoted glob may itself hold the word "in".
    if quoted := re.fullmatch(r"(.*) in (\"[^\"]*\"|'[^']*')", rest[:2000]):
        text, glob = quoted[1], quoted[2]
    else:
        text, _, glob = rest.rpartition(" in ")
    return verb, _unquoted(text.strip()), _unquoted(glob.strip())


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
