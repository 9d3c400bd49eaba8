"""Telling which style a log has, from the repository's files or from the sections of its records."""

from collections.abc import Sequence
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.record.facts import names_in
from adrtui.formats.vocabulary import normal
from adrtui.model.style import Style
from adrtui.repository.snapshot import Snapshot
from adrtui.repository.styles import load_style, style_names

_FOR_ITS_OWN_HEADINGS = 5
"""A style's own headings say more than headings that only mean the same, as a translation's do."""
_FOR_FIXED_SECTIONS = 20
"""A style with fixed sections is the more particular one, and wins over any general style that also fits."""


class SourcedStyle(NamedTuple):
    """A style, and what led to it, in words."""

    style: Style
    source: str


def recognise(snapshot: Snapshot, folder: str, newest_name: str, recent: Sequence[Document]) -> SourcedStyle | None:
    """The style of a log. `newest_name` is the file name of its newest record, if it has one."""
    tree = snapshot.tree
    styles = [load_style(tree, name) for name in style_names(tree)]
    is_the_only_log = len(snapshot.found.folders) < 2
    for style in styles:
        if style.recognised_by_files and is_the_only_log and all(map(tree.exists, style.recognised_by_files)):
            return SourcedStyle(style, style.recognised_by_files[0])
        is_named_alike = not newest_name or newest_name.lower().startswith(style.prefix.lower())
        is_at_home = folder in ("", style.folder) and is_named_alike
        if is_at_home and style.recognised_by_file and tree.exists(style.recognised_by_file):
            return SourcedStyle(style, style.recognised_by_file)
    records = [_Sections.of(document) for document in recent]
    best = max(styles, key=lambda style: _fit(style, records))
    return SourcedStyle(best, "its records' sections") if _fit(best, records) else None


class _Sections(NamedTuple):
    """One record's headings as they are written, and all that they and its suffix stand for."""

    written: set[str]
    meant: frozenset[str]

    @classmethod
    def of(cls, document: Document) -> "_Sections":
        written = {normal(heading.text) for heading in document.sections}
        return cls(written, frozenset({*names_in(document), document.markup.suffix}))


def _fit(style: Style, records: list[_Sections]) -> int:
    """How well a style fits. It is 0 unless half of the records have one of the style's groups of sections."""
    groups = [{name if name.startswith(".") else normal(name) for name in group} for group in style.recognised_by]
    scores = [max((_score(group, record) for group in groups), default=0) for record in records]
    fitting = [score for score in scores if score]
    if not fitting or len(fitting) * 2 < len(records):
        return 0
    return max(fitting) + (_FOR_FIXED_SECTIONS if style.fixed_sections else 0)


def _score(group: set[str], record: _Sections) -> int:
    if not group <= record.meant:
        return 0
    return len(group) + (_FOR_ITS_OWN_HEADINGS if group <= record.written else 0)
