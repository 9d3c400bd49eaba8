"""The commands that judge: check, confirm, review, stances."""

from functools import partial

from adrtui.checks import check as checks
from adrtui.checks.drift import evidence_of
from adrtui.cli.context import Context, print_json, print_note, print_result
from adrtui.cli.reports import print_report
from adrtui.model.errors import Misused
from adrtui.model.record import Status


def check(context: Context) -> int:
    arguments, repository = context.arguments, context.repository
    paths = [context.path_from_root(each) for each in arguments.words]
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
            return finish(context, drive(context, update_baseline, given_by(context), False, repository))
    report = checks.check(
        repository,
        paths,
        staged=bool(arguments.staged),
        against=arguments.against or "",
        offline=bool(arguments.offline),
    )
    if report.findings or not arguments.staged or context.json or arguments.format:
        print_report(context, report, "json" if context.json else arguments.format or "text")
    return int(report.fails(bool(arguments.strict)))


def review(context: Context) -> int:
    from adrtui.checks.review import review
    from adrtui.rules.acceptance import triage_order

    arguments, repository = context.arguments, context.repository
    report = review(
        repository,
        repository.find(context.named(arguments.record)) if arguments.record else None,
        arguments.review or "",
    )
    order = [each.id for each in triage_order(repository.log)]
    if order and not context.json and not arguments.record:
        print_result(f"The proposals can be accepted in this order: {', '.join(order)}")
    print_report(context, report, "json" if context.json else "text", {"acceptance_order": order})
    return int(report.fails(bool(arguments.strict)))


def confirm(context: Context) -> int:
    from adrtui.checks.confirm import FAIL, NOT_ASSESSED, confirm

    arguments, repository = context.arguments, context.repository
    accepted = [each for each in repository.require_log().records if each.status is Status.ACCEPTED]
    evidence = evidence_of(repository)
    records = [repository.find(context.named(arguments.record))] if arguments.record else accepted
    results = [
        (record, each._replace(detail=context.display.words(each.detail)))
        for record in records
        for each in confirm(repository, evidence, record, bool(arguments.trust))
    ]
    if context.json:
        rows = [
            {"id": record.id, "path": context.display.path(record.path), **each._asdict()} for record, each in results
        ]
        failed = [
            {
                "rule": "confirmation",
                "severity": "error",
                "path": row["path"],
                "line": row["line"],
                "message": row["detail"],
            }
            for row in rows
            if row["state"] == FAIL
        ]
        unassessed = [
            {"rule": "confirmation", "reason": f"{row['id']}: {row['detail']}"}
            for row in rows
            if row["state"] == NOT_ASSESSED
        ]
        print_json({"results": rows, "findings": failed, "not_assessed": unassessed})
    else:
        print_result(
            "\n".join(f"{record.id} {each.state} — {each.detail}" for record, each in results)
            or "NOT ASSESSED — no record is accepted."
        )
    return int(any(each.state == FAIL for _, each in results))


def stances(context: Context) -> int:
    from adrtui.checks.stances import stances_of
    from adrtui.model.stances import parse_stance
    from adrtui.rules.stances.conflicts import find_conflicts

    arguments, repository = context.arguments, context.repository
    known, broken = stances_of(repository)
    warnings = [context.display.words(each) for each in broken]
    conflicts = find_conflicts(known, [parse_stance(each) for each in arguments.stances or ()], arguments.summary or "")
    if not known:
        warnings.append(
            f"Stances NOT ASSESSED — {context.display.path(repository.config.registry)} holds none. "
            "`adr new --stance` adds one."
        )
    for warning in warnings:
        print_note(warning)
    if context.json:
        rows = [
            {
                "section": each.section,
                "key": each.key,
                "value": each.value,
                "adr": each.adr or None,
                "active": each.active,
            }
            for each in known
        ]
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
            or f"No conflict was found with the {sum(each.active for each in known)} stances in force."
        )
    elif known:
        print_result(
            "\n".join(
                f"{'● in force' if each.active else '⊘ lapsed  '}  {each.adr:<8}  {each.name} = {each.value}"
                for each in known
            )
        )
    return int(bool(conflicts))
