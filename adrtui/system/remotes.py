"""Fetching from remotes, in ways that run no program that the repository names without trust."""

import os
import re

from adrtui.model.errors import GitFailed
from adrtui.system.files import is_within
from adrtui.system.git import Git
from adrtui.system.trust import UNTRUSTED, NamedCommand, Trust

FETCH_SECONDS = 3
CLAIMS, OWN_CLAIMS = "refs/adr/claims", "refs/adr/own-claims"
CLAIMING = NamedCommand("claim", ("git", "push", "REMOTE", f"{CLAIMS}/…"))
_NAMES_A_PROGRAM = (
    r"(?:core\.(?:sshcommand|gitproxy|askpass|alternaterefscommand)|credential\.(?:.*\.)?helper|protocol\.(?:ext\.)?allow"
    r"|remote\..*\.(?:uploadpack|receivepack|vcs)|gpg\.(?:.*\.)?program)=.+"
)
_FETCH = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head")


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


def distrust(trust: Trust, git: Git) -> str:
    """Why git may not be asked to reach a remote, or nothing."""
    untrusted = (each for each in transport_commands(git) if not trust.allows(each))
    return next((f"the git setting {each.command_line} {UNTRUSTED}" for each in untrusted), "")


def fetch(trust: Trust, git: Git, remote: str, *refspecs: str, seconds: float = FETCH_SECONDS) -> str:
    """Returns why it failed, or nothing."""
    if cause := distrust(trust, git):
        return cause
    done = git.run(*_FETCH, remote, *refspecs, timeout=seconds)
    # Another adr in this clone may be moving the same refs, which then end up as we wanted them.
    return "" if done.code == 0 or "cannot lock ref" in done.errors else done.cause


def fetch_all(trust: Trust, git: Git) -> list[str]:
    """Fetch every branch and claim of every remote at once. Returns a warning for each that fails."""
    try:
        remotes = git.remotes()
    except GitFailed as failure:
        return [f"Nothing was fetched: {failure}"]
    if not remotes:
        return []
    from concurrent.futures import ThreadPoolExecutor

    def attempt(remote: str) -> str:
        cause = fetch(trust, git, remote, f"+refs/heads/*:refs/remotes/{remote}/*", f"+{CLAIMS}/*:{CLAIMS}/*")
        return cause and f"Could not fetch {remote} ({cause}); numbers taken there since the last fetch are not seen."

    with ThreadPoolExecutor(len(remotes)) as pool:
        return [warning for warning in pool.map(attempt, remotes) if warning]
