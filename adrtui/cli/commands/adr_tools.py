"""`adr generate`, with the output that scripts written for adr-tools expect."""

import re
from collections.abc import Iterator
from itertools import pairwise

from adrtui.cli.context import Context
from adrtui.cli.streams import print_json, print_result
from adrtui.model.errors import NotFound
from adrtui.model.names import file_of, is_section
from adrtui.model.record import Record
from adrtui.publishing.graph import dot_text
from adrtui.repository.repository import Repository
from adrtui.text.markups import MARKDOWN


def generate(context: Context) -> None:
    """Print the report that is named or, if none is, the names of the reports."""
    if context.arguments.report == "toc":
        text = "\n".join(_toc(context))
    elif context.arguments.report == "graph":
        text = "\n".join(_graph(context))
    else:
        text = "toc\ngraph"
    if context.json:
        print_json({"text": text})
    else:
        print_result(text)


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
    if arguments.intro:
        yield included(arguments.intro)
        yield ""
    for record in repository.require_log().records:
        yield f"* {MARKDOWN.link(_heading(repository, record), arguments.prefix + _href(repository, record))}"
    if arguments.outro:
        yield ""
        yield included(arguments.outro)


def _graph(context: Context) -> Iterator[str]:
    repository, arguments = context.repository, context.arguments
    log = repository.require_log()
    nodes = {}
    for at, record in enumerate(log.records, 1):
        has_own_number = len(log.by_number.get(record.number or 0, ())) == 1
        nodes[record.path] = f"_{record.number}" if has_own_number else f"_r{at}"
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
            target = log.target(record, relation)
            # "Superseded by" and its like only repeat an edge from the other side.
            if target and not re.search(" by$", label):
                yield f"  {nodes[record.path]} -> {nodes[target.path]} [label={dot_text(label)}, weight=0]"
    yield "}"
