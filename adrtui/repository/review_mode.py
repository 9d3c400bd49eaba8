"""How much review a repository asks for. Game projects state it in files of their own."""

from adrtui.model.errors import BadConfig, Error
from adrtui.repository.repository import Repository
from adrtui.system.config import MODES
from adrtui.text.spans import scannable
from adrtui.text.yaml_tree import YamlError, parse


def project_setting(repository: Repository, table: str, key: str) -> str:
    """A value of `project.yaml`, or nothing."""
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
        stated = project_setting(repository, "modes", "review_mode")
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
