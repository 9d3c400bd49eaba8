"""The logs of one tree and the records in them. Each part is read when it is first needed."""

import posixpath
import re
import time
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from adrtui.model.errors import NoLog, NotCheckedOut, NotFound, ReadOnly
from adrtui.model.log import Log, is_under
from adrtui.model.messages import Message, Words, one_to_a_line
from adrtui.model.names import SUFFIXES, file_name, file_of, is_section, is_template
from adrtui.model.record import Record, Status
from adrtui.repository.cache import Cache, Progress, is_settled
from adrtui.repository.discovery import Found, find_logs, is_one_file
from adrtui.repository.pages import list_pages, records_among
from adrtui.repository.prompts import is_a_prompt, prompts_in
from adrtui.repository.records import PageReader
from adrtui.system.config import Config, read_config
from adrtui.system.settings import Settings
from adrtui.system.trees.tree import Tree, Version, inside

if TYPE_CHECKING:
    from adrtui.formats.one_file import OneFileLog
    from adrtui.formats.record.document import Document
    from adrtui.model.code import Reach
    from adrtui.model.facts import Facts

NO_LOG = "No decision log was found here. Start one with `adr init` or `adr new TITLE`, or name one with --dir."
_MOST_READ_SINGLY = 200
"""More changed pages than this go through the cache, which may have them and shows its progress."""


