"""Step 1: the engine, the domain, and what has changed there."""

from adrtui.flows.engine.flow import Steps
from adrtui.flows.new.proposal import Proposal
from adrtui.model.messages import bulleted
from adrtui.model.steps import Form, FormField, Option, Say
from adrtui.repository import studio
from adrtui.repository.studio import Engine
from adrtui.rules.reviews import domain_changes, domains, suggest_domain

STAGE = "Engine"


def engine_context(proposal: Proposal) -> Steps[None]:
    repository = proposal.repository
    name = proposal.given.get("engine", "") or studio.engine_name(repository)
    if not name:
        options = tuple(Option(each, each) for each in repository.tree.names_in(studio.REFERENCES) if "." not in each)
        field = FormField("engine", "Engine", "pick", options=options, hint="leave it empty to carry on without one")
        name = (yield Form("engine", "No engine is configured. Which one does the project use?", (field,), STAGE))[
            "engine"
        ]
    engine = studio.load_engine(repository, name) if name else None
    reference = engine.reference if engine else None
    suggested = suggest_domain(proposal.title, reference) or suggest_domain(proposal.summary, reference)
    field = FormField(
        "domain", "Domain", "pick", suggested, options=tuple(Option(each, each) for each in domains(reference))
    )
    typed = (yield Form("domain", f"Which part of {name or 'the engine'} does this touch?", (field,), STAGE))["domain"]
    proposal.domain = next((each for each in domains(reference) if each.lower() == typed.lower()), typed)
    proposal.engine = engine
    if not engine or not reference:
        return
    modules = [
        f"{engine.folder}/modules/{each}.md" for each in reference.modules if each.lower() == proposal.domain.lower()
    ]
    proposal.engine = engine._replace(read=(*engine.read, *modules))
    if reference.risk in ("MEDIUM", "HIGH"):
        changes = str(bulleted(domain_changes(reference, proposal.domain))) or "No breaking change is listed for it."
        about = f"{engine.name} {engine.version} is {reference.risk} risk; domain: {proposal.domain or 'not named'}."
        further = "".join(f"\nRead {each} before you decide." for each in modules)
        yield Say(f"ENGINE KNOWLEDGE GAP WARNING: {about}\n{changes}{further}", "warning")


def stamp_rows(engine: Engine | None, domain: str) -> dict[str, str]:
    risk = engine.reference.risk if engine and engine.reference else ""
    named = engine.name if engine and engine.version in engine.name else engine and f"{engine.name} {engine.version}"
    return {
        "Engine": named or "NOT ASSESSED — no engine configured",
        "Domain": domain or "UNKNOWN",
        "Knowledge Risk": risk or "NOT ASSESSED — no engine reference gives one",
        "References Consulted": ", ".join(f"`{each}`" for each in engine.read) if engine and engine.read else "None",
    }
