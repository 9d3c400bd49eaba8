"""A record's relations, wherever they stand."""

import re
from collections.abc import Iterator
from functools import cache

from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import RELATION_ROLES, Field
from adrtui.formats.status import read_status
from adrtui.formats.vocabulary import PARTIAL, RELATIONS, any_of, field_role, is_empty, normal
from adrtui.model.names import CITATION, SUFFIXES, file_name
from adrtui.model.record import Relation, Status
from adrtui.text.spans import LineCounter, Span, blanked, lines
from adrtui.text.yaml_tree import Node

UNREVIEWED = " (unreviewed)"
_PATH = r"(?<![\w./-])[\w./-]{1,300}\.(?:md|adoc|rst)\b"
_ARTIFACT = r"(?<![\w-])[A-Z]{1,6}-\d{1,6}[\w-]{0,200}+|https?://[^\s<>)]{1,600}+"
_SUPERSESSION = ("supersedes", "superseded_by")
_MENTIONS_A_RECORD = re.compile(r"[\d\[<`:]|\.[a-z]")


@cache
def _phrases() -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![^\W_])(?:{any_of(RELATIONS)})(?![a-zà-ÿ])")


def read_relations(document: Document) -> tuple[Relation, ...]:
    found: list[tuple[int, Relation]] = []
    for field in document.fields:
        if field.role in RELATION_ROLES:
            found += [(field.start, each) for each in _of_field(document, field)]
        elif field.role == "status" and field.form != "section" and _MENTIONS_A_RECORD.search(field.value):
            found += [(field.start, each) for each in _of_status(document, field.value)]
        elif field.node and field.label == "relations":
            found += [(node.start, each) for node in field.node.items() for each in _typed(node)]
    status = next((field for field in document.fields if field.role == "status" and field.form == "section"), None)
    for heading, role in zip(document.sections, document.roles, strict=True):
        if role == "links" or (status and heading.start == status.start):
            for start, line in lines(document.prose, *document.own_body(heading)):
                if _MENTIONS_A_RECORD.search(line) and field_role(re.split("[:：]", line[:40])[0]) != "reason":
                    read = _of_status(document, line) if role == "status" else _of_links_line(document, line)
                    found += [(start, each) for each in read]
    if not status:
        found += _loose_links(document)
    if not found:
        return ()
    counter, unique = LineCounter(document.text), dict[tuple[str, str, str], Relation]()
    for offset, relation in sorted(found, key=lambda pair: pair[0]):
        unique.setdefault(relation[:3], relation._replace(line=counter.at(offset)))
    return tuple(unique.values())


def _loose_links(document: Document) -> Iterator[tuple[int, Relation]]:
    """With no status section, a line such as `Amends [link]` stands under the title."""
    for start, line in lines(document.prose, *document.preamble):
        labelled = re.match(r"(?!(?i:see|read|for|this) )\w[\w '-]{0,30} (?:\[|link:|:doc:)", line)
        if labelled and line.rstrip().endswith((")", "]", "`")):
            yield from ((start, each) for each in _of_status(document, line) if _names_a_record(each.href))


def _names_a_record(href: str) -> bool:
    name = file_name(href)
    return "://" not in href and bool(name.digits or name.dated)


def _typed(node: Node) -> Iterator[Relation]:
    if node.kind == "map":
        reviewed = {"true": True, "false": False}.get(node.value("reviewed").lower())
        kind, target = node.value("type").lower(), node.value("target")
        yield Relation(kind, target, rationale=node.value("rationale"), reviewed=reviewed, typed=True)


def _of_field(document: Document, field: Field) -> Iterator[Relation]:
    for value in [item.text for item in field.node.items()] if field.node else [field.value]:
        if is_empty(value):
            continue
        stated = list(_cited(document, field.role, value))
        named = field.node and field.role in (*_SUPERSESSION, "depends_on") and re.fullmatch(r"\d[\w.-]+", value)
        yield from stated or ([Relation(field.role, value)] if named else [])


def _of_links_line(document: Document, line: str) -> Iterator[Relation]:
    """Under Links, only a line that opens with a relation states one."""
    text = line.lstrip(" -*+_")
    if (phrase := _phrases().match(text)) and not is_empty(rest := text[phrase.end() :].lstrip("*_:： ")):
        yield from _cited(document, RELATIONS.get(normal(phrase[0]), "relates_to"), rest)


