"""Which part of an index a record belongs in. Where that is a judgement, there is no answer."""

import re
from functools import cached_property

from adrtui.formats.index.entries import Block
from adrtui.formats.index.order import RowOrder, is_descending
from adrtui.formats.index.reading import Index
from adrtui.formats.vocabulary import STATUSES, normal
from adrtui.model.record import RETIRED, UNDECIDED, Record, Status
from adrtui.text.outline import Heading
from adrtui.text.patterns import lazy_pattern

_EVERYDAY_WORDS = frozenset(["review", "open", "final", "complete", "current", "idea", "rfc", "discussion", "done"])
_OF_RECORDS = frozenset(["adr", "adrs", "decision", "decisions", "record", "records", "and", "or", "status"])
_LISTS_EVERYTHING = lazy_pattern(
    r"(?i)\bby\b|\ball\b|index|chronolog|timeline|summary|overview|reference|contents|\blog"
)
_RANGE = r"""(?x)                        # 1-50, 0001 to ADR-0050
    (?<!\d) (?P<first>\d{1,6}) \ ? (?:[-–—]|to|\.\.) \ ? (?:ADR-)? (?P<last>\d{1,6}) (?!\d)
"""


def heading_statuses(text: str) -> frozenset[Status]:
    """The statuses that a heading such as "Superseded / deprecated records" gathers."""
    words = normal(text).replace("/", " ").split()
    if len(words) > 5:
        return frozenset()
    if "not" in words:
        return UNDECIDED if {"accepted", "approved", "decided"}.intersection(words) else frozenset()
    named = [*(word for word in words if word not in _EVERYDAY_WORDS), " ".join(words), " ".join(words[:2])]
    return frozenset(STATUSES[word] for word in named if word in STATUSES)


class Layout:
    """How an index divides the records among its blocks: by status, folder, series, year or number."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._orders: dict[tuple[int, int], RowOrder] = {}
        self._records = {
            block.end: [record for entry in block.entries if (record := index.record_of(entry))]
            for block in index.blocks
        }

    @cached_property
    def _folders(self) -> dict[int, set[str]]:
        return {end: {each.folder for each in records} for end, records in self._records.items()}

    @cached_property
    def _series(self) -> dict[int, set[str]]:
        return {end: {each.series for each in records} for end, records in self._records.items()}

    @cached_property
    def is_descending(self) -> bool:
        """Whether the index lists the newest record first."""
        return is_descending(max(self.index.blocks, key=lambda block: len(block.entries)))

    def order_of(self, block: Block) -> RowOrder:
        key = (block.end, len(block.entries))  # A caller may have left out the row that it moves.
        if key not in self._orders:
            self._orders[key] = RowOrder(block.entries, self.is_descending)
        return self._orders[key]

    @cached_property
    def accepted_boxes(self) -> dict[bool, set[str]]:
        """The paths of the accepted records in a task list, by whether their box is ticked."""
        found: dict[bool, set[str]] = {True: set(), False: set()}
        for entry in self.index.entries:
            if entry.box and (record := self.index.record_of(entry)) and record.status is Status.ACCEPTED:
                found[entry.box.of(self.index.text) != " "].add(record.path)
        return found

    @cached_property
    def status_groups(self) -> list[Block]:
        """The parts of an index that is grouped by status; empty if it is not."""
        groups = [block for block in self.index.blocks if heading_statuses(block.title)]
        grouped = sum(len(block.entries) for block in groups)
        return groups if grouped * 2 >= len(self.index.entries) else []

    def admits(self, block: Block, status: Status | None) -> bool:
        """Whether a status belongs in a group. One such as "Active" admits proposals if its rows show some."""
        return status in heading_statuses(block.title) or status in self._shown[block.end]

    @cached_property
    def _shown(self) -> dict[int, set[Status]]:
        return {block.end: {each.status for each in block.entries if each.status} for block in self.index.blocks}

    def is_misfiled(self, block: Block, status: Status | None) -> bool:
        """Whether the block is a group by status that a record with this status does not belong in."""
        is_a_group = any(block is each for each in self.status_groups)
        return is_a_group and status not in (None, Status.OTHER) and not self.admits(block, status)

    @cached_property
    def _complete(self) -> list[Block]:
        """The parts that each list the whole log, or all of it that is not retired."""
        listed = {
            record.path for records in self._records.values() for record in records if record.status not in RETIRED
        }
        blocks = [each for each in self.index.blocks if listed <= {record.path for record in self._records[each.end]}]
        most = max((len(block.entries) for block in blocks), default=0)
        whole = [block for block in blocks if len(block.entries) >= most * 0.8]
        # A second list counts only if its heading says that it lists everything. Otherwise being in it may be a
        # claim, such as that a team has approved the record.
        return whole[:1] + [block for block in whole[1:] if _LISTS_EVERYTHING.search(block.title)]

    def places_for(self, record: Record) -> list[Block]:
        """Where its row goes. A block with no entries stands for an empty table, or for a heading with no list."""
        if groups := self.status_groups:
            found = (
                [block for block in groups if record.status in heading_statuses(block.title)]
                or self._empty_groups(record.status)
                or [block for block in groups if self.admits(block, record.status)]
            )
            return found if len(found) == 1 else []
        if len(self.index.blocks) == 1:
            return self.index.blocks
        for belongs in (self._has_its_folder, self._has_its_series, _covers):
            found = [block for block in self.index.blocks if belongs(block, record)]
            if len(found) == 1 and not self._complete:
                return found
        return self._complete

    def _empty_groups(self, status: Status | None) -> list[Block]:
        level = next(block.heading.level for block in self.status_groups if block.heading)
        tables = {block.heading: block for block in self.index.empty_tables}
        return [
            tables.get(heading) or Block("heading", entries=[], header=[], end=heading.end, heading=heading)
            for heading in self.index.document.sections
            if heading.level == level and status in heading_statuses(heading.text) and self._is_bare(heading)
        ]

    def _is_bare(self, heading: Heading) -> bool:
        """It has an empty table, or at most a few words such as "None yet"."""
        body = self.index.document.body(heading).of(self.index.document.prose)
        if any(block.heading == heading for block in self.index.empty_tables):
            return True
        subject = set(normal(heading.text).replace("/", " ").split()) - STATUSES.keys() - _OF_RECORDS
        return len(body.split()) < 8 and not subject  # "Deprecated APIs" is about something else.

    def _has_its_folder(self, block: Block, record: Record) -> bool:
        return record.folder in self._folders[block.end]

    def _has_its_series(self, block: Block, record: Record) -> bool:
        return record.series in self._series[block.end]


def _covers(block: Block, record: Record) -> bool:
    """Whether a block's heading gives the record's year, or a range that holds its number."""
    if record.date and block.title.strip() == record.date[:4]:
        return True
    numbers = re.search(_RANGE, block.title)
    if not numbers or record.number is None:
        return False
    return int(numbers["first"]) <= record.number <= int(numbers["last"])
