"""`adr check`, composed once. The command, the app, the repairs and the API all call this."""

from collections.abc import Iterator, Sequence
from itertools import chain

from adrtui.checks.drift import find_drift, find_index_drift, report_of
from adrtui.model.errors import NotFound
from adrtui.model.findings import CODE_RULES, Finding, NotAssessed, Report, Result
from adrtui.model.log import is_under
from adrtui.model.messages import Message
from adrtui.model.names import file_of
from adrtui.repository.repository import Repository


def check(
    repository: Repository,
    paths: Sequence[str] = (),
    *,
    staged: bool = False,
    against: str = "",
    offline: bool = False,
    code: bool = False,
    use_baseline: bool = True,
) -> Report:
    """What is wrong in the logs. With `paths`, only the findings about those files and folders are reported.

    `staged` judges the git index instead of the work tree, and `against` also compares the log with that branch.
    `code` also compares the log with the code, as the setting `check.code` does for all but `staged`.
    """
    require_paths(repository, paths)
    found = chain(_results(repository, staged, against, offline), _code_results(repository, staged, code))
    results = (each for each in found if is_about(each, paths))
    return report_of(repository, results, use_baseline)


def check_for_a_hook(repository: Repository, paths: Sequence[str]) -> Report:
    """What `staged` finds about these files. One that has nothing staged is judged as it is committed."""
    from adrtui.checks.staged import staged

    require_paths(repository, paths)
    named = set(paths)
    findings = staged(repository, also=named)
    about_them = (
        each for each in findings if not named or not named.isdisjoint(map(file_of, (each.path, *each.related)))
    )
    return report_of(repository, about_them)


def check_index(repository: Repository) -> Report:
    """Only whether the index is up to date. Here, having none is worth saying."""
    results = (
        each._replace(unused=False) if isinstance(each, NotAssessed) else each for each in find_index_drift(repository)
    )
    return report_of(repository, results, use_baseline=False)


def require_paths(repository: Repository, paths: Sequence[str]) -> None:
    """A misspelt path would otherwise pass, since no finding is about it."""
    for path in paths:
        if not repository.tree.exists(path):
            raise NotFound(Message("{path:path} does not exist, so it was not checked. Check the path.", path=path))


def is_about(result: Result, paths: Sequence[str]) -> bool:
    """Whether a finding is in one of these files or folders, or about one of these records."""
    if not paths or isinstance(result, NotAssessed):
        return True
    return any(is_under(result.path, path) or path in result.related for path in paths)


def _results(repository: Repository, staged: bool, against: str, offline: bool) -> Iterator[Result]:
    compared: list[Result] = []
    if against:
        from adrtui.checks.against import against as taken_on_the_branch

        compared += taken_on_the_branch(repository, against, offline)
        yield from compared
    if staged:
        from adrtui.checks.staged import staged as faults_in_the_index

        yield from faults_in_the_index(repository)
        return
    newcomers = {each.path for each in compared if isinstance(each, Finding) and each.rule == "number-taken"}
    yield from find_drift(repository, newcomers)
    if not against:
        reason = "no branch to compare with; pass --against REF"
        yield from (NotAssessed(rule, reason, unused=True) for rule in ("number-taken", "rewritten"))


def _code_results(repository: Repository, staged: bool, asked: bool) -> Iterator[Result]:
    if not asked and (staged or not repository.config.check_code):
        if not staged:
            reason = "the code was not searched; pass --code"
            yield from (NotAssessed(rule, reason, unused=True) for rule in CODE_RULES)
        return
    from adrtui.checks import code_drift

    yield from code_drift.find_staged_code_drift(repository) if staged else code_drift.find_code_drift(repository)
