"""Statements elsewhere that a record's status has made untrue, and its text copied where a link would do."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.model.log import Log
from adrtui.model.names import CITATION
from adrtui.model.record import RETIRED, UNDECIDED, Record, Status
from adrtui.text.spans import LineCounter, lines

_UNDECIDED = re.compile(
    r"(?i)\b(?:(?:is|are|remains?|still|currently|only|the|status:?)\W{1,4}(?:proposed|draft)(?! (?:by|in|to|that)\b)"
    r"|pending|undecided|under (?:review|discussion)|not (?:yet )?(?:been )?(?:accepted|approved|decided|settled)"
    r"|await\w* (?:\w+ )?(?:acceptance|approval|decision|review)|(?:once|until|if|when) .{0,60}? (?:is"
    r"|are) (?:accepted|approved)"
    r"|(?:still|remains?|is) (?:an )?open\b(?![- ]source)|open question)|[(|] ?(?:proposed|draft) ?[)|]"
)
_UNNAMED_STATE = re.compile(
    r"(?i)\b(?:adrs?|decisions?|records?|proposals?)\b[^.]{0,60}?"
    r"(?:not (?:yet )?(?:been )?(?:accepted|approved)|(?:is|are|remains?|still) (?:only )?(?:proposed"
    r"|pending|drafts?)\b)"
)
_OPEN = re.compile(
    r"(?i)\b(?:(?:we )?will (?:be )?decide|to be (?:decided|determined)|not (?:yet )?(?:been )?(?:decided|settled)"
    r"|(?:yet|need|have) to (?:decide|choose)|undecided|tbd|open question|(?:still|remains?) (?:an )?open)"
)
_IN_FORCE = re.compile(
    r"(?i)\b(?:is|are|remains?|still)\W{1,4}(?:accepted|approved|in force|active|binding)|[(|] ?accepted ?[)|]"
)
_CLOSED = re.compile(r"(?i)\b(?:is|was|are|were|been)\W{1,4}rejected|[(|] ?rejected ?[)|]")
_CUES = (
    "propos draft pending decid accept approv open tbd reject review force active determin settled choose "
    "binding discussion"
)
_STOP_WORDS = frozenset(["with", "that", "this", "from", "into", "over", "every", "each", "only", "their", "will"])


class Statement(NamedTuple):
    path: str
    line: int
    text: str


class Page:
    """A document's statements, with the records that each names."""

    FILE_NAME = re.compile(r"(?<![\w.-])[\w-][\w.-]{0,200}\.(?:md|adoc|rst)\b")
    PATH = re.compile(r"(?<![\w./-])[\w.-]{1,80}+(?:/[\w.-]{1,120}+){1,12}+")

    def __init__(self, document: Document, log: Log) -> None:
        self.path, self.log = document.path, log
        self.statements = list(_statements(document))

    def named_in(self, text: str) -> list[Record]:
        cited = [*(found[0] for found in CITATION.finditer(text)), *self.FILE_NAME.findall(text)]
        return [record for each in cited for record in self.log.candidates(each)]


def _statements(document: Document) -> Iterator[Statement]:
    """Sentences, which may wrap, and rows. Of a record's front matter, only the rationales."""
    counter = LineCounter(document.text)
    relations = document.front.root.get("relations") if document.front else None
    for entry in relations.items() if relations else ():
        if rationale := entry.get("rationale"):
            yield Statement(
                document.path, counter.at(rationale.start), f"{rationale.text.strip()} ({entry.value('target')})"
            )
    start, words = 0, list[str]()
    for offset, line in [*lines(document.prose), (0, "")]:
        if words and (
            not line.strip()
            or re.match(r"\s*(?:[-*+|#=>]|\d+\.)", line)
            or words[-1].endswith((".", "?", "|"))
            or len(words) > 5
        ):
            yield Statement(document.path, counter.at(start), " ".join(words)[:2000])
            words = []
        if line.strip():
            start = start if words else offset
            words.append(line.strip())


def may_be_stale(text: str) -> bool:
    """A cheap test, so that most pages need no scanning."""
    lowered = text.lower()
    return any(cue in lowered for cue in _CUES.split())


def stale_statements(page: Page, record: Record) -> Iterator[Statement]:
    """In a page that the record points at, or that points at it; so a line need name no id."""
    wrong = (
        [_CLOSED]
        if record.status in UNDECIDED
        else [_UNDECIDED, _OPEN, *([_IN_FORCE] if record.status in RETIRED else [])]
    )
    subject = {word[:6] for word in re.findall(r"\w{4,}", record.title.lower()) if word not in _STOP_WORDS}
    for statement in page.statements:
        if not any(each.search(statement.text) for each in [*wrong, _UNNAMED_STATE]):
            continue
        named = page.named_in(statement.text)
        if record in named:
            clauses = (
                re.split(r"[;.] |,? (?:but|while|whereas) ", statement.text)
                if len(set(named)) > 1
                else [statement.text]
            )
            if any(each.search(clause) for clause in clauses if record in page.named_in(clause) for each in wrong):
                yield statement
        elif not named and record.status in (Status.ACCEPTED, Status.REJECTED):
            on_subject = subject & {word[:6] for word in re.findall(r"\w{4,}", statement.text.lower())}
            asks = _OPEN.search(statement.text)
            if _UNNAMED_STATE.search(statement.text) or (
                asks and (on_subject or re.search(r"(?i)\bdecide", statement.text))
            ):
                yield statement


def shingles(text: str, size: int = 14) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each run of words long enough that it does not recur by chance, with its offset."""
    words = list(re.finditer(r"\w+", text))
    lowered = [word[0].lower() for word in words]
    return ((words[at].start(), tuple(lowered[at : at + size])) for at in range(len(words) - size + 1))
