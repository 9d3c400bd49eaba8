"""The reviews of one draft or record, fed with what the project holds. Authoring and `adr review` share them."""

from typing import NamedTuple

from adrtui.formats.record.document import Document
from adrtui.formats.record.relations import read_relations
from adrtui.model.verdicts import NOT_ASSESSED, Verdict
from adrtui.repository.conventions import Conventions
from adrtui.repository.repository import Repository
from adrtui.repository.studio import Engine
from adrtui.rules import reviews
from adrtui.system.trust import configured

NO_ENGINE = "no engine configured (engine.name unset in project.yaml)"


class Sync(NamedTuple):
    checked: int
    renames: list[reviews.Rename]
    unassessed: list[str]


class Assessor(NamedTuple):
    repository: Repository
    conventions: Conventions
    document: Document
    engine: Engine | None
    domain: str

    def engine_verdict(self, proposal: str) -> Verdict:
        if not self.engine:
            return Verdict(NOT_ASSESSED, reason=NO_ENGINE)
        if not self.engine.reference:
            return Verdict(
                NOT_ASSESSED, reason=f"no engine reference for {self.engine.name} ({self.engine.folder}/ is missing)"
            )
        verdict = reviews.validate_engine(self.document, proposal, self.engine.reference, self.domain)
        has_words = reviews.proposing_text(self.document, self.conventions.template_lines).strip()
        if not has_words and not verdict.concerns:
            return verdict._replace(
                verdict=NOT_ASSESSED, reason="the draft has no decision yet", is_about_the_text=True
            )
        if self.engine.reference.deprecated is None:
            return verdict._replace(verdict=NOT_ASSESSED, reason=f"{self.engine.folder}/deprecated-apis.md is missing")
        return verdict

    def technical_verdict(self) -> Verdict:
        return reviews.technical_review(
            self.document, self.conventions.template_lines, self.conventions.has_step("engine")
        )

    def ask_reviewer(self, role: str) -> Verdict | None:
        repository = self.repository
        if not (command := configured(repository.config, f"review.{role}")):
            return None
        from adrtui.checks.outside_reviewers import consult

        request = {
            "gate": "TD-ADR" if role == "director" else "engine-validation",
            "draft": self.document.text,
            "path": self.document.path,
            "engine": self.engine.name if self.engine else None,
            "version": (self.engine and self.engine.version) or None,
            "domain": self.domain or None,
            "related": [relation.target for relation in read_relations(self.document)],
        }
        return consult(repository, command, request)

    def gdd_sync(self) -> Sync:
        repository = self.repository
        named = reviews.gdds_named(self.document)
        if not named:
            return Sync(0, [], ["the ADR names no GDDs"])
        known = repository.tree.glob(repository.config.gdds)
        paths = {
            name: name
            if repository.tree.exists(name)
            else next((each for each in known if each.endswith(f"/{name}")), "")
            for name in named
        }
        missing = [f"{name} was not found" for name, path in paths.items() if not path]
        texts = {path: repository.tree.read(path) or "" for path in paths.values() if path}
        names = reviews.interface_names(self.document, self.conventions.template_lines)
        if texts and not names:
            return Sync(0, [], [*missing, "the ADR has no interfaces to compare"])
        return Sync(len(texts), list(reviews.near_misses(names, texts)), missing)