def _of_status(document: Document, line: str) -> Iterator[Relation]:
    links = document.links_in(line)
    phrases = list(_phrases().finditer(blanked(line, _disjoint([link.span for link in links]))))[:50]
    stated = read_status(line.strip())
    if stated.status is Status.SUPERSEDED and not any(_role(each) == "superseded_by" for each in phrases):
        word = stated.word.of(line.strip())
        rest = word if CITATION.search(word) or "[" in word else line.strip()[stated.word.end :]
        yield from _cited(document, "superseded_by", rest, loose=True)
        phrases = [each for each in phrases if each[0] not in word]
    elif links and stated.status is Status.OTHER and (label := _free_label(line[: links[0].span.start])):
        yield from _cited(document, normal(label).replace(" ", "_"), line[links[0].span.start :], label)
        return
    for at, phrase in enumerate(phrases):
        rest = line[phrase.end() : phrases[at + 1].start() if at + 1 < len(phrases) else None].lstrip("*_:： ")
        before = line[max(0, phrase.start() - 14) : phrase.start()].lower()
        if not is_empty(rest) and not re.search(r"\b(?:not|never|be|if|when|until)\b", before):
            for relation in _cited(document, _role(phrase), rest, phrase[0]):
                yield relation._replace(partial=relation.partial or _has_partial(before))


def _free_label(before_link: str) -> str:
    """The author's own words for a link, such as "Clarified by", unless they name a known relation."""
    found = re.fullmatch(r"[-* ]*+(\w[\w '-]{0,60}?):? +", before_link)
    return found[1] if found and not _phrases().search(found[1]) else ""


def _role(phrase: re.Match[str]) -> str:
    return RELATIONS.get(normal(phrase[0]), "relates_to")


def _has_partial(text: str) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z])(?:{any_of(PARTIAL)})(?![a-z])", text))


def _cited(document: Document, kind: str, text: str, label: str = "", loose: bool = False) -> Iterator[Relation]:
    """The relations in the text that follows a label. Asides in brackets, and later sentences, state none."""
    text = text[:4000]
    links = document.links_in(text)
    rest = blanked(text, _disjoint([link.span for link in links]))
    partial = kind in _SUPERSESSION and _has_partial(rest)
    reviewed = False if UNREVIEWED in rest else None
    end = stop.start() if (stop := re.search(r"[.;] +(?=[A-Z](?!DR))|(?<=\S) — |(?<= {3})— ", rest)) else len(rest)
    rationale = (
        text[end:].replace(UNREVIEWED, "").strip(" —") if "—" in text[end : end + 2] and "\n" not in text else ""
    )
    asides = [] if loose else [Span(*each.span()) for each in re.finditer(r"\([^()]*+\)", rest)]
    rest = blanked(rest, asides)[: end if "\n" not in text else None]
    found = [
        (link.span.start, _name(link.label, link.target), link.target)
        for link in links
        if link.span.start < len(rest) and not any(start < link.span.start < stop for start, stop in asides)
    ]
    other = f"|{_ARTIFACT}" if kind not in (*_SUPERSESSION, "depends_on", "relates_to") or reviewed is False else ""
    for each in re.finditer(f"(?P<path>{_PATH})|{CITATION.pattern}{other}", rest):
        found.append((each.start(), each[0], each["path"] or ""))
    if not found and (numbers := re.fullmatch(r"\W*+(\d{1,6}+(?:(?:, ?| and )#?\d{1,6}+)*+)\W*+", rest)):
        found = [(0, digits, "") for digits in re.findall(r"\d+", numbers[1])]
    found = sorted(each for each in found if each[1] and (other or _may_be_a_record(*each[1:], document)))
    if found and kind in _SUPERSESSION and len(re.findall(r"\w+", text[: found[0][0]])) > 3:
        partial = True  # "Supersedes the retry rule of ADR-4"
    for _, target, href in found:
        yield Relation(kind, target, href, 1, label, rationale, reviewed, partial=partial)


def _name(label: str, target: str) -> str:
    """What to call a link's target until the log resolves it."""
    name = file_name(target.partition("#")[0])
    beside = "/" not in target.removeprefix("./")
    if name.digits and beside:
        return name.id
    cited = CITATION.search(label)
    return cited[0] if cited else name.stem if beside else target


def _may_be_a_record(target: str, href: str, document: Document) -> bool:
    local = href.partition("#")[0].lower().endswith(SUFFIXES) or document.markup.suffix != ".md"
    return not href or bool(CITATION.match(target)) or (local and "://" not in href)


def _disjoint(spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in spans:
        kept += [span] if not kept or span.start >= kept[-1].end else []
    return kept
