"""What the app knows beyond the list of records. All of it is gathered off the UI thread."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from adrtui.model.errors import Error
from adrtui.model.facts import Facts
from adrtui.model.findings import Finding, NotAssessed
from adrtui.model.stances import Stance
from adrtui.repository.cache import Signature
from adrtui.repository.repository import Repository
from adrtui.rules.search import folded

if TYPE_CHECKING:
    from adrtui.formats.story import Story


class Details(NamedTuple):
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


def gather_details(repository: Repository, last: Details) -> Details:
    from adrtui.checks import checking
    from adrtui.flows.stance_changes import stances_of
    from adrtui.repository import documents
    from adrtui.system.git import Git

    bodies = {}
    for pages in repository.pages.values():
        for path, signature in pages.items():
            known = last.bodies.get(path)
            bodies[path] = (
                known if known and known[0] == signature else (signature, folded(repository.files.read_or_empty(path)))
            )
    found = Details(True, Git(repository.root).branch(), bodies=bodies)
    try:
        found = found._replace(stories=documents.blocked_stories(repository))
        if repository.log.records:
            results = list(checking.drift(repository))
            report = checking.report(repository, results)
            failing = frozenset(
                each.path for each in results if isinstance(each, Finding) and each.rule == "confirmation"
            )
            found = found._replace(facts=repository.facts, unconfirmed=failing)
            found = found._replace(findings=report.findings, not_assessed=report.not_assessed)
        return found._replace(stances=stances_of(repository)[0])
    except (Error, OSError) as error:
        return found._replace(not_assessed=[*found.not_assessed, NotAssessed("check", str(error))])
