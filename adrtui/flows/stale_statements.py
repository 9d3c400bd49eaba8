"""After a status change: the statements elsewhere that it has made stale. Nothing is edited for the user."""

from adrtui.checks.stale_statements import find_stale
from adrtui.flows.engine.flow import Flow, Outcome, Steps
from adrtui.model.messages import Message
from adrtui.model.steps import Choose, Effect, Option, Panel, Visit
from adrtui.repository.repository import Repository
from adrtui.rules.staleness import Statement
from adrtui.text.plain import counted

ONE_BY_ONE = 5
"""More statements than this are offered as one list."""


def stale_statements(paths: list[str], repository: Repository) -> Flow:
    """Find what the new status of these records makes out of date, and offer to open each place."""
    records = [repository.log.by_path[path] for path in paths if path in repository.log.by_path]

    def search() -> list[Statement]:
        return list(dict.fromkeys(statement for _, statement in find_stale(repository, records)))

    found: list[Statement] = yield Effect(f"stale {paths}", "Looking for statements that this makes stale", search)
    if not found:
        return Outcome()
    by_place = {f"{each.path}:{each.line}": each for each in found}
    if len(by_place) <= ONE_BY_ONE:
        yield from _one_by_one(by_place)
    else:
        yield from _as_a_list(by_place)
    lines = (Message("  {statement}", statement=_located(each, 160)) for each in found)
    return Outcome(report=(f"{counted(len(found), 'statement')} may now be stale; nothing there was edited:", *lines))


def _located(statement: Statement, length: int) -> Message:
    return Message("{path:path}:{line}  {text}", path=statement.path, line=statement.line, text=statement.text[:length])


def _one_by_one(found: dict[str, Statement]) -> Steps[None]:
    options = (
        Option("open", "Open it", "o"),
        Option("leave", "Leave it", "l"),
        Option("done", "Leave all the rest", "a"),
    )
    for at, (place, statement) in enumerate(found.items(), 1):
        question = f"This may now be out of date ({at} of {len(found)})."
        panel = Panel(Message("{path:path}:{line}", path=statement.path, line=statement.line), statement.text)
        answer = yield Choose(f"stale.{place}", question, options, panels=(panel,), default="done")
        if answer == "done":
            return
        if answer == "open":
            yield Visit(f"visit.{place}", statement.path, statement.line)


def _as_a_list(found: dict[str, Statement]) -> Steps[None]:
    while found:
        places = (Option(place, _located(each, 70)) for place, each in found.items())
        question = f"{counted(len(found), 'statement')} may now be out of date. Open one?"
        answer = yield Choose(
            f"stale.{len(found)}", question, (Option("done", "Leave them", "l"), *places), default="done"
        )
        if answer == "done":
            return
        statement = found.pop(answer)
        yield Visit(f"visit.{answer}", statement.path, statement.line)
