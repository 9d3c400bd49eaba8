"""The relations of a log as Mermaid or DOT, with every title kept as text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adrtui.model.log import Log
from adrtui.model.record import RETIRED, UNDECIDED, Record
from adrtui.text.patterns import lazy_pattern

MERMAID_EDGES, MERMAID_LENGTH = 500, 50_000
"""Unless it is configured otherwise, Mermaid draws nothing beyond these."""
_MERMAID_SYNTAX = lazy_pattern(
    r"""["#<>&`|%\\$*_~\[\]] | :(?=\S)                       # its own marks, Markdown's, and icons such as fa:fa-car
      | d(?=irection\s) | s(?=tyle) | c(?=lassDef)          # keywords that it looks for even inside quotes
    """,
    re.VERBOSE,
)

_REVERSED = {"superseded_by": "supersedes", "amended_by": "amends"}


class Graph(NamedTuple):
    records: Sequence[Record]
    edges: list[tuple[str, str, str]]
    """Source, type and target, by path where they are records. A two-way link counts once."""


def whole(log: Log) -> Graph:
    return Graph(log.records, _edges(log))


def neighbourhood(log: Log, record: Record, depth: int) -> Graph:
    """A record with whatever is at most `depth` relations away from it, in either direction."""
    edges, neighbours = _edges(log), defaultdict(set)
    for source, _, target in edges:
        neighbours[source].add(target)
        neighbours[target].add(source)
    near, newest = {record.path}, {record.path}
    while newest and depth:
        newest = {other for each in newest for other in neighbours[each]} - near
        near |= newest
        depth -= 1
    records = [each for each in log.records if each.path in near]
    return Graph(records, [(source, kind, target) for source, kind, target in edges if {source, target} <= near])


def _edges(log: Log) -> list[tuple[str, str, str]]:
    found = []
    for record in log.records:
        for relation in record.relations:
            target = log.target(record, relation)
            end = target.path if target else relation.target
            if relation.type in _REVERSED:
                found.append((end, _REVERSED[relation.type], record.path))
            elif not relation.type.endswith("_by"):
                found.append((record.path, relation.type, end))
    return list(dict.fromkeys(found))


def _nodes(graph: Graph) -> dict[str, tuple[str, str]]:
    labels = {each.path: f"{each.id}: {each.title} ({each.status_word})" for each in graph.records}
    labels |= {end: end for source, _, target in graph.edges for end in (source, target) if end not in labels}
    return {key: (f"n{at}", label) for at, (key, label) in enumerate(labels.items(), 1)}


def dot_text(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", re.sub(r"&(?=#?\w+;)", "&amp;", text)) + '"'


def _mermaid_text(text: str) -> str:
    return '"' + _MERMAID_SYNTAX.sub(lambda found: f"#{ord(found[0])};", text) + '"'


def mermaid(graph: Graph) -> Iterator[str]:
    nodes = _nodes(graph)
    yield "flowchart LR"
    yield from (f"  {name}[{_mermaid_text(label)}]" for name, label in nodes.values())
    for source, kind, target in graph.edges:
        yield f"  {nodes[source][0]} -->|{_mermaid_text(kind.replace('_', ' '))}| {nodes[target][0]}"


def dot(graph: Graph) -> Iterator[str]:
    nodes, statuses = _nodes(graph), {each.path: each.status for each in graph.records}
    yield from ("digraph decisions {", "  rankdir=LR;", "  node [shape=box];")
    for key, (name, label) in nodes.items():
        status = statuses.get(key)
        style = "dotted" if status in RETIRED else "dashed" if status in UNDECIDED else "solid"
        yield f"  {name} [label={dot_text(label)}, style={style}];"
    for source, kind, target in graph.edges:
        yield f"  {nodes[source][0]} -> {nodes[target][0]} [label={dot_text(kind.replace('_', ' '))}];"
    yield "}"
