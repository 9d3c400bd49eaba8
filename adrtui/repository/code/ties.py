"""The ties of a file to decisions, and of a decision to files."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from adrtui.formats.citations import is_a_page
from adrtui.model.code import Kind, Mention, Pattern, Reach, Scope, Tie
from adrtui.model.messages import Message, Words
from adrtui.model.record import Record
from adrtui.repository.code.citing import UNREADABLE, Cited, Citing, Searched
from adrtui.repository.code.naming import Naming, by_name, class_in, namespace_and_class
from adrtui.repository.code.past import Departure, Past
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
        projects = Projects(repository.tree)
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

    @property
    def not_searched(self) -> Words:
        """What a search for citations should have looked in and could not, if anything."""
        unread = [path for path, why in self.searched.passed_over.items() if why == UNREADABLE]
        if unread and not self._repository.tree.not_searched:
            return Message("{paths:paths} cannot be read", paths=tuple(unread[:5]))
        return self._repository.tree.not_searched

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
        scopes = filter(None, (reach.scope, reach.confirmed))
        found = (each for scope in scopes for each in covered(scope, self.naming.files).items())
        ties = (Tie("glob", record, path, pattern.line, pattern.glob) for path, pattern in found)
        return [*self.named_by(record, reach), *(each for each in ties if not self.naming.is_of_the_log(each.file))]

    def named_by(self, record: Record, reach: Reach) -> list[Tie]:
        """The same without its scope and its Confirmation, which may cover very many files."""
        ties = self._mentioned(record, reach, reach.mentions, self.naming.files) if reach.mentions else ()
        return [each for each in ties if not self.naming.is_of_the_log(each.file)]

    def classes_of(self, record: Record, reach: Reach) -> Iterator[Tie]:
        """The files that are named after a class that the record names."""
        for name, line in reach.classes:
            yield from (Tie("class", record, path, line, name) for path in self.naming.files_of_class(name))

    def class_ties(self, paths: Collection[str]) -> Iterator[Tie]:
        """The records that name the class of one of these files."""
        wanted, reaches = set(map(class_in, paths)), self._repository.reaches
        for record in self._repository.log.records:
            if any(namespace_and_class(name)[1] in wanted for name, _ in reaches[record.path].classes):
                yield from (each for each in self.classes_of(record, reaches[record.path]) if each.file in paths)

    @cached_property
    def scopes(self) -> dict[Scope, list[tuple[Record, Scope]]]:
        """Many records have the same globs, which are then matched once. The keys have no line numbers."""
        found, reaches = defaultdict(list), self._repository.reaches
        for record in self._repository.log.records:
            for scope in filter(None, (reaches[record.path].scope, reaches[record.path].confirmed)):
                found[tuple(Pattern(each.glob, 0, each.excludes) for each in scope)].append((record, scope))
        return dict(found)

    def scope_ties(self, paths: Sequence[str], as_folder: str = "") -> Iterator[Tie]:
        """The scopes that cover these sorted paths. `as_folder` counts a glob's files together, under that name."""
        for globs, owners in self.scopes.items():
            matches = covered(globs, paths).items()
            counts = Counter((as_folder or path, pattern.glob) for path, pattern in matches)
            for record, scope in owners if counts else ():
                lines = {each.glob: each.line for each in scope}
                for (path, glob), count in counts.items():
                    yield Tie("glob", record, path, lines[glob], glob, file_count=count)

    def mention_ties(self, paths: Collection[str], folders: Collection[str]) -> Iterator[Tie]:
        """What the records' texts say of these paths, which need not exist, and of these folders."""
        in_order = sorted(paths)
        wanted = {*paths, *folders}
        earlier = (old for old, departure in self.past.departures.items() if departure.now in wanted)
        names = {
            "*",
            *(path.rpartition("/")[2] for path in wanted),
            *(name for old in earlier for name in old.split("/")),
        }
        reaches = self._repository.reaches
        for record in self._repository.log.records:
            reach = reaches[record.path]
            if mentions := [each for each in reach.mentions if each.name in names]:
                ties = self._mentioned(record, reach, mentions, in_order, wanted)
                yield from (each for each in ties if each.file in wanted)

    def _mentioned(
        self,
        record: Record,
        reach: Reach,
        mentions: Sequence[Mention],
        files: Sequence[str],
        asked: Collection[str] = (),
    ) -> Iterator[Tie]:
        for mention in mentions:
            if mention.name == "*":
                found = self._by_a_pattern(record, mention, files)
            else:
                found = list(self._by_a_path(record, mention, reach, asked))
            yield from (Tie(kind, record, path, mention.line, mention.written) for kind, path in found)

    def _by_a_path(
        self, record: Record, mention: Mention, reach: Reach, asked: Collection[str]
    ) -> Iterator[tuple[Kind, str]]:
        naming = self.naming
        if mention.form == "fence" and "/" not in mention.path:
            return
        path = naming.meant(record, mention, reach.mentions)
        if path and naming.is_of_the_log(path):
            return
        if path and not naming.is_file(path):
            yield "folder", path
            return
        if mention.form == "title":
            return
        old, departure = self.departure_of(record, mention)
        # A file that is ignored, deleted or yet to be written is in no listing.
        unlisted = (each for each in (*naming.spellings(record, mention), old) if not naming.is_file(each))
        if named := path or next((each for each in unlisted if each in asked), None):
            yield "named", named
        if not departure or departure.now in (old, named) or naming.is_of_the_log(departure.now):
            return
        # Where a new file has taken the old path, the record means the one that it knew.
        if path and (path != old or not self.past.was_named_before(departure, record, mention.written)):
            return
        if naming.is_file(departure.now) or (departure.now in asked and old in self.past.departures):
            yield "renamed", departure.now
        elif departure.deleted_in is None and mention.form != "fence" and naming.files_under(departure.now):
            yield "folder", departure.now

    def departure_of(self, record: Record, mention: Mention) -> tuple[str, Departure | None]:
        """The path of the past that a mention means, if any, and what became of the file or folder there."""
        for path in self.naming.spellings(record, mention):
            if departure := self.past.departures.get(path) or self.past.of_folder(path):
                return path, departure
        if mention.name in self._departed_by_name and not self.naming.has_name(mention.name):
            old = self.naming.only_one(record, mention, self._departed_by_name) or ""
            return old, self.past.departures.get(old)
        return "", None

    @cached_property
    def _departed_by_name(self) -> dict[str, list[str]]:
        return by_name(self.past.departures)

    def _by_a_pattern(self, record: Record, mention: Mention, files: Sequence[str]) -> list[tuple[Kind, str]]:
        """In prose, `api/*.proto` picks out some files, while `api/**` only names a folder."""
        if mention.form == "fence":
            return []
        for glob in self.naming.spellings(record, mention):
            folder = fixed_start(glob).rpartition("/")[0]
            # With no fixed folder, `shop-*/deploy.yml` still picks out some files, while `*/deploy.yml` does not.
            is_narrow = len(fixed_start(glob)) > 2 and "/" in glob and "*" not in glob.rpartition("/")[2]
            if not (self.naming.files_under(folder) if folder else is_narrow and "**" not in glob):
                continue
            if "**" in glob or glob.endswith("/*"):
                return [("folder", folder)]
            folders = self._folders_matching(glob)
            kind: Kind = "glob" if "*" in glob else "named"
            return [
                ("folder" if path in folders else kind, path) for path in sorted({*matching(glob, files), *folders})
            ]
        return []

    def _folders_matching(self, glob: str) -> set[str]:
        """`services/mail*` names the folders that start so, as well as the files."""
        depth = glob.count("/") + 1
        inside = matching(f"{glob}/**/*", self.naming.files) if glob.endswith("*") else []
        return {"/".join(each.split("/")[:depth]) for each in inside}

    def close_parents(self, path: str) -> list[str]:
        """The folders around a path that are small enough for a word about them to be a word about it."""
        return list(filter(self.is_small, nearest_parents(path)))

    def is_small(self, folder: str) -> bool:
        return len(self.naming.files_under(folder)) <= max(_SMALL_FOLDER, len(self.naming.files) // _LARGE_SHARE)

    def commit_ties(self, paths: Collection[str]) -> Iterator[Tie]:
        """The small commits that changed one of these files while they added or cited a record."""
        by_file: dict[str, list[tuple[Tie, bool]]] = defaultdict(list)
        for commit in self.past.small_commits:
            # Pages change with nearly every record, to tell of it.
            if not (files := [path for path in commit.files if path in paths and not is_a_page(path)]):
                continue
            added = {record for page in commit.added_pages if (record := self._repository.log.by_path.get(page))}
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


def parents_of(path: str) -> list[str]:
    """The folders around a path, the innermost first and without the root."""
    parts = path.strip("/").split("/")
    return ["/".join(parts[:count]) for count in range(len(parts) - 1, 0, -1)]


def nearest_parents(path: str) -> list[str]:
    """Those that may be close to it."""
    return parents_of(path)[:_CLOSE]


def cited_ties(cited: Iterable[Cited]) -> Iterator[Tie]:
    for file, citation, records in cited:
        yield from (Tie("cited", record, file, citation.line, citation.text) for record in records)
