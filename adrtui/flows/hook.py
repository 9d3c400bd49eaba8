"""Installing and removing the commit hooks."""

import os

from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.planner import Planner
from adrtui.flows.questions import approved
from adrtui.model.errors import AlreadyExists
from adrtui.model.messages import Message
from adrtui.repository.repository import Repository
from adrtui.system.hooks import CHECK, hooks_of, is_outdated, launcher_script, runs_adr


def install_hook(repository: Repository) -> Flow:
    """`repository` must have the hooks within its reach."""
    tree, hooks = repository.tree, hooks_of(repository.tree.git)
    on_commit, on_merge = map(tree.relative, hooks.paths)
    planner = Planner(repository, "Install the hook")
    if refusal := _plan_hook(planner, on_commit, hooks.script):
        raise AlreadyExists(refusal)
    if refusal := _plan_hook(planner, on_merge, hooks.script):
        planner.note(Message("Merges are not checked. {refusal}", refusal=refusal))
    planner.intent.regenerated.add(tree.relative(hooks.launcher))
    planner.put(tree.relative(hooks.launcher), launcher_script())
    if not planner.changed:
        already = Message("{path:path} already runs `adr {check}`.", path=on_commit, check=CHECK)
        return Outcome(path=on_commit, report=(already, *planner.notes))
    if hooks.are_shared:
        planner.note("Other repositories share this folder of hooks. adr checks only those where you install it.")
    if not (yield from approved(planner, Message("Install {path:path}?", path=on_commit))):
        return DECLINED
    checked = "Commits" if refusal else "Commits and merges"
    return Outcome(path=on_commit, report=(f"{checked} are now checked for duplicate numbers and wrong headings.",))


def uninstall_hook(repository: Repository) -> Flow:
    """Remove what `install` wrote. Hooks that other repositories share stay, and then pass over this one."""
    tree, hooks = repository.tree, hooks_of(repository.tree.git)
    planner = Planner(repository, "Remove the hook")
    for path in map(tree.relative, hooks.paths):
        script = tree.read_or_empty(path)
        if is_outdated(script) or (script == hooks.script and not hooks.are_shared):
            planner.put(path, None)
        elif runs_adr(script) and script != hooks.script:
            planner.note(Message("{path:path} is somebody's hook. Remove its line that runs adr yourself.", path=path))
    planner.put(tree.relative(hooks.launcher), None)
    if not planner.changed:
        return Outcome(report=("adr has installed no hook here.", *planner.notes))
    if not (yield from approved(planner, "Remove adr's hooks?")):
        return DECLINED
    return Outcome(report=("Removed adr's hooks.",))


def _plan_hook(planner: Planner, path: str, script: str) -> Message | None:
    """Returns what the user must do, if the hook is somebody else's."""
    tree = planner.repository.tree
    if not os.path.lexists(tree.absolute(path)):
        planner.create(path, script, mode=0o755)
    elif runs_adr(old := tree.read_or_empty(path)) and not os.access(tree.absolute(path), os.X_OK):
        return Message("{path:path} is not executable, so git does not run it. Change that with `chmod +x`.", path=path)
    elif is_outdated(old):
        planner.intent.regenerated.add(path)
        planner.put(path, script)
    elif not runs_adr(old):
        return Message(
            "{path:path} is somebody's hook, and adr never replaces one. Add this line to it: adr {check} || exit 1",
            path=path,
            check=CHECK,
        )
    return None
