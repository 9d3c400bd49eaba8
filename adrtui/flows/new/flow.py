"""From a title to a written record, which has met the earlier decisions that it may contradict."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from unicodedata import normalize

from adrtui.checks.stances import in_force
from adrtui.flows.engine.flow import DECLINED, Flow, Outcome, Steps
from adrtui.flows.engine.options import options_of
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.link import link_both_ways
from adrtui.flows.new import assumptions, related, stances
from adrtui.flows.new.compliance import plan_validation
from adrtui.flows.new.draft import path_of, placed, render, slug_of
from adrtui.flows.new.proposal import NewOptions, Proposal, ask_proposal
from adrtui.flows.new.registration import event, require_canonical_path
from adrtui.flows.new.registry import register_stances
from adrtui.flows.new.reviews import review_draft
from adrtui.flows.new.style_steps import AuthoringStep, step_types
from adrtui.flows.numbering import finish_fetch, free_number, should_claim, start_fetch
from adrtui.flows.pugh import ask_matrix
from adrtui.flows.questions import choose_log, refuse_for_one_file
from adrtui.flows.scope import unmatched
from adrtui.formats.record.document import Document
from adrtui.formats.record.drafting import rebase
from adrtui.formats.record.placeholders import unwritten_sections
from adrtui.formats.record.pugh import Matrix
from adrtui.formats.record.reader import summarise
from adrtui.model.errors import BadConfig, Misused, Unsupported
from adrtui.model.messages import Message
from adrtui.model.plan import Number, Plan
from adrtui.model.record import Record, Status
from adrtui.model.steps import NO, YES, Answers, Approve, Draft, Option, Route, Say
from adrtui.model.style import STEPS
from adrtui.repository.conventions import Conventions
from adrtui.repository.repository import Repository
from adrtui.repository.validators import find_validator
from adrtui.rules.reviews import proposing_text
from adrtui.text.plain import did_you_mean, listed, one_line

_WRITE_OPTIONS = (YES._replace(label="Write it"), Option("edit", "Edit draft", "e"), NO)


class _TwoWayLink(NamedTuple):
    label: str
    other: Record
    reverse: str


def new(repository: Repository) -> Flow:
    """Write a new record, with the options that the user gave."""
    return (yield from new_record((yield from options_of(NewOptions)), repository))


def new_record(options: NewOptions, repository: Repository) -> Flow:
    """Ask, draft, judge and write. The record is always Proposed."""
    folder = (yield from choose_log(repository)) or repository.conventions("", options.style).style.folder
    conventions = repository.conventions(folder, options.style)
    if options.subsystems and "subsystems" not in conventions.steps:
        raise Misused("--subsystems belongs to the subsystem style. Drop it, or pass --style subsystem.")
    if conventions.is_one_file:
        _require_a_model(conventions, options)
    for name in conventions.style.steps:
        if name not in STEPS:
            unknown = f"The style {conventions.style.name} names the step “{name}”, which adr does not have."
            yield Say(unknown + did_you_mean(name, STEPS), "warning")
    if repository.unread_file:
        yield Say(repository.unread_file, "warning")
    proposal = Proposal(repository, conventions, options)
    steps = [step(proposal) for step in step_types(conventions, also=["gdd"] if options.gdd else [])]
    is_numbered = not conventions.naming.dated
    fetch = yield from start_fetch(repository, folder, offline=options.offline or not is_numbered)

    yield _route(proposal, steps)
    yield from ask_proposal(proposal)
    yield _route(proposal, steps)
    for warning in unmatched(repository, proposal.scope):
        yield Say(warning, "warning")
    for step in steps:
        yield from step.after_title()
    proposal.supersedes = list(dict.fromkeys(map(repository.find, options.supersedes)))
    links = [_parse_link(repository, each) for each in options.links]
    yield from related.take_stated_relations(proposal)
    if is_numbered:
        yield from finish_fetch(folder, fetch)
        number = yield from free_number(repository, conventions, options.id)
        claim = yield from should_claim(repository, options.claim, options.offline)
        proposal.number = Number(folder, number, claim)
    # Either of these may refuse, and should do so before more is asked.
    slug_of(proposal)
    find_validator(conventions)
    if "proportionality" in proposal.extras and not (yield from assumptions.weigh_proportionality(proposal)):
        return DECLINED
    yield from _think_it_through(proposal, steps, [each.other for each in links])

    while True:
        draft = yield from _finished_draft(proposal, steps)
        document = placed(draft)
        for step in steps:
            if not (yield from step.before_write(document)):
                return DECLINED
        yield from _name_misspelt_sections(options, conventions)
        if options.reason and not proposal.has_asked_for_a_reason:
            yield Say("--reason is for an exception, and this makes none, so it is not in the record.", "warning")
        yield _route(proposal, steps)
        plan, outcome = yield from _plan(proposal, steps, document, links)
        empty = unwritten_sections(document)
        state = f"The draft has nothing under {listed(empty)} yet." if empty else "ADR draft is complete."
        answer = yield Approve("write", f"{state} May I write it?", plan, _WRITE_OPTIONS, "Write")
        if answer != "edit":
            return outcome if answer == "yes" else DECLINED


def _name_misspelt_sections(options: NewOptions, conventions: Conventions) -> Steps[None]:
    """A heading of the user's own is welcome. One that is nearly the template's is more likely a slip."""
    if not options.sections:
        return
    from difflib import get_close_matches

    template = Document(f"template{conventions.template.suffix}", conventions.template.text)
    for name in options.sections:
        near = get_close_matches(name, [each.text for each in template.sections], n=1, cutoff=0.85)
        if near and not template.section(name):
            yield Say(f"“{name}” was added as a section of its own. Did you mean {near[0]}?", "warning")


def _require_a_model(conventions: Conventions, options: NewOptions) -> None:
    """A new section is laid out like the others. Styles and templates describe whole files."""
    if options.style or options.slug:
        refuse_for_one_file(conventions.folder, "--style" if options.style else "--slug")
    if not conventions.records:
        raise Unsupported(
            Message(
                "No section of {log:path} reads as a record, so adr cannot tell how to lay out a new one. "
                "Write the first by hand, under a heading such as “## ADR-001: Title”.",
                log=conventions.folder,
            )
        )


def _think_it_through(proposal: Proposal, steps: Sequence[AuthoringStep], linked: list[Record]) -> Steps[None]:
    for step in steps:
        yield from step.before_stances()
    yield from stances.check_stances(proposal)
    yield from stances.offer_lapsing(proposal)
    yield from assumptions.confirm_assumptions(proposal, steps)
    if "relations" in proposal.extras:
        yield from assumptions.ask_relations(proposal)
    yield from related.judge_closest(proposal, linked)
    yield from stances.offer_lapsing(proposal)
    if "pugh" in proposal.extras:
        proposal.matrix = yield from ask_matrix(Matrix((), tuple(proposal.alternatives), ()), "Matrix")


def _route(proposal: Proposal, steps: Sequence[AuthoringStep]) -> Route:
    stages = ["Title"]
    if "proportionality" in proposal.extras:
        stages.append("Worth it")
    stages += [step.stage for step in steps if step.stage]
    stages += ["Stances", "Assumptions", related.STAGE]
    if "pugh" in proposal.extras:
        stages.append("Matrix")
    stages += ["Draft", "Review", "Write", "Registry"]
    if not (proposal.uses_stances or proposal.stances):
        stages = [each for each in stages if each not in ("Stances", "Registry")]
    unjudged = []
    if not in_force(proposal.repository):
        unjudged.append("Stances")
    if not proposal.reviewed:
        unjudged.append("Review")
    return Route(tuple(stages), tuple(unjudged))


def _parse_link(repository: Repository, text: str) -> _TwoWayLink:
    target, _, labels = text.partition(":")
    label, _, reverse = labels.partition(":")
    if not label or not reverse:
        raise Misused(f"“{text}” is not a link. Write ID:LINK:REVERSE, such as “3:Amends:Amended by”.")
    return _TwoWayLink(label, repository.find(target), reverse)


def _finished_draft(proposal: Proposal, steps: Sequence[AuthoringStep]) -> Steps[Document]:
    """Draft, judge and review, again and again until nothing sends the draft back."""
    while True:
        base = render(proposal)
        question = "The draft holds only your words; the rest is yours to write."
        edited = yield Draft("draft", question, base.path, base=base.text, text=base.text, stage="Draft")
        document = base if edited["text"] == base.text else _with_edits(proposal, edited)
        record = summarise(document)
        is_stated_twice = record.problem("two-statuses") is not None
        if record.status is not Status.PROPOSED or is_stated_twice:
            if document.text == base.text and is_stated_twice:
                raise Misused("A new record is always Proposed, and this text states another status. Take that out.")
            if document.text == base.text:
                raise BadConfig(
                    "The new record would not read as Proposed. Check the title for `<!--`, and the template's status."
                )
            yield Say("A new record is always Proposed, and only accept changes that. Put the status back.", "warning")
            continue
        if record.titled and record.title != summarise(base).title:
            proposal.title = record.title  # The file is named after it.
            document = Document(path_of(proposal), document.text)

        additions = proposal.additions
        proposed = proposing_text(document, proposal.conventions.template_lines)
        if (yield from stances.resolve_conflicts(proposal, proposed, in_draft=True)):
            continue
        yield from stances.offer_lapsing(proposal)
        if proposal.additions != additions:
            additions, document = proposal.additions, _with_edits(proposal, edited)
        if (yield from review_draft(proposal, steps, document)):
            return document if proposal.additions == additions else _with_edits(proposal, edited)


def _with_edits(proposal: Proposal, edited: Answers) -> Document:
    """The draft as the proposal now makes it, with the user's edits to an earlier one carried over."""
    draft = render(proposal)
    if edited["text"] == edited["base"]:
        return draft
    return Document(draft.path, rebase(draft.path, edited["base"], edited["text"], draft.text))


