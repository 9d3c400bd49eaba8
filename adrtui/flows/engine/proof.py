"""Reading a plan's result back before it is offered. Every plan passes through here."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from adrtui.checks.drift import write_errors
from adrtui.flows.engine.intent import Intent, words_of
from adrtui.formats.record.document import Document
from adrtui.formats.vocabulary import NONE, UNKNOWN
from adrtui.model.log import Log
from adrtui.model.messages import Message, Words
from adrtui.model.names import SUFFIXES, cited_ids, file_name, is_section
from adrtui.model.plan import Change, Plan
from adrtui.model.record import Record
from adrtui.repository.repository import Repository
from adrtui.text.conflicts import conflict_at
from adrtui.text.front_matter_values import front_matter_block, front_matter_values
from adrtui.text.spans import line_number

_NO_LOSS = frozenset(word for phrase in (*NONE, *UNKNOWN) for word in words_of(phrase))
"""A value that said there was nothing may always give way to one."""
_CARRIED_OVER = ("one-sided-supersession", "cycle", "dependency-not-accepted")
"""An import states what its source did, even where that breaks one of these rules."""


class Fault(NamedTuple):
    path: str
    cause: Words
    """It follows the file's name in a sentence."""


def faults(repository: Repository, plan: Plan, intent: Intent) -> Iterator[Fault]:
    """The ways in which the result differs from what is meant, cheapest to find first."""
    changes = plan.file_changes()
    for change in changes:
        yield from (Fault(change.renamed_from or change.path, cause) for cause in _file_faults(change, intent))
    if not any(change.path.lower().endswith(SUFFIXES) for change in changes) or not (
        repository.folders or intent.folder
    ):
        return
    after = repository.after(plan) if repository.folders else repository.after(plan).in_log(intent.folder)
    moved = {change.renamed_from: change.path for change in changes if change.renamed_from}
    changes = [each for change in changes for each in _by_record(repository, after, change)]
    yield from _record_faults(repository.log, after.log, changes, moved, intent)
    yield from _new_errors(repository, after, changes, moved, intent)


def _by_record(before: Repository, after: Repository, change: Change) -> Iterator[Change]:
    """The change itself and, if it is to a one-file log, one for each record that it alters."""
    yield change
    if change.path in after.folders:
        for path in before.pages.get(change.path, {}) | after.pages[change.path]:
            old, new = (each.text_or_empty(path) or None for each in (before, after))
            if old != new:
                yield Change(path, old, new)


def _file_faults(change: Change, intent: Intent) -> Iterator[str]:
    before, after = change.before or "", change.after
    if after is None or (change.before is not None and before == after):
        return
    is_a_page = change.path.lower().endswith(SUFFIXES)
    fences = Document(change.path, before).fences if is_a_page and "<<<<<<< " in before else ()
    if (conflict := conflict_at(before, fences)) is not None:
        yield f"holds the markers of a merge conflict at line {line_number(before, conflict)}"
    old_lines, new_lines = Counter(before.splitlines()), Counter(after.splitlines())
    removed, added = ("\n".join(each.elements()) for each in (old_lines - new_lines, new_lines - old_lines))
    if any("\ud800" <= letter <= "\udfff" or letter == "\0" for letter in added) or "\\U0000dc" in added:
        yield "would get bytes that are not UTF-8 text"
    gone = Counter(words_of(removed)) - Counter(words_of(added))
    lost = [
        word for word in gone if word not in _NO_LOSS and not intent.lets_go(change.renamed_from or change.path, word)
    ]
    if lost and change.path not in intent.regenerated:
        yield f"would lose the words “{' '.join(lost[:8])}”"
    if is_a_page:
        yield from _front_matter_faults(before, after)


def _front_matter_faults(before: str, after: str) -> Iterator[str]:
    """An independent parser must still read it, and a key whose text is untouched must keep its value."""
    old_block, new_block = (front_matter_block(text)[1] for text in (before, after))
    if old_block == new_block:
        return
    old, new = front_matter_values(before), front_matter_values(after)
    if old is not None and new is None:
        yield "would have front matter that cannot be parsed"
    # A key on an untouched line changes with another only through an alias.
    for line in set(old_block.splitlines()) & set(new_block.splitlines()):
        key, _, value = line.partition(":")
        if old and new and value.strip().startswith("*") and old.get(key.strip()) != new.get(key.strip()):
            yield f"would have another value for “{key.strip()}” too"


