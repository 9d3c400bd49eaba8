"""How new records look in one log: config first, then the log's own template and habits, then the style."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from adrtui.formats import learning
from adrtui.formats.dates import find_date, written_like
from adrtui.formats.record.document import Document
from adrtui.formats.record.facts import names_in, own_numbers
from adrtui.formats.record.placeholders import template_lines
from adrtui.formats.status import Wording
from adrtui.formats.vocabulary import normal, section_role
from adrtui.model.errors import BadConfig
from adrtui.model.messages import Message, Words
from adrtui.model.names import file_name, first_language, is_template, language_tag, section_path, stem_of
from adrtui.model.record import Record
from adrtui.model.style import Style
from adrtui.repository.discovery import is_one_file
from adrtui.repository.placing import home_for_new, home_of
from adrtui.repository.recognition import SourcedStyle, recognise
from adrtui.repository.snapshot import Snapshot
from adrtui.repository.styles import DEFAULT, load_style, style_names
from adrtui.text.markups import markup_of
from adrtui.text.plain import counted
from adrtui.text.spans import newline_of, splice

RECENT = 9
_STAND_INS = {"date": ("created", "updated", "verified"), "context": ("problem",), "dependencies": ("depends_on",)}


class Template(NamedTuple):
    text: str
    suffix: str
    source: Words
    path: str = ""
    """Where it is one of the repository's files."""
    learned: bool = False


