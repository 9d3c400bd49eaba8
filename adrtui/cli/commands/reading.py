"""The commands that only read."""

from adrtui.cli import context as streams
from adrtui.cli.context import Context, say, show_json
from adrtui.cli.listing import print_records, record_json
from adrtui.model.errors import Misused
from adrtui.model.record import GLYPHS, Record, Status


def open_app(context: Context) -> int:
    if not context.on_terminal:
        from adrtui.cli.parser import overview

        streams.show(overview())
        return 0
    from adrtui.tui.launch import launch

    return launch(context.project)


def list_records(context: Context) -> None:
    records = context.project.require_log().records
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
    print_records(context, context.project, records)


def search_records(context: Context) -> None:
    from adrtui.rules.search import folded, search

    project = context.project
    if not context.arguments.words:
        raise Misused("Give something to search for: adr search cache tag:pricing")
    found = search(
        project.require_log().records[::-1],
        " ".join(context.arguments.words),
        lambda path: folded(project.files.skim(path)),
    )
    if not found:
        say("No record has all of those words.")
    print_records(context, project, found)


def show(context: Context) -> None:
    from adrtui.publishing.graph import neighbours

    project = context.project
    record = project.find(context.arguments.record)
    text = project.files.skim(record.path)
    if context.json:
        incoming = [{"type": relation.type, "source": source.id} for source, relation in project.log.incoming(record)]
        show_json(record_json(project, record) | {"incoming": incoming, "text": text})
        return
    facts = [
        f"{GLYPHS[record.status]} {record.status_word}",
        record.date,
        ", ".join(record.tags),
        "unreviewed" if record.reviewed is False else "",
    ]
    relations = [
        f"  {words} {f'{other.label} ({other.status_word})' if isinstance(other, Record) else other}"
        + (" · unreviewed" if reviewed is False else "")
        for words, other, reviewed in neighbours(project.log, record)
    ]
    problems = [f"  ! {each}" for each in record.problems]
    streams.show(
        "\n".join(
            [
                record.label,
                " · ".join(filter(None, facts)),
                project.shown(record.path),
                *relations,
                *problems,
                "",
                text.rstrip(),
            ]
        )
    )


def edit(context: Context) -> None:
    from adrtui.system.editor import open_file

    project = context.project
    record = project.find(context.arguments.record)
    if context.on_terminal or context.arguments.edit:
        open_file(project, record.path)
    else:
        say("No editor opens off a terminal; --edit forces one.")
    show_json(record_json(project, record)) if context.json else streams.show(project.shown(record.path))


def triage(context: Context) -> int:
    from adrtui.rules.acceptance import triage_order

    if context.on_terminal:
        from adrtui.tui.launch import launch

        context.project.require_log()
        return launch(context.project, triage=True)
    print_records(context, context.project, triage_order(context.project.require_log()))
    return 0


def graph(context: Context) -> None:
    from adrtui.publishing.graph import dot, edges, mermaid

    log = context.project.require_log()
    if context.json:
        ids = {each.path: each.id for each in log.records}
        links = [
            {"source": ids.get(source, source), "type": kind, "target": ids.get(target, target)}
            for source, kind, target in edges(log)
        ]
        show_json({"nodes": [record_json(context.project, each) for each in log.records], "edges": links})
    else:
        streams.show("\n".join((dot if context.arguments.format == "dot" else mermaid)(log)))
