"""Which engine the game uses, and what its reference says."""

import posixpath
import re
from typing import NamedTuple

from adrtui.checks.outside_reviewers import ReviewerContext
from adrtui.repository.repository import Repository
from adrtui.repository.review_mode import project_setting
from adrtui.styles.game_studio import reference as engine_format
from adrtui.styles.game_studio.reference import EngineReference

REFERENCES = "docs/engine-reference"
_PAGES = ("version.md", "breaking-changes.md", "deprecated-apis.md")


class Engine(NamedTuple):
    """An engine, with its reference if the repository has one. `read` lists the pages that were consulted."""

    name: str
    folder: str = ""
    reference: EngineReference | None = None
    read: tuple[str, ...] = ()

    @property
    def version(self) -> str:
        return self.reference.version if self.reference else ""


def engine_name(repository: Repository) -> str:
    """Find the engine's name in project.yaml, the technical preferences or the newest records, in that order."""
    if named := project_setting(repository, "engine", "name"):
        return named
    pages = [".claude/docs/technical-preferences.md", *(each.path for each in reversed(repository.log.records[-30:]))]
    for page in pages:
        if named := engine_format.engine_named_in(repository.tree.read_or_empty(page)):
            return named
    return ""


def load_engine(repository: Repository, name: str) -> Engine:
    """Read the engine's reference from the folder that has its name, or the first word of its name."""
    tree = repository.tree
    first_word = re.split(r"[^a-z]", name.lower())[0]
    matching = [each for each in tree.names_in(REFERENCES) if each.lower() in (name.lower(), first_word)]
    folder = f"{REFERENCES}/{matching[0] if matching else first_word}"
    if not first_word:
        return Engine(name, folder)
    pages = {each.lower(): f"{folder}/{each}" for each in tree.names_in(folder)}
    texts = {page: tree.read(pages[page]) for page in _PAGES if page in pages}
    if not texts:
        return Engine(name, folder)
    version, risk = engine_format.read_version(texts.get("version.md") or "")
    deprecated = texts.get("deprecated-apis.md")
    reference = EngineReference(
        version=version,
        risk=risk,
        changes=engine_format.read_changes(texts.get("breaking-changes.md") or ""),
        deprecated=None if deprecated is None else engine_format.read_deprecations(deprecated),
        modules=tuple(posixpath.splitext(each)[0] for each in tree.names_in(f"{folder}/modules")),
    )
    return Engine(name, folder, reference, read=tuple(pages[page] for page in texts))


def stamp_rows(engine: Engine | None, domain: str) -> dict[str, str]:
    """The rows of a record's Engine Compatibility table. What is not known is said to be so."""
    rows = {
        "Engine": "NOT ASSESSED — no engine configured",
        "Domain": domain or "UNKNOWN",
        "Knowledge Risk": "NOT ASSESSED — no engine reference gives one",
        "References Consulted": "None",
    }
    if engine:
        rows["Engine"] = engine.name if engine.version in engine.name else f"{engine.name} {engine.version}"
        if engine.reference and engine.reference.risk:
            rows["Knowledge Risk"] = engine.reference.risk
        if engine.read:
            rows["References Consulted"] = ", ".join(f"`{each}`" for each in engine.read)
    return rows


def context_for_reviewers(engine: Engine | None, domain: str) -> ReviewerContext:
    if not engine:
        return {"domain": domain}
    return {"engine": engine.name, "version": engine.version, "domain": domain}
