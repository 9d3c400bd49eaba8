"""The files that a record declares itself to cover, in adr's own form or in that of another tool."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import Field, labelled_fields
from adrtui.formats.vocabulary import NONE, normal
from adrtui.model.code import Pattern, pattern_of, split_globs
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, line_end, trimmed
from adrtui.text.yaml_tree import Node

LABELS = ("scope", "files", "paths", "affects", "globs", "applies to", "governs")
_MAX_PATTERNS = 500
_LIST_BELOW = lazy_pattern(r"\n?(?:\n {0,6}+[-*+] [^\n]*+)++")
_LOOKS_LIKE_A_PATH = lazy_pattern(r"[/*]|\w\.[A-Za-z]\w{0,9}+$|^\.\w")


class ScopeField(NamedTuple):
    """A field whose label may introduce globs. It has none if it says something else, as `scope: component` does."""

    field: Field
    value: Span
    """With any list that stands below the label."""
    patterns: tuple[Pattern, ...]


def read_scope(document: Document) -> tuple[Pattern, ...]:
    patterns = declared_patterns(document)
    if all(each.excludes for each in patterns) and is_archgates(document):
        patterns = (Pattern("**", document.line(0)), *patterns)
    return patterns[:_MAX_PATTERNS]


def declared_patterns(document: Document) -> tuple[Pattern, ...]:
    return tuple(pattern for each in scope_fields(document) for pattern in each.patterns)


def is_archgates(document: Document) -> bool:
    """In archgate's form, which has the keys `domain` and `rules`, a record that lists no files covers them all."""
    keys = {each.label: each.value for each in document.fields if each.form == "front"}
    return "domain" in keys and keys.get("rules") in ("true", "false")


def scope_fields(document: Document) -> list[ScopeField]:
    fields = list(document.fields)
    if status := document.section("status"):
        known = {each.start for each in fields}
        fields += [each for each in labelled_fields(document, document.own_body(status)) if each.start not in known]
    return [_read(document, each) for each in fields if normal(each.label) in LABELS and each.form != "section"]


def _read(document: Document, field: Field) -> ScopeField:
    if field.node:
        return ScopeField(field, field.span, tuple(_in_yaml(document, field, field.node)))
    value = field.span
    if not field.value and (below := _LIST_BELOW.match(document.prose, line_end(document.prose, value.start))):
        value = trimmed(document.prose, *below.span())
    return ScopeField(field, value, tuple(_in_text(document, field, value)))


def _in_yaml(document: Document, field: Field, node: Node) -> Iterator[Pattern]:
    # Under `affects`, a list holds records as often as paths.
    takes_any_name = node.kind == "list" and not field.role
    for item in node.items():
        line = document.line(item.start)
        if item.kind == "scalar":
            texts = [item.text] if node.kind == "list" else split_globs(item.text[:4000])
            yield from (pattern_of(each, line) for each in texts if _is_a_glob(each, takes_any_name))
            continue
        values = {key.text: value.text for key, value in item.pairs()}
        if values.get("type") == "path" and values.get("pattern"):
            pattern = pattern_of(values["pattern"], line)
            yield pattern._replace(excludes=pattern.excludes or values.get("negate", "").lower() == "true")


def _in_text(document: Document, field: Field, value: Span) -> Iterator[Pattern]:
    """Globs in backticks, or a plain list of them. A sentence that happens to hold a path declares nothing."""
    text = value.of(document.prose)[:20_000].replace("\\|", "|")
    code = list(re.finditer(r"(?P<ticks>`{1,2}+)(?P<glob>[^`\n]{1,600}+)(?P=ticks)", text))
    if code:
        is_only_a_list = not re.search(r"\w", re.sub(r"`[^`\n]*+`|\band\b", "", text.replace("``", "`")))
        is_asciidoc = document.markup.suffix == ".adoc"
        for each in code:
            glob = each["glob"].removeprefix("+").removesuffix("+") if is_asciidoc else each["glob"]
            if _is_a_glob(glob, takes_any_name=is_only_a_list and not field.role):
                yield pattern_of(glob, document.line(value.start + each.start()))
        return
    items = [re.sub(r"^[-*+] ", "", each) for each in split_globs(text)]
    if all(_is_a_glob(each, takes_any_name=False) and "](" not in each for each in items):
        yield from (pattern_of(document.markup.plain(each), document.line(value.start)) for each in items)


def _is_a_glob(text: str, takes_any_name: bool) -> bool:
    text = text.strip()
    if not text.strip("-–—~") or "://" in text or text.lower() in NONE:
        return False
    return takes_any_name or (" " not in text and bool(_LOOKS_LIKE_A_PATH.search(text)))
