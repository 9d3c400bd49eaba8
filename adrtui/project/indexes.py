"""Finding the index that a folder of records already has."""

import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from adrtui.model.errors import Unreadable
from adrtui.model.names import is_listing

if TYPE_CHECKING:
    from adrtui.formats.index.reading import Index
    from adrtui.project.project import Project


def named_index(project: "Project", folder: str) -> str:
    """The index that the environment, the config or the style names, whether or not it exists."""
    configured = project.config["index"]
    named = project.from_environment("ARCH_INDEX") or (configured if isinstance(configured, str) else "")
    if not named and (beside := project.conventions(folder).style.index_file):
        named = f"{folder}/{beside}"
    return named and posixpath.normpath(named)


def find_index(project: "Project", folder: str) -> "Index | None":
    if project.config["index"] is False:
        return None
    named = named_index(project, folder)
    if named and (text := project.files.read(named)) is not None:
        from adrtui.formats.index.reading import Index

        return Index(named, text, folder, project.conventions(folder).style.index_section, project.log.by_path)
    records = len(project.conventions(folder).records)
    return None if named else index_beside(project, folder, records) or _index_above(project, folder, records)


def _index_above(project: "Project", folder: str, records: int) -> "Index | None":
    """A README further up counts only if it links nearly every record."""
    for path in dict.fromkeys((posixpath.normpath(f"{folder}/../README.md"), "README.md")):
        if project.files.skim(path).count(f"{posixpath.basename(folder)}/") >= max(2, records * 0.7):
            from adrtui.formats.index.reading import Index

            index = Index(path, project.files.read(path) or "", folder, known=project.log.by_path)
            if sum(bool(each.path) for each in index.entries) >= max(2, records * 0.7):
                return index
    return None


def index_beside(project: "Project", folder: str, records: int) -> "Index | None":
    """The page that lists most of the folder. One that mentions a few records is not its index."""
    paths = [path for path in project.pages_beside(folder) if _may_list(path.rpartition("/")[2])]
    paths += [f"{folder}{suffix}" for suffix in (".md", ".rst", ".adoc") if project.files.exists(f"{folder}{suffix}")]
    paths = [path for path in paths if path not in project.log.by_path and project.files.skim(path)]
    if not paths:
        return None
    from adrtui.formats.index.reading import Index

    indexes = [Index(path, project.files.read(path) or "", folder, known=project.log.by_path) for path in paths]
    listing = [each for each in indexes if each.blocks and _is_an_index(each, records)]
    generated = (each for each in indexes if each.generated)
    return max(listing, key=lambda each: len(each.entries)) if listing else next(generated, None)


def unreadable_listings(project: "Project", folder: str) -> Iterator[tuple[str, str]]:
    """Pages that may be the index but cannot be read, each with the cause."""
    for path in project.pages_beside(folder):
        try:
            if _may_list(path.rpartition("/")[2]):
                project.files.read(path)
        except Unreadable as error:
            yield path, error.cause


def _may_list(name: str) -> bool:
    return "index" in name.lower() or is_listing(name) or name.lower().startswith(("decisions.", "adrs."))


def _is_an_index(index: "Index", records: int) -> bool:
    """Several lists that together leave much out are a guided tour, however many links they have."""
    block = index.blocks[0]
    if block.kind != "list" or re.search(r"(?i)index|contents", block.heading + index.path.rpartition("/")[2]):
        return True
    return len(index.entries) >= records * (0.33 if len(index.blocks) == 1 else 0.7)
