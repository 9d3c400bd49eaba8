"""The entry point: every way that a command can end becomes an exit code and a message."""

import gc
import io
import os
import sys
from importlib import import_module

from adrtui import __version__
from adrtui.cli.context import Context, print_note, print_result
from adrtui.cli.parser import overview, parse, split_command
from adrtui.cli.table import COMMANDS
from adrtui.model.errors import Error


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return code
    except Error as refusal:
        print_note(str(refusal))
        return refusal.exit_code
    except KeyboardInterrupt:
        print_note("Interrupted.")
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print_note(f"{error.filename or 'A file operation'} failed: {error.strerror}. Remove the cause and try again.")
        return 1


def script() -> int:
    """The installed command."""
    # Reading a log makes many small tuples and no garbage, which the collector would only scan again and again.
    gc.disable()
    code = main()
    gc.freeze()  # Or the interpreter's last collection walks the whole log on its way out.
    return code


def _run(argv: list[str]) -> int:
    if argv[:1] == ["--complete"]:
        from adrtui.cli.commands.completion import complete

        return complete(argv[1:])
    name, rest = split_command(argv)
    if not name and {"-h", "--help", "-V", "--version"} & set(rest):
        print_result(overview() if {"-h", "--help"} & set(rest) else f"adr {__version__}")
        return 0
    module, function = (COMMANDS[name].handler if name else "reading.open_app").split(".")
    context = Context(parse(name or "triage", rest))
    return int(getattr(import_module(f"adrtui.cli.commands.{module}"), function)(context) or 0)
