"""Comparing the names in a record's interfaces with those in its game design documents."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import own_words
from adrtui.repository.repository import Repository
from adrtui.text.spans import Span

_IDENTIFIER = (
    r"(?<![\w./])(?:"
    r"[a-z][a-z0-9]*+(?:_[a-z0-9]++)++"  # take_damage
    r"|[A-Za-z][a-z0-9]++(?:[A-Z][a-z0-9]*+)++"  # takeDamage, TakeDamage
    r"|[A-Za-z_]\w{3,}+(?=\()"  # damage(
    r")(?!\.md|/)"  # but not a part of a path
)


def gdds_named(document: Document) -> list[str]:
    """Return the Markdown files that the record's GDD section names."""
    heading = document.section("gdd")
    text = document.body(heading).of(document.prose) if heading else ""
    return list(dict.fromkeys(re.findall(r"(?<![\w./-])[\w./-]{1,300}\.md\b", text)))


class Rename(NamedTuple):
    """A name in the GDD at `path`, and how the record spells it."""

    path: str
    old: str
    new: str


def interface_names(document: Document, template: frozenset[str]) -> set[str]:
    """Return the identifiers in the record's interfaces section, from its code and the author's own words."""
    heading = document.section("interfaces")
    body = document.body(heading) if heading else Span(0, 0)
    code = [fence.content.of(document.text) for fence in document.fences if body.start < fence.content.start < body.end]
    return set(re.findall(_IDENTIFIER, "\n".join([*code, *(line for _, line in own_words(document, body, template))])))


def near_misses(names: set[str], gdds: Mapping[str, str]) -> Iterator[Rename]:
    """Yield each name in a GDD that the record spells a little differently, unless the GDD has both."""
    from difflib import get_close_matches

    for path, text in gdds.items():
        theirs = set(re.findall(_IDENTIFIER, text))
        spelled = {each.lower().replace("_", ""): each for each in sorted(theirs - names)}
        for name in sorted(names - theirs):
            for near in get_close_matches(name.lower().replace("_", ""), list(spelled), n=1, cutoff=0.85):
                yield Rename(path, spelled.pop(near), name)


class Comparison(NamedTuple):
    """The result of comparing a record with its GDDs. `unassessed` says why any were left out."""

    checked: int
    """How many documents were compared."""
    renames: list[Rename]
    unassessed: list[str]


def compare_with_gdds(repository: Repository, document: Document, template: frozenset[str]) -> Comparison:
    """Find the near misses between a record and the design documents that it names."""
    named = gdds_named(document)
    if not named:
        return Comparison(checked=0, renames=[], unassessed=["the ADR names no GDDs"])
    known = repository.tree.glob(repository.config.gdds)
    texts, missing = {}, []
    for name in named:
        path = name
        if not repository.tree.exists(name):
            path = next((each for each in known if each.endswith(f"/{name}")), "")
        if path:
            texts[path] = repository.tree.read(path) or ""
        else:
            missing.append(f"{name} was not found")
    names = interface_names(document, template)
    if texts and not names:
        return Comparison(checked=0, renames=[], unassessed=[*missing, "the ADR has no interfaces to compare"])
    return Comparison(checked=len(texts), renames=list(near_misses(names, texts)), unassessed=missing)
