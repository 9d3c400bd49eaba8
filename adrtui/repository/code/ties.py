"""The ties of a file to decisions, and of a decision to files."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from adrtui.formats.citations import is_a_page
from adrtui.model.code import Kind, Mention, Reach, Tie
from adrtui.model.record import Record
from adrtui.repository.code.citing import Cited, Citing, Searched
from adrtui.repository.code.naming import Naming, by_name
from adrtui.repository.code.past import Past
from adrtui.repository.code.places import Projects
from adrtui.repository.snapshot import Snapshot
from adrtui.rules.coverage import covered, fixed_start, matching

_CLOSE = 2
"""A parent folder is close if it is at most this many levels up, and is not a large part of the repository."""
_SMALL_FOLDER = 25
_LARGE_SHARE = 10
_MOST_RECORDS_IN_A_COMMIT = 2
_MOST_RECORDS_FOR_A_FILE = 3
"""A file that changes whenever a record is added, as a changelog does, is tied to none of them by that."""


class Code:
    """Each source of ties is read when it is first needed, so asking about one file never searches the rest."""

    def __init__(self, repository: Snapshot) -> None:
        self._repository = repository
        projects = Projects(repository.tree.git)
        self.naming = Naming(repository, projects)
        self._projects = projects

    @cached_property
    def citing(self) -> Citing:
        return Citing(self._repository, self.naming, self._projects)

    @cached_property
    def past(self) -> Past:
        return Past(self._repository)

    @cached_property
    def searched(self) -> Searched:
        """Every citation in the repository."""
        return self.citing.everywhere()

    @cached_property
    def _citations_of(self) -> dict[str, list[Tie]]:
        found = defaultdict(list)
        for tie in cited_ties(self.searched.cited):
            found[tie.record.path].append(tie)
        return dict(found)

    def citations_of(self, record: Record) -> list[Tie]:
        """The lines that cite a record."""
        return self._citations_of.get(record.path, [])

    def governed_by(self, record: Record) -> list[Tie]:
        """The files that a record names or covers, and the folders that it names."""
        reach = self._repository.reach_of(record)
        return self._in_the_tree(record, reach)

    def named_by(self, record: Record) -> list[Tie]:
        """The same without its scope and its Confirmation, which may cover very many files."""
        return self._in_the_tree(record, Reach(mentions=self._repository.reach_of(record).mentions))

    def _in_the_tree(self, record: Record, reach: Reach) -> list[Tie]:
        if not reach.mentions and not reach.scope and not reach.confirmed:
            return []
        ties = self._from_record(record, reach, reach.mentions, self.naming.files)
        return [each for each in ties if not self.naming.is_of_the_log(each.file)]

    def stated_ties(self, paths: Collection[str], folders: Collection[str] = ()) -> Iterator[Tie]:
        """What the records say of these paths, which need not exist, and of these folders."""
        in_order = sorted(paths)
        wanted = {*paths, *folders}
        earlier = (old for old, departure in self.past.departures.items() if departure.now in wanted)
        names = {"*", *(path.rpartition("/")[2] for path in (*wanted, *earlier))}
        reaches = self._repository.reaches
        for record in self._repository.log.records:
            reach = reaches[record.path]
            mentions = [each for each in reach.mentions if each.name in names]
            if mentions or reach.scope or reach.confirmed:
                ties = self._from_record(record, reach, mentions, in_order, wanted)
                yield from (each for each in ties if each.file in wanted)

    def _from_record(
        self,
        record: Record,
        reach: Reach,
        mentions: Sequence[Mention],
        files: Sequence[str],
        asked: Collection[str] = (),
    ) -> Iterator[Tie]:
        for scope in (reach.scope, reach.confirmed):
            for path, pattern in covered(scope, files).items():
                yield Tie("glob", record, path, pattern.line, pattern.glob)
        for mention in mentions:
            if mention.name == "*":
                found = self._by_a_pattern(record, mention, files)
            else:
                found = self._by_a_path(record, mention, reach, asked)
            yield from (Tie(kind, record, path, mention.line, mention.written) for kind, path in found)

    def _by_a_path(
        self, record: Record, mention: Mention, reach: Reach, asked: Collection[str]
    ) -> list[tuple[Kind, str]]:
        naming = self.naming
        if path := naming.meant(record, mention, reach.mentions):
            return [] if naming.is_of_the_log(path) else [("named" if naming.is_file(path) else "folder", path)]
        spellings = naming.spellings(record, mention)
        is_bare = "/" not in mention.path
        if is_bare and mention.form == "fence":
            return []
        # A file that is ignored, deleted or yet to be written is in no listing.
        found: list[tuple[Kind, str]] = [("named", path) for path in spellings if path in asked][:1]
        old = next((path for path in spellings if path in self.past.departures), None)
        if not old and not naming.has_name(mention.name):
            old = naming.only_one(record, mention, self._departed_by_name)
        if old and old in asked and not found:
            found.append(("named", old))
        if old and naming.is_file(now := self.past.departures[old].now) and not naming.is_of_the_log(now):
            found.append(("renamed", now))
        return found

    @cached_property
    def _departed_by_name(self) -> dict[str, list[str]]:
        return by_name(self.past.departures)

    def _by_a_pattern(self, record: Record, mention: Mention, files: Sequence[str]) -> list[tuple[Kind, str]]:
        """In prose, `api/*.proto` picks out some files, while `api/**` only names a folder."""
        if mention.form == "fence":
            return []
        for glob in self.naming.spellings(record, mention):
            folder = fixed_start(glob).rpartition("/")[0]
            if not folder or not self.naming.files_under(folder):
                continue
            if "**" in glob or glob.endswith("/*"):
                return [("folder", folder)]
            return [("glob" if "*" in glob else "named", path) for path in matching(glob, files)]
        return []

    def close_parents(self, path: str) -> list[str]:
        """The folders around a path that are small enough for a word about them to be a word about it."""
        most = max(_SMALL_FOLDER, len(self.naming.files) // _LARGE_SHARE)
        parents = []
        for level in range(_CLOSE):
            path = posixpath.dirname(path)
            if not path or (level and "/" not in path) or len(self.naming.files_under(path)) > most:
                break
            parents.append(path)
        return parents

    def commit_ties(self, paths: Collection[str]) -> Iterator[Tie]:
        """The small commits that changed one of these files while they added or cited a record."""
        by_file: dict[str, list[tuple[Tie, bool]]] = defaultdict(list)
        for commit in self.past.commits:
            # Pages change with nearly every record, to tell of it.
            if not (files := [path for path in commit.files if path in paths and not is_a_page(path)]):
                continue
            pages = map(self.past.path_now, commit.added_pages)
            added = {record for page in pages if (record := self._repository.log.by_path.get(page))}
            cited = {each.records[0] for each in self.citing.in_message(commit.message) if len(each.records) == 1}
            if len(added | cited) > _MOST_RECORDS_IN_A_COMMIT:
                continue
            subject = commit.message.partition("\n")[0]
            for record in sorted(added | cited, key=lambda each: each.path):
                for path in files:
                    by_file[path].append((Tie("commit", record, path, 0, subject, commit.id), record in added))
        for ties in by_file.values():
            is_housekeeping = sum(is_added for _, is_added in ties) > _MOST_RECORDS_FOR_A_FILE
            yield from (tie for tie, _ in ties if not is_housekeeping)


def cited_ties(cited: Iterable[Cited]) -> Iterator[Tie]:
    for file, citation, records in cited:
        yield from (Tie("cited", record, file, citation.line, citation.text) for record in records)
