"""Step 0, and the value that the later steps add to."""

from typing import TYPE_CHECKING

from adrtui.flows.engine.flow import Steps
from adrtui.formats.record.reader import MAX_TITLE
from adrtui.model.errors import Misused, OverLimit
from adrtui.model.plan import Number
from adrtui.model.record import Record
from adrtui.model.stances import Stance, parse_stance
from adrtui.model.steps import Answers, Form, FormField, Option
from adrtui.repository.conventions import Conventions
from adrtui.repository.repository import Repository
from adrtui.text.plain import printable

if TYPE_CHECKING:
    from adrtui.flows.link import Wanted
    from adrtui.formats.pugh import Matrix
    from adrtui.repository.studio import Engine

EXTRAS = {"proportionality": "Is it worth a record?", "pugh": "Pugh matrix", "relations": "Relations"}


class Proposal:
    """Everything that the user has said so far. The draft is made from this and the template alone."""

    def __init__(self, repository: Repository, conventions: Conventions, given: Answers) -> None:
        self.conventions, self.repository, self.given = conventions, repository, given
        self.title = self.summary = self.problem = self.domain = ""
        self.number = Number(conventions.folder, 0)
        self.tags: list[str] = []
        self.deciders: list[str] = []
        self.extras: list[str] = []
        self.subsystems: list[str] = []
        self.alternatives: list[str] = []
        self.gdds: list[str] = []
        self.depends_on: list[Record] | None = None
        self.supersedes: list[Record] = []
        self.relations: list[Wanted] = []
        self.engine: Engine | None = None
        self.matrix: Matrix | None = None
        self.stances: list[Stance] = []
        self.carried: list[Stance] = []
        self.displaced: list[Stance] = []
        self.settled: set[str] = set()
        """The names of stances whose conflict is resolved or dismissed."""
        self.reviewed = False
        """Whether any review had something to judge."""
        self.remarks: dict[str, list[str]] = {}
        """Points that the steps add, by section."""

    def remark(self, section: str, text: str) -> None:
        points = self.remarks.setdefault(section, [])
        if text not in points:
            points.append(text)


def check_title(title: str) -> None:
    if len(title) > MAX_TITLE or len(title.splitlines()) > 1:
        raise OverLimit(
            f"A title is limited to one line of {MAX_TITLE} characters. Shorten it; the rest can go in --summary."
        )
    if printable(title) != title:
        raise Misused("The title holds a control character or bytes that are not text. Type it again without.")


def stances_field(key: str, label: str) -> FormField:
    hint = "one to a line, such as api_decisions.database=PostgreSQL"
    return FormField(
        key, label, "lines", hint=hint, flag="--stance", check=lambda lines: list(map(parse_stance, lines))
    )


def ask_proposal(proposal: Proposal) -> Steps[None]:
    conventions, given = proposal.conventions, proposal.given
    highest = max((each.number or 0 for each in conventions.records), default=0)
    number = (
        ""
        if conventions.naming.dated
        else f" (number {conventions.naming.digits(highest + 1)}, provisional until the write)"
    )
    extras = [step for step in EXTRAS if conventions.has_step(step) or any(key.startswith(step) for key in given)]
    fields = (
        FormField("title", "Title", default=given.get("title"), required=True, flag="--title", check=check_title),
        FormField("summary", "Proposal", hint="in a sentence"),
        stances_field("stances", "Stances it takes"),
        FormField("tags", "Tags", "words"),
        FormField("deciders", "Deciders", "words"),
        FormField("extras", "Also go through", "many", extras, options=tuple(Option(*each) for each in EXTRAS.items())),
    )
    answer = yield Form("proposal", f"What do you propose?{number}", fields, "Title")
    proposal.title, proposal.summary = answer["title"], answer["summary"]
    proposal.tags, proposal.deciders, proposal.extras = answer["tags"], answer["deciders"], answer["extras"]
    proposal.stances = [parse_stance(each) for each in answer["stances"]]
    named = [each.name.lower() for each in proposal.stances if each.value]
    if twice := [name for name in named if named.count(name) > 1]:
        raise Misused(f"The stance {twice[0]} is given twice. Keep one.")
