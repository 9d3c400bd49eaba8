"""After a status change: the statements elsewhere that it has made stale. Nothing is edited for the user."""

from typing import TYPE_CHECKING

from adrtui.flows.engine.flow import Flow, Outcome, Steps
from adrtui.model.steps import Choose, Effect, Option, Panel, Visit
from adrtui.repository.repository import Repository
from adrtui.text.plain import counted

if TYPE_CHECKING:
    from adrtui.rules.staleness import Statement


ONE_BY_ONE = 5
"""More statements than this are offered as one list."""


def _one_by_one(found: dict[str, "Statement"]) -> Steps[None]:
    options = (
        Option("open", "Open it", "o"),
        Option("leave", "Leave it", "l"),
        Option("done", "Leave all the rest", "a"),
    )
    for at, (place, statement) in enumerate(found.items(), 1):
        question = f"This may now be out of date ({at} of {len(found)})."
        answer = yield Choose(
            f"stale.{place}", question, options, panels=(Panel(place, statement.text),), default="done"
        )
        if answer == "done":
            return
        if answer == "open":
            yield Visit(f"visit.{place}", statement.path, statement.line)


def _as_a_list(found: dict[str, "Statement"]) -> Steps[None]:
    while found:
        options = (
            Option("done", "Leave them", "l"),
            *(Option(place, f"{place}  {each.text[:70]}") for place, each in found.items()),
        )
        question = f"{counted(len(found), 'statement')} may now be out of date. Open one?"
        if (answer := (yield Choose(f"stale.{len(found)}", question, options, default="done"))) == "done":
            return
        statement = found.pop(answer)
        yield Visit(f"visit.{answer}", statement.path, statement.line)


def stale_statements(paths: list[str], repository: Repository) -> Flow:
    from adrtui.checks.stale_statements import find_stale

    records = [repository.log.by_path[path] for path in paths if path in repository.log.by_path]

    def search() -> list["Statement"]:
        return list(dict.fromkeys(statement for _, statement in find_stale(repository, records)))

    found: list[Statement] = yield Effect(f"stale {paths}", "Looking for statements that this makes stale", search)
    places = [f"{repository.shown(each.path)}:{each.line}" for each in found]
    yield from (_one_by_one if len(found) <= ONE_BY_ONE else _as_a_list)(dict(zip(places, found, strict=True)))
    lines = [f"  {place}  {statement.text[:160]}" for place, statement in zip(places, found, strict=True)]
    return Outcome(
        report=(f"{counted(len(found), 'statement')} may now be stale; nothing there was edited:", *lines)
        if found
        else ()
    )
