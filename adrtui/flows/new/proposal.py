"""The first question of `new`, and the proposal that the later ones add to."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from adrtui.checks.related import related_to_text
from adrtui.flows.engine.flow import Steps
from adrtui.flows.questions import stances_field
from adrtui.flows.scope import plain_globs, scope_field
from adrtui.formats.record.reader import MAX_TITLE
from adrtui.model.errors import Ambiguous, Misused, NotFound, OverLimit
from adrtui.model.messages import Message, advice
from adrtui.model.plan import Number
from adrtui.model.record import Record
from adrtui.model.related import Match
from adrtui.model.stances import Stance, parse_stance
from adrtui.model.steps import Answers, Form, FormField, Option
from adrtui.repository.conventions import Conventions
from adrtui.repository.repository import Repository
from adrtui.text.plain import listed, printable

if TYPE_CHECKING:
    from adrtui.flows.link import Wanted
    from adrtui.formats.record.pugh import Matrix

EXTRAS = {"proportionality": "Is it worth a record?", "pugh": "Pugh matrix", "relations": "Relations"}


class NewOptions(NamedTuple):
    """What `new` takes besides the answers to its questions."""

    title: str = ""
    style: str = ""
    id: str = ""
    slug: str = ""
    owner: str = ""
    offline: bool = False
    claim: bool | None = None
    brownfield: bool = False
    supersedes: tuple[str, ...] = ()
    amends: tuple[str, ...] = ()
    exception_to: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    sections: Mapping[str, str] = {}
    dismiss: tuple[str, ...] = ()
    reason: str = ""
    review: str = ""
    on_concerns: str = ""
    concerns: Mapping[str, str] = {}
    # Giving any of these turns its step on, or is meant for a style's own.
    proportionality: Mapping[str, str] = {}
    pugh: Mapping[str, str] = {}
    relations: tuple[str, ...] = ()
    engine: str = ""
    gdd: tuple[str, ...] = ()
    subsystems: tuple[str, ...] = ()


class ListField(NamedTuple):
    """A field of the record that holds several values. `label` is used if the template has no field in that role."""

    role: str
    label: str
    values: list[str]


class Proposal:
    """Everything that the user has said so far. The draft is made from this and the template alone."""

    def __init__(self, repository: Repository, conventions: Conventions, options: NewOptions) -> None:
        self.repository = repository
        self.conventions = conventions
        self.options = options
        self.title = ""
        self.summary = ""
        self.problem = ""
        self.consequences = ""
        self.number = Number(conventions.folder, 0)
        self.tags: list[str] = []
        self.deciders: list[str] = []
        self.scope: list[str] = []
        self.extras: list[str] = []
        """The optional steps that the user chose to go through."""
        self.alternatives: list[str] = []
        self.depends_on: list[Record] | None = None
        self.supersedes: list[Record] = []
        self.relations: list[Wanted] = []
        self.exceptions: dict[Record, str] = {}
        """The records that it departs from, each with the reason."""
        self.has_asked_for_a_reason = False
        self.amended: list[Record] = []
        self.judged: list[Record] = []
        """The records with a stance whose conflict has been resolved."""
        self.related: tuple[Match, ...] = ()
        """The closest decisions that it does not name of its own accord."""
        self.matrix: Matrix | None = None
        self.remarks: dict[str, list[str]] = {}
        """Points that the steps add, by section."""
        self.reviewed = False
        """Whether any review had something to judge."""

        self.stances: list[Stance] = []
        self.carried: list[Stance] = []
        self.displaced: list[Stance] = []
        self.dismissed = set(options.dismiss)
        """The names of stances that are not ticked, even if the words seem to contradict them."""
        self.settled: set[str] = set()
        """The names of stances whose conflict is resolved or dismissed."""
        self.resolved: set[str] = set()
        """Those among them for which the user chose a way out."""
        self.lapsing_offered: set[str] = set()
        """The paths of superseded records whose other stances have been offered."""

        # A style's steps add to the draft and its reviews through these.
        self.list_fields: list[ListField] = []
        self.lists: dict[str, list[str]] = {}
        self.tables: dict[str, dict[str, str]] = {}
        self.keywords: list[str] = []
        self.reviewer_context: Mapping[str, str | None] = {}
        self.replacing_needs_evidence = False

    @cached_property
    def uses_stances(self) -> bool:
        """Whether the repository has a registry of stances."""
        return self.repository.tree.exists(self.repository.config.registry)

    def remark(self, section: str, text: str) -> None:
        """Add a point to a section of the draft, once."""
        points = self.remarks.setdefault(section, [])
        if text not in points:
            points.append(text)

    def closest(self, title: str, *words: str, but: Collection[Record] = ()) -> list[Match]:
        """The three records of its log that are closest to these words, and to any sections that were given."""
        text = "\n".join([*words, *self.options.sections.values()])
        in_this_log = {each.path for each in self.conventions.records} - {each.path for each in but}
        return related_to_text(self.repository, title, text, counts=lambda each: each.path in in_this_log)

    @property
    def additions(self) -> object:
        """What judging a draft can add to it, as a value that can be compared with a later one."""
        remarks = {section: tuple(points) for section, points in self.remarks.items()}
        return remarks, tuple(self.stances), tuple(self.supersedes)


def check_title(title: str) -> None:
    """Refuse a title that could not stand in a heading."""
    if len(title) > MAX_TITLE or len(title.splitlines()) > 1:
        raise OverLimit(
            Message(
                "A title is limited to one line of {limit} characters. Shorten it; the rest can go in {place}.",
                limit=MAX_TITLE,
                place=advice("--summary", "the proposal"),
            )
        )
    if printable(title) != title:
        raise Misused("The title holds a control character or bytes that are not text. Type it again without.")


def ask_proposal(proposal: Proposal) -> Steps[None]:
    """Ask for the title, the proposal in a sentence, and which optional steps to go through."""
    conventions, options = proposal.conventions, proposal.options
    number = ""
    if not conventions.naming.dated:
        highest = max((each.number or 0 for each in conventions.records), default=0)
        number = f" (number {conventions.naming.digits(highest + 1)}, provisional until the write)"
    given = {"proportionality": options.proportionality, "pugh": options.pugh, "relations": options.relations}
    extras = [step for step in EXTRAS if step in conventions.steps or given[step]]
    old: list[Record] = []
    with suppress(NotFound, Ambiguous):  # That is refused later, after the faults that are refused before it.
        old = [proposal.repository.find(each) for each in options.supersedes]
    old_scope = [pattern.written for each in old for pattern in proposal.repository.reach_of(each).scope]
    fields = (
        FormField("title", "Title", default=options.title, required=True, flag="--title", check=check_title),
        FormField("summary", "Proposal", hint="in a sentence"),
        stances_field("stances", "Stances it takes")._replace(is_rare=not proposal.uses_stances),
        FormField("tags", "Tags", "words"),
        FormField("deciders", "Deciders", "words"),
        scope_field(proposal.repository)._replace(suggested=list(dict.fromkeys(old_scope))),
        FormField(
            "extras",
            "Also go through",
            "many",
            extras,
            options=tuple(Option(*each) for each in EXTRAS.items()),
            is_rare=not extras,
        ),
    )

    def closest(typed: Answers) -> list[Match]:
        return proposal.closest(typed["title"], typed["summary"])

    replaced = listed(each.label for each in old)
    question = f"What do you propose in place of {replaced}?" if replaced else "What do you propose?"
    answer = yield Form("proposal", question + number, fields, "Title", closest=closest)
    proposal.title, proposal.summary = answer["title"], answer["summary"]
    proposal.tags, proposal.deciders, proposal.extras = answer["tags"], answer["deciders"], answer["extras"]
    proposal.scope = plain_globs(answer["scope"])
    proposal.stances = [parse_stance(each) for each in answer["stances"]]
    named = [each.name.lower() for each in proposal.stances if each.value]
    if twice := [name for name in named if named.count(name) > 1]:
        raise Misused(f"The stance {twice[0]} is given twice. Keep one.")
