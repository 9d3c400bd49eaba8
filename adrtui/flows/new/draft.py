"""The record's text, from its template and the user's words. The rest stays visibly a placeholder."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import dropwhile

from adrtui.flows.new.proposal import Proposal
from adrtui.flows.scope import with_scope
from adrtui.formats.record import edits, linking
from adrtui.formats.record.document import Document
from adrtui.formats.record.facts import BROWNFIELD
from adrtui.formats.record.fields import labelled_fields
from adrtui.formats.record.placeholders import own_words, template_lines
from adrtui.formats.record.stance_notes import takes_note
from adrtui.formats.template import Values, fill
from adrtui.formats.vocabulary import LANGUAGES, SECTIONS, normal, section_role, word_for
from adrtui.model.errors import Misused, Unsupported
from adrtui.model.messages import advice
from adrtui.model.names import file_of, is_section, slug, without_accents
from adrtui.text import yaml_edits
from adrtui.text.outline import Heading
from adrtui.text.plain import one_line
from adrtui.text.spans import Span, Splice, insert, line_end, splice

_ORDER = ("context", "drivers", "alternatives", "consequences", "links")
"""Where a section goes that the log's records do not have: before the first that comes later here."""
_LIKE_CONSEQUENCES = ("impact", "impacts", "effects", "ramifications", "trade offs", "tradeoffs", "outcomes")


def slug_of(proposal: Proposal) -> str:
    """The words of the record's file name."""
    conventions, chosen = proposal.conventions, proposal.options.slug
    if name := slug(chosen or proposal.title, conventions.style.ascii_slug):
        return without_accents(name) if conventions.naming.ascii_words and not chosen else name
    raise Unsupported(
        advice(
            f"“{proposal.title}” leaves nothing to name the file with. Give a name with --slug.",
            "That title leaves nothing to name the file with. Put a word into it.",
        )
    )


def path_of(proposal: Proposal) -> str:
    return proposal.conventions.path_for(proposal.number.value, slug_of(proposal), proposal.repository.iso_today)


def placed(document: Document) -> Document:
    """The finished draft under its final path. In a one-file log, only its heading decides that."""
    if not is_section(document.path):
        return document
    from adrtui.formats.one_file import path_for

    return Document(path_for(file_of(document.path), document.text), document.text)


def render(proposal: Proposal) -> Document:
    conventions = proposal.conventions
    values = Values(
        path_of(proposal),
        proposal.number.value or conventions.next_heading_number,
        proposal.title,
        slug_of(proposal),
        conventions.today,
        conventions.heading,
        conventions.wording,
    )
    template = conventions.template
    filled = fill(template.text, values, template.learned, prefer_log_heading=not conventions.has_own_heading)
    drafter = _Drafter(proposal, filled)
    drafter.fields()
    drafter.relations()
    drafter.sections()
    return drafter.document


def _worded_otherwise(document: Document, role: str) -> Heading | None:
    """A section such as "Résultat de la décision", whose heading has the role's word among others."""
    if role == "consequences":
        return next((each for each in document.main_sections if normal(each.text) in _LIKE_CONSEQUENCES), None)
    if role not in ("decision", "context", "alternatives"):
        return None
    names = [name for name, meaning in SECTIONS.items() if meaning == role and " " not in name and len(name) > 4]
    for heading in document.main_sections:
        words = normal(heading.text).split()
        is_about_it = any(word[:5] == name[:5] for word in words for name in names)
        if (
            is_about_it
            and not section_role(heading.text)
            and not re.search(r"(?i)driver|maker|crit|fact|date", heading.text)
        ):
            return heading
    return None


def _headings_from(document: Document, role: str) -> list[str]:
    """The main headings from a role's own on. "Rejected alternatives" will not do, since nothing is rejected yet."""

    def is_another(heading: str) -> bool:
        return SECTIONS.get(normal(heading)) != role or "rejected" in normal(heading) or not heading[:1].isalpha()

    return list(dropwhile(is_another, (each.text for each in document.main_sections)))


