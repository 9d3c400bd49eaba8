"""The checks that judge git's view and not the work tree's: what is staged, and another branch."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from adrtui.formats.record.document import Document
from adrtui.formats.record.facts import read_facts
from adrtui.formats.record.reader import summarise
from adrtui.model.errors import GitFailed, NotFound, Unsupported
from adrtui.model.facts import Facts
from adrtui.model.findings import Finding, NotAssessed
from adrtui.model.log import Log
from adrtui.model.names import SUFFIXES, file_name
from adrtui.model.record import Record
from adrtui.repository.records import is_searched, records_among
from adrtui.rules.drift.evidence import Evidence
from adrtui.rules.drift.numbering import taken_there
from adrtui.rules.drift.rules import STAGED
from adrtui.system.git import Git
from adrtui.system.remotes import fetch

if TYPE_CHECKING:
    from adrtui.repository.repository import Repository


def _documents(git: Git, blobs: Mapping[str, str]) -> list[Document]:
    texts = git.objects(list(blobs.values()))
    return [
        Document(path, (data or b"")[:200_000].decode(errors="replace"))
        for path, data in zip(blobs, texts, strict=False)
    ]


def _named_log(paths: Mapping[str, str], folder: str) -> Log:
    """A log from file names alone."""
    inside = (path for path in paths if all(map(is_searched, path.removeprefix(f"{folder}/").split("/")[:-1])))
    names = ((path, file_name(path)) for path in inside if path.lower().endswith(SUFFIXES))
    pages = [
        Record(path, name.id, name.number, name.series, "", record_traits=1) for path, name in names if name.digits
    ]
    return Log(records_among(pages, folder), (folder,))


def staged(repository: "Repository") -> Iterator[Finding | NotAssessed]:
    git = Git(repository.root)
    if not git.present:
        raise Unsupported("--staged needs a git repository. Run `adr check` without it.")
    for folder in repository.folders:
        now, before = git.staged_files(folder), git.files_at("HEAD", folder)
        log = _named_log(now, folder)
        changed = {path: now[path] for path in log.by_path if before.get(path) != now[path]}
        old = {
            each.path: read_facts(each)
            for each in _documents(git, {path: before[path] for path in changed if path in before})
        }
        facts = dict.fromkeys(log.by_path, Facts()) | {each.path: read_facts(each) for each in _documents(git, changed)}
        was = Evidence(_named_log(before, folder), dict.fromkeys(before, Facts()) | old)
        was = was._replace(only=changed)
        known = {
            (each.rule, each.path, each.subject) for rule in STAGED for each in rule(was) if isinstance(each, Finding)
        }
        for finding in (each for rule in STAGED for each in rule(Evidence(log, facts, only=changed))):
            if (
                isinstance(finding, Finding)
                and finding.path in changed
                and (finding.rule, finding.path, finding.subject) not in known
            ):
                yield finding


def against(repository: "Repository", ref: str, offline: bool) -> Iterator[Finding]:
    git = Git(repository.root)
    name = ref.removeprefix("refs/remotes/")
    remote = next((each for each in git.remotes() if name.startswith(f"{each}/")), "")
    if remote and not offline:
        branch = name.removeprefix(f"{remote}/")
        refspec = [] if branch == "HEAD" else [f"+refs/heads/{branch}:refs/remotes/{name}"]
        if cause := fetch(repository, git, remote, *refspec, seconds=repository.config["timeout"]):
            raise GitFailed(
                f"Could not fetch {ref} ({cause}), so the numbers were not checked. Check the name, or pass --offline."
            )
    if not (commit := git.commit(ref)):
        raise NotFound(f"{ref} was not found, so the numbers were not checked. Check the name and the remote.")
    base = git.text("merge-base", "HEAD", commit)
    for folder in repository.folders:
        log, blobs = Log(repository.conventions(folder).records), git.files_at(commit, folder)
        theirs = _named_log(blobs, folder)
        rivals = {
            each.path: blobs[each.path]
            for each in theirs.records
            if each.path not in log.by_path and each.number in log.by_number
        }
        titles = {each.path: summarise(each).title for each in _documents(git, rivals)}
        yield from taken_there(
            log, theirs, _named_log(git.files_at(base, folder), folder) if base else None, titles, ref
        )
