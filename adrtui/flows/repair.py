"""`adr check --fix` and `--update-baseline`."""

from collections.abc import Callable

from adrtui.checks.baseline import BASELINE, baseline_text
from adrtui.checks.check import check
from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.planner import Planner
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.index import repair_index
from adrtui.flows.questions import approved
from adrtui.formats.record.facts import own_numbers
from adrtui.formats.renumbering import number_in_label
from adrtui.model.errors import Unproved
from adrtui.model.findings import CODE_RULES, Finding
from adrtui.model.log import href_to, local_path
from adrtui.model.messages import Message, Words, bulleted
from adrtui.model.names import file_name
from adrtui.model.plan import Plan
from adrtui.model.steps import NO, YES, Approve, Panel, Say
from adrtui.repository.repository import Repository
from adrtui.text.markup import url_path
from adrtui.text.plain import counted
from adrtui.text.spans import Splice

MAX_ROUNDS = 5
"""One repair can bring another to light, as a mended link does a one-sided supersession."""


def _mend_heading(planner: RecordPlanner, finding: Finding) -> None:
    record = planner.repository.log.by_path[finding.path]
    for _, digits, at in sorted(own_numbers(planner.open(record)), key=lambda place: -place[2]):
        if int(digits) != record.number:
            right = str(record.number).zfill(len(digits) if digits[0] == "0" else 1)
            planner.intent.renumbered.add(int(digits))
            planner.edit(record.path, [Splice(at, at + len(digits), right)])


def _mend_link(planner: RecordPlanner, finding: Finding) -> None:
    log, href = planner.repository.log, finding.link
    document, meant = planner.open(log.by_path[finding.path]), log.moved_to(local_path(finding.path, href) or "")
    if not meant:
        return
    new = ("./" if href.startswith("./") else "") + url_path(href_to(meant, finding.path))
    splices = []
    for link in [*document.links, *document.definitions]:
        if link.target.partition("#")[0] == href and link.form != "reference":
            written = link.target_span.of(document.text).partition("#")[0]
            splices.append(Splice(link.target_span.start, link.target_span.start + len(written), new))
            numbered = number_in_label(link) if link.form != "definition" else None
            if meant.number and numbered and int(numbered[1]) == file_name(href).number:
                start, digits = numbered
                splices.append(Splice(start, start + len(digits), str(meant.number).zfill(len(digits))))
                planner.intent.renumbered.add(int(digits))
    planner.intent.may_change[finding.path].add("relations")
    planner.edit(finding.path, splices, dropped=href)


def _complete_supersession(planner: RecordPlanner, finding: Finding) -> None:
    log = planner.repository.log
    one, other = log.by_path[finding.path], log.by_path[finding.related[0]]
    if one in log.targets(other, "supersedes"):
        planner.supersede(old=one, new=other)
    else:
        planner.supersede(old=other, new=one)


_FIXES: dict[str, Callable[[RecordPlanner, Finding], None]] = {
    "heading-mismatch": _mend_heading,
    "dangling-reference": _mend_link,
    "dead-link": _mend_link,
    "one-sided-supersession": _complete_supersession,
}


def _repairs(repository: Repository, findings: list[Finding], notes: list[Words]) -> tuple[Plan, list[Finding]]:
    """One round, with the findings that it mends. A repair that cannot be proved is left out."""
    while True:
        planner = RecordPlanner(repository, "")
        try:
            for folder in repository.folders:
                if (index := repository.index(folder)) and any(each.path == index.path for each in findings):
                    repair_index(planner, folder, findings, remove=False)
            with planner.rows_together():
                for finding in findings:
                    if finding.rule in _FIXES:
                        _FIXES[finding.rule](planner, finding)
            plan = planner.plan()
        except Unproved as refusal:
            # All that fail are left out at once, since each try costs as much as the whole repair.
            causes = {refusal.path: refusal.cause} | planner.other_faults()
            kept = [each for each in findings if causes.keys().isdisjoint((each.path, *each.related))]
            if len(kept) == len(findings):
                raise
            for path, cause in causes.items():
                notes.append(Message("{path:path} was not repaired: it {cause}.", path=path, cause=cause))
            findings = kept
            continue
        notes += planner.notes
        return plan, [each for each in findings if each.path not in planner.intent.left_alone]


def fix(wanted: Callable[[Finding], bool], repository: Repository) -> Flow:
    """The repairs that nobody could disagree with, among the findings that are wanted, as one plan."""
    fixed: list[Finding] = []
    notes: list[Words] = []
    plan, now = Plan(), repository
    for _ in range(MAX_ROUNDS):
        findings = [each for each in check(now).findings if each.fixable and wanted(each)]
        more, mended = _repairs(now, findings, notes)
        if not more.changes:
            break
        plan, fixed = plan.then(more), fixed + mended
        now = repository.after(plan)
    notes = list(dict.fromkeys(notes))
    if not plan.changes:
        return Outcome(report=("No finding has an unambiguous repair.", *notes))
    for note in notes:
        yield Say(note, "warning")
    fixed = list({(each.rule, each.path, each.subject): each for each in fixed}.values())
    plan = plan._replace(summary=f"Fix {counted(len(fixed), 'finding')}", proved=True)
    panel = Panel("Findings", bulleted(each.cause for each in fixed[:12]))
    options = (YES._replace(label="Yes — fix it"), NO)
    answer = yield Approve("write", f"{plan.summary}?", plan, options, panels=(panel,))
    if answer != "yes":
        return DECLINED
    return Outcome(report=(f"Fixed {counted(len(fixed), 'finding')}.",))


def update_baseline(repository: Repository, with_code: bool = False) -> Flow:
    """Accept all of today's findings, so that only new ones fail."""
    # A baseline that was made with --code would otherwise lose those findings.
    with_code = with_code or any(f'"{rule}"' in repository.tree.read_or_empty(BASELINE) for rule in CODE_RULES)
    findings = check(repository, code=with_code, use_baseline=False).findings
    planner = Planner(repository, "Update the baseline")
    planner.intent.regenerated.add(BASELINE)
    planner.put(BASELINE, baseline_text(findings))
    if not (yield from approved(planner, f"Put {counted(len(findings), 'finding')} in the baseline?")):
        return DECLINED
    return Outcome(
        path=BASELINE,
        report=(f"The baseline holds {counted(len(findings), 'finding')}; only new ones fail.",),
    )
