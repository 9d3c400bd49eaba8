"""A proposal meets the closest earlier decisions, and a person says how it stands to each. No registry is needed."""

from adrtui.checks.related import is_in_force
from adrtui.flows.engine.flow import Steps
from adrtui.flows.link import Wanted
from adrtui.flows.new.proposal import Proposal
from adrtui.flows.new.ways_out import ask_reason, ask_rewording, require_one_relation, way_out
from adrtui.model.errors import Blocked
from adrtui.model.messages import one_to_a_line
from adrtui.model.record import RETIRED, Record
from adrtui.model.related import Match
from adrtui.model.steps import Form, FormField, Option, Say
from adrtui.repository.repository import Repository

STAGE = "Related"
_UNRELATED, _RELATED = Option("unrelated", "unrelated"), Option("related", "related")
_AMENDS, _CONTRADICTS = Option("amends", "amends"), Option("contradicts", "contradicts")


def take_stated_relations(proposal: Proposal) -> Steps[None]:
    """What `--amends` and `--exception-to` say."""
    repository, options = proposal.repository, proposal.options
    amended, excepted = (
        list(dict.fromkeys(_standing(repository, each) for each in named))
        for named in (options.amends, options.exception_to)
    )
    require_one_relation([*amended, *excepted, *proposal.supersedes])
    for old in proposal.supersedes:
        if successors := repository.log.successors(old):
            yield Say(f"{old.id} is {old.status_word} already. {successors[0].label} stands in its place.", "warning")
    for record in amended:
        _amend(proposal, record)
    for record in excepted:
        yield from _except(proposal, record, "Title")


def _standing(repository: Repository, wanted: str) -> Record:
    record = repository.find(wanted)
    if record.status in RETIRED:
        successors = repository.log.successors(record)
        advice = f"Name {successors[0].id}, which stands in its place." if successors else "Use `adr link` instead."
        raise Blocked(
            f"{record.id} is {record.status_word}, so there is nothing in it to amend or depart from. {advice}"
        )
    return record


def judge_closest(proposal: Proposal, linked: list[Record]) -> Steps[None]:
    """A script is told of them, and never stopped. `linked` are the records that it links to in its own words."""
    related = (each.target for each in proposal.relations if isinstance(each.target, Record))
    named = [*linked, *proposal.judged, *proposal.supersedes, *(proposal.depends_on or ()), *related]
    words = (proposal.summary, proposal.problem, *proposal.alternatives)
    proposal.related = tuple(proposal.closest(proposal.title, *words, but=named))
    if not proposal.related:
        return
    notes = (
        f"  {each.summary}" + "".join(f" Now: {one.summary}" for one in each.successors) for each in proposal.related
    )
    advice = (
        "If it changes one of them, say so with --amends, --exception-to or --supersedes, or later with `adr link`."
    )
    yield Say(one_to_a_line(["The closest earlier decisions:", *notes, advice]), for_scripts=True)
    # A superseded record cannot be contradicted any more, but what replaced it can.
    today = {one.record: (one, each) for each in reversed(proposal.related) for one in each.successors or (each,)}
    matches = [pair for record, pair in reversed(today.items()) if record not in named]
    if not matches:
        return
    fields = tuple(_field(proposal, match, found_as) for match, found_as in matches)
    question = "How does the proposal stand to each of these earlier decisions?"
    to_read = tuple(match for match, _ in matches)
    answer = yield Form("related", question, fields, STAGE, to_read=to_read, may_be_passed=True)
    for field, (match, _) in zip(fields, matches, strict=True):
        if answer[field.key] == _RELATED.value:
            proposal.relations.append(Wanted("relates_to", match.record))
        elif answer[field.key] == _AMENDS.value:
            _amend(proposal, match.record)
        elif answer[field.key] == _CONTRADICTS.value:
            yield from _resolve(proposal, match)


def _name(proposal: Proposal, record: Record) -> str:
    """What stands for a record in a question's key."""
    return record.id if len(proposal.repository.log.candidates(record.id)) < 2 else record.path


def _field(proposal: Proposal, match: Match, found_as: Match) -> FormField:
    record = match.record
    options = (_UNRELATED, _RELATED) if record.status in RETIRED else (_UNRELATED, _RELATED, _AMENDS, _CONTRADICTS)
    hint = record.status_word if match is found_as else f"{record.status_word}, in place of {found_as.record.id}"
    about = f"“{match.decision}”" if match.decision else ""
    key = f"related.{_name(proposal, record)}"
    return FormField(key, record.label, "choice", _UNRELATED.value, hint, options, about=about)


def _resolve(proposal: Proposal, match: Match) -> Steps[None]:
    record, name = match.record, _name(proposal, match.record)
    established = match.decision or record.title
    question = f"This contradicts {record.label}. Which way out?"
    verb = "established" if is_in_force(record) else "proposes"
    sides = (proposal.summary or proposal.title, f"{record.id} {verb}", established)
    choice = yield way_out(f"conflict.{name}", question, record.id, sides, STAGE)._replace(to_read=(match,))
    if choice == "align":
        contradicting = proposal.title, proposal.summary
        while (proposal.title, proposal.summary) == contradicting:
            yield from ask_rewording(proposal, f"reword.{name}", f"{record.id}: “{established}”", STAGE)
            if (proposal.title, proposal.summary) == contradicting:
                yield Say(f"Those are the words that contradict {record.id}. Change them, or go back.", "warning")
        proposal.relations.append(Wanted("relates_to", record))
    elif choice == "supersede":
        proposal.supersedes.append(record)
    else:
        yield from _except(proposal, record, STAGE)


def _has_typed_relations(proposal: Proposal) -> bool:
    """A log that lists its relations by type has a fixed set of those, which its own tools may check."""
    return proposal.conventions.needs_owner_review


def _amend(proposal: Proposal, record: Record) -> None:
    proposal.amended.append(record)
    proposal.relations.append(Wanted("refines" if _has_typed_relations(proposal) else "amends", record))


def _except(proposal: Proposal, record: Record, stage: str) -> Steps[None]:
    reason = yield from ask_reason(proposal, f"reason.{_name(proposal, record)}", record.id, stage)
    proposal.exceptions[record] = reason
    if _has_typed_relations(proposal):
        proposal.relations.append(Wanted("conflicts_with", record, reason))
    else:
        proposal.relations.append(Wanted("exception_to", record))
