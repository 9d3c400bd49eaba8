"""Asking a remote what it has, and fetching what the clone lacks.

No ref is written and objects go to adr's own folder, so no fetch setting, stale lock or narrow refspec can interfere.
"""

import os
import time
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from adrtui.model.errors import Error, GitFailed
from adrtui.system.fetched import LONGEST_SECONDS, USUAL_SECONDS, Fetched, Seen
from adrtui.system.git import Git
from adrtui.system.processes import Finished
from adrtui.system.remotes import CLAIMS, distrust
from adrtui.system.trust import Trust

_MORE_PATIENCE = 4
_MAX_EARLIER_TIPS = 200
"""They go on a command line."""
_FETCH = (
    *("-c", "fetch.unpackLimit=1", "-c", "transfer.unpackLimit=1", "-c", "fetch.writeCommitGraph=false"),
    *("fetch", "--quiet", "--stdin", "--refmap=", "--no-prune", "--no-tags", "--no-recurse-submodules"),
    "--no-write-fetch-head",
)


class TimedOut(GitFailed):
    """The remote took longer than it was given."""


class Remote:
    """One remote. Each method raises GitFailed with the bare cause, and each step may take `seconds`."""

    def __init__(self, trust: Trust, git: Git, name: str, seconds: float) -> None:
        if cause := distrust(trust, git):
            raise GitFailed(cause)
        self.name = name
        self.seconds = seconds
        self.fetched = Fetched(git)
        self._git = git

    def look(self, branches_only: bool = False) -> Seen:
        """Its branches and claims as they are now."""
        wanted = ["--heads", self.name] if branches_only else [self.name, "HEAD", "refs/heads/*", f"{CLAIMS}/*"]
        listing = os.fsdecode(_output(self._git.run("ls-remote", *wanted, timeout=self.seconds)))
        refs = {name: tip for tip, _, name in (row.partition("\t") for row in listing.split("\n") if row)}
        branches = {
            name.removeprefix("refs/heads/"): tip
            for name, tip in refs.items()
            if name == "HEAD" or name.startswith("refs/heads/")
        }
        return Seen(branches, [name for name in refs if name.startswith(f"{CLAIMS}/")])

    def has(self, ref: str, commit: str) -> bool:
        """Whether it can be reached, and has this ref at this commit."""
        return self._git.run("ls-remote", self.name, ref, timeout=self.seconds).output.startswith(commit.encode())

    def fetch(self, tips: Iterable[str]) -> None:
        """Make these commits readable through `fetched.git`."""
        own, _ = self._git.refs("refs/heads", "refs/remotes")
        if not (wanted := set(tips).difference(own.values())):
            return
        try:
            self._fetch_objects(wanted, self._earlier_tips())
        except TimedOut:
            raise
        except GitFailed:
            # What adr fetched before builds on the user's objects, some of which `git gc` may have removed since.
            if not self.fetched.drop_packs():
                raise
            self._fetch_objects(wanted, [])
        if wanted.difference(self.fetched.git.existing(wanted)):
            raise GitFailed("git did not deliver a pack with its commits")

    def complete(self, commits: Collection[str], paths: Sequence[str], with_files: bool) -> None:
        """In a partial clone, fetch the folders of these commits, and then perhaps the files under some paths."""
        if not self._is_partial:
            return
        for _ in ("folders", "files"):
            if missing := self.fetched.git.missing(commits, paths, with_files):
                # To negotiate would tell the remote that we have the commits, and so all that is in them.
                self._fetch_objects(missing, [], "-c", "fetch.negotiationAlgorithm=noop")

    @cached_property
    def _is_partial(self) -> bool:
        return "true" in self._git.setting(f"remote.{self.name}.promisor")

    def _earlier_tips(self) -> list[str]:
        """No ref points at what adr fetched before, so git must be told of it, or it is sent again."""
        tips = sorted(set(self.fetched.seen(self.name).branches.values()))
        try:
            there = self.fetched.git.existing(tips)[:_MAX_EARLIER_TIPS]
        except GitFailed:
            return []
        return [f"--negotiation-tip={each}" for each in ("refs/*", *there)] if there else []

    def _fetch_objects(self, ids: Iterable[str], options: Sequence[str], *settings: str) -> None:
        if self._is_partial:  # A filter that leaves out folders would hide the log.
            settings += ("-c", f"remote.{self.name}.partialclonefilter=blob:none")
        asked = "".join(f"{each}\n" for each in sorted(ids)).encode()
        try:
            with self.fetched.scratch() as git:
                _output(git.run(*settings, *_FETCH, *options, self.name, stdin=asked, timeout=self.seconds))
                self.fetched.keep_packs_of(git)
        except OSError as error:
            raise GitFailed(f"{error.filename} cannot be written: {error.strerror}") from None


def _output(done: Finished) -> bytes:
    if done.code != 0:
        raise TimedOut(done.cause) if done.timed_out else GitFailed(done.cause)
    return done.output


def fetch_all(trust: Trust, git: Git, log: str, is_one_file: bool) -> list[str]:
    """Learn every branch and claim of every remote at once. Returns a warning for each that fails."""
    try:
        if not (remotes := git.remotes()):
            return []
        fetched = Fetched(git)
        fetched.tidy()
    except (Error, OSError) as failure:
        return [f"Nothing was fetched: {failure}"]
    from concurrent.futures import ThreadPoolExecutor

    def attempt(name: str) -> str:
        try:
            _catch_up(Remote(trust, git, name, fetched.seen(name).patience), log, is_one_file)
        except (GitFailed, OSError) as failure:
            warning = f"Could not fetch {name} ({failure}); numbers taken there since the last fetch are not seen."
            patience = fetched.seen(name).patience
            waits_longer = isinstance(failure, TimedOut) and patience > USUAL_SECONDS
            return f"{warning} The next try waits up to {patience} s." if waits_longer else warning
        return ""

    with ThreadPoolExecutor(len(remotes)) as pool:
        return [warning for warning in pool.map(attempt, remotes) if warning]


def _catch_up(remote: Remote, log: str, is_one_file: bool) -> None:
    """Git cannot go on with a fetch that was cut off, so each time-out gives the next try longer."""
    seen = remote.fetched.seen(remote.name)
    is_a_retry = seen.patience > USUAL_SECONDS
    longer = min(seen.patience * _MORE_PATIENCE, LONGEST_SECONDS)
    started = time.monotonic()
    try:
        now = remote.look()
    except TimedOut:
        # A remote that never answers, as behind a VPN that is off, must not cost more and more.
        remote.fetched.remember(remote.name, seen._replace(patience=USUAL_SECONDS if is_a_retry else longer))
        raise
    answers_slowly = time.monotonic() - started > USUAL_SECONDS
    seen = seen._replace(claims=now.claims)
    try:
        if is_a_retry and "HEAD" in now.branches:  # The default branch matters most, and is seldom the heavy one.
            remote.fetch([now.branches["HEAD"]])
            on_it = {name: tip for name, tip in now.branches.items() if tip == now.branches["HEAD"]}
            seen = seen._replace(branches=seen.branches | on_it)
        remote.fetch(now.branches.values())
        remote.complete(set(now.branches.values()), [log], with_files=is_one_file)
        seen = now._replace(patience=seen.patience if answers_slowly else USUAL_SECONDS)
    except TimedOut:
        seen = seen._replace(patience=longer)
        raise
    finally:
        remote.fetched.remember(remote.name, seen)
