"""What a game project says about its engine and its review mode."""

import posixpath
import re
from typing import NamedTuple

from adrtui.formats import engine as engine_format
from adrtui.formats.engine import EngineReference
from adrtui.model.errors import BadConfig, Error
from adrtui.repository.repository import Repository
from adrtui.system.config import MODES
from adrtui.text.spans import scannable
from adrtui.text.yaml_tree import YamlError, parse

REFERENCES = "docs/engine-reference"


class Engine(NamedTuple):
    name: str
    folder: str = ""
    reference: EngineReference | None = None
    read: tuple[str, ...] = ()

    @property
    def version(self) -> str:
        return self.reference.version if self.reference else ""


def _setting(repository: Repository, table: str, key: str) -> str:
    text = repository.tree.read("project.yaml") or ""
    try:
        section = parse(scannable(text)).get(table)
    except YamlError as error:
        raise BadConfig(f"project.yaml is not valid YAML at {error.located(text)}. Correct it and try again.") from None
    value = section.value(key) if section else ""
    return "" if value.lower() in ("null", "~") or value.startswith("[") else value


def review_mode(repository: Repository) -> str:
    """The configured mode, or nothing."""
    try:
        stated = _setting(repository, "modes", "review_mode")
    except Error:
        if "review_mode" in repository.tree.read_or_empty("project.yaml"):
            raise
        stated = ""  # Some other tool's project.yaml.
    mode = (
        stated
        or repository.tree.read_or_empty("production/review-mode.txt").strip("\ufeff \r\n")
        or repository.config.review_mode
    ).lower()
    if mode and mode not in MODES:
        source = "project.yaml" if stated else "production/review-mode.txt"
        raise BadConfig(f"{source} gives the review mode “{mode[:40]}”. Use one of {', '.join(MODES)}.")
    return str(mode)


def engine_name(repository: Repository) -> str:
    if named := _setting(repository, "engine", "name"):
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
