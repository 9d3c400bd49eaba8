"""After a status change: the statements elsewhere that it has made stale. Nothing is edited for the user."""

from itertools import count

from adrtui.flows.flow import Flow, Outcome
from adrtui.model.steps import Choose, Option, Panel, Visit
from adrtui.project.project import Project
from adrtui.text.plain import counted


def stale_statements(paths: list[str], project: Project) -> Flow:
    from adrtui.project.aftermath import find_stale

    records = [project.log.by_path[path] for path in paths if path in project.log.by_path]
    found = list(dict.fromkeys(statement for _, statement in find_stale(project, records)))
    places = [f"{project.shown(each.path)}:{each.line}" for each in found]
    for at, statement, place in zip(count(1), found, places):
        answer = yield Choose(
            f"stale.{place}",
            f"This may now be out of date ({at} of {len(found)}).",
            (
                Option("open", "Open it", "o"),
                Option("leave", "Leave it", "l"),
                Option("done", "Leave all the rest", "a"),
            ),
            panels=(Panel(place, statement.text),),
            default="done",
        )
        if answer == "done":
            break
        if answer == "open":
            yield Visit(f"visit.{place}", statement.path, statement.line)
    lines = [f"  {place}  {statement.text[:160]}" for place, statement in zip(places, found, strict=True)]
    return Outcome(
        report=(f"{counted(len(found), 'statement')} may now be stale; nothing there was edited:", *lines)
        if found
        else ()
    )
