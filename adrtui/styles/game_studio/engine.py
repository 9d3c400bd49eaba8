"""Which engine a game project uses, and what its reference says."""

import posixpath
import re
from typing import NamedTuple

from adrtui.checks.outside_reviewers import ReviewerContext
from adrtui.repository.repository import Repository
from adrtui.repository.review_mode import project_setting
from adrtui.styles.game_studio import reference as engine_format
from adrtui.styles.game_studio.reference import EngineReference

REFERENCES = "docs/engine-reference"


class Engine(NamedTuple):
    name: str
    folder: str = ""
    reference: EngineReference | None = None
    read: tuple[str, ...] = ()

    @property
    def version(self) -> str:
        return self.reference.version if self.reference else ""


def engine_name(repository: Repository) -> str:
    if named := project_setting(repository, "engine", "name"):
        return named
    pages = [".claude/docs/technical-preferences.md", *(each.path for each in reversed(repository.log.records[-30:]))]
    return next(
        filter(None, (engine_format.engine_named_in(repository.tree.read_or_empty(page)) for page in pages)), ""
    )


def load_engine(repository: Repository, name: str) -> Engine:
    files, word = repository.tree, re.split(r"[^a-z]", name.lower())[0]
    known = files.names_in(REFERENCES)
    folder = f"{REFERENCES}/{next((each for each in known if each.lower() in (name.lower(), word)), word)}"
    pages = {each.lower(): f"{folder}/{each}" for each in files.names_in(folder)} if word else {}
    paths = [pages.get(each) for each in ("version.md", "breaking-changes.md", "deprecated-apis.md")]
    if not any(paths):
        return Engine(name, folder)
    version, changes, deprecated = (path and files.read(path) for path in paths)
    reference = EngineReference(
        *engine_format.read_version(version or ""),
        engine_format.read_changes(changes or ""),
        None if deprecated is None else engine_format.read_deprecations(deprecated),
        tuple(posixpath.splitext(each)[0] for each in files.names_in(f"{folder}/modules")),
    )
    return Engine(name, folder, reference, tuple(filter(None, paths)))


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
