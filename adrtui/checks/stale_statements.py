"""Searching the repository's documents for statements that a record's status has made stale."""

from collections.abc import Iterator, Sequence
from functools import cache

from adrtui.formats.record.document import Document
from adrtui.model.artifacts import artifacts_named
from adrtui.model.log import local_path
from adrtui.model.record import Record
from adrtui.repository import documents
from adrtui.repository.repository import Repository
from adrtui.rules.staleness import Page, Statement, may_be_stale, named_in, stale_statements


def find_stale(repository: Repository, records: Sequence[Record]) -> Iterator[tuple[Record, Statement]]:
    """In other documents, and in the rationales of relations. Other records' prose is history, and may stay."""
    log, wanted = repository.log, {each.path: each for each in records}
    pointed_at = _pages_pointed_at(repository, records)
    for path in documents.prose_pages(repository):
        text = repository.tree.read_or_empty(path)
        if not may_be_stale(text):
            continue
        named = {each.path for each in named_in(text, log)}
        naming = named & wanted.keys()
        if related := sorted(naming | pointed_at.get(path, set())):
            page = Page(Document(path, text), log, len(named))
            yield from (
                (wanted[each], statement) for each in related for statement in stale_statements(page, wanted[each])
            )
    for source in log.records:
        for relation in source.relations:
            if relation.rationale and may_be_stale(relation.rationale):
                target = log.target(source, relation)
                for record in {source, target or source} & set(records):
                    # A rationale speaks of its target without naming it.
                    text = relation.rationale + (f" ({record.id})" if record == target else "")
                    page = Page(Document(source.path, ""), log)
                    page.statements = [Statement(source.path, relation.line, text)]
                    yield from ((record, statement) for statement in stale_statements(page, record))


def _pages_pointed_at(repository: Repository, records: Sequence[Record]) -> dict[str, set[str]]:
    """Each page that a record links or relates to, with those records."""
    artifacts = cache(lambda: documents.artifacts(repository))
    found: dict[str, set[str]] = {}
    for record in records:
        document = repository.document_or_empty(record.path)
        pages = [local_path(record.path, link.target) for link in document.links]
        foreign = [each.target for each in record.relations if not repository.log.target(record, each)]
        pages += [each.path for target in foreign for each in artifacts_named(artifacts(), target, record.path)]
        entries = document.front.root.get("relations") if document.front else None
        pages += [entry.value("evidence") for entry in (entries.items() if entries else ())]
        for page in filter(None, [*pages, *Page.PATH.findall(document.prose)]):
            found.setdefault(page, set()).add(record.path)
    return found
