"""Whether a record complies with its template, by the repository's validator or the built-in check."""

from adrtui.flows.new.style_steps import step_types
from adrtui.formats.record.document import Document
from adrtui.formats.vocabulary import normal
from adrtui.model.messages import Words
from adrtui.model.plan import Validation
from adrtui.model.record import Record
from adrtui.repository.conventions import Conventions
from adrtui.repository.repository import Repository
from adrtui.repository.validators import find_validator, run_validation
from adrtui.system.trust import UNTRUSTED


def plan_validation(
    repository: Repository, conventions: Conventions, record: Record, document: Document
) -> tuple[Validation | None, str]:
    """What is to judge the record once it is written, and what to report if the write then succeeds."""
    command = find_validator(conventions)
    if command and conventions.is_one_file:
        return None, "Template compliance: NOT ASSESSED — the validator needs a file for each record."
    if command and not repository.trust.allows(command):
        return None, f"Template compliance: NOT ASSESSED — {command.command_line} {UNTRUSTED}."
    if command:
        return Validation(record.path, record.id, command.arguments), "Template compliance: PASS"
    if not any(step.checks_template for step in step_types(conventions)):
        return None, ""
    template = Document(record.path, conventions.template.text)
    sections, keys = {normal(each.text) for each in document.sections}, {each.label for each in document.fields}
    faults = [
        f"The section “{each.text}” is missing." for each in template.main_sections if normal(each.text) not in sections
    ]
    faults += [
        f"The key “{each.label}” is missing."
        for each in template.fields
        if each.form == "front" and each.label not in keys
    ]
    return Validation(record.path, record.id, faults="\n".join(faults)), "Template compliance: PASS"


def fails_validation(repository: Repository, conventions: Conventions, record: Record, notes: list[Words]) -> bool:
    """For a record that is on disk. Adds to `notes` why it fails, or why that is not known."""
    validation, verdict = plan_validation(repository, conventions, record, repository.document_or_empty(record.path))
    faults = validation and run_validation(validation, repository.root, repository.config.timeout)
    if faults:
        notes.append(f"{record.id} fails the validator, and is not registered: {' '.join(faults.split())}")
    elif verdict and not validation and verdict not in notes:
        notes.append(verdict)
    return bool(faults)
