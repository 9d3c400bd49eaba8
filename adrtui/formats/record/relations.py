"""A record's relations, wherever they stand."""

import re
from collections.abc import Iterator
from functools import cache

from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import RELATION_ROLES, Field
from adrtui.formats.record.targets import MAX_TEXT, SUPERSESSION, read_targets
from adrtui.formats.status import read_status
from adrtui.formats.vocabulary import (
    FILLER,
    RELATIONS,
    STATUSES,
    any_of,
    field_role,
    is_empty,
    normal,
    says_partly,
    without_partly,
)
from adrtui.model.names import CITATION, file_name
from adrtui.model.record import Relation, Status
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, blanked, disjoint, lines
from adrtui.text.wrapping import statements
from adrtui.text.yaml_tree import Node

_MENTIONS_A_RECORD = lazy_pattern(r"[\d\[<`:]|\.[a-z]")
_QUOTED = lazy_pattern(r"\"[^\"]{1,200}+\"|“[^“”]{1,200}+”|«[^«»]{1,200}+»")
_NOT_YET = frozenset(["not", "never", "no", "be", "if", "when", "until", "would", "once", "nor", "neither"])
_SCOPE = lazy_pattern(r"(?i)(?:^|[.;] )(?:for|in|within|regarding|where|when) [^\d.;,][^.;,]{0,80}+, [\w ]{0,20}+$")
"""A clause that limits what follows it, as in "For the EU region, this supersedes"."""
_LABEL_AND_LINK = lazy_pattern(r"(?!(?i:see|read|for|this) )\w[\w '-]{0,30} (?:\[|link:|:doc:)")
"""As in `Amends [ADR-4](…)`, but not `See [ADR-4](…)`."""
_CLAUSE_BREAK = r"[.;,:(]\s|[(—–→]| - |\band\b"
_LEFT_BLANK = ("", "null")
"""What most records have under the keys that their template lists."""
_JOINED = {phrase.replace(" ", ""): kind for phrase, kind in RELATIONS.items()}


@cache
def _phrases() -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![^\W_])(?:{any_of(RELATIONS)})(?![a-zà-ÿ])")


def read_relations(document: Document) -> tuple[Relation, ...]:
    """The relations in a record's fields, status and Links section, in order and each once."""
    found: list[tuple[int, Relation]] = []
    status = next((field for field in document.fields if field.role == "status" and field.form == "section"), None)
    for field in document.fields:
        if field.role in RELATION_ROLES:
            if field.value not in _LEFT_BLANK:
                found += [(field.start, each) for each in _of_field(document, field)]
        elif field.role in ("status", "previous") and field.form != "section" and not field.value.isalpha():
            found += [(field.start, each) for each in _of_status(document, field.value, field.role == "previous")]
        elif field.node and field.label in ("relations", "links"):
            found += [(node.start, each) for node in field.node.items() for each in _of_entry(document, node)]
    for heading, role in zip(document.sections, document.roles, strict=True):
        if role == "links" or (status and heading.start == status.start):
            for span in statements(document.prose, document.own_body(heading)):
                text = span.of(document.prose)
                if field_role(re.split("[:：]", text[:40])[0]) not in ("reason", "previous"):
                    read = _of_status(document, text) if role == "status" else _of_links_line(document, text)
                    found += [(span.start, each) for each in read]
    if not status:
        found += _loose_links(document)
    if not found:
        return ()
    unique: dict[tuple[str, str, str], Relation] = {}
    for offset, relation in sorted(found, key=lambda pair: pair[0]):
        key = (relation.type, relation.target, relation.href)
        first = unique.setdefault(key, relation._replace(line=document.line(offset)))
        if relation.partial:
            unique[key] = first._replace(partial=True)
    return tuple(unique.values())


def _loose_links(document: Document) -> Iterator[tuple[int, Relation]]:
    """With no status section, a line such as `Amends [link]` stands under the title."""
    span = document.preamble
    if "[" not in (text := span.of(document.prose)) and ":" not in text:
        return
    for start, line in lines(document.prose, *span):
        if line.rstrip().endswith((")", "]", "`")) and _LABEL_AND_LINK.match(line):
            yield from ((start, each) for each in _of_status(document, line) if _names_a_record(each.href))


def _names_a_record(href: str) -> bool:
    name = file_name(href)
    return "://" not in href and bool(name.digits or name.dated)


def _of_entry(document: Document, node: Node) -> Iterator[Relation]:
    """An entry with `type` and `target`; one with `kind` and `target`; or a map from kinds to their targets."""
    target = node.value("target")
    if node.get("kind") and target:
        written = normal(node.value("kind"))
        yield Relation(_JOINED.get(written.replace(" ", ""), written.replace(" ", "_")), target)
    elif node.get("type") or target:
        reviewed = {"true": True, "false": False}.get(node.value("reviewed").lower())
        kind = node.value("type").lower()
        yield Relation(kind, target, rationale=node.value("rationale"), reviewed=reviewed, typed=True)
    else:
        for key, value in node.pairs():
            if (role := field_role(key.text)) in RELATION_ROLES:
                field = Field(role, key.text, "front", value="", span=value.span, start=key.start, key=key, node=value)
                yield from _of_field(document, field)


