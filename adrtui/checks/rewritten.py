"""The `rewritten` rule: a change may retire a settled decision, but not alter it, delete it or bring it back."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from adrtui.checks.waivers import waivers_between
from adrtui.formats.record.decision import decision_blocks
from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import without_the_form
from adrtui.model.findings import Finding, NotAssessed, Result
from adrtui.model.messages import Message
from adrtui.model.names import file_of
from adrtui.model.record import RETIRED, Record, Status
from adrtui.repository.contents import content_of
from adrtui.repository.repository import Repository
from adrtui.rules.lineage import Content, successions
from adrtui.rules.rewriting import marked, one_substitution, rewordings
from adrtui.system.git import Git
from adrtui.system.trees.git_tree import revision_tree
from adrtui.text.plain import listed
from adrtui.text.terms import words_in

RULE = "rewritten"
SETTLED = RETIRED | {Status.ACCEPTED}
_OR_WAIVE = "If this only corrects the record, say why in the commit's trailer `ADR-Correction: REASON`."
_SHOWN = 2
_NAMED = 10


def rewritten(now: Repository, earlier: Mapping[Record, Repository], git: Git, base: str) -> Iterator[Result]:
    """`earlier` has the records of the commit `base`, each with the repository to read it from."""
    waivers = cache(lambda: list(waivers_between(git, base, now.tree.revision)))
    as_waived = cache(lambda commit: now.seen_in(revision_tree(git, commit, now.folders)))
    unjudged: dict[str, list[str]] = {}
    # Findings have one subject where one word is replaced in several records, and are then told as one.
    alike: dict[str, list[tuple[Finding, Record]]] = {}
    for old, new in _fates(now, earlier).items():
        if new and now.text_or_empty(new.path).split() == earlier[old].text_or_empty(old.path).split() and old.readable:
            continue
        results = list(_judge(now, old, earlier[old].document_or_empty(old.path), new))
        is_raised = any(isinstance(each, Finding) for each in results)
        if is_raised and (waiver := next((each for each in waivers() if each.covers(old, new)), None)):
            yield NotAssessed(RULE, f"{old.id} is waived by commit {waiver.commit[:7]}: {waiver.reason[:200]}")
            # It speaks for nothing that was done after it.
            then = as_waived(waiver.commit)
            waived = then.log.by_path.get((new or old).path) or then.log.by_path.get(old.path)
            results = list(_judge(now, waived, then.document_or_empty(waived.path), new)) if waived else []
        for result in results:
            if isinstance(result, str):
                unjudged.setdefault(result, []).append(old.id)
            else:
                alike.setdefault(result.subject, []).append((result, old))
    for (first, _), *others in alike.values():
        if others:
            same = f"The same replacement is made in {_some([each.id for _, each in others])}."
            first = first._replace(cause=f"{first.cause} {same}", related=tuple(each.path for each, _ in others))
        yield first
    for reason, ids in unjudged.items():
        yield NotAssessed(RULE, f"{_some(ids)}: {reason}")


def _some(ids: list[str]) -> str:
    return listed(ids if len(ids) <= _NAMED else [*ids[:_NAMED], f"{len(ids) - _NAMED} more"])


def _fates(now: Repository, earlier: Mapping[Record, Repository]) -> dict[Record, Record | None]:
    """What each earlier record is now, through any rename."""
    today, then = now.log.by_path, {each.path: each for each in earlier}

    @cache
    def read(path: str) -> Content:
        record, repository = (today[path], now) if path in today else (then[path], earlier[then[path]])
        return content_of(record, repository.document_or_empty(path))

    gone, come = [each for each in then if each not in today], [each for each in today if each not in then]
    renamed = {old: new for new, old in successions(gone, come, lambda path: "", read).items()}
    return {record: today.get(renamed.get(path, path)) for path, record in then.items()}


def _judge(now: Repository, old: Record, before: Document, new: Record | None) -> Iterator[Finding | str]:
    """A string says why the record could not be judged."""
    if not old.readable or (new and not new.readable):
        yield "it cannot be read, before or after the change"
    elif old.status is None:
        yield "it states no status, so whether it was settled is not known. `default_status` can say so"
    elif old.status not in SETTLED:
        return
    elif not new:
        if not _has_a_twin(now, old, before):
            cause = f"{old.label} was {old.status_word}, and this change deletes it."
            remedy = f"Keep it, and supersede or deprecate it instead. {_OR_WAIVE}"
            yield Finding(RULE, file_of(old.path), 1, cause, remedy, f"deleted {old.path}")
    else:
        if old.status in RETIRED and new.status is Status.ACCEPTED:
            cause = f"{new.id} was {old.status_word}, and this change makes it Accepted."
            remedy = (
                f"Propose it in one change and accept it in another, or supersede it with a new record. {_OR_WAIVE}"
            )
            yield Finding(RULE, new.path, now.facts_of(new.path).status_line, cause, remedy, f"revived {new.path}")
        yield from _judge_the_words(old, before, new, now.document_or_empty(new.path))


def _has_a_twin(now: Repository, old: Record, before: Document) -> bool:
    """Deleting one of two copies of a record loses no decision."""
    twins = (each for each in now.log.records if (each.title, each.status) == (old.title, old.status))
    return any(
        not rewordings(decision_blocks(before), decision_blocks(now.document_or_empty(each.path))) for each in twins
    )


def _judge_the_words(old: Record, before: Document, new: Record, after: Document) -> Iterator[Finding | str]:
    if not (blocks := decision_blocks(before)):
        if without_the_form(before).split() != without_the_form(after).split():
            yield "no decision was found in it to compare"
        return
    new_blocks = decision_blocks(after)
    if not new_blocks and set(words_in(" ".join(blocks))) <= set(words_in(after.prose)):
        yield "its words are still there, but no longer under a heading that names a decision"
        return
    # A line in bold may have become a heading.
    headings = {each.text for each in after.sections} - {each.text for each in before.sections}
    if changes := [each for each in rewordings(blocks, new_blocks) if each.old not in headings]:
        words = "; ".join(f"“{marked(each)}”" for each in changes[:_SHOWN])
        more = f", and {len(changes) - _SHOWN} more" if len(changes) > _SHOWN else ""
        cause = f"{new.id} was {old.status_word}, and this change rewrites its decision: {words}{more}."
        remedy = Message(
            "Put the words back, and supersede it instead: `adr new --supersedes {id}`. {waive}",
            id=new.argument,
            waive=_OR_WAIVE,
        )
        subject = " → ".join(one_substitution(changes) or ()) or f"words of {new.path}"
        yield Finding(RULE, new.path, _line_of(before, after, changes[0].new), cause, remedy, subject)


def _line_of(before: Document, after: Document, sentence: str) -> int:
    """The new line that shares the most words with the sentence, or else the decision's heading."""
    words, old_lines = set(re.findall(r"\w+", sentence)), set(before.text.splitlines())
    lines = enumerate(after.text.split("\n"), after.line(0))
    shares = [
        (len(words.intersection(re.findall(r"\w+", line))), -at)
        for at, line in lines
        if line.rstrip("\r") not in old_lines
    ]
    if shares and max(shares)[0]:
        return -max(shares)[1]
    heading = after.section("decision")
    return after.line(heading.start if heading else 0)
