"""The commit hooks stop what they should, wherever they are kept, and break no other commit."""

import os
import shlex
import shutil
import subprocess

import pytest
import yaml
from workspace import ADR, ROOT, Workspace

import adrtui


def commit(repo):
    repo.git("add", "-A")
    return repo.git("commit", "-m", "work", check=False)


@pytest.fixture
def bare_path(tmp_path, monkeypatch):
    """A PATH with git and a shell on it, and no adr."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for program in ("git", "sh"):
        (folder / program).symlink_to(shutil.which(program))
    monkeypatch.setenv("PATH", str(folder))
    return Workspace(folder)


@pytest.mark.parametrize("hooks", ["", ".githooks"])
@pytest.mark.posix
def test_the_hook_blocks_a_duplicate(log, monkeypatch, hooks):
    monkeypatch.setenv("PATH", os.path.dirname(ADR[0]) + os.pathsep + os.environ["PATH"])
    if hooks:
        log.git("config", "core.hooksPath", hooks)
    log.commit().adr("hook", "install")
    log.record(2, "Twin").git("add", "-A")
    assert "duplicate-number" in log.git("commit", "-m", "twin", check=False).stderr


def test_a_hook_is_never_replaced(log):
    log.write({".git/hooks/pre-commit": "mine\n"})
    assert "never replaces" in log.refuses("hook", "install")
    assert (log.root / ".git/hooks/pre-commit").read_text(encoding="utf-8") == "mine\n"


@pytest.mark.parametrize("hooks", ["", ".githooks"])
@pytest.mark.posix
def test_the_hook_runs_the_adr_that_installed_it(log, bare_path, hooks):
    bare_path.script("adr", "echo adr-tools; exit 1")
    log.write({"adrtui/__main__.py": "raise SystemExit('the repository ran')"})
    if hooks:
        log.git("config", "core.hooksPath", hooks)
    subprocess.run([ADR[0], "-P", *ADR[1:], "hook", "install"], cwd=log.root, check=True, capture_output=True)
    assert commit(log).returncode == 0
    assert "duplicate-number" in commit(log.record(2, "Twin")).stderr


@pytest.mark.posix
def test_a_committed_hook_names_no_machine_and_says_when_it_cannot_judge(log, bare_path):
    log.git("config", "core.hooksPath", ".githooks")
    log.adr("hook", "install")
    assert ADR[0] not in log.text("pre-commit")
    colleague = log.clone("colleague")
    colleague.git("config", "core.hooksPath", ".githooks")
    assert "adr was not found" in commit(colleague.record(3, "Walk")).stderr


@pytest.mark.posix
def test_a_shared_folder_of_hooks_leaves_other_repositories_alone(log, bare_path, tmp_path):
    log.git("config", "--global", "core.hooksPath", tmp_path / "hooks")
    assert "Other repositories share" in log.adr("hook", "install").err
    other = Workspace(tmp_path / "other").init().record(1, "A").record(1, "B")
    assert commit(other).returncode == 0
    other.adr("hook", "install")
    assert [commit(each.record(1, "Twin")).returncode for each in (log, other)] == [1, 1]


@pytest.mark.parametrize("value", ["", os.devnull])
def test_hooks_that_are_turned_off_are_refused(log, value):
    log.git("config", "core.hooksPath", value)
    assert "turns hooks off" in log.refuses("hook", "install")


@pytest.mark.posix
def test_a_merge_is_stopped_for_a_collision_and_not_for_the_other_sides_old_fault(log):
    log.commit().git("checkout", "-qb", "untidy")
    log.record(5, "Fly").record(5, "Sail").commit().git("checkout", "-qb", "side", "main")
    log.record(3, "Walk").commit().git("checkout", "-q", "main")
    log.record(3, "Run").commit().adr("hook", "install")
    log.git("merge", "--no-edit", "untidy")
    assert "duplicate-number" in log.git("merge", "--no-edit", "side", check=False).stderr
    assert "duplicate-number" in commit(log).stderr


def test_the_hook_of_the_first_version_is_brought_up_to_date(log):
    log.script(".git/hooks/pre-commit", 'adr=adr\ncommand -v adr >/dev/null || adr=/gone\nexec "$adr" check --staged')
    log.adr("hook", "install")
    assert "/gone" not in (log.root / ".git/hooks/pre-commit").read_text(encoding="utf-8")
    assert "already runs" in log.adr("hook", "install").err


@pytest.mark.parametrize("undo", [lambda log: log.adr("undo"), lambda log: adrtui.open(log.root).undo()])
@pytest.mark.parametrize("folder", [".git/hooks", "../hooks"])
def test_undo_takes_the_hooks_away(log, undo, folder):
    log.git("config", "core.hooksPath", folder)
    changes = log.adr("hook", "install", "--json").json["changes"]
    assert len(changes) == 3
    undo(log)
    assert [each for each in changes if (log.root / each["path"]).exists()] == []


def test_the_pre_commit_entry_judges_the_files_that_it_is_given(log):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
    assert hook.get("pass_filenames", True)
    entry = shlex.split(hook["entry"])[1:]
    log.record(2, "Twin").commit()
    for path in ("doc/adr/0002-twin.md", "doc/adr/0002-buy-tickets-online.md"):
        assert "duplicate-number" in log.adr(*entry, path, code=1).out
    log.adr(*entry, "doc/adr/0001-use-trains.md")
    log.replace("0002-twin.md", "lot", "bit")
    log.git("add", "-A")
    log.adr(*entry, "doc/adr/0002-twin.md")


def test_uninstall_removes_only_what_adr_wrote(log):
    log.script(".git/hooks/pre-merge-commit", "adr check --staged || exit 1")
    log.adr("hook", "install")
    said = log.adr("hook", "uninstall", "--json").json
    assert [each["path"] for each in said["changes"]] == [".git/hooks/pre-commit", ".git/adr/launcher"]
    assert "pre-merge-commit is somebody's hook" in said["notes"][0]
    assert "no hook here" in log.adr("hook", "uninstall").err


@pytest.mark.posix
def test_a_hook_that_would_not_run_adr_is_not_said_to(log):
    log.adr("hook", "install")
    (log.root / ".git/hooks/pre-commit").chmod(0o644)
    assert "not executable" in log.refuses("hook", "install")
    log.script(".git/hooks/pre-commit", "# adr check --staged")
    assert "somebody's hook" in log.refuses("hook", "install")
