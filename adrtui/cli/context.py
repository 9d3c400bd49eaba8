"""What every command is handed, and the two streams that it prints to."""

import json
import os
import sys
from argparse import Namespace
from functools import cached_property
from typing import TYPE_CHECKING

from adrtui.model.errors import Misused
from adrtui.model.messages import Display
from adrtui.text.plain import printable

if TYPE_CHECKING:
    from adrtui.repository.repository import Repository


def print_result(text: str) -> None:
    """The result, on stdout."""
    sys.stdout.write(printable(text) + "\n")


def print_note(text: str) -> None:
    """Anything else, on stderr."""
    sys.stderr.write(printable(text) + "\n")


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value, indent=2 if sys.stdout.isatty() else None, check_circular=False) + "\n")


def _progress(done: int, total: int) -> None:
    sys.stderr.write(f"\r\x1b[KReading records: {done:,} of {total:,}" if done < total else "\r\x1b[K")
    sys.stderr.flush()


class Context:
    def __init__(self, arguments: Namespace) -> None:
        self.arguments = arguments
        self.json = bool(arguments.json)
        self.display = Display(self.display_path)
        self.cwd = os.path.realpath(arguments.cwd or ".")
        if not os.path.isdir(self.cwd):
            raise Misused(f"-C names {arguments.cwd}, which is not a folder. Check the path.")
        # Prompts go to stderr, so `path=$(adr new)` can still ask.
        self.can_ask = not arguments.no_input and sys.stdin.isatty() and sys.stderr.isatty()
        self.on_terminal = self.can_ask and sys.stdout.isatty() and not self.json

    @cached_property
    def root(self) -> str:
        from adrtui.repository.discovery import Request, find_root

        return find_root(Request(self.cwd, self.arguments.dir or ""))[0]

    def display_path(self, path: str) -> str:
        """A path from the repository's root, as one from the current directory."""
        root = self.root
        if self.cwd == root and not os.path.isabs(path):
            return path
        return os.path.relpath(os.path.join(root, path), self.cwd).replace(os.sep, "/")

    @cached_property
    def repository(self) -> "Repository":
        from adrtui.repository.discovery import Request
        from adrtui.repository.repository import Repository
        from adrtui.system.user_dirs import journal_folders

        repository = Repository(
            Request(self.cwd, self.arguments.dir or ""), progress=_progress if sys.stderr.isatty() else None
        )
        for warning in repository.config.warnings:
            print_note(warning)
        if self.arguments.command not in ("init", "undo", "hook") and repository.found.warning:
            print_note(repository.found.warning)
        if os.path.exists(os.path.join(journal_folders(repository.root)[0], "pending.json")):
            print_note(
                "A write is under way, or was interrupted; if so, the next adr command that writes rolls it back."
            )
        return repository
