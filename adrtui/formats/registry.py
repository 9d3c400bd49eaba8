"""The registry of stances. Real ones hold invalid YAML, so each entry is read by itself when the whole cannot be."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from adrtui.model.stances import BUDGETS, FORBIDDEN, SECTIONS, TOTAL, Stance
from adrtui.text import yaml_edits
from adrtui.text.spans import LineCounter, Span, Splice, insert, line_end, line_start, lines, scannable
from adrtui.text.yaml_tree import Node, YamlError, parse, parse_entries

EMPTY = "# Stances that later decisions must not contradict. `adr stances` lists them.\nversion: 1\n" + "".join(
    f"\n{section}: []\n" for section in SECTIONS
)
_ITEM = re.compile(r"(?m)^( *+)- ++(?:[\w-]++:|\{)")


class Registry(NamedTuple):
    text: str
    entries: list[tuple[Stance, Node]]
    errors: list[tuple[int, str]]
    """The line and the cause of each entry that cannot be read."""

    @property
    def stances(self) -> list[Stance]:
        return [stance for stance, _ in self.entries]


def read_registry(text: str) -> Registry:
    source = scannable(text)
    errors: list[YamlError] = []
    try:
        root = parse(source)
        nodes = [(key.text.lower(), item) for key, value in root.pairs() for item in value.items()]
        errors += (
            [YamlError("it is not a map of sections", 0)] if root.kind != "map" and (root.text or root.children) else []
        )
    except YamlError as whole:
        nodes = []
        for section, span in _sections(source):
            items = list(_ITEM.finditer(source, *span))
            found, broken = parse_entries(source, span, [each.start() for each in items if each[1] == items[0][1]])
            nodes += [(section, item) for node in found for item in node.items()]
            errors += broken
        errors = errors or [whole]
    counter, entries = LineCounter(text), []
    for section, node in nodes:
        if section in SECTIONS:
            stance = _stance(section, node, counter.at(node.start))
            entries += [(stance, node)] if stance else []
            errors += [] if stance else [YamlError(f"the entry has no {SECTIONS[section][0]}", node.start)]
    return Registry(text, entries, [(each.line(text), each.cause) for each in errors[:100]])


def _sections(source: str) -> Iterator[tuple[str, Span]]:
    keys = list(re.finditer(r"(?m)^([A-Za-z_]+):", source))
    for key, end in zip(keys, [*(each.start() for each in keys[1:]), len(source)], strict=False):
        if key[1].lower() in SECTIONS:
            yield key[1].lower(), Span(key.end(), end)


def _stance(section: str, node: Node, line: int) -> Stance | None:
    key_name, value_name = SECTIONS[section]
    key, value = node.value(key_name), "forbidden" if section == FORBIDDEN else node.value(value_name)
    if section == BUDGETS and node.value(TOTAL) and not value:
        key, value = TOTAL, node.value(TOTAL)
    status = node.value("status").lower()
    successor = node.value("superseded_by") or node.value("status").partition(":")[2].strip()
    retired = status.startswith(("supersed", "superced", "deprecated", "rejected")) or successor not in ("", "null")
    banned = tuple(item.text for name, each in node.pairs() if name.text == "not" for item in each.items())
    description = node.value("description")
    return (
        Stance(section, key, value, node.value("adr"), not retired, banned, description, successor, line)
        if key
        else None
    )


def set_entry_status(registry: Registry, line: int, status: str) -> Splice:
    node = next(node for stance, node in registry.entries if stance.line == line)
    for key, value in node.pairs():
        if key.text.lower() == "status":
            return value.span.replaced(yaml_edits.scalar(status))
    key, value = next(node.pairs())
    if node.style == "flow":
        return insert(value.end, f", status: {yaml_edits.scalar(status)}")
    indent = " " * (key.start - line_start(registry.text, key.start))
    return insert(line_end(registry.text, value.end), f"\n{indent}status: {yaml_edits.scalar(status)}")


def append_stance(text: str, stance: Stance, record_path: str, date: str) -> list[Splice]:
    key_name, value_name = SECTIONS[stance.section]
    value = (
        yaml_edits.Raw(stance.value.lower().removesuffix("ms").strip()) if stance.section == BUDGETS else stance.value
    )
    entry = {TOTAL: value} if stance.key == TOTAL else {key_name: stance.key}
    entry |= {"status": "active"} | ({value_name: value} if value_name and stance.key != TOTAL else {})
    entry |= {"not": yaml_edits.flow_list(stance.banned)} if stance.banned else {}
    entry |= {"adr": record_path, "added": yaml_edits.Raw(date)}
    source = scannable(text)
    span = next((span for section, span in _sections(source) if section == stance.section), None)
    if not span:
        gap = "\n" if bool(text) and not text.endswith("\n") else ""
        return [insert(len(text), f"{gap}\n{stance.section}:\n{yaml_edits.block_entry(entry, '  ')}\n")]
    try:
        ((key, node),) = parse(source, Span(source.rfind("\n", 0, span.start) + 1, span.end)).pairs()
    except (YamlError, ValueError):
        content = [(start, line) for start, line in lines(source, *span) if line.strip()[:1] not in ("", "#")]
        indent = next((line[: line.index("-")] for _, line in content if line.lstrip().startswith("- ")), "  ")
        return [insert(line_end(text, content[-1][0]), "\n" + yaml_edits.block_entry(entry, indent))]
    return yaml_edits.append_entry(text, key, node, entry)
