"""Statements elsewhere that a record's status has made untrue, and its text copied where a link would do."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.model.log import Log
from adrtui.model.names import CITATION
from adrtui.model.record import RETIRED, UNDECIDED, Record, Status
from adrtui.text.spans import LineCounter, lines

_UNDECIDED = re.compile(
    r"(?i)\b(?:(?:is|are|remains?|still|currently|only|the|this|status:?)\W{1,4}(?:proposed|draft)"
    r"(?! (?:by|in|to|that)\b)"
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
RUN = 14
"""A run of this many words does not recur by chance."""
_STATES = (_UNDECIDED, _OPEN, _IN_FORCE, _CLOSED, _UNNAMED_STATE)
_CUES = (
    *("propos", "draft", "pending", "decid", "accept", "approv", "open", "tbd", "reject", "under review", "force"),
    *("active", "determin", "settled", "choose", "binding", "discussion", "await"),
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

    def __init__(self, document: Document, log: Log, records_named: int = 0) -> None:
        self.path, self.log = document.path, log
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
    lines_with_names = "\n".join(filter(_may_name_a_record, text.split("\n")))
    cited = {*(found[0] for found in CITATION.finditer(lines_with_names)), *Page.FILE_NAME.findall(lines_with_names)}
    return [record for each in sorted(cited) for record in log.candidates(each)]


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
    return any(map(text.lower().__contains__, _CUES))


def _around(page: Page, text: str, record: Record, named: list[Record]) -> Iterator[str]:
    """The words near each mention of the record. A state that is given far off in a long row is something else's."""
    clauses = re.split(r"[;.] |,? (?:but|while|whereas) ", text) if len(set(named)) > 1 else [text]
    for clause in clauses:
        for found in (*CITATION.finditer(clause), *Page.FILE_NAME.finditer(clause)):
            if record in page.log.candidates(found[0]):
                yield clause[max(0, found.start() - 70) : found.end() + 70 + len(record.title)]


def stale_statements(page: Page, record: Record) -> Iterator[Statement]:
    """In a page that the record points at, or that points at it; so a line need name no id."""
    wrong = (
        [_CLOSED]
        if record.status in UNDECIDED
        else [_UNDECIDED, _OPEN, *([_IN_FORCE] if record.status in RETIRED else [])]
    )
    subject = {word[:6] for word in re.findall(r"\w{4,}", record.title.lower()) if word not in _STOP_WORDS}
    for statement, named in page.about_a_state:
        if (named and record not in named) or not any(each.search(statement.text) for each in [*wrong, _UNNAMED_STATE]):
            continue
        if record in named:
            if any(each.search(near) for near in _around(page, statement.text, record, named) for each in wrong):
                yield statement
        elif record.status in (Status.ACCEPTED, Status.REJECTED):
            on_subject = subject & {word[:6] for word in re.findall(r"\w{4,}", statement.text.lower())}
            asks = _OPEN.search(statement.text)
            if _UNNAMED_STATE.search(statement.text) or (
                asks and (on_subject or re.search(r"(?i)\bdecide", statement.text))
            ):
                yield statement


def word_runs(text: str, size: int = RUN) -> list[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return list(zip(*(words[at:] for at in range(size)), strict=False))


def half_runs(text: str) -> Iterator[tuple[str, ...]]:
    """The text cut into runs of half the length. Any whole run holds one of them, so they find it at less cost."""
    words = iter(re.findall(r"\w+", text.lower()))
    return zip(*[words] * (RUN // 2), strict=False)


def word_offsets(text: str) -> list[int]:
    return [word.start() for word in re.finditer(r"\w+", text.lower())]
