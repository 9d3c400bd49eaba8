"""The reviews of a draft: its style's own, an outside specialist's, and the technical review (TD-ADR)."""

from collections.abc import Sequence
from functools import partial
from zlib import crc32

from adrtui.checks.outside_reviewers import ask_reviewer
from adrtui.checks.style_steps import check_steps
from adrtui.flows.engine.flow import Steps
from adrtui.flows.new.proposal import Proposal
from adrtui.flows.new.style_steps import AuthoringStep
from adrtui.flows.new.verdicts import face_verdict
from adrtui.formats.record.document import Document
from adrtui.model.steps import Effect, Say
from adrtui.model.verdicts import APPROVE, CONCERNS, NOT_ASSESSED, REJECT, Verdict
from adrtui.repository.review_mode import review_mode
from adrtui.rules.reviews import technical_review


def review_draft(proposal: Proposal, steps: Sequence[AuthoringStep], document: Document) -> Steps[bool]:
    """Returns whether the draft passed them all. If not, it is to be revised."""
    for step in steps:
        if not (yield from step.review(document)):
            return False
    if proposal.repository.config.review_specialist:
        verdict = yield from _outside_verdict(proposal, "specialist", document)
        if not (yield from face_verdict(proposal, "Engine specialist", "specialist", verdict, notes_go_to="Risks")):
            return False
    return (yield from _technical_review(proposal, document))


def _technical_review(proposal: Proposal, document: Document) -> Steps[bool]:
    checks = check_steps(proposal.repository, proposal.conventions)
    mode = (proposal.options.review or review_mode(proposal.repository)).lower()
    if mode != "full":
        if mode or any(check.expects_technical_review for check in checks):
            yield Say(f"TD-ADR skipped — {(mode or 'lean').capitalize()} mode.", "skipped")
        return True
    concerns = (concern for check in checks for concern in check.technical_concerns(document))
    verdict = technical_review(document, proposal.conventions.template_lines, concerns)
    if proposal.repository.config.review_director:
        director = yield from _outside_verdict(proposal, "director", document)
        if NOT_ASSESSED not in (director.verdict, verdict.verdict):
            worst = max(verdict.verdict, director.verdict, key=(APPROVE, CONCERNS, REJECT).index)
            verdict = director._replace(verdict=worst, concerns=director.concerns + verdict.concerns)
        elif not (yield from face_verdict(proposal, "TD-ADR (director)", "director", director)):
            return False
    return (yield from face_verdict(proposal, "TD-ADR", "td", verdict))


def _outside_verdict(proposal: Proposal, role: str, document: Document) -> Steps[Verdict]:
    # The effect's key is the draft less its digits, so that a new number does not ask the reviewer again.
    key = crc32("".join(each for each in document.text if not each.isdigit()).encode(errors="replace"))
    ask = partial(ask_reviewer, proposal.repository, role, document, proposal.reviewer_context)
    verdict: Verdict = yield Effect(f"{role} {key}", f"Waiting for the {role}", ask)
    return verdict
