"""`adr related`: the records that are closest to a record or a draft. Whether one is contradicted, a person judges."""

from collections.abc import Callable

from adrtui.model.log import local_path
from adrtui.model.names import cited_ids, file_of
from adrtui.model.record import Record, Status
from adrtui.model.related import Match
from adrtui.repository.repository import Repository
from adrtui.rules.ranking import counts_of
from adrtui.text.terms import as_written

SHOWN = 3
_READ = 200_000
"""How many characters of a draft are compared."""


def related_to_text(
    repository: Repository,
    title: str,
    text: str = "",
    limit: int = SHOWN,
    counts: Callable[[Record], bool] = lambda record: True,
) -> list[Match]:
    """For a title and any words that go with it. `counts` says which records may be listed."""
    return _closest(repository, title, f"{title}\n{text}", limit, counts)


def related_to_page(repository: Repository, path: str, text: str, limit: int = SHOWN) -> list[Match]:
    """For a draft in a file, which may be a record of the log already."""
    from adrtui.formats.record.document import Document
    from adrtui.formats.record.placeholders import without_the_form
    from adrtui.formats.record.reader import summarise

    if record := repository.log.by_path.get(path):
        return related_to_record(repository, record, limit)
    document = Document(path, text[:_READ])
    draft = summarise(document)
    return _closest(repository, draft.title if draft.titled else "", without_the_form(document), limit, lambda _: True)


def related_to_record(
    repository: Repository, record: Record, limit: int = SHOWN, counts: Callable[[Record], bool] = lambda record: True
) -> list[Match]:
    from adrtui.formats.record.placeholders import without_the_form

    itself = {record.path, *(each.path for each in repository.log.translations_of(record))}
    text = without_the_form(repository.document_or_empty(record.path))
    return _closest(repository, record.title, text, limit, lambda each: each.path not in itself and counts(each))


def unmentioned(repository: Repository, proposal: Record, limit: int = SHOWN) -> list[Match]:
    """The closest decisions that a proposal says nothing of, among those that are accepted or state no status."""
    known = mentioned_by(repository, proposal)
    return related_to_record(repository, proposal, limit, lambda each: is_in_force(each) and each.path not in known)


def is_in_force(record: Record) -> bool:
    """Many logs state no status, since a record that is merged holds."""
    return record.status in (Status.ACCEPTED, None)


def mentioned_by(repository: Repository, record: Record) -> set[str]:
    """The paths of the records that it relates to, links to or cites, and of those that state a relation to it."""
    log, document = repository.log, repository.document_or_empty(record.path)
    found = [log.target(record, each) for each in record.relations]
    found += [source for source, _ in log.incoming(record)]
    for link in (*document.links, *document.definitions):
        path = local_path(file_of(record.path), link.target)
        found.append(log.section_at(record.path, link.target) or log.by_path.get(path or ""))
    for cited in {each[0] for each in cited_ids(document.text, record.series)}:
        found += log.candidates(cited, record.path)
    return {each.path for each in found if each}


def _closest(
    repository: Repository, title: str, text: str, limit: int, counts: Callable[[Record], bool]
) -> list[Match]:
    log, text = repository.log, text[:_READ]
    if not log.records:
        return []
    matches = []
    for path, _, terms in repository.terms.closest(
        counts_of(title, text), limit, lambda path: counts(log.by_path[path])
    ):
        # Words that only begin alike count as one, so it is the record's own that are shown.
        record, shared = log.by_path[path], tuple(as_written(terms, repository.text_or_empty(path)[:_READ]))
        successors = tuple(Match(each, repository.decision_of(each), shared) for each in log.successors(record))
        matches.append(Match(record, repository.decision_of(record), shared, successors))
    return matches
