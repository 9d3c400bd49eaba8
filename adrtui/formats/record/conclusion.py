"""The decision that a section comes to only after its reasons."""

from adrtui.formats.record.blocks import Block, as_read, opening_blocks, raw_blocks
from adrtui.formats.record.document import Document
from adrtui.formats.record.statement import only_describes, opens_with_an_act, statement_of
from adrtui.text.patterns import lazy_pattern
from adrtui.text.sentences import sentences
from adrtui.text.spans import Span
from adrtui.text.terms import terms_in

_ALL_BOLD = lazy_pattern(r"\*\*[^*]++\*\*\.?")
_PUTS_ASIDE = lazy_pattern(
    r"(?i)\b(?:will|shall|decided|chose|chosen|agreed)(?: to)? "
    r"(?:not|against|revisit|review|re-?evaluate|reconsider|monitor|defer|postpone)\b"
)
_EARLIER = lazy_pattern(r"(?i)\b(?:(?:19|20)\d\d|adr\W?\d++|previously|originally|earlier|ago|at first|last year)\b")
_OPINION_OR_STORY = lazy_pattern(
    r"(?i)(?:we (?:believe|think|feel|considered|investigated|looked|explored|tried)|there (?:was|were))\b"
)
WE_DECIDED = lazy_pattern(r"(?i)\bwe(?: have|'ve|’ve)? (?:decided|chose|chosen|agreed) (?:to|for|on|that|against)\b")


def with_its_conclusion(document: Document, span: Span, opening: str) -> str:
    """Some authors give their reasons first. They end with "We will…" in bold, or with "we have decided to…"."""
    if _OPINION_OR_STORY.match(opening) and " will " not in opening:
        return in_bold(document, span) or _decided_in(document, span) or opening
    if only_describes(opening) and (bold := in_bold(document, span)):
        # The opening may be the decision itself, in the present tense. It goes only if it says less of the subject.
        is_a_reason = len(_of_the_title(document, opening)) < len(_of_the_title(document, bold))
        return bold if is_a_reason else f"{opening.removesuffix(' …')} … {bold}"
    return opening


def _decided_in(document: Document, span: Span) -> str:
    paragraphs = (each.text for each in opening_blocks(document, span) if each.kind == "paragraph")
    decided = (each for text in paragraphs for each in sentences(text) if WE_DECIDED.search(each))
    return next((each for each in decided if _is_the_point(document, each) and not each.endswith(":")), "")


def in_bold(document: Document, span: Span) -> str:
    prose = span.of(document.prose)
    if "**" not in prose:
        return ""
    bold = (text for kind, text in raw_blocks(document, span) if kind == "paragraph" and _ALL_BOLD.fullmatch(text))
    own = (each for each in bold if f"> {each[:20]}" not in prose)
    acts = filter(opens_with_an_act, (as_read(document, each) for each in own))
    return next((statement_of([Block("paragraph", each)]) for each in acts if _is_the_point(document, each)), "")


def _is_the_point(document: Document, sentence: str) -> bool:
    """It shares a word with the title, and is neither an aside nor about an earlier decision."""
    return (
        bool(_of_the_title(document, sentence)) and not _PUTS_ASIDE.search(sentence) and not _EARLIER.search(sentence)
    )


def _of_the_title(document: Document, sentence: str) -> set[str]:
    return terms_in(document.title.text if document.title else "").keys() & terms_in(sentence)
