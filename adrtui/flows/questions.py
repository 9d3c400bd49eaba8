"""Questions that several flows ask."""

from collections.abc import Iterable, Sequence
from functools import partial

from adrtui.flows.engine.flow import Steps
from adrtui.flows.engine.planner import Planner
from adrtui.model.errors import Misused
from adrtui.model.record import Record
from adrtui.model.steps import NO, YES, Approve, Choose, Field, Option, Panel, Say
from adrtui.repository.repository import Project

NONE = "none"


def approval(
    planner: Planner, question: str, options: tuple[Option, ...], panels: Iterable[Panel], flag: str
) -> Steps[str]:
    plan = planner.plan()
    for note in planner.notes:
        yield Say(note, "warning")
    shown = tuple(each for each in panels if each.text)
    return str((yield Approve("write", question, plan, options, panels=shown, flag=flag)))


def approved(
    planner: Planner,
    question: str,
    yes: str = YES.label,
    no: str = NO.label,
    panels: Iterable[Panel] = (),
    flag: str = "",
) -> Steps[bool]:
    options = (YES._replace(label=yes), NO._replace(label=no))
    return (yield from approval(planner, question, options, panels, flag)) == "yes"


def choose_log(project: Project) -> Steps[str]:
    """The log to write to; empty if there is none yet."""
    if len(project.folders) < 2:
        return next(iter(project.folders), "")
    options = tuple(Option(folder, project.shown(folder)) for folder in project.folders)
    return str((yield Choose("log", "This repository has several logs. Which one?", options, flag="--dir LOG")))


def picker(project: Project, key: str, label: str, records: Sequence[Record], flag: str = "") -> Field:
    def name(record: Record) -> str:
        return record.id if len(project.log.by_number.get(record.number or 0, ())) < 2 else project.shown(record.path)

    options = tuple(Option(name(each), f"{each.id}  {each.title}") for each in reversed(records))
    return Field(
        key,
        label,
        "pick",
        hint="a number, or part of a title",
        options=options,
        required=True,
        flag=flag,
        check=project.find,
    )


def dependencies_field(project: Project, required: bool = False) -> Field:
    check = partial(dependencies, project)
    hint = "ids, or “none”; left empty, they stay unknown"
    return Field(
        "depends_on", "Depends on", "words", hint=hint, required=required, flag="--depends-on ID|none", check=check
    )


def dependencies(project: Project, named: Sequence[str]) -> list[Record] | None:
    """None where nobody said; an empty list where somebody said none."""
    records = [project.find(each) for each in named if each.lower() != NONE]
    if records and len(records) < len(named):
        raise Misused("Depends On cannot be both none and a record. Give one or the other.")
    return records if named else None


def bulleted(lines: Iterable[str]) -> str:
    return "\n".join(f"• {line}" for line in lines)
