"""Making a stance of an existing record binding. Only the registry changes."""

from adrtui.checks.stances import in_force
from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.planner import Planner
from adrtui.flows.questions import approved, stances_field
from adrtui.flows.stance_changes import change_registry, is_new
from adrtui.model.errors import AlreadyExists, Blocked, Misused
from adrtui.model.messages import Message
from adrtui.model.record import RETIRED
from adrtui.model.stances import Stance, parse_stance
from adrtui.model.steps import Form, Panel
from adrtui.repository.repository import Repository
from adrtui.rules.stances.conflicts import contradictions, find_conflicts
from adrtui.text.plain import listed


def add_stances(wanted: str, repository: Repository) -> Flow:
    record = repository.find(wanted)
    if record.status in RETIRED:
        raise Blocked(f"{record.id} is {record.status_word}, so a stance of it would bind nothing.")
    standing = in_force(repository)
    field = stances_field("stances", "Stances")._replace(
        required=True, flag="STANCE", check=lambda lines: _checked(standing, lines)
    )
    decision = repository.decision_of(record)
    panels = (Panel("It decides", decision),) if decision else ()
    answer = yield Form("stances", f"Which stances does {record.label} take?", (field,), panels=panels)
    added = _checked(standing, answer["stances"])
    planner = Planner(repository, f"Register the stances of {record.id}")
    planner.text(record.path)  # The plan relies on its staying in force.
    change_registry(planner, record, added, [])
    claims = listed(each.claim for each in added)
    question = Message("Add “{claims}” to the stances in {path:path}?", path=repository.config.registry, claims=claims)
    if not (yield from approved(planner, question)):
        return DECLINED
    return Outcome(record.id, record.path, (f"{record.id} now establishes that {claims}.",))


def _checked(standing: list[Stance], lines: list[str]) -> list[Stance]:
    """Those of the typed stances that are not in force yet. One that contradicts another is refused."""
    typed = list(dict.fromkeys(map(parse_stance, lines)))
    if pairs := contradictions(typed):
        raise Misused(f"{pairs[0][0].declaration} and {pairs[0][1].declaration} contradict each other. Keep one.")
    if conflicts := find_conflicts(standing, typed, ""):
        raise Blocked(f"{conflicts[0].sentence} Only a new record can replace that stance, or depart from it.")
    if not (added := [each for each in typed if is_new(each, standing)]):
        raise AlreadyExists("The registry says that already.")
    return added
