"""Judging a record against an engine's reference."""

import re

from adrtui.formats.record.document import Document
from adrtui.model.verdicts import APPROVE, CONCERNS, NOT_ASSESSED, Verdict
from adrtui.rules.reviews import proposing_text
from adrtui.styles.game_studio.engine import Engine
from adrtui.styles.game_studio.reference import EngineReference
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import blanked

_DOMAIN_CUES = {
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


_AVOIDED = lazy_pattern(
    r"(?i)(?:instead of|rather than|not|never|avoid\w{0,4}|replac\w{1,5}|without|deprecated)"
    r"(?: \w{1,40})? (?:an? |the )?`?$"
)


def domains(reference: EngineReference | None) -> list[str]:
    """List the parts of the engine, each once: those that the reference names, then the usual ones."""
    names = []
    if reference:
        names += [domain for domain, _ in reference.changes]
        names += [module.capitalize() for module in reference.modules]
    names += [*_DOMAIN_CUES, "Core"]
    by_lower_case = {name.lower(): name for name in names}
    return list(by_lower_case.values())


def suggest_domain(text: str, reference: EngineReference | None) -> str:
    for word in re.findall(r"[a-z]+", text.lower()):
        for domain in domains(reference):
            cues = _DOMAIN_CUES.get(domain, domain.lower()).split()
            if any(word == cue or (len(cue) > 3 and word.startswith(cue)) for cue in cues):
                return domain
    return ""


def domain_changes(reference: EngineReference, domain: str) -> list[str]:
    """Return the breaking changes in a domain. A change may name several, as in "Physics / Navigation"."""
    if not domain:
        return []
    return [change for area, change in reference.changes if domain.lower() in re.split(r" ?[/,&] ?", area.lower())]


def validate_engine(document: Document, proposal: str, reference: EngineReference, domain: str) -> Verdict:
    """Raise a concern for each deprecated API that the proposal or the record uses."""
    # These sections name an API without proposing to use it.
    headings = [document.section(role) for role in ("engine", "alternatives", "risks")]
    bodies = sorted(document.body(each) for each in headings if each)
    skipped = [span for span in bodies if not any(other.start < span.start < other.end for other in bodies)]
    text = f"{proposal}\n{blanked(document.text, skipped)}"
    concerns = tuple(
        f"{each.api} is deprecated; use {each.replacement or 'something else'} instead."
        for each in reference.deprecated or ()
        if _uses(text, each.api)
    )
    return Verdict(CONCERNS if concerns else APPROVE, concerns, tuple(domain_changes(reference, domain)))


def _uses(text: str, api: str) -> bool:
    """A plain word, such as `yield`, counts only as code. A name that is being turned down does not count."""
    if api not in text:
        return False
    is_plain_word = api.isalpha() and api.islower()
    for found in re.finditer(rf"(?<!\w){re.escape(api)}(?!\w)", text):
        before = text[max(0, found.start() - 40) : found.start()]
        is_code = not is_plain_word or before.endswith("`") or text.startswith("(", found.end())
        if is_code and not _AVOIDED.search(before):
            return True
    return False


def engine_stamp(document: Document, label: str) -> str:
    """Return the value of a row of the Engine Compatibility table, or "" if it is not filled in."""
    found = re.search(rf"(?im)^[^\w\n]*+{re.escape(label)}[*_ ]*+[|:][ *]*([^|\n]*)", document.section_text("engine"))
    return found[1].strip() if found and not re.match(r"\{|NOT ASSESSED|UNKNOWN", found[1]) else ""


def engine_verdict(
    document: Document, template: frozenset[str], engine: Engine | None, domain: str, proposal: str = ""
) -> Verdict:
    """Validate the record against the engine's reference, or say why that cannot be done."""
    if not engine:
        return Verdict(NOT_ASSESSED, reason="no engine configured (engine.name unset in project.yaml)")
    if not engine.reference:
        return Verdict(NOT_ASSESSED, reason=f"no engine reference for {engine.name} ({engine.folder}/ is missing)")
    verdict = validate_engine(document, proposal, engine.reference, domain)
    if not verdict.concerns and not proposing_text(document, template).strip():
        return verdict._replace(verdict=NOT_ASSESSED, reason="the draft has no decision yet", is_about_the_text=True)
    if engine.reference.deprecated is None:
        return verdict._replace(verdict=NOT_ASSESSED, reason=f"{engine.folder}/deprecated-apis.md is missing")
    return verdict
