"""Statements elsewhere that a record's status has made untrue, and its text copied where a link would do."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.model.log import Log
from adrtui.model.names import CITATION
from adrtui.model.record import RETIRED, UNDECIDED, Record, Status
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import lines

_UNDECIDED = lazy_pattern(
    r"""\b(?:
        (?:is|are|remains?|still|currently|only|the|this|status:?) \W{1,4} (?:proposed|draft)  # is still proposed
            (?!\ (?:by|in|to|that)\b)                                      # but not "is proposed by"
      | pending | undecided | under\ (?:review|discussion)
      | not\ (?:yet\ )? (?:been\ )? (?:accepted|approved|decided|settled)
      | await\w*\ (?:\w+\ )? (?:acceptance|approval|decision|review)       # awaiting final approval
      | (?:once|until|if|when)\ .{0,60}?\ (?:is|are)\ (?:accepted|approved)  # once ADR-4 is accepted
      | (?:still|remains?|is)\ (?:an\ )? open\b (?![- ]source)
      | open\ question
    )
    | [(|] \ ? (?:proposed|draft) \ ? [)|]                                 # (Proposed), or a table's cell
    """,
    re.IGNORECASE | re.VERBOSE,
)
_UNNAMED_STATE = lazy_pattern(
    r"""\b (?:adrs?|decisions?|records?|proposals?) \b [^.]{0,60}?         # The decision on queues
    (?: not\ (?:yet\ )? (?:been\ )? (?:accepted|approved)                  # has not been accepted
      | (?:is|are|remains?|still)\ (?:only\ )? (?:proposed|pending|drafts?) \b  # is only proposed
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_OPEN = lazy_pattern(
    r"""\b(?:
        (?:we\ )? will\ (?:be\ )? decide
      | to\ be\ (?:decided|determined)
      | not\ (?:yet\ )? (?:been\ )? (?:decided|settled)
      | (?:yet|need|have)\ to\ (?:decide|choose)
      | undecided | tbd | open\ question
      | (?:still|remains?)\ (?:an\ )? open
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_FORCE = lazy_pattern(
    r"""\b (?:is|are|remains?|still) \W{1,4} (?:accepted|approved|in\ force|active|binding)  # remains in force
      | [(|] \ ? accepted \ ? [)|]                                         # (Accepted), or a table's cell
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CLOSED = lazy_pattern(r"(?i)\b(?:is|was|are|were|been)\W{1,4}rejected|[(|] ?rejected ?[)|]")
"""As in "was rejected" and "(Rejected)"."""
RUN = 14
"""A run of this many words does not recur by chance."""
_STATES = (_UNDECIDED, _OPEN, _IN_FORCE, _CLOSED, _UNNAMED_STATE)
_CUES = (
    *("propos", "draft", "pending", "decid", "accept", "approv", "open", "tbd", "reject", "under review", "force"),
    *("active", "determin", "settled", "choose", "binding", "discussion", "await"),
)
_STOP_WORDS = frozenset(["with", "that", "this", "from", "into", "over", "every", "each", "only", "their", "will"])


class Statement(NamedTuple):
    """A sentence or a table row of a page."""

    path: str
    line: int
    text: str


class Page:
    """A document's statements, with the records that each names."""

    FILE_NAME = re.compile(r"(?<![\w.-])[\w-][\w.-]{0,200}\.(?:md|adoc|rst)\b")
    PATH = re.compile(r"(?<![\w./-])[\w.-]{1,80}+(?:/[\w.-]{1,120}+){1,12}+")

    def __init__(self, document: Document, log: Log, records_named: int = 0) -> None:
        self.path = document.path
        self.log = log
        self.is_about_few = records_named < 4
        """Only then can a statement that names no record be put down to one."""
        self.statements = list(_statements(document))

    @cached_property
    def about_a_state(self) -> list[tuple[Statement, list[Record]]]:
        """The few statements that say how some decision stands, each with the records that it names."""
        found = []
        for statement in self.statements:
            text = statement.text
            if (self.is_about_few or _may_name_a_record(text)) and may_be_stale(text):
                named = self.named_in(text)
                if (named or self.is_about_few) and any(pattern.search(text) for pattern in _STATES):
                    found.append((statement, named))
        return found

    def named_in(self, text: str) -> list[Record]:
        return named_in(text, self.log)


def _may_name_a_record(text: str) -> bool:
    return any(cue in text for cue in ("ADR", "adr", ".md", ".adoc", ".rst"))


def named_in(text: str, log: Log) -> list[Record]:
    """The records that a text names, by id or by file name."""
    lines_with_names = "\n".join(filter(_may_name_a_record, text.split("\n")))
    cited = {*(found[0] for found in CITATION.finditer(lines_with_names)), *Page.FILE_NAME.findall(lines_with_names)}
    return [record for each in sorted(cited) for record in log.candidates(each)]


def _statements(document: Document) -> Iterator[Statement]:
    """Sentences, which may wrap, and rows. Of a record's front matter, only the rationales."""
    if document.front and (relations := document.front.root.get("relations")):
        for entry in relations.items():
            if rationale := entry.get("rationale"):
                text = f"{rationale.text.strip()} ({entry.value('target')})"
                yield Statement(document.path, document.line(rationale.start), text)
    start = 0
    gathered: list[str] = []
    for offset, line in [*lines(document.prose), (0, "")]:  # The blank line that is added ends the last statement.
        if gathered and (
            not line.strip()
            or re.match(r"\s*(?:[-*+|#=>]|\d+\.)", line)
            or gathered[-1].endswith((".", "?", "|"))
            or len(gathered) > 5
        ):
            yield Statement(document.path, document.line(start), " ".join(gathered)[:2000])
            gathered = []
        if line.strip():
            if not gathered:
                start = offset
            gathered.append(line.strip())


def may_be_stale(text: str) -> bool:
    """Whether a text has any word about a decision's state: a cheap test that spares most pages a scan."""
    lowered = text.lower()
    return any(cue in lowered for cue in _CUES)


def _around(page: Page, text: str, record: Record, named: list[Record]) -> Iterator[str]:
    """The words near each mention of the record. A state that is far off in a long row is about something else."""
    clauses = re.split(r"[;.] |,? (?:but|while|whereas) ", text) if len(set(named)) > 1 else [text]
    for clause in clauses:
        for found in (*CITATION.finditer(clause), *Page.FILE_NAME.finditer(clause)):
            if record in page.log.candidates(found[0]):
                yield clause[max(0, found.start() - 70) : found.end() + 70 + len(record.title)]


def stale_statements(page: Page, record: Record) -> Iterator[Statement]:
    """The statements that the record's status has made untrue.

    The page and the record point at one another in some way, so a statement need not name the record.
    """
    if record.status in UNDECIDED:
        wrong = [_CLOSED]
    elif record.status in RETIRED:
        wrong = [_UNDECIDED, _OPEN, _IN_FORCE]
    else:
        wrong = [_UNDECIDED, _OPEN]
    subject = {word[:6] for word in re.findall(r"\w{4,}", record.title.lower()) if word not in _STOP_WORDS}
    for statement, named in page.about_a_state:
        if (named and record not in named) or not any(each.search(statement.text) for each in [*wrong, _UNNAMED_STATE]):
            continue
        if record in named:
            if any(each.search(near) for near in _around(page, statement.text, record, named) for each in wrong):
                yield statement
        elif record.status in (Status.ACCEPTED, Status.REJECTED):
            on_subject = subject & {word[:6] for word in re.findall(r"\w{4,}", statement.text.lower())}
            calls_it_open = _OPEN.search(statement.text) and (on_subject or re.search(r"(?i)\bdecide", statement.text))
            if calls_it_open or _UNNAMED_STATE.search(statement.text):
                yield statement


def word_runs(text: str, size: int = RUN) -> list[tuple[str, ...]]:
    """Every run of `size` consecutive words."""
    words = re.findall(r"\w+", text.lower())
    return list(zip(*(words[at:] for at in range(size)), strict=False))


def half_runs(text: str) -> Iterator[tuple[str, ...]]:
    """The text cut into runs of half the length. Any whole run holds one of them, so they find it at less cost."""
    words = iter(re.findall(r"\w+", text.lower()))
    # Every argument is the same iterator, so each tuple takes the next words. This is 3.12's itertools.batched.
    return zip(*[words] * (RUN // 2), strict=False)


def word_offsets(text: str) -> list[int]:
    """Where each word of `word_runs` starts."""
    return [word.start() for word in re.finditer(r"\w+", text.lower())]
