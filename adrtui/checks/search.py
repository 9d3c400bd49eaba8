"""Searching a repository's records, in their titles, tags and text."""

from adrtui.model.record import Record
from adrtui.repository.repository import Repository
from adrtui.rules.search import folded, search


def search_records(repository: Repository, query: str) -> list[Record]:
    """Those with every word of the query, best first and then newest first."""
    newest_first = repository.require_log().records[::-1]
    return search(
        newest_first,
        query,
        lambda path: folded(repository.text_or_empty(path)),
        lambda typed: repository.path_index.records_at(typed),
    )
