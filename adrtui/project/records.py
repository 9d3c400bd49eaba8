"""Listing a log's files, telling its records from the pages beside them, and reading them through the cache."""

import os
import zlib
from collections.abc import Callable, Iterable
from typing import Any

from adrtui.model.errors import Refused, Unreadable
from adrtui.model.facts import Facts
from adrtui.model.names import SUFFIXES, file_name, is_listing, is_template
from adrtui.model.record import Record, Relation, Status
from adrtui.project.cache import Progress, Signature, cached, signature
from adrtui.project.discovery import NEVER_SEARCHED
from adrtui.project.files import Files, read_text

MAX_RECORDS = 100_000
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
            raise Refused(f"{here} cannot be listed: {error.strerror}. Check its permissions.") from None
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
            raise Refused(f"{folder} holds more than the limit of {MAX_RECORDS:,} records. Open a part with --dir.")
    return pages


def load_records(files: Files, folder: str, pages: dict[str, Signature], progress: Progress | None) -> list[Record]:
    rows = _read_all(files, "records", folder, pages, _record_row, progress)
    records = [
        tuple.__new__(Record, (*row[:5], _STATUS[row[5]], row[6] and tuple(map(Relation._make, row[6])), *row[7:]))
        for row in rows.values()
    ]
    return records_among(records, folder)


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
        if (folder == "." or path.startswith(f"{folder}/")) and path.lower().endswith(SUFFIXES):
            rows[path] = None if text is None else row(path, text)
    return {path: value for path, value in rows.items() if value is not None}


def _record_row(path: str, text: str | Unreadable) -> tuple[Any, ...]:
    from adrtui.formats.record import reader

    record = reader.read_record(path, text) if isinstance(text, str) else reader.unreadable_record(path, text.cause)
    return (*record[:5], record.status and record.status.value, tuple(map(tuple, record.relations)), *record[7:])


def _facts_row(path: str, text: str | Unreadable) -> tuple[Any, ...]:
    from adrtui.formats.record.document import Document
    from adrtui.formats.record.facts import read_facts

    return tuple(read_facts(Document(path, text if isinstance(text, str) else "")))


def records_among(pages: list[Record], folder: str) -> list[Record]:
    """The less a page's name and place say that it is a record, the more of one it must read like.

    `needed` is how many of a status, a context and a decision that takes.
    """
    start = len(folder) + 1 if folder != "." else 0
    records, doubtful = list[Record](), list[Record]()
    for page in pages:
        plain = page.number and page.likeness > 1 and "emplate" not in page.path and "/" not in page.path[start:]
        (records if plain else doubtful).append(page)
    names = [(page, file_name(page.path)) for page in doubtful if not is_template(page.path)]
    numbered = len(records) + sum(bool(name.digits) for _, name in names)
    dated = sum(bool(name.dated) for _, name in names)
    for page, name in names:
        top = "/" not in page.path[start:]
        if name.digits:
            listing = is_listing(name.rest.strip("-_. ") or "-")
            needed = 2 if listing else 0 if top or name.prefix else 1
        elif name.dated:
            needed = 2 if dated < numbered else 0 if top else 1
        elif is_listing(page.path):
            continue
        elif name.stem[:3].lower() == "adr" or not (numbered or dated):
            needed = 1
        else:
            needed = 2 if page.status else 2 + (not top)
        if page.likeness >= needed or (not page.readable and needed < 2):
            records.append(page)
    return records
