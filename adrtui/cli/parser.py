"""Parsing the command line. Only the parser of the command that runs is built."""

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace, RawDescriptionHelpFormatter
from functools import partial
from itertools import takewhile
from typing import NoReturn

from adrtui import __version__
from adrtui.cli.streams import print_result
from adrtui.cli.table import COMMANDS, COMMON
from adrtui.model.errors import Misused


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Wrong usage is an error like any other, so that `--json` gives it as JSON."""
        raise Misused(f"{self.format_usage()}{self.prog}: error: {message}")

    def print_help(self, file: object = None) -> None:
        print_result(self.format_help().rstrip())


def parser_for(name: str) -> ArgumentParser:
    command = COMMANDS[name]
    # A given width spares argparse from importing shutil to measure the terminal.
    formatter = partial(RawDescriptionHelpFormatter, width=100, max_help_position=34)
    parser = _Parser(
        f"adr {name}",
        description=f"{command.summary}.",
        epilog=f"example:\n  {command.example}",
        formatter_class=formatter,
        allow_abbrev=False,
    )
    parser.register("action", "either", BooleanOptionalAction)
    for names, options in (*command.arguments, *COMMON):
        parser.add_argument(*names, **options)
    return parser


def overview() -> str:
    """Return the text of `adr --help`."""
    commands = "\n".join(f"  {name:<20}{command.summary}" for name, command in COMMANDS.items())
    return (
        f"usage: adr [-C DIR] [--dir LOG] [--at REV] [COMMAND]\n\nadr {__version__}, the terminal workbench for "
        "Architecture Decision Records.\n"
        f"With no command, on a terminal, it opens the app.\n\ncommands:\n{commands}\n\n"
        "example:\n  adr demo\n\n`adr help COMMAND` says more about each."
    )


def split_command(argv: list[str]) -> tuple[str, list[str]]:
    """Return the command's name and all other arguments. The common ones may stand on either side of it."""
    at = 0
    while at < len(argv) and argv[at].startswith("-"):
        at += 2 if argv[at] in ("-C", "--dir", "--at") else 1
    if at >= len(argv):
        return "", argv
    require_command(argv[at])
    return argv[at], argv[:at] + argv[at + 1 :]


def require_command(name: str) -> None:
    if name not in COMMANDS:
        from adrtui.text.plain import did_you_mean

        raise Misused(f"“{name}” is not a command.{did_you_mean(name, COMMANDS)} `adr help` lists them.")


def parse(name: str, argv: list[str]) -> Namespace:
    """Parse the arguments of one command. Its free words may be mixed with flags, or follow `--`."""
    parser = parser_for(name)
    # argparse gives such a flag an empty list, in place of the text that every handler expects.
    if flag := next((each for each in takewhile("--".__ne__, argv) if re.fullmatch(r"--?[\w-]++=--", each)), ""):
        raise Misused(f"{flag.removesuffix('=--')} needs a value, and `--` is none.")
    takes_words = any(names == ("words",) for names, _ in COMMANDS[name].arguments)
    if takes_words:
        end_of_flags = argv.index("--") if "--" in argv else len(argv)
        arguments = parser.parse_intermixed_args(argv[:end_of_flags])
        arguments.words += argv[end_of_flags + 1 :]
    else:
        arguments = parser.parse_args(argv)
    arguments.command = name
    return arguments
