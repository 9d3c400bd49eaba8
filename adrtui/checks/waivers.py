"""The commit trailer `ADR-Correction: REASON`, which waives the `rewritten` rule."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from adrtui.model.names import cited_ids, file_of, is_section
from adrtui.model.record import Record
from adrtui.system.git import Git
from adrtui.system.history import logged
from adrtui.text.plain import one_line

_TRAILER = r"(?im)^[ \t]*+ADR-Correction:[ \t]*+(\S.*)"


class Waiver(NamedTuple):
    commit: str
    reason: str
    files: frozenset[str]
    is_empty: bool
    """Whether its commit was made only to carry it."""

    def covers(self, old: Record, new: Record | None) -> bool:
        """The records that it names and those that its commit changes. An empty one that names none covers all."""
        numbers = {int(each["digits"]) for each in cited_ids(self.reason, old.series)}
        if old.number is not None and old.id in re.findall(r"[\w-]++", self.reason):
            numbers.add(old.number)
        numbers.update(map(int, re.findall(r"^\d{1,9}\b", self.reason)))
        records = (old, new or old)
        if any(each.number in numbers for each in records):
            return True
        if numbers and (self.is_empty or is_section(old.path)):
            return False
        return self.is_empty or any(file_of(each.path) in self.files for each in records)


def waivers_between(git: Git, base: str, tip: str) -> Iterator[Waiver]:
    """Newest first."""
    for commit, message, files, is_a_merge in logged(git, tip, f"^{base}"):
        for reason in re.findall(_TRAILER, message):
            yield Waiver(commit, one_line(reason), frozenset(files), not files and not is_a_merge)
