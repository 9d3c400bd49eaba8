"""From a title to a written record that cannot silently contradict an earlier decision."""

import re
from functools import partial
from unicodedata import normalize

from adrtui.checks.stances import stances_of
from adrtui.flows.engine.flow import DECLINED, Flow, Outcome, Steps
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.link import link_both_ways
from adrtui.flows.new import assumptions, reviews, stances, subsystems
from adrtui.flows.new.compliance import plan_validation
from adrtui.flows.new.draft import path_of, render, slug_of
from adrtui.flows.new.engine import engine_context
from adrtui.flows.new.proposal import Proposal, ask_proposal
from adrtui.flows.new.registry import register_stances
from adrtui.flows.numbering import start_fetch, take_number
from adrtui.flows.pugh import ask_matrix
from adrtui.flows.questions import choose_log
from adrtui.formats.pugh import Matrix
from adrtui.formats.record.document import Document
from adrtui.formats.record.drafting import rebase
from adrtui.formats.record.placeholders import unwritten_sections
from adrtui.formats.record.reader import summarise
from adrtui.model.errors import BadConfig, Misused
from adrtui.model.plan import Plan
from adrtui.model.record import Record, Status
from adrtui.model.steps import NO, YES, Answers, Approve, Draft, Option, Route, Say
from adrtui.repository.repository import Repository
from adrtui.repository.validators import find_validator
from adrtui.rules.reviews import Rename, proposing_text
from adrtui.text.plain import listed, one_line
from adrtui.text.spans import Splice

_WRITE_OPTIONS = (YES._replace(label="Write it"), Option("edit", "Edit draft", "e"), NO)


def new(given: Answers, repository: Repository) -> Flow:
    style = given.get("style", "")
    folder = (yield from choose_log(repository)) or repository.conventions("", style).style.folder
    conventions = repository.conventions(folder, style)
    proposal, has_step = Proposal(repository, conventions, given), conventions.has_step
    fetching = yield from start_fetch(repository, folder, {"offline": given.get("offline") or conventions.naming.dated})

    yield _route(proposal)
    yield from ask_proposal(proposal)
    yield _route(proposal)
    if has_step("subsystems"):
        yield from subsystems.choose_subsystems(proposal)
    elif given.get("subsystems"):
        raise Misused("--subsystems belongs to the subsystem style. Drop it, or pass --style subsystem.")
    proposal.supersedes = list(dict.fromkeys(repository.find(each) for each in given.get("supersedes", ())))
    links = [_parse_link(repository, each) for each in given.get("links", ())]
    if has_step("subsystems"):
        yield from subsystems.require_matching_index(proposal)
    if not conventions.naming.dated:
        proposal.number = yield from take_number(repository, folder, given, fetching, str(given.get("id", "")))
    # Either of these may refuse, and should do so before more is asked.
    slug_of(proposal)
    find_validator(conventions)
    if "proportionality" in proposal.extras and not (yield from assumptions.weigh_proportionality(proposal)):
        return DECLINED
    if has_step("engine"):
        yield from engine_context(proposal)
    yield from stances.check_stances(proposal)
    offered: set[str] = set()
    yield from stances.offer_lapsing(proposal, offered)
    yield from assumptions.confirm_assumptions(proposal)
    if "relations" in proposal.extras:
        yield from assumptions.ask_relations(proposal)
    if "pugh" in proposal.extras:
        proposal.matrix = yield from ask_matrix(Matrix((), tuple(proposal.alternatives), ()), "Matrix")

    while True:
        document = yield from _finished_draft(proposal, offered)
        renames = (yield from reviews.sync_gdds(proposal, document)) if has_step("gdd") else []
        if renames is None:
            return DECLINED
        yield _route(proposal)
        plan, outcome = yield from _plan(proposal, document, links, renames)
        empty = unwritten_sections(document)
        state = f"The draft has nothing under {listed(empty)} yet." if empty else "ADR draft is complete."
        answer = yield Approve("write", f"{state} May I write it?", plan, _WRITE_OPTIONS, "Write")
        if answer != "edit":
            return outcome if answer == "yes" else DECLINED


def _route(proposal: Proposal) -> Route:
    skipped = {
        "Worth it": "proportionality" not in proposal.extras,
        "Engine": not proposal.conventions.has_step("engine"),
        "Matrix": "pugh" not in proposal.extras,
    }
    stages = ("Title", "Worth it", "Engine", "Stances", "Assumptions", "Matrix", "Draft", "Review", "Write", "Registry")
    unjudged = {
        "Stances": not any(each.active for each in stances_of(proposal.repository)[0]),
        "Review": not proposal.reviewed,
    }
    return Route(
        tuple(each for each in stages if not skipped.get(each)), tuple(each for each in stages if unjudged.get(each))
    )


