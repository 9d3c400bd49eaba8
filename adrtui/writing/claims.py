"""Reserving a number by creating a ref on the remote."""

import os
from contextlib import nullcontext, suppress

from adrtui.model.errors import GitFailed, Stale
from adrtui.repository.repository import Repository
from adrtui.system.fetching import Remote
from adrtui.system.git import Git, git_of
from adrtui.system.gitpython import run_with_gitpython
from adrtui.system.own_claims import remember_claim
from adrtui.system.remotes import CLAIMS, flat_name

_SECONDS = 30
_PUSH = ("push", "--porcelain", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no")


def claim(repository: Repository, folder: str, number: int) -> None:
    """Create the number's ref on the remote. Raises Stale if somebody else was first."""
    if repository.numbers(folder).is_own_claim(number):
        return
    git, log = git_of(repository.tree.git, folder)
    remotes = git.remotes()
    name = repository.config.remote or ("origin" if "origin" in remotes else next(iter(remotes), ""))
    if name not in remotes:
        raise GitFailed(f"There is no git remote {name} to claim a number on. Add one, or go on without --claim.")
    ref = f"{CLAIMS}/{flat_name(log)}/{number}"
    try:
        remote = Remote(repository.trust, git, name, _SECONDS)
        refusal = _push(git, remote, ref)
    except GitFailed as failure:
        raise _not_claimed(number, name, str(failure), "try again or drop --claim") from None
    if refusal is None:
        remember_claim(git, log, number)
    elif _is_taken(remote, ref):
        raise Stale(f"Somebody else claimed number {number} first.")
    elif "remote rejected" in refusal:
        raise _not_claimed(
            number, name, refusal, "some hosts take only branches and tags, and there you must drop --claim"
        )
    else:
        raise _not_claimed(number, name, refusal, "try again or drop --claim")


def _push(git: Git, remote: Remote, ref: str) -> str | None:
    """Returns why the remote did not take it, or None if it did."""
    anonymous = () if git.setting("user.email") else ("-c", "user.name=adr", "-c", "user.email=adr@localhost")
    # Where the user's refspecs take claims in, the push makes a local ref too, and its commit must then stay.
    refspecs = git.setting(f"remote.{remote.name}.fetch")
    is_tracked = any(each.lstrip("+").startswith(("refs/*", "refs/adr")) for each in refspecs)
    with nullcontext(git) if is_tracked else remote.fetched.scratch() as writing:
        # Pushing the same object twice succeeds, so every claim needs an object of its own.
        message = f"adr claim, format 1: {ref.removeprefix(f'{CLAIMS}/')} {os.urandom(8).hex()}"
        tree = writing.text("hash-object", "-w", "-t", "tree", "--stdin")
        commit = run_with_gitpython(writing, *anonymous, "commit-tree", "--no-gpg-sign", tree, "-m", message)
        pushing = ("-c", f"remote.{remote.name}.mirror=false", *_PUSH, f"--force-with-lease={ref}:")
        done = writing.run(*pushing, remote.name, f"{commit}:{ref}", timeout=_SECONDS)
    if done.code == 0 or remote.has(ref, commit):  # The connection may have broken after the push went through.
        return None
    verdicts = [row for row in done.output.decode(errors="replace").splitlines() if row.startswith("!")]
    return verdicts[0].rpartition("\t")[2] if verdicts else done.cause


def _is_taken(remote: Remote, ref: str) -> bool:
    """The remote's claims are remembered too, so that the next plan passes over all of them."""
    with suppress(GitFailed):
        claims = remote.look().claims
        remote.fetched.remember(remote.name, remote.fetched.seen(remote.name)._replace(claims=claims))
        return ref in claims
    return False


def _not_claimed(number: int, remote: str, cause: str, advice: str) -> GitFailed:
    return GitFailed(
        f"Could not claim number {number} on {remote}: {cause.rstrip('.')}. Nothing was written; {advice}."
    )
