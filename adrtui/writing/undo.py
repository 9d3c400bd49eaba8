"""Undo: the last command's journal entries, reversed into a plan like any other."""

from functools import reduce

from adrtui.model.errors import Blocked, NotFound, Stale
from adrtui.model.messages import Message, Words
from adrtui.model.plan import Change, Plan
from adrtui.repository.repository import Repository
from adrtui.system.trees.work import WorkTree
from adrtui.writing.journal import PENDING, Journal, JournalEntry
from adrtui.writing.reach import reaching
from adrtui.writing.writer import Writer


def undo_plan(repository: Repository, forget: bool = False) -> Plan:
    """The plan that reverses the last command, even one that was killed. With `forget`, it only drops that."""
    journal = Journal(repository.root, repository.settings.user_dirs)
    if (pending := journal.pending()) and not forget:
        return _rollback_plan(repository, journal, pending)
    entries = journal.last_command()
    if not entries:
        raise NotFound("There is nothing to undo: adr has no write on record in this worktree.")
    summary = list(entries.values())[-1].summary
    if forget:
        return Plan(summary, undoes=tuple(entries))
    plan = reduce(Plan.then, (_reversed(repository, journal, entry) for entry in entries.values()))
    tree = reaching(repository, plan.changes).tree
    left = [each for each in plan.changes if tree.read(each.path) != each.after]
    if changed := [each.path for each in left if tree.read(each.path) != each.before]:
        raise Blocked(
            Message(
                "Cannot undo “{summary}”: {changed:paths} has changed since. "
                "Revert that edit first, or drop this step from the history with `adr undo --forget`.",
                summary=summary,
                changed=tuple(changed),
            )
        )
    if plan.changes and not left:
        raise Blocked(
            f"Cannot undo “{summary}”: its changes are not in the work tree. If they are on another branch or in a "
            "stash, bring them back first. If they are gone, drop this step with `adr undo --forget`."
        )
    return Plan(summary, tuple(left), undoes=tuple(entries))


def _reversed(repository: Repository, journal: Journal, entry: JournalEntry) -> Plan:
    if not journal.is_ours(entry):
        # A journal that came with a copy of the repository may reach nothing outside it.
        for file in entry.files:
            WorkTree(repository.root).confined(file.path)
    changes = (Change(each.path, before=each.after, after=each.before, mode=each.mode) for each in entry.files)
    return Plan(changes=tuple(changes))


def _rollback_plan(repository: Repository, journal: Journal, pending: JournalEntry) -> Plan:
    """What an interrupted write got to."""
    changes = _reversed(repository, journal, pending).changes
    tree = reaching(repository, changes).tree
    return Plan(
        pending.summary, tuple(each for each in changes if tree.read(each.path) == each.before), undoes=(PENDING,)
    )


def apply_plan(writer: Writer, plan: Plan, repository: Repository) -> None:
    """Apply any plan; one that undoes takes its entries off the history instead of adding to it."""
    if plan.undoes == (PENDING,) and writer.rolled_back:
        return
    entries = writer.journal.last_command() if plan.undoes else {}
    if tuple(entries) != plan.undoes:
        raise Stale("Another command has written since the preview, so nothing was undone.")
    writer.apply(plan, repository, undoable=not plan.undoes)
    for entry in entries.values():
        writer.remove_empty(entry.folders if plan.changes else [])
    writer.journal.forget(list(entries))


def take_back(repository: Repository, command: str) -> None:
    """Undo a command's writes, if they are still the last ones."""
    writer = Writer(repository, command)
    with writer.locked():
        if any(each.command == command for each in writer.journal.last_command().values()):
            apply_plan(writer, undo_plan(repository), repository)


def recover(repository: Repository) -> list[Words]:
    """Finish the rollback of a write of ours that was killed."""
    writer = Writer(repository)
    if (pending := writer.journal.pending()) and writer.journal.is_ours(pending):
        with writer.locked():
            return writer.notes
    return []
