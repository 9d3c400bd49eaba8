"""The commands that run a flow. Each imports its own, so that none pays for the others."""

from functools import partial

from adrtui.cli.context import Context
from adrtui.cli.driver import drive, finish, given_by
from adrtui.cli.parser import parser_for
from adrtui.cli.streams import print_json, print_note, print_result
from adrtui.flows.engine.flow import Job
from adrtui.model.errors import Error, Misused
from adrtui.model.names import file_of
from adrtui.text.plain import listed


def _run(context: Context, job: Job) -> int:
    return finish(context, drive(context, job, given_by(context)))


def new(context: Context) -> int:
    from adrtui.flows.new.flow import new
    from adrtui.flows.new.style_steps import step_types

    given = given_by(context)
    repository = context.repository
    folder = repository.folders[0] if repository.folders else ""
    steps = step_types(repository.conventions(folder, str(given.get("style", ""))))
    if not str(given.get("title", "")).strip() and not context.can_ask:
        has_no_arguments = given.keys() <= {"command", "cwd", "dir", "no_input"}
        if has_no_arguments and any(step.required_flags for step in steps):
            print_result(parser_for("new").format_help())
            return 0
        advice = "A record needs a title. Give it as words, or with --title: adr new --title 'Use queues'"
        if keys := [f"“{key}”" for key in sorted(context.answer_keys)]:
            advice += f"\nThe answers file has no “title”, only {listed(keys)}."
        raise Misused(advice)
    wants_guidance = given.get("guided") or "title" not in given or any(step.asks_everything for step in steps)
    guided = context.can_ask and bool(wants_guidance)
    session = drive(context, new, given, guided)
    if session.written and given.get("edit", context.on_terminal and not guided):
        _edit_new_record(context, session.outcomes[0].path)
    return finish(context, session)


def _edit_new_record(context: Context, path: str) -> None:
    try:
        context.edit(path)
        context.repository.tree.fresh().read(file_of(path))  # The editor may have saved something other than UTF-8.
    except Error as refusal:
        print_note(f"{context.display.words(refusal.message)} The record is written.")


def init(context: Context) -> int:
    from adrtui.flows.init import init

    given = given_by(context)
    session = drive(context, init, given, guided=False)
    paths = [each.path for each in session.outcomes if each.path]
    return finish(context, session, result=context.display.path(paths[-1]))


def accept(context: Context) -> int:
    from adrtui.flows.accept import accept

    return _run(context, partial(accept, context.named(context.arguments.record)))


def change_status(context: Context) -> int:
    """Run `reject`, `deprecate` or `propose`, whichever the command names."""
    from adrtui.flows.status_changes import DEPRECATE, PROPOSE, REJECT, change_status

    transitions = {each.verb: each for each in (REJECT, DEPRECATE, PROPOSE)}
    transition = transitions[context.arguments.command]
    return _run(context, partial(change_status, transition, context.named(context.arguments.record)))


def supersede(context: Context) -> int:
    from adrtui.flows.status_changes import supersede

    return _run(context, partial(supersede, context.named(context.arguments.record)))


def link(context: Context) -> int:
    from adrtui.flows.link import link

    given = {"rationale": ""} | given_by(context)
    session = drive(context, partial(link, given["record"]), given, guided=False)
    return finish(context, session, result="")


def looked_at(context: Context) -> int:
    from adrtui.flows.looked_at import looked_at

    return _run(context, partial(looked_at, context.named(context.arguments.record)))


def defer(context: Context) -> int:
    from adrtui.flows.defer import defer

    return _run(context, partial(defer, context.named(context.arguments.record)))


def scope(context: Context) -> int:
    from adrtui.flows.scope import scope

    given = given_by(context)
    if "scope" not in given and not context.can_ask:
        raise Misused("Give at least one path or glob, in quotes so that the shell leaves it: adr scope 11 'src/**'")
    return finish(context, drive(context, partial(scope, given["record"]), given))


def stance(context: Context) -> int:
    from adrtui.flows.add_stances import add_stances

    given = given_by(context)
    if "stances" not in given and not context.can_ask:
        raise Misused("Give at least one stance: adr stance 8 interfaces.price_changes=event_bus")
    return finish(context, drive(context, partial(add_stances, given["record"]), given))


def retrofit(context: Context) -> int:
    from adrtui.flows.retrofit import retrofit

    return _run(context, partial(retrofit, context.named(context.arguments.record)))


def pugh(context: Context) -> int:
    from adrtui.flows.pugh import pugh

    return _run(context, partial(pugh, context.named(context.arguments.record)))


def risk(context: Context) -> int:
    from adrtui.flows.risk import risk

    if not context.can_ask and "title" not in given_by(context):
        raise Misused("A risk needs a title: adr risk 11 'A purge is lost'")
    return _run(context, partial(risk, context.named(context.arguments.record)))


def renumber(context: Context) -> int:
    from adrtui.flows.renumber import renumber

    return _run(context, partial(renumber, context.named(context.arguments.record)))


def convert(context: Context) -> int:
    from adrtui.flows.convert import convert

    return _run(context, partial(convert, context.named(context.arguments.record)))


def upgrade(context: Context) -> int:
    from adrtui.flows.convert import upgrade_dates

    return _run(context, upgrade_dates)


def next_number(context: Context) -> int:
    from adrtui.flows.numbering import next_number
    from adrtui.model.names import last_digits

    given = given_by(context)
    session = drive(context, next_number, given, guided=False)
    id = session.outcomes[0].id
    digits = last_digits(id)
    notes = [context.display.words(note.text) for note in session.notes]
    if context.json:
        print_json({"id": id, "number": int(digits), "claimed": session.written, "notes": notes})
    else:
        print_result(digits)
    return 0


def index(context: Context) -> int:
    if context.arguments.check:
        return _check_index(context)
    from adrtui.flows.index import index

    return _run(context, index)


def _check_index(context: Context) -> int:
    from adrtui.checks.check import check_index
    from adrtui.cli.reports import print_report

    repository = context.repository
    report = check_index(repository)
    print_report(context, report, "json" if context.json else "text")
    is_missing = repository.config.index_file is not False and not all(map(repository.index, repository.folders))
    if is_missing:
        print_note("There is no index. `adr index` creates one.")
    return 1 if report.fails(strict=True) or is_missing else 0


def undo(context: Context) -> int:
    from adrtui.flows.undo import undo

    return _run(context, undo)


def hook(context: Context) -> int:
    if context.arguments.action == "run":
        from adrtui.cli.commands.checking import run_as_a_hook

        return run_as_a_hook(context)
    if context.arguments.words:
        raise Misused(f"`adr hook {context.arguments.action}` takes no files.")
    from adrtui.flows.hook import install_hook, uninstall_hook
    from adrtui.writing.reach import with_hooks

    job = install_hook if context.arguments.action == "install" else uninstall_hook
    session = drive(context, job, given_by(context), guided=False, repository=with_hooks(context.repository))
    return finish(context, session)
