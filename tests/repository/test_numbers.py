import subprocess

import pytest
from workspace import ADR, Workspace, nygard


def pushed(clone, number, title, branch="main"):
    clone.record(number, title).commit().git("push", "-q", "origin", f"HEAD:refs/heads/{branch}")


def test_next_sees_subfolders_the_index_worktrees_and_branches(log, tmp_path):
    log.commit().write({"doc/adr/old/0003-a.md": nygard(3, "A")})
    assert log.adr("next").out == "0004\n"
    log.write({"doc/adr/README.md": "- [A](0001-use-trains.md)\n- [B](0004-gone.md)\n"})
    assert log.adr("next").out == "0005\n"
    log.git("worktree", "add", "-q", "-b", "side", tmp_path / "side")
    side = Workspace(tmp_path / "side").write({"doc/adr/sub/0007-b.md": nygard(7, "B")})
    assert log.adr("next").out == "0008\n"
    side.commit()
    log.git("worktree", "remove", side.root)
    assert log.adr("next")[1:] == (
        "0008\n",
        "The highest number, 0007, comes from the branch side. So the next is 0008.\n",
    )
    assert "already exists at the branch side" in log.refuses("new", "C", "--id", "7")


def test_branches_of_a_sha256_repository(tmp_path):
    repo = Workspace(tmp_path / "sha")
    repo.git("init", "-q", "--object-format=sha256")
    repo.record(1, "A").commit().git("checkout", "-qb", "side")
    repo.write({"doc/adr/sub/0005-b.md": nygard(5, "B")}).commit().git("checkout", "-q", "main")
    assert repo.adr("next").out == "0006\n"


def test_next_fetches_unless_offline_and_warns_when_it_cannot(log):
    pushed(log.clone("other"), 5, "Walk", "idea")
    assert log.adr("next", "--offline").out == "0003\n"
    assert log.adr("next").out == "0006\n"
    log.git("remote", "set-url", "origin", log.root / "gone")
    assert "Could not fetch origin" in log.adr("next").err


def test_a_fetch_that_hangs_is_given_up(log, monkeypatch):
    log.clone("other")
    log.git("config", "--global", "remote.origin.uploadpack", "sleep 60 #")
    assert "timed out after 3 s" in log.adr("next").err


def test_authors_in_separate_clones_never_collide(log):
    clones = [log.clone(f"clone-{at}") for at in range(7)]
    authors = [
        subprocess.Popen([*ADR, "new", "--claim", "-q", "Idea"], cwd=each.root, stdin=subprocess.DEVNULL)
        for each in clones
    ]
    assert [each.wait() for each in authors] == [0] * 7
    assert sorted(each.path("*-idea.md").name[:4] for each in clones) == [f"{number:04}" for number in range(3, 10)]


def test_a_claim_is_never_made_in_a_dry_run_and_serves_only_its_owner(log):
    other = log.clone("other")
    log.adr("new", "Walk", "--claim", "--dry-run")
    assert "claims" not in log.git("ls-remote", "origin")
    assert log.adr("next", "--claim").out == "0003\n"
    assert "a claim" in other.refuses("new", "Run", "--id", "3")
    assert log.changed_by("new", "Walk", "--id", "3") == ["0003-walk.md"]


@pytest.mark.parametrize("shallow", [False, True])
def test_the_gate_tells_a_taken_number_from_a_rename(log, shallow):
    other = log.clone("other")
    mine = log.clone("mine", *["--depth", "1"] * shallow)
    pushed(other, 3, "Walk")
    mine.git("mv", "doc/adr/0001-use-trains.md", "doc/adr/0001-trains.md")
    mine.git("checkout", "-q", *(["--orphan", "detached"] if shallow else ["--detach"]))
    assert mine.commit().rules("--against", "origin/main") == []
    assert mine.record(3, "Run").rules("--against", "origin/main") == ["number-taken"]
    assert "origin/nowhere" in mine.refuses("check", "--against", "origin/nowhere")


def test_staged_judges_the_index_and_forgives_old_faults(log):
    log.write({"doc/adr/0002-twin.md": nygard(8, "Twin")}).commit()
    log.replace("0002-twin.md", "lot", "bit")
    log.write({"doc/adr/0003-walk.md": nygard(1, "Walk")}).git("add", "-A")
    log.record(3, "Walk")
    assert [(each["rule"], each["path"]) for each in log.findings("--staged")] == [
        ("heading-mismatch", "doc/adr/0003-walk.md")
    ]
    log.git("add", "-A")
    log.adr("check", "--staged")


ON_FOOT = "Everybody goes on foot within the old town walls, carries a map, and wears stout boots in wet weather."
WALK = nygard(3, "Walk", more=ON_FOOT).replace("from now on", "in any weather and season")
SAIL = nygard(3, "Sail", more="A hired boat takes us between islands when no ferry runs.")


@pytest.fixture
def forked(log):
    """The branch main has added `adr-3.md` since this branch left it."""
    log.commit().git("branch", "topic")
    log.write({"doc/adr/adr-3.md": WALK}).commit().git("checkout", "-q", "topic")
    return log


