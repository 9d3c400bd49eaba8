"""Asking git about a repository, in ways that run nothing the repository configures.

It is called directly: importing GitPython takes longer than most commands do in all.
"""

import os
import re
from collections.abc import Iterator, Mapping, Sequence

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


class Git:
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
        done = self.run(
            "-c", "protocol.allow=never", *arguments, stdin=stdin, environment={"GIT_ALLOW_PROTOCOL": "none"}
        )
        return done.output if done.code == 0 else b""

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

    def files_at(self, commit: str, folder: str) -> dict[str, str]:
        """Path to blob id."""
        rows = (
            row.split("\t", 1) for row in self.paths("--literal-pathspecs", "ls-tree", "-r", "-z", commit, "--", folder)
        )
        return {path: about.split()[2] for about, path in rows if about.split()[1] == "blob"}

    def staged_files(self, folder: str) -> dict[str, str]:
        rows = (
            row.split("\t", 1) for row in self.paths("--literal-pathspecs", "ls-files", "--stage", "-z", "--", folder)
        )
        return {path: about.split()[1] for about, path in rows}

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
