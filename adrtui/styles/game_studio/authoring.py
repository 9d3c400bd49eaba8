"""What the game-studio steps add to the writing of a record."""

import re
from collections.abc import Sequence

from adrtui.flows.engine.flow import Steps
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.new.style_steps import AuthoringStep
from adrtui.flows.new.verdicts import face_verdict
from adrtui.formats.record.document import Document
from adrtui.model.messages import Message, bulleted, one_to_a_line
from adrtui.model.record import Record
from adrtui.model.steps import Answers, Choose, Form, FormField, Option, Panel, Say
from adrtui.repository.repository import Repository
from adrtui.styles.game_studio.engine import (
    REFERENCES,
    Engine,
    context_for_reviewers,
    engine_name,
    load_engine,
    stamp_rows,
)
from adrtui.styles.game_studio.engine_rules import domain_changes, domains, engine_verdict, suggest_domain
from adrtui.styles.game_studio.gdds import Rename, compare_with_gdds
from adrtui.styles.game_studio.reference import EngineReference
from adrtui.text.spans import Splice

_TOO_COMMON = frozenset(["system", "approach", "design", "with"])


class EngineStep(AuthoringStep):
    """The step `engine`: which engine and domain a record is about, and whether it uses what is deprecated there."""

    stage = "Engine"
    asks_everything = True
    _engine: Engine | None = None
    _domain = ""

    def before_stances(self) -> Steps[None]:
        repository, proposal = self.proposal.repository, self.proposal
        name = proposal.options.engine or engine_name(repository)
        if not name:
            name = yield from self._ask_engine()
        self._engine = load_engine(repository, name) if name else None
        self._domain = yield from self._ask_domain(name)
        if self._engine and self._engine.reference:
            yield from self._consult_reference(self._engine, self._engine.reference)
        proposal.keywords.append(self._domain)
        proposal.tables["Engine Compatibility"] = stamp_rows(self._engine, self._domain)
        proposal.reviewer_context = context_for_reviewers(self._engine, self._domain)

    def _ask_engine(self) -> Steps[str]:
        names = [each for each in self.proposal.repository.tree.names_in(REFERENCES) if "." not in each]
        options = tuple(Option(each, each) for each in names)
        field = FormField("engine", "Engine", "pick", options=options, hint="leave it empty to carry on without one")
        answer = yield Form("engine", "No engine is configured. Which one does the project use?", (field,), self.stage)
        return str(answer["engine"])

    def _ask_domain(self, engine: str) -> Steps[str]:
        reference = self._engine.reference if self._engine else None
        known = domains(reference)
        suggested = suggest_domain(self.proposal.title, reference) or suggest_domain(self.proposal.summary, reference)
        field = FormField("domain", "Domain", "pick", suggested, options=tuple(Option(each, each) for each in known))
        answer = yield Form("domain", f"Which part of {engine or 'the engine'} does this touch?", (field,), self.stage)
        typed = str(answer["domain"])
        return next((each for each in known if each.lower() == typed.lower()), typed)

    def _consult_reference(self, engine: Engine, reference: EngineReference) -> Steps[None]:
        """Note the reference's page on the domain, and warn where the engine has changed much."""
        pages = [
            f"{engine.folder}/modules/{each}.md" for each in reference.modules if each.lower() == self._domain.lower()
        ]
        self._engine = engine._replace(read=(*engine.read, *pages))
        if reference.risk in ("MEDIUM", "HIGH"):
            about = f"{engine.name} {engine.version} is {reference.risk} risk; domain: {self._domain or 'not named'}."
            changes = bulleted(domain_changes(reference, self._domain)) or "No breaking change is listed for it."
            further = (f"Read {each} before you decide." for each in pages)
            yield Say(one_to_a_line([f"ENGINE KNOWLEDGE GAP WARNING: {about}", changes, *further]), "warning")

    def review(self, document: Document) -> Steps[bool]:
        proposal = self.proposal
        # Once the user has edited the summary out of the draft, it is no longer proposed.
        words = f"{proposal.title}\n{proposal.summary}" if proposal.summary in document.text else ""
        verdict = engine_verdict(document, proposal.conventions.template_lines, self._engine, self._domain, words)
        return (yield from face_verdict(proposal, "Engine validation", "engine", verdict, notes_go_to="Risks"))

    @staticmethod
    def retrofit_field(record: Record) -> FormField:
        options = tuple(Option(each, each) for each in domains(None))
        return FormField(
            "domain", "Engine domain", "pick", options=options, suggested=suggest_domain(record.title, None)
        )

    @staticmethod
    def retrofit_section(repository: Repository, document: Document, answer: Answers) -> str:
        name = engine_name(repository)
        rows = stamp_rows(load_engine(repository, name) if name else None, answer["domain"])
        return document.markup.table([["Field", "Value"], *([f"**{label}**", value] for label, value in rows.items())])


