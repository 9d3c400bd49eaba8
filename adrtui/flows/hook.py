"""Installing the pre-commit hook."""

import os
import shlex
import sys

from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.planner import Planner
from adrtui.flows.questions import approved
from adrtui.model.errors import AlreadyExists, GitFailed, Unsupported
from adrtui.model.messages import Message
from adrtui.repository.repository import Repository
from adrtui.writing.writer import work_tree_of

_CHECK = "check --staged"


def with_hooks(repository: Repository) -> Repository:
    """The repository with its pre-commit hook within reach, which no other command has."""
    try:
        hook = repository.tree.git.hook("pre-commit")
    except GitFailed:
        return repository  # An undo of anything else needs no git.
    tree = work_tree_of(repository)
    return Repository(tree.granting(os.path.realpath(hook)) if hook else tree, repository.settings)


def install_hook(repository: Repository) -> Flow:
    if not (hook := repository.tree.git.hook("pre-commit")):
        raise Unsupported("A hook needs a git repository. Run `git init` first.")
    path = repository.tree.relative(hook)
    if os.path.lexists(hook):
        if _CHECK in repository.tree.read_or_empty(path):
            return Outcome(
                path=path, report=(Message("{path:path} already runs `adr {check}`.", path=path, check=_CHECK),)
            )
        raise AlreadyExists(
            Message(
                "{path:path} is somebody's hook, and adr never replaces one. Add this line to it: "
                "adr {check} || exit 1",
                path=path,
                check=_CHECK,
            )
        )
    # A hook that may be committed must not name this machine's adr.
    script = f"#!/bin/sh\nexec adr {_CHECK}\n"
    if ".git" in hook.split(os.sep):
        this_adr = shlex.quote(os.path.abspath(sys.argv[0]))
        script = f'#!/bin/sh\nadr=adr\ncommand -v adr >/dev/null || adr={this_adr}\nexec "$adr" {_CHECK}\n'
    planner = Planner(repository, "Install the hook")
    planner.create(path, script, mode=0o755)
    if not (yield from approved(planner, Message("Install {path:path}?", path=path))):
        return DECLINED
    return Outcome(path=path, report=("Commits are now checked for duplicate numbers and wrong headings.",))
