"""The commands that only read."""

from adrtui.cli.context import Context, print_json, print_note, print_result
from adrtui.cli.listing import json_of, print_records
from adrtui.model.errors import Misused
from adrtui.model.record import GLYPHS, Record, Status
from adrtui.publishing.view import headline, neighbours


def open_app(context: Context) -> int:
    if not context.on_terminal:
        from adrtui.cli.parser import overview

        print_result(overview())
        return 0
    from adrtui.tui.launch import launch

    return launch(
        context.repository,
        context.display,
        context.editor,
    )


def list_records(context: Context) -> None:
    records = context.repository.require_log().records
    if statuses := [each.casefold() for value in context.arguments.status or () for each in value.split(",")]:
        from adrtui.rules.search import has_status

        known = [*Status, "retired", "none"]
        if unknown := [
            each for each in statuses if each not in known and not any(has_status(one, each) for one in records)
        ]:
            raise Misused(f"“{unknown[0]}” is not a status. Use one of {', '.join(known)}.")
        records = [each for each in records if any(has_status(each, status) for status in statuses)]
    for tag in context.arguments.tag or ():
        records = [each for each in records if tag.casefold() in map(str.casefold, each.tags)]
    print_records(context, records)


def search_records(context: Context) -> None:
    from adrtui.checks import search

    if not context.arguments.words:
        raise Misused("Give something to search for: adr search cache tag:pricing")
    found = search.search_records(context.repository, " ".join(context.arguments.words))
    if not found:
        print_note("No record has all of those words.")
    print_records(context, found)


def show(context: Context) -> None:
    repository = context.repository
    record = repository.find(context.named(context.arguments.record))
    text = repository.text_or_empty(record.path)
    if context.json:
        incoming = [
            {"type": relation.type, "source": source.id} for source, relation in repository.log.incoming(record)
        ]
        print_json(json_of(context, record) | {"incoming": incoming, "text": text})
        return
    facts = [f"{GLYPHS[record.status]} {record.status_word}", *headline(record)]
    if record.reviewed is False:
        facts.append("unreviewed")
    relations = [
        f"  {words} {f'{other.label} ({other.status_word})' if isinstance(other, Record) else other}"
        + (" · unreviewed" if reviewed is False else "")
        for words, other, reviewed in neighbours(repository.log, record)
    ]
    problems = [f"  ! {each.text}" for each in record.problems]
    print_result(
        "\n".join(
            [
                record.label,
                " · ".join(facts),
                context.display.path(record.path),
                *relations,
                *problems,
                "",
                text.rstrip(),
            ]
        )
    )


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
    from adrtui.rules.acceptance import triage_order

    if context.on_terminal:
        from adrtui.tui.launch import launch

        context.repository.require_log()
        return launch(context.repository, context.display, context.editor, triage=True)
    print_records(context, triage_order(context.repository.require_log()))
    return 0


def graph(context: Context) -> None:
    from adrtui.publishing.graph import dot, edges, mermaid

    log = context.repository.require_log()
    if context.json:
        ids = {each.path: each.id for each in log.records}
        links = [
            {"source": ids.get(source, source), "type": kind, "target": ids.get(target, target)}
            for source, kind, target in edges(log)
        ]
        print_json({"nodes": [json_of(context, each) for each in log.records], "edges": links})
    else:
        print_result("\n".join((dot if context.arguments.format == "dot" else mermaid)(log)))
