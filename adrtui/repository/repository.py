"""A snapshot of one repository: where its logs are, and what is in them. Each part is read when first needed."""

import os
import re
import time
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from adrtui.model.errors import NoLog, NotFound
from adrtui.model.facts import Facts
from adrtui.model.log import Log
from adrtui.model.messages import Message
from adrtui.model.names import SUFFIXES
from adrtui.model.record import Record, Status
from adrtui.repository.cache import Progress, Signature
from adrtui.repository.discovery import Found, Request, find_logs, find_root
from adrtui.repository.records import list_pages, load_facts, load_records
from adrtui.system.config import Config
from adrtui.system.files import Files, is_within

if TYPE_CHECKING:
    from adrtui.formats.index.reading import Index
    from adrtui.formats.record.document import Document
    from adrtui.model.plan import Plan
    from adrtui.repository.conventions import Conventions
    from adrtui.repository.numbers import Taken

NO_LOG = "No decision log was found here. Start one with `adr init` or `adr new TITLE`, or name one with --dir."


class Repository:
    def __init__(
        self, request: Request, overlay: Mapping[str, str | None] | None = None, progress: Progress | None = None
    ) -> None:
        self.request, self.cwd, self.progress = request, request.cwd, progress
        self.root, self._named, granted = find_root(request)
        self.clock = time.strftime("%H%M%S")
        self.files = Files(self.root, granted, overlay)
        self.config = Config(self.files)
        self._conventions: dict[tuple[str, str], Conventions] = {}
        self._indexes: dict[str, Index | None] = {}
        self._taken: dict[tuple[str, str], dict[int, Taken]] = {}

    def fresh(self) -> "Repository":
        """The same project as it is on disk now."""
        return Repository(self.request, None, self.progress)

    def after(self, plan: "Plan") -> "Repository":
        """The project as it would be once the plan is applied."""
        repository = Repository(
            self.request, {**self.files.overlay, **{each.path: each.after for each in plan.changes}}
        )
        if self.folders and repository.config.values == self.config.values:
            # The disk has not changed, so it need not be searched again.
            repository.found, repository.pages = self.found, self.pages
        return repository

    def in_log(self, folder: str) -> "Repository":
        return Repository(self.request._replace(folder=self.files.absolute(folder)), self.files.overlay, self.progress)

    @cached_property
    def found(self) -> Found:
        if self._named:
            return Found([self.files.relative(self._named)], "--dir" if self.request.folder else "the environment")
        if index := self.from_environment("ARCH_INDEX"):
            return Found([self.files.relative(self.files.absolute(f"{index}/../decisions"))], "ARCH_INDEX")
        return find_logs(self.files, self.config, self.cwd)

    @property
    def all_folders(self) -> list[str]:
        return self.found.folders

    @property
    def found_by(self) -> str:
        return self.found.by

    @cached_property
    def folders(self) -> tuple[str, ...]:
        """The logs that are open: the one around the current directory, or else all."""
        around = [each for each in self.all_folders if is_within(self.cwd, self.files.absolute(each))]
        return (
            (max(around, key=len),)
            if around and (around != ["."] or len(self.all_folders) == 1)
            else tuple(self.all_folders)
        )

    def require_log(self) -> Log:
        if not self.folders:
            raise NoLog(NO_LOG)
        if not any(map(self.files.exists, self.folders)) and not self.log.records:
            raise NoLog(
                Message(
                    "The log {folder:path} ({found_by}) does not exist. `adr new TITLE` starts it.",
                    folder=self.folders[0],
                    found_by=self.found_by,
                )
            )
        return self.log

    @cached_property
    def pages(self) -> dict[str, dict[str, Signature]]:
        return {folder: list_pages(self.files, folder, self.all_folders) for folder in self.folders}

    @cached_property
    def log(self) -> Log:
        loaded = (load_records(self.files, folder, pages, self.progress) for folder, pages in self.pages.items())
        records = [record for each in loaded for record in each]
        return Log(map(self.with_default_status, records) if self.config["default_status"] else records, self.folders)

    def with_default_status(self, record: Record) -> Record:
        """Some teams state no status, because a merged record is an accepted one."""
        default = self.config["default_status"]
        if default and record.readable and record.status is None and not record.status_text:
            return record._replace(status=Status(default))
        return record

    @cached_property
    def facts(self) -> dict[str, Facts]:
        loaded = (load_facts(self.files, folder, pages, self.progress) for folder, pages in self.pages.items())
        return {path: facts for each in loaded for path, facts in each.items()}

    def pages_beside(self, folder: str) -> list[str]:
        """The pages directly in a folder that are not records, such as its template and its index."""
        prefix = f"{folder}/".removeprefix("./")
        if folder in self.pages:
            paths = self.pages[folder].keys() - self.log.by_path.keys()
        else:
            paths = {prefix + name for name in self.files.names_in(folder) if name.lower().endswith(SUFFIXES)}
        return sorted(path for path in paths if "/" not in path[len(prefix) :])

    def find(self, wanted: str) -> Record:
        path = self.path_of(wanted) if wanted.strip() else ""
        return self.require_log().by_path.get(path) or self.log.find(wanted)

    def folder_of(self, record: Record) -> str:
        return self.log.folder_of(record.path) or "."

    def document(self, path: str) -> "Document":
        from adrtui.formats.record.document import Document

        if (text := self.files.read(path)) is None:
            raise NotFound(
                Message("{path:path} is no longer there. `adr list` shows the records as they are now.", path=path)
            )
        return Document(path, text)

    def conventions(self, folder: str, style: str = "") -> "Conventions":
        from adrtui.repository.conventions import Conventions

        if (folder, style) not in self._conventions:
            self._conventions[folder, style] = Conventions(self, folder, style)
        return self._conventions[folder, style]

    def index(self, folder: str) -> "Index | None":
        from adrtui.repository.indexes import find_index

        if folder not in self._indexes:
            self._indexes[folder] = find_index(self, folder)
        return self._indexes[folder]

    def taken(self, folder: str, path: str) -> dict[int, "Taken"]:
        from adrtui.repository.numbers import taken_numbers

        if (folder, path) not in self._taken:
            self._taken[folder, path] = taken_numbers(self, folder, path)
        return self._taken[folder, path]

    def path_of(self, typed: str) -> str:
        """A path as the user typed it, as a path from the root."""
        folder, name = os.path.split(os.path.normpath(os.path.join(self.cwd, typed)))
        return self.files.relative(os.path.join(os.path.realpath(folder), name))

    def from_environment(self, name: str) -> str:
        return self.path_of(value) if (value := os.environ.get(name)) else ""

    @property
    def today(self) -> str:
        """As it is written into records."""
        return self.request.today or os.environ.get("ADR_DATE") or time.strftime("%Y-%m-%d")

    @property
    def iso_today(self) -> str:
        """For file names and ages, where ADR_DATE counts only as an ISO date."""
        return self.today if re.fullmatch(r"\d{4}-\d\d-\d\d", self.today) else time.strftime("%Y-%m-%d")
