"""`adr review`: the independent look at written records. It knows nothing of how they were written."""

from collections.abc import Iterator, Sequence

from adrtui.checks.drift import find_drift, report_of
from adrtui.checks.record_reviews import Assessor
from adrtui.checks.stale_statements import find_stale
from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import open_questions, section_words
from adrtui.model.findings import Finding, NotAssessed, Report, Result
from adrtui.model.messages import Message, Words
from adrtui.model.record import RETIRED, Record, Status
from adrtui.model.verdicts import NOT_ASSESSED, Verdict
from adrtui.repository import documents, studio
from adrtui.repository.repository import Repository
from adrtui.rules import reviews
from adrtui.rules.staleness import RUN, half_runs, word_offsets, word_runs
from adrtui.rules.stances.conflicts import find_conflicts, resolved
from adrtui.text.plain import counted


def review(repository: Repository, record: Record | None, mode: str = "") -> Report:
    records = [each for each in ([record] if record else repository.require_log().records) if each.readable]
    drift = [
        each
        for each in find_drift(repository)
        if not record or isinstance(each, NotAssessed) or record.path == each.path or record.path in each.related
    ]
    live = [
        (each, Document(each.path, repository.tree.read_or_empty(each.path)))
        for each in records
        if each.status not in RETIRED
    ]
    results = [
        *drift,
        *_copies(repository, live),
        *_written_reviews(repository, live, mode),
        *_stance_conflicts(repository, live),
    ]
    results += [] if record else _uncovered_gdds(repository, live)
    for about, statement in find_stale(repository, records):
        cause = f"{about.id} is {about.status_word}, but this says: “{statement.text[:160]}”"
        results.append(
            Finding(
                "stale-statement",
                statement.path,
                statement.line,
                cause,
                "Reword it if it is out of date.",
                statement.text[:80],
            )
        )
    return report_of(repository, results)


def _written_reviews(repository: Repository, live: Sequence[tuple[Record, Document]], mode: str) -> Iterator[Result]:
    name = (
        studio.engine_name(repository)
        if any(repository.conventions(each).has_step("engine") for each in repository.folders)
        else ""
    )
    engine = studio.load_engine(repository, name) if name else None
    for record, document in live:
        conventions = repository.conventions(repository.folder_of(record))
        assessor = Assessor(repository, conventions, document, engine, reviews.engine_stamp(document, "domain"))
        if record.status is Status.ACCEPTED and (questions := open_questions(document, conventions.template_lines)):
            (line, text), count = questions[0], counted(len(questions), "open question")
            cause: Words = f"{record.id} is Accepted with {count}: “{text[:160]}”" + (
                " and more." if questions[1:] else ""
            )
            yield Finding(
                "open-question", record.path, line, cause, "Answer it, or move it to a new record.", text[:80]
            )
        if conventions.has_step("engine"):
            yield from _findings(
                "engine-validation", record, [assessor.engine_verdict(""), assessor.ask_reviewer("specialist")]
            )
        if (chosen := mode or studio.review_mode(repository) or "lean") == "full":
            yield from _findings("td-adr", record, [assessor.technical_verdict(), assessor.ask_reviewer("director")])
        else:
            yield NotAssessed(
                "td-adr",
                f"TD-ADR skipped — {chosen.capitalize()} mode; --review full runs it",
                unused=not conventions.has_step("engine"),
            )
        if conventions.has_step("gdd"):
            sync = assessor.gdd_sync()
            yield from (NotAssessed("gdd-sync", f"{record.id}: {reason}") for reason in sync.unassessed)
            for each in sync.renames:
                cause = Message(
                    "The record says {new}, but {path:path} says {old}.", new=each.new, path=each.path, old=each.old
                )
                yield Finding(
                    "gdd-sync",
                    record.path,
                    document.line(document.text.find(each.new)),
                    cause,
                    "Use one name in both.",
                    each.new,
                )


def _findings(rule: str, record: Record, verdicts: list[Verdict | None]) -> Iterator[Result]:
    for verdict in filter(None, verdicts):
        if verdict.verdict == NOT_ASSESSED:
            yield NotAssessed(rule, f"{record.id}: {verdict.reason}" if verdict.is_about_the_text else verdict.reason)
        for concern in verdict.concerns:
            yield Finding(rule, record.path, 1, f"{verdict.verdict}: {concern}", "Revise the record.", concern)


def _stance_conflicts(repository: Repository, live: Sequence[tuple[Record, Document]]) -> Iterator[Result]:
    registry = documents.registry(repository)
    stances = resolved(repository.log, registry.stances) if registry else []
    for record, document in live if stances else ():
        own = {record.id, *(each.id for each in repository.log.targets(record, "supersedes"))}
        others = [
            each
            for each in stances
            if each.adr not in own and each.name not in repository.facts[record.path].exceptions
        ]
        text = reviews.proposing_text(document, repository.conventions(repository.folder_of(record)).template_lines)
        for conflict in find_conflicts(others, [], text):
            line = document.line(max(0, document.text.find(conflict.proposed[:30])))
            remedy = "Align it, supersede that record, or record an exception."
            yield Finding("stance-conflict", record.path, line, conflict.sentence, remedy, conflict.stance.name)


def _copies(repository: Repository, live: Sequence[tuple[Record, Document]]) -> Iterator[Result]:
    owners: dict[tuple[str, ...], Record] = {}
    for record, document in live:
        text = section_words(document, repository.conventions(repository.folder_of(record)).template_lines, "decision")
        owners |= dict.fromkeys(word_runs(text[:3000]), record)
    halves = {run[at : at + RUN // 2] for run in owners for at in range(RUN // 2 + 1)}
    for path in documents.prose_pages(repository) if owners else ():
        if halves.isdisjoint(half_runs(text := repository.tree.read_or_empty(path))):
            continue
        page, copied = Document(path, text), dict[Record, int]()
        for offset, run in zip(word_offsets(page.prose), word_runs(page.prose), strict=False):
            if owner := owners.get(run):
                copied.setdefault(owner, offset)
        for owner, offset in copied.items():
            cause = f"This repeats the decision of {owner.id}, and will not follow when that changes."
            yield Finding(
                "copied-decision",
                path,
                page.line(offset),
                cause,
                "Link to the record instead.",
                owner.name,
                related=(owner.path,),
            )


def _uncovered_gdds(repository: Repository, live: Sequence[tuple[Record, Document]]) -> Iterator[Result]:
    gdds = [
        path
        for path in repository.tree.glob(repository.config.gdds)
        if not path.lower().endswith(("index.md", "readme.md"))
    ]
    if not gdds:
        yield NotAssessed("uncovered-gdd", f"no file matches {repository.config.gdds}", unused=True)
    for path in gdds:
        if not any(path.rpartition("/")[2] in document.text for _, document in live):
            yield Finding(
                "uncovered-gdd",
                path,
                1,
                "No record names this design document.",
                "Link it from the record that covers it.",
            )
