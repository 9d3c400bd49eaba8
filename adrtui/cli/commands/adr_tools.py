"""`adr generate`, with the output that scripts written for adr-tools expect."""

import re
from collections.abc import Iterator
from itertools import pairwise

from adrtui.cli.context import Context, print_json, print_result
from adrtui.model.errors import NotFound
from adrtui.model.names import file_of, is_section
from adrtui.model.record import Record
from adrtui.publishing.graph import dot_text
from adrtui.repository.repository import Repository
from adrtui.text.markups import MARKDOWN


def generate(context: Context) -> None:
    report = context.arguments.report
    text = "\n".join(_toc(context) if report == "toc" else _graph(context) if report else ("toc", "graph"))
    print_json({"text": text}) if context.json else print_result(text)


def _heading(repository: Repository, record: Record) -> str:
    title = repository.document_or_empty(record.path).title
    return title.text if title else record.title


def _href(repository: Repository, record: Record, extension: str | None = None) -> str:
    """A link to the record from its log's folder, with another suffix if `extension` gives one."""
    name = record.path.removeprefix(f"{repository.folder_of(record)}/")
    if is_section(record.path):
        name = file_of(record.path).rpartition("/")[2]
    if extension is not None:
        name = name.rpartition(".")[0] + extension
    return f"{name}#{record.anchor}" if record.anchor else name


def _toc(context: Context) -> Iterator[str]:
    repository, arguments = context.repository, context.arguments

    def included(path: str) -> str:
        if (text := context.read_file(path)) is None:
            raise NotFound(f"{path} was not found. -i and -o each name a file.")
        return text.rstrip("\r\n")

    yield from ("# Architecture Decision Records", "")
    yield from (included(arguments.intro), "") if arguments.intro else ()
    for record in repository.require_log().records:
        yield f"* {MARKDOWN.link(_heading(repository, record), arguments.prefix + _href(repository, record))}"
    yield from ("", included(arguments.outro)) if arguments.outro else ()


def _graph(context: Context) -> Iterator[str]:
    repository, arguments = context.repository, context.arguments
    log = repository.require_log()
    unique = {each.path: f"_{each.number}" for each in log.records if len(log.by_number.get(each.number or 0, ())) == 1}
    nodes = {each.path: unique.get(each.path, f"_r{at}") for at, each in enumerate(log.records, 1)}
    previous = {later.path: earlier.path for earlier, later in pairwise(log.records)}
    yield from ("digraph {", "  node [shape=plaintext];", "  subgraph {")
    for record in log.records:
        url = arguments.prefix + _href(repository, record, arguments.extension)
        yield f"    {nodes[record.path]} [label={dot_text(_heading(repository, record))}; URL={dot_text(url)}];"
        if record.path in previous:
            yield f'    {nodes[previous[record.path]]} -> {nodes[record.path]} [style="dotted", weight=1];'
    yield "  }"
    for record in log.records:
        for relation in record.relations:
            label = relation.label or relation.type.replace("_", " ").capitalize()
            if (target := log.target(record, relation)) and not re.search(" by$", label):
                yield f"  {nodes[record.path]} -> {nodes[target.path]} [label={dot_text(label)}, weight=0]"
    yield "}"
