"""YAML as a tree of strings with positions. Scalars are never typed, so `0010` stays `0010`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, line_number

MAX_DEPTH = 50
MAX_NODES = 200_000
_TOO_DEEP = f"it is nested more than the limit of {MAX_DEPTH} levels"
_FLAT_ENTRY = lazy_pattern(
    r"""(?P<key> [A-Za-z][\w-]{0,80}+ ) : \ ++
    (?: (?P<words> \w[\w./+@()-]*+ (?: ,?\ [\w./+@()-]++ )*+ )       # title: Use queues
      | \[ (?P<items> (?: \w[\w.-]*+ (?: ,\ (?=\w) )? )*+ ) \]       # tags: [api, queues]
    ) \ *+ \n""",
    re.VERBOSE,
)


class YamlError(Exception):
    """Why a text is not valid YAML, and at which offset."""

    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause)
        self.cause = cause
        self.offset = offset

    def line(self, text: str) -> int:
        """The error's line in the text as it was saved; the scannable one has a line more where there was a BOM."""
        return line_number(text, self.offset)

    def located(self, text: str) -> str:
        return f"line {self.line(text)}: {self.cause}"


class Node(NamedTuple):
    kind: str
    """`scalar`, `list` or `map`."""
    start: int
    end: int
    """A block collection ends at its last scalar, before any comments that follow."""
    text: str = ""
    style: str = ""
    """A scalar's quote or block mark, or `flow` for a bracketed collection."""
    children: tuple["Node", ...] = ()
    """A map's keys and values alternate."""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    def pairs(self) -> Iterator[tuple["Node", "Node"]]:
        children = self.children if self.kind == "map" else ()
        return zip(children[::2], children[1::2], strict=True)

    def get(self, key: str) -> "Node | None":
        """A map's value for a lower-case key, in whatever case the key is written."""
        return next((value for name, value in self.pairs() if name.text.lower() == key), None)

    def value(self, key: str) -> str:
        """The text of a map's value for a key, or the empty string."""
        found = self.get(key)
        return found.text.strip() if found else ""

    def items(self) -> tuple["Node", ...]:
        """A list's items; a lone value counts as a list of one."""
        if self.kind == "list":
            return self.children
        return (self,) if self.text or self.children else ()


def parse(text: str, span: Span | None = None) -> Node:
    """Parse part of a scannable text. Positions refer to the whole text."""
    start, end = span or (0, len(text))
    return flat_map(text, start, end) or parse_events(text, start, end)


def parse_entries(text: str, span: Span, starts: list[int]) -> tuple[list[Node], list[YamlError]]:
    """Parse each entry of a span by itself, so that a broken one does not hide the rest."""
    nodes, errors = [], []
    for start, end in zip(starts, [*starts[1:], span.end], strict=False):
        try:
            nodes.append(parse(text, Span(start, end)))
        except YamlError as error:
            errors.append(error)
            if len(errors) == 100:
                break
    return nodes, errors


def flat_map(text: str, start: int, end: int) -> Node | None:
    """A map of plain `key: words` lines, or None for any other YAML.

    Most front matter is like that, and one pattern reads it several times faster than the parser.
    """
    children: list[Node] = []
    while start < end:
        found = _FLAT_ENTRY.match(text, start, end)
        if not found:
            return None
        key, words, listed = found.groups()
        children.append(Node("scalar", start, start + len(key), key))
        if words:
            children.append(Node("scalar", found.start("words"), found.end("words"), words))
        else:
            first, last = found.span("items")
            items = []
            if listed:
                at = first
                for word in listed.split(", "):
                    items.append(Node("scalar", at, at + len(word), word))
                    at += len(word) + 2
            children.append(Node("list", first - 1, last + 1, style="flow", children=tuple(items)))
        start = found.end()
    return Node("map", children[0].start, children[-1].end, children=tuple(children)) if children else None


def parse_events(text: str, start: int, end: int) -> Node:
    """Parse any YAML with PyYAML, within the limits on depth and size."""
    import yaml

    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    builder = _Builder(start)
    try:
        for event in yaml.parse(text[start:end], Loader=loader):
            if limit := builder.take(type(event).__name__, event):
                raise YamlError(limit, start + getattr(event.start_mark, "index", 0))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "it holds a control character"
        if "depth" in cause:  # libyaml looks ahead, and may reach a limit of its own first.
            cause = _TOO_DEEP
        raise YamlError(cause, min(start + (mark.index if mark else 0), end - 1)) from None
    return builder.top[0] if builder.top else Node("map", start, start)


class _Builder:
    """Builds the tree from events, which is where depth and alias expansion can be bounded cheaply."""

    def __init__(self, offset: int) -> None:
        self.offset = offset
        self.size = 0
        self.top: list[Node] = []
        self.open: list[tuple[Any, list[Node], int]] = []
        self.anchors: dict[str, tuple[Node, int]] = {}

    def take(self, kind: str, event: Any) -> str:
        """Add an event; returns the limit that it breaks, if any."""
        start, end = event.start_mark.index + self.offset, event.end_mark.index + self.offset
        if kind == "ScalarEvent":
            self._add(Node("scalar", start, end, event.value, event.style or ""), event.anchor, self.size)
        elif kind == "AliasEvent":
            node, size = self.anchors.get(event.anchor, (Node("scalar", start, end), 1))
            self.size += size
            self._add(node._replace(start=start, end=end), None, self.size)
        elif kind in ("SequenceStartEvent", "MappingStartEvent"):
            self.open.append((event, self.top, self.size))
            self.top = []
        elif kind in ("SequenceEndEvent", "MappingEndEvent"):
            children = tuple(self.top)
            opening, self.top, size = self.open.pop()
            node = Node(
                kind="map" if kind == "MappingEndEvent" else "list",
                start=opening.start_mark.index + self.offset,
                end=end if opening.flow_style or not children else children[-1].end,
                style="flow" if opening.flow_style else "",
                children=children,
            )
            self._add(node, opening.anchor, size)
        if len(self.open) > MAX_DEPTH:
            return _TOO_DEEP
        return f"it expands to more than the limit of {MAX_NODES:,} values" if self.size > MAX_NODES else ""

    def _add(self, node: Node, anchor: str | None, size_before: int) -> None:
        self.size += 1
        self.top.append(node)
        if anchor:
            self.anchors[anchor] = (node, self.size - size_before)
