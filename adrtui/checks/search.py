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
        due=lambda: _due(repository),
    )
    return search(newest_first, query, sources, any_word)


def _due(repository: Repository) -> set[str]:
    from adrtui.checks.another_look import needing_a_look
    from adrtui.checks.drift import report_of

    return {each.path for each in report_of(repository, needing_a_look(repository)).findings}
