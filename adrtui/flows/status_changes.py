"""Reject, deprecate, propose and supersede."""

from functools import partial
from typing import NamedTuple

from adrtui.checks.stances import in_force
from adrtui.flows.engine.flow import DECLINED, Flow, Minute, Outcome
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.questions import approved, picker
from adrtui.flows.stale_statements import stale_statements
from adrtui.flows.stance_changes import carry_over, displace_again, reinstate
from adrtui.formats.record import edits
from adrtui.model.errors import AlreadyExists, Blocked
from adrtui.model.messages import Message, Suggestion, Words, advice, bulleted
from adrtui.model.record import UNDECIDED, Record, Status
from adrtui.model.steps import Form, FormField, Panel
from adrtui.repository import documents
from adrtui.repository.repository import Repository
from adrtui.rules import acceptance
from adrtui.text.plain import listed
from adrtui.text.yaml_edits import Raw


class Transition(NamedTuple):
    """A change of status that needs no other record. `requirement` says in words which records it is for."""

    verb: str
    to: Status
    allowed_from: frozenset[Status]
    requirement: str
    reason_label: str


REJECT = Transition("reject", Status.REJECTED, UNDECIDED | {Status.OTHER}, "an undecided record", "Rejection reason")
DEPRECATE = Transition(
    "deprecate", Status.DEPRECATED, frozenset({Status.ACCEPTED}), "an accepted record", "Deprecation reason"
)
PROPOSE = Transition(
    "propose",
    Status.PROPOSED,
    frozenset({Status.REJECTED, Status.DRAFT, Status.OTHER}),
    "a rejected or draft record",
    "Reopening reason",
)


def obstacle(transition: Transition, record: Record) -> Words:
    """Why the transition does not apply, or nothing."""
    if record.status is None:
        return acceptance.no_status(record)
    if record.status in transition.allowed_from:
        return ""
    others = [each.verb for each in (REJECT, DEPRECATE, PROPOSE) if record.status in each.allowed_from]
    cause = f"{record.id} is {record.status_word}, and `{transition.verb}` is for {transition.requirement}."
    if not others:
        return f"{cause} Write a new record instead."
    return Message("{cause} Use {instead}.", cause=cause, instead=Suggestion(others[0], record.id))


def change_status(transition: Transition, wanted: str, repository: Repository) -> Flow:
    """Reject, deprecate or reopen a record, and say what that leaves stranded."""
    record, verb = repository.find(wanted), transition.verb
    planner = RecordPlanner(repository, f"{verb.capitalize()} {record.id}")
    planner.open(record)
    if why := obstacle(transition, record):
        raise Blocked(why)
    field = FormField("reason", "Reason", hint="optional; it goes into the record")
    answer = yield Form("reason", f"Why {verb} {record.label}?", (field,))
    reason = answer["reason"]
    planner.set_status(record, transition.to)
    if transition is PROPOSE:
        planner.edit(record.path, edits.mark_as_earlier(planner.document(record.path), REJECT.reason_label))
    if reason:
        planner.edit(record.path, [edits.add_reason(planner.document(record.path), transition.reason_label, reason)])
    if transition is REJECT:
        reinstate(planner, record)
        _withdraw_supersession(planner, record)
    elif transition is PROPOSE:
        displace_again(planner, record)
    stranded = _stranded(repository, record) if transition is not PROPOSE else []
    panel = Panel("This strands", bulleted(stranded))
    if not (yield from approved(planner, f"{verb.capitalize()} {record.label}?", f"Yes — {verb} it", panels=[panel])):
        return DECLINED
    report: tuple[Words, ...] = (
        f"{record.label} is now {transition.to.capitalize()}.",
        *(_what_stands(repository, record) if transition is REJECT else ()),
        *(Message("Stranded: {what}", what=each) for each in stranded),
    )
    return Outcome(
        record.id,
        record.path,
        report,
        partial(stale_statements, [record.path]),
        minute=Minute(transition.to.capitalize(), reason),
    )