def test_two_records_under_one_file_name_collide(forked):
    (found,) = forked.write({"doc/adr/adr-3.md": SAIL}).commit().rules("--against", "main")
    assert found == "number-taken"
    assert "a file of the same name, with the title “Walk”" in forked.adr("check", "--against", "main", code=1).said
    forked.adr("renumber", "doc/adr/adr-3.md", "--yes", "--offline")
    assert forked.commit().rules("--against", "main") == []


def test_they_collide_where_the_other_branch_has_moved_the_log(forked):
    forked.git("checkout", "-q", "main")
    forked.git("mv", "doc/adr", "doc/decisions")
    forked.commit().git("checkout", "-q", "topic")
    assert forked.write({"doc/adr/adr-3.md": SAIL}).commit().rules("--against", "main") == ["number-taken"]
    assert (
        forked.write({"doc/adr/adr-3.md": WALK.replace("3. Walk", "3. Walk in town")}).rules("--against", "main") == []
    )


@pytest.mark.parametrize("ours", [WALK, WALK.replace("3. Walk", "3. Stroll"), SAIL.replace("Sail", "WALK")])
def test_a_record_that_was_merged_by_squashing_does_not_collide_with_itself(forked, ours):
    assert forked.write({"doc/adr/adr-3.md": ours}).commit().rules("--against", "main") == []


def test_with_no_merge_base_one_file_name_is_not_judged(forked):
    forked.git("checkout", "-q", "--orphan", "apart")
    said = forked.write({"doc/adr/adr-3.md": SAIL}).commit().adr("check", "--against", "main").said
    assert "main has another title and text in adr-3.md" in said


@pytest.mark.parametrize(
    "titles", [("Use pnpm", "Use Bun"), ("Keep customer orders in Redis", "Keep customer orders in Mongo")]
)
def test_short_records_that_differ_in_one_word_collide(log, titles):
    log.commit().git("branch", "topic")
    log.write({"doc/adr/adr-3.md": nygard(3, titles[0])}).commit().git("checkout", "-q", "topic")
    assert log.write({"doc/adr/adr-3.md": nygard(3, titles[1])}).rules("--against", "main") == ["number-taken"]


@pytest.mark.parametrize(
    ("name", "ours", "rules"),
    [
        ("adr-3.md", WALK.replace("Walk", "Run"), ["number-taken"]),
        ("0003-on-foot.md", WALK.replace("Walk", "Run"), []),
        ("0003-on-foot.md", "# 3. Sail\n\n## Status\n\nAccepted\n\n## Decision\n\nHire a boat.\n", ["number-taken"]),
    ],
)
def test_a_shared_context_makes_one_record_only_with_a_shared_slug(log, name, ours, rules):
    log.commit().git("branch", "topic")
    log.write({f"doc/adr/{name}": WALK}).commit().git("checkout", "-q", "topic")
    assert log.write({f"doc/adr/{name}": ours}).rules("--against", "main") == rules


def test_a_decision_that_says_nothing_does_not_make_two_records_one(log):
    log.commit().git("branch", "topic")
    vague = "# {}\n\n## Status\n\nAccepted\n\n## Decision\n\nWe go ahead.\n"
    log.write({"doc/adr/adr-3.md": vague.format("Walk")}).commit().git("checkout", "-q", "topic")
    assert log.write({"doc/adr/adr-3.md": vague.format("Sail")}).rules("--against", "main") == ["number-taken"]


@pytest.mark.parametrize(
    ("theirs", "ours", "rules"),
    [
        (("Walk", "Say here what the team agreed."), ("Sail", "Say here what the team agreed."), ["number-taken"]),
        (("ADR 3", "We walk."), ("ADR 3", "We sail."), ["number-taken"]),
        (("Decision Record", "We walk."), ("Decision Record", "We walk."), []),
        (("Trips", "We walk."), ("Trips by boat", "We sail."), ["number-taken"]),
        (("Walk", "We will walk."), ("Do not walk", "We will not walk."), ["number-taken"]),
        (("Take bus 11", "We take bus 11."), ("Take bus 12", "We take bus 12."), ["number-taken"]),
        (("Trips", "We carry boots, maps and water."), ("Outings", "We carry boots, maps and water."), []),
        (("Walk", "We walk."), ("Walk in town", "We mostly walk."), []),
    ],
)
def test_neither_a_prompt_nor_an_empty_title_tells_whose_record_it_is(log, theirs, ours, rules):
    text = f"# {{}}\n\n## Status\n\nAccepted\n\n## Context\n\n{ON_FOOT}\n\n## Decision\n\n{{}}\n"
    log.commit().git("branch", "topic")
    log.write({"doc/adr/adr-3.md": text.format(*theirs)}).commit().git("checkout", "-q", "topic")
    assert log.write({"doc/adr/adr-3.md": text.format(*ours)}).rules("--against", "main") == rules
