"""A game project's notes on its engine: the pinned version, what changed, what is deprecated."""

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
    version: str
    risk: str
    changes: tuple[tuple[str, str], ...]
    """Each breaking change, with its domain."""
    deprecated: tuple[Deprecation, ...] | None
    """None where the project has no list of them."""
    modules: tuple[str, ...]


def _rows(document: Document) -> Iterator[dict[str, str]]:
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
    levels = [
        level
        for row in _rows(document)
        for name, cell in row.items()
        for level in RISKS
        if "risk" in name and level in cell.upper() and _covers(row.get("version", ""), version)
    ]
    stated = re.search(r"(?i)risk(?: level)?\W{1,10}(low|medium|high)\b", document.prose)
    return version, max(levels, key=RISKS.index) if levels else stated[1].upper() if stated else ""


def _covers(row: str, version: str) -> bool:
    """Whether the pinned version includes the release of this row."""
    released, pinned = ([int(part) for part in re.findall(r"\d{1,6}", each)[:2]] for each in (row, version))
    return not pinned or released <= pinned


def read_changes(text: str) -> tuple[tuple[str, str], ...]:
    document = Document("breaking-changes.md", text)
    changes = []
    for row in _rows(document):
        domain = next((row[name] for name in ("subsystem", "domain", "area", "module") if name in row), "")
        if domain:
            changes.append((domain.strip("*_` "), " — ".join(cell for cell in row.values() if cell and cell != domain)))
    for heading in document.sections:
        if not re.search(r"\d", heading.text):
            bullets = (
                line for _, line in lines(document.prose, *document.own_body(heading)) if line[:2] in ("- ", "* ")
            )
            changes += [(heading.text, line[2:].strip()) for line in bullets]
    return tuple(changes)


def read_deprecations(text: str) -> tuple[Deprecation, ...]:
    found = []
    for row in _rows(Document("deprecated-apis.md", text)):
        old = next((cell for name, cell in row.items() if re.search("deprecated|old|api", name)), "")
        new = next((cell for name, cell in row.items() if re.search("instead|replace|new", name)), "")
        names = re.findall(r"`([^`]+)`", old) if re.fullmatch(r"(?:`[^`]+`[ ,/]*)+", old) else [old.replace("`", "")]
        found += [Deprecation(name.removesuffix("()"), new.replace("`", "")) for name in names if name]
    return tuple(found)


def engine_named_in(text: str) -> str:
    """The engine on a line or row labelled Engine. `[TO BE CONFIGURED]` and other placeholders name none."""
    found = re.search(r"(?im)^[ |>*_-]*engine[*_ ]*[:|][*_ ]*([A-Za-z][A-Za-z0-9]*)", text)
    return found[1] if found and found[1].lower() not in ("not", "none", "unknown", "tbd", "to", "n") else ""
