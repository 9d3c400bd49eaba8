"""Listing a log's files, telling its records from the pages beside them, and reading them through the cache."""

import os
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from adrtui.model.errors import Error, OverLimit, Unreadable
from adrtui.model.facts import Facts
from adrtui.model.names import FOLDER_PAGES, SUFFIXES, FileName, file_name, is_listing, is_template, stem_of
from adrtui.model.record import REDIRECT, Problem, Record, Relation, Status
from adrtui.repository.cache import Progress, Signature, cached, signature
from adrtui.repository.discovery import NEVER_SEARCHED
from adrtui.system.files import Files, read_text

MAX_RECORDS = 100_000
_STATUS_AT, _RELATIONS_AT, _PROBLEMS_AT = map(Record._fields.index, ("status", "relations", "problems"))
_STATUS: dict[str | None, Status | None] = {None: None} | {status.value: status for status in Status}


def is_searched(folder_name: str) -> bool:
    return folder_name[0] not in "._" and folder_name not in NEVER_SEARCHED


def list_pages(files: Files, folder: str, other_logs: Iterable[str] = ()) -> dict[str, Signature]:
    """Every page that could be a record. A symlink's signature is all zeros, so that it is never cached."""
    pages, pending, skipped = {}, [folder] if files.allows(folder) else [], set(other_logs)
    for here in pending:
        prefix = f"{here}/".removeprefix("./")
        try:
            entries = os.scandir(files.absolute(here))
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            raise Error(f"{here} cannot be listed: {error.strerror}. Check its permissions.") from None
        for entry in entries:
            name = entry.name
            if entry.is_dir(follow_symlinks=False):
                pending += [prefix + name] if is_searched(name) and prefix + name not in skipped else []
            elif name.lower().endswith(SUFFIXES) and name[0] != ".":
                try:
                    pages[prefix + name] = (0, 0, 0, 0) if entry.is_symlink() else signature(entry.stat())
                except OSError:
                    pages[prefix + name] = (0, 0, 0, 0)
        if len(pages) > MAX_RECORDS:
            raise OverLimit(f"{folder} holds more than the limit of {MAX_RECORDS:,} records. Open a part with --dir.")
    return pages


def load_records(files: Files, folder: str, pages: dict[str, Signature], progress: Progress | None) -> list[Record]:
    rows = _read_all(files, "records", folder, pages, _record_row, progress)
    return records_among([_record_from(row) for row in rows.values()], folder)


def load_facts(files: Files, folder: str, pages: dict[str, Signature], progress: Progress | None) -> dict[str, Facts]:
    rows = _read_all(files, "facts", folder, pages, _facts_row, progress)
    return {path: tuple.__new__(Facts, row) for path, row in rows.items()}


def _read_all(
    files: Files,
    kind: str,
    folder: str,
    pages: dict[str, Signature],
    row: Callable[[str, str | Unreadable], Any],
    progress: Progress | None,
) -> dict[str, Any]:
    uncached: dict[str, Any] = {}

    def read(path: str) -> Any:
        plain = any(pages[path])
        try:
            text = read_text(f"{files.root}/{path}", path) if plain else files.read_now(path)
        except Unreadable as error:
            uncached[path] = row(path, error)
            return None
        if plain and text is not None:
            return row(path, text)
        if not plain:
            uncached[path] = row(path, Unreadable(path, "is a link to a file that is gone.") if text is None else text)
        return None

    rows = cached(files.root, f"{kind}-{zlib.crc32(os.fsencode(folder)):08x}", pages, read, progress) | uncached
    for path, text in files.overlay.items():
        inside = (folder == "." or path.startswith(f"{folder}/")) and path.lower().endswith(SUFFIXES)
        is_new = inside and not os.path.lexists(files.absolute(path))
        if path in pages or (is_new and all(map(is_searched, path.removeprefix(f"{folder}/").split("/")[:-1]))):
            rows[path] = None if text is None else row(path, text)
    return {path: value for path, value in rows.items() if value is not None}


