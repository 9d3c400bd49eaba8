"""The registry of stances. Real ones hold invalid YAML, so each entry is read by itself when the whole cannot be."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from adrtui.model.stances import BUDGETS, FORBIDDEN, SECTIONS, TOTAL, Stance
from adrtui.text import yaml_edits
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import LineCounter, Span, Splice, insert, line_end, line_start, lines, scannable
from adrtui.text.yaml_tree import Node, YamlError, parse, parse_entries

_PROSE = ("interface", "write_access", "producer", "signal_signature", "reason", "why")
EMPTY = "# Stances that later decisions must not contradict. `adr stances` lists them.\nversion: 1\n" + "".join(
    f"\n{section}: []\n" for section in SECTIONS
)
_ITEM = lazy_pattern(r"(?m)^( *+)- ++(?:[\w-]++:|\{)")


class Registry(NamedTuple):
    """A registry's text, with each stance and the YAML entry that it was read from."""

    text: str
    entries: list[tuple[Stance, Node]]
    errors: list[tuple[int, str]]
    """The line and the cause of each entry that cannot be read."""

    @property
    def stances(self) -> list[Stance]:
        return [stance for stance, _ in self.entries]


def read_registry(text: str) -> Registry:
    source = _parsable(text)
    errors: list[YamlError] = []
    try:
        root = parse(source)
        nodes = [(key.text.lower(), item) for key, value in root.pairs() for item in value.items()]
        if root.kind != "map" and (root.text or root.children):
            errors.append(YamlError("it is not a map of sections", 0))
    except YamlError as whole:
        nodes = []
        for section, span in _sections(source):
            items = list(_ITEM.finditer(source, *span))
            found, broken = parse_entries(source, span, [each.start() for each in items if each[1] == items[0][1]])
            nodes += [(section, item) for node in found for item in node.items()]
            errors += broken
        errors = errors or [whole]
    counter = LineCounter(text)
    entries = []
    for section, node in nodes:
        if section not in SECTIONS:
            continue
        if stance := _stance(_section_of(node, section), node, counter.at(node.start)):
            entries.append((stance, node))
        else:
            key_name, _ = SECTIONS[section]
            errors.append(YamlError(f"the entry has no {key_name}", node.start))
    return Registry(text, entries, [(each.line(text), each.cause) for each in errors[:100]])


def _parsable(text: str) -> str:
    """Registries ask for `status: superseded_by: ADR-7`, which is not YAML. This reads it, at the same offsets."""
    return re.sub(r"(?<=status: superseded_by): ", "= ", scannable(text))


def _section_of(node: Node, filed_under: str) -> str:
    """An entry binds by what it says, even if it was added under the wrong heading."""
    key_name, _ = SECTIONS[filed_under]
    if node.value(key_name) and not (filed_under == FORBIDDEN and node.value("contract")):
        return filed_under
    if node.value(TOTAL) or node.value("cap"):
        return BUDGETS
    return next((section for section, (key, _) in SECTIONS.items() if node.value(key)), filed_under)


def _sections(source: str) -> Iterator[tuple[str, Span]]:
    keys = list(re.finditer(r"(?m)^([A-Za-z_]+):", source))
    for key, end in zip(keys, [*(each.start() for each in keys[1:]), len(source)], strict=False):
        if key[1].lower() in SECTIONS:
            yield key[1].lower(), Span(key.end(), end)


def _stance(section: str, node: Node, line: int) -> Stance | None:
    key_name, value_name = SECTIONS[section]
    key = node.value(key_name)
    value = "forbidden" if section == FORBIDDEN else node.value(value_name)
    if section == BUDGETS and node.value(TOTAL) and not value:
        key, value = TOTAL, node.value(TOTAL)
    is_cap = section == BUDGETS and not key and bool(node.value("cap"))
    if is_cap:
        key = node.value("cap")
        value = next((each.text for name, each in node.pairs() if name.text.startswith("value")), "")
    status = node.value("status").lower()
    successor = node.value("superseded_by") or node.value("status").replace("=", ":").partition(":")[2].strip()
    retired = status.startswith(("supersed", "superced", "deprecated", "rejected")) or successor not in ("", "null")
    banned = tuple(item.text for name, each in node.pairs() if name.text == "not" for item in each.items())
    if not key:
        return None
    return Stance(
        section=section,
        key=key,
        value=value,
        adr=node.value("adr"),
        active=not retired,
        banned=banned,
        description=node.value("description"),
        superseded_by=successor,
        line=line,
        platform=node.value("platform"),
        is_cap=is_cap,
        details=" ".join(filter(None, map(node.value, _PROSE))),
    )


