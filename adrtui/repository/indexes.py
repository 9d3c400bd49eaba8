"""Finding the index that a folder of records already has, and the other files that list its records."""

import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from adrtui.model.errors import Unreadable
from adrtui.model.names import SUFFIXES, file_name, first_language, is_listing, untranslated
from adrtui.repository.conventions import Conventions
from adrtui.repository.snapshot import Snapshot
from adrtui.text.patterns import lazy_pattern

if TYPE_CHECKING:
    from adrtui.formats.index.reading import Index

MOST = 0.7
"""The share of a log's records that a page must list to be taken for a list of all of them."""
_NAVIGATION = lazy_pattern(
    r"(?i)(?:mkdocs|_?toc|_?meta|_?sidebars?|nav\w{0,9}|docs|mint|_config|config|astro\.config|book|zensical)"
    r"\.(?:ya?ml|json|toml|m?[jt]s)|\.pages|\.nav\.yml"
)


def named_index(conventions: Conventions) -> str:
    """The index that the environment, the config or the style names, whether or not it exists."""
    snapshot, folder = conventions.snapshot, conventions.folder
    configured = snapshot.config.index_file
    named = snapshot.settings.index_file or (configured if isinstance(configured, str) else "")
    if not named and (beside := conventions.style.index_file):
        named = f"{folder}/{beside}"
    return named and posixpath.normpath(named)


def _read(snapshot: Snapshot, path: str, folder: str, section: str = "") -> "Index":
    from adrtui.formats.index.reading import Index

    return Index(path, snapshot.tree.read(path) or "", folder, section, snapshot.log)


def find_index(conventions: Conventions) -> "Index | None":
    snapshot, folder = conventions.snapshot, conventions.folder
    if snapshot.config.index_file is False:
        return None
    if named := named_index(conventions):
        exists = snapshot.tree.read(named) is not None
        return _read(snapshot, named, folder, conventions.style.index_section) if exists else None
    records = len(conventions.originals)
    if conventions.is_one_file:
        contents = _read(snapshot, folder, folder)
        return contents if contents.rows_by_record and _is_an_index(contents, records) else None
    return index_beside(snapshot, folder, records) or _index_above(snapshot, folder, records)


def _index_above(snapshot: Snapshot, folder: str, records: int) -> "Index | None":
    """A README further up counts only if it links nearly every record."""
    enough = max(2, records * MOST)
    for path in dict.fromkeys((posixpath.normpath(f"{folder}/../README.md"), "README.md")):
        if snapshot.tree.read_or_empty(path).count(f"{posixpath.basename(folder)}/") >= enough:
            index = _read(snapshot, path, folder)
            if len({each.path for each in index.entries} - {""}) >= enough:
                return index
    return None


def index_beside(snapshot: Snapshot, folder: str, records: int) -> "Index | None":
    """The page that lists most of the folder. One that mentions a few records is not its index."""
    paths = [path for path in snapshot.pages_beside(folder) if _may_list(path)]
    paths += [f"{folder}{suffix}" for suffix in (".md", ".rst", ".adoc") if snapshot.tree.exists(f"{folder}{suffix}")]
    paths.sort(key=first_language)
    indexes = [
        _read(snapshot, path, folder)
        for path in paths
        if path not in snapshot.log.by_path and snapshot.tree.read_or_empty(path)
    ]
    listing = [each for each in indexes if each.blocks and _is_an_index(each, records)]
    automatic = (each for each in indexes if each.lists_by_glob or (each.generated and is_listing(each.path)))
    return max(listing, key=lambda each: len(each.rows_by_record)) if listing else next(automatic, None)


def unreadable_listings(snapshot: Snapshot, folder: str) -> Iterator[tuple[str, str]]:
    """Pages that may be the index but cannot be read, each with the cause."""
    for path in filter(_may_list, snapshot.pages_beside(folder)):
        try:
            snapshot.tree.read(path)
        except Unreadable as error:
            yield path, error.cause


def _may_list(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    if re.search(r"trace|requirement|coverage|matrix", name):
        return False
    return "index" in name or is_listing(name) or name.startswith(("decisions.", "adrs.", "decision-log", "_sidebar"))


def _is_an_index(index: "Index", records: int) -> bool:
    """Several lists that together leave much out are a guided tour, however many links they have."""
    block = index.blocks[0]
    if block.kind == "toctree" or re.search(r"(?i)index|contents", block.title + index.path.rpartition("/")[2]):
        return True
    if block.kind == "table" and (not block.entries or "status" in block.roles or "title" in block.roles):
        return True
    return len(index.entries) >= records * (0.33 if len(index.blocks) == 1 else MOST)


def other_listings(conventions: Conventions, main: "Index | None") -> Iterator[tuple[str, "Index | None"]]:
    """A second index, or a site's navigation: each file that names most of the log. With it, any rows."""
    snapshot, folder = conventions.snapshot, conventions.folder
    records = conventions.originals
    if len(records) < 2 or snapshot.config.index_file is False:
        return
    sample = [file_name(each.path).stem.lower() for each in records[:: max(1, len(records) // 20)]]
    other_logs = [each for each in snapshot.found.folders if not f"{folder}/".startswith(f"{each}/")]
    for path in snapshot.tree.all_files():
        if path in snapshot.log.by_path or path == folder or (main and path == main.path):
            continue
        name = path.rpartition("/")[2]
        is_a_page = name.lower().endswith(SUFFIXES)
        if any(path.startswith(f"{each}/") for each in other_logs):
            continue
        if main and untranslated(path) == untranslated(main.path):
            yield path, None
        elif _NAVIGATION.fullmatch(name) or (
            is_a_page and (_may_list(path) or re.search(r"(?i)^nav\.|decisions|adrs", name))
        ):
            text = snapshot.tree.read_or_empty(path).lower()
            is_a_menu = not is_a_page or name.lower() in ("summary.md", "_sidebar.md")
            if sum(stem in text for stem in sample) >= len(sample) * (MOST if is_a_menu else 0.9):
                index = _read(snapshot, path, folder) if is_a_page else None
                # Rows that only count 1, 2, 3 may list anything.
                is_linked = index and any(each.path or not each.cited.isdecimal() for each in index.entries)
                is_whole = index and is_linked and len(index.rows_by_record) >= len(records) * 0.9
                yield path, index if is_whole else None
