"""Reading the content of files from git's object store, through one process that GitPython keeps alive."""

from functools import cached_property
from subprocess import PIPE
from threading import Lock
from typing import Any

from adrtui.model.errors import GitFailed
from adrtui.system.git import LOCAL_ONLY, NO_TRANSPORT, SAFE, Git
from adrtui.system.gitpython import gitpython


class Blobs:
    """The process starts with the first read, so a warm cache spares GitPython's import. It ends with this object."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._process: Any = None
        self._lock = Lock()

    def read(self, blob: str) -> bytes | None:
        """A blob's content, or None where a partial clone does not have it."""
        with self._lock:
            try:
                content = self._ask(blob)
                if content is None and not self._is_partial:
                    raise ValueError("it is missing")
                return content
            except (OSError, ValueError) as error:
                raise GitFailed(f"git could not read the object {blob}: {error}. Run `git fsck`.") from None

    @cached_property
    def _is_partial(self) -> bool:
        pattern = r"^(remote\..*\.promisor|extensions\.partialclone)$"
        return bool(self._git.text("config", "--get-regexp", pattern, may_be_none=True))

    def _ask(self, blob: str) -> bytes | None:
        # GitPython's own get_object_data is not used, because it refuses the ids of a SHA-256 repository.
        if self._process is None:
            self._process = gitpython(self._git).execute(
                ["git", *SAFE, *LOCAL_ONLY, "cat-file", "--batch"], istream=PIPE, as_process=True, env=NO_TRANSPORT
            )
        self._process.stdin.write(f"{blob}\n".encode())
        self._process.stdin.flush()
        header = self._process.stdout.readline().split()
        if header[1:] == [b"missing"]:
            return None
        if not header:
            said, self._process = self._process.stderr.read().decode(errors="replace").strip(), None
            # Older versions of git give up here when they may not fetch what a partial clone lacks.
            if "promisor remote" in said:
                return None
            raise ValueError(said.rpartition("\n")[2])
        content: bytes = self._process.stdout.read(int(header[2]) + 1)
        return content[:-1]
