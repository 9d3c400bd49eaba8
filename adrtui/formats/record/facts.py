"""Reading what `adr check` needs from a record's body."""

import re

from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import MAX_KNOWN_HEADINGS
from adrtui.formats.record.placeholders import is_placeholder
from adrtui.formats.record.titles import split_title
from adrtui.formats.vocabulary import normal
from adrtui.model.facts import Facts
from adrtui.model.names import CITATION, SUFFIXES, file_name
from adrtui.text.spans import LineCounter, lines

BROWNFIELD = "BROWNFIELD:"
EXCEPTION = "Exception to"
_EVIDENCE = r"(?<![\w./-])(?=[\w./-]{0,300}?[a-zA-Z])[\w./-]{1,300}+`?(?::L?|#L|,? lines? )\d+"


def read_facts(document: Document) -> Facts:
    status, prose = document.field("status"), document.prose
    pugh_faults: tuple[tuple[str, int], ...] = ()
    if "pugh" in document.roles:
        from adrtui.formats.pugh import wrong_sums

        pugh_faults = tuple((cause, document.line(cell.span.start)) for cell, _, cause in wrong_sums(document))
    links, citations = _references(document)
    return Facts(
        tuple((where, digits, document.line(start)) for where, digits, start in own_numbers(document)),
        links,
        citations,
        names_in(document),
        document.line(status.span.start) if status else 1,
        _is_stub(document),
        evidence_wanted_at(document),
        pugh_faults,
        tuple(re.findall(rf"{EXCEPTION} `+([^`\n]+)`", prose)) if EXCEPTION in prose else (),
        *_confirmation(document),
    )


def names_in(document: Document) -> frozenset[str]:
    headings = [normal(each.text) for each in document.sections]
    labels = [name for field in document.fields for name in (field.role, normal(field.label))]
    return frozenset([*headings, *document.roles, *labels])


def own_numbers(document: Document) -> list[tuple[str, str, int]]:
    """Each place where the record gives its own number: what it is, the digits, and their offset."""
    name, found = file_name(document.path), []
    if document.title and (title := split_title(document.title.text, name)).digits:
        found.append(("heading", title.digits, document.title.text_start + title.digits_start))
    for field in document.fields:
        if field.role == "id" or (field.role == "title" and field.form == "front"):
            written = field.span.of(document.text)
            quoted = written[:1] in ("'", '"')
            if (title := split_title(written.strip("'\""), name)).digits:
                found.append((field.label, title.digits, field.span.start + quoted + title.digits_start))
    return found


def _references(document: Document) -> tuple[tuple[tuple[str, int], ...], tuple[tuple[str, int], ...]]:
    prose = document.prose
    start = document.title.end if document.title else 0
    may_link = "](" in prose or "]:" in prose or document.markup.suffix != ".md"
    links = document.links_in(prose) if may_link else []
    counter, targets, cited = LineCounter(document.text), dict[str, int](), dict[str, int]()
    for link in links:
        target = link.target.partition("#")[0]
        target += ".rst" if prose.startswith(":doc:", link.span.start) else ""
        if target.lower().endswith(SUFFIXES) and link.form != "reference":
            targets.setdefault(target, counter.at(link.span.start))
    linked = iter(links)
    current = next(linked, None)
    for found in CITATION.finditer(prose, start) if prose.find("ADR", start) >= 0 else ():
        while current and current.span.end <= found.start():
            current = next(linked, None)
        in_link = current and current.span.start <= found.start()
        in_path = prose[found.start() - 1] in "/\"'" or not found[0][:3].isupper()
        if not in_link and not in_path and found[0] not in cited and not _in_code(prose, found.start()):
            cited[found[0]] = counter.at(found.start())
    return tuple(targets.items()), tuple(cited.items())


def _in_code(prose: str, offset: int) -> bool:
    near = max(0, offset - 500)
    return prose.count("`", max(near, prose.rfind("\n", near, offset)), offset) % 2 == 1


def _is_stub(document: Document) -> bool:
    """Nothing but a token, or sections that hold only a template's placeholders."""
    if len(document.text) > 4000 or document.fences:
        return False
    if not document.sections:
        words = [line for _, line in lines(document.prose, document.title.end if document.title else 0) if line.strip()]
        return not document.fields and all(map(is_placeholder, words))
    placeholders = 0
    for heading, role in zip(document.sections, document.roles, strict=True):
        for _, line in lines(document.prose, *document.own_body(heading)) if role not in ("status", "date") else ():
            if is_placeholder(line):
                placeholders += 1
            elif line.strip() and not line.startswith("|"):
                return False
    return placeholders > 0


def evidence_wanted_at(document: Document, template: frozenset[str] = frozenset()) -> int:
    """The line of a BROWNFIELD comment whose section cites no file and line yet, or 0."""
    heading = document.section("evidence") if BROWNFIELD in document.text else None
    if not heading or BROWNFIELD not in (body := document.body(heading)).of(document.text):
        return 0
    written = [line for _, line in lines(document.prose, *body)]
    written += [
        fence.content.of(document.text) for fence in document.fences if body.start < fence.content.start < body.end
    ]
    cited = any(re.search(_EVIDENCE, line) for line in written if line.strip() not in template)
    return 0 if cited else document.line(document.text.index(BROWNFIELD, body.start))


def _confirmation(document: Document) -> tuple[tuple[tuple[str, int], ...], tuple[tuple[str, str, int], ...], bool]:
    assertions, scripts, has_prose = [], [], False
    headings = [each for each, role in zip(document.sections, document.roles, strict=True) if role == "confirmation"]
    for heading in headings[:MAX_KNOWN_HEADINGS]:
        body = document.body(heading)
        has_prose |= any(line.strip() and not is_placeholder(line) for _, line in lines(document.prose, *body))
        for fence in document.fences:
            if body.start < fence.content.start <= body.end:
                code, first = fence.content.of(document.text).replace("\r\n", "\n"), document.line(fence.content.start)
                if fence.language == "adr-check":
                    rows = enumerate(map(str.strip, code.split("\n")), first)
                    assertions += [(row, line) for line, row in rows if row and not row.startswith("#")]
                elif fence.language in ("sh", "bash"):
                    scripts.append((fence.language, code.strip(), first))
    return tuple(assertions), tuple(scripts), has_prose
