"""Fetching from remotes, and claiming a number on one."""

import os
import re
from typing import TYPE_CHECKING

from adrtui.model.errors import GitFailed, Stale
from adrtui.system.files import is_within
from adrtui.system.git import QUIET, SAFE, Git
from adrtui.system.trust import UNTRUSTED, NamedCommand, is_trusted
from adrtui.system.user_dirs import git_root

if TYPE_CHECKING:
    from adrtui.repository.repository import Repository

FETCH_SECONDS = 3
CLAIMS, OWN_CLAIMS = "refs/adr/claims", "refs/adr/own-claims"
CLAIMING = NamedCommand("claim", ("git", "push", "REMOTE", f"{CLAIMS}/…"))
_NAMES_A_PROGRAM = (
    r"(?:core\.(?:sshcommand|gitproxy|askpass|alternaterefscommand)|credential\.(?:.*\.)?helper|protocol\.(?:ext\.)?allow"
    r"|remote\..*\.(?:uploadpack|receivepack|vcs)|gpg\.(?:.*\.)?program)=.+"
)
_FETCH = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head")


def git_of(repository: "Repository", folder: str) -> tuple[Git, str]:
    """The repository that holds a log, and the log's path in it. A log can be a worktree of its own."""
    absolute = repository.files.absolute(folder)
    root = git_root(absolute) or repository.root
    return Git(root), os.path.relpath(absolute, root).replace(os.sep, "/")


def claims_of(folder: str) -> str:
    """A log's folder as one component of a ref name."""
    return re.sub(
        rb"[^A-Za-z0-9-]", lambda found: b"_%02x" % found[0][0], os.fsencode(folder).replace(b"/", b"-")
    ).decode()


def transport_commands(git: Git) -> list[NamedCommand]:
    """Programs that the repository's own git config would run on a fetch or a push."""
    rows = git.paths("config", "--list", "--show-scope", "-z")
    local = (
        setting.replace("\n", "=", 1)
        for scope, setting in zip(rows[::2], rows[1::2], strict=False)
        if scope in ("local", "worktree")
    )
    return [
        NamedCommand("git config", (each,))
        for each in local
        if re.fullmatch(_NAMES_A_PROGRAM, each, re.DOTALL) or _is_an_inner_remote(git, each)
    ]


def _is_an_inner_remote(git: Git, setting: str) -> bool:
    """A remote inside the work tree came with it, and so did the hooks that a push to it runs."""
    found = re.fullmatch(r"remote\..*\.(?:push)?url=(?:file://)?([^:]*)", setting)
    return bool(found and is_within(os.path.realpath(os.path.join(git.root, found[1])), git.root))


def _distrust(repository: "Repository", git: Git) -> str:
    untrusted = (each for each in transport_commands(git) if not is_trusted(repository, each))
    return next((f"the git setting {each.command_line} {UNTRUSTED}" for each in untrusted), "")


def fetch(repository: "Repository", git: Git, remote: str, *refspecs: str, seconds: float = FETCH_SECONDS) -> str:
    """Returns why it failed, or nothing."""
    if cause := _distrust(repository, git):
        return cause
    done = git.run(*_FETCH, remote, *refspecs, timeout=seconds)
    # Another adr in this clone may be moving the same refs, which then end up as we wanted them.
    return "" if done.code == 0 or "cannot lock ref" in done.errors else done.cause


def fetch_all(repository: "Repository", folder: str) -> list[str]:
    """Fetch every branch and claim of every remote at once. Returns a warning for each that fails."""
    git, _ = git_of(repository, folder)
    if not (remotes := git.remotes()):
        return []
    from concurrent.futures import ThreadPoolExecutor

    def attempt(remote: str) -> str:
        cause = fetch(repository, git, remote, f"+refs/heads/*:refs/remotes/{remote}/*", f"+{CLAIMS}/*:{CLAIMS}/*")
        return cause and f"Could not fetch {remote} ({cause}); numbers taken there since the last fetch are not seen."

    with ThreadPoolExecutor(len(remotes)) as pool:
        return [warning for warning in pool.map(attempt, remotes) if warning]


def claim(repository: "Repository", folder: str, number: int) -> None:
    """Create the number's ref on the remote. Raises Stale if somebody else was first."""
    git, inside = git_of(repository, folder)
    remotes = git.remotes()
    remote = repository.config["remote"] or ("origin" if "origin" in remotes else next(iter(remotes), ""))
    if remote not in remotes:
        raise GitFailed(f"There is no git remote {remote} to claim a number on. Add one, or go on without --claim.")
    name = f"{claims_of(inside)}/{number}"
    if git.commit(f"{OWN_CLAIMS}/{name}"):
        return
    cause = _distrust(repository, git) or _push_claim(git, remote, name)
    if not cause:
        return
    fetch(repository, git, remote, f"+{CLAIMS}/*:{CLAIMS}/*", seconds=20)
    if git.commit(f"{CLAIMS}/{name}"):
        raise Stale(f"Somebody else claimed number {number} first.")
    raise GitFailed(
        f"Could not claim number {number} on {remote}: {cause}. Nothing was written; try again or drop --claim."
    )


def _push_claim(git: Git, remote: str, name: str) -> str:
    os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")
    from git import Git as GitPython
    from git import GitError

    runner = GitPython(git.root)
    runner.update_environment(**QUIET)

    def call(*arguments: str) -> str:
        return str(runner.execute(["git", *SAFE, *arguments], kill_after_timeout=30, start_new_session=True))

    anonymous = () if git.text("config", "user.email") else ("-c", "user.name=adr", "-c", "user.email=adr@localhost")
    try:
        # Pushing the same object twice succeeds, so every claim needs an object of its own.
        tree = call("hash-object", "-w", "-t", "tree", os.devnull)
        commit = call(
            *anonymous, "commit-tree", "--no-gpg-sign", tree, "-m", f"adr claim, format 1: {name} {os.urandom(8).hex()}"
        )
        call(
            "push",
            "--quiet",
            "--no-verify",
            "--no-follow-tags",
            f"--force-with-lease={CLAIMS}/{name}:",
            remote,
            f"{commit}:{CLAIMS}/{name}",
        )
        for refs in (CLAIMS, OWN_CLAIMS):
            call("update-ref", f"{refs}/{name}", commit)
    except GitError as error:
        return " ".join(str(getattr(error, "stderr", error)).replace("stderr:", "").split())[:300]
    return ""
