"""Comparing the names in a record's interfaces with those in its game design documents."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import own_words
from adrtui.repository.repository import Repository
from adrtui.text.spans import Span

_IDENTIFIER = (
    r"(?<![\w./])(?:[a-z][a-z0-9]*+(?:_[a-z0-9]++)++|[A-Za-z][a-z0-9]++(?:[A-Z][a-z0-9]*+)++"
    r"|[A-Za-z_]\w{3,}+(?=\())(?!\.md|/)"
)


def gdds_named(document: Document) -> list[str]:
    heading = document.section("gdd")
    text = document.body(heading).of(document.prose) if heading else ""
    return list(dict.fromkeys(re.findall(r"(?<![\w./-])[\w./-]{1,300}\.md\b", text)))


class Rename(NamedTuple):
    path: str
    old: str
    new: str


def interface_names(document: Document, template: frozenset[str]) -> set[str]:
    heading = document.section("interfaces")
    body = document.body(heading) if heading else Span(0, 0)
    code = [fence.content.of(document.text) for fence in document.fences if body.start < fence.content.start < body.end]
    return set(re.findall(_IDENTIFIER, "\n".join([*code, *(line for _, line in own_words(document, body, template))])))


def near_misses(names: set[str], gdds: Mapping[str, str]) -> Iterator[Rename]:
    """A GDD's name that the record spells a little differently, where the GDD does not have both."""
    from difflib import get_close_matches

    for path, text in gdds.items():
        theirs = set(re.findall(_IDENTIFIER, text))
        spelled = {each.lower().replace("_", ""): each for each in sorted(theirs - names)}
        for name in sorted(names - theirs):
            for near in get_close_matches(name.lower().replace("_", ""), list(spelled), n=1, cutoff=0.85):
                yield Rename(path, spelled.pop(near), name)


class Comparison(NamedTuple):
    checked: int
    """How many documents were compared."""
    renames: list[Rename]
    unassessed: list[str]


def compare_with_gdds(repository: Repository, document: Document, template: frozenset[str]) -> Comparison:
    """Find the near misses between a record and the design documents that it names."""
    named = gdds_named(document)
    if not named:
        return Comparison(0, [], ["the ADR names no GDDs"])
    known = repository.tree.glob(repository.config.gdds)
    texts, missing = {}, []
    for name in named:
        path = name if repository.tree.exists(name) else next((each for each in known if each.endswith(f"/{name}")), "")
        if path:
            texts[path] = repository.tree.read(path) or ""
        else:
            missing.append(f"{name} was not found")
    names = interface_names(document, template)
    if texts and not names:
        return Comparison(0, [], [*missing, "the ADR has no interfaces to compare"])
    return Comparison(len(texts), list(near_misses(names, texts)), missing)