def _what_stands(repository: Repository, rejected: Record) -> list[str]:
    """Its text is kept as it was proposed, and so seems to say that it replaces another record."""
    standing = [each.id for each in repository.log.targets(rejected, "supersedes") if each.status is Status.ACCEPTED]
    if not standing:
        return []
    return [f"Still in force: {listed(standing)}. The word “supersedes” in {rejected.id} only says what it proposed."]


def _stranded(repository: Repository, record: Record) -> list[Words]:
    stories = acceptance.waiting_on(repository.log, record, documents.blocked_stories(repository))
    binding = (each for each in in_force(repository) if each.adr == record.id)
    lapsing = [f"The stance that {each.claim} no longer binds" for each in binding]
    dependants = [f"{each.label} depends on it" for each in acceptance.dependants(repository.log, record)]
    return [*(Message("{path:path} is Blocked on it", path=each.path) for each in stories), *dependants, *lapsing]


def _withdraw_supersession(planner: RecordPlanner, rejected: Record) -> None:
    """Some styles name the successor in the old record as soon as it is proposed."""
    log = planner.repository.log
    for old in log.sources(rejected, "superseded_by"):
        document = planner.open(old)
        field = document.field("superseded_by")
        earlier = [
            each for each in log.sources(old, "supersedes") if each != rejected and each.status is not Status.REJECTED
        ]
        names_only_it = len(old.related("superseded_by")) == 1
        if field and field.node and names_only_it and (earlier or old.status is not Status.SUPERSEDED):
            planner.intent.may_change[old.path].add("relations")
            change = edits.set_value(document, field, earlier[-1].id if earlier else Raw("null"))
            planner.edit(old.path, [change], dropped=field.value)


def supersede(wanted: str, repository: Repository) -> Flow:
    """Retire a record in favour of an accepted one, and say so in both."""
    old, log = repository.find(wanted), repository.log
    successors = [each for each in log.records if each.status is Status.ACCEPTED and each != old]
    answer = yield Form(
        "successor",
        f"Which record supersedes {old.label}?",
        (picker(repository, "by", "Superseded by", successors, "--by NEW"),),
        panels=(
            Panel("If that is not written yet", advice("Use `adr new --supersedes`.", "Go back, and press {replace}.")),
        ),
    )
    new = repository.find(answer["by"])
    if new == old or acceptance.replaces(log, old, new):
        raise Blocked(
            f"{old.id} cannot be superseded by {new.id}: that would make a cycle. Write a new record instead."
        )
    if new.status is not Status.ACCEPTED:
        cause = f"The successor must be accepted, and {new.id} {new.standing}."
        if new.status in UNDECIDED:
            typed = f"Run `adr link {new.argument} supersedes {old.argument}`"
            how = advice(typed, "Press {link} on it, and choose supersedes")
            raise Blocked(
                Message("{cause} {how}, and {old} retires when that is accepted.", cause=cause, how=how, old=old.id)
            )
        raise Blocked(cause)
    others = [each for each in log.targets(old, "superseded_by") if each != new]
    if old.status is Status.SUPERSEDED and others and new not in log.sources(old, "supersedes"):
        raise Blocked(f"{old.id} is already superseded by {others[0].id}. Supersede that one instead.")
    planner = RecordPlanner(repository, f"Supersede {old.id}")
    planner.supersede(old, new)
    if not planner.changed:
        raise AlreadyExists(f"{old.id} is already superseded by {new.id}, and both records say so.")
    yield from carry_over(planner, old, new)
    if not (yield from approved(planner, f"Supersede {old.label} by {new.id}?", "Yes — supersede it")):
        return DECLINED
    return Outcome(
        old.id, old.path, (f"{old.label} is now Superseded by {new.id}.",), partial(stale_statements, [old.path])
    )
