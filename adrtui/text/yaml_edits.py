"""Splices that change one YAML value and leave comments, order and quoting as they are."""

import json
import re
from collections.abc import Mapping, Sequence

from adrtui.text.spans import Splice, insert, line_end, line_start
from adrtui.text.yaml_tree import Node

_TYPED = r"""(?ix)                      # what YAML would not read as text unless it is quoted
      true|false|null|yes|no|on|off|y|n
    | [-+]? [\d._:]+ (?:e[-+]?\d+)?     # 1_000, 1.5e3, 12:30
    | 0[xob] [\da-f_]+                  # 0xff
    | \d{4}-\d\d?-\d\d? .*              # a date
"""


class Raw(str):
    """A value that is YAML already, such as `false` or a date."""


def scalar(text: str, quote: str = "") -> str:
    """Text as a YAML scalar that reads back as that text, in the given quotes if it can."""
    if quote == "'" and text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    if isinstance(text, Raw) and quote != '"':
        return text
    plain = re.fullmatch(r"\w[\w ./()+&'@-]*(?<! )", text) and not re.fullmatch(_TYPED, text)
    if plain and quote != '"':
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in quoted)


def flow_list(items: Sequence[str]) -> Raw:
    """A list on one line, as in `[a, b]`."""
    return Raw(f"[{', '.join(map(scalar, items))}]")


def is_null(node: Node) -> bool:
    return node.kind == "scalar" and node.text.strip().lower() in ("", "null", "~")


def replace_value(text: str, key: Node, node: Node, value: str) -> Splice:
    """Replace a key's value, in the quotes that the old one had."""
    written = scalar(value, "" if isinstance(value, Raw) and not value[:1].isdigit() else node.style)
    if node.start == node.end:
        return insert(node.start, f" {written}")
    if node.style in ("|", ">") or (node.kind != "scalar" and node.style != "flow"):
        return Splice(text.index(":", key.end) + 1, content_end(text, node), f" {written}")
    return node.span.replaced(written)


def append_item(text: str, key: Node, node: Node, item: str) -> Splice:
    """Add a value to a key that holds nothing, one value or a list."""
    if is_null(node):
        return replace_value(text, key, node, item)
    if node.kind == "list" and node.style != "flow":
        return insert(line_end(text, content_end(text, node)), f"\n{_item_indent(text, node)}- {scalar(item)}")
    if node.kind == "list" and node.children:
        return insert(node.children[-1].end, f", {scalar(item)}")
    return replace_value(text, key, node, flow_list([*(each.text for each in node.items()), item]))


def append_entry(text: str, key: Node, node: Node, entry: Mapping[str, str]) -> list[Splice]:
    """Add a map to the list under a key, indented as its other items are."""
    if node.kind == "list" and node.style == "flow" and node.children:
        pairs = ", ".join(f"{name}: {scalar(value)}" for name, value in entry.items())
        return [insert(node.children[-1].end, f", {{{pairs}}}")]
    end = line_end(text, content_end(text, node))
    if node.kind == "list" and node.children:
        return [insert(end, "\n" + block_entry(entry, _item_indent(text, node)))]
    indent = " " * (key.start - line_start(text, key.start) + 2)
    return [Splice(text.index(":", key.end) + 1, node.end, ""), insert(end, "\n" + block_entry(entry, indent))]


def block_entry(entry: Mapping[str, str], indent: str) -> str:
    """A map as an item of a block list, one key to a line."""
    return f"{indent}- " + f"\n{indent}  ".join(f"{name}: {scalar(value)}" for name, value in entry.items())


def content_end(text: str, node: Node) -> int:
    """Where a node's text ends. A block scalar's own end lies after its line breaks."""
    return node.start + len(node.span.of(text).rstrip())


def _item_indent(text: str, node: Node) -> str:
    dash = text.rfind("-", 0, node.children[0].start)
    return " " * (dash - line_start(text, dash))
