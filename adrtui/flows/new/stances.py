"""A proposal that contradicts a stance goes no further until the conflict is resolved."""

from adrtui.checks.stances import in_force, stances_of
from adrtui.flows.engine.flow import Steps
from adrtui.flows.new.proposal import Proposal
from adrtui.flows.new.ways_out import FLAG, ask_reason, ask_rewording, require_one_relation, way_out
from adrtui.flows.stance_changes import offer_to_carry
from adrtui.formats.record.stance_notes import exception_note, replaces_note
from adrtui.model.errors import Misused
from adrtui.model.messages import bulleted, one_to_a_line
from adrtui.model.stances import FORBIDDEN, TOTAL, Conflict, Stance, parse_stance
from adrtui.model.steps import Choose, Form, FormField, Option, Say
from adrtui.rules.stances.conflicts import closest_first, find_conflicts, possible_conflicts, record_of, relevant
from adrtui.rules.stances.values import same

STAGE, SECTION = "Stances", "Stances"
HEADING = "Existing Architectural Stances (must not contradict)"


def check_stances(proposal: Proposal) -> Steps[None]:
    """Show the stances that bear on the proposal, and resolve its conflicts with them before anything is drafted."""
    stances, broken = stances_of(proposal.repository)
    for warning in broken:
        yield Say(warning, "warning")
    if shown := relevant(stances, proposal.stances, _words(proposal)):
        claims = bulleted(f"{each.claim} ({each.adr})" if each.adr else each.claim for each in shown)
        yield Say(one_to_a_line([HEADING, claims]))
    reworded = True
    while reworded:
        reworded = yield from resolve_conflicts(proposal, _words(proposal), in_draft=False)


def _still_binding(proposal: Proposal) -> list[Stance]:
    """The stances in force, less those that the proposal is to replace."""
    return [each for each in in_force(proposal.repository) if each not in proposal.displaced]


def _words(proposal: Proposal) -> str:
    return f"{proposal.summary}\n\n{proposal.title}"


def resolve_conflicts(proposal: Proposal, text: str, in_draft: bool) -> Steps[bool]:
    """Returns whether words have to be, or have been, changed, so that the proposal must be judged again."""
    stances = _still_binding(proposal)
    found = [
        each
        for each in find_conflicts(stances, proposal.stances, text)
        if each.stance.name not in proposal.settled or _is_new(proposal, each)
    ]
    unsettled = [each for each in stances if each.name not in proposal.settled]
    markable = [] if in_draft else closest_first(unsettled, text)
    for conflict in (yield from _confirmed(proposal, found, markable, possible_conflicts(markable, text))):
        stance = conflict.stance
        old = record_of(proposal.repository.log, stance.adr)
        choice = "exception" if old in proposal.exceptions else (yield _how_to_resolve(conflict, in_draft))
        proposal.judged += [old] if old else []
        proposal.resolved.add(stance.name)
        if choice == "align":
            if (yield from _align(proposal, conflict, text, in_draft)):
                return True
            continue
        proposal.settled.add(stance.name)
        if choice == "supersede":
            yield from _supersede(proposal, conflict)
        else:
            yield from _except(proposal, conflict)
    return False


def _how_to_resolve(conflict: Conflict, in_draft: bool) -> Choose:
    """The question with the two sides, and the three ways out."""
    stance = conflict.stance
    by = stance.adr or "the registry"
    proposed = conflict.declared.claim if conflict.declared else conflict.proposed
    flag = FLAG
    if not conflict.declared:
        flag += f" (or --dismiss {stance.name} if it is none)"
    key, stage = (f"conflict.{stance.name}.draft", "Draft") if in_draft else (f"conflict.{stance.name}", STAGE)
    return way_out(key, conflict.sentence, by, (proposed, f"{by} established", stance.claim), stage, flag)


def _is_new(proposal: Proposal, conflict: Conflict) -> bool:
    """A declared contradiction cannot hide behind words that were dismissed earlier."""
    return conflict.declared is not None and conflict.stance.name not in proposal.resolved


