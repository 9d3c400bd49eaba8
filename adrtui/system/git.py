"""Asking git about a repository, in ways that run nothing the repository configures.

Short questions call it directly, since importing GitPython takes longer than most commands do in all.
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from adrtui.model.errors import GitFailed, ObjectsMissing, Unsupported
from adrtui.system.files import is_within, slashed_relative
from adrtui.system.git_dirs import git_folders, git_root, inherited_variables
from adrtui.system.processes import Finished, run

# No fsmonitor, hooks or upkeep, and one encoding. `git status` and `git diff` are avoided: they run clean filters.
SAFE = (
    "-c",
    "core.fsmonitor=false",
    "-c",
    f"core.hooksPath={os.devnull}",
    "-c",
    "gc.auto=0",
    "-c",
    "maintenance.auto=false",
    "-c",
    "i18n.logOutputEncoding=UTF-8",
)
QUIET = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "GIT_OPTIONAL_LOCKS": "0",
    "LC_ALL": "C",
}
LOCAL_ONLY = ("-c", "protocol.allow=never")
NO_TRANSPORT = {"GIT_ALLOW_PROTOCOL": "none"}
MAIN_BRANCHES = ("main", "master", "trunk")
_INCOMPLETE = "git lacks some objects, as a partial clone does until they are fetched. In any other, run `git fsck`."

_SHA1_ENTRY = re.compile(rb"(?s)(\d{5,6}) ([^\0]{1,4096}+)\0(.{20})")
_SHA256_ENTRY = re.compile(rb"(?s)(\d{5,6}) ([^\0]{1,4096}+)\0(.{32})")


class Git:
    """Outside a git repository every question has an empty answer. Inside one, a failure raises GitFailed."""

    def __init__(self, root: str, variables: Mapping[str, str] = {}) -> None:
        self.root = root
        self.variables = variables
        self.present = "GIT_DIR" in variables or os.path.exists(os.path.join(root, ".git"))
        self.environment = {**QUIET, **inherited_variables(root), **variables}

    @cached_property
    def shared_folder(self) -> str:
        """The git folder that all worktrees share."""
        if folders := git_folders(self.root, self.variables.get("GIT_DIR", "")):
            return folders[1]
        return os.path.realpath(os.path.join(self.root, self.text("rev-parse", "--git-common-dir")))

    def run(
        self, *arguments: str, stdin: bytes = b"", timeout: float = 60, environment: Mapping[str, str] = {}
    ) -> Finished:
        if not self.present:
            return Finished(None, b"", "this is not a git repository")
        return run(["git", *SAFE, *arguments], self.root, timeout, stdin, {**self.environment, **environment})

    def ask(self, *arguments: str, stdin: bytes = b"", may_be_none: bool = False) -> bytes:
        """The output of a local question. A partial clone must not go to the network to answer it.

        `may_be_none` is for the few commands that say "there is none" by exiting 1 in silence.
        """
        if not self.present:
            return b""
        done = self.run(*LOCAL_ONLY, *arguments, stdin=stdin, environment=NO_TRANSPORT)
        if done.code == 0 or (may_be_none and done.code == 1 and not done.errors.strip()):
            return done.output
        raise _failure(done)

    def require(self, purpose: str) -> None:
        """Refuse what cannot be done outside a git repository."""
        if not self.present:
            raise Unsupported(f"{purpose} needs a git repository, and there is none here.")

    def text(self, *arguments: str, may_be_none: bool = False) -> str:
        return os.fsdecode(self.ask(*arguments, may_be_none=may_be_none)).strip()

    def paths(self, *arguments: str) -> list[str]:
        return os.fsdecode(self.ask(*arguments)).split("\0")[:-1]

    def lines_for(self, names: Iterable[str], *arguments: str) -> list[str]:
        """What a command prints when it is given names on stdin, one to a line."""
        asked = os.fsencode("".join(f"{name}\n" for name in names))
        return os.fsdecode(self.ask(*arguments, stdin=asked)).splitlines() if asked else []

    def commit(self, ref: str) -> str:
        """The id of the commit that a revision names, or nothing."""
        found = self.text("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}", may_be_none=True)
        return found if found.isalnum() else ""  # Git also answers for `^main` and for a range.

    def existing(self, commits: Iterable[str]) -> list[str]:
        """Those of these commits that the clone has, newest first."""
        return self.lines_for(commits, "rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin")

    def refs(self, *prefixes: str) -> tuple[dict[str, str], str]:
        """The id that each ref points at, and git's complaint about any that it passed over."""
        if not self.present:
            return {}, ""
        done = self.run("for-each-ref", "--format=%(objectname) %(refname)", *prefixes)
        if done.code != 0:
            raise _failure(done)
        rows = (row.split(" ", 1) for row in os.fsdecode(done.output).split("\n") if row)
        return {name: target for target, name in rows}, done.cause if "ignoring" in done.errors else ""

    def setting(self, name: str) -> list[str]:
        """Every value that git's config has for a name."""
        return self.text("config", "--get-all", name, may_be_none=True).splitlines()

    def _points_at(self, ref: str) -> str:
        return self.text("symbolic-ref", "--short", "--quiet", ref, may_be_none=True)

    def branch(self) -> str:
        return self._points_at("HEAD") or self.text("rev-parse", "--short", "HEAD")

    def default_branch(self) -> str:
        named = self._points_at("refs/remotes/origin/HEAD").partition("/")[2]
        return named or next((name for name in MAIN_BRANCHES if self.commit(f"refs/heads/{name}")), "")

    def remotes(self) -> list[str]:
        return [name for name in self.text("remote").splitlines() if not name.startswith("-")]

    def worktrees(self) -> list[str]:
        return re.findall(r"(?m)^worktree (.*)", self.text("worktree", "list", "--porcelain"))

    def not_ignored(self, paths: list[str]) -> list[str]:
        answer = self.ask("check-ignore", "-z", "--stdin", stdin=os.fsencode("\0".join(paths)), may_be_none=True)
        ignored = set(os.fsdecode(answer).split("\0"))
        return [path for path in paths if path not in ignored]

    def files_with(self, words: Sequence[str], where: str) -> list[str]:
        """The text files that hold any of these words. `where` is an option such as `--cached`, or a commit."""
        options = ("-I", "-l", "-z", "-F", "--no-color", "--no-textconv", "--no-recurse-submodules")
        patterns = (argument for word in words for argument in ("-e", word))
        found = self.ask("grep", *options, *patterns, where, "--", may_be_none=True)
        return sorted(set(os.fsdecode(found).split("\0")[:-1]))

    def attributes(self, names: Sequence[str], paths: Sequence[str]) -> list[tuple[str, str, str]]:
        """Each path with each name, and what `.gitattributes` says: `set`, `unset`, `unspecified` or a word."""
        asked = os.fsencode("\0".join(paths))
        fields = os.fsdecode(self.ask("check-attr", "-z", "--stdin", *names, stdin=asked) if paths else b"").split("\0")
        return list(zip(fields[:-1:3], fields[1::3], fields[2::3], strict=True))

    def entries_at(self, commits: Sequence[str], path: str) -> dict[str, tuple[str, str]]:
        """The kind and the id of what each commit has at a path. A commit that has nothing there is left out."""
        path = "" if path == "." else path
        names = [f"{commit}:{path}" for commit in commits]
        answers = (row.split() for row in self.lines_for(names, "cat-file", "--batch-check"))
        found = {commit: (row[1], row[0]) for commit, row in zip(commits, answers, strict=True) if row[-1] != "missing"}
        # Git gives the same answer where there is no such path and where it has lost an object on the way to it.
        if (without := [commit for commit in commits if commit not in found]) and self.missing(without, [path]):
            raise ObjectsMissing(_INCOMPLETE)
        return found

    def missing(self, commits: Collection[str], paths: Sequence[str], with_files: bool = False) -> list[str]:
        """The objects that the clone lacks, as far as can be seen, to list or also to read these paths."""

        def lacking(names: Iterable[str], *more: str) -> list[str]:
            listing = (
                "--literal-pathspecs",
                "rev-list",
                "--no-walk",
                "--objects",
                "--missing=print",
                "--quiet",
                "--stdin",
            )
            return [row[1:] for row in self.lines_for(names, *listing, *more) if row.startswith("?")]

        # Given a path and a commit, git would read the parent's folders too, so the commit's own are named instead.
        only_folders = () if with_files else ("--filter=blob:none",)
        tops = (f"{commit}^{{tree}}" for commit in commits)
        return lacking(commits, "--filter=combine:tree:1+blob:none") or lacking(
            tops, *only_folders, "--", *filter(None, paths)
        )

    def tree_entries(self, trees: Sequence[str]) -> Iterator[tuple[list[bytes], dict[str, str]]]:
        """For each tree object, all the names in it, and the ids of its folders by name."""
        for tree, data in zip(trees, self.objects(trees), strict=True):
            if data is None:
                raise ObjectsMissing(_INCOMPLETE)
            entries = (_SHA1_ENTRY if len(tree) == 40 else _SHA256_ENTRY).findall(data)
            folders = {os.fsdecode(name): child.hex() for mode, name, child in entries if mode == b"40000"}
            yield [name for _, name, _ in entries], folders

    def objects(self, names: Sequence[str]) -> Iterator[bytes | None]:
        """The content of each named object, from one process."""
        data = (
            self.ask("cat-file", "--batch", stdin=os.fsencode("".join(f"{name}\n" for name in names))) if names else b""
        )
        position = 0
        while position < len(data):
            end = data.index(b"\n", position)
            size = data[position:end].rpartition(b" ")[2]
            position = end + 1 + (int(size) + 1 if size.isdigit() else 0)
            yield data[end + 1 : position - 1] if size.isdigit() else None

    def has_uncommitted_changes(self, path: str, text: str) -> bool:
        committed = next(self.objects([f"HEAD:{path}"]), None)
        return committed is not None and not has_the_text(committed, text)


def has_the_text(blob: bytes, text: str) -> bool:
    """Git may have changed the ends of the lines."""
    return blob.replace(b"\r\n", b"\n") == text.encode().replace(b"\r\n", b"\n")


def _failure(done: Finished) -> GitFailed:
    if re.search(r"promisor remote|unable to read [0-9a-f]{40}", done.errors):
        return ObjectsMissing(_INCOMPLETE)
    advice = " If you trust it, add it to git's `safe.directory`." if "dubious ownership" in done.errors else ""
    return GitFailed(f"git failed: {done.cause.rstrip('.')}.{advice}")


def git_of(git: Git, folder: str) -> tuple[Git, str]:
    """The git repository that holds a log, and the log's path in it. A log can be a worktree of its own."""
    absolute = os.path.normpath(os.path.join(git.root, folder))
    top = git_root(absolute)
    if top and top != git.root and is_within(top, git.root):
        git = Git(top)
    return git, slashed_relative(absolute, git.root)
