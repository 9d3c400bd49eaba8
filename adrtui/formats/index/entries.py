"""The parts of an index."""

import re
from typing import NamedTuple

from adrtui.model.names import CITATION, file_name, last_digits, stem_of
from adrtui.model.record import Record, Status
from adrtui.text.outline import Heading, Row
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span

PATH = lazy_pattern(
    r"""(?<![^\s(`\[<|])                 # at the start, or after a space or an opening mark
    [^\s()`\[\]<>|]{1,400} \. (?:mdx?|adoc|rst) \b  # docs/adr/0002-queues.md
    """,
    re.VERBOSE,
)
LEADING_ID = lazy_pattern(
    r"[\s*_`~\[#]*+"  # decoration, such as **[
    r"(?:(?:link|xref):[^\s\[]{1,600}+\[)?"  # the start of an AsciiDoc link
    rf"(?P<id>{CITATION.pattern}"  # ADR-0002
    r"|(?P<house>[A-Z]{1,10}+(?:-[A-Z]{1,10}+)?)-?\d{1,6}(?![\d.])"  # a team's own prefix: DEC-12
    r"|(?:N[or]\. ?)?\d{1,6}(?!\d|-\d|\.\d))"  # 12 or No. 12, but not a date or a version
)
"""The id with which a cell, an item or a link's label opens."""
BULLET = lazy_pattern(r" {0,4}(?:[-*+]|\d{1,6}\.) ++(?P<box>\[[ xX]\] )?")


class Entry(NamedTuple):
    """A table row, list item or toctree line that stands for one record."""

    span: Span
    """Its whole lines, without the last line break."""
    cited: str
    path: str
    cells: Row
    status: Status | None = None
    status_span: Span | None = None
    box: Span | None = None
    """The space or the `x` of a task list's item."""

    @property
    def number(self) -> int | None:
        if self.path and (number := file_name(self.path).number) is not None:
            return number
        return int(digits) if (digits := last_digits(self.cited)) else None

    @property
    def order(self) -> tuple[int, str]:
        """The key by which rows are sorted."""
        name = file_name(self.path)
        return (0, name.stem) if name.dated else (self.number or 0, stem_of(self.path))

    @property
    def is_counted(self) -> bool:
        """Whether a number or a date gives it a place among the others."""
        return self.number is not None or bool(file_name(self.path).dated)

    def disagrees_with(self, record: Record) -> bool:
        """Whether the row shows another status than the record. A word that adr does not know is not judged."""
        return self.status is not record.status and {self.status, record.status}.isdisjoint({None, Status.OTHER})


class Block(NamedTuple):
    """One table, list or toctree of an index, with the heading that it stands under."""

    kind: str
    """`table`, `list` or `toctree`; or `heading`, for a group that has no rows yet."""
    entries: list[Entry]
    header: Row
    end: int
    heading: Heading | None
    roles: tuple[str, ...] = ()
    """What each column of a table holds, where that is known."""

    @property
    def title(self) -> str:
        return self.heading.text if self.heading else ""
