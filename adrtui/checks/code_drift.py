"""`check --code`: code that cites a retired or missing record, and records that name a path which has moved."""

import re
from collections.abc import Iterator, Sequence

from adrtui.formats.citations import is_a_page
from adrtui.model.code import Mention
from adrtui.model.findings import Finding, NotAssessed, Result
from adrtui.model.log import Log
from adrtui.model.messages import Message
from adrtui.model.names import file_of
from adrtui.model.record import RETIRED, Record
from adrtui.repository.code.citing import UNREADABLE, Cited
from adrtui.repository.code.past import Departure
from adrtui.repository.code.ties import Code
from adrtui.repository.repository import Repository
from adrtui.text.plain import listed

_KNOWS_IT_IS_RETIRED = r"(?i)\b(?:supersed|superced|rejected|deprecated (?:adr|decision))"


def find_code_drift(repository: Repository) -> Iterator[Result]:
    code, log = repository.code, repository.require_log()
    yield from _citation_drift(log, citations_in_code(repository))
    reaches = repository.reaches
    for record in log.records:
        if record.status not in RETIRED:
            yield from _moved_paths(repository, record, reaches[record.path].mentions)
    if code.past.limit:
        yield NotAssessed("moved-path", code.past.limit)
    if unread := [path for path, why in code.searched.passed_over.items() if why == UNREADABLE]:
        yield NotAssessed("stale-citation", Message("{paths:paths} cannot be read", paths=tuple(unread[:5])))
    if repository.tree.is_sparse:
        for rule in ("stale-citation", "dangling-citation"):
            yield NotAssessed(rule, "the files that this sparse checkout leaves out were not searched")


def find_staged_code_drift(repository: Repository) -> Iterator[Result]:
    """The same in the git index, for the files that the next commit changes and the paths that it moves."""
    from adrtui.system.changes import staged_changes
    from adrtui.system.trees.git_tree import index_tree

    git = repository.tree.git
    staged = repository.seen_in(index_tree(git))
    if not any(map(staged.tree.exists, staged.folders)):
        return
    changed = {each.path for each in staged_changes(git, git.commit("HEAD"))}
    yield from _citation_drift(staged.log, [each for each in citations_in_code(staged) if each.file in changed])
    for record in staged.log.records:
        if record.status not in RETIRED:
            yield from _moved_paths(staged, record, staged.reaches[record.path].mentions, only_staged=True)


def citations_in_code(repository: Repository) -> list[Cited]:
    """Pages have rules of their own, and it is the job of a changelog or the registry to speak of the past."""
    registry = repository.config.registry
    return [each for each in repository.code.searched.cited if not is_a_page(each.file) and each.file != registry]


def _citation_drift(log: Log, cited: Sequence[Cited]) -> Iterator[Finding]:
    on_its_line = {(each.file, each.citation.line, record.path) for each in cited for record in each.records}
    for file, citation, records in cited:
        if not records:
            cause = f"This cites {citation.written}, and the log has no such record."
            remedy = "Correct the number, or say whose record it is."
            yield Finding("dangling-citation", file, citation.line, cause, remedy, citation.id or citation.written)
        elif all(each.status in RETIRED for each in records) and not re.search(_KNOWS_IT_IS_RETIRED, citation.text):
            successors = log.successors(records[0])
            if not any((file, citation.line, each.path) in on_its_line for each in successors):
                yield _stale(file, citation.line, records[0], successors)


def _stale(file: str, line: int, record: Record, successors: Sequence[Record]) -> Finding:
    cause = f"This cites {record.id}, which {record.standing}."
    if successors:
        names = listed(each.id for each in successors)
        remedy = f"Check the code against {names}, which {'stands' if len(successors) == 1 else 'stand'} in its place."
    else:
        remedy = "Check whether the code should still follow it."
    return Finding("stale-citation", file, line, cause, remedy, record.id, related=(record.path,))


def _moved_paths(
    repository: Repository, record: Record, mentions: Sequence[Mention], only_staged: bool = False
) -> Iterator[Finding]:
    code, reported = repository.code, set()
    for mention in mentions:
        # In prose, "docs/examples" may just mean either.
        is_exact = mention.name != "*" and (mention.form != "prose" or ("/" in mention.path and "." in mention.name))
        if mention.is_of_the_past or mention.form == "fence" or not is_exact:
            continue
        path, departure = _departure(code, record, mention)
        if not departure or path in reported or (only_staged and departure.commit):
            continue
        if repository.tree.exists(path) or code.naming.meant(record, mention):
            continue
        is_a_record = departure.now in repository.log.by_path or code.naming.is_of_the_log(path)
        if is_a_record or not code.past.came_after(departure, file_of(record.path)):
            continue
        # A record that names the new place too is telling of the move.
        if departure.now and any(departure.now in code.naming.spellings(record, each) for each in mentions):
            continue
        reported.add(path)
        yield _moved(record, mention, departure, repository.tree.exists(departure.now) if departure.now else False)


def _departure(code: Code, record: Record, mention: Mention) -> tuple[str, Departure | None]:
    for path in code.naming.spellings(record, mention):
        if departure := code.past.departures.get(path) or code.past.of_folder(path):
            return path, departure
    return "", None


def _moved(record: Record, mention: Mention, departure: Departure, is_there: bool) -> Finding:
    when = f"in {departure.commit[:7]}" if departure.commit else "in the staged changes"
    if is_there:
        cause = Message("{old} moved {when}, and is now {now:path}.", old=mention.written, when=when, now=departure.now)
        remedy = "Correct the path, or note the move."
    else:
        cause = Message("{old} was removed {when}.", old=mention.written, when=when)
        remedy = "Note that in the record, or retire it if it no longer applies."
    return Finding("moved-path", record.path, mention.line, cause, remedy, mention.written)
