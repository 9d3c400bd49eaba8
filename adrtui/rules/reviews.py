"""The built-in reviews of any draft or record: the technical review (TD-ADR), and the Pugh matrix."""

import re
from collections.abc import Iterable, Iterator

from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import own_words, section_words
from adrtui.formats.record.pugh import Matrix
from adrtui.model.verdicts import APPROVE, CONCERNS, NOT_ASSESSED, REJECT, Verdict
from adrtui.text.patterns import lazy_pattern

_NEGATIVE = lazy_pattern(
    r"(?i)\b(?:bad|negative|downside|drawback|costs?|harder|slower|risks?|but|however|lose|cons?)\b"
)


def proposing_text(document: Document, template: frozenset[str]) -> str:
    """What a record puts forward. Its context and its rejected alternatives may name anything."""
    summary = document.field("summary")
    own = summary.value if summary and summary.value not in "\n".join(template) else ""
    return "\n\n".join(
        [own, section_words(document, template, "decision"), section_words(document, template, "interfaces")]
    )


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


def technical_review(document: Document, template: frozenset[str], more_concerns: Iterable[str] = ()) -> Verdict:
    """Whether a record states a problem, alternatives and a cost. `more_concerns` are those of its style."""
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
    }
    concerns = tuple(concern for concern, applies in checks.items() if applies) + tuple(more_concerns)
    return Verdict(CONCERNS if concerns else APPROVE, concerns)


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
