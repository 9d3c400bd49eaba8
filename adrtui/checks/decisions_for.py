"""`adr for`: the decisions that bear on some files, or on a change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from adrtui.model.code import KINDS, NEARBY, ChangedFile, Tie
from adrtui.model.errors import Outside
from adrtui.model.findings import NotAssessed
from adrtui.model.messages import Message
from adrtui.model.record import RETIRED, Record
from adrtui.model.related import Match
from adrtui.repository.code.ties import Code, cited_ties, parents_of
from adrtui.repository.repository import Repository
from adrtui.rules.coverage import matching
from adrtui.system.trees.tree import Tree

_ANY_FILE = "\0"
"""It stands for a file that a folder may come to hold."""


class Bearing(NamedTuple):
    """A decision, with the reasons why it bears on a file, the strongest first."""

    record: Record
    ties: tuple[Tie, ...]


class Answer(NamedTuple):
    """What bears on one path."""

    path: str
    decisions: tuple[Bearing, ...]
    nearby: tuple[Bearing, ...]
    change: ChangedFile | None = None
    exists: bool = True
    retired: tuple[Bearing, ...] = ()
    """The records with a strong tie that were left out because they are retired."""


class Answers(NamedTuple):
    repository: Repository
    """The one that the records were read from."""
    files: list[Answer]
    not_assessed: list[NotAssessed]
    proposals: Sequence[tuple[Record, Sequence[Match]]] = ()
    """For a change, each proposal in it, with the close decisions that it does not mention."""


def decisions_for(repository: Repository, paths: Sequence[str], with_retired: bool = False) -> Answers:
    """For files, folders, globs and paths that do not exist yet, in the order in which they are given."""
    code = _code_of(repository)
    tree = repository.tree
    for path in paths:
        if f"{path}/".startswith(("../", "/")) or not tree.allows(path):
            raise Outside(Message("{path:path} is outside the repository. Name a path inside it.", path=path))
    members = {path: _members(repository, path) for path in paths}
    files = {file for each in members.values() for file in each}
    cited, passed_over = code.citing.in_files(filter(code.naming.is_file, sorted(files)))
    for path in paths:
        if not code.naming.is_file(path) and tree.exists(path) and not tree.is_folder(path):
            passed_over[path] = "is ignored by git, or lies in a submodule"
    groups = {path: sorted(each[1:]) for path, each in members.items() if len(each) > 1}
    ties = _ties(code, members, cited_ties(cited), groups)
    answers = [
        _answer(path, ties[path], with_retired)._replace(exists=tree.exists(path) or _is_a_glob(path, tree))
        for path in paths
    ]
    named = {path: why for path, why in passed_over.items() if path in members}
    return Answers(repository, answers, [*_not_searched(named), *_not_seen(code)])


def decisions_for_changes(
    repository: Repository, changes: Sequence[ChangedFile], deleted_texts: Mapping[str, str], with_retired: bool
) -> Answers:
    """A renamed file answers for both its paths, and a deleted one for what it held."""
    code = _code_of(repository)
    members = {each.path: list(filter(None, (each.path, each.renamed_from))) for each in changes}
    cited, _ = code.citing.in_files(each.path for each in changes if each.action != "deleted")
    cited += code.citing.in_files(deleted_texts, deleted_texts.__getitem__).cited
    ties = _ties(code, members, cited_ties(cited), {})
    answers = []
    for change in changes:
        # That the record names the old path is already said by the tie `renamed`.
        its = [each for each in ties[change.path] if each.file == change.path or each.kind != "named"]
        answer = _answer(change.path, its, with_retired)
        answers.append(answer._replace(change=change, exists=change.action != "deleted"))
    return Answers(repository, answers, list(_not_seen(code)))


def named_further_up(repository: Repository, path: str) -> list[Tie]:
    """What names the innermost folder around a path that any record names, however far or large that folder is."""
    ties = _code_of(repository).mention_ties((), parents_of(path))
    live = [each for each in ties if each.record.status not in RETIRED]
    innermost = max((each.file for each in live), key=len, default="")
    return [each for each in live if each.file == innermost]


def _code_of(repository: Repository) -> Code:
    repository.log_with_reaches()
    return repository.code


def _is_a_glob(path: str, tree: Tree) -> bool:
    return "*" in path and not tree.exists(path)


def _members(repository: Repository, path: str) -> list[str]:
    """The path itself, and then the files that it stands for if it is a folder or a glob."""
    tree, naming = repository.tree, repository.code.naming
    if _is_a_glob(path, tree):
        return [path, *matching(path, naming.files)]
    if inside := naming.files_under(path):
        return [path, *inside]
    if tree.is_folder(path) and naming.is_file(path):  # Git lists a submodule as one path.
        return [path, *tree.walk(path)]
    may_become_a_folder = not tree.exists(path) and "." not in path.rpartition("/")[2][1:]
    return [path, f"{path}/{_ANY_FILE}"] if tree.is_folder(path) or may_become_a_folder else [path]


def _ties(
    code: Code, members: Mapping[str, Sequence[str]], cited: Iterable[Tie], groups: Mapping[str, Sequence[str]]
) -> dict[str, list[Tie]]:
    """For each path, the ties of the files that it stands for, and of the folders that are close around it.

    `groups` has the files of each folder. A scope that covers many of them is one tie, and not one for each.
    """
    files = {file for each in members.values() for file in each}
    parents = {path: code.close_parents(path) for path in members}
    folders = {folder for each in parents.values() for folder in each}
    by_file = defaultdict(list)
    for tie in (*cited, *code.mention_ties(files, folders), *code.class_ties(files), *code.commit_ties(files)):
        by_file[tie.file].append(tie)
    in_scope = defaultdict(list)
    for tie in code.scope_ties(sorted({file for path in members.keys() - groups.keys() for file in members[path]})):
        in_scope[tie.file].append(tie)
    found = {}
    for path, its_files in members.items():
        own = [tie for file in its_files for tie in by_file.get(file, ()) if not file.endswith(_ANY_FILE)]
        found[path] = [tie._replace(kind="named") if tie.kind == "folder" else tie for tie in own]
        if path in groups:
            found[path] += code.scope_ties(groups[path], as_folder=path)
        else:
            found[path] += (tie for file in its_files for tie in in_scope.get(file, ()))
        found[path] += (tie for folder in parents[path] for tie in by_file.get(folder, ()) if tie.kind == "folder")
    return found


def _answer(path: str, ties: Iterable[Tie], with_retired: bool) -> Answer:
    by_record = defaultdict(list)
    for tie in sorted(dict.fromkeys(ties), key=lambda each: KINDS.index(each.kind)):
        by_record[tie.record].append(tie)
    decisions, nearby, retired = [], [], []
    for record, its in by_record.items():
        if record.status in RETIRED and not with_retired and its[0].kind != "cited":
            if its[0].kind not in NEARBY:
                retired.append(Bearing(record, tuple(its)))
        elif direct := tuple(each for each in its if each.kind not in NEARBY):
            decisions.append(Bearing(record, direct))
        else:
            nearby.append(Bearing(record, tuple(its)))
    strong, weak, left_out = (tuple(sorted(each, key=strongest_first)) for each in (decisions, nearby, retired))
    return Answer(path, strong, weak, retired=left_out)


def strongest_first(bearing: Bearing) -> tuple[int, int, int, str]:
    """By the kind of its best tie, and then by how many ties it has."""
    return KINDS.index(bearing.ties[0].kind), -len(bearing.ties), bearing.record.number or 0, bearing.record.path


def _not_searched(passed_over: Mapping[str, str]) -> Iterator[NotAssessed]:
    for path, why in passed_over.items():
        yield NotAssessed("cited", Message("{path:path} {why}, so it was not searched", path=path, why=why))


def _not_seen(code: Code) -> Iterator[NotAssessed]:
    if code.past.limit:
        reason = f"these kinds of tie come from git's history, and {code.past.limit}"
        yield NotAssessed("renamed", reason)
        yield NotAssessed("commit", reason)
