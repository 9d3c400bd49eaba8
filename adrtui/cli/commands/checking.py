"""The commands that judge: check, confirm, review, stances."""

from functools import partial
from typing import Any

from adrtui.checks import check as checks
from adrtui.checks.drift import evidence_of
from adrtui.cli.context import Context
from adrtui.cli.reports import print_report
from adrtui.cli.streams import print_json, print_note, print_result
from adrtui.model.errors import Misused
from adrtui.model.record import Status
from adrtui.model.stances import Stance, parse_stance
from adrtui.text.plain import counted


def check(context: Context) -> int:
    if context.arguments.code and not context.arguments.staged:
        context.search_ahead()
    arguments, repository = context.arguments, context.repository
    paths = [context.path_from_root(each) for each in arguments.words]
    if arguments.against == "":
        raise Misused("--against is empty, as it is when a variable is not set. Name a branch, such as origin/main.")
    if arguments.update_baseline and (paths or arguments.staged):
        raise Misused("The baseline covers the whole log. Run --update-baseline without paths or --staged.")
    if arguments.fix or arguments.update_baseline:
        from adrtui.cli.driver import drive, finish, given_by
        from adrtui.flows.repair import fix, update_baseline

        if arguments.fix:
            checks.require_paths(repository, paths)
            session = drive(context, partial(fix, partial(checks.is_about, paths=paths)), given_by(context))
            if session.mode.dry_run:
                return finish(context, session)
            for line in session.report:
                print_note(context.display.words(line))
            for change in session.plan.file_changes():
                print_note(f"  edit   {context.display.path(change.path)}")
            repository = repository.fresh()
        if arguments.update_baseline:
            job = partial(update_baseline, with_code=bool(arguments.code))
            return finish(context, drive(context, job, given_by(context), guided=False, repository=repository))
    report = checks.check(
        repository,
        paths,
        staged=bool(arguments.staged),
        against=arguments.against or "",
        offline=bool(arguments.offline),
        code=bool(arguments.code),
    )
    # The pre-commit hook says nothing when all is well.
    is_silent = arguments.staged and not report.findings and not context.json and not arguments.format
    if not is_silent:
        print_report(context, report, "json" if context.json else arguments.format or "text")
    return 1 if report.fails(strict=bool(arguments.strict)) else 0


def run_as_a_hook(context: Context) -> int:
    """For hook managers, which hand over files: those of a commit, of a push, or all of them."""
    report = checks.check_for_a_hook(
        context.repository, [context.path_from_root(each) for each in context.arguments.words]
    )
    if report.findings or context.json:
        print_report(context, report, "json" if context.json else "text")
    return 1 if report.fails() else 0


def review(context: Context) -> int:
    from adrtui.checks.review import review
    from adrtui.rules.acceptance import triage_order

    arguments, repository = context.arguments, context.repository
    record = repository.find(context.named(arguments.record)) if arguments.record else None
    report = review(repository, record, arguments.review or "")
    order = [each.id for each in triage_order(repository.log)]
    if order and not context.json and not arguments.record:
        print_result(f"The proposals can be accepted in this order: {', '.join(order)}")
    print_report(context, report, "json" if context.json else "text", {"acceptance_order": order})
    return 1 if report.fails(strict=bool(arguments.strict)) else 0


def confirm(context: Context) -> int:
    """Run the Confirmation of one record, or of every accepted one."""
    from adrtui.checks.confirm import confirm

    arguments, repository = context.arguments, context.repository
    accepted = [each for each in repository.require_log().records if each.status is Status.ACCEPTED]
    evidence = evidence_of(repository)
    records = [repository.find(context.named(arguments.record))] if arguments.record else accepted
    rows: list[dict[str, Any]] = []
    has_failed = False
    for record in records:
        for state, line, detail, fails in confirm(repository, evidence, record, bool(arguments.trust)):
            path, said = context.display.path(record.path), context.display.words(detail)
            rows.append({"id": record.id, "path": path, "state": state, "line": line, "detail": said})
            has_failed |= fails
    if context.json:
        print_json(_confirmations_json(rows))
    elif rows:
        print_result("\n".join(f"{row['id']} {row['state']} — {row['detail']}" for row in rows))
    else:
        print_result("NOT ASSESSED — no record is accepted.")
    return 1 if has_failed else 0


def _confirmations_json(rows: list[dict[str, Any]]) -> dict[str, Any]:
    from adrtui.checks.confirm import FAIL, NOT_ASSESSED

    findings = []
    not_assessed = []
    for row in rows:
        if row["state"] == FAIL:
            place = {"path": row["path"], "line": row["line"]}
            findings.append({"rule": "confirmation", "severity": "error", **place, "message": row["detail"]})
        elif row["state"] == NOT_ASSESSED:
            not_assessed.append({"rule": "confirmation", "reason": f"{row['id']}: {row['detail']}"})
    return {"results": rows, "findings": findings, "not_assessed": not_assessed}


def stances(context: Context) -> int:
    """List the stances or, given a proposal, those that it conflicts with."""
    from adrtui.checks.stances import stances_of
    from adrtui.rules.stances.conflicts import find_conflicts, possible_conflicts

    arguments, repository = context.arguments, context.repository
    known, broken = stances_of(repository)
    warnings = [context.display.words(each) for each in broken]
    proposed = [parse_stance(each) for each in arguments.stances or ()]
    conflicts = find_conflicts(known, proposed, arguments.summary or "")
    if not known:
        warnings.append(
            f"Stances NOT ASSESSED — {context.display.path(repository.config.registry)} holds none. "
            "`adr new --stance` adds one."
        )
    others = [each for each in known if all(each != conflict.stance for conflict in conflicts)]
    for possible in possible_conflicts(others, arguments.summary or ""):
        print_note(
            f"It may also go against {possible.stance.name} ({possible.stance.adr}): {possible.stance.claim[:200]}"
        )
    for warning in warnings:
        print_note(warning)
    if context.json:
        rows = [_stance_json(each) for each in known]
        found = [
            {
                "section": each.stance.section,
                "key": each.stance.key,
                "established": each.stance.value,
                "proposed": each.proposed,
                "adr": each.stance.adr or None,
            }
            for each in conflicts
        ]
        print_json({"stances": rows, "conflicts": found, "problems": warnings})
    elif known and (arguments.summary or arguments.stances):
        print_result(
            "\n".join(each.sentence for each in conflicts)
            or f"No conflict was found with the {counted(sum(each.active for each in known), 'stance')} in force."
        )
    elif known:
        print_result("\n".join(_stance_line(each) for each in known))
    return 1 if conflicts else 0


def _stance_json(stance: Stance) -> dict[str, Any]:
    return {
        "section": stance.section,
        "key": stance.key,
        "value": stance.value,
        "adr": stance.adr or None,
        "active": stance.active,
    }


def _stance_line(stance: Stance) -> str:
    state = "● in force" if stance.active else "⊘ lapsed  "
    return f"{state}  {stance.adr:<8}  {stance.name} = {stance.value}"
