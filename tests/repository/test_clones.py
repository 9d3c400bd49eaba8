"""Every kind of clone and git setting gives the right answer or a named refusal, and is left as it was."""

import json

import pytest
from workspace import Workspace, nygard

from adrtui.system.fetched import Fetched


def pushed(clone, number, title, branch="main"):
    clone.record(number, title).commit().git("push", "-q", "origin", f"HEAD:refs/heads/{branch}")


def gits_own(clone):
    """The refs, the objects and the config."""
    objects = sorted(each for each in (clone.root / ".git/objects").rglob("*") if each.is_file())
    return clone.git("for-each-ref"), objects, (clone.root / ".git/config").read_text(encoding="utf-8")


@pytest.fixture
def other(log):
    """A colleague's clone. The remote serves partial clones, and its last commit is a merge."""
    clone = log.write({"src/a.py": ""}).clone("other")
    clone.git("checkout", "-qb", "guide")
    clone.write({"doc/guide.txt": ""}).commit().git("checkout", "-q", "main")
    clone.git("merge", "-q", "--no-ff", "--no-edit", "guide")
    clone.git("push", "-q")
    log.git("pull", "-q", "origin", "main")
    log.git("-C", "../origin.git", "config", "uploadpack.allowFilter", "true")
    return clone


KINDS = [(), ("--depth=1",), ("--single-branch",), ("--filter=blob:none",), ("--filter=tree:0",), ("--sparse",)]


@pytest.mark.parametrize("options", KINDS, ids=str)
def test_each_kind_of_clone_sees_the_remote_and_stays_as_it_was(log, other, options):
    mine = log.clone("mine", *options)
    if "--sparse" in options:
        mine.git("sparse-checkout", "set", "doc")
    pushed(other.write({"src/a.py": "1"}).commit(), 3, "Walk")
    pushed(other, 9, "Fly", "idea")
    mine.record(3, "Run").commit()
    before = gits_own(mine)
    assert mine.rules("--against", "origin/main") == ["number-taken"]
    ran = mine.adr("next")
    *limits, source = ran.err.splitlines()
    assert (ran.out, source) == (
        "0010\n",
        "The highest number, 0009, comes from the branch origin/idea. So the next is 0010.",
    )
    lacks_old_trees = options in [("--depth=1",), ("--filter=tree:0",)]
    expected = ["The numbers of deleted records are NOT ASSESSED"] if lacks_old_trees else []
    assert [each.partition(":")[0] for each in limits] == expected
    assert mine.adr("next", "--offline").out == "0010\n"
    assert mine.rules("--against", "origin/main", "--offline") == ["number-taken"]
    assert mine.adr("next", "--claim").out == "0010\n"
    assert gits_own(mine) == before


def test_a_treeless_clone_that_may_not_fetch_says_so(log, other):
    pushed(other, 9, "Fly", "idea")
    mine = log.clone("mine", "--filter=tree:0")
    assert "NOT ASSESSED: git lacks some objects" in mine.adr("next", "--offline").err
    assert "git lacks some objects" in mine.refuses("check", "--against", "origin/idea", "--offline")


def test_a_branch_that_is_deleted_on_the_remote_is_forgotten(log, other):
    pushed(other, 9, "Fly", "idea")
    assert log.adr("next").out == "0010\n"
    other.git("push", "-q", "origin", ":idea")
    assert log.adr("next").out == "0003\n"


def test_a_ref_that_git_cannot_update_hides_nothing(log, other):
    other.git("push", "-q", "origin", "HEAD:refs/heads/topic")
    log.git("fetch", "-q")
    other.git("push", "-q", "origin", ":topic")
    pushed(other, 3, "Walk", "topic/walk")
    pushed(other, 4, "Fly")
    log.write({".git/refs/remotes/origin/main.lock": ""})
    assert log.adr("next").out == "0005\n"
    assert log.record(4, "Run").rules("--against", "origin/main") == ["number-taken"]


def test_a_broken_ref_is_named_and_the_others_still_count(log, other):
    pushed(other, 3, "Walk")
    log.git("fetch", "-q")
    said = log.write({".git/refs/heads/broken": "nonsense\n"}).adr("next", "--offline")
    assert said.out == "0004\n"
    assert "NOT ASSESSED" in said.err
    assert "refs/heads/broken" in said.err


def test_pruning_settings_cost_no_ref_and_no_claim(log, other):
    log.git("clone", "-q", "--bare", ".", "../fork.git")
    log.git("remote", "add", "fork", "../fork.git")
    log.git("push", "-q", "origin", "HEAD:refs/pull/1/head")
    log.git("config", "--add", "remote.origin.fetch", "+refs/pull/*/head:refs/remotes/origin/pr/*")
    log.git("config", "fetch.prune", "true")
    log.git("fetch", "-q")
    other.adr("next", "--claim")
    before = gits_own(log)
    assert {log.adr("next").out for _ in range(3)} == {"0004\n"}
    assert gits_own(log) == before


