"""The subsystem style's own steps: what it refuses, what it patches, and how it reports."""

from adrtui.flows.engine.flow import Steps
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.new.proposal import ListField, Proposal
from adrtui.flows.new.style_steps import AuthoringStep
from adrtui.formats.record import edits
from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import section_words
from adrtui.model.errors import BadConfig, Blocked, GitFailed, NotFound
from adrtui.model.messages import Message, Words
from adrtui.model.record import Record
from adrtui.model.steps import Form, FormField, Option, Say
from adrtui.repository.indexes import named_index


class SubsystemsStep(AuthoringStep):
    """The step `subsystems`: a record names the subsystems that it affects, from those in the index."""

    required_flags = "--subsystems SS-01"
    checks_template = True

    def after_title(self) -> Steps[None]:
        chosen = yield from _choose_subsystems(self.proposal)
        self.proposal.list_fields.append(ListField("subsystems", "subsystems_affected", chosen))
        self.proposal.replacing_needs_evidence = True
        yield from _require_matching_index(self.proposal)

    def add_to_plan(self, planner: RecordPlanner, record: Record) -> None:
        for old in self.proposal.supersedes:
            _name_successor(planner, old, record)

    def report(self, record: Record, document: Document) -> list[Words]:
        conventions = self.proposal.conventions
        lines: list[Words] = [
            Message("{record} scaffolded at: {path:path}", record=record.id, path=record.path),
            "Sections to flesh out:",
        ]
        for heading in document.main_sections:
            if not section_words(document, conventions.template_lines, heading.text):
                lines.append(f"  - {heading.text}: {conventions.style.hints.get(heading.text, 'see the template')}")
        return [*lines, f"Recommended next step: adr edit {record.id}"]


def _registered_subsystems(proposal: Proposal) -> tuple[str, dict[str, str]]:
    """Return the index's path, and the description of each subsystem in its Subsystem Registry by name."""
    repository, conventions = proposal.repository, proposal.conventions
    index, section = repository.index(conventions.folder), conventions.style.index_section
    path = index.path if index else named_index(repository.conventions(conventions.folder))
    if not index or (section and not index.document.section(section)):
        lacks = "has no" if index else "was not found; it needs a"
        raise BadConfig(
            Message(
                '{path:path} {lacks} "## {section}" section. Add it, or set ARCH_INDEX.',
                path=path,
                lacks=lacks,
                section=section,
            )
        )
    document = index.document
    heading = document.section("Subsystem Registry")
    tables = document.markup.tables(document.prose, document.body(heading)) if heading else []
    rows = tables[0][1:] if tables else []
    return path, {row[0].text.strip("*`"): row[1].text if len(row) > 1 else "" for row in rows}


def _choose_subsystems(proposal: Proposal) -> Steps[list[str]]:
    path, known = _registered_subsystems(proposal)
    valid = Message("The Subsystem Registry of {path:path} has {known}.", path=path, known=", ".join(known) or "none")

    def check(names: list[str]) -> None:
        if unknown := [name for name in names if name.upper() not in map(str.upper, known)]:
            raise NotFound(Message("Unknown subsystem {names}. {valid}", names=", ".join(unknown), valid=valid))
        if not names:
            raise Blocked(Message("Name the subsystems that it affects, with --subsystems. {valid}", valid=valid))

    field = FormField(
        "subsystems",
        "Subsystems",
        "many",
        options=tuple(Option(name, f"{name}  {about}") for name, about in known.items()),
        check=check,
    )
    answer = yield Form("subsystems", "Which subsystems does it affect?", (field,), stage="Title")
    # They are written as the registry spells them, whatever case was typed.
    chosen = []
    for typed in answer["subsystems"]:
        chosen += [name for name in known if name.upper() == typed.upper()]
    return list(dict.fromkeys(chosen))


def _require_matching_index(proposal: Proposal) -> Steps[None]:
    """Refuse to go on unless every record has a row in the index, and every row a record."""
    repository, conventions = proposal.repository, proposal.conventions
    if not (index := repository.index(conventions.folder)):
        return
    files = {each.number: each for each in conventions.records if each.number is not None}
    rows = {each.number: each for each in index.entries if each.number is not None}
    faults: list[Words] = [
        Message("{file} has a file ({path:path}) but no index row", file=files[each].id, path=files[each].path)
        for each in files.keys() - rows.keys()
    ]
    faults += [
        f"{rows[each].cited or rows[each].path} has an index row but no file" for each in rows.keys() - files.keys()
    ]
    if faults:
        advice = "Run `adr index`. If a file is left over from a failed validation, the leftover must be deleted first."
        raise Blocked(
            Message(
                "Mismatch between the files and {path:path}:\n{faults:lines}\n{advice}",
                path=index.path,
                faults=tuple(sorted(faults, key=str)),
                advice=advice,
            )
        )
    try:
        if repository.tree.git.has_uncommitted_changes(index.path, index.text):
            yield Say(Message("{path:path} has uncommitted changes.", path=index.path), "warning")
    except GitFailed as failure:
        yield Say(f"Uncommitted changes to the index are NOT ASSESSED: {failure}", "skipped")


def _name_successor(planner: RecordPlanner, old: Record, new: Record) -> None:
    """Only the field is set now. The old record's status follows at the accept."""
    if stated := old.related("superseded_by"):
        planner.notes.append(f"{old.id} is already superseded by {stated[0].target}.")
    document = planner.open(old)
    field = document.field("superseded_by")
    before = field.span.of(document.text) if field and field.value else "null"
    change = edits.set_value(document, field, new.id) if field else edits.add_field(document, "superseded_by", new.id)
    planner.intent.may_change[old.path].add("relations")
    if stated:
        planner.intent.left_alone.add(old.path)  # The note above already warns of the mismatch.
    planner.edit(old.path, [change], reverted=f"Restored {old.id} superseded_by to {before}", dropped=before)
