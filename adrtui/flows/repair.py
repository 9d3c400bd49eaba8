"""`adr check --fix` and `--update-baseline`."""

from collections.abc import Callable, Sequence

from adrtui.flows.common import approved, bulleted
from adrtui.flows.flow import DECLINED, Flow, Outcome
from adrtui.flows.index import repair_index
from adrtui.flows.planner import Planner
from adrtui.flows.record_planner import RecordPlanner
from adrtui.formats.record.facts import own_numbers
from adrtui.formats.renumbering import number_in_label
from adrtui.model.findings import Finding
from adrtui.model.log import local_path, relative
from adrtui.model.names import file_name
from adrtui.model.steps import Panel
from adrtui.project import inspection
from adrtui.project.project import Project
from adrtui.rules.drift.references import moved_to
from adrtui.text.plain import counted
from adrtui.text.spans import Splice


def _heading(planner: RecordPlanner, finding: Finding) -> None:
    record = planner.project.log.by_path[finding.path]
    places = own_numbers(planner.open(record))
    planner.edit(
        record.path,
        [
            Splice(at, at + len(digits), str(record.number).zfill(len(digits) * (digits[0] == "0")))
            for _, digits, at in places
            if int(digits) != record.number
        ],
    )


def _link(planner: RecordPlanner, finding: Finding) -> None:
    log, href = planner.project.log, finding.subject
    document = planner.open(log.by_path[finding.path])
    if meant := moved_to(log, local_path(finding.path, href) or ""):
        links = [each for each in document.links if each.target.partition("#")[0] == href]
        splices = []
        for link in links:
            splices.append(
                Splice(link.target_span.start, link.target_span.start + len(href), relative(meant.path, finding.path))
            )
            if meant.number and (numbered := number_in_label(link, document.prose)):
                start, digits = numbered
                if int(digits) == file_name(href).number:
                    splices.append(Splice(start, start + len(digits), str(meant.number).zfill(len(digits))))
        planner.edit(finding.path, splices)


def _supersession(planner: RecordPlanner, finding: Finding) -> None:
    log = planner.project.log
    one, other = log.by_path[finding.path], log.by_path[finding.subject]
    planner.supersede(*((one, other) if one in log.targets(other, "supersedes") else (other, one)))


_FIXES: dict[str, Callable[[RecordPlanner, Finding], None]] = {
    "heading-mismatch": _heading,
    "dangling-reference": _link,
    "one-sided-supersession": _supersession,
}


def fix(wanted: Callable[[Finding], bool], project: Project) -> Flow:
    """The unambiguous repairs among the findings that are wanted, as one plan."""
    findings = [
        each for each in inspection.report(project, inspection.drift(project)).findings if each.fixable and wanted(each)
    ]
    planner = RecordPlanner(project, f"Fix {counted(len(findings), 'finding')}")
    for folder in project.folders:
        index = project.index(folder)
        if index and any(each.path == index.path for each in findings):
            repair_index(planner, folder)
    for finding in findings:
        if finding.rule in _FIXES:
            _FIXES[finding.rule](planner, finding)
    if not planner.changed:
        return Outcome(report=("No finding has an unambiguous repair.", *planner.notes))
    panel = Panel("Findings", bulleted(each.cause for each in findings[:12]))
    if not (yield from approved(planner, f"{planner.summary}?", "Yes — fix it", panels=[panel])):
        return DECLINED
    return Outcome(report=(f"Fixed {counted(len(findings), 'finding')}.",))


def update_baseline(findings: Sequence[Finding], project: Project) -> Flow:
    planner = Planner(project, "Update the baseline")
    planner.put(inspection.BASELINE, inspection.baseline_text(findings))
    if not (yield from approved(planner, f"Put {counted(len(findings), 'finding')} in the baseline?")):
        return DECLINED
    return Outcome(
        path=inspection.BASELINE,
        report=(f"The baseline holds {counted(len(findings), 'finding')}; only new ones fail.",),
    )
