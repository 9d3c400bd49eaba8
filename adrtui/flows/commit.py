"""Committing just the files that a meeting has changed."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from adrtui.flows.engine.flow import Flow, Outcome
from adrtui.model.errors import Blocked
from adrtui.model.messages import Message, bulleted
from adrtui.model.plan import Change
from adrtui.model.steps import Choose, Effect, Option, Panel
from adrtui.repository.repository import Repository
from adrtui.system.committing import commit_only, with_staged_work
from adrtui.system.git import has_the_text
from adrtui.text.plain import counted


class Touched(NamedTuple):
    """A file that a meeting has written, or opened in the editor. A text is None where there was no such file."""

    original: str | None
    as_left: str | None
    was_edited_between: bool = False
    """Whether something else changed it between two of the meeting's writes."""

    def after(self, write: Change) -> "Touched":
        return Touched(self.original, write.after, self.was_edited_between or write.before != self.as_left)


def commit(files: Mapping[str, Touched], message: str, repository: Repository) -> Flow:
    git = repository.tree.git
    git.require("A commit")
    touched = [path for path, file in files.items() if repository.tree.read(path) != file.original]
    changed = git.not_ignored(touched)
    if not changed:
        which = "only files that git ignores" if touched else "no file"
        raise Blocked(f"The meeting has changed {which}, so there is nothing to commit.")
    if staged := with_staged_work(git, {path: files[path].original for path in changed}):
        raise Blocked(
            Message(
                "You have staged work on {staged:paths}, which this commit would lose or split. Commit with git.",
                staged=tuple(staged),
            )
        )
    named = [
        Message("{path:path}{remark}", path=path, remark=_remark(repository, path, files[path])) for path in changed
    ]
    ignored = [Message("{path:path}", path=path) for path in touched if path not in changed]
    subject = message.partition("\n")[0]
    question = f"Commit {counted(len(changed), 'file')} on {git.branch()} as “{subject}”?"
    options = (Option("yes", "Yes — commit, with my git hooks", "y"), Option("no", "Not now", "n"))
    panels = [Panel("Only these, whatever else is staged", bulleted(named))]
    if ignored:
        panels.append(Panel("Left out, since git ignores them", bulleted(ignored)))
    if (yield Choose("commit", question, options, panels=tuple(panels))) != "yes":
        return Outcome(report=("Nothing was committed.",))
    made = yield Effect("commit", "Committing", partial(commit_only, git, changed, message))
    return Outcome(id=made, report=(f"Committed {made}. Nothing was pushed.",))


def _remark(repository: Repository, path: str, file: Touched) -> str:
    """What the commit would hold of this file that the meeting's own writes did not put there."""
    committed = next(repository.tree.git.objects([f"HEAD:{path}"]))
    remarks = []
    if committed is None:
        remarks.append("which is new to git")
    elif not has_the_text(committed, file.original or ""):
        remarks.append("with changes from before the meeting")
    if file.was_edited_between or repository.tree.read(path) != file.as_left:
        remarks.append("with other edits since the meeting began")
    return "".join(f", {each}" for each in remarks)