def _record_row(path: str, text: str | Unreadable) -> tuple[Any, ...]:
    from adrtui.formats.record import reader

    record = reader.read_record(path, text) if isinstance(text, str) else reader.unreadable_record(path, text.cause)
    plain: dict[str, Any] = {
        "status": record.status and record.status.value,
        "relations": tuple(map(tuple, record.relations)),
        "problems": tuple(map(tuple, record.problems)),
    }
    return tuple(record._replace(**plain))


def _record_from(row: tuple[Any, ...]) -> Record:
    """The cache holds only built-in types, so three fields are rebuilt. A large log does this very often."""
    values = list(row)
    values[_STATUS_AT] = _STATUS[row[_STATUS_AT]]
    if row[_RELATIONS_AT]:
        values[_RELATIONS_AT] = tuple(map(Relation._make, row[_RELATIONS_AT]))
    if row[_PROBLEMS_AT]:
        values[_PROBLEMS_AT] = tuple(map(Problem._make, row[_PROBLEMS_AT]))
    return Record._make(values)


def _facts_row(path: str, text: str | Unreadable) -> tuple[Any, ...]:
    from adrtui.formats.record.document import Document
    from adrtui.formats.record.facts import read_facts

    return tuple(read_facts(Document(path, text if isinstance(text, str) else "")))


def records_among(pages: list[Record], folder: str) -> list[Record]:
    """Tell a log's records from its other pages.

    A page with a record's name, directly in the log, is a record. Any other needs one or more of a status, a context
    and a decision, which is its `likeness`.
    """
    start = len(folder) + 1 if folder != "." else 0
    records, doubtful = list[Record](), list[Record]()
    for page in pages:
        at_top = "/" not in page.path[start:]
        if page.number and page.record_traits > 1 and at_top and "template" not in page.path.lower():
            records.append(page)
        elif page.record_traits != REDIRECT and not is_template(page.path):
            doubtful.append(page)
    own_folders = _record_folders(doubtful, start)
    records += own_folders.values()
    names = [(page, file_name(page.path)) for page in doubtful if own_folders.keys().isdisjoint(_parents(page.path))]
    numbered = len(records) + sum(bool(name.digits) for _, name in names)
    dated = sum(bool(name.dated) for _, name in names)
    for page, name in names:
        needed = _traits_needed(page, name, "/" not in page.path[start:], numbered, dated)
        if page.record_traits >= needed or (not page.readable and needed < 2):
            records.append(page)
    return records


def _traits_needed(page: Record, name: FileName, at_top: bool, numbered: int, dated: int) -> int:
    if name.digits:
        if is_listing(name.rest.strip("-_. ") or "-"):
            return 2
        if at_top or (name.prefix and not name.has_house_prefix):
            return 0
        return 2 if name.has_house_prefix else 1
    if name.dated:
        return 2 if dated < numbered else int(not at_top)
    if is_listing(page.path):
        return 4  # More than any page has.
    if name.stem[:3].lower() == "adr" or not (numbered or dated):
        return 1
    return 2 if page.status or at_top else 3


def _parents(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path


def _record_folders(pages: list[Record], start: int) -> dict[str, Record]:
    """The folders that hold one record with its guide, amendments and drafts, each with that record.

    A numbered folder whose pages have numbers of their own is a category instead.
    """
    by_folder = defaultdict(list)
    for page in pages:
        if len(page.folder) > start:
            by_folder[page.folder].append(page)
    found = {}
    for folder, inside in by_folder.items():
        name = file_name(folder)
        if name.dated and name.rest and (main := [page for page in inside if file_name(page.path) == name]):
            found[folder] = main[0]
        number = name.number
        own = [page for page in inside if page.number == number]
        if number is None or not own or any(page.number not in (None, number) for page in inside):
            continue
        if not any(file_name(page.path).dated for page in inside):
            found[folder] = max(
                own, key=lambda page: (page.record_traits, stem_of(page.path).lower() not in FOLDER_PAGES)
            )
    return {folder: page for folder, page in found.items() if found.keys().isdisjoint(_parents(folder))}
