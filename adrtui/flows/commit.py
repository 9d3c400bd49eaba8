"""Committing just the files that a meeting has changed."""

from collections.abc import Mapping
from functools import partial

from adrtui.flows.engine.flow import Flow, Outcome
from adrtui.model.errors import Blocked
from adrtui.model.messages import Message, bulleted
from adrtui.model.steps import Choose, Effect, Option, Panel
from adrtui.repository.repository import Repository
from adrtui.system.committing import commit_only, with_staged_work
from adrtui.system.git import Git, has_the_text
from adrtui.text.plain import counted


def commit(originals: Mapping[str, str | None], message: str, repository: Repository) -> Flow:
    """`originals` has the text that each file had before the meeting first touched it."""
    git = repository.tree.git
    git.require("A commit")
    touched = [path for path, text in originals.items() if repository.tree.read(path) != text]
    changed = git.not_ignored(touched)
    if not changed:
        which = "only files that git ignores" if touched else "no file"
        raise Blocked(f"The meeting has changed {which}, so there is nothing to commit.")
    if staged := with_staged_work(git, {path: originals[path] for path in changed}):
        raise Blocked(
            Message(
                "You have staged work on {staged:paths}, which this commit would lose or split. Commit with git.",
                staged=tuple(staged),
            )
        )
    files = [Message("{path:path}{remark}", path=path, remark=_remark(git, path, originals[path])) for path in changed]
    ignored = [Message("{path:path}", path=path) for path in touched if path not in changed]
    subject = message.partition("\n")[0]
    question = f"Commit {counted(len(changed), 'file')} on {git.branch()} as “{subject}”?"
    options = (Option("yes", "Yes — commit, with my git hooks", "y"), Option("no", "Not now", "n"))
    panels = [Panel("Only these, whatever else is staged", bulleted(files))]
    if ignored:
        panels.append(Panel("Left out, since git ignores them", bulleted(ignored)))
    if (yield Choose("commit", question, options, panels=tuple(panels))) != "yes":
        return Outcome(report=("Nothing was committed.",))
    made = yield Effect("commit", "Committing", partial(commit_only, git, changed, message))
    return Outcome(id=made, report=(f"Committed {made}. Nothing was pushed.",))


def _remark(git: Git, path: str, original: str | None) -> str:
    committed = next(git.objects([f"HEAD:{path}"]))
    if committed is None:
        return ", which is new to git"
    return "" if has_the_text(committed, original or "") else ", with changes from before the meeting"
