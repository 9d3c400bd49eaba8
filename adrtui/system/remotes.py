"""What it takes to reach a remote without running a program that the repository names and nobody has trusted."""

import os
import re

from adrtui.system.files import is_within
from adrtui.system.git import Git
from adrtui.system.trust import UNTRUSTED, NamedCommand, Trust

CLAIMS = "refs/adr/claims"
CLAIMING = NamedCommand("claim", ("git", "push", "REMOTE", f"{CLAIMS}/…"))
_NAMES_A_PROGRAM = (
    r"(?:core\.(?:sshcommand|gitproxy|askpass|alternaterefscommand)|credential\.(?:.*\.)?helper|protocol\.(?:ext\.)?allow"
    r"|remote\..*\.(?:uploadpack|receivepack|vcs)|gpg\.(?:.*\.)?program)=.+"
)


def flat_name(path: str) -> str:
    """A log's folder, or a remote, as one component of a ref's or a file's name."""
    joined = os.fsencode(path).replace(b"/", b"-")
    return re.sub(rb"[^A-Za-z0-9-]", lambda found: b"_%02x" % found[0][0], joined).decode()


def transport_commands(git: Git) -> list[NamedCommand]:
    """Programs that the repository's own git config would run on a fetch or a push."""
    rows = git.paths("config", "--list", "--show-scope", "-z")
    local = [
        setting.replace("\n", "=", 1)
        for scope, setting in zip(rows[::2], rows[1::2], strict=False)
        if scope in ("local", "worktree")
    ]
    if any(each.startswith("url.") for each in local):
        # Such a setting rewrites addresses, so what counts is where each remote then leads.
        listed = re.findall(r"(?m)^([^\t\n]++)\t([^\n]{1,4096}?) \((?:fetch|push)\)", git.text("remote", "--verbose"))
        local = list(dict.fromkeys([*local, *(f"remote.{name}.url={url}" for name, url in listed)]))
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