@pytest.mark.parametrize("setting", ["push.gpgSign", "remote.origin.mirror", "push.followTags", "commit.gpgSign"])
def test_push_settings_do_not_stop_a_claim(log, other, setting):
    log.git("config", setting, "true")
    assert log.adr("next", "--claim").out == "0003\n"
    assert log.git("ls-remote", "origin", "refs/adr/*").endswith("refs/adr/claims/doc-adr/3")


def test_a_claim_that_the_users_refspec_tracks_leaves_a_sound_repository(log, other):
    log.git("config", "--add", "remote.origin.fetch", "+refs/adr/*:refs/adr/*")
    log.adr("next", "--claim")
    assert log.git("cat-file", "-t", "refs/adr/claims/doc-adr/3") == "commit"


@pytest.mark.posix
def test_a_host_that_takes_only_branches_is_not_worth_trying_again(log, other):
    Workspace(log.root.parent / "origin.git").script("hooks/update", 'case "$1" in refs/adr/*) exit 1;; esac')
    said = log.refuses("new", "Walk", "--claim")
    assert "only branches and tags" in said
    assert "try again" not in said


@pytest.mark.posix
def test_a_slow_remote_is_given_longer_next_time_and_leaves_no_litter(log, other, tmp_path):
    pushed(other, 3, "Walk")
    # The pack stops short, and stays so for longer than the first try waits. After that the remote is quick.
    slow = f'[ -e "{tmp_path}/once" ] && exec "$@"; touch "{tmp_path}/once"; "$@" | head -c 100; sleep 60'
    log.git("config", "--global", "uploadpack.packObjectsHook", Workspace(tmp_path).script("slow", slow))
    before = gits_own(log)
    assert "The next try waits up to 12 s" in log.adr("next").err
    assert list((log.root / ".git").rglob("tmp_*")) == []
    assert log.adr("next").out == "0004\n"
    assert json.loads((log.root / ".git/adr/fetched/origin.json").read_text(encoding="utf-8"))["patience"] == 3
    assert gits_own(log) == before


@pytest.mark.parametrize("damage", [b"{", b"[]", b'{"branches": {"main": "--all"}, "claims": 3}'])
def test_what_was_fetched_may_be_damaged_or_deleted(log, other, damage):
    pushed(other, 3, "Walk")
    log.adr("next")
    log.write({".git/adr/fetched/origin.json": damage})
    for pack in (log.root / ".git/adr/fetched/pack").glob("*.pack"):
        pack.chmod(0o600)
        pack.write_bytes(damage)
    assert log.adr("next").out == "0004\n"


@pytest.mark.parametrize("ref", ["origin/main~0", "refs/remotes/origin/main", "origin", "origin/HEAD", "origin/main^0"])
def test_against_takes_any_spelling_of_a_remote_branch(log, other, ref):
    pushed(other, 3, "Walk")
    assert log.record(3, "Run").rules("--against", ref) == ["number-taken"]


@pytest.mark.parametrize("mover", ["they", "we"])
def test_a_log_that_has_moved_on_one_side_is_still_compared(log, other, mover):
    mine = log.clone("mine")
    mine.record(3, "Run")
    other.record(3, "Walk").record(4, "Fly")
    (other if mover == "they" else mine).commit().git("mv", "doc", "docs")
    other.commit().git("push", "-q")
    assert mine.commit().rules("--against", "origin/main") == ["number-taken"]
    assert mine.adr("next").out == "0005\n"


def test_git_dir_and_git_work_tree(log, tmp_path, monkeypatch):
    log.commit().git("checkout", "-qb", "side")
    log.record(7, "Fly").commit().git("checkout", "-q", "main")
    (log.root / ".git").rename(tmp_path / "apart.git")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "apart.git"))
    monkeypatch.setenv("GIT_WORK_TREE", str(log.root))
    assert log.adr("next", cwd="doc").out == "0008\n"
    log.record(2, "Twin").git("add", "-A")
    assert log.rules("--staged") == ["duplicate-number"]


