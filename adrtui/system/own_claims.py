"""The numbers that were claimed from this clone, each as an empty file in the git folder."""

import os

from adrtui.system.files import store, without_links
from adrtui.system.git import Git
from adrtui.system.remotes import flat_name

OWN_CLAIM_REFS = "refs/adr/own-claims"
"""Version 0.1.0 kept them as refs, which are still read."""


def own_claims(git: Git, log: str) -> list[str]:
    """The numbers, as they are written in the claims' names."""
    folder = _folder(git, log)
    return os.listdir(folder) if os.path.isdir(folder) else []


def remember_claim(git: Git, log: str, number: int) -> None:
    store(os.path.join(_folder(git, log), str(number)), b"")


def _folder(git: Git, log: str) -> str:
    return without_links(os.path.join(git.shared_folder, "adr", "claims", flat_name(log)))
