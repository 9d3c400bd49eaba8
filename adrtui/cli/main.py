"""The entry point: every way that a command can end becomes an exit code and a message."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from itertools import pairwise
from typing import TextIO

from adrtui import __version__
from adrtui.cli.context import Context
from adrtui.cli.parser import overview, parse, split_command
from adrtui.cli.streams import prepare_streams, print_json, print_note, print_result
from adrtui.cli.table import COMMANDS, writes
from adrtui.model.errors import Error, Misused, NeedsAnswer, ReadOnly, from_os_error
from adrtui.model.messages import Display
from adrtui.system.signals import Terminated, on_stop, terminate

_LONG_LIVED = ("triage", "mcp")
"""The app and the server read in threads, and so never fork."""


def main(argv: list[str] | None = None, owns_the_process: bool = False) -> int:
    """Run one command, and return its exit code. Inside another program, it never forks."""
    prepare_streams()
    try:
        return _run(sys.argv[1:] if argv is None else argv, owns_the_process)
    except KeyboardInterrupt as interrupt:
        print_note("Interrupted.")
        return 128 + interrupt.number if isinstance(interrupt, Terminated) else 130


def script() -> int:
    """Run `main` as the installed command, with the garbage collector off."""
    # Reading a log makes many small tuples and no garbage, which the collector would only scan again and again.
    gc.disable()
    # Windows would otherwise prefer a git.exe in the current folder, which may be a stranger's repository.
    if os.name == "nt":
        os.environ["NoDefaultCurrentDirectoryInExePath"] = "1"  # noqa: SIM112 - Windows spells it so
    with on_stop(terminate):
        code = main(owns_the_process=True)
    if processes := sys.modules.get("adrtui.system.processes"):
        processes.stop_all()  # A fetch that nobody waits for any more must not hold up the exit.
    gc.freeze()  # Or the interpreter's last collection walks the whole log on its way out.
    _skip_the_teardown(code)
    return code


def _skip_the_teardown(code: int) -> None:
    """Freeing every module at exit takes a twentieth of a short command's time, and nobody needs it.

    Python still waits for its threads first. If any code has imported `atexit`, as tools for coverage and temporary
    folders do, it may have work left, and the exit is the usual one.
    """
    if "atexit" not in sys.modules:
        import atexit

        atexit.register(os._exit, code)
        for stream in filter(None, (sys.stdout, sys.stderr)):  # These run first. A profiler prints after adr has ended.
            atexit.register(_flush, stream)


def _flush(stream: TextIO) -> None:
    with suppress(OSError, ValueError):
        stream.flush()


def _run(argv: list[str], owns_the_process: bool) -> int:
    if argv[:1] == ["--complete"]:
        from adrtui.cli.commands.completion import complete

        return complete(argv[1:])
    display = Display()
    try:
        name, rest = split_command(argv)
        if not name and ("-h" in rest or "--help" in rest):
            print_result(overview())
            return 0
        if not name and ("-V" in rest or "--version" in rest):
            print_result(f"adr {__version__}")
            return 0
        # With no command the app opens. Like `triage`, it takes only the common arguments.
        arguments = parse(name or "triage", rest)
        context = Context(arguments, os.environ, may_fork=owns_the_process and arguments.command not in _LONG_LIVED)
        display = context.display
        if context.arguments.at is not None:
            _require_a_reader(context)
        return _call_handler(COMMANDS[name].handler if name else "reading.open_app", context)
    except OSError as error:
        return _report(from_os_error(error), display, _wants_json(argv))
    except Error as error:
        return _report(error, display, _wants_json(argv))


def _require_a_reader(context: Context) -> None:
    """For a command that was given `--at`."""
    arguments = context.arguments
    # A site is written from the records, and not to them.
    is_a_writer = arguments.command == "edit" or (writes(COMMANDS[arguments.command]) and arguments.command != "site")
    if arguments.command == "check":
        if arguments.staged:
            raise Misused("--staged judges the git index, which has no past. Drop --staged or --at.")
        is_a_writer = arguments.fix or arguments.update_baseline
    elif arguments.command == "index":
        is_a_writer = not arguments.check
    elif arguments.command == "brief":
        is_a_writer = arguments.into is not None and not arguments.check
    if is_a_writer:
        raise ReadOnly(
            f"--at {arguments.at} opens the past, which cannot be changed. Run `adr {arguments.command}` without it."
        )


def _call_handler(handler: str, context: Context) -> int:
    """Handlers are named as text, so that a command imports only its own."""
    module_name, function_name = handler.split(".")
    module = import_module(f"adrtui.cli.commands.{module_name}")
    code = getattr(module, function_name)(context)
    return int(code or 0)


def _wants_json(argv: list[str]) -> bool:
    """Look for the flag in the raw arguments, because it may be their parsing that failed."""
    flags = argv[: argv.index("--")] if "--" in argv else argv
    return "--json" in flags or "--format=json" in flags or ("--format", "json") in pairwise(flags)


def _report(error: Error, display: Display, as_json: bool) -> int:
    """Print the error, and return the exit code for its kind."""
    message = display.words(error.message)
    print_note(message)
    if as_json:
        failure: dict[str, object] = {"code": error.code, "message": message, "fields": display.fields(error.message)}
        if isinstance(error, NeedsAnswer):
            failure["question"] = error.question._asdict()
        print_json({"error": failure})
    if isinstance(error, NeedsAnswer):
        return 3
    return 2 if isinstance(error, Misused) else 1
