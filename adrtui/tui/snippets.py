"""The line under each match of the filter, which shows why it matches."""

from collections.abc import Sequence

from rich.text import Text

from adrtui.model.record import Record
from adrtui.repository.repository import Repository
from adrtui.rules.search import readable_snippet, words_of
from adrtui.text.plain import around
from adrtui.tui import theme

_INDENT = "  "


def snippet_of(repository: Repository, record: Record, query: str) -> str:
    """The words around the best hit in its text, without their markup. It is empty if only the title matches."""
    return readable_snippet(repository.text_or_empty(record.path), record, query)


def snippets_of(repository: Repository, records: Sequence[Record], query: str) -> dict[str, str]:
    """By path. A record that matches by its title alone shows what it decides. It reads files, so it needs a thread."""
    return {each.path: snippet_of(repository, each, query) or repository.decision_of(each) or "" for each in records}


def marked(text: str, query: str) -> Text:
    line = theme.plain(text, theme.MUTED)
    line.highlight_words(words_of(query), f"bold {theme.WARNING}", case_sensitive=False)
    return line


def snippet_row(text: str, query: str, width: int) -> Text:
    """Cut around the first hit, so that it is in view."""
    hits = [at for word in words_of(query) if (at := text.casefold().find(word)) >= 0]
    return marked(_INDENT + around(text, min(hits, default=0), max(1, width - len(_INDENT))), query)
