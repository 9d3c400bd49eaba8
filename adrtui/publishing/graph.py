"""The relations of a log as Mermaid or DOT, with every title kept as text."""

import re
from collections.abc import Iterator

from adrtui.model.log import Log
from adrtui.model.record import RETIRED, UNDECIDED

_REVERSED = {"superseded_by": "supersedes", "amended_by": "amends"}


def edges(log: Log) -> list[tuple[str, str, str]]:
    """Source, type and target, by path where they are records. A two-way link counts once."""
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


def _nodes(log: Log, links: list[tuple[str, str, str]]) -> dict[str, tuple[str, str]]:
    labels = {each.path: f"{each.id}: {each.title} ({each.status_word})" for each in log.records}
    labels |= {end: end for source, _, target in links for end in (source, target) if end not in labels}
    return {key: (f"n{at}", label) for at, (key, label) in enumerate(labels.items(), 1)}


def dot_text(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", re.sub(r"&(?=#?\w+;)", "&amp;", text)) + '"'


def _mermaid_text(text: str) -> str:
    return '"' + re.sub(r'["#<>&`|%\\$]', lambda found: f"#{ord(found[0])};", text) + '"'


def mermaid(log: Log) -> Iterator[str]:
    links = edges(log)
    nodes = _nodes(log, links)
    yield "flowchart LR"
    yield from (f"  {name}[{_mermaid_text(label)}]" for name, label in nodes.values())
    for source, kind, target in links:
        yield f"  {nodes[source][0]} -->|{_mermaid_text(kind.replace('_', ' '))}| {nodes[target][0]}"


def dot(log: Log) -> Iterator[str]:
    links = edges(log)
    nodes = _nodes(log, links)
    yield from ("digraph decisions {", "  rankdir=LR;", "  node [shape=box];")
    for key, (name, label) in nodes.items():
        status = log.by_path[key].status if key in log.by_path else None
        style = "dotted" if status in RETIRED else "dashed" if status in UNDECIDED else "solid"
        yield f"  {name} [label={dot_text(label)}, style={style}];"
    for source, kind, target in links:
        yield f"  {nodes[source][0]} -> {nodes[target][0]} [label={dot_text(kind.replace('_', ' '))}];"
    yield "}"
