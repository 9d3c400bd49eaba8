"""The config: the repository's file over the user's own, as one typed value that knows where each key came from."""

import posixpath
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from adrtui.model.errors import BadConfig
from adrtui.model.record import Status
from adrtui.model.style import STEPS
from adrtui.system.settings import Settings
from adrtui.system.trees.tree import Tree
from adrtui.text.plain import did_you_mean

CONFIG_FILE = ".adr.toml"
MODES = ("full", "lean", "solo")


class Config(NamedTuple):
    """docs/configuration.md says what each key does."""

    dir: str = ""
    style: str = ""
    template: str = ""
    prefix: str | None = None
    width: int | None = None
    heading: str | None = None
    default_status: str = ""
    owner: str = ""
    steps: tuple[str, ...] = ()
    index_file: str | bool = ""
    """The key `index`. A tuple has a method of that name."""
    index_command: tuple[str, ...] = ()
    stories: str = "production/epics/*/story-*.md"
    gdds: str = "design/gdd/**/*.md"
    registry: str = "docs/registry/architecture.yaml"
    risks: str = ""
    validator: tuple[str, ...] = ()
    path_registry: str = ""
    claim: bool = False
    remote: str = ""
    timeout: int = 60
    editor: str = ""
    review_mode: str = ""
    review_specialist: tuple[str, ...] = ()
    review_director: tuple[str, ...] = ()
    check_code: bool = False
    check_required_sections: tuple[str, ...] | None = None
    severities: Mapping[str, str] = {}
    """The `check.severity` table, by rule."""
    file: str = ""
    """The repository's config file, if it has one."""
    sources: Mapping[str, str] = {}
    """The file that set each key, by the key as it is written."""
    warnings: tuple[str, ...] = ()

    def from_repository(self, key: str) -> bool:
        """Whether the repository set this key, so that a command in it needs the user's trust."""
        return bool(self.file) and self.sources.get(key) == self.file

    def value_of(self, key: str) -> object:
        """The value of a key as it is written in a config file."""
        if key.startswith(_SEVERITY):
            return self.severities[key.removeprefix(_SEVERITY)]
        return getattr(self, _field_of(key))


class _Kind(NamedTuple):
    """What a key may hold."""

    types: tuple[type, ...]
    description: str
    choices: tuple[str, ...] = ()
    highest: int = 0


_TEXT = _Kind((str,), "text")
_TEXTS = _Kind((list,), "a list of texts")
_SEVERITY = "check.severity."
KEYS = {
    "dir": _TEXT,
    "style": _TEXT,
    "template": _TEXT,
    "prefix": _TEXT,
    "width": _Kind((int,), "a whole number", highest=6),
    "heading": _TEXT,
    "default_status": _TEXT._replace(choices=tuple(each.value for each in Status if each is not Status.OTHER)),
    "owner": _TEXT,
    "steps": _TEXTS._replace(choices=STEPS),
    "index": _Kind((str, bool), "text or true or false"),
    "index_command": _TEXTS,
    "stories": _TEXT,
    "gdds": _TEXT,
    "registry": _TEXT,
    "risks": _TEXT,
    "validator": _TEXTS,
    "path_registry": _TEXT,
    "claim": _Kind((bool,), "true or false"),
    "remote": _TEXT,
    "timeout": _Kind((int,), "a whole number", highest=86400),
    "editor": _TEXT,
    "review.mode": _TEXT._replace(choices=MODES),
    "review.specialist": _TEXTS,
    "review.director": _TEXTS,
    "check.code": _Kind((bool,), "true or false"),
    "check.required_sections": _TEXTS,
}


def parse_toml(text: str, path: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise BadConfig(f"{path} is not valid TOML: {error}. Correct it and try again.") from None


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value of nested tables under its dotted key."""
    for key, value in table.items():
        if isinstance(value, dict) and prefix.count(".") < 5:
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def repository_table(tree: Tree, folder: str = ".") -> tuple[str, dict[str, Any]]:
    """The name of the config file in a folder, and adr's table in it. Both are empty where there is none."""
    if (text := tree.read(posixpath.normpath(f"{folder}/{CONFIG_FILE}"))) is not None:
        return CONFIG_FILE, parse_toml(text, CONFIG_FILE)
    if "tool.adr" in (text := tree.read_or_empty(posixpath.normpath(f"{folder}/pyproject.toml"))):
        tool = parse_toml(text, "pyproject.toml").get("tool")
        if isinstance(tool, dict) and isinstance(tool.get("adr"), dict):
            return "pyproject.toml", tool["adr"]
    return "", {}


def read_config(tree: Tree, settings: Settings) -> Config:
    """The config that holds in a tree. A wrong value is an error, and an unknown key a warning."""
    user_file = settings.user_dirs.config_file
    user_table = parse_toml(settings.user_config, user_file) if settings.user_config else {}
    file, table = repository_table(tree)
    if not user_table and not table:
        return Config(file=file)
    from adrtui.model.findings import ERROR, OFF, RULES, WARNING

    values: dict[str, Any] = {}
    severities, sources, warnings = {}, {}, []
    for source, entries in ((user_file, user_table), (file, table)):
        for written, value in flattened(entries):
            key = written.lower()
            if key.startswith(_SEVERITY) and key.removeprefix(_SEVERITY) in RULES:
                kind = _TEXT._replace(choices=(ERROR, WARNING, OFF))
                severities[key.removeprefix(_SEVERITY)] = _checked(source, key, value, kind)
                sources[key] = source
            elif key == "editor" and source != user_file:
                warnings.append(f"{source}: a repository cannot name an editor, so it is ignored. Set EDITOR.")
            elif (key := key.replace("-", "_")) in KEYS:
                values[_field_of(key)] = _checked(source, key, value, KEYS[key])
                sources[key] = source
            else:
                known = [*KEYS, *(_SEVERITY + rule for rule in RULES)]
                warnings.append(f"{source}: unknown key “{written}” is ignored.{did_you_mean(key, known)}")
    return Config(**values, severities=severities, file=file, sources=sources, warnings=tuple(warnings))


def _field_of(key: str) -> str:
    return "index_file" if key == "index" else key.replace(".", "_")


def _checked(source: str, key: str, value: Any, kind: _Kind) -> Any:
    if kind.types == (list,) and isinstance(value, str) and " " not in value:
        value = [value]
    if type(value) not in kind.types:
        raise BadConfig(f"{source}: “{key}” must be {kind.description}. Correct it there.")
    if isinstance(value, list):
        return tuple(_checked_text(source, key, each, kind) for each in value)
    if isinstance(value, str):
        return _checked_text(source, key, value, kind)
    if kind.highest and not 0 < value <= kind.highest:
        raise BadConfig(f"{source}: “{key}” cannot be {value}. Give a small positive number.")
    return value


def _checked_text(source: str, key: str, text: object, kind: _Kind) -> str:
    if not isinstance(text, str) or "\0" in text:
        raise BadConfig(f"{source}: “{key}” must be {kind.description}. Correct it there.")
    if kind.choices and text.lower() not in kind.choices:
        raise BadConfig(f"{source}: “{text}” is not a value of “{key}”. Use one of {', '.join(kind.choices)}.")
    return text.lower() if kind.choices or key == "style" else text
