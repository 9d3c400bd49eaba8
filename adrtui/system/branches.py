"""The branches and claims that a clone knows of, from its own refs and from what adr has fetched."""

from typing import NamedTuple

from adrtui.system.fetched import Fetched
from adrtui.system.git import Git
from adrtui.system.own_claims import OWN_CLAIM_REFS, own_claims
from adrtui.system.remotes import CLAIMS, flat_name


class OtherBranches(NamedTuple):
    git: Git
    """It can read all of them."""
    names_by_tip: dict[str, str]
    default_tips: set[str]
    """Those of the remotes' default branches."""
    claims: list[str]
    """The numbers that are claimed in one log, as they are written in the claims' names."""
    own_claims: list[str]
    complaint: str
    """What git said of refs that it could not read."""


def other_branches(git: Git, log: str) -> OtherBranches:
    claimed, claimed_here = (f"{prefix}/{flat_name(log)}/" for prefix in (CLAIMS, OWN_CLAIM_REFS))
    refs, complaint = git.refs("refs/heads", "refs/remotes", claimed, claimed_here)
    branches = [(ref.split("/", 2)[2], tip) for ref, tip in refs.items() if not ref.startswith("refs/adr/")]
    claims = list(refs)
    fetched = Fetched(git)
    for remote in git.remotes() if fetched.exists else ():
        seen = fetched.seen(remote)
        # A tip that the user had fetched may be gone, with its branch, after their `git gc`.
        there = set(fetched.git.existing(set(seen.branches.values())))
        branches += [(f"{remote}/{name}", tip) for name, tip in seen.branches.items() if tip in there]
        claims += seen.claims
    names_by_tip: dict[str, str] = {}
    for name, tip in sorted(branches, key=lambda branch: branch[0].endswith("/HEAD")):
        names_by_tip.setdefault(tip, name)
    return OtherBranches(
        git=fetched.git,
        names_by_tip=names_by_tip,
        default_tips={tip for name, tip in branches if name.endswith("/HEAD")},
        claims=_under(claimed, claims),
        own_claims=[*_under(claimed_here, claims), *own_claims(git, log)],
        complaint=complaint,
    )


def _under(prefix: str, refs: list[str]) -> list[str]:
    return [ref.removeprefix(prefix) for ref in refs if ref.startswith(prefix)]
