"""GitPython, for the work that is slow anyway, so that the time of its import does not show."""

from typing import Any

from adrtui.model.errors import GitFailed
from adrtui.system.git import SAFE, Git
from adrtui.text.plain import one_line


def gitpython(git: Git) -> Any:
    """GitPython's command runner for a repository, set up never to prompt."""
    try:
        from git import Git as Runner
    except ImportError:
        raise GitFailed("git could not be started. Install it, or put it on PATH.") from None
    runner = Runner(git.root)
    runner.update_environment(**git.environment)
    return runner


def run_with_gitpython(git: Git, *arguments: str) -> str:
    """Run one local git command, and return what it printed. GitPython has no time limit on Windows."""
    runner = gitpython(git)
    from git import GitError

    try:
        return str(runner.execute(["git", *SAFE, *arguments]))
    except GitError as error:
        said = str(getattr(error, "stderr", "")).replace("stderr:", "")
        raise GitFailed(f"git failed: {one_line(said or str(error))[:300]}") from None
