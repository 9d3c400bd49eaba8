"""What the game-studio steps add to `adr review`, and to what blocks an accept."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from adrtui.checks.outside_reviewers import ReviewerContext, ask_reviewer, findings_of
from adrtui.checks.style_steps import CheckStep
from adrtui.formats.record.document import Document
from adrtui.formats.record.facts import names_in
from adrtui.model.findings import Finding, NotAssessed, Result
from adrtui.model.messages import Message, Suggestion
from adrtui.model.record import Record
from adrtui.repository.repository import Repository
from adrtui.rules.acceptance import Blocker
from adrtui.styles.game_studio.engine import Engine, context_for_reviewers, engine_name, load_engine
from adrtui.styles.game_studio.engine_rules import engine_stamp, engine_verdict
from adrtui.styles.game_studio.gdds import compare_with_gdds, gdds_named


class EngineCheck(CheckStep):
    """The step `engine`: a record must name its engine, and use nothing that is deprecated there."""

    expects_technical_review = True

    @cached_property
    def _engine(self) -> Engine | None:
        name = engine_name(self.repository)
        return load_engine(self.repository, name) if name else None

    def review_record(self, record: Record, document: Document) -> Iterator[Result]:
        domain = engine_stamp(document, "domain")
        built_in = engine_verdict(document, self.conventions.template_lines, self._engine, domain)
        specialist = ask_reviewer(self.repository, "specialist", document, self.reviewer_context(document))
        return findings_of("engine-validation", record, [built_in, specialist])

    def technical_concerns(self, document: Document) -> Iterator[str]:
        if not re.search(r"\d", engine_stamp(document, "engine")):
            yield "The engine and its version are not stamped."
        if not gdds_named(document):
            yield "No GDD is linked."

    def reviewer_context(self, document: Document) -> ReviewerContext:
        return context_for_reviewers(self._engine, engine_stamp(document, "domain"))


class GddCheck(CheckStep):
    """The step `gdd`: records must spell names as their GDDs do, and every GDD needs a record."""

    def review_record(self, record: Record, document: Document) -> Iterator[Result]:
        comparison = compare_with_gdds(self.repository, document, self.conventions.template_lines)
        for reason in comparison.unassessed:
            yield NotAssessed("gdd-sync", f"{record.id}: {reason}")
        for path, old, new in comparison.renames:
            cause = Message("The record says {new}, but {path:path} says {old}.", new=new, path=path, old=old)
            line = document.line(document.text.find(new))
            yield Finding("gdd-sync", record.path, line, cause, "Use one name in both.", new)

    @staticmethod
    def review_repository(repository: Repository, documents: Sequence[Document]) -> Iterator[Result]:
        pattern = repository.config.gdds
        gdds = [path for path in repository.tree.glob(pattern) if not path.lower().endswith(("index.md", "readme.md"))]
        if not gdds:
            yield NotAssessed("uncovered-gdd", f"no file matches {pattern}", unused=True)
        for path in gdds:
            if not any(path.rpartition("/")[2] in document.text for document in documents):
                cause = "No record names this design document."
                yield Finding("uncovered-gdd", path, 1, cause, "Link it from the record that covers it.")


class DependenciesCheck(CheckStep):
    """The step `dependencies`: a record must say what it depends on, even if that is nothing."""

    def blockers(self, record: Record, document: Document) -> Iterator[Blocker]:
        if names_in(document).isdisjoint({"dependencies", "depends_on"}):
            message = Message(
                "{record} has no ADR Dependencies section. Add it with {retrofit}.",
                record=record.id,
                retrofit=Suggestion("retrofit", record.id),
            )
            yield Blocker("missing-section", message)
