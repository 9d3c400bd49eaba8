"""A convention for records, as data. Each is a folder with a style.toml."""

from collections.abc import Mapping
from typing import NamedTuple

STEPS = ("proportionality", "pugh", "relations", "owner-review", "engine", "gdd", "dependencies", "subsystems")
"""What a style or the config can add to the flows."""


class Style(NamedTuple):
    name: str
    template: str
    """The template's text."""
    folder: str = "docs/decisions"
    prefix: str = ""
    width: int = 4
    suffix: str = ".md"
    ascii_slug: bool = False
    sections: Mapping[str, str] = {}
    """Required sections, each with its severity in a retrofit."""
    hints: Mapping[str, str] = {}
    recognised_by: tuple[tuple[str, ...], ...] = ()
    """A record is of this style if it has all the sections or keys of one group."""
    recognised_by_file: str = ""
    recognised_by_files: tuple[str, ...] = ()
    """A repository that has all of these is of this style, wherever its log is."""
    project_templates: tuple[str, ...] = ()
    """Where a repository keeps its own template for this style; `{log}` is the log's folder."""
    fixed_sections: bool = False
    """Whether new records get the template's sections even where their neighbours have others."""
    steps: tuple[str, ...] = ()
    pointer: str = ""
    """A file that `init` writes to name the log's folder, for other tools."""
    index_file: str = ""
    index_section: str = ""
    validator: str = ""
    path_registry: str = ""
    events: str = ""
    risks: str = "risks"
    risk_template: str = ""
    project_risk_templates: tuple[str, ...] = ()
    """Where a repository keeps its own template for risks."""