class GddStep(AuthoringStep):
    """The step `gdd`: the design documents that a record addresses, and whether it spells their names as they do."""

    _renames: Sequence[Rename] = ()

    def assumption_fields(self, words: set[str]) -> list[FormField]:
        tree = self.proposal.repository.tree
        suggested = []
        for path in tree.glob(self.proposal.repository.config.gdds):
            opening = f"{path.rpartition('/')[2]} {tree.read_or_empty(path)[:200]}".lower()
            if any(word in opening for word in words - _TOO_COMMON):
                suggested.append(path)
        return [FormField("gdd", "GDD links", "words", hint="paths", suggested=suggested[:3])]

    def take_assumptions(self, answer: Answers) -> None:
        self.proposal.lists["GDD Requirements Addressed"] = [f"`{each}`" for each in answer["gdd"]]

    def before_write(self, document: Document) -> Steps[bool]:
        comparison = compare_with_gdds(self.proposal.repository, document, self.proposal.conventions.template_lines)
        self._renames = ()
        for reason in comparison.unassessed:
            yield Say(f"GDD sync: NOT ASSESSED — {reason}", "skipped")
        if comparison.renames:
            return (yield from self._offer_renames(comparison.renames))
        if comparison.checked:
            yield Say(f"GDD sync: checked {comparison.checked} referenced GDD(s), no naming inconsistencies.", "good")
        return True

    def _offer_renames(self, renames: list[Rename]) -> Steps[bool]:
        lines = (Message("{path:path}: {old} → {new}", path=path, old=old, new=new) for path, old, new in renames)
        panel = Panel("GDD SYNC REQUIRED", one_to_a_line(lines))
        options = (
            Option("yes", "Write it, and update the GDD", "u"),
            Option("no", "Write the record only", "r"),
            Option("later", "Not yet", "n"),
        )
        question = "The record's interfaces are near misses of the GDD's."
        choice = yield Choose(
            "update_gdd", question, options, stage="Review", panels=(panel,), flag="--update-gdd or --no-update-gdd"
        )
        outcome = "The GDD is updated with the record." if choice == "yes" else "The GDD is left as it is."
        yield Say(one_to_a_line([panel.title, panel.text, outcome]), "warning")
        if choice == "yes":
            self._renames = renames
        return bool(choice != "later")

    def add_to_plan(self, planner: RecordPlanner, record: Record) -> None:
        for path, old, new in self._renames:
            places = re.finditer(rf"(?<!\w){re.escape(old)}(?!\w)", planner.text(path) or "")
            planner.edit(path, [Splice(*place.span(), new) for place in places], dropped=old)

    @staticmethod
    def retrofit_field(record: Record) -> FormField:
        return FormField("gdd", "GDDs", "words", hint="paths")

    @staticmethod
    def retrofit_section(repository: Repository, document: Document, answer: Answers) -> str:
        return document.markup.bullets([f"`{each}`" for each in answer["gdd"]])