def _confirmed(
    proposal: Proposal, found: list[Conflict], markable: list[Stance], possible: list[Conflict]
) -> Steps[list[Conflict]]:
    """What was read from plain words is a guess, so the user may dismiss it, or mark another.

    What is only `possible` is ticked for a person, and not for a script.
    """
    certain = [each for each in found if each.declared]
    guessed = {each.stance.name: each for each in found if not each.declared}
    declared_against = [each.stance for each in certain]
    candidates = [*(each.stance for each in guessed.values()), *markable]
    offered = {each.name: each for each in candidates if each not in declared_against}
    if not offered:
        return certain

    def check(names: list[str]) -> None:
        known = offered.keys() | {each.name for each in declared_against}
        if unknown := [name for name in names if name not in known]:
            raise Misused(f"{unknown[0]} is not a stance in force. `adr stances` lists them.")

    options = tuple(Option(name, f"{each.claim} ({each.adr})") for name, each in offered.items())
    ticked = [name for name in guessed if name not in proposal.dismissed]
    also = [each.stance.name for each in possible if each.stance.name in offered.keys() - proposal.dismissed]
    field = FormField(
        "contradicts" if markable else "draft_contradicts",
        "It contradicts",
        "many",
        ticked,
        "tick to mark one, untick to dismiss",
        options,
        check=check,
        suggested=list(dict.fromkeys([*ticked, *also])),
    )
    question = (
        "Its words seem to contradict the ticked stances. Is that right?"
        if guessed or also
        else "No conflict was found in its words. Does it contradict any of these?"
    )
    answer = yield Form(f"contradicts {sorted(guessed)}", question, (field,), STAGE if markable else "Draft")
    marked = answer[field.key]
    proposal.settled |= guessed.keys() - set(marked)
    return certain + [
        guessed.get(name) or Conflict(offered[name], proposal.summary or proposal.title)
        for name in marked
        if name in offered
    ]


def _align(proposal: Proposal, conflict: Conflict, text: str, in_draft: bool) -> Steps[bool]:
    stance = conflict.stance
    proposal.stances = [each for each in proposal.stances if each != conflict.declared]
    proposal.remark(SECTION, f"Follows `{stance.declaration}`, established by {stance.adr or 'the registry'}.")
    stances, _ = stances_of(proposal.repository)
    others = [each for each in stances if each.section == stance.section]
    if conflict.declared and not any(each.stance == stance for each in find_conflicts(others, [], text)):
        return False
    if in_draft:
        yield Say(f"Reword the draft so that it no longer contradicts {stance.adr}: {stance.claim}.", "warning")
        return True
    yield from ask_rewording(proposal, f"reword.{stance.name}", f"{stance.adr}: {stance.claim}.", STAGE)
    if not any(each.stance == stance for each in find_conflicts(others, [], _words(proposal))):
        proposal.dismissed.add(stance.name)
    return True


def _supersede(proposal: Proposal, conflict: Conflict) -> Steps[None]:
    repository, stance = proposal.repository, conflict.stance
    replaced = any(each.section == stance.section and same(each.key, stance.key) for each in proposal.stances)
    if not replaced and (not conflict.declared or stance.key == TOTAL):
        key = f"replacement.{stance.name}"
        field = FormField(
            key,
            f"The new value of {stance.name}",
            required=True,
            suggested="allowed" if stance.section == FORBIDDEN else "",
            flag=f"--stance {stance.name}=VALUE",
            check=lambda value: parse_stance(f"{stance.name}={value}"),
        )
        answer = yield Form(key, f"What replaces “{stance.claim}”?", (field,), STAGE)
        proposal.stances.append(parse_stance(f"{stance.name}={answer[key]}"))
    proposal.displaced.append(stance)
    proposal.carried = [each for each in proposal.carried if each != stance]
    proposal.remark(SECTION, replaces_note(stance))
    if (old := record_of(repository.log, stance.adr)) and old not in proposal.supersedes:
        proposal.supersedes.append(old)
        require_one_relation([*proposal.amended, *proposal.exceptions, *proposal.supersedes])


def offer_lapsing(proposal: Proposal) -> Steps[None]:
    """Offer, once for each record that is to be superseded, to carry its other stances over."""
    for old in proposal.supersedes:
        if old.path not in proposal.lapsing_offered:
            proposal.lapsing_offered.add(old.path)
            lapsing = [each for each in _still_binding(proposal) if each.adr == old.id]
            proposal.carried += yield from offer_to_carry(proposal.repository, old, lapsing, STAGE)


def _except(proposal: Proposal, conflict: Conflict) -> Steps[None]:
    stance = conflict.stance
    old = record_of(proposal.repository.log, stance.adr)
    reason = proposal.exceptions.get(old) if old else ""
    reason = reason or (yield from ask_reason(proposal, f"reason.{stance.name}", stance.adr, STAGE))
    proposal.stances = [each for each in proposal.stances if each != conflict.declared]
    proposal.remark(SECTION, exception_note(stance, conflict.declared, reason))
