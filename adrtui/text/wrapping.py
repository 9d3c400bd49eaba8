"""Lines that an author wrapped, read as the one statement that they are."""

import re
from collections.abc import Iterator

from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, lines, trimmed

_OWN_LINE = lazy_pattern(
    r"""\ {0,12}+ (?: [-*+]\  | \d{1,3}[.)]\  | [|#=] | ---                     # an item, a row, a heading
                    | [*_:]{0,3}+ [^\W\d_] [\w\ ()/'’-]{0,30}+ [*_]{0,3}+ \ ?[:：] (?!//)  # **Label**:
    )""",
    re.VERBOSE,
)
_DATE = lazy_pattern(r"\d{1,4}[-./]\d\d?[-./]\d{1,4}")
_USUAL_WIDTH = 60
"""A shorter line was not broken for its length."""


def continues(previous: str, line: str) -> bool:
    """Whether a line goes on with the statement of the line above it."""
    previous = previous.rstrip()
    if previous.lstrip().startswith(">"):
        line = line.lstrip().removeprefix(">").removeprefix(" ")
    text = line.strip()
    if not text or not previous or _OWN_LINE.match(line) or text[0] == ">":
        return False
    if previous.endswith(("\\", "<br>", "/>", "|", " +")) or previous.startswith("> [!"):
        return False
    indented = len(line) - len(line.lstrip()) > len(previous) - len(previous.lstrip())
    has_open_bracket = previous.count("(") > previous.count(")")
    unfinished = has_open_bracket or previous.endswith((" by", " and", ",", ";", "—", "–", "("))
    is_a_date = bool(_DATE.match(text)) and previous[-1].isalpha() and len(previous) < 40
    return indented or unfinished or is_a_date or text[0].islower() or text[0] in "(—–" or len(previous) >= _USUAL_WIDTH


def statement_end(prose: str, line_start: int, limit: int) -> int:
    """Where the statement ends that begins on this line."""
    end = _line_end(prose, line_start, limit)
    while end < limit:
        next_end = _line_end(prose, end + 1, limit)
        if not continues(prose[line_start:end], prose[end + 1 : next_end]):
            break
        line_start, end = end + 1, next_end
    return end


def _line_end(prose: str, start: int, limit: int) -> int:
    end = prose.find("\n", start, limit)
    return end if end >= 0 else limit


def statements(prose: str, span: Span) -> Iterator[Span]:
    """Each line that is not blank, with those that continue it."""
    done = -1
    for start, line in lines(prose, *span):
        if start > done and line.strip():
            done = statement_end(prose, start, span.end)
            yield trimmed(prose, start, done)
