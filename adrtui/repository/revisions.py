"""What a ref such as `origin/main` stands for now, on the remote or as far as it was last fetched."""

import re
from collections.abc import Collection
from contextlib import suppress

from adrtui.model.errors import GitFailed
from adrtui.repository.repository import Repository
from adrtui.system.fetched import Fetched
from adrtui.system.fetching import Remote
from adrtui.system.git import MAIN_BRANCHES, Git

_REVISION = r"(?s)(?:(?:refs/)?remotes/)?(?P<name>[^~^]*+)(?P<steps>.*)"
"""As in `origin/main` and `refs/remotes/origin/main~2`."""


def find_revision(repository: Repository, ref: str, offline: bool) -> tuple[Remote | None, str]:
    """The remote that was reached, if `ref` is a branch of one, and the revision that `ref` now stands for."""
    git = repository.tree.git
    if re.search(r"(?i)@\{(?:u|upstream|push)\}$", ref):
        ref = git.text("rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", ref)
    named, steps = re.findall(_REVISION, ref)[0]
    names = [each for each in git.remotes() if f"{named}/".startswith(f"{each}/")]
    if not names or "@{" in named or (named in names and git.commit(f"refs/heads/{named}")):
        return None, ref
    name = max(names, key=len)
    branch = "HEAD" if named == name else named[len(name) + 1 :]
    if offline:
        return None, _newest_known(git, name, branch, ref.removesuffix(steps)) + steps
    try:
        remote = Remote(repository.trust, git, name, repository.config.timeout)
        branches = remote.look(branches_only=branch != "HEAD").branches
        if tip := branches.get(branch):
            remote.fetch([tip])
    except GitFailed as failure:
        raise not_fetched(ref, failure) from None
    if not tip:
        hint = f" Did you mean {name}/{meant}?" if (meant := _likely_meant(branch, branches)) else ""
        raise GitFailed(f"Could not fetch {ref}, since {name} has no branch “{branch}”. Nothing was compared.{hint}")
    seen = remote.fetched.seen(name)
    with suppress(OSError):  # It only serves a later --offline.
        remote.fetched.remember(name, seen._replace(branches=seen.branches | {branch: tip}))
    return remote, tip + steps


def _likely_meant(branch: str, branches: Collection[str]) -> str:
    """The main branch under another of its usual names, or else one that is spelled alike."""
    from difflib import get_close_matches

    usual = [each for each in MAIN_BRANCHES if each in branches] if branch in MAIN_BRANCHES else []
    return next(iter(usual or get_close_matches(branch, branches, n=1, cutoff=0.75)), "")


def _newest_known(git: Git, remote: str, branch: str, ref: str) -> str:
    """Offline, the user's own ref counts, unless adr has fetched the branch further."""
    fetched = Fetched(git)
    tip = fetched.seen(remote).branches.get(branch)
    if not tip or not fetched.git.commit(tip):
        return ref
    own = git.commit(ref)
    return tip if not own or fetched.git.text("merge-base", own, tip, may_be_none=True) == own else ref


def not_fetched(ref: str, failure: GitFailed) -> GitFailed:
    return GitFailed(
        f"Could not fetch {ref} ({failure}), so nothing was compared. `check --offline` uses what was fetched before."
    )
