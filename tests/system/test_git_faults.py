"""Each call of git is made to fail in turn. No gate may then pass, and no taken number be handed out in silence."""

import os
import random
import shutil

import pytest
from workspace import Workspace

FAILURES = [
    "echo 'fatal: something broke' >&2; exit 128",
    "exit 1",
    "kill -9 $$",
    '"$real" "$@" </dev/null | head -c 20; echo "error: cut short" >&2; exit 128',
]
CONFIRMATION = "\n## Confirmation\n\n```adr-check\nexists build/out.txt\n```\n"


class FailingGit:
    """A `git` on PATH that counts its calls, and fails at one of them."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.real = Workspace(folder), shutil.which("git")
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        self.fail_at(0, ":")

    def fail_at(self, call, failure):
        self.folder.write({"calls": ""})
        count = f'echo >> "{self.folder.root}/calls"; n=$(wc -l < "{self.folder.root}/calls")'
        self.folder.script(
            "git", f'real="{self.real}"; {count}\nif [ $n = {call} ]; then {failure}; fi\nexec "$real" "$@"'
        )

    @property
    def calls(self):
        return len(self.folder.text("calls"))


def each_failure(log, tmp_path, monkeypatch, *command):
    """What the command does with nothing failing, and then with each call failing, on a fresh copy each time."""
    git, chance = FailingGit(tmp_path / "bin", monkeypatch), random.Random(12)
    kept = [each for each in (log.root, tmp_path / "origin.git") if each.exists()]
    for each in kept:
        shutil.copytree(each, f"{each}.kept")

    def run(call):
        for each in kept:
            shutil.rmtree(each)
            shutil.copytree(f"{each}.kept", each)
        shutil.rmtree(tmp_path / "home/.cache", ignore_errors=True)
        git.fail_at(call, chance.choice(FAILURES))
        return log.adr(*command, code=None)

    yield run(0)
    calls = git.calls
    assert calls > 0
    yield from map(run, range(1, calls + 1))


@pytest.fixture
def behind(log):
    """The remote has 3 on main, 9 on a branch and a claim for 11. A worktree has 7, and here 3 is something else."""
    other = log.clone("other")
    other.record(3, "Walk").commit().git("push", "-q")
    other.record(9, "Fly").commit().git("push", "-q", "origin", "HEAD:refs/heads/idea")
    other.git("push", "-q", "origin", "HEAD:refs/adr/claims/doc-adr/11")
    log.git("worktree", "add", "-q", "-b", "side", "../side")
    Workspace(log.root.parent / "side").record(7, "Sail")
    return log.record(3, "Run").commit()


@pytest.mark.parametrize(
    "command",
    [
        ("check", "--against", "origin/main"),
        ("check", "--staged"),
        ("hook", "run", "doc/adr/0002-twin.md"),
        ("check", "doc/adr/0004-build.md"),
        ("confirm", "4"),
    ],
    ids=" ".join,
)
@pytest.mark.posix
def test_no_gate_passes(behind, tmp_path, monkeypatch, command):
    if "--staged" in command or "hook" in command:
        behind.record(2, "Twin").git("add", "-A")
    elif "--against" not in command:
        behind.record(4, "Build", more=CONFIRMATION).write({".gitignore": "build\n", "build/out.txt": ""})
    sound, *failing = each_failure(behind, tmp_path, monkeypatch, *command)
    assert sound.code == 1
    assert "git" not in sound.err
    for ran in failing:
        assert ran.code == 1, ran.said
        assert ran.out == sound.out or any(words in ran.err for words in ("git", "not fetch", "not found")), ran.said


@pytest.mark.parametrize(
    "command", [("next",), ("next", "--claim"), ("new", "Swim"), ("renumber", "3", "--yes")], ids=" ".join
)
@pytest.mark.posix
def test_no_taken_number_is_handed_out_in_silence(behind, tmp_path, monkeypatch, command):
    runs = each_failure(behind, tmp_path, monkeypatch, *command)
    assert "0012" in next(runs).out
    for ran in runs:
        has_warned = any(words in ran.err for words in ("NOT ASSESSED", "Could not fetch", "Nothing was fetched"))
        assert "0012" in ran.out or has_warned or (ran.code, ran.out) == (1, ""), ran.said
        if "--claim" in command and ran.code == 0:
            assert (tmp_path / "origin.git/refs/adr/claims/doc-adr" / ran.out.strip().lstrip("0")).exists()


def test_dubious_ownership_and_a_missing_git_are_named(log, monkeypatch, tmp_path):
    log.commit().record(2, "Twin").git("add", "-A")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    for command in (["check", "--staged"], ["check", "--against", "main"], ["hook", "install"]):
        assert "safe.directory" in log.refuses(*command)
    assert "safe.directory" in log.adr("next").err
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "git could not be started" in log.refuses("check", "--staged")


def test_a_fetch_that_fails_at_the_other_end_gives_that_end_s_cause(log, tmp_path, monkeypatch):
    clone = log.clone("colleague")
    log.record(3, "Walk").commit().git("push", "-q", "origin", "main")
    said = "printf 'remote: fatal: unable to read b310eb78    \\nfatal: early EOF\\n' >&2; exit 128"
    git = FailingGit(tmp_path / "bin", monkeypatch)
    git.folder.script("git", f'case " $* " in *" fetch "*) {said};; esac\nexec "{git.real}" "$@"')
    assert "(remote: fatal: unable to read b310eb78)" in clone.adr("check", "--against", "origin/main", code=1).said
