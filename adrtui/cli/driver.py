"""Running a flow from the command line: flags answer what they can, and prompts, if allowed, the rest."""

from typing import Any

from adrtui.cli.context import Context, print_json, print_note, print_result
from adrtui.flows.engine.answers import needs_answer
from adrtui.flows.engine.flow import Job
from adrtui.flows.engine.session import Session
from adrtui.model.errors import Error, Misused
from adrtui.model.messages import Words, one_to_a_line
from adrtui.model.steps import Visit
from adrtui.publishing.results import change_views, unified_diff
from adrtui.repository.repository import Repository
from adrtui.system.config import flattened, parse_toml
from adrtui.writing.undo import recover


def given_by(context: Context) -> dict[str, Any]:
    """The answers file, and over it the flags, by question key."""
    arguments, given = context.arguments, {}
    if path := getattr(arguments, "answers", None):
        if (text := context.read_file(path)) is None:
            raise Misused(f"The answers file {path} was not found. Check the path.")
        given = {
            key.replace("-", "_") if "." not in key else key: value for key, value in flattened(parse_toml(text, path))
        }
        given.pop("yes", None)
    given |= {key: value for key, value in vars(arguments).items() if value is not None and value != []}
    if "words" in given and "title" in given and arguments.command == "new" and arguments.title:
        raise Misused("The title is given twice. Use the words or --title, not both.")
    if "words" in given:
        given["title"] = " ".join(given["words"])
    for section in given.pop("section", ()):
        heading, equals, text = section.partition("=")
        if not equals or not heading.strip():
            raise Misused(f"“{section}” is not a section. Write HEADING=TEXT, such as 'Context=Prices change hourly.'")
        key = f"sections.{heading.strip()}"
        given[key] = f"{given[key]}\n\n{text}" if key in given else text
    return _with_paths_from_root(context, given)


def _with_paths_from_root(context: Context, given: dict[str, Any]) -> dict[str, Any]:
    """Flows know no current directory, so an answer that is the path of a file is given to them from the root."""
    for key in ("record", "by", "target", "supersedes", "depends_on", "gdd"):
        if isinstance(given.get(key), list):
            given[key] = [context.named(str(each)) for each in given[key]]
        elif isinstance(given.get(key), str):
            given[key] = context.named(given[key])
    if isinstance(given.get("links"), list):
        parts = (str(each).partition(":") for each in given["links"])
        given["links"] = [context.named(target) + colon + rest for target, colon, rest in parts]
    if given.get("folder"):
        given["folder"] = context.path_from_root(str(given["folder"]))
    return given


def drive(
    context: Context,
    job: Job,
    given: dict[str, Any],
    guided: bool | None = None,
    repository: Repository | None = None,
) -> Session:
    """Run the flow to its end. By default, a person is asked everything unless they pass --yes."""
    repository, dry_run = repository or context.repository, bool(given.get("dry_run"))
    if not dry_run and (recovered := recover(repository)):
        print_note(context.display.words(one_to_a_line(recovered)))
        repository = repository.fresh()
    guided = context.can_ask and not given.get("yes") and not dry_run if guided is None else guided and context.can_ask
    session = Session(repository, job, given, guided, dry_run)
    said: set[Words] = set()

    def print_notes() -> None:
        for note in session.notes:
            if note.text not in said and (
                not given.get("quiet") or note.tone in ("warning", "skipped") or session.current
            ):
                said.add(note.text)
                print_note(context.display.words(note.text))

    try:
        session.start()
        if session.current and context.can_ask:
            from adrtui.cli.prompts import ask_all

            ask_all(context, session, print_notes, resumable=context.arguments.command == "new")
        elif isinstance(session.current, Visit):
            raise Misused("A file can be opened only on a terminal.")
        elif session.current:
            raise needs_answer(session.current, context.display)
    except Error:
        print_notes()
        for line in session.report if session.written else ():
            print_note(context.display.words(line))
        raise
    print_notes()
    return session


def finish(context: Context, session: Session, result: str | None = None) -> int:
    """Print the report and the result: by default, the path."""
    display, dry_run = context.display, session.mode.dry_run
    first = session.first_outcome
    changes = change_views(session.plan, display)
    diff = unified_diff(session.plan, display) if dry_run else ""
    report = [display.words(line) for line in (session.preview if dry_run and changes else session.report)]
    path = display.path(first.path) if first.path else ""
    if context.json:
        values = {
            "id": first.id or None,
            "path": path or None,
            "changes": [each._asdict() for each in changes],
            "notes": [*(display.words(note.text) for note in session.notes), *report],
        }
        print_json(values | {"diff": diff} if dry_run else values)
        return 0
    if not session.transcript.given.get("quiet"):
        if first.report_is_result:
            print_result("\n".join([*report, diff] if diff else report))
            return 0
        if not dry_run:
            report[1:1] = [f"  {each.action:<6} {each.path}" for each in changes]
        for line in report:
            print_note(line)
    if result is None:
        result = path
    if diff or result:
        print_result(diff or result)
    return 0
