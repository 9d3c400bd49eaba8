"""`check --code`: code that cites a retired or missing record, and records that name a path which has moved."""

import re
from collections.abc import Iterator, Sequence

from adrtui.formats.citations import is_a_page
from adrtui.model.code import Mention
from adrtui.model.findings import Finding, NotAssessed, Result
from adrtui.model.log import Log
from adrtui.model.messages import Message, Words
from adrtui.model.record import RETIRED, Record
from adrtui.repository.code.citing import Cited
from adrtui.repository.code.past import Departure
from adrtui.repository.repository import Repository
from adrtui.system.history import PARTIAL
from adrtui.text.plain import listed

_CALLS_IT_RETIRED = r"""(?ix)
      \b (?:super[sc]ede[sd]|rejected|deprecated) \ (?:in\ )? (?:adr|decision)            # the rejected ADR-3
    | \d [,)]? \ (?:\(|was\ |is\ |now\ |since\ ) (?:super[sc]eded|rejected|deprecated)   # ADR-3 (superseded)
"""


def find_code_drift(repository: Repository) -> Iterator[Result]:
    code, log = repository.code, repository.require_log()
    yield from _citation_drift(log, citations_in_code(repository))
    yield from _moved_paths(repository)
    if code.past.limit:
        yield NotAssessed("moved-path", code.past.limit)
    if code.not_searched:
        yield from (NotAssessed(rule, code.not_searched) for rule in ("stale-citation", "dangling-citation"))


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
    yield from _moved_paths(staged, only_staged=True)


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
        elif all(each.status in RETIRED for each in records) and not re.search(_CALLS_IT_RETIRED, citation.text):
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


def _moved_paths(repository: Repository, only_staged: bool = False) -> Iterator[Finding]:
    code, reaches = repository.code, repository.reaches
    for record in repository.log.records:
        mentions = reaches[record.path].mentions if record.status not in RETIRED else ()
        reported = set()
        for mention in filter(_is_stated_as_it_is_now, mentions):
            path, departure = code.departure_of(record, mention)
            if not departure or path in reported or (only_staged and departure.commit and departure.deleted_in != ""):
                continue
            if _is_news(repository, record, mention, path, departure):
                reported.add(path)
                yield _moved(record, mention, departure, is_sure=code.past.limit != PARTIAL)


def _is_stated_as_it_is_now(mention: Mention) -> bool:
    if mention.is_of_the_past or mention.form in ("fence", "title") or mention.name == "*":
        return False
    # In prose, "docs/examples" may just mean either.
    return mention.form != "prose" or ("/" in mention.path and "." in mention.name)


def _is_news(repository: Repository, record: Record, mention: Mention, path: str, departure: Departure) -> bool:
    code = repository.code
    if repository.tree.exists(path) or code.naming.meant(record, mention):
        return False
    if departure.now in repository.log.by_path or code.naming.is_of_the_log(path):
        return False
    # A record that names the new place too is telling of the move.
    named = (
        spelling
        for each in repository.reaches[record.path].mentions
        for spelling in code.naming.spellings(record, each)
    )
    if departure.now != path and departure.deleted_in is None and departure.now in named:
        return False
    return code.past.was_named_before(departure, record, mention.written)


def _moved(record: Record, mention: Mention, departure: Departure, is_sure: bool) -> Finding:
    commit = departure.commit if departure.deleted_in is None else departure.deleted_in
    when = f"in {commit[:7]}" if commit else "in the staged changes"
    cause: Words
    if departure.deleted_in is None:
        cause = Message("{old} moved {when}, and is now {now:path}.", old=mention.written, when=when, now=departure.now)
        remedy = "Correct the path, or note the move."
    else:
        cause = f"{mention.written} {'was removed' if is_sure else 'moved or was removed'} {when}."
        remedy = "Note that in the record, or retire it if it no longer applies."
    return Finding("moved-path", record.path, mention.line, cause, remedy, mention.written)
