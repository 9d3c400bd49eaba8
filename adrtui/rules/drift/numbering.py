"""Rules about numbers."""

from collections.abc import Iterator

from adrtui.model.findings import Finding
from adrtui.model.log import Log
from adrtui.model.messages import Message, Suggestion, Words
from adrtui.model.names import file_name, is_section
from adrtui.model.record import UNDECIDED, Record, Status
from adrtui.rules.drift.evidence import Evidence
from adrtui.text.patterns import lazy_pattern

_ABOUT_ANOTHER = lazy_pattern(
    r"(?i)\W{0,3}(?:addend|amend|annex|appendix|supplement|follow-?up|revis|updated?\b|extension)"
)


def collide(log: Log, one: Record, other: Record) -> bool:
    """Whether two records with one number clash. They do not in separate series, as translations, or as an annex."""
    if one.path == other.path or one.series != other.series:
        return False
    starts = {_sequence(each) for number in (0, 1) for each in log.by_number.get(number, ())}
    if _sequence(one) != _sequence(other) and {_sequence(one), _sequence(other)} <= starts:
        return False
    translated = other in log.translations_of(one)
    return not translated and file_name(one.path).annex == file_name(other.path).annex


def _sequence(record: Record) -> tuple[str, str]:
    """A folder or a prefix that counts from the start again, as `dr-001` beside `adr-001`, has numbers of its own."""
    return record.folder, file_name(record.path).prefix.strip("-_. ").lower().replace("adr", "")


def duplicates(evidence: Evidence) -> Iterator[Finding]:
    """One finding for each record that has to move. The one with the best claim to the number has none."""
    for number, records in evidence.log.by_number.items():
        if len(records) < 2:
            continue
        ranked = sorted(records, key=lambda record: _claim(evidence, record))
        for at, record in enumerate(ranked):
            if keeper := next((each for each in ranked[: min(at, 20)] if collide(evidence.log, record, each)), None):
                others = [each for each in records[:20] if collide(evidence.log, record, each)]
                names = " ".join(each.name for each in others)
                paths = tuple(each.path for each in others)
                cause: Words = Message("Number {number} is also that of {path:path}.", number=number, path=keeper.path)
                if is_section(keeper.path):
                    cause = f"Number {number} is also that of “{keeper.title}”."
                yield Finding("duplicate-number", record.path, 1, cause, _how_to_move(record), names, related=paths)


def _how_to_move(record: Record) -> Words:
    if is_section(record.path):
        return "Give its heading the number that `adr next` prints."
    return Message("Move this one with {renumber}.", renumber=Suggestion("renumber", path=record.path))


def _claim(evidence: Evidence, record: Record) -> tuple[bool, bool, str, bool]:
    """Lowest for the record that was there first: the one that is not being changed, is indexed, and is older."""
    is_changed = record.path in evidence.newcomers or record.path in (evidence.only or ())
    is_unlisted = bool(evidence.listing and record.path not in evidence.listing.listed)
    return is_changed, is_unlisted, record.date or "9", record.status in (*UNDECIDED, Status.REJECTED)


def heading_mismatches(evidence: Evidence) -> Iterator[Finding]:
    """Records whose heading or front matter gives another number than their file name."""
    for record in evidence.judged:
        for where, digits, line in evidence.facts[record.path].own_numbers:
            if record.number is not None and int(digits) != record.number:
                cause = f"The {where} says {int(digits)}, but the file is number {record.number}."
                # If the number in the heading is free, it may be the file's name that is wrong.
                alone = len(evidence.log.by_number[record.number]) == 1 and int(digits) in evidence.log.by_number
                # "ADR-2 addendum" cites that record, and does not claim its number.
                alone = alone and not _ABOUT_ANOTHER.match(record.title)
                remedy = f"Change the {where} to match."
                yield Finding("heading-mismatch", record.path, line, cause, remedy, subject=where, fixable=alone)


def taken_there(log: Log, theirs: Log, base: Log | None, ref: str) -> Iterator[Finding]:
    """Records added here whose number the other branch has for something else."""
    for record in log.records:
        if record.number is None or record.path in theirs.by_path or (base and record.path in base.by_path):
            continue
        for other in theirs.by_number.get(record.number, ()):
            # It is one record under two names if we lack their file, and it has our title or one side renamed it.
            is_gone_here = other.path not in log.by_path
            same_title = other.title.casefold() == record.title.casefold()
            was_renamed = base and any(
                each.path not in log.by_path and (each.path == other.path or each.path not in theirs.by_path)
                for each in base.by_number.get(record.number, ())
            )
            if collide(theirs, record, other) and not (is_gone_here and (same_title or was_renamed)):
                yield number_taken(record, other, ref)


def added_on_both_sides(log: Log, theirs: Log, base: Log) -> Iterator[tuple[Record, Record]]:
    """Our record and theirs, for each numbered file that neither side had at the base under any name."""
    for record in log.records:
        if record.number is None or record.path in base.by_path or not (other := theirs.by_path.get(record.path)):
            continue
        earlier = base.by_number.get(record.number, ())
        if all(each.path in log.by_path or each.path in theirs.by_path for each in earlier):
            yield record, other


def number_taken(record: Record, other: Record, ref: str) -> Finding:
    holder, remedy = other.name, _how_to_move(record)
    if other.path == record.path:
        holder = f"a file of the same name, with the title “{other.title}”"
        remedy = Message("{move} If the two are one record, merge {ref} instead.", move=remedy, ref=ref)
    cause = f"Number {record.number} is taken on {ref} by {holder}."
    return Finding("number-taken", record.path, 1, cause, remedy, subject=other.name)