def _record_faults(
    before: Log, after: Log, changes: list[Change], moved: dict[str, str], intent: Intent
) -> Iterator[Fault]:
    for change in changes:
        source = change.renamed_from or change.path
        old, new = before.by_path.get(source), after.by_path.get(change.path)
        if new is None and (old or source in intent.statuses):
            yield Fault(source, "would not be read as a record")
        elif new:
            yield from (Fault(source, cause) for cause in _fact_faults(old, new, source, intent))
        if old and new and "relations" not in intent.may_change[source]:
            had = {(kind, moved.get(path, path), partial) for kind, path, partial in _relations(before, old)}
            has = _relations(after, new)
            if had - has:
                yield Fault(source, f"would no longer say that it {min(had - has)[0].replace('_', ' ')} another record")
    for source, kind, target in intent.relations:
        record = after.by_path.get(moved.get(source, source))
        if record and not _reads_as(before, after, record, kind, target):
            name = file_name(target).id if is_section(target) else target.rpartition("/")[2]
            yield Fault(source, f"would not read as “{kind.replace('_', ' ')} {name}”")


def _reads_as(before: Log, after: Log, record: Record, kind: str, target: str) -> bool:
    """A supersession that is new must be read as a whole one, or it would retire nothing."""
    old, has = before.by_path.get(record.path), _relations(after, record)
    was_partial = old is not None and (kind, target, True) in _relations(before, old)
    return (kind, target, False) in has or (was_partial and (kind, target, True) in has)


def _relations(log: Log, record: Record) -> set[tuple[str, str, bool]]:
    return {(each.type, target.path, each.partial) for each in record.relations if (target := log.target(record, each))}


def _fact_faults(old: Record | None, new: Record, source: str, intent: Intent) -> Iterator[str]:
    status = intent.statuses.get(source, old.status if old else new.status)
    if new.status is not status:
        yield f"would have the status {new.status_word}, not {(status or 'none').capitalize()}"
    if source in intent.titles and not new.title.endswith(intent.titles[source]):
        yield f"would have the title “{new.title}”"
    if not old:
        return
    if old.status is not new.status and (inherited := _inherited(old, new)):
        yield f"would hand “{inherited}” from the old status to the new one"
    for fact in ("title", "date", "tags"):
        was, now = getattr(old, fact), getattr(new, fact)
        is_stem = fact == "title" and not old.titled
        if was != now and fact not in intent.may_change[source] and not is_stem:
            yield f"would have another {fact}: “{now}”"
    if len(new.problems) > len(old.problems):
        yield f"would have a new problem: {new.problems[-1].text.rstrip('.')}"


def _inherited(old: Record, new: Record) -> str:
    """A year or an address from the old status, in the new one and outside the name of a successor."""
    if new.related("superseded_by") or "![" in new.status_text or "image:" in new.status_text:
        return ""
    ids = {found["digits"] for found in cited_ids(new.status_text)}
    marks = {
        word for word in words_of(old.status_text) if word.startswith("http") or (word.isdecimal() and len(word) > 3)
    }
    return " ".join(sorted(marks.intersection(words_of(new.status_text)) - ids))


def _new_errors(
    repository: Repository, after: Repository, changes: list[Change], moved: dict[str, str], intent: Intent
) -> Iterator[Fault]:
    touched = None if moved else {change.path for change in changes}
    created = {change.path for change in changes if change.before is None}
    errors = [
        each
        for each in write_errors(after, touched)
        # A citation in a new record is its author's own text, which `check` will point out.
        if each.path not in intent.left_alone and not (each.path in created and each.rule == "dangling-reference")
    ]
    errors = [
        each
        for each in errors
        if each.rule not in _CARRIED_OVER or intent.imported.isdisjoint((each.path, *each.related))
    ]
    if touched is not None and "supersedes" not in repository.log.relation_types:
        # A log's first "Supersedes" line makes `check` expect one in older pairs too, which the write did not cause.
        errors = [
            each for each in errors if each.rule != "one-sided-supersession" or touched.intersection(each.related)
        ]
    if not errors:
        return
    old = write_errors(repository, touched) if repository.log.records else []
    known = Counter((each.rule, moved.get(each.path, each.path)) for each in old)
    old_causes = {each.cause for each in old}
    for error in sorted(errors, key=lambda each: each.cause not in old_causes):
        known[error.rule, error.path] -= 1
        if known[error.rule, error.path] < 0:
            yield Fault(
                error.path, Message("would fail the check {rule} ({cause})", rule=error.rule, cause=error.cause)
            )
