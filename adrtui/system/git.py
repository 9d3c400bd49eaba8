"""Asking git about a repository, in ways that run nothing the repository configures.

Short questions call it directly, since importing GitPython takes longer than most commands do in all.
"""

import os
import re
from collections.abc import Iterator, Mapping, Sequence

from adrtui.model.errors import GitFailed, Unsupported
from adrtui.system.files import is_within, slashed_relative
from adrtui.system.git_dirs import git_root
from adrtui.system.processes import Finished, run

# No fsmonitor, hooks or upkeep. `git status` and `git diff` are avoided altogether, since they run clean filters.
SAFE = (
    "-c",
    "core.fsmonitor=false",
    "-c",
    f"core.hooksPath={os.devnull}",
    "-c",
    "gc.auto=0",
    "-c",
    "maintenance.auto=false",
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

_SHA1_ENTRY = re.compile(rb"(?s)(\d{5,6}) ([^\0]{1,4096}+)\0(.{20})")
_SHA256_ENTRY = re.compile(rb"(?s)(\d{5,6}) ([^\0]{1,4096}+)\0(.{32})")


class Git:
    """Outside a git repository every question has an empty answer. Inside one, a failure raises GitFailed."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.present = os.path.exists(os.path.join(root, ".git"))

    def run(
        self, *arguments: str, stdin: bytes = b"", timeout: float = 60, environment: Mapping[str, str] = {}
    ) -> Finished:
        if not self.present:
            return Finished(None, b"", "this is not a git repository")
        return run(["git", *SAFE, *arguments], self.root, timeout, stdin, {**QUIET, **environment})

    def ask(self, *arguments: str, stdin: bytes = b"") -> bytes:
        """The output of a local question. A partial clone must not go to the network to answer it."""
        if not self.present:
            return b""
        done = self.run(*LOCAL_ONLY, *arguments, stdin=stdin, environment=NO_TRANSPORT)
        # Git says "there is none" by exiting 1 in silence.
        if done.code == 0 or (done.code == 1 and not done.errors.strip()):
            return done.output
        raise GitFailed(f"git failed: {done.cause.rstrip('.')}.")

    def require(self, purpose: str) -> None:
        """Refuse what cannot be done outside a git repository."""
        if not self.present:
            raise Unsupported(f"{purpose} needs a git repository, and there is none here.")

    def text(self, *arguments: str) -> str:
        return os.fsdecode(self.ask(*arguments)).strip()

    def paths(self, *arguments: str) -> list[str]:
        return os.fsdecode(self.ask(*arguments)).split("\0")[:-1]

    def commit(self, ref: str) -> str:
        return self.text("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")

    def branch(self) -> str:
        return self.text("symbolic-ref", "--short", "--quiet", "HEAD") or self.text("rev-parse", "--short", "HEAD")

    def default_branch(self) -> str:
        named = self.text("symbolic-ref", "--short", "--quiet", "refs/remotes/origin/HEAD").partition("/")[2]
        return named or next((name for name in ("main", "master", "trunk") if self.commit(f"refs/heads/{name}")), "")

    def remotes(self) -> list[str]:
        return [name for name in self.text("remote").splitlines() if not name.startswith("-")]

    def worktrees(self) -> list[str]:
        return re.findall(r"(?m)^worktree (.*)", self.text("worktree", "list", "--porcelain"))

    def hook(self, name: str) -> str:
        """Where git looks for a hook. The last hooksPath listed is our own guard, so it does not count."""
        shared = self.text("rev-parse", "--git-common-dir")
        configured = self.paths("config", "-z", "--type=path", "--get-all", "core.hooksPath")[:-1]
        return shared and os.path.normpath(
            os.path.join(self.root, configured[-1] if configured else f"{shared}/hooks", name)
        )

    def not_ignored(self, paths: list[str]) -> list[str]:
        ignored = self.ask("check-ignore", "-z", "--stdin", stdin=os.fsencode("\0".join(paths)))
        return [path for path in paths if path not in os.fsdecode(ignored).split("\0")]

    def tree_entries(self, trees: Sequence[str]) -> Iterator[tuple[list[bytes], dict[str, str]]]:
        """For each tree object, all the names in it, and the ids of its folders by name."""
        for tree, data in zip(trees, self.objects(trees), strict=True):
            entries = (_SHA1_ENTRY if len(tree) == 40 else _SHA256_ENTRY).findall(data or b"")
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
        return committed is not None and committed.replace(b"\r\n", b"\n") != text.encode().replace(b"\r\n", b"\n")


def git_of(root: str, folder: str) -> tuple[Git, str]:
    """The git repository that holds a log, and the log's path in it. A log can be a worktree of its own."""
    absolute = os.path.normpath(os.path.join(root, folder))
    top = git_root(absolute)
    if not top or not is_within(top, root):
        top = root
    return Git(top), slashed_relative(absolute, top)