class Conventions:
    """What is learned about one log. Each part is worked out when it is first needed."""

    def __init__(self, snapshot: Snapshot, folder: str, style: str = "") -> None:
        self.snapshot, self.folder = snapshot, folder
        self.chosen = style or snapshot.config.style or ("subsystem" if snapshot.settings.index_file else "")
        if is_one_file(snapshot.tree, folder):
            self.chosen = ""  # A style lays out whole files.
        self._chosen_by = "--style" if style else snapshot.config.sources.get("style", "ARCH_INDEX")

    @cached_property
    def records(self) -> list[Record]:
        return self.snapshot.records_in(self.folder)

    @cached_property
    def is_one_file(self) -> bool:
        """Whether the records are the sections of one file, whose path is then `folder`."""
        return is_one_file(self.snapshot.tree, self.folder)

    @cached_property
    def originals(self) -> list[Record]:
        """Each record once, in its first language."""
        if not any(language_tag(each.path) for each in self.records[-20:]):
            return self.records
        log = self.snapshot.log
        return [
            record
            for record in self.records
            if record == min([record, *log.translations_of(record)], key=lambda it: (first_language(it.path), it.path))
        ]

    @cached_property
    def home(self) -> str:
        """The folder in which a new record goes."""
        if self.is_one_file:
            return posixpath.dirname(self.folder) or "."
        return home_for_new(self.snapshot, self.folder)

    @cached_property
    def _newest(self) -> list[Record]:
        """Newest first, from the log's own folder if it has any there."""
        numbered = [each for each in self.originals if each.number is not None]
        dated = [each for each in self.originals if each.number is None and file_name(each.path).dated]
        records = numbered if len(numbered) * 2 >= len(self.originals) else dated or self.originals
        # A team that has changed from numbers to dates goes on as it does now.
        if numbered and len(dated) > 2 and (dated[-3].date or "") > (numbered[-1].date or "9"):
            records = dated
        beside = [each for each in records[-400:] if home_of(each) == self.home]
        return [each for each in reversed(beside or records[-400:]) if each.readable]

    @cached_property
    def recent(self) -> list[Document]:
        """The newest records that have the log's usual form, newest first."""
        documents = (self.snapshot.document_or_empty(each.path) for each in self._newest[:RECENT])
        return learning.typical([each for each in documents if each.title or each.fields])

    @cached_property
    def recognised(self) -> SourcedStyle | None:
        """The style that the log's files show."""
        if self.is_one_file:
            return None
        newest_name = self._newest[0].name if self._newest else ""
        return recognise(self.snapshot, self.folder, newest_name, self.recent)

    @cached_property
    def style_and_source(self) -> SourcedStyle:
        """The style of new records: the chosen one, or else the log's own, or else one for a log with no records."""
        tree = self.snapshot.tree
        if self.chosen:
            return SourcedStyle(load_style(tree, self.chosen), self._chosen_by)
        if self.recognised:
            return self.recognised
        if not self.records:
            if name := self.snapshot.settings.style:
                return SourcedStyle(load_style(tree, name), "ADR_STYLE")
            for style in (load_style(tree, name) for name in style_names(tree)):
                if style.pointer == self.snapshot.found.by:
                    return SourcedStyle(style, style.pointer)
        return SourcedStyle(load_style(tree, DEFAULT), "the default")

    @property
    def style(self) -> Style:
        return self.style_and_source.style

    @property
    def follows_the_log(self) -> bool:
        """Not when the user chose another style than the log has."""
        return not self.chosen or bool(self.recognised and self.recognised.style.name == self.style.name)

    @property
    def steps(self) -> tuple[str, ...]:
        """What the style and the config add to the flows."""
        return (*self.style.steps, *self.snapshot.config.steps)

    @property
    def needs_owner_review(self) -> bool:
        """Whether new records and relations are marked as unreviewed until they are accepted."""
        return "owner-review" in self.steps

    @cached_property
    def chosen_template(self) -> Template | None:
        """One that somebody named, which is filled word for word."""
        if self.is_one_file:
            return None
        snapshot = self.snapshot
        named = snapshot.settings.template or snapshot.config.template
        if named and not snapshot.tree.exists(named):
            raise BadConfig(
                Message("The template {named:path} was not found. Correct ADR_TEMPLATE or `template`.", named=named)
            )
        paths = [named, f"{self.folder}/templates/template.md" if self.follows_the_log else ""]
        if self.chosen or self.style.fixed_sections:
            paths += [each.replace("{log}", self.folder) for each in self.style.project_templates]
        return self._first_template(paths)

    @cached_property
    def found_template(self) -> Template | None:
        """One that lies in the log. Its authors copy it and delete the instructions, so it is never copied whole."""
        folders = (self.folder, f"{self.folder}/templates") if self.follows_the_log else ()
        found = (path for folder in folders for path in sorted(self.snapshot.pages_beside(folder), key=len))
        return self._first_template(filter(is_template, found))

    def _first_template(self, paths: Iterable[str]) -> Template | None:
        tree = self.snapshot.tree
        for path in map(posixpath.normpath, filter(None, paths)):
            if tree.exists(path) and (text := tree.read(path)):
                return Template(
                    text.removeprefix("\ufeff"), markup_of(path).suffix, Message("{path:path}", path=path), path
                )
        return None

    @cached_property
    def template(self) -> Template:
        """What a new record is made from: a chosen template, the style's, or a skeleton of the recent records."""
        if self.chosen_template:
            return self.chosen_template
        style, found = self.style, self.found_template
        newline = learning.usual(newline_of(each.text) for each in self.recent) or "\n"
        shipped = Document(f"template{style.suffix}", style.template)
        is_alike = sum(_shape(each) == _shape(shipped) for each in self.recent) * 2 > len(self.recent)
        is_wanted = self.chosen and not found and (is_alike or style.fixed_sections)
        if is_wanted or not self.follows_the_log or not (self.recent or found):
            return Template(style.template.replace("\n", newline), style.suffix, f"the {style.name} style")
        from adrtui.formats.skeleton import Skeleton

        own = Document(found.path, found.text) if found else None
        source: Words
        models, source = self.recent, f"the last {counted(len(self.recent), 'record')}"
        if own and found and (not models or (len(models) == 1 and not _is_made_from(models[0], own))):
            models, source = [own], found.source
        elif style.fixed_sections and models[0].markup is shipped.markup and not self._has_the_styles_sections():
            models, own, source = [shipped], shipped, f"the {style.name} style"
        text = Skeleton(models, own).text().replace("\r", "").replace("\n", newline)
        return Template(text, models[0].markup.suffix, source, learned=True)

    def _has_the_styles_sections(self) -> bool:
        names = [names_in(each) for each in self.recent]
        spellings = self.required_spellings.values()
        return all(sum(not each.isdisjoint(spelled) for each in names) * 2 > len(names) for spelled in spellings)

    @cached_property
    def template_lines(self) -> frozenset[str]:
        """The lines that come from a template, and so are nobody's own words."""
        own = self.chosen_template or self.found_template
        return template_lines(self.style.template + (own.text if own else ""))

    @property
    def today(self) -> str:
        """In the spelling of the log's dates, unless the user has spelled it."""
        return self.snapshot.settings.date or self.spelled(self.snapshot.iso_today)

    def spelled(self, day: str) -> str:
        """An ISO date in the spelling of the log's dates."""
        dates = (field.value for each in self.recent if (field := each.field("date")))
        return learning.usual(written_like(day, each) for each in dates) or day

    def path_for(self, number: int, slug: str, day: str, also_that_day: int = 0) -> str:
        """The path of a new record. `also_that_day` counts other new ones, for a log that counts each day's."""
        naming = self.naming
        if "/" in naming.prefix:
            raise BadConfig(
                f"The prefix {naming.prefix} would lead out of the log. Correct it in the config or the style."
            )
        count = 1 + also_that_day
        if naming.day_counter:
            rests = (name.rest for each in self.records if (name := file_name(each.path)).dated == naming.stamp(day))
            count += max((int(found[0]) for rest in rests if (found := re.match(r"\d{1,2}", rest[1:]))), default=0)
        file = naming.file(number, slug, day, count, self.snapshot.clock)
        if self.is_one_file:
            return section_path(self.folder, stem_of(file))
        return posixpath.normpath(f"{self.home}/{file}")

    @cached_property
    def next_heading_number(self) -> int:
        """For a log that names its files by date, and still numbers its headings."""
        numbers = (int(digits) for each in self.recent for _, digits, _ in own_numbers(each))
        return max(numbers, default=0) + 1

    @cached_property
    def naming(self) -> learning.Naming:
        """How the log's files are named, with whatever the config says instead."""
        style, config = self.style, self.snapshot.config
        naming = learning.learn_naming(
            [each.path for each in self._newest[:30]] or [each.path for each in self.records]
        )
        naming = naming or learning.Naming(style.prefix, style.width, style.suffix)
        if markup_of(naming.suffix).suffix != self.template.suffix:
            naming = naming._replace(suffix=self.template.suffix)
        if config.prefix is not None:
            naming = naming._replace(prefix=config.prefix)
        if config.width is not None:
            naming = naming._replace(width=config.width)
        return naming

    @cached_property
    def heading(self) -> str | None:
        """What stands before a new record's title, with its number as zeros. None leaves it to the template."""
        return self.heading_on(self.snapshot.iso_today)

    @property
    def has_own_heading(self) -> bool:
        """Whether a chosen template words the heading, in place of the log's habit."""
        return bool(self.chosen_template) and self.snapshot.config.heading is None

    def heading_on(self, iso: str) -> str | None:
        """The same for a record of any day, since a one-file log may have dates in its headings."""
        if self.snapshot.config.heading is not None:
            return self.snapshot.config.heading
        learned = learning.learn_heading(self.recent) if self.follows_the_log else None
        if not self.is_one_file:
            return learned
        if learned and (day := find_date(learned)):
            return splice(learned, [day.span.replaced(written_like(iso, day.span.of(learned)) or iso)])
        if not learned and self.naming.dated not in ("", "-"):
            return f"{iso}: "  # The other headings are a date and nothing else.
        return learned

    @cached_property
    def status_model(self) -> Document:
        """A record, or else the template, that shows where this log states a status."""
        stating = (each for each in self.recent if learning.status_form(each))
        return next(stating, None) or Document(f"template{self.style.suffix}", self.style.template)

    @cached_property
    def wording(self) -> Wording:
        """The words and marks that the log uses for each status."""
        language = learning.usual(each.language for each in self.recent) or ""
        return learning.learn_wording(self.records[-200:], language)

    @cached_property
    def required_sections(self) -> dict[str, str]:
        """Each with its severity. In a log of no known style, what its recent records all have."""
        if (configured := self.snapshot.config.check_required_sections) is not None:
            return {"Status": "BLOCKING"} | dict.fromkeys(configured, "MEDIUM")
        if self.chosen or self.recognised or not self.recent:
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
    def keeps_dates(self) -> bool:
        """Whether the style requires a date, or most recent records have a field for one."""
        required = (self.chosen or self.recognised) and "date" in map(section_role, self.style.sections)
        dated = sum(any(map(each.field, ("date", "created"))) for each in self.recent)
        return bool(required) or dated * 2 > len(self.recent)

    @property
    def demands_sections(self) -> bool:
        """Whether somebody asked for those sections, so that a settled record needs them too."""
        return bool(self.chosen) or self.snapshot.config.check_required_sections is not None

    @cached_property
    def required_spellings(self) -> dict[str, tuple[str, ...]]:
        """Each required section with what counts as it: its name, its role, and the roles that stand in for that."""
        roles = {name: section_role(name) or normal(name) for name in self.required_sections}
        return {name: (normal(name), role, *_STAND_INS.get(role, ())) for name, role in roles.items()}


def _is_made_from(record: Document, template: Document) -> bool:
    """A first record is often the one that a tool wrote, in another form than the team's template."""
    headings = {normal(each.text) for each in record.main_sections}
    return len(headings & {normal(each.text) for each in template.sections}) * 2 > len(headings)


def _shape(document: Document) -> tuple[str, str, list[str]]:
    return document.markup.name, learning.status_form(document), [normal(each.text) for each in document.main_sections]
