"""Steps 5 to 7: engine validation, TD-ADR and GDD sync. No verdict changes the status."""

from functools import partial
from zlib import crc32

from adrtui.checks.record_reviews import Assessor
from adrtui.flows.engine.flow import Steps
from adrtui.flows.new.proposal import Proposal
from adrtui.formats.record.document import Document
from adrtui.model.errors import Blocked
from adrtui.model.messages import Message, bulleted, one_to_a_line
from adrtui.model.steps import Choose, Effect, Form, FormField, Option, Panel, Say
from adrtui.model.verdicts import APPROVE, CONCERNS, NOT_ASSESSED, REJECT, OpenPoint, Verdict
from adrtui.repository import studio
from adrtui.rules.reviews import Rename
from adrtui.text.plain import counted

STAGE, SECTION = "Review", "Review Notes"
_REVISE = Option("revise", "Revise flagged items", "r")


def review(proposal: Proposal, document: Document) -> Steps[bool]:
    """Returns whether the draft passed; if not, it is to be revised."""
    conventions, config = proposal.conventions, proposal.repository.config
    assessor = Assessor(proposal.repository, conventions, document, proposal.engine, proposal.domain)
    if conventions.has_step("engine"):
        verdict = assessor.engine_verdict(
            f"{proposal.title}\n{proposal.summary}" if proposal.summary in document.text else ""
        )
        if not (yield from _gate(proposal, "Engine validation", "engine", verdict, "Risks")):
            return False
    if config.review_specialist and not (yield from _outside(proposal, assessor, "Engine specialist", "specialist")):
        return False
    mode = str(proposal.given.get("review") or studio.review_mode(proposal.repository)).lower()
    if mode != "full":
        if mode or conventions.has_step("engine"):
            yield Say(f"TD-ADR skipped — {(mode or 'lean').capitalize()} mode.", "skipped")
        return True
    built_in = assessor.technical_verdict()
    if not config.review_director:
        return (yield from _gate(proposal, "TD-ADR", "td", built_in))
    outside = yield from _consult(assessor, "director")
    if outside.verdict == NOT_ASSESSED or built_in.verdict == NOT_ASSESSED:
        return (yield from _gate(proposal, "TD-ADR (director)", "director", outside)) and (
            yield from _gate(proposal, "TD-ADR", "td", built_in)
        )
    worst = max(built_in.verdict, outside.verdict, key=(APPROVE, CONCERNS, REJECT).index)
    return (
        yield from _gate(
            proposal, "TD-ADR", "td", outside._replace(verdict=worst, concerns=outside.concerns + built_in.concerns)
        )
    )


def _consult(assessor: Assessor, role: str) -> Steps[Verdict]:
    """Keyed by the draft less its digits, so that a new number does not ask the reviewer again."""
    key = crc32("".join(each for each in assessor.document.text if not each.isdigit()).encode(errors="replace"))
    verdict: Verdict = yield Effect(f"{role} {key}", f"Waiting for the {role}", partial(assessor.ask_reviewer, role))
    return verdict


def _outside(proposal: Proposal, assessor: Assessor, gate: str, role: str) -> Steps[bool]:
    return (yield from _gate(proposal, gate, role, (yield from _consult(assessor, role)), "Risks"))


def _gate(proposal: Proposal, gate: str, key: str, verdict: Verdict, notes_go_to: str = "") -> Steps[bool]:
    for note in verdict.notes if notes_go_to else ():
        proposal.remark(notes_go_to, f"Minor ({gate.lower()}): {note}")
    if verdict.verdict == NOT_ASSESSED:
        yield Say(f"{gate}: NOT ASSESSED — {verdict.reason}", "skipped")
        return True
    proposal.reviewed = True
    panel = Panel(f"{gate}: {verdict.verdict}", str(bulleted(verdict.concerns)) or "(no detail was given)")
    said = f"{panel.title}\n{panel.text}"
    if verdict.verdict == REJECT:
        options = (_REVISE, Option("stop", "Stop, and write nothing", "s"))
        if (
            yield Choose(
                f"rejected.{key}", "The draft is rejected, and must be revised.", options, STAGE, (panel,), "stop"
            )
        ) == "stop":
            raise Blocked(
                f"{said}\nNothing was written. Revise the draft (--section, --alternative); no flag overrides a REJECT."
            )
        return False
    if verdict.verdict == CONCERNS:
        if not (yield from _concerns(proposal, key, verdict, panel)):
            return False
        yield Say(f"{said}\nAccepted, and proceeding.", "warning")
    else:
        added = (
            f"{counted(len(verdict.notes), 'minor note')}, added to {notes_go_to}"
            if verdict.notes and notes_go_to
            else APPROVE
        )
        yield Say("\n".join([f"{gate}: {added}", *(verdict.notes if not notes_go_to else ())]), "good")
    for at, point in enumerate(verdict.open_points, 1):
        yield from _open_point(proposal, f"point.{key}.{at}", point)
    return True