def _of_field(document: Document, field: Field) -> Iterator[Relation]:
    values = [item.text for item in field.node.items()] if field.node else [field.value]
    for value in values:
        if is_empty(value):
            continue
        stated = read_targets(document, field.role, _before_next_label(document, value))
        if not stated and field.node and re.fullmatch(r"\d[\w.-]+(?:#\S+)?", value):
            name, _, part = value.partition("#")
            stated = [Relation(field.role, name, partial=bool(part) and field.role in SUPERSESSION)]
        in_part = field.role in SUPERSESSION and says_partly(field.label)
        yield from (each._replace(partial=each.partial or in_part) for each in stated)


def _before_next_label(document: Document, value: str) -> str:
    """In `the wiki page. **Extends** [ADR-1]`, the link belongs to the second label."""
    value = value[:MAX_TEXT]
    if len(value) <= 12:
        return value
    for phrase in _phrases().finditer(_prose_of(document, value)):
        if re.search(r"(?:[.;] |\*\*)$", value[max(0, phrase.start() - 2) : phrase.start()]):
            return value[: phrase.start()]
    return value


def _prose_of(document: Document, text: str) -> str:
    """Without links and quotations, whose words state nothing."""
    quoted = (Span(*found.span()) for found in _QUOTED.finditer(text))
    return blanked(text, disjoint(sorted([*(link.span for link in document.links_in(text)), *quoted])))


def _without_label_marks(text: str) -> str:
    """What follows a label, less its colon and emphasis. The colon that opens a role such as `:doc:` stays."""
    return re.sub(r"^(?:[*_： ]|:(?!\w{1,12}+:`))++", "", text)


def _of_links_line(document: Document, line: str) -> Iterator[Relation]:
    """Under Links, only a line that opens with a relation states one."""
    text = line.lstrip(" -*+_")
    phrase = _phrases().match(text)
    if not phrase:
        return
    rest = _without_label_marks(text[phrase.end() :])
    if is_empty(rest):
        return
    for relation in read_targets(document, _kind(phrase), _before_next_label(document, rest)):
        yield relation._replace(partial=relation.partial or says_partly(phrase[0]))


def _of_status(document: Document, line: str, is_history: bool = False) -> Iterator[Relation]:
    """The relations in one statement of a status. `is_history` says that it is an earlier status."""
    if not _MENTIONS_A_RECORD.search(line):
        return
    line = " ".join(line[:MAX_TEXT].split())
    links = document.links_in(line)
    prose = _prose_of(document, line)
    stated = read_status(line)
    phrases = list(_phrases().finditer(prose))[:50]
    if stated.status is Status.SUPERSEDED and not any(_kind(each) == "superseded_by" for each in phrases):
        word = stated.word.of(line)
        if not is_history:
            rest = word if CITATION.search(word) or "[" in word else line[stated.word.end :]
            successors = read_targets(document, "superseded_by", rest, in_asides=True)
            yield from (each._replace(partial=False) for each in successors)
        phrases = [each for each in phrases if each[0] not in word]
    elif links and stated.status is Status.OTHER and (label := _free_label(line[: links[0].span.start])):
        yield from read_targets(document, normal(label).replace(" ", "_"), line[links[0].span.start :], label)
        return
    for at, phrase in enumerate(phrases):
        end = phrases[at + 1].start() if at + 1 < len(phrases) else len(line)
        rest = _without_label_marks(line[phrase.end() : end])
        kind = _kind(phrase)
        subject = _subject(line, prose, phrase.start())
        if is_empty(rest) or not _NOT_YET.isdisjoint(subject.lower().split()[-3:]):
            continue
        about_something_else = _is_another_subject(subject)
        if about_something_else and (kind in ("supersedes", "depends_on") or CITATION.search(subject)):
            continue
        retired = kind == "superseded_by" and stated.status is Status.SUPERSEDED
        has_a_scope = bool(_SCOPE.search(prose[max(0, phrase.start() - 120) : phrase.start()]))
        in_part = kind in SUPERSESSION and (
            about_something_else or has_a_scope or says_partly(f"{subject} {phrase[0]}")
        )
        for relation in read_targets(document, kind, rest, phrase[0]):
            yield relation._replace(partial=(relation.partial or in_part) and not retired)


def _subject(line: str, prose: str, phrase_start: int) -> str:
    """The words of the clause before a phrase such as "supersedes"."""
    start = max(0, phrase_start - 120)
    breaks = list(re.compile(_CLAUSE_BREAK).finditer(prose, start, phrase_start))
    return line[breaks[-1].end() if breaks else start : phrase_start]


def _is_another_subject(subject: str) -> bool:
    """Whether a clause is about something other than the record, as "The retry rule" and "ADR-4" are."""
    words = re.findall(r"[^\W\d_]+", without_partly(subject).lower())
    return bool(CITATION.search(subject)) or any(word not in FILLER and word not in STATUSES for word in words)


def _free_label(before_link: str) -> str:
    """The author's own words for a link, such as "Clarified by", unless they name a known relation."""
    found = re.fullmatch(r"[-* ]*+(\w[\w '-]{0,60}?):? ++", before_link)
    return found[1] if found and not _phrases().search(found[1]) else ""


def _kind(phrase: re.Match[str]) -> str:
    return RELATIONS.get(normal(phrase[0]), "relates_to")
