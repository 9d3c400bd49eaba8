"""Searching a repository's records, in their titles, tags and text."""

from adrtui.model.record import Record
from adrtui.repository.repository import Repository
from adrtui.rules.search import Sources, folded, search


def search_records(repository: Repository, query: str, any_word: bool = False) -> list[Record]:
    """Those with every word of the query, or with any, best first and then newest first."""
    newest_first = repository.require_log().records[::-1]
    sources = Sources(
        body=lambda path: folded(repository.text_or_empty(path)),
        tied_to=lambda typed: repository.path_index.records_at(typed),
        scores=lambda terms: repository.terms.rough_scores(terms),
    )
    return search(newest_first, query, sources, any_word)
