"""Installing the pre-commit hook."""

import os
import shlex
import sys

from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.planner import Planner
from adrtui.flows.questions import approved
from adrtui.model.errors import Refused
from adrtui.repository.repository import Project
from adrtui.system.git import Git

_CHECK = "check --staged"


def with_hooks(project: Project) -> Project:
    """The project with its pre-commit hook within reach, which no other command has."""
    hook = Git(project.root).hook("pre-commit")
    return Project(project.request._replace(granted=(os.path.realpath(hook),))) if hook else project


def install_hook(project: Project) -> Flow:
    if not (hook := Git(project.root).hook("pre-commit")):
        raise Refused("A hook needs a git repository. Run `git init` first.")
    path, shown = project.files.relative(hook), project.shown(hook)
    if os.path.lexists(hook):
        if _CHECK in project.files.skim(path):
            return Outcome(path=path, report=(f"{shown} already runs `adr {_CHECK}`.",))
        raise Refused(
            f"{shown} is somebody's hook, and adr never replaces one. Add this line to it: adr {_CHECK} || exit 1"
        )
    # A hook that may be committed must not name this machine's adr.
    private = ".git" in hook.split(os.sep)
    adr = (
        f'adr=adr\ncommand -v adr >/dev/null || adr={shlex.quote(os.path.abspath(sys.argv[0]))}\nexec "$adr"'
        if private
        else "exec adr"
    )
    planner = Planner(project, "Install the hook")
    planner.create(path, f"#!/bin/sh\n{adr} {_CHECK}\n", mode=0o755)
    if not (yield from approved(planner, f"Install {shown}?")):
        return DECLINED
    return Outcome(path=path, report=("Commits are now checked for duplicate numbers and wrong headings.",))
