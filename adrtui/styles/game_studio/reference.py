"""Reading the engine reference: the pinned version, the breaking changes, and what is deprecated."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.vocabulary import normal
from adrtui.text.spans import Span, lines

RISKS = ("LOW", "MEDIUM", "HIGH")


class Deprecation(NamedTuple):
    api: str
    replacement: str


class EngineReference(NamedTuple):
    """What the pages of the engine reference say, as far as they are there."""

    version: str
    risk: str
    changes: tuple[tuple[str, str], ...]
    """Each breaking change, with its domain."""
    deprecated: tuple[Deprecation, ...] | None
    """None where the reference has no list of them."""
    modules: tuple[str, ...]


def _rows(document: Document) -> Iterator[dict[str, str]]:
    """Yield each row of each table, as its cells by column name."""
    for header, *rows in document.markup.tables(document.prose, Span(0, len(document.text))):
        for row in rows:
            yield {normal(name.text): cell.text for name, cell in zip(header, row, strict=False)}


def read_version(text: str) -> tuple[str, str]:
    """The pinned version, and the risk that the page gives it; empty where it gives none."""
    document = Document("VERSION.md", text)
    pinned = re.search(
        r"(?im)^[^\w\n]*+(?:engine |pinned )?version\b[*_ ]*+[:|][*_ |]*+([^|\n\d]*+\d[^|\n]*)", document.prose
    )
    number = re.search(r"\d[\w.]*", pinned[1]) if pinned else None
    version = number[0].rstrip(".") if number else ""
    return version, _risk(document, version)


def _risk(document: Document, version: str) -> str:
    """Return the highest risk that a table gives a release up to this version, or else one stated in the prose."""
    levels = []
    for row in _rows(document):
        if not _covers(row.get("version", ""), version):
            continue
        for name, cell in row.items():
            if "risk" in name:
                levels += [level for level in RISKS if level in cell.upper()]
    if levels:
        return max(levels, key=RISKS.index)
    stated = re.search(r"(?i)risk(?: level)?\W{1,10}(low|medium|high)\b", document.prose)
    return stated[1].upper() if stated else ""


def _covers(release: str, version: str) -> bool:
    """Return whether the pinned version includes this release."""
    pinned = _major_and_minor(version)
    return not pinned or _major_and_minor(release) <= pinned


def _major_and_minor(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d{1,6}", version)[:2]]


def read_changes(text: str) -> tuple[tuple[str, str], ...]:
    """Return each breaking change as (domain, change), from tables and from bullets under a domain's heading."""
    document = Document("breaking-changes.md", text)
    changes = []
    for row in _rows(document):
        domain = next((row[name] for name in ("subsystem", "domain", "area", "module") if name in row), "")
        if domain:
            changes.append((domain.strip("*_` "), " — ".join(cell for cell in row.values() if cell and cell != domain)))
    for heading in document.sections:
        if re.search(r"\d", heading.text):  # It names a release, not a domain.
            continue
        for _, line in lines(document.prose, *document.own_body(heading)):
            if line.startswith(("- ", "* ")):
                changes.append((heading.text, line[2:].strip()))
    return tuple(changes)


def read_deprecations(text: str) -> tuple[Deprecation, ...]:
    found = []
    for row in _rows(Document("deprecated-apis.md", text)):
        replacements = [name for name in row if re.search("instead|replace|new", name)]
        deprecated = [name for name in row if re.search("deprecated|old|api", name) and name not in replacements]
        old = row[deprecated[0]] if deprecated else ""
        new = row[replacements[0]] if replacements else ""
        is_list_of_names = re.fullmatch(r"(?:`[^`]+`[ ,/]*)+", old)  # Such as: `connect()`, `disconnect()`
        names = re.findall(r"`([^`]+)`", old) if is_list_of_names else [old.replace("`", "")]
        found += [Deprecation(name.removesuffix("()"), new.replace("`", "")) for name in names if name]
    return tuple(found)


def engine_named_in(text: str) -> str:
    """The engine on a line or row labelled Engine. `[TO BE CONFIGURED]` and other placeholders name none."""
    found = re.search(r"(?im)^[ |>*_-]*engine[*_ ]*[:|][*_ ]*([A-Za-z][A-Za-z0-9]*)", text)
    return found[1] if found and found[1].lower() not in ("not", "none", "unknown", "tbd", "to", "n") else ""
