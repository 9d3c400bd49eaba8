"""The commands that only read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from adrtui.cli.context import Context
from adrtui.cli.listing import json_of, print_records
from adrtui.cli.streams import print_json, print_note, print_result
from adrtui.model.errors import GitFailed, Misused
from adrtui.model.record import GLYPHS, Record, Status
from adrtui.publishing.view import headline, neighbours
from adrtui.text.plain import counted, one_line

if TYPE_CHECKING:
    from adrtui.model.code import Tie

_CODE_SHOWN = 10


def open_app(context: Context) -> int:
    """Open the app. Off a terminal, print the help instead."""
    if not context.on_terminal:
        from adrtui.cli.parser import overview

        print_result(overview())
        return 0
    from adrtui.tui.launch import launch

    return launch(context.repository, context.display, context.editor, present=context.present)


def list_records(context: Context) -> None:
    records = context.repository.require_log().records
    statuses = []
    for value in context.arguments.status or ():
        statuses += value.casefold().split(",")
    if statuses:
        _refuse_unknown_statuses(records, statuses)
    for tag in context.arguments.tag or ():
        records = [each for each in records if tag.casefold() in map(str.casefold, each.tags)]
    print_records(context, _with_any_status(records, statuses) if statuses else records)
    if Status.PROPOSED in statuses and Status.DRAFT not in statuses and not context.json:
        _name_the_drafts(records)


def _name_the_drafts(records: Sequence[Record]) -> None:
    """The app's tab Proposed and a triage take drafts in, so whoever asks for proposals may miss them."""
    if drafts := sum(each.status is Status.DRAFT for each in records):
        waiting = counted(drafts, "draft also awaits", "drafts also await")
        print_note(f"{waiting} a decision. `--status proposed,draft` lists both kinds.")


def _refuse_unknown_statuses(records: Sequence[Record], statuses: list[str]) -> None:
    """A word that is not a standard status is refused, unless some record has it."""
    from adrtui.rules.search import has_status

    known = [*Status, "retired", "none"]
    for status in statuses:
        if status not in known and not any(has_status(record, status) for record in records):
            raise Misused(f"“{status}” is not a status. Use one of {', '.join(known)}.")


def _with_any_status(records: Sequence[Record], statuses: list[str]) -> list[Record]:
    from adrtui.rules.search import has_status

    return [record for record in records if any(has_status(record, status) for status in statuses)]


def show(context: Context) -> None:
    from adrtui.checks.git_facts import decided_by_git
    from adrtui.publishing.history import by_git, event_json, event_view
    from adrtui.publishing.ties import code_summary, tie_view

    context.search_ahead()
    repository = context.repository
    record = repository.find(context.named(context.arguments.record))
    text = repository.text_or_empty(record.path)
    reach = repository.reach_of(record)
    ties, not_assessed = _code_of(context, record)
    decided = dict(decided_by_git(repository, [record])).get(record.path)
    if context.json:
        git = {"git": event_json(event_view(decided, context.display)) if decided else None}
        code = [tie_view(each, context.display)._asdict() for each in ties]
        about_code = {"scope": [each.written for each in reach.scope], "code": code, "not_assessed": not_assessed}
        incoming = [
            {"type": relation.type, "source": source.id} for source, relation in repository.log.incoming(record)
        ]
        print_json(
            json_of(context, record)
            | {"decision": reach.decision, "incoming": incoming, **about_code, **git, "text": text}
        )
        return
    facts = [f"{GLYPHS[record.status]} {record.status_word}", *headline(record)]
    if record.reviewed is False:
        facts.append("unreviewed")
    if decided:
        facts.append(one_line(by_git(record, decided)))
    lines = [record.label, " · ".join(facts), context.display.path(record.path)]
    if reach.decision:
        lines.append(f"“{reach.decision}”")
    for words, other, reviewed in neighbours(repository.log, record):
        target = f"{other.label} ({other.status_word})" if isinstance(other, Record) else other
        mark = " · unreviewed" if reviewed is False else ""
        lines.append(f"  {words} {target}{mark}")
    lines += [f"  ! {each.text}" for each in record.problems]
    if ties:
        lines += ["", f"Code: {code_summary(ties)}", *_code_lines(context, ties)]
    print_result("\n".join([*lines, "", text.rstrip()]))
    for each in not_assessed:
        print_note(f"NOT ASSESSED {each['rule']}: {each['reason']}")


def _code_of(context: Context, record: Record) -> tuple[list["Tie"], list[dict[str, str]]]:
    """The record is still worth showing where git cannot search."""
    from adrtui.publishing.ties import code_of

    try:
        ties, limit = code_of(context.repository, record), context.repository.code.not_searched
        return ties, [{"rule": "code", "reason": context.display.words(limit)}] if limit else []
    except GitFailed as failure:
        return [], [{"rule": "code", "reason": str(failure)}]


def _code_lines(context: Context, ties: Sequence["Tie"]) -> list[str]:
    from adrtui.publishing.ties import code_row

    lines = []
    for part in ([each for each in ties if each.kind == "cited"], [each for each in ties if each.kind != "cited"]):
        shown = part if context.arguments.all or len(part) <= _CODE_SHOWN + 1 else part[:_CODE_SHOWN]
        lines += ["  " + "  ".join(map(one_line, code_row(each, context.display))) for each in shown]
        if len(shown) < len(part):
            lines.append(f"  and {len(part) - len(shown)} more, which --all lists")
    return lines


def edit(context: Context) -> None:
    repository = context.repository
    record = repository.find(context.named(context.arguments.record))
    if context.on_terminal or context.arguments.edit:
        context.edit(record.path)
    else:
        print_note("No editor opens off a terminal; --edit forces one.")
    if context.json:
        print_json(json_of(context, record))
    else:
        print_result(context.display.path(record.path))


def triage(context: Context) -> int:
    from adrtui.checks.agenda import agenda

    minutes = context.arguments.minutes
    if minutes is not None and not context.on_terminal:
        raise Misused("--minutes records a triage, which takes place on a terminal.")
    if context.on_terminal:
        from adrtui.flows.minutes import require_a_place
        from adrtui.tui.launch import launch

        context.repository.require_the_present()
        context.repository.require_log()
        page = "" if minutes is None else context.path_from_root(minutes)
        if page:
            require_a_place(context.repository, page)
        return launch(context.repository, context.display, context.editor, triage=True, minutes=page)
    context.repository.require_log()
    print_records(context, agenda(context.repository).due)
    return 0


def graph(context: Context) -> None:
    from adrtui.publishing import graph

    arguments, log = context.arguments, context.repository.require_log()
    if arguments.depth is not None and (not arguments.record or arguments.depth < 1):
        raise Misused("--depth counts relations from one record, and is at least 1: adr graph 11 --depth 2")
    if arguments.record:
        drawn = graph.neighbourhood(log, log.find(context.named(arguments.record)), arguments.depth or 1)
    else:
        drawn = graph.whole(log)
    if context.json:
        ids = {each.path: each.id for each in drawn.records}
        links = [
            {"source": ids.get(source, source), "type": kind, "target": ids.get(target, target)}
            for source, kind, target in drawn.edges
        ]
        print_json({"nodes": [json_of(context, each) for each in drawn.records], "edges": links})
    elif arguments.format == "dot":
        print_result("\n".join(graph.dot(drawn)))
    else:
        text = "\n".join(graph.mermaid(drawn))
        print_result(text)
        if len(drawn.edges) > graph.MERMAID_EDGES or len(text) > graph.MERMAID_LENGTH:
            print_note("This is more than Mermaid draws. Name a record to draw its neighbourhood, or use --format dot.")