class _Drafter:
    def __init__(self, proposal: Proposal, document: Document) -> None:
        self.proposal, self.document = proposal, document
        self._template = template_lines(document.text)

    def apply(self, splices: Iterable[Splice]) -> None:
        self.document = Document(self.document.path, splice(self.document.text, splices))

    def fields(self) -> None:
        proposal, conventions = self.proposal, self.proposal.conventions
        owner = proposal.options.owner or proposal.repository.config.owner
        for role, label, items in (
            ("tags", "tags", proposal.tags),
            ("deciders", "decision-makers" if self.document.front else "deciders", proposal.deciders),
            *proposal.list_fields,
        ):
            if items:
                self.field(role, label, ", ".join(items), yaml_edits.flow_list(items))
        if owner:
            self.field("owner", "owner", owner, owner)
        if proposal.summary and self.document.field("summary"):
            self.field("summary", "summary", one_line(proposal.summary), one_line(proposal.summary))
        if proposal.scope:
            self.document, _ = with_scope(proposal.repository, conventions.folder, self.document, proposal.scope)
        if conventions.needs_owner_review:
            self.field("reviewed", "reviewed", "false", yaml_edits.Raw("false"))

    def field(self, role: str, label: str, text: str, in_yaml: str) -> None:
        document = self.document
        if field := document.field(role):
            self.apply([edits.set_value(document, field, in_yaml if field.node else text)])
        elif (status := document.field("status")) and status.form == "front":
            self.apply([edits.add_key(document, label, in_yaml)])
        else:
            self.apply([edits.add_field(document, label, text)])

    def relations(self) -> None:
        proposal, repository = self.proposal, self.proposal.repository
        review = proposal.conventions.needs_owner_review
        if field := self.document.field("depends_on"):
            stated = (
                "UNKNOWN"
                if proposal.depends_on is None
                else ", ".join(each.id for each in proposal.depends_on) or "None"
            )
            as_list = field.node and proposal.depends_on
            self.apply(
                [edits.set_value(self.document, field, yaml_edits.flow_list(stated.split(", ")) if as_list else stated)]
            )
        for kind, records in (
            ("supersedes", proposal.supersedes),
            ("depends_on", [] if field else proposal.depends_on or []),
        ):
            for record in records:
                citation = linking.cite(repository.document(record.path), self.document)
                self.apply(linking.add_relation(self.document, kind, citation, review=review))
        for relation in proposal.relations:
            self.apply(
                linking.add_relation(
                    self.document,
                    relation.type,
                    relation.citation(repository, self.document),
                    relation.rationale,
                    review,
                )
            )
        self._exception_reasons()

    def _exception_reasons(self) -> None:
        """A typed relation holds its own. Where the others differ, each names its record."""
        untyped = {each.target for each in self.proposal.relations if each.type == "exception_to"}
        reasons = {record: reason for record, reason in self.proposal.exceptions.items() if record in untyped}
        said = list(dict.fromkeys(reasons.values()))
        if len(said) > 1:
            said = [f"{record.id}: {reason}" for record, reason in reasons.items()]
        for reason in said:
            self.apply([edits.add_reason(self.document, "Exception reason", reason)])

    def sections(self) -> None:
        proposal, bullets = self.proposal, self.document.markup.bullets
        options = proposal.alternatives or (proposal.matrix.options if proposal.matrix else ())
        self.section(proposal.problem, "Context", "problem")
        self.section(proposal.summary, "Decision")
        self.section(bullets(options), "Alternatives Considered")
        self.section(proposal.consequences, "Consequences")
        for name, items in proposal.lists.items():
            self.section(bullets(items), name)
        for name, rows in proposal.tables.items():
            self.rows(name, rows)
        if proposal.matrix:
            from adrtui.formats.record.pugh import write_choice, write_matrix

            self.apply(write_matrix(self.document, proposal.matrix))
            self.apply(write_choice(self.document, proposal.matrix))
            self.section(
                bullets(proposal.matrix.criteria) if self.document.section("drivers") else "", "Decision Drivers"
            )
        for name, text in proposal.options.sections.items():
            self.section(text, name)
        taken = [takes_note(each) for each in proposal.stances]
        for name, points in {**proposal.remarks, "Stances": [*taken, *proposal.remarks.get("Stances", ())]}.items():
            self.section(bullets([one_line(each) for each in points]), name)
        if proposal.options.brownfield or (proposal.supersedes and proposal.replacing_needs_evidence):
            self.demand_evidence()

    def section(self, text: str, name: str, *preferred: str) -> None:
        """The user's words take the place of the template's, and follow any of their own."""
        document = self.document
        if not text.strip():
            return
        heading = document.section(*preferred, name) or _worded_otherwise(document, section_role(name))
        if section_role(heading.text if heading else name) == "status":
            raise Misused(
                "A new record is always Proposed, so its Status section cannot be set. Use `adr accept` afterwards."
            )
        if not heading:
            self.apply([self._without_a_section(text.strip(), name)])
        elif own_words(document, document.own_body(heading), self._template):
            self.apply([edits.append_to(document, document.own_body(heading), text.strip())])
        else:
            self.apply([edits.set_section(document, heading, text.strip())])
            self._drop_sample_options(name)

    def _without_a_section(self, text: str, name: str) -> Splice:
        """Some logs have labelled paragraphs in place of sections, and some are a title and a few lines."""
        document, role = self.document, section_role(name)
        labelled = (each for each in document.fields if each.form == "line" and not each.value)
        if field := next((each for each in labelled if role and section_role(each.label) == role), None):
            return edits.set_value(document, field, f"\n\n{text}" if text.startswith(("- ", "* ")) else text)
        if not document.sections and role in ("decision", "context") and self.proposal.conventions.template.learned:
            # After an empty label such as "Rationale:", the words would read as its value.
            labels = labelled_fields(document, document.preamble)
            empty = [each.start for each in labels if each.form == "line" and not each.value and not each.role]
            return edits.append_to(document, Span(document.preamble.start, min([document.preamble.end, *empty])), text)
        if role and document.language != "en" and role in LANGUAGES[document.language].get("sections", {}):
            name = word_for("sections", role, document.language).capitalize()
        later: Sequence[str] = _ORDER[_ORDER.index(role) + 1 :] if role in _ORDER else ()
        if onwards := self._as_the_log_has_it(role):
            name, later = onwards[0], [each for each in map(section_role, onwards[1:]) if each]
        mains = document.main_sections
        roles = [section_role(each.text) for each in mains]
        # Some logs have their links near the top, and nothing goes above the context for that.
        places = (
            at for at, each in enumerate(roles) if each in later and (each != "links" or "context" not in roles[at:])
        )
        following = next(places, None)
        after = None if following is None else mains[following - 1] if following else document.title
        return edits.add_section(document, name, text, after)

    def _as_the_log_has_it(self, role: str) -> list[str]:
        """A role's heading and those after it, as several recent records have them, or else the log's template."""
        conventions = self.proposal.conventions
        if not role or not conventions.template.learned:
            return []
        found = list(filter(None, (_headings_from(each, role) for each in conventions.recent)))
        counts = Counter(each[0] for each in found)
        if usual := max((each for each in found if counts[each[0]] > 1), key=lambda it: counts[it[0]], default=None):
            return usual
        own = conventions.found_template
        return _headings_from(Document(own.path, own.text), role) if own else []

    def _drop_sample_options(self, name: str) -> None:
        document = self.document
        if name == "Alternatives Considered" and (heading := document.section(name)):
            self.apply([Splice(document.own_body(heading).end, document.body(heading).end, "")])

    def rows(self, name: str, rows: dict[str, str]) -> None:
        document = self.document
        heading = document.section(name)
        present = (
            {normal(each.label): each for each in labelled_fields(document, document.own_body(heading))}
            if heading
            else {}
        )
        self.apply(
            [
                edits.set_value(document, present[normal(label)], value)
                for label, value in rows.items()
                if normal(label) in present
            ]
        )
        if missing := [[f"**{label}**", value] for label, value in rows.items() if normal(label) not in present]:
            self.section(document.markup.table([["Field", "Value"], *missing]), name)

    def demand_evidence(self) -> None:
        document = self.document
        demand = f"{BROWNFIELD} cite the code that this decision rests on, as file:line. Accept refuses until you do."
        if heading := document.section("evidence"):
            self.apply([insert(line_end(document.text, heading.end - 1), f"\n\n{document.markup.comment(demand)}")])
        else:
            self.apply([edits.add_section(document, "Source / Origin", document.markup.comment(demand))])
