"""`adr review`: the independent look at written records. It knows nothing of how they were written."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

from adrtui.checks.another_look import needing_a_look, undatable
from adrtui.checks.check import is_about
from adrtui.checks.code_drift import find_code_drift
from adrtui.checks.drift import find_drift, report_of
from adrtui.checks.outside_reviewers import ask_reviewer, findings_of
from adrtui.checks.stale_statements import find_stale
from adrtui.checks.stances import stances_of
from adrtui.checks.style_steps import all_step_types, check_steps
from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import open_questions, section_words
from adrtui.model.errors import GitFailed
from adrtui.model.findings import CODE_RULES, Finding, NotAssessed, Report, Result
from adrtui.model.record import RETIRED, Record, Status
from adrtui.model.stances import Stance
from adrtui.repository import documents
from adrtui.repository.repository import Repository
from adrtui.repository.review_mode import review_mode
from adrtui.rules.reviews import proposing_text, technical_review
from adrtui.rules.staleness import RUN, half_runs, word_offsets, word_runs
from adrtui.rules.stances.conflicts import first_for_each_stance
from adrtui.text.plain import counted

_COMPARED_LENGTH = 3000
"""How much of a decision is looked for in other pages."""


def review(repository: Repository, record: Record | None, mode: str = "") -> Report:
    """What `check` finds, and the slower judgements besides: for one record, or for all."""
    records = [each for each in ([record] if record else repository.require_log().records) if each.readable]
    live = {each: repository.document_or_empty(each.path) for each in records if each.status not in RETIRED}
    drift = (*find_drift(repository), *_code_drift(repository), *needing_a_look(repository))
    results = [each for each in drift if is_about(each, [record.path] if record else [])]
    results += (each for record, document in live.items() for each in undatable(record, document))
    results += _copies(repository, live)
    results += _written_reviews(repository, live, mode)
    results += _stance_conflicts(repository, live)
    if not record:
        for step in all_step_types():
            results += step.review_repository(repository, list(live.values()))
    for about, statement in find_stale(repository, records):
        cause = f"{about.id} is {about.status_word}, but this says: “{statement.text[:160]}”"
        remedy = "Reword it if it is out of date."
        results.append(Finding("stale-statement", statement.path, statement.line, cause, remedy, statement.text[:80]))
    return report_of(repository, results)


def _code_drift(repository: Repository) -> Iterator[Result]:
    """A review is advice, so it goes on where git cannot search."""
    try:
        yield from find_code_drift(repository)
    except GitFailed as failure:
        yield from (NotAssessed(rule, str(failure)) for rule in CODE_RULES)


def _template_of(repository: Repository, record: Record) -> frozenset[str]:
    return repository.conventions(repository.folder_of(record)).template_lines


def _written_reviews(repository: Repository, live: Mapping[Record, Document], mode: str) -> Iterator[Result]:
    mode = mode or review_mode(repository) or "lean"
    steps_by_log = {folder: check_steps(repository, repository.conventions(folder)) for folder in repository.folders}
    for record, document in live.items():
        steps, template = steps_by_log[repository.folder_of(record)], _template_of(repository, record)
        if record.status is Status.ACCEPTED:
            yield from _open_questions(record, document, template)
        for step in steps:
            yield from step.review_record(record, document)
        if mode == "full":
            concerns = (concern for step in steps for concern in step.technical_concerns(document))
            context = {key: value for step in steps for key, value in step.reviewer_context(document).items()}
            director = ask_reviewer(repository, "director", document, context)
            yield from findings_of("td-adr", record, [technical_review(document, template, concerns), director])
        else:
            reason = f"TD-ADR skipped — {mode.capitalize()} mode; --review full runs it"
            yield NotAssessed("td-adr", reason, unused=not any(step.expects_technical_review for step in steps))


def _open_questions(record: Record, document: Document, template: frozenset[str]) -> Iterator[Finding]:
    if questions := open_questions(document, template):
        line, text = questions[0]
        cause = f"{record.id} is Accepted with {counted(len(questions), 'open question')}: “{text[:160]}”"
        if len(questions) > 1:
            cause += " and more."
        yield Finding("open-question", record.path, line, cause, "Answer it, or move it to a new record.", text[:80])


def _stance_conflicts(repository: Repository, live: Mapping[Record, Document]) -> Iterator[Result]:
    stances, _ = stances_of(repository)
    if not stances:
        return
    from adrtui.rules.stances.reading import Reader

    reader = Reader([each for each in stances if each.active])
    for record, document in live.items():
        own = {record.id, *(each.id for each in repository.log.targets(record, "supersedes"))}
        excepted = repository.facts[record.path].exceptions
        text = proposing_text(document, _template_of(repository, record))
        for conflict in first_for_each_stance(reader.conflicts(text, partial(_is_anothers, own, excepted))):
            line = document.line(max(0, document.text.find(conflict.proposed[:30])))
            remedy = "Align it, supersede that record, or record an exception."
            yield Finding("stance-conflict", record.path, line, conflict.sentence, remedy, conflict.stance.name)


def _is_anothers(own: Collection[str], excepted: Collection[str], stance: Stance) -> bool:
    return stance.adr not in own and stance.name not in excepted


def _copies(repository: Repository, live: Mapping[Record, Document]) -> Iterator[Result]:
    pages = documents.prose_pages(repository)
    # A large log has millions of runs of words, so only their hashes are kept.
    owners: dict[int, Record] = {}
    halves: set[int] = set()
    for record, document in live.items() if pages else ():
        text = section_words(document, _template_of(repository, record), "decision")[:_COMPARED_LENGTH]
        owners |= dict.fromkeys(map(hash, word_runs(text)), record)
        halves.update(map(hash, word_runs(text, RUN // 2)))
    for path in pages if owners else ():
        text = repository.tree.read_or_empty(path)
        # A page that shares no half of a run cannot share a whole one, and is not scanned.
        if halves.isdisjoint(map(hash, half_runs(text))):
            continue
        page = Document(path, text)
        copied: dict[Record, int] = {}
        for offset, run in zip(word_offsets(page.prose), word_runs(page.prose), strict=False):
            if owner := owners.get(hash(run)):
                copied.setdefault(owner, offset)
        for owner, offset in copied.items():
            cause = f"This repeats the decision of {owner.id}, and will not follow when that changes."
            remedy = "Link to the record instead."
            yield Finding("copied-decision", path, page.line(offset), cause, remedy, owner.name, related=(owner.path,))