class Snapshot:
    """Until it is retired, it never changes what it has read, so threads can share one.

    `Repository` adds what is learned from it.
    """

    def __init__(self, tree: Tree, settings: Settings, progress: Progress | None = None) -> None:
        self.tree = tree
        self.root = tree.root
        self.settings = settings
        self.cache = Cache(settings.user_dirs.cache_of(tree.root), progress)
        self._now = time.localtime()
        self._began = time.time_ns()
        self._earlier: Snapshot | None = None
        """A snapshot that has read most of the same pages. It is forgotten once this one has read its own."""
        self._shared: dict[str, Any] = {}
        """What that snapshot had made of the records, if nothing has changed since. It then serves this one too."""

    def report_progress_to(self, progress: Progress) -> None:
        """For this snapshot and those that are made from it."""
        self.cache.progress = progress

    def let_go(self, *parts: Literal["facts", "reaches", "history"]) -> None:
        """Free the memory of large parts that have served their purpose. Each is read again if it is asked for."""
        for part in parts:
            vars(self).pop(part, None)

    @cached_property
    def config(self) -> Config:
        return read_config(self.tree, self.settings)

    @cached_property
    def found(self) -> Found:
        """All the logs of the repository, and what led to them."""
        return find_logs(self.tree, self.config, self.settings)

    @cached_property
    def folders(self) -> tuple[str, ...]:
        """The logs that are open: the one around the folder that the user opened, or else all.

        A log goes by the path of its folder. The "folder" of a one-file log is that file.
        """
        # Nobody can stand in a file, so a one-file log goes by the folder that holds it.
        homes = {each: posixpath.dirname(each) if is_one_file(self.tree, each) else each for each in self.found.folders}
        around = [home for home in homes.values() if home not in ("", ".") and is_under(self.settings.opened_at, home)]
        nearest = max(around, key=len, default=None)
        return tuple(each for each, home in homes.items() if nearest in (None, home))

    @cached_property
    def pages(self) -> dict[str, dict[str, Version]]:
        """For each open log, the version of every page or section that could be a record."""
        return {folder: self._versions_in(folder) for folder in self.folders}

    def _versions_in(self, folder: str) -> dict[str, Version]:
        if log := self.one_file(folder):
            return {path: log.text_of(each) for path, each in log.sections.items()}
        return self.tree.versions(list_pages(self.tree, folder, self.found.folders))

    def one_file(self, folder: str) -> "OneFileLog | None":
        """The log of this name, if it is a file whose sections are the records."""
        if not is_one_file(self.tree, folder):
            return None
        from adrtui.formats.one_file import read_one_file

        return read_one_file(folder, self.tree.read(folder) or "")

    @cached_property
    def readers(self) -> dict[str, PageReader]:
        """One for each open log."""
        may_fork = self.settings.may_fork and self.tree.reads_from_disk
        return {folder: PageReader(self.tree, folder, self.cache, may_fork) for folder in self.folders}

    @cached_property
    def summaries(self) -> dict[str, dict[str, Record]]:
        """For each open log, every page as it reads, whether or not it is a record.

        Reading them shows whether anything has changed since the earlier snapshot, and so what can be shared with it.
        """
        earlier = self._take_earlier()
        changed = {folder: self._changed_since(earlier, folder) for folder in self.folders}
        if earlier and not any(changed.values()) and (earlier.config, earlier.pages) == (self.config, self.pages):
            self.pages, summaries = earlier.pages, earlier.summaries
            self._shared = {part: made for part in ("log", "terms") if (made := vars(earlier).get(part))}
        else:
            summaries = {folder: self._summarise(folder, earlier, changed[folder]) for folder in self.folders}
        return summaries

    def _take_earlier(self) -> "Snapshot | None":
        """A copy of it, since the app may retire it meanwhile. It is of no use if it has not read its pages."""
        if not self._earlier:
            return None
        from copy import copy

        earlier, self._earlier = copy(self._earlier), None
        return earlier if "summaries" in vars(earlier) else None

    def _changed_since(self, earlier: "Snapshot | None", folder: str) -> Collection[str]:
        """The pages of a log of which the earlier snapshot's reading may not hold."""
        # A section can move within its file and keep its version, which is only its text.
        if not earlier or folder not in earlier.summaries or is_one_file(self.tree, folder):
            return self.pages[folder]
        versions, summaries = earlier.pages[folder], earlier.summaries[folder]
        return {
            path
            for path, version in self.pages[folder].items()
            if version != versions.get(path) or not is_settled(version, earlier._began) or not summaries[path].readable
        }

    def _summarise(self, folder: str, earlier: "Snapshot | None", changed: Collection[str]) -> dict[str, Record]:
        if log := self.one_file(folder):
            from adrtui.formats.record.reader import summarise

            return {path: summarise(self.document(path)) for path in log.sections}
        reader, versions = self.readers[folder], self.pages[folder]
        if not earlier or len(changed) > _MOST_READ_SINGLY:
            return reader.summaries(versions)
        return {path: reader.summary(path) if path in changed else earlier.summaries[folder][path] for path in versions}

    @cached_property
    def log(self) -> Log:
        """The records of all open logs."""
        by_folder = self.summaries
        shared: Log | None = self._shared.pop("log", None)
        if shared:
            return shared
        records = []
        for folder, summaries in by_folder.items():
            pages = list(summaries.values())
            records += pages if self.one_file(folder) else records_among(pages, folder)
        if self.config.default_status:
            records = [self.with_default_status(record) for record in records]
        return Log(records, self.folders)

    @cached_property
    def facts(self) -> "dict[str, Facts]":
        """What `check` needs from the body of each record, by its path."""
        facts: dict[str, Facts] = {}
        for folder, versions in self.pages.items():
            if self.one_file(folder):
                facts |= {path: self.facts_of(path) for path in versions}
            else:
                facts |= self.readers[folder].facts(versions)
        return facts

    def facts_of(self, path: str) -> "Facts":
        """The same for one record, without reading the others."""
        from adrtui.formats.record.facts import read_facts

        return read_facts(self.document_or_empty(path))

    @cached_property
    def reaches(self) -> "dict[str, Reach]":
        """What each record decides and says of the code, by its path."""
        reaches: dict[str, Reach] = {}
        for folder, versions in self.pages.items():
            if self.one_file(folder):
                reaches |= {path: self._read_reach(path) for path in versions}
            else:
                reaches |= self.readers[folder].reaches(versions)
        left = [path for path, each in reaches.items() if each.decision in self._prompts] if self._prompts else []
        for record in filter(None, map(self.log.by_path.get, left)):
            reaches[record.path] = self._without_a_prompt(record, reaches[record.path])
        return reaches

    @cached_property
    def _prompts(self) -> frozenset[str]:
        others: set[str] = set()
        for folder in self.folders:
            if not self.one_file(folder):
                others.update(self.pages[folder].keys() - self.log.by_path.keys())
                others.update(self.pages_beside(f"{folder}/templates"))
        return prompts_in(map(self.tree.read_or_empty, filter(is_template, others)))

    def _without_a_prompt(self, record: Record, reach: "Reach") -> "Reach":
        return reach._replace(decision=None) if is_a_prompt(reach.decision, record.title, self._prompts) else reach

    def log_with_reaches(self) -> Log:
        """`require_log`, for whoever wants every deciding sentence too. Both then come from one scan of each file."""
        self.reaches  # noqa: B018 - it is kept
        return self.require_log()

    def reach_of(self, record: Record) -> "Reach":
        """The same for one record. The others are not read for it."""
        if "reaches" in vars(self):
            return self.reaches[record.path]
        return self._without_a_prompt(record, self._read_reach(record.path))

    def decision_of(self, record: Record) -> str | None:
        """Its deciding sentence alone."""
        if "reaches" in vars(self):
            return self.reaches[record.path].decision
        from adrtui.formats.record.decision import deciding_sentence

        sentence = deciding_sentence(self.document_or_empty(record.path))
        return None if is_a_prompt(sentence, record.title, self._prompts) else sentence

    def _read_reach(self, path: str) -> "Reach":
        from adrtui.formats.record.reach import read_reach

        return read_reach(self.document_or_empty(path))

    def require_log(self) -> Log:
        """The log, for a command that makes no sense without one."""
        if self.tree.moment and not any(map(self.tree.exists, self.folders)):
            raise NoLog(f"There was no decision log here at {self.tree.moment.label}. Name a later revision.")
        if not self.folders:
            raise NoLog(one_to_a_line([NO_LOG, self.unread_file]) if self.unread_file else NO_LOG)
        if not any(map(self.tree.exists, self.folders)):
            raise NoLog(
                Message(
                    "The log {log:path} ({source}) does not exist. `adr new TITLE` starts it.",
                    log=self.folders[0],
                    source=self.found.by,
                )
            )
        return self.log

    @property
    def unread_file(self) -> Words:
        """What to say of a file that is named like a log, where no log was found. It is empty if there is none."""
        if not self.found.passed_over:
            return ""
        return Message(
            "{path:path} was not read as a log: its headings have no numbers or dates, and no status or decision "
            "under them.",
            path=self.found.passed_over[0],
        )

    def with_default_status(self, record: Record) -> Record:
        """Some teams state no status, because a merged record is an accepted one."""
        default = self.config.default_status
        if default and record.states_no_status:
            return record._replace(status=Status(default))
        return record

    def require_the_present(self) -> None:
        """Refuse to change or to open a file of the past."""
        if moment := self.tree.moment:
            raise ReadOnly(f"This is the repository as it was at {moment.label}, which cannot be changed.")

    def find(self, wanted: str) -> Record:
        """The one record that a number, an id, a path from the root or a part of a title names."""
        log = self.require_log()
        try:
            return log.find(wanted)
        except NotFound:
            if not (moment := self.tree.moment):
                raise
            raise NotFound(f"No record matched “{wanted}” at {moment.label}.") from None

    def place_of(self, path: str, line: int = 0) -> tuple[str, int]:
        """The absolute path and the line at which to open a record or a page in an editor."""
        self.require_the_present()
        if not self.tree.is_checked_out(file_of(path)):
            raise NotCheckedOut(path)
        log = self.one_file(file_of(path)) if is_section(path) else None
        if log and path in log.sections and not line:
            line = log.sections[path].first_line
        return self.tree.confined(file_of(path)), line

    def folder_of(self, record: Record) -> str:
        """The log that a record belongs to."""
        return self.log.folder_of(record.path) or "."

    def records_in(self, folder: str) -> list[Record]:
        """The records of one of the open logs."""
        if len(self.folders) < 2:
            return self.log.records
        return [each for each in self.log.records if self.log.folder_of(each.path) == folder]

    def pages_beside(self, folder: str) -> list[str]:
        """The pages directly in a folder that are not records, such as its template and its index."""
        files, _, links = self.tree.listing(folder)
        paths = {inside(folder, name) for name in (*files, *links)} - self.log.by_path.keys()
        return sorted(path for path in paths if path.lower().endswith(SUFFIXES))

    def document(self, path: str) -> "Document":
        """A record or another page, scanned."""
        from adrtui.formats.record.document import Document

        if is_section(path):
            document: Document | None = self._section(path)
        else:
            text = self.tree.read(path)
            document = None if text is None else Document(path, text)
        if document is None:
            what = file_name(path).id if is_section(path) else Message("{path:path}", path=path)
            raise NotFound(
                Message("{path} is no longer there. `adr list` shows the records as they are now.", path=what)
            )
        return document

    def document_or_empty(self, path: str) -> "Document":
        """For advice and searches, which pass over a record that cannot be read."""
        from adrtui.formats.record.document import Document

        return self._section(path) or Document(path, self.tree.read_or_empty(path))

    def text_or_empty(self, path: str) -> str:
        """The same, where the text is enough."""
        log = self.one_file(file_of(path)) if is_section(path) else None
        if log and path in log.sections:
            return log.text_of(log.sections[path])
        return self.tree.read_or_empty(path)

    def _section(self, path: str) -> "Document | None":
        log = self.one_file(file_of(path)) if is_section(path) else None
        return log.document(path) if log else None

    @property
    def today(self) -> str:
        """The date as it is written into records."""
        return self.settings.date or time.strftime("%Y-%m-%d", self._now)

    @property
    def iso_today(self) -> str:
        """The date for file names and ages, where ADR_DATE counts only as an ISO date. In the past, it is that day."""
        if self.tree.moment:
            return self.tree.moment.date
        return self.today if re.fullmatch(r"\d{4}-\d\d-\d\d", self.today) else time.strftime("%Y-%m-%d", self._now)

    @property
    def clock(self) -> str:
        """The time as HHMMSS, for logs whose file names hold it."""
        return time.strftime("%H%M%S", self._now)
