"""What the app knows beyond the list of records. All of it is gathered off the UI thread."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from adrtui.model.errors import Refused
from adrtui.model.facts import Facts
from adrtui.model.findings import Finding, NotAssessed
from adrtui.model.stances import Stance
from adrtui.repository.cache import Signature
from adrtui.repository.repository import Project
from adrtui.rules.search import folded

if TYPE_CHECKING:
    from adrtui.formats.story import Story


class Survey(NamedTuple):
    done: bool = False
    branch: str = ""
    findings: Sequence[Finding] = ()
    not_assessed: Sequence[NotAssessed] = ()
    stances: Sequence[Stance] = ()
    stories: Sequence["Story"] = ()
    facts: Mapping[str, Facts] = {}
    unconfirmed: frozenset[str] = frozenset()
    """Records whose Confirmation fails, even if the baseline or the config hides that finding."""
    bodies: Mapping[str, tuple[Signature, bytes]] = {}

    def body(self, path: str) -> bytes:
        return self.bodies[path][1] if path in self.bodies else b""


def survey(project: Project, last: Survey) -> Survey:
    from adrtui.checks import checking
    from adrtui.flows.stance_changes import stances_of
    from adrtui.repository import documents
    from adrtui.system.git import Git

    bodies = {}
    for pages in project.pages.values():
        for path, signature in pages.items():
            known = last.bodies.get(path)
            bodies[path] = known if known and known[0] == signature else (signature, folded(project.files.skim(path)))
    found = Survey(True, Git(project.root).branch(), bodies=bodies)
    try:
        found = found._replace(stories=documents.blocked_stories(project))
        if project.log.records:
            results = list(checking.drift(project))
            report = checking.report(project, results)
            failing = frozenset(
                each.path for each in results if isinstance(each, Finding) and each.rule == "confirmation"
            )
            found = found._replace(facts=project.facts, unconfirmed=failing)
            found = found._replace(findings=report.findings, not_assessed=report.not_assessed)
        return found._replace(stances=stances_of(project)[0])
    except (Refused, OSError) as error:
        return found._replace(not_assessed=[*found.not_assessed, NotAssessed("check", str(error))])
