"""Finding and parsing the YAML block at the top of a document."""

from typing import NamedTuple

from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span
from adrtui.text.yaml_tree import Node, YamlError, flat_map, parse, parse_entries

_OPENING = lazy_pattern(r"\s*+(?:<!--(?s:.{0,4000}?)-->\s*+){0,4}(?=---)")
"""What may stand above front matter: blank lines and a few comments."""
_FIRST_LINE = lazy_pattern(r"---++[ \t]*+\n")
_LAST_LINE = lazy_pattern(r"(?m)^(?:---++|\.\.\.)[ \t]*+$")
_TOP_LEVEL = lazy_pattern(r"(?m)^[^\s#-]")
_KEY = lazy_pattern(r"(?m)^[\w\"'][^:\n]{0,80}+:(?:\s|$)")


class FrontMatter(NamedTuple):
    root: Node
    content: Span
    end: int
    errors: list[YamlError]


def front_matter(text: str) -> FrontMatter | None:
    """The front matter of a scannable text. Where its YAML is broken, the sound keys are still read."""
    # The usual flat block does not need PyYAML, which takes longer to import than a log to list.
    if text.startswith("---\n"):
        close = text.find("\n---\n") + 1
        if root := flat_map(text, 4, close):
            return FrontMatter(root, content=Span(4, close), end=close + 3, errors=[])
    above = _OPENING.match(text)
    opening = _FIRST_LINE.match(text, above.end()) if above else None
    if not opening:
        return None
    closing = _LAST_LINE.search(text, opening.end())
    if not closing:
        return None
    content = Span(opening.end(), closing.start())
    end = closing.start() + len(closing[0].rstrip())
    errors: list[YamlError] = []
    try:
        root = parse(text, content)
    except YamlError as error:
        if not _KEY.search(text, *content):
            return None
        nodes, errors = parse_entries(text, content, [key.start() for key in _TOP_LEVEL.finditer(text, *content)])
        children = tuple(child for node in nodes if node.kind == "map" for child in node.children)
        root = Node("map", *content, children=children)
        errors = errors or [error]
    # Two horizontal rules around prose are not front matter.
    return FrontMatter(root, content, end, errors) if root.kind == "map" else None
