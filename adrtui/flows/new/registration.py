"""What a style's data can ask of any new record: a path that a registry allows, and a line in an event log."""

import json
import time
from collections.abc import Iterator

from adrtui.flows.new.draft import slug_of
from adrtui.flows.new.proposal import Proposal
from adrtui.model.errors import BadConfig
from adrtui.model.messages import Message
from adrtui.model.record import Record
from adrtui.text.spans import scannable
from adrtui.text.yaml_tree import Node, YamlError, parse


def require_canonical_path(proposal: Proposal, record: Record) -> None:
    """Refuse a path that the repository's registry of artifact paths does not allow for a record."""
    repository = proposal.repository
    path = repository.config.path_registry or proposal.conventions.style.path_registry
    if not path or (text := repository.tree.read(path)) is None:
        return
    try:
        patterns = [
            each.value("canonical_path_pattern")
            for each in _maps(parse(scannable(text)))
            if each.value("artifact_type") == "adr"
        ]
    except YamlError as error:
        raise BadConfig(
            Message(
                "{path:path} is not valid YAML at {place}, so the path cannot be checked. Correct it.",
                path=path,
                place=error.located(text),
            )
        ) from None
    ids = (record.id, record.id.removeprefix("ADR-"))
    if patterns and record.path not in [
        each.replace("{adr-id}", one).replace("{slug}", slug_of(proposal)) for each in patterns for one in ids
    ]:
        raise BadConfig(
            Message(
                "{path} does not match {patterns} of {registry:path}. Correct the log's folder or that pattern.",
                path=record.path,
                patterns=" or ".join(patterns),
                registry=path,
            )
        )


def _maps(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from _maps(child)


def event(proposal: Proposal, record: Record) -> tuple[str, str]:
    """The path of the style's event log, and the line to append to it."""
    stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    line = {
        "ts": stamp,
        "type": "adr.scaffolded",
        "adr_id": record.id,
        "slug": slug_of(proposal),
        "subsystems": list(record.subsystems),
        "path": record.path,
    }
    return proposal.conventions.style.events.replace("{date}", proposal.repository.iso_today), json.dumps(line)
