"""Shell completion. Each script asks `adr --complete` for the words that may come next."""

import os
import re
from contextlib import suppress
from itertools import pairwise
from typing import Any

from adrtui.cli.context import Context
from adrtui.cli.parser import split_command
from adrtui.cli.streams import print_result
from adrtui.cli.table import COMMANDS, COMMON, Argument
from adrtui.model.errors import Error

_SCRIPTS = {
    "bash": """_adr() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(adr --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _adr adr""",
    "zsh": """#compdef adr
_adr() {
  local -a found
  found=(${(f)"$(adr --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  (( $#found )) && compadd -U -a found || _files
}
compdef _adr adr""",
    "fish": """function __adr_complete
  set -l before (commandline -opc)
  set -l typed (commandline -ct)
  adr --complete $before[2..] "$typed" 2>/dev/null
end
complete -c adr -f -a '(__adr_complete)'""",
}


def script(context: Context) -> None:
    """Print the completion script for a shell."""
    print_result(_SCRIPTS[context.arguments.shell])


def complete(words: list[str]) -> int:
    """Print the words that may complete the last of `words`, one to a line."""
    *before, typed = words or [""]
    # A flag may be joined to its value, as in `--dir=old`, which bash splits into three words.
    parts = (word.split("=", 1) if word.startswith("--") else [word] for word in before)
    before = [part for each in parts for part in each if part != "="]
    with suppress(Error):
        found = [each for each in _candidates(before, typed) if each.lower().startswith(typed.lower())]
        # A shell may put a completion on the command line unquoted, so a file's name must not carry syntax.
        print_result("\n".join(each for each in found if re.fullmatch(r"[\w.-]+", each)))
    return 0


def _candidates(before: list[str], typed: str) -> list[str]:
    name, _ = split_command(before)
    if not name or name == "help":
        return list(COMMANDS)
    arguments = (*COMMANDS[name].arguments, *COMMON)
    if typed.startswith("-"):
        return [flag for names, _ in arguments for flag in names if flag.startswith("--")]
    options = _argument_being_typed(arguments, before[-1])
    if "choices" in options:
        return list(options["choices"])
    if not str(options.get("metavar")).startswith(("ID", "NEW")):
        return []
    from adrtui.repository.opening import open_repository

    after = {flag: os.path.expanduser(value) for flag, value in pairwise(before)}
    records = open_repository(after.get("-C", "."), os.environ, after.get("--dir", "")).log.records
    if typed.startswith("0"):
        return [each.id.removeprefix("ADR-") for each in records]
    if typed.isdigit():
        return [str(each.number) for each in records]
    return [each.id for each in records]


def _argument_being_typed(arguments: tuple[Argument, ...], previous_word: str) -> dict[str, Any]:
    """Return the options of the flag just typed if it takes a value, or else of the first positional argument."""
    for names, options in arguments:
        if previous_word in names and options.get("action") in (None, "append"):
            return options
    for names, options in arguments:
        if not names[0].startswith("-"):
            return options
    return {}
