"""Settings from the user's config file and the repository's, and which of the two each came from."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

from adrtui.model.errors import BadConfig
from adrtui.system.files import Files, read_text
from adrtui.system.user_dirs import user_folder

CONFIG_FILE = ".adr.toml"
STEPS = ("proportionality", "pugh", "relations", "owner-review", "engine", "gdd", "subsystems")
MODES = ("full", "lean", "solo")

# Each key, with its type and default. docs/configuration.md says what they do.
KEYS: dict[str, tuple[type | tuple[type, ...], Any]] = {
    "dir": (str, ""),
    "style": (str, ""),
    "template": (str, ""),
    "prefix": (str, None),
    "width": (int, None),
    "heading": (str, None),
    "default_status": (str, ""),
    "owner": (str, ""),
    "steps": (list, []),
    "index": ((str, bool), ""),
    "index_command": (list, []),
    "stories": (str, "production/epics/*/story-*.md"),
    "gdds": (str, "design/gdd/**/*.md"),
    "registry": (str, "docs/registry/architecture.yaml"),
    "risks": (str, ""),
    "validator": (list, []),
    "path_registry": (str, ""),
    "claim": (bool, False),
    "remote": (str, ""),
    "timeout": (int, 60),
    "editor": (str, ""),
    "review.mode": (str, ""),
    "review.specialist": (list, []),
    "review.director": (list, []),
    "check.required_sections": (list, None),
}
_CHOICES = {
    "review.mode": MODES,
    "steps": STEPS,
    "default_status": ("draft", "proposed", "accepted", "rejected", "deprecated", "superseded"),
}
_SEVERITY = "check.severity."
_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list of texts"}


def parse_toml(text: str, path: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise BadConfig(f"{path} is not valid TOML: {error}. Correct it and try again.") from None


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and prefix.count(".") < 5:
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def repository_table(files: Files) -> tuple[str, dict[str, Any]]:
    if (text := files.read(CONFIG_FILE)) is not None:
        return CONFIG_FILE, parse_toml(text, CONFIG_FILE)
    if "tool.adr" in (text := files.read_or_empty("pyproject.toml")):
        tool = parse_toml(text, "pyproject.toml").get("tool")
        if isinstance(tool, dict) and isinstance(tool.get("adr"), dict):
            return "pyproject.toml", tool["adr"]
    return "", {}


class Config:
    def __init__(self, files: Files) -> None:
        self.values: dict[str, Any] = {}
        self.sources: dict[str, str] = {}
        self.warnings: list[str] = []
        self.user_file = os.path.join(user_folder("CONFIG"), "config.toml")
        if text := read_text(self.user_file, self.user_file):
            self._take(self.user_file, parse_toml(text, self.user_file))
        self.file, table = repository_table(files)
        self._take(self.file, table)

    def __getitem__(self, key: str) -> Any:
        return self.values.get(key, KEYS[key][1])

    def from_repository(self, key: str) -> bool:
        return self.sources.get(key, self.user_file) != self.user_file

    @property
    def severities(self) -> dict[str, str]:
        return {key.removeprefix(_SEVERITY): value for key, value in self.values.items() if key.startswith(_SEVERITY)}

    def _take(self, source: str, table: Mapping[str, Any]) -> None:
        for written, value in flattened(table):
            key = written.lower() if written.lower().startswith(_SEVERITY) else written.lower().replace("-", "_")
            if key == "editor" and source != self.user_file:
                self.warnings.append(f"{source}: a repository cannot name an editor, so it is ignored. Set EDITOR.")
            elif key in KEYS or key.removeprefix(_SEVERITY) in _rules(key):
                self.values[key], self.sources[key] = _checked(source, key, value), source
            else:
                from adrtui.text.plain import did_you_mean

                known = [*KEYS, *(_SEVERITY + rule for rule in _rules(_SEVERITY))]
                self.warnings.append(f"{source}: unknown key “{written}” is ignored.{did_you_mean(key, known)}")


def _rules(key: str) -> Mapping[str, object]:
    from adrtui.model.findings import RULES

    return RULES if key.startswith(_SEVERITY) else {}


def _checked(source: str, key: str, value: Any) -> Any:
    kinds = KEYS[key][0] if key in KEYS else str
    kinds = kinds if isinstance(kinds, tuple) else (kinds,)
    if kinds == (list,) and isinstance(value, str) and " " not in value:
        value = [value]
    texts = value if isinstance(value, list) else ([value] if isinstance(value, str) else [])
    if type(value) not in kinds or not all(isinstance(each, str) and "\0" not in each for each in texts):
        raise BadConfig(f"{source}: “{key}” must be {' or '.join(_NAMES[kind] for kind in kinds)}. Correct it there.")
    if kinds == (int,) and not 0 < value <= (6 if key == "width" else 86400):
        raise BadConfig(f"{source}: “{key}” cannot be {value}. Give a small positive number.")
    allowed = _CHOICES.get(key, ("error", "warning", "off") if key not in KEYS else ())
    if wrong := [each for each in texts if allowed and each.lower() not in allowed]:
        raise BadConfig(f"{source}: “{wrong[0]}” is not a value of “{key}”. Use one of {', '.join(allowed)}.")
    if allowed or key == "style":
        return [each.lower() for each in value] if isinstance(value, list) else value.lower()
    return value
