"""How new records look in one log: config first, then the log's own template and habits, then the style."""

import os
import posixpath
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from adrtui.formats import habits
from adrtui.formats.record.document import Document
from adrtui.formats.record.facts import names_in
from adrtui.formats.record.placeholders import template_lines
from adrtui.formats.status import Wording
from adrtui.formats.vocabulary import normal, section_role
from adrtui.model.errors import Refused
from adrtui.model.names import is_template
from adrtui.model.record import Record
from adrtui.model.style import Style
from adrtui.project.styles import DEFAULT, load_style, style_names
from adrtui.text.markups import markup_of
from adrtui.text.spans import newline_of

if TYPE_CHECKING:
    from adrtui.project.project import Project

RECENT = 9
_STAND_INS = {"date": ("created", "updated", "verified"), "context": ("problem",), "dependencies": ("depends_on",)}


class Template(NamedTuple):
    text: str
    suffix: str
    source: str
    path: str = ""
    """Where it is a file of the project's."""


class Conventions:
    def __init__(self, project: "Project", folder: str, style: str = "") -> None:
        self.project, self.folder = project, folder
        self.chosen = style or project.config["style"] or ("subsystem" if os.environ.get("ARCH_INDEX") else "")
        self._chosen_by = "--style" if style else project.config.sources.get("style", "ARCH_INDEX")

    @cached_property
    def records(self) -> list[Record]:
        log = self.project.log
        return (
            log.records
            if len(log.folders) < 2
            else [each for each in log.records if log.folder_of(each.path) == self.folder]
        )

    @cached_property
    def home(self) -> str:
        """Where a new record goes: the log's folder, or the subfolder with its own series that the user stands in."""
        here = self.project.files.relative(self.project.cwd)
        return (
            here
            if here != self.folder and any(each.series and each.folder == here for each in self.records)
            else self.folder
        )

    @cached_property
    def _newest(self) -> list[Record]:
        """Newest first, from the log's own folder if it has any there."""
        named = [each for each in self.records if each.number is not None]
        records = named[-400:] if len(named) * 2 > len(self.records) else self.records[-400:]
        beside = [each for each in records if (each.folder or ".") == self.home]
        return [each for each in reversed(beside or records) if each.readable]

    @cached_property
    def recent(self) -> list[Document]:
        documents = (Document(each.path, self.project.files.skim(each.path)) for each in self._newest[:RECENT])
        return habits.typical([each for each in documents if each.title or each.fields])

    @cached_property
    def recognised(self) -> tuple[Style | None, str]:
        """The style that the log's files show, and how."""
        files = self.project.files
        styles = [load_style(files, name) for name in style_names(files)]
        for style in styles:
            at_home = self.folder in ("", style.folder) and all(
                each.name.startswith(style.prefix) for each in self._newest[:1]
            )
            if at_home and style.recognised_by_file and files.exists(style.recognised_by_file):
                return style, style.recognised_by_file
        # A style's own headings say more than headings that only mean the same, as a translation's do.
        literal = [{normal(heading.text) for heading in each.sections} for each in self.recent]
        names = [names_in(each) | {each.markup.suffix} for each in self.recent]

        def fit(style: Style) -> int:
            groups = [{each if each[:1] == "." else normal(each) for each in group} for group in style.recognised_by]
            votes = [
                max((len(group) + 5 * (group <= written) for group in groups if group <= meant), default=0)
                for written, meant in zip(literal, names, strict=True)
            ]
            return max(votes) + 20 * style.fixed_sections if sum(map(bool, votes)) * 2 >= len(names) > 0 else 0

        best = max(styles, key=fit)
        return (best, "its records' sections") if fit(best) else (None, "")

    @cached_property
    def style_and_source(self) -> tuple[Style, str]:
        files = self.project.files
        if self.chosen:
            return load_style(files, self.chosen), self._chosen_by
        if style := self.recognised[0]:
            return style, self.recognised[1]
        if not self.records and (name := os.environ.get("ADR_STYLE")):
            return load_style(files, name), "ADR_STYLE"
        styles = (load_style(files, name) for name in style_names(files))
        pointed = next((each for each in styles if not self.records and each.pointer == self.project.found_by), None)
        return (pointed, pointed.pointer) if pointed else (load_style(files, DEFAULT), "the default")

    @property
    def style(self) -> Style:
        return self.style_and_source[0]

    @property
    def follows_the_log(self) -> bool:
        """Not when the user chose another style than the log has."""
        recognised = self.chosen and self.recognised[0]
        return not self.chosen or bool(recognised and recognised.name == self.style.name)

    def has_step(self, step: str) -> bool:
        return step in self.style.steps or step in self.project.config["steps"]

    @cached_property
    def own_template(self) -> Template | None:
        project = self.project
        named = project.from_environment("ADR_TEMPLATE") or project.config["template"]
        if named and not project.files.exists(named):
            raise Refused(f"The template {project.shown(named)} was not found. Correct ADR_TEMPLATE or `template`.")
        paths = [
            named,
            *(posixpath.normpath(each.replace("{log}", self.folder)) for each in self.style.project_templates),
        ]
        if self.follows_the_log:
            for folder in (f"{self.folder}/templates", self.folder):
                paths += sorted(filter(is_template, project.pages_beside(folder)), key=len)
        for path in paths:
            if path and project.files.exists(path) and (text := project.files.read(path)):
                return Template(text.removeprefix("\ufeff"), markup_of(path).suffix, project.shown(path), path)
        return None

    @cached_property
    def template(self) -> Template:
        style = self.style
        newline = habits.usual(newline_of(each.text) for each in self.recent) or "\n"
        shipped = Template(style.template.replace("\n", newline), style.suffix, f"the {style.name} style")
        if self.own_template or not self.recent or not self.follows_the_log:
            return self.own_template or shipped
        fallback = Document(f"template{style.suffix}", style.template)
        same = [each for each in self.recent if _shape(each) == _shape(fallback)]
        if len(same) * 2 > len(self.recent) or (style.fixed_sections and self.recent[0].markup is fallback.markup):
            return shipped
        from adrtui.formats.skeleton import skeleton

        return Template(
            skeleton(self.recent, fallback).replace("\r", "").replace("\n", newline),
            self.recent[0].markup.suffix,
            f"the last {len(self.recent)} records",
        )

    @cached_property
    def template_lines(self) -> frozenset[str]:
        return template_lines(self.style.template + (self.own_template.text if self.own_template else ""))

    @cached_property
    def naming(self) -> habits.Naming:
        style, config = self.style, self.project.config
        naming = habits.learn_naming([each.path for each in self._newest[:30]] or [each.path for each in self.records])
        naming = naming or habits.Naming(style.prefix, style.width, style.suffix)
        if markup_of(naming.suffix).suffix != self.template.suffix:
            naming = naming._replace(suffix=self.template.suffix)
        return naming._replace(**{key: config[key] for key in ("prefix", "width") if config[key] is not None})

    @cached_property
    def heading(self) -> str | None:
        configured: str | None = self.project.config["heading"]
        return (
            configured
            if configured is not None
            else habits.learn_heading(self.recent)
            if self.follows_the_log
            else None
        )

    @cached_property
    def status_model(self) -> Document:
        """A record, or else the template, that shows where this log states a status."""
        stating = (each for each in self.recent if habits.status_form(each))
        return next(stating, None) or Document(f"template{self.style.suffix}", self.style.template)

    @cached_property
    def wording(self) -> Wording:
        language = habits.usual(each.language for each in self.recent) or ""
        return habits.learn_wording(self.records[-200:], language)

    @cached_property
    def required_sections(self) -> dict[str, str]:
        """Each with its severity. In a log of no known style, what its recent records all have."""
        if (configured := self.project.config["check.required_sections"]) is not None:
            return {"Status": "BLOCKING"} | dict.fromkeys(configured, "MEDIUM")
        if self.chosen or self.recognised[0] or not self.recent:
            return dict(self.style.sections)
        everywhere = set.intersection(*(set(each.roles) for each in self.recent)) & {
            "context",
            "decision",
            "consequences",
        }
        model = self.recent[0]
        names = {role: each.text for each, role in zip(model.sections, model.roles, strict=True) if role in everywhere}
        return {"Status": "BLOCKING"} | dict.fromkeys(names.values(), "MEDIUM")

    @cached_property
    def required_spellings(self) -> dict[str, tuple[str, ...]]:
        """Each required section with what counts as it: its name, its role, and the roles that stand in for that."""
        roles = {name: section_role(name) or normal(name) for name in self.required_sections}
        return {name: (normal(name), role, *_STAND_INS.get(role, ())) for name, role in roles.items()}


def _shape(document: Document) -> tuple[str, str, list[str]]:
    return document.markup.name, habits.status_form(document), [normal(each.text) for each in document.main_sections]
