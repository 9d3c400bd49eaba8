"""Accept: the only way to Accepted."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from adrtui.checks.blockers import blockers
from adrtui.checks.related import unmentioned
from adrtui.flows.engine.answers import field_value
from adrtui.flows.engine.flow import Flow, Minute, Outcome, Steps
from adrtui.flows.engine.options import options_of
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.questions import approval, dependencies, dependencies_field
from adrtui.flows.stale_statements import stale_statements
from adrtui.flows.stance_changes import carry_over
from adrtui.formats.record import edits, linking
from adrtui.formats.record.deciders import add_decider
from adrtui.formats.record.people import people
from adrtui.formats.record.placeholders import open_questions, sections_with_leftovers, unwritten_sections
from adrtui.formats.story import make_ready
from adrtui.model.errors import Blocked
from adrtui.model.messages import Message, Words, bulleted, one_to_a_line
from adrtui.model.record import RETIRED, UNDECIDED, Record, Status
from adrtui.model.steps import NO, YES, Form, FormField, Option, Panel, Say
from adrtui.repository import documents
from adrtui.repository.repository import Repository
from adrtui.rules import acceptance
from adrtui.text.plain import listed, one_line

_REASON = FormField("reason", "Reason", hint="optional; it goes into the record")
_DECIDERS = FormField("deciders", "Deciders", "words", hint="optional; with commas between")


class AcceptOptions(NamedTuple):
    reason: str = ""
    deciders: tuple[str, ...] = ()
    derived: bool = False
    depends_on: tuple[str, ...] = ()
    yes: bool = False


def accept(wanted: str, repository: Repository, is_a_retrofit: bool = False) -> Flow:
    """Accept a record, retire those that it supersedes, and make the stories that waited only for it Ready."""
    options = yield from options_of(AcceptOptions)
    record = repository.find(wanted)
    planner = RecordPlanner(repository, f"Accept {record.id}")
    if record.status in (*UNDECIDED, Status.OTHER):
        yield from _state_dependencies(planner, record, options.depends_on)
    _require_no_blockers(planner, record)
    waiting = acceptance.waiting_on(repository.log, record, documents.blocked_stories(repository))
    held = [
        Message(
            "{path:path} stays Blocked: it also names {others}.",
            path=each.path,
            others=", ".join(other.id for other in each.also_on),
        )
        for each in waiting
        if each.also_on
    ]
    to_review = list(_to_review(planner, record))
    close = tuple(unmentioned(repository, record))
    briefs = bulleted(each.brief for each in close)
    not_mentioned = Panel("The closest decisions that it does not mention", briefs, is_skimmed=True)
    panels = [*to_review, not_mentioned, Panel("Still blocked", bulleted(held))]

    minute = Minute("Accepted", options.reason, tuple(field_value(_DECIDERS, options.deciders)))
    _mark_accepted(planner, record, is_a_retrofit)
    _note_why_and_who(planner, record, minute)
    retired = yield from _retire_predecessors(planner, record)
    _tell_the_amended(planner, record)
    freed = _make_ready(planner, [each.path for each in waiting if not each.also_on])
    planner.notes += documents.unreadable_stories(repository)

    stories = acceptance.become_ready(len(freed)) if waiting else ""
    replaced = f"It replaces {listed(each.id for each in retired)}. " if retired else ""
    question = f"Accept {record.label}? {replaced}{stories}".strip()
    confirmed = yield from _confirmed(planner, record, question, panels, options.derived, minute)
    if not confirmed:
        return Outcome(record.id, record.path, (f"{record.id} stays {record.status_word}.",))
    if close:  # A script that answered with --yes has not seen the question.
        summaries = bulleted(each.summary for each in close)
        yield Say(one_to_a_line([f"{not_mentioned.title}:", summaries]), for_scripts=True)
    report: list[Words] = [
        f"Accepted {record.label}. {stories}." if stories else f"Accepted {record.label}.",
        *(f"{each.id} is now Superseded." for each in retired),
        *held,
    ]
    if options.yes:  # Nobody has seen the question, so its warnings are said here.
        report += [f"{panel.title}: {one_line(str(panel.text))}" for panel in to_review if panel.text]
    changed = [each.path for each in (record, *retired)]
    return Outcome(
        record.id, record.path, tuple(report), then=partial(stale_statements, changed), related=close, minute=confirmed
    )


def _tell_the_amended(planner: RecordPlanner, record: Record) -> None:
    """In a log whose records say what amends them, those that this one amends now say so too."""
    log = planner.repository.log
    for old in log.targets(record, "amends"):
        if old.status in RETIRED:
            planner.note(f"{record.id} amends {old.id}, which is {old.status_word}.")
    if "amended_by" in log.relation_types:
        for old in log.targets(record, "amends"):
            if (
                old.readable
                and old.status not in RETIRED
                and not any(log.target(old, each) == record for each in old.relations)
            ):
                planner.relate(old, "amended_by", record)


def _make_ready(planner: RecordPlanner, stories: list[str]) -> list[str]:
    """Returns the stories that do become Ready, since the proof may leave one out."""
    if not stories:
        return []
    for path in stories:
        planner.may_do_without(path, "Mark it Ready by hand.")
        planner.edit(path, make_ready(planner.document(path)), dropped="blocked")
    planner.plan()
    return [path for path in stories if path not in planner.intent.left_alone]


def _confirmed(
    planner: RecordPlanner, record: Record, question: str, panels: list[Panel], derived: bool, minute: Minute
) -> Steps[Minute | None]:
    """From here a person can add a reason, or mark a record under owner review as derived, and sees the plan again."""
    yes, no = YES._replace(label="Yes — accept it"), NO._replace(label=f"Not yet — leave it {record.status_word}")
    if derived:
        _mark_derived(planner, record)
    while True:
        more = [Option("why", "Add a reason", "r")] if not (minute.reason or minute.deciders) else []
        more += [Option("derived", "Mark as derived", "d")] if record.reviewed is False and not derived else []
        answer = yield from approval(planner, question, (yes, *more, no), panels, "--yes")
        if answer == "derived":
            derived = True
            _mark_derived(planner, record)
        elif answer == "why":
            named = people(planner.document(record.path).field("deciders"))
            deciders = _DECIDERS._replace(hint=f"optional; any beside {listed(named)}") if named else _DECIDERS
            typed = yield Form("why", f"Why is {record.label} accepted, and by whom?", (_REASON, deciders))
            minute = minute._replace(reason=typed["reason"], deciders=tuple(typed["deciders"]))
            _note_why_and_who(planner, record, minute)
        else:
            return minute if answer == "yes" else None


def _note_why_and_who(planner: RecordPlanner, record: Record, minute: Minute) -> None:
    """Deciders join any that the record names already."""
    path = record.path
    if minute.reason:
        planner.edit(path, [edits.add_reason(planner.document(path), "Acceptance reason", minute.reason)])
    for name in minute.deciders:
        document = planner.document(path)
        field = document.field("deciders")
        planner.edit(path, add_decider(document, name), dropped=field.value if field else "")


def _mark_derived(planner: RecordPlanner, record: Record) -> None:
    planner.set_status(record, Status.ACCEPTED, suffix=" (derived)")
    document = planner.document(record.path)
    if "(derived)" not in document.prose:
        planner.edit(record.path, [edits.add_to_status(document, "Accepted (derived)")])


def _require_no_blockers(planner: RecordPlanner, record: Record) -> None:
    repository = planner.repository
    document = planner.open(record) if record.readable else None
    if found := blockers(repository, record, document):
        raise Blocked(one_to_a_line(each.message for each in found))
    for dependency in repository.log.targets(planner.as_planned(record), "depends_on"):
        planner.open(dependency)  # The plan relies on its staying accepted.


def _state_dependencies(planner: RecordPlanner, record: Record, given: tuple[str, ...]) -> Steps[None]:
    """Ask for the dependencies if the record calls them UNKNOWN. Otherwise add any that were given."""
    repository = planner.repository
    if not record.unknown_dependencies:
        named = dependencies(repository, field_value(dependencies_field(repository), given))
        for dependency in named or ():
            planner.relate(record, "depends_on", dependency)
        return
    answer = yield Form(
        "dependencies",
        f"The dependencies of {record.id} are UNKNOWN. What does it depend on?",
        (dependencies_field(repository),),
    )
    document = planner.open(record)
    named, field = dependencies(repository, answer["depends_on"]), document.field("depends_on")
    if named is not None and field:
        value = ", ".join(each.id for each in named) or "None"
        planner.edit(record.path, [edits.set_value(document, field, value)], dropped=field.value)


def _to_review(planner: RecordPlanner, record: Record) -> Iterator[Panel]:
    """What a person should look at before they accept. None of it blocks."""
    document, template = planner.open(record), planner.conventions(record).template_lines
    yield Panel(
        "Warning: template text is left in", ", ".join(sections_with_leftovers(document, template)), is_warning=True
    )
    yield Panel("Warning: nothing is written under", ", ".join(unwritten_sections(document)), is_warning=True)
    unreviewed = [each for each in record.relations if each.typed or each.reviewed is False]
    described = (
        f"{each.type} {each.target}" + (f" — {each.rationale}" if each.rationale else "") for each in unreviewed
    )
    yield Panel("Relations", bulleted(described))
    yield Panel("Open questions", bulleted(text for _, text in open_questions(document, template)))


def _mark_accepted(planner: RecordPlanner, record: Record, is_a_retrofit: bool) -> None:
    path = record.path
    planner.set_status(record, Status.ACCEPTED)
    document = planner.document(path)
    conventions = planner.conventions(record)
    dated = any(map(document.field, ("date", "created", "updated"))) or document.section("verified")
    # A retrofit is of an old decision, whose date is not today.
    if not dated and not record.date and conventions.keeps_dates and not is_a_retrofit:
        as_section = any(each.section("date") for each in conventions.recent)
        planner.intent.may_change[path].add("date")
        planner.edit(path, [edits.add_date(document, conventions.today, as_section)])
    planner.edit(path, linking.mark_reviewed(planner.document(path)), dropped="false proposed unreviewed")


def _retire_predecessors(planner: RecordPlanner, record: Record) -> Steps[list[Record]]:
    """Retire what the record supersedes as a whole. Returns the records whose status changes."""
    repository, retired = planner.repository, []
    for relation in record.related("supersedes"):
        if not repository.log.target(record, relation):
            yield Say(
                f"{record.id} supersedes {relation.target}, which is not one record of this log; it is left as it is.",
                "warning",
            )
        elif relation.partial:
            yield Say(f"{record.id} supersedes only a part of {relation.target}, which stays in force.")
    for old in repository.log.targets(record, "supersedes"):
        if old.status is Status.REJECTED:
            continue
        if any(each.partial and repository.log.target(old, each) == record for each in old.related("superseded_by")):
            yield Say(f"{old.id} says that {record.id} supersedes only a part of it, so it stays in force.", "warning")
            continue
        if old.status is not Status.SUPERSEDED:
            retired.append(old)
            yield from carry_over(planner, old, record)
        planner.supersede(old, record)
    for old in repository.log.sources(record, "superseded_by"):
        if old.status is Status.SUPERSEDED and "supersedes" in repository.log.relation_types:
            planner.relate(record, "supersedes", old)
    return retired
