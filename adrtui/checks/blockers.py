"""Whether a record can be accepted. The accept flow, the app's preview and the API all ask here."""

from adrtui.checks.style_steps import check_steps
from adrtui.formats.record.document import Document
from adrtui.formats.record.facts import evidence_wanted_at
from adrtui.formats.record.reader import summarise
from adrtui.model.record import UNDECIDED, Record, Status
from adrtui.repository.repository import Repository
from adrtui.rules import acceptance
from adrtui.rules.acceptance import Blocker


def blockers(repository: Repository, record: Record, document: Document | None = None) -> list[Blocker]:
    """Every reason why the record cannot be accepted now. `document` is its text, if a plan has changed that."""
    if not record.readable or record.status not in (*UNDECIDED, Status.OTHER):
        return acceptance.blockers(repository.log, record)
    if document:
        record = repository.with_default_status(summarise(document))
    else:
        document = repository.document(record.path)
    if document.conflict_line:
        return [Blocker("conflict-markers", f"{record.id} holds the markers of a merge conflict. Finish the merge.")]
    found = acceptance.blockers(repository.log, record)
    conventions = repository.conventions(repository.folder_of(record))
    for step in check_steps(repository, conventions):
        found += step.blockers(record, document)
    if evidence_wanted_at(document, conventions.template_lines):
        advice = "Cite file:line evidence under Source / Origin first."
        found.append(Blocker("missing-evidence", f"{record.id} is a brownfield record. {advice}"))
    return found