def _parse_link(repository: Repository, text: str) -> tuple[str, Record, str]:
    target, label, reverse = (*text.split(":", 2), "", "")[:3]
    if not label or not reverse:
        raise Misused(f"“{text}” is not a link. Write ID:LINK:REVERSE, such as “3:Amends:Amended by”.")
    return label, repository.find(target), reverse


def _finished_draft(proposal: Proposal, offered: set[str]) -> Steps[Document]:
    """Draft, judge and review, again and again until nothing sends the draft back."""
    while True:
        base = render(proposal)
        edited = yield Draft(
            "draft",
            "The draft holds only your words; the rest is yours to write.",
            base.path,
            base.text,
            base.text,
            "Draft",
        )

        def current(edited: Answers = edited) -> Document:
            now = render(proposal)
            return (
                now
                if edited["text"] == edited["base"]
                else Document(now.path, rebase(now.path, edited["base"], edited["text"], now.text))
            )

        document = base if edited["text"] == base.text else current()
        if summarise(document).status is not Status.PROPOSED:
            if document.text == base.text:
                raise BadConfig(
                    "The new record would not read as Proposed. Check the title for `<!--`, and the template's status."
                )
            yield Say("A new record is always Proposed, and only accept changes that. Put the status back.", "warning")
            continue
        if (title := summarise(document).title) != summarise(base).title and summarise(document).titled:
            proposal.title = title  # The file is named after it.
            document = Document(path_of(proposal), document.text)
        state = _state(proposal)
        if (
            yield from stances.resolve_conflicts(
                proposal, proposing_text(document, proposal.conventions.template_lines), in_draft=True
            )
        ):
            continue
        yield from stances.offer_lapsing(proposal, offered)
        if (yield from reviews.review(proposal, document if state == _state(proposal) else current())):
            return document if state == _state(proposal) else current()


def _state(proposal: Proposal) -> str:
    """What the judging steps can add to the draft; rendering again is needed only if it changes."""
    return repr((proposal.remarks, proposal.stances, proposal.supersedes))


def _plan(
    proposal: Proposal, document: Document, links: list[tuple[str, Record, str]], renames: list[Rename]
) -> Steps[tuple[Plan, Outcome]]:
    repository, conventions, record = proposal.repository, proposal.conventions, summarise(document)
    scaffolds = conventions.has_step("subsystems")
    planner = RecordPlanner(repository, f"New {record.id}")
    subsystems.require_canonical_path(proposal, record)
    planner.create(record.path, document.text)
    planner.intent.folder = conventions.folder
    planner.intent.statuses[record.path] = Status.PROPOSED
    if not conventions.chosen_template and repository.config.heading is None:
        planner.intent.titles[record.path] = normalize("NFC", one_line(proposal.title))
    planner.intent.relations += [(record.path, "supersedes", each.path) for each in proposal.supersedes]
    planner.intent.relations += [(record.path, "depends_on", each.path) for each in proposal.depends_on or ()]
    if proposal.number.value:
        planner.numbers.append(proposal.number)
    planner.text(repository.config.registry)  # The stances were judged against it.
    for label, other, reverse in links:
        link_both_ways(planner, record.path, label, other, reverse)
    for old in proposal.supersedes if scaffolds else ():
        subsystems.name_successor(planner, old, record)
    planner.add_row(record, conventions.folder)
    for each in renames:
        found = re.finditer(rf"(?<!\w){re.escape(each.old)}(?!\w)", planner.text(each.path) or "")
        planner.edit(each.path, [Splice(*match.span(), each.new) for match in found], dropped=each.old)
    validation, compliance = plan_validation(repository, conventions, record, document)
    events = (subsystems.event(proposal, record),) if conventions.style.events else ()
    plan = planner.plan()._replace(validations=(validation,) if validation else (), events=events)
    for note in planner.notes:
        yield Say(note, "warning")
    report = (
        subsystems.scaffold_report(proposal, record, document) if scaffolds else [f"Wrote {record.label}, Proposed."]
    )
    then = partial(register_stances, proposal, record, document)
    preview = f"Dry-run: proposed ADR ID = {record.id}, slug = {slug_of(proposal)}"
    return plan, Outcome(
        record.id, record.path, (*([compliance] if compliance else []), *report), then, False, preview, scaffolds
    )
