"""GitPython, for the work that is slow anyway, so that the time of its import does not show."""

from typing import Any

from adrtui.model.errors import GitFailed
from adrtui.system.git import QUIET, SAFE
from adrtui.text.plain import one_line


def gitpython(root: str) -> Any:
    """GitPython's command runner for a repository, set up never to prompt."""
    try:
        from git import Git as Runner
    except ImportError:
        raise GitFailed("git could not be started. Install it, or put it on PATH.") from None
    runner = Runner(root)
    runner.update_environment(**QUIET)
    return runner


def run_with_gitpython(root: str, *arguments: str, seconds: float) -> str:
    """Run one git command that may reach a remote, and return what it printed."""
    runner = gitpython(root)
    from git import GitError

    try:
        return str(runner.execute(["git", *SAFE, *arguments], kill_after_timeout=seconds, start_new_session=True))
    except GitError as error:
        said = str(getattr(error, "stderr", error)).replace("stderr:", "")
        raise GitFailed(one_line(said)[:300]) from None
