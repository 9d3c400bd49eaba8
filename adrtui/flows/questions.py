"""Questions that several flows ask."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NoReturn

from adrtui.flows.engine.flow import Steps
from adrtui.flows.engine.planner import Planner
from adrtui.model.errors import Misused, Unsupported
from adrtui.model.messages import Message, Words
from adrtui.model.record import Record
from adrtui.model.stances import parse_stance
from adrtui.model.steps import NO, YES, Approve, Choose, FormField, Option, Panel, Say
from adrtui.repository.repository import Repository

NONE = "none"


def approval(
    planner: Planner, question: Words, options: tuple[Option, ...], panels: Iterable[Panel], flag: str
) -> Steps[str]:
    """Prove the plan, say its notes, and ask for its approval. Returns the chosen option."""
    plan = planner.plan()
    for note in planner.notes:
        yield Say(note, "warning")
    shown = tuple(each for each in panels if each.text)
    return str((yield Approve("write", question, plan, options, panels=shown, flag=flag)))


def approved(
    planner: Planner,
    question: Words,
    yes: Words = YES.label,
    no: Words = NO.label,
    panels: Iterable[Panel] = (),
    flag: str = "",
) -> Steps[bool]:
    """The same, where the answers are yes and no."""
    options = (YES._replace(label=yes), NO._replace(label=no))
    return (yield from approval(planner, question, options, panels, flag)) == "yes"


def choose_log(repository: Repository) -> Steps[str]:
    """The log to write to; empty if there is none yet."""
    if len(repository.folders) < 2:
        return next(iter(repository.folders), "")
    options = tuple(Option(folder, Message("{folder:path}", folder=folder)) for folder in repository.folders)
    return str((yield Choose("log", "This repository has several logs. Which one?", options, flag="--dir LOG")))


def picker(repository: Repository, key: str, label: str, records: Sequence[Record], flag: str = "") -> FormField:
    """A field for one of these records, newest first."""

    def name(record: Record) -> str:
        return record.id if len(repository.log.by_number.get(record.number or 0, ())) < 2 else record.path

    options = tuple(Option(name(each), f"{each.id}  {each.title}") for each in reversed(records))
    return FormField(
        key,
        label,
        "pick",
        hint="a number, or part of a title",
        options=options,
        required=True,
        flag=flag,
        check=repository.find,
    )


def stances_field(key: str, label: str) -> FormField:
    hint = "one to a line, such as api_decisions.database=PostgreSQL"
    return FormField(
        key, label, "lines", hint=hint, flag="--stance", check=lambda lines: list(map(parse_stance, lines))
    )


def dependencies_field(repository: Repository, required: bool = False) -> FormField:
    check = partial(dependencies, repository)
    hint = "ids, or “none”; left empty, they stay unknown"
    return FormField(
        "depends_on", "Depends on", "words", hint=hint, required=required, flag="--depends-on ID|none", check=check
    )


def dependencies(repository: Repository, named: Sequence[str]) -> list[Record] | None:
    """None where nobody said; an empty list where somebody said none."""
    records = [repository.find(each) for each in named if each.lower() != NONE]
    if records and len(records) < len(named):
        raise Misused("Depends On cannot be both none and a record. Give one or the other.")
    return records if named else None


def refuse_for_one_file(log: str, what: str) -> NoReturn:
    """Stop a command or a flag that only makes sense where each record is a file."""
    raise Unsupported(
        Message("{what} needs a file for each record, and {log:path} keeps them all in one.", what=what, log=log)
    )
