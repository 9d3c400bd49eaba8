"""Where git's hooks are, and the scripts with which they run adr."""

import os
import re
import shlex
import sys
from typing import NamedTuple

from adrtui.model.errors import Unsupported
from adrtui.system.files import is_within, without_links
from adrtui.system.git import Git

CHECK = "check --staged"
_HOOKS = ("pre-commit", "pre-merge-commit")
"""A merge with no conflict runs only the second."""
_FROM_PATH = """\
# adr-tools has a command of the same name.
case "$(adr --version 2>/dev/null)" in
"adr "[0-9]*) exec adr {arguments} ;;
esac
echo "adr was not found, so the decision records were not checked. Install it and run 'adr hook install'," >&2
echo "or commit with --no-verify." >&2
exit 1
"""
_HOOK = f"""\
#!/bin/sh
# Written by 'adr hook install'. It stops a commit that gives two decision records one number.
launcher="$(git rev-parse --git-common-dir)/adr/launcher"
if [ -f "$launcher" ]; then
  exec sh "$launcher" {CHECK}
fi
"""
_OF_VERSION_0_1 = r"#!/bin/sh\n(?:adr=adr\ncommand -v adr [^\n]*+\n)?exec (?:adr|\"\$adr\") check --staged\n"


class Hooks(NamedTuple):
    """Absolute paths. Only the launcher names this machine's adr, since the hooks may be committed or shared."""

    paths: tuple[str, ...]
    launcher: str
    are_shared: bool
    """Whether they lie outside the repository, where other repositories may run them too."""

    @property
    def script(self) -> str:
        if self.are_shared:
            return f"{_HOOK}# Other repositories share this folder. One where adr was not installed is left alone.\n"
        return _HOOK + _FROM_PATH.format(arguments=CHECK)


def hooks_of(git: Git) -> Hooks:
    git.require("A hook")
    git.ask("rev-parse", "--git-dir")  # In a repository that git distrusts, `config` would leave out its settings.
    # The last hooksPath that is listed is our own guard, so it does not count.
    configured = git.paths("config", "-z", "--type=path", "--get-all", "core.hooksPath")[:-1]
    named = configured[-1] if configured else os.path.join(git.shared_folder, "hooks")
    folder = os.path.normpath(os.path.join(git.root, named))
    if not named or (os.path.exists(folder) and not os.path.isdir(folder)):
        raise Unsupported(f"git's core.hooksPath is “{named}”, which turns hooks off. Unset it, or name a folder.")
    is_its_own = any(is_within(os.path.realpath(folder), home) for home in (git.root, git.shared_folder))
    paths = tuple(os.path.join(folder, name) for name in _HOOKS)
    launcher = without_links(os.path.join(git.shared_folder, "adr", "launcher"))
    return Hooks(paths, launcher, are_shared=not is_its_own)


def runs_adr(script: str) -> bool:
    return any(CHECK in line and not line.lstrip().startswith("#") for line in script.splitlines())


def is_outdated(script: str) -> bool:
    """Whether an earlier adr wrote this hook, and nobody has changed it."""
    return bool(re.fullmatch(_OF_VERSION_0_1, script))


def launcher_script() -> str:
    """A script that runs the adr that is running now, however that was started."""
    python = shlex.quote(sys.executable.replace(os.sep, "/"))
    home = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    is_installed = os.path.basename(home) in ("site-packages", "dist-packages")
    search_path = "" if is_installed else f"PYTHONPATH={shlex.quote(home)} "
    # With -P, a folder named adrtui in the repository is not imported.
    this_adr = f'if [ -x {python} ]; then\n  {search_path}exec {python} -P -m adrtui "$@"\nfi\n'
    return f"# Written by 'adr hook install'.\n{this_adr}" + _FROM_PATH.format(arguments='"$@"')
