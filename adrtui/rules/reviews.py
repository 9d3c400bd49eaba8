"""The built-in reviews of a draft or a record: engine validation, TD-ADR, GDD sync, and the Pugh matrix."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from adrtui.formats.engine import EngineReference
from adrtui.formats.pugh import Matrix
from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import own_words, section_words
from adrtui.model.verdicts import APPROVE, CONCERNS, NOT_ASSESSED, REJECT, Verdict
from adrtui.text.spans import Span, blanked

_DOMAINS = {
    "Rendering": "render shader light shadow glow particle sprite texture visual vfx material graphic draw camera mesh",
    "Physics": "physic collision collide raycast hitbox rigid gravity body",
    "Audio": "audio sound music sfx voice mixer",
    "Input": "input gamepad keyboard mouse controller pad touch",
    "UI": "ui hud menu widget dialog tooltip",
    "Animation": "anim skeleton tween rig",
    "Navigation": "navig pathfind navmesh",
    "Networking": "network multiplayer netcode rpc replicat",
    "Scripting": "script",
}
_NEGATIVE = re.compile(r"(?i)\b(?:bad|negative|downside|drawback|costs?|harder|slower|risks?|but|however|lose|cons?)\b")
_AVOIDED = re.compile(
    r"(?i)(?:instead of|rather than|not|never|avoid\w{0,4}|replac\w{1,5}|without|deprecated)"
    r"(?: \w{1,40})? (?:an? |the )?`?$"
)
_IDENTIFIER = (
    r"(?<![\w./])(?:[a-z][a-z0-9]*+(?:_[a-z0-9]++)++|[A-Za-z][a-z0-9]++(?:[A-Z][a-z0-9]*+)++"
    r"|[A-Za-z_]\w{3,}+(?=\())(?!\.md|/)"
)


def domains(reference: EngineReference | None) -> list[str]:
    own = [*(domain for domain, _ in reference.changes), *map(str.capitalize, reference.modules)] if reference else []
    return list({name.lower(): name for name in [*own, *_DOMAINS, "Core"]}.values())


def suggest_domain(text: str, reference: EngineReference | None) -> str:
    for word in re.findall(r"[a-z]+", text.lower()):
        for domain in domains(reference):
            cues = _DOMAINS.get(domain, domain.lower()).split()
            if any(word == cue or (len(cue) > 3 and word.startswith(cue)) for cue in cues):
                return domain
    return ""


def domain_changes(reference: EngineReference, domain: str) -> list[str]:
    return [
        change
        for area, change in reference.changes
        if domain and domain.lower() in re.split(r" ?[/,&] ?", area.lower())
    ]


def proposing_text(document: Document, template: frozenset[str]) -> str:
    """What a record puts forward. Its context and its rejected alternatives may name anything."""
    summary = document.field("summary")
    own = summary.value if summary and summary.value not in "\n".join(template) else ""
    return "\n\n".join(
        [own, section_words(document, template, "decision"), section_words(document, template, "interfaces")]
    )


def validate_engine(document: Document, proposal: str, reference: EngineReference, domain: str) -> Verdict:
    skipped = [document.body(each) for role in ("engine", "alternatives", "risks") if (each := document.section(role))]
    skipped = [span for span in sorted(skipped) if not any(other.start < span.start < other.end for other in skipped)]
    text = f"{proposal}\n{blanked(document.text, skipped)}"
    concerns = tuple(
        f"{each.api} is deprecated; use {each.replacement or 'something else'} instead."
        for each in reference.deprecated or ()
        if _uses(text, each.api)
    )
    return Verdict(CONCERNS if concerns else APPROVE, concerns, tuple(domain_changes(reference, domain)))


def _uses(text: str, api: str) -> bool:
    """A plain word, such as `yield`, counts only as code. A name that is being turned down does not count."""
    for found in re.finditer(rf"(?<!\w){re.escape(api)}(?!\w)", text) if api in text else ():
        before = text[max(0, found.start() - 40) : found.start()]
        is_code = not (api.isalpha() and api.islower()) or before.endswith("`") or text.startswith("(", found.end())
        if is_code and not _AVOIDED.search(before):
            return True
    return False


def alternatives(document: Document, template: frozenset[str]) -> list[str]:
    heading = document.section("alternatives")
    if not heading:
        return []
    body = document.body(heading)
    titled = [
        each.text
        for each in document.sections
        if body.start < each.start < body.end and each.level == heading.level + 1
    ]
    tables = document.markup.tables(document.prose, body)
    items = [
        line
        for start, line in own_words(document, body, template)
        if re.match(r"(?:[-*+]|\d+\.) ", document.prose[start : start + 5])
    ]
    rows = [row[0].text for table in tables[:1] for row in table[1:] if row[0].text not in "\n".join(template)]
    found = (
        [each for each in titled if "{" not in each and not any(line.endswith(each) for line in template)]
        or rows
        or items
    )
    found = found or [line for _, line in own_words(document, body, template) if not line.startswith("|")][:1]
    return [re.sub(r"^(?:[-*+]|\d+\.) +|^(?:Option|Alternative) \w: *", "", each) for each in found]


def negative_consequences(document: Document, template: frozenset[str]) -> list[tuple[int, str]]:
    if heading := document.section("negative"):
        lines = own_words(document, document.body(heading), template)
        return [each for each in lines if re.match(r"[-*+] ", each[1])] or lines[:1]
    heading = document.section("consequences")
    return (
        [each for each in own_words(document, document.body(heading), template) if _NEGATIVE.search(each[1])]
        if heading
        else []
    )


def gdds_named(document: Document) -> list[str]:
    heading = document.section("gdd")
    text = document.body(heading).of(document.prose) if heading else ""
    return list(dict.fromkeys(re.findall(r"(?<![\w./-])[\w./-]{1,300}\.md\b", text)))


def engine_stamp(document: Document, label: str) -> str:
    found = re.search(rf"(?im)^[^\w\n]*+{re.escape(label)}[*_ ]*+[|:][ *]*([^|\n]*)", document.section_text("engine"))
    return found[1].strip() if found and not re.match(r"\{|NOT ASSESSED|UNKNOWN", found[1]) else ""


def technical_review(document: Document, template: frozenset[str], game: bool) -> Verdict:
    if not section_words(document, template, "decision"):
        return Verdict(
            NOT_ASSESSED,
            reason="the draft has no decision yet (its Decision section is still a placeholder)",
            is_about_the_text=True,
        )
    problem = section_words(document, template, "problem") or section_words(document, template, "context")
    options = alternatives(document, template)
    if not problem and not options:
        return Verdict(REJECT, ("The decision has neither a stated problem nor any alternative.",))
    checks = {
        "No problem is stated.": not problem,
        "Fewer than two real alternatives are considered.": len(options) < 2,
        "No negative consequence is named.": not negative_consequences(document, template),
        "The engine and its version are not stamped.": game and not re.search(r"\d", engine_stamp(document, "engine")),
        "No GDD is linked.": game and not gdds_named(document),
    }
    concerns = tuple(concern for concern, applies in checks.items() if applies)
    return Verdict(CONCERNS if concerns else APPROVE, concerns)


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


def pugh_remarks(matrix: Matrix, chosen: str) -> Iterator[str]:
    if chosen not in matrix.options or len(matrix.options) < 2:
        return
    mine, sums = matrix.options.index(chosen), matrix.sums
    best = max((at for at, each in enumerate(sums) if each != "?"), key=lambda at: int(sums[at]), default=mine)
    if sums[mine] != "?" and int(sums[best]) > int(sums[mine]):
        yield (
            f"The chosen option is not the top one: {chosen} sums to {sums[mine]}, but "
            f"{matrix.options[best]} to {sums[best]}. "
            "The record's decision should say why."
        )
    known = [[int(score) for score in row] for row in matrix.scores if "?" not in row]
    if known and not any(max(row) > row[mine] for row in known):
        yield "No rejected option wins on any criterion. An honest record says where the loser is better."
