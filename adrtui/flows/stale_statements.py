"""After a status change: the statements and the code that it has made stale. Nothing is edited for the user."""

from adrtui.checks.stale_statements import find_stale
from adrtui.flows.engine.flow import Flow, Outcome, Steps
from adrtui.model.errors import GitFailed
from adrtui.model.messages import Message, Words
from adrtui.model.record import RETIRED, Record
from adrtui.model.steps import Choose, Effect, Option, Panel, Say, Visit
from adrtui.repository.repository import Repository
from adrtui.rules.staleness import Statement
from adrtui.text.plain import counted, listed

ONE_BY_ONE = 5
"""More statements than this are offered as one list."""


def stale_statements(paths: list[str], repository: Repository) -> Flow:
    """Find what the new status of these records makes out of date, and offer to open each place."""
    records = [repository.log.by_path[path] for path in paths if path in repository.log.by_path]

    def search() -> list[Statement]:
        return list(dict.fromkeys(statement for _, statement in find_stale(repository, records)))

    found: list[Statement] = yield Effect(f"stale {paths}", "Looking for statements that this makes stale", search)
    retired = [each for each in records if each.status in RETIRED]
    citing = yield from _citing_code(repository, retired)
    by_place = {f"{each.path}:{each.line}": each for each in (*found, *citing)}
    # In a triage the next record is on show by now, so the question names the ones that changed.
    why = f"{listed(f'{each.id} is {each.status_word}' for each in records)}."
    if len(by_place) <= ONE_BY_ONE:
        yield from _one_by_one(by_place, why)
    else:
        yield from _as_a_list(by_place, why)
    stale = f"{counted(len(found), 'statement')} may now be stale; nothing there was edited:"
    names = listed(each.id for each in retired)
    cited = f"{counted(len(citing), 'line of code still cites', 'lines of code still cite')} {names}:"
    return Outcome(report=(*_listed(stale, found), *_listed(cited, citing)))


def _citing_code(repository: Repository, retired: list[Record]) -> Steps[list[Statement]]:
    """The write has been made by now, so a search that fails is only said."""
    if not retired:
        return []

    def search() -> list[Statement] | str:
        from adrtui.checks.code_drift import citations_in_code

        try:
            cited = (each for each in citations_in_code(repository) if not set(each.records).isdisjoint(retired))
            return list(dict.fromkeys(Statement(each.file, each.citation.line, each.citation.text) for each in cited))
        except GitFailed as failure:
            return f"The code that cites it is NOT ASSESSED: {failure}"

    found = yield Effect(f"citing {[each.path for each in retired]}", "Looking for code that cites it", search)
    if isinstance(found, str):
        yield Say(found, "warning")
        return []
    return list(found)


def _listed(heading: str, statements: list[Statement]) -> list[Words]:
    return (
        [heading, *(Message("  {statement}", statement=_located(each, 160)) for each in statements)]
        if statements
        else []
    )


def _located(statement: Statement, length: int) -> Message:
    return Message("{path:path}:{line}  {text}", path=statement.path, line=statement.line, text=statement.text[:length])


def _one_by_one(found: dict[str, Statement], why: str) -> Steps[None]:
    options = (
        Option("open", "Open it", "o"),
        Option("leave", "Leave it", "l"),
        Option("done", "Leave all the rest", "a"),
    )
    for at, (place, statement) in enumerate(found.items(), 1):
        question = f"{why} This may now be out of date ({at} of {len(found)})."
        panel = Panel(Message("{path:path}:{line}", path=statement.path, line=statement.line), statement.text)
        answer = yield Choose(f"stale.{place}", question, options, panels=(panel,), default="done")
        if answer == "done":
            return
        if answer == "open":
            yield Visit(f"visit.{place}", statement.path, statement.line)


def _as_a_list(found: dict[str, Statement], why: str) -> Steps[None]:
    while found:
        places = (Option(place, _located(each, 70)) for place, each in found.items())
        question = f"{why} {counted(len(found), 'statement')} may now be out of date. Open one?"
        answer = yield Choose(
            f"stale.{len(found)}", question, (Option("done", "Leave them", "l"), *places), default="done"
        )
        if answer == "done":
            return
        statement = found.pop(answer)
        yield Visit(f"visit.{answer}", statement.path, statement.line)