def _concerns(proposal: Proposal, key: str, verdict: Verdict, panel: Panel) -> Steps[bool]:
    if proposal.given.get(f"concerns.{key}", proposal.given.get("on_concerns")) == "stop":
        raise Blocked(
            f"{panel.title}\n{panel.text}\nNothing was written. Revise the draft, or pass --on-concerns proceed."
        )
    options = (_REVISE, Option("proceed", "Accept and proceed", "p"), Option("discuss", "Discuss further", "d"))
    question, flag = "The review has concerns. What now?", "--on-concerns proceed|stop"
    choice = yield Choose(f"concerns.{key}", question, options, STAGE, (panel,), None, "on_concerns", flag)
    for at, concern in enumerate(verdict.concerns if choice == "discuss" else (), 1):
        field = FormField(
            f"response.{key}.{at}",
            "Your answer",
            "prose",
            hint="it goes into the record; empty leaves the concern open",
        )
        answer = yield Form(field.key, f"Concern {at} of {len(verdict.concerns)}: {concern}", (field,), STAGE)
        proposal.remark(SECTION, f"{concern} — {answer[field.key] or 'Not answered.'}")
    return bool(choice != "revise")


def _open_point(proposal: Proposal, key: str, point: OpenPoint) -> Steps[None]:
    own = Option("other", "Different approach — I'll describe it")
    answer = yield Choose(
        key, point.question, (*(Option(each, each) for each in point.options), own), STAGE, default="other"
    )
    if answer == own.value:
        answer = (
            yield Form(f"{key}.text", point.question, (FormField(f"{key}.text", "Your approach", "prose"),), STAGE)
        )[f"{key}.text"]
    proposal.remark(SECTION if answer else "Open Questions", f"{point.question} {answer}".strip())
    if not answer:
        yield Say(f"Left open, and added to Open Questions: {point.question}", "warning")


def sync_gdds(proposal: Proposal, document: Document) -> Steps[list[Rename] | None]:
    """The renames to make in the GDDs; None for not yet."""
    sync = Assessor(proposal.repository, proposal.conventions, document, proposal.engine, proposal.domain).gdd_sync()
    for reason in sync.unassessed:
        yield Say(f"GDD sync: NOT ASSESSED — {reason}", "skipped")
    if not sync.renames:
        if sync.checked:
            yield Say(f"GDD sync: checked {sync.checked} referenced GDD(s), no naming inconsistencies.", "good")
        return []
    panel = Panel(
        "GDD SYNC REQUIRED",
        one_to_a_line(
            Message("{path:path}: {old} → {new}", path=each.path, old=each.old, new=each.new) for each in sync.renames
        ),
    )
    options = (
        Option("yes", "Write it, and update the GDD", "u"),
        Option("no", "Write the record only", "r"),
        Option("later", "Not yet", "n"),
    )
    question = "The record's interfaces are near misses of the GDD's."
    choice = yield Choose("update_gdd", question, options, STAGE, (panel,), flag="--update-gdd or --no-update-gdd")
    outcome = "The GDD is updated with the record." if choice == "yes" else "The GDD is left as it is."
    yield Say(one_to_a_line([panel.title, panel.text, outcome]), "warning")
    if choice == "later":
        return None
    return sync.renames if choice == "yes" else []