def set_entry_status(registry: Registry, line: int, status: str) -> Splice:
    """Set the status of the entry that starts on this line."""
    node = next(node for stance, node in registry.entries if stance.line == line)
    for key, value in node.pairs():
        if key.text.lower() == "status":
            return value.span.replaced(yaml_edits.scalar(status))
    key, value = next(node.pairs())
    if node.style == "flow":
        return insert(value.end, f", status: {yaml_edits.scalar(status)}")
    indent = " " * (key.start - line_start(registry.text, key.start))
    return insert(line_end(registry.text, value.end), f"\n{indent}status: {yaml_edits.scalar(status)}")


def _flow(node: Node) -> str:
    """A node's value in a form that fits on one line."""
    if node.kind == "scalar":
        is_typed = not node.style and re.fullmatch(r"[\d.]+|true|false", node.text)
        return yaml_edits.Raw(node.text) if is_typed else node.text
    if node.kind == "list":
        return yaml_edits.flow_list([_flow(each) for each in node.children])
    pairs = (f"{yaml_edits.scalar(key.text)}: {yaml_edits.scalar(_flow(value))}" for key, value in node.pairs())
    return yaml_edits.Raw(f"{{{', '.join(pairs)}}}")


def _required_fields(source: str, section: Span) -> dict[str, str]:
    """Those that the comment above a section asks of each entry. They are left empty, for their author to fill."""
    above = source[: source.rfind("\n", 0, section.start) + 1].split("\n")
    comment = takewhile(lambda line: not line.strip() or line.startswith("#"), reversed(above))
    listed = next((line.partition(":")[2] for line in comment if line.lower().startswith("# required fields")), "")
    return {name: yaml_edits.Raw("[]") if is_list else "" for name, is_list in re.findall(r"(\w+)(\[\])?", listed)}


def mark_updated(text: str, date: str) -> list[Splice]:
    """Set the registry's `last_updated`, if it has one."""
    found = re.search(r"(?m)^last_updated: *+[\"']?(\d{4}-\d\d-\d\d|(?=\"))", text)
    return [Splice(*found.span(1), date)] if found else []


def _new_entry(stance: Stance, record_path: str, date: str) -> dict[str, str]:
    key_name, value_name = SECTIONS[stance.section]
    value = stance.value
    if stance.section == BUDGETS:
        value = yaml_edits.Raw(value.lower().removesuffix("ms").strip())
    if stance.key == TOTAL:
        entry = {TOTAL: value, "status": "active"}
    else:
        entry = {key_name: stance.key, "status": "active"}
        if value_name:
            entry[value_name] = value
    if stance.banned:
        entry["not"] = yaml_edits.flow_list(stance.banned)
    return entry | {"adr": record_path, "added": yaml_edits.Raw(date)}


def append_stance(text: str, stance: Stance, record_path: str, date: str, carried: Node | None = None) -> list[Splice]:
    """Add an entry to its section. `carried` is an entry that it takes over, whose other fields come along."""
    entry = _new_entry(stance, record_path, date)
    if carried:
        kept = {
            key.text: _flow(value) for key, value in carried.pairs() if key.text not in ("revised", "superseded_by")
        }
        entry = kept | {key: entry[key] for key in ("status", "adr", "added")}
    source = _parsable(text)
    span = next((span for section, span in _sections(source) if section == stance.section), None)
    if not span:
        gap = "\n" if bool(text) and not text.endswith("\n") else ""
        return [insert(len(text), f"{gap}\n{stance.section}:\n{yaml_edits.block_entry(entry, '  ')}\n")]
    if stance.key != TOTAL:
        for name, blank in _required_fields(source, span).items():
            entry.setdefault(name, blank)
    try:
        ((key, node),) = parse(source, Span(source.rfind("\n", 0, span.start) + 1, span.end)).pairs()
    except (YamlError, ValueError):
        content = [(start, line) for start, line in lines(source, *span) if line.strip()[:1] not in ("", "#")]
        indent = next((line[: line.index("-")] for _, line in content if line.lstrip().startswith("- ")), "  ")
        last_line, _ = content[-1]
        return [insert(line_end(text, last_line), "\n" + yaml_edits.block_entry(entry, indent))]
    return yaml_edits.append_entry(text, key, node, entry)
