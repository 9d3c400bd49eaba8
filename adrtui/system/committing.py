"""Making a commit that the user has asked for. Unlike adr's questions to git, it runs their hooks and signing."""

from collections.abc import Mapping, Sequence

from adrtui.model.errors import GitFailed
from adrtui.system.git import Git, has_the_text
from adrtui.system.git_dirs import inherited_variables
from adrtui.system.processes import run

_SECONDS = 300


def with_staged_work(git: Git, originals: Mapping[str, str | None]) -> list[str]:
    """The files whose commit would overwrite a version that only git's index has, or take half of a staged rename."""
    renames = ("diff-index", "--cached", "--find-renames", "--diff-filter=R", "--name-only", "-z", "HEAD", "--")
    renamed = git.paths(*renames) if git.commit("HEAD") else []
    found = []
    for path, text in originals.items():
        staged, committed = git.objects([f":0:{path}", f"HEAD:{path}"])
        is_only_staged = staged and staged != committed and not has_the_text(staged, text or "")
        if is_only_staged or path in renamed:
            found.append(path)
    return found


def commit_only(git: Git, paths: Sequence[str], message: str) -> str:
    """Commit these files and no others, whatever else is staged. Returns the commit's short id."""
    variables = {**inherited_variables(git.root), **git.variables}

    def as_the_user(*arguments: str, stdin: str = "") -> str:
        """Returns what went wrong. A hook would inherit `--literal-pathspecs`, so each path says that itself."""
        done = run(["git", *arguments], git.root, _SECONDS, stdin.encode(), variables)
        return "" if done.code == 0 else done.said or done.cause

    def literal(files: Sequence[str]) -> list[str]:
        return ["--", *(f":(literal){each}" for each in files)]

    # Git commits only the files that it knows of.
    new = git.paths("ls-files", "-z", "--others", *literal(paths))
    failure = as_the_user("add", "--intent-to-add", *literal(new)) if new else ""
    failure = failure or as_the_user("commit", "--only", "--quiet", "--file=-", *literal(paths), stdin=message)
    if failure:
        if new:
            as_the_user("rm", "--cached", "--quiet", "--ignore-unmatch", *literal(new))
        raise GitFailed(f"Nothing was committed. Git said: {failure[-600:]}")
    return git.text("rev-parse", "--short", "HEAD")
