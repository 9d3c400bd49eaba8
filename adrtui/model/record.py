"""What is known about one record without opening it again.

These are named tuples, not dataclasses: a log builds tens of thousands at start-up, and tuples are five times cheaper.
"""

import re
from enum import StrEnum
from typing import Literal, NamedTuple

from adrtui.model.names import is_section, stem_of
from adrtui.text.plain import shell_word


class Status(StrEnum):
    DRAFT = "draft"
    PROPOSED = "proposed"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    DEPRECATED = "deprecated"
    SUPERSEDED = "superseded"
    OTHER = "other"


REDIRECT = -1
"""The likeness of a page that only says where a record has moved to."""
UNDECIDED = frozenset({Status.DRAFT, Status.PROPOSED})
RETIRED = frozenset({Status.REJECTED, Status.DEPRECATED, Status.SUPERSEDED})
GLYPHS = {
    Status.DRAFT: "○",
    Status.PROPOSED: "◐",
    Status.ACCEPTED: "●",
    Status.REJECTED: "✕",
    Status.DEPRECATED: "▽",
    Status.SUPERSEDED: "⊘",
    Status.OTHER: "◇",
    None: "?",
}
RELATION_TYPES = (
    "addresses",
    "depends_on",
    "constrains",
    "refines",
    "supersedes",
    "conflicts_with",
    "mitigates",
    "introduces_risk",
    "affects",
    "verifies",
    "documents",
    "relates_to",
)


class Relation(NamedTuple):
    type: str
    target: str
    """As cited: an id, a path or a URL."""
    href: str = ""
    line: int = 1
    label: str = ""
    """The author's own words for it, where it is a link in the status section."""
    rationale: str = ""
    reviewed: bool | None = None
    typed: bool = False
    """Whether it stands under `relations:` in the front matter."""
    partial: bool = False
    qualified: bool = False
    """Whether words follow the target. They may narrow the relation in a way that only a person can judge."""


ProblemCode = Literal[
    "unreadable", "front-matter", "conflict-markers", "heading", "status", "two-statuses", "date", "title"
]


class Problem(NamedTuple):
    """Why a part of a record could not be read."""

    code: ProblemCode
    text: str
    line: int = 1


class Record(NamedTuple):
    path: str
    id: str
    number: int | None
    series: str
    """The scope that a number counts in, such as `bl` for ACME-ADR-BL-0001; mostly empty."""
    title: str
    status: Status | None = None
    relations: tuple[Relation, ...] = ()
    status_text: str = ""
    date: str | None = None
    tags: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
    alias: str = ""
    """The id that the record gives itself."""
    subsystems: tuple[str, ...] = ()
    unknown_dependencies: bool = False
    reviewed: bool | None = None
    readable: bool = True
    titled: bool = True
    """If not, `title` is the file's stem."""
    record_traits: int = 0
    """How many of a status, a context and a decision it has: what tells a record from a page beside it."""
    line: int = 1
    """Where it starts in its file. Only a record of a one-file log starts further down."""
    anchor: str = ""
    """The fragment that links to it there."""
    review_by: str | None = None
    last_reviewed: str | None = None
    names_deciders: bool = False

    @property
    def name(self) -> str:
        return stem_of(self.path) if is_section(self.path) else self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def argument(self) -> str:
        """Its id as one word of a suggested command. Without a number it is a file's name, and may be anything."""
        return shell_word(self.id)

    @property
    def label(self) -> str:
        return f"{self.id} — {self.title}"

    @property
    def status_word(self) -> str:
        if self.status is Status.OTHER:
            return re.sub(r"[*_`]|\d{4}-\d\d-\d\d", "", self.status_text).strip()[:60]
        return self.status.capitalize() if self.status else "No status"

    @property
    def standing(self) -> str:
        """Its status as the end of a sentence: "is Accepted", or "has no status"."""
        return f"is {self.status_word}" if self.status else "has no status"

    @property
    def states_no_status(self) -> bool:
        """Not so for one whose status only cannot be read."""
        return self.readable and self.status is None and not self.status_text and not self.problem("heading")

    def problem(self, code: ProblemCode) -> Problem | None:
        return next((each for each in self.problems if each.code == code), None)

    def related(self, kind: str) -> list[Relation]:
        return [relation for relation in self.relations if relation.type == kind]
