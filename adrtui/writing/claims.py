"""Reserving a number by creating a ref on the remote."""

import os
from functools import partial

from adrtui.model.errors import GitFailed, Stale
from adrtui.repository.repository import Repository
from adrtui.system.git import Git, git_of
from adrtui.system.gitpython import run_with_gitpython
from adrtui.system.remotes import CLAIMS, OWN_CLAIMS, claims_of, distrust, fetch


def claim(repository: Repository, folder: str, number: int) -> None:
    """Create the number's ref on the remote. Raises Stale if somebody else was first."""
    git, inside = git_of(repository.tree.git, folder)
    remotes = git.remotes()
    remote = repository.config.remote or ("origin" if "origin" in remotes else next(iter(remotes), ""))
    if remote not in remotes:
        raise GitFailed(f"There is no git remote {remote} to claim a number on. Add one, or go on without --claim.")
    name = f"{claims_of(inside)}/{number}"
    if git.commit(f"{OWN_CLAIMS}/{name}"):
        return
    cause = distrust(repository.trust, git) or _push_claim(git, remote, name)
    if not cause:
        return
    fetch(repository.trust, git, remote, f"+{CLAIMS}/*:{CLAIMS}/*", seconds=20)
    if git.commit(f"{CLAIMS}/{name}"):
        raise Stale(f"Somebody else claimed number {number} first.")
    raise GitFailed(
        f"Could not claim number {number} on {remote}: {cause}. Nothing was written; try again or drop --claim."
    )


def _push_claim(git: Git, remote: str, name: str) -> str:
    call = partial(run_with_gitpython, git)

    anonymous = () if git.setting("user.email") else ("-c", "user.name=adr", "-c", "user.email=adr@localhost")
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
    except GitFailed as failure:
        return str(failure)
    return ""
