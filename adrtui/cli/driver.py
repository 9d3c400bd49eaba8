"""Running a flow from the command line: flags answer what they can, and prompts, if allowed, the rest."""

from typing import Any

from adrtui.cli.context import Context
from adrtui.cli.streams import print_json, print_note, print_result
from adrtui.flows.engine.answers import by_question_key, needs_answer
from adrtui.flows.engine.flow import Job
from adrtui.flows.engine.session import Session
from adrtui.model.errors import Error, Misused
from adrtui.model.messages import Words, one_to_a_line
from adrtui.model.steps import Visit
from adrtui.publishing.related import related_json, related_view
from adrtui.publishing.results import change_views, unified_diff
from adrtui.repository.repository import Repository
from adrtui.system.config import parse_toml
from adrtui.writing.undo import recover

_WORDS_ANSWER = {"scope": "scope", "stance": "stances"}
"""For these commands, the key that the free words answer. For any other, they are a title."""


def given_by(context: Context) -> dict[str, Any]:
    """Collect the answers given in advance, by question key. A flag overrides the answers file."""
    arguments = context.arguments
    flags = {key: value for key, value in vars(arguments).items() if value is not None and value != []}
    answers = _read_answers_file(context)
    context.answer_keys = set(answers)
    given = answers | flags
    if "words" in given and "title" in given and arguments.command == "new" and arguments.title:
        raise Misused("The title is given twice. Use the words or --title, not both.")
    if "words" in given and arguments.command in _WORDS_ANSWER:
        given[_WORDS_ANSWER[arguments.command]] = given["words"]
    elif "words" in given:
        given["title"] = " ".join(given["words"])
    for section in given.pop("section", ()):
        heading, text = _split_section(section)
        key = f"sections.{heading}"
        given[key] = f"{given[key]}\n\n{text}" if key in given else text
    return _with_paths_from_root(context, given)


def _read_answers_file(context: Context) -> dict[str, Any]:
    path = getattr(context.arguments, "answers", None)
    if not path:
        return {}
    text = context.read_file(path)
    if text is None:
        raise Misused(f"The answers file {path} was not found. Check the path.")
    answers = by_question_key(parse_toml(text, path))
    for key in answers.keys() & {"section", "words"}:
        values = answers[key] if isinstance(answers[key], list) else [answers[key]]
        if not all(isinstance(each, str) for each in values):
            raise Misused(f"“{key}” in {path} must be text, or a list of texts. See docs/commands.md.")
        answers[key] = values
    answers.pop("yes", None)  # Only the flag can confirm.
    return answers


def _split_section(section: str) -> tuple[str, str]:
    """Split a value of --section into its heading and its text."""
    heading, equals, text = section.partition("=")
    if not equals or not heading.strip():
        raise Misused(f"“{section}” is not a section. Write HEADING=TEXT, such as 'Context=Prices change hourly.'")
    return heading.strip(), text


def _with_paths_from_root(context: Context, given: dict[str, Any]) -> dict[str, Any]:
    """Flows know no current directory, so an answer that is the path of a file is given to them from the root."""
    for key in ("record", "by", "target", "supersedes", "amends", "exception_to", "depends_on", "gdd"):
        if isinstance(given.get(key), list):
            given[key] = [context.named(str(each)) for each in given[key]]
        elif isinstance(given.get(key), str):
            given[key] = context.named(given[key])
    if isinstance(given.get("links"), list):
        parts = (str(each).partition(":") for each in given["links"])
        given["links"] = [context.named(target) + colon + rest for target, colon, rest in parts]
    if isinstance(given.get("scope"), list):
        given["scope"] = [context.glob_from_root(str(each)) for each in given["scope"]]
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
    repository = repository or context.repository
    dry_run = bool(given.get("dry_run"))
    # For `undo`, rolling an interrupted write back is the one step that it takes.
    if not dry_run and context.arguments.command != "undo" and (recovered := recover(repository)):
        print_note(context.display.words(one_to_a_line(recovered)))
        repository = repository.fresh()
    if guided is None:
        guided = not given.get("yes") and not dry_run
    session = Session(
        repository, job, given, guided=guided and context.can_ask, dry_run=dry_run, command=context.command_id
    )
    printed: set[Words] = set()

    def print_notes() -> None:
        # Even --quiet keeps the notes that lead up to a question.
        only_warnings = given.get("quiet") and not session.current
        for note in session.notes:
            if only_warnings and note.tone not in ("warning", "skipped"):
                continue
            if note.text not in printed:
                printed.add(note.text)
                print_note(context.display.words(note.text))

    try:
        session.start()
        if session.current and context.can_ask:
            from adrtui.cli.prompts import ask_all

            ask_all(context, session, print_notes, resumable=context.arguments.command == "new")
        elif isinstance(session.current, Visit):
            raise Misused("A file can be opened only on a terminal.")
        elif session.current:
            _name_unused_answers(context, session, only_misspelt=True)
            raise needs_answer(session.current, context.display)
        _name_unused_answers(context, session)
    except Error:
        print_notes()
        if session.written:
            for line in session.report:
                print_note(context.display.words(line))
        raise
    print_notes()
    return session


def _name_unused_answers(context: Context, session: Session, only_misspelt: bool = False) -> None:
    """A key that is also a flag of the command is known, even if its question did not come up."""
    flags = vars(context.arguments).keys()
    session.name_unused(context.answer_keys - flags, getattr(context.arguments, "answers", ""), flags, only_misspelt)


def finish(context: Context, session: Session, result: str | None = None) -> int:
    """Print the report on stderr and the result on stdout. The result is the record's path unless one is given."""
    display, dry_run = context.display, session.mode.dry_run
    first = session.first_outcome
    changes = change_views(session.plan, display)
    diff = unified_diff(session.plan, display) if dry_run else ""
    lines = session.preview if dry_run and changes else session.report
    report = [display.words(line) for line in lines]
    path = display.path(first.path) if first.path else ""
    if context.json:
        values: dict[str, object] = {
            "id": first.id or None,
            "path": path or None,
            "changes": [each._asdict() for each in changes],
            "notes": [*(display.words(note.text) for note in session.notes), *report],
        }
        if first.related is not None:
            log = session.repository.log
            values["related"] = [related_json(related_view(log, each), display) for each in first.related]
        if dry_run:
            values["diff"] = diff
        print_json(values)
        return 0
    if not session.transcript.given.get("quiet"):
        if first.report_is_result:
            print_result("\n".join([*report, diff] if diff else report))
            return 0
        if not dry_run:
            files = [f"  {each.action:<6} {each.path}" for each in changes]
            report = [*report[:1], *files, *report[1:]]
        for line in report:
            print_note(line)
    if result is None:
        result = path
    if diff or result:
        print_result(diff or result)
    return 0