def test_the_variables_of_another_repositorys_hook_are_not_followed(log, tmp_path, monkeypatch):
    log.commit().record(2, "Twin").git("add", "-A")
    elsewhere = Workspace(tmp_path / "elsewhere").init().write({"doc/adr/0009-x.md": nygard(9, "X")}).commit()
    monkeypatch.setenv("GIT_DIR", str(elsewhere.root / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(elsewhere.root / ".git/index"))
    assert log.rules("--staged") == ["duplicate-number"]
    assert log.adr("next").out == "0003\n"


def test_a_file_that_is_only_intended_is_not_staged(log):
    log.commit().record(2, "Twin").git("add", "-N", ".")
    assert log.rules("--staged") == []
    log.write({"doc/adr/0001-empty.md": ""}).git("add", "doc/adr/0001-empty.md")
    assert log.rules("--staged") == ["duplicate-number"]


@pytest.mark.parametrize("ref", ["origin/", "origin/mian"])
def test_against_refuses_a_branch_that_is_not_there(log, other, ref):
    assert "origin has no branch" in log.refuses("check", "--against", ref)


@pytest.mark.parametrize("ref", ["origin/master", "origin/mian"])
def test_against_names_the_branch_that_was_likely_meant(log, other, ref):
    assert "Did you mean origin/main?" in log.refuses("check", "--against", ref)


@pytest.mark.parametrize("mover", ["they", "we"])
def test_a_page_that_is_left_in_a_logs_old_place_hides_nothing(log, other, mover):
    mine = log.clone("mine")
    other.record(3, "Walk")
    moving = other if mover == "they" else mine
    moving.commit().git("mv", "doc/adr", "decisions")
    moving.write({"doc/adr/README.md": "Moved.\n"})
    other.commit().git("push", "-q")
    assert mine.commit().adr("next").out == "0004\n"
    mine.write({f"{'doc/adr' if mover == 'they' else 'decisions'}/0003-run.md": nygard(3, "Run")})
    assert mine.rules("--against", "origin/main") == ["number-taken"]


def test_an_open_branch_that_has_the_log_in_its_old_place_still_counts(log):
    log.commit().git("checkout", "-qb", "side")
    log.record(7, "Fly").commit().git("checkout", "-q", "main")
    log.git("mv", "doc", "docs")
    assert log.commit().adr("next").out == "0008\n"


def test_moving_a_log_with_an_old_fault_is_no_new_fault(log):
    log.record(2, "Twin").commit().git("mv", "doc", "docs")
    assert log.rules("--staged") == []


@pytest.mark.parametrize("setting", ["transfer.unpackLimit", "fetch.unpackLimit"])
def test_unpacking_settings_lose_no_object(log, other, setting):
    log.git("config", setting, "100")
    pushed(other, 3, "Walk")
    assert log.adr("next").out == "0004\n"


def test_a_tip_that_git_has_since_removed_hides_no_other_branch(log, other):
    log.git("checkout", "-qb", "mine")
    log.record(7, "Fly").commit().git("checkout", "-qb", "topic", "main")
    pushed(log, 3, "Walk", "topic")
    log.git("checkout", "-q", "main")
    log.adr("next")
    log.git("push", "-q", "origin", ":topic")
    log.git("branch", "-qD", "topic")
    log.git("reflog", "expire", "--expire=now", "--all")
    log.git("gc", "-q", "--prune=now")
    assert log.adr("next", "--offline").out == "0008\n"


def test_against_fetches_the_upstream_and_takes_no_empty_name(log, other):
    mine = log.clone("mine")
    pushed(other, 3, "Walk")
    assert mine.record(3, "Run").rules("--against", "@{u}") == ["number-taken"]
    assert "is empty" in mine.refuses("check", "--against", "", code=2)


def test_gates_do_not_pass_over_a_submodule(log, tmp_path):
    code = Workspace(tmp_path / "code").init().write({"a.py": "Forbidden\n"}).record(1, "Fly").commit()
    log.record(3, "Walk", more="\n## Confirmation\n\n```adr-check\nabsent Forbidden in src/**\n```\n")
    log.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", code.root.as_uri(), "src")
    assert "FAIL" in log.commit().adr("confirm", "3", code=1).out
    assert "of its own" in log.refuses("--dir", "src/doc/adr", "check", "--against", "main")
    log.git("submodule", "deinit", "-q", "src")
    assert "not checked out" in log.adr("confirm", "3", code=1).out


def test_the_staged_gates_pass_nothing_that_they_could_not_judge(log):
    log.commit().record(2, "Twin")
    assert "is not staged" in log.refuses("hook", "run", "doc/adr/0002-twin.md")
    assert "does not exist" in log.refuses("hook", "run", "doc/adr/0002-twim.md")
    log.write({"doc/adr/0003-a.md": "# 9. Café\n".encode("latin-1")}).git("add", "doc/adr/0003-a.md")
    assert log.rules("--staged") == ["unreadable"]


def test_a_partial_clone_fetches_no_file_outside_the_log(log, other):
    mine = log.clone("mine", "--filter=tree:0")
    pushed(other.write({"src/a.py": "Never needed."}), 3, "Walk")
    assert mine.record(3, "Run").rules("--against", "origin/main") == ["number-taken"]
    fetched = Fetched(mine.repository().tree.git).git
    assert fetched.missing([other.git("rev-parse", "HEAD")], ["src"], with_files=True) == [
        other.git("rev-parse", "HEAD:src/a.py")
    ]


def test_the_record_that_the_other_branch_has_keeps_its_number(log):
    log.commit().git("switch", "-qc", "mine")
    log.record(2, "Amble", "Accepted").record(2, "Ample", "Accepted").commit()
    findings = log.adr("check", "--against", "main", "--offline", "--json", code=1).json["findings"]
    assert {(each["rule"], each["path"]) for each in findings} == {
        (rule, f"doc/adr/0002-{name}.md")
        for rule in ("number-taken", "duplicate-number")
        for name in ("amble", "ample")
    }