def _plan(
    proposal: Proposal, steps: Sequence[AuthoringStep], document: Document, links: list[_TwoWayLink]
) -> Steps[tuple[Plan, Outcome]]:
    repository, conventions, record = proposal.repository, proposal.conventions, summarise(document)
    planner = RecordPlanner(repository, f"New {record.id}")
    require_canonical_path(proposal, record)
    if conventions.is_one_file and record.number is not None and not proposal.number.value:
        raise Unsupported(f"In this log, that title would be read as record number {record.number}. Reword its start.")
    planner.create(record.path, document.text)
    _state_intent(planner, proposal, record)
    if proposal.number.value:
        planner.numbers.append(proposal.number)
    planner.text(repository.config.registry)  # The stances were judged against it.
    for label, other, reverse in links:
        link_both_ways(planner, record.path, label, other, reverse)
    for step in steps:
        step.add_to_plan(planner, record)
    planner.add_row(record, conventions.folder)
    plan = planner.plan()
    validation, compliance = plan_validation(repository, conventions, record, document)
    if validation:
        plan = plan._replace(validations=(validation,))
    if conventions.style.events:
        plan = plan._replace(events=(event(proposal, record),))
    for note in planner.notes:
        yield Say(note, "warning")

    own_report = [line for step in steps for line in step.report(record, document)]
    report = own_report or [f"Wrote {record.label}, Proposed."]
    return plan, Outcome(
        id=record.id,
        path=record.path,
        report=(compliance, *report) if compliance else tuple(report),
        then=partial(register_stances, proposal, record, document),
        preview=f"Dry-run: proposed ADR ID = {record.id}, slug = {slug_of(proposal)}",
        report_is_result=bool(own_report),
        related=proposal.related,
    )


def _state_intent(planner: RecordPlanner, proposal: Proposal, record: Record) -> None:
    intent = planner.intent
    intent.folder = proposal.conventions.folder
    intent.statuses[record.path] = Status.PROPOSED
    # A template or a heading that somebody chose may put words of its own around the title.
    if not proposal.conventions.chosen_template and proposal.repository.config.heading is None:
        intent.titles[record.path] = normalize("NFC", one_line(proposal.title))
    intent.relations += [(record.path, "supersedes", each.path) for each in proposal.supersedes]
    intent.relations += [(record.path, "depends_on", each.path) for each in proposal.depends_on or ()]
    changes = (each for each in proposal.relations if each.type in ("amends", "exception_to"))
    intent.relations += [
        (record.path, each.type, each.target.path) for each in changes if isinstance(each.target, Record)
    ]
