"""`adr for`: the decisions that bear on some files, or on a change."""

from collections.abc import Iterator, Sequence
from typing import Any

from adrtui.checks.decisions_for import Answer, Answers, decisions_for
from adrtui.cli.context import Context
from adrtui.cli.leads import suggest_where_to_look
from adrtui.cli.reports import print_annotations, print_not_assessed
from adrtui.cli.streams import print_json, print_result
from adrtui.cli.styled import Line, match_lines, print_lines, record_line
from adrtui.model.errors import Misused
from adrtui.model.log import split_line
from adrtui.model.record import Record
from adrtui.publishing.related import related_json
from adrtui.publishing.ties import Grouped, by_decision, files_view, reason
from adrtui.repository.repository import Repository
from adrtui.system.trees.tree import inside
from adrtui.text.plain import counted

_FILES_SHOWN = 5
_NEARBY_SHOWN = 5


def for_paths(context: Context) -> None:
    arguments = context.arguments
    answers = _answers(context)
    form = "json" if context.json else arguments.format or "text"
    if form == "json":
        view = files_view(answers, context.display)
        proposals = [
            each._asdict() | {"related": [related_json(one, context.display) for one in each.related]}
            for each in view.proposals
        ]
        print_json(as_json(view._replace(proposals=())) | {"proposals": proposals})
        return
    if form == "markdown":
        from adrtui.publishing.comment import comment, forge_links

        print_result(comment(answers, forge_links(context.environment)))
    elif form in ("github", "gitlab"):
        from adrtui.publishing.annotations import of_decisions

        print_annotations(of_decisions(answers), form)
    elif arguments.words:
        print_lines([line for each in answers.files for line in _for_a_path(context, answers.repository, each)][:-1])
        suggest_where_to_look(context, answers)
    else:
        print_lines(list(_for_a_change(context, answers)))
    print_not_assessed(context, answers.not_assessed)


def _answers(context: Context) -> Answers:
    arguments, with_retired = context.arguments, bool(context.arguments.all)
    if [bool(arguments.words), arguments.diff is not None, bool(arguments.staged)].count(True) != 1:
        raise Misused("Give some paths, or --diff REF, or --staged, and only one of those: adr for src/cart.py")
    if arguments.diff == "" or "" in arguments.words:
        raise Misused("An argument is empty, as it is when a variable is not set. Name a path or a branch.")
    if arguments.words:
        return decisions_for(context.repository, [_path(context, each) for each in arguments.words], with_retired)
    from adrtui.checks.changed import decisions_for_diff, decisions_for_staged

    if arguments.staged:
        return decisions_for_staged(context.repository, with_retired)
    return decisions_for_diff(context.repository, arguments.diff, with_retired)


def _path(context: Context, typed: str) -> str:
    """A place such as `src/cart.py:12`, as adr itself prints one, stands for its file."""
    path = context.path_from_root(typed)
    file, _ = split_line(path)
    return file if file != path and context.repository.tree.exists(file) else path


def _near_miss(context: Context, path: str) -> str:
    """For a path that does not exist, a file with its name elsewhere, or one with nearly its name beside it."""
    from difflib import get_close_matches

    naming = context.repository.code.naming
    folder, _, name = path.rpartition("/")
    elsewhere = [each for each in naming.files if each.endswith(f"/{path}")] if len(name) > 1 else []
    beside = {each: inside(folder or ".", each) for each in context.repository.tree.names_in(folder or ".")}
    near = elsewhere[:1] or [beside[each] for each in get_close_matches(name, beside, n=1, cutoff=0.85)]
    return f"; did you mean {context.display.path(near[0])}?" if near else ""


def as_json(value: Any) -> Any:
    """Views within views, as JSON's objects and arrays."""
    if hasattr(value, "_fields"):
        return {name: as_json(each) for name, each in value._asdict().items()}
    return list(map(as_json, value)) if isinstance(value, tuple) else value


def _for_a_path(context: Context, repository: Repository, answer: Answer) -> Iterator[Line]:
    remark = f" ({len(answer.decisions)} decisions)" if len(answer.decisions) > _FILES_SHOWN else ""
    if not answer.exists:
        remark = f" (does not exist yet{_near_miss(context, answer.path)})"
    yield Line(context.display.path(answer.path) + remark, "bold")
    if answer.retired and not answer.decisions:
        yield Line("Only what is retired names or covers it.", indent=2)
    for record, ties in answer.decisions or answer.retired:
        yield from _decision(repository, record)
        yield Line(reason(ties, answer.path, context.display), "dim", indent=4)
    if not answer.decisions and not answer.retired:
        by_what = " by its path" if any(each.ties[0].kind == "class" for each in answer.nearby) else ""
        yield Line(f"It cites no record, and no record names or covers it{by_what}.", indent=2)
    reasons = [(record, reason(ties, answer.path, context.display)) for record, ties in answer.nearby]
    yield from _nearby(context, reasons)
    yield Line("")


def _for_a_change(context: Context, answers: Answers) -> Iterator[Line]:
    direct, nearby = by_decision(answers)
    changed = counted(len(answers.files), "changed file")
    if not answers.files:
        yield Line("Nothing is staged." if context.arguments.staged else "No file has changed.")
    elif direct:
        yield Line(f"{counted(len(direct), 'decision bears', 'decisions bear')} on the {changed}", "bold")
    else:
        yield Line(f"No recorded decision bears on the {changed}.")
    gone = {each.path for each in answers.files if not each.exists}
    for grouped in direct:
        yield from _decision(answers.repository, grouped.record)
        shown = len(grouped.ties) if context.arguments.all else _FILES_SHOWN
        for text in _with_files(context, grouped, gone)[:shown]:
            yield Line(text, "dim", indent=4)
        if len(grouped.ties) > shown:
            yield Line(f"and {counted(len(grouped.ties) - shown, 'more file')}", "dim", indent=4)
    yield from _nearby(context, [(each.record, _with_files(context, each, gone)[0]) for each in nearby])
    for proposal, matches in answers.proposals:
        yield Line("")
        yield Line(f"{proposal.label} does not mention these close decisions", "bold")
        yield from (line for each in matches for line in match_lines(each, indent=2))


def _with_files(context: Context, grouped: Grouped, gone: set[str]) -> list[str]:
    display = context.display
    return [
        f"{display.path(path)}{' (deleted)' if path in gone else ''}: {reason(ties, path, display)}"
        for path, ties in grouped.ties.items()
    ]


def _decision(repository: Repository, record: Record) -> Iterator[Line]:
    yield record_line(record, indent=2)
    if decision := repository.decision_of(record):
        yield Line(f"“{decision}”", indent=4)
    for successor in repository.log.successors(record):
        decision = repository.decision_of(successor)
        yield Line(f"Now: {successor.label}" + (f" “{decision}”" if decision else ""), indent=4)


def _nearby(context: Context, reasons: Sequence[tuple[Record, str]]) -> Iterator[Line]:
    if reasons:
        yield Line("Nearby, with only a weak tie", "bold", indent=2)
    shown = len(reasons) if context.arguments.all else _NEARBY_SHOWN
    for record, why in reasons[:shown]:
        yield record_line(record, indent=2)
        yield Line(why, "dim", indent=4)
    if len(reasons) > shown:
        yield Line(f"and {len(reasons) - shown} more, which --all lists", "dim", indent=2)
