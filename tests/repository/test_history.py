"""A record's life, by git: through renames, merges and moves, and in clones that lack a part of it."""

import shutil

import pytest
from workspace import Workspace, nygard

import adrtui

LONG = "\nA sleeper saves a hotel night, and the buffet car serves breakfast before the border.\n"


def told(workspace, *arguments):
    events = workspace.adr("history", "--json", *arguments).json
    return [each["event"] if each["event"] != "status" else f"{each['from']} to {each['to']}" for each in events[::-1]]


def commit(workspace, day, author="Ada"):
    workspace.git("add", "-A")
    workspace.git(
        "commit", "-qm", f"Work of {day}", f"--date={day}T23:30:00-08:00", f"--author={author} <a@example.com>"
    )
    return workspace.git("rev-parse", "HEAD")


@pytest.fixture
def past(log):
    log.commit().record(3, "Sleep on trains", "Proposed", LONG)
    commit(log, "2025-07-01")
    log.git("tag", "v1")
    log.adr("accept", 3, "--yes")
    log.accepted_in = commit(log, "2025-08-01", "Grace")
    return log


def test_each_event_has_its_commit_author_and_day(past):
    status, added = past.adr("history", 3, "--json").json
    assert status == {
        "id": "ADR-0003",
        "path": "doc/adr/0003-sleep-on-trains.md",
        "event": "status",
        "from": "proposed",
        "to": "accepted",
        "commit": past.accepted_in,
        "date": "2025-08-01",
        "author": "Grace",
        "subject": "Work of 2025-08-01",
        "title": "Sleep on trains",
        "renamed_from": None,
    }
    assert (added["event"], added["from"], added["to"]) == ("added", None, "proposed")
    assert "Proposed → Accepted  Grace" in past.adr("history", 3).out
    assert adrtui.open(past.root).history(3).events[0].author == "Grace"


def test_renumbering_and_moves_of_the_log_are_followed(past):
    past.adr("renumber", 3, "--to", 7, "--yes", "--offline")
    assert told(past, 7) == ["added", "proposed to accepted"]
    past.commit().git("rm", "-q", past.path("0002-*"))
    for old, new in (("doc/adr", "doc/decisions"), ("doc", "docs")):
        past.commit().git("mv", old, new)
    past.commit()
    assert told(past, 7) == ["added", "proposed to accepted", "renamed", "renamed", "renamed"]
    assert told(past, 2) == ["added", "removed"]
    assert (
        past.adr("--dir", "docs/decisions", "--at", "v1", "list").out.split()[-1] == "doc/adr/0003-sleep-on-trains.md"
    )


def test_a_record_is_followed_from_a_folder_of_drafts_and_through_a_new_title(log):
    log.commit().write({"drafts/sleep.md": nygard(3, "Sleep", "Proposed", LONG), "drafts/other.md": "Notes"}).commit()
    (log.root / "drafts/sleep.md").unlink()
    log.record(3, "Sleep well", "Accepted", LONG).commit()
    assert told(log, 3) == ["added", "renamed", "proposed to accepted"]


def test_two_short_records_are_not_one_renamed(log):
    log.commit().path("0002-*").unlink()
    log.record(3, "Fly").commit()
    assert (told(log, 2), told(log, 3)) == (["added", "removed"], ["added"])


def test_a_change_of_dialect_is_no_change_of_status(past):
    past.path("0003-*").unlink()
    text = "\ufeff= 3. Sleep on trains\r\n:status: approved\r\n\r\n== Decision\r\n\r\nWe sleep.\r\n"
    past.write({"doc/adr/0003-sleep-on-trains.adoc": text}).commit()
    assert told(past, 3)[2:] == ["renamed", "edited"]


def test_a_merge_gets_no_credit_for_a_branch(past):
    past.git("checkout", "-qb", "side")
    past.adr("deprecate", 3)
    deprecated = commit(past, "2025-10-01")
    past.git("checkout", "-q", "main")
    past.git("mv", past.path("0003-*"), "doc/adr/0003-sleepers.md")
    commit(past, "2025-09-01")
    past.git("merge", "-q", "--no-edit", "side")
    events = past.adr("history", 3, "--json").json
    assert [each["event"] for each in events] == ["status", "renamed", "status", "added"]
    assert events[0]["commit"] == deprecated


def test_what_a_merge_itself_did_is_its_own(past):
    past.git("checkout", "-qb", "side")
    past.record(4, "Take ferries", "Proposed").commit().git("checkout", "-q", "main")
    past.record(4, "Hire bikes").commit().git("merge", "-q", "--no-commit", "side")
    past.adr("renumber", "ferries", "--yes", "--offline")
    past.commit()
    assert (told(past, 5), told(past, 4)) == (["added", "renamed"], ["added"])


def test_the_cache_follows_new_and_rewritten_commits(past, tmp_path):
    for change in (
        lambda: (past.adr("deprecate", 3), past.commit()),
        lambda: past.git("reset", "-q", "--hard", "v1"),
        lambda: past.write({".mailmap": "Ada Byron <a@example.com>\n"}),
        lambda: (past.git("mv", "doc/adr", "doc/decisions"), past.commit()),
    ):
        told(past)
        change()
        warm = past.adr("history", "--json").json
        shutil.rmtree(past.repository().cache.folder)
        assert warm == past.adr("history", "--json").json
    assert "Ada Byron" in past.adr("history", 3).out


def test_the_sections_of_one_file(repo):
    def write(*sections):
        text = "".join(
            f"## ADR-{at}: {title}\n\nStatus: {status}\n\nDecision: We {title}.\n\n" for at, title, status in sections
        )
        repo.write({"DECISIONS.md": f"# Log\n\n{text}"}).commit()

    write((1, "walk", "Accepted"), (2, "run", "Proposed"))
    write((1, "walk", "Accepted"), (2, "run far", "Accepted"), (3, "hop", "Proposed"))
    write((1, "walk", "Accepted"), (2, "run far", "Accepted"))
    assert [told(repo, each) for each in (1, 3)] == [["added"], ["added", "removed"]]
    assert told(repo, 2)[0::2] == ["added", "proposed to accepted"]
    assert repo.adr("next", "--offline").out == "4\n"


def test_since_gives_the_notes_of_a_release(past):
    past.record(4, "Hire bikes", "Proposed").record(5, "Mistake").replace("0002-*", "a lot", "much")
    past.commit().path("0005-*").unlink()
    past.commit()
    assert past.adr("history", "--since", "v1").out == (
        "### Accepted\n\n- ADR-0003 — Sleep on trains: “Sleep on trains, from now on.”\n\n"
        "### Proposed\n\n- ADR-0004 — Hire bikes: “Hire bikes, from now on.”\n\nEdited or renamed: ADR-0002.\n"
    )
    assert told(past, 3, "--since", "v1") == ["proposed to accepted"]
    assert "No decision has changed" in past.adr("history", "--since", "HEAD").err
    assert "nowhere" in past.refuses("history", "--since", "nowhere")


def test_a_clone_says_what_it_cannot_see(past):
    past.write({"x": "x"})
    shallow = past.clone("shallow", "--depth=2")
    ran = shallow.adr("history", 3, "--json")
    assert (ran.json, "shallow" in ran.err) == ([], True)
    assert shallow.shown(3)["git"] is None
    assert "NOT ASSESSED: this clone is shallow" in shallow.adr("next", "--offline").err
    shallow.git("fetch", "-q", "--unshallow")
    assert told(shallow, 3) == ["added", "proposed to accepted"]

    past.git("-C", "../origin.git", "config", "uploadpack.allowFilter", "true")
    partial = past.clone("partial", "--filter=blob:none")
    assert told(partial, 3) == ["added", "edited"]
    assert "partial clone" in partial.adr("history", 3).err
    assert partial.shown(3)["git"] is None


def test_without_git_or_a_commit(tmp_path, log):
    bare = Workspace(tmp_path / "plain").record(1, "Walk")
    for arguments in (("history",), ("history", 1), ("--at", "HEAD", "list")):
        assert "needs a git repository" in bare.refuses(*arguments)
    assert "has not been committed" in log.record(3, "Fly").adr("history", 3).err


def test_a_log_that_is_a_repository_of_its_own(repo):
    inner = Workspace(repo.root / "doc/adr").init()
    repo.record(1, "Walk", "Proposed").record(2, "Run")
    inner.commit()
    repo.record(1, "Walk")
    inner.commit()
    assert told(repo, 1) == ["added", "proposed to accepted"]
    assert repo.adr("history", 1, "--json").json[0]["path"] == "doc/adr/0001-walk.md"


def test_git_dates_a_record_that_states_no_date(past):
    past.replace("0003-*", "Date: 2025-06-04\n\n", "")
    shown = past.shown(3)
    assert (shown["date"], shown["git"]["date"], shown["git"]["author"]) == (None, "2025-08-01", "Grace")
    assert "git: accepted 2025-08-01 by Grace" in past.adr("show", 3).out
    past.adr("deprecate", 3)
    assert "git: added 2025-07-01 by Ada" in past.adr("show", 3).out
    past.replace("0003-*", "## Status", "Date: 2025-01-01\n\nDeciders: Joan\n\n## Status")
    assert "git:" not in past.adr("show", 3).out


def test_the_number_of_a_deleted_record_is_not_used_again(log):
    log.record(3, "Fly").record(9999, "Trial").commit()
    for name in ("0003-*", "9999-*"):
        log.path(name).unlink()
    log.commit()
    assert "0003 is not used again" in log.adr("new", "Swim", "--dry-run").err
    assert log.adr("next", "--offline").out == "0004\n"
    assert "deleted" in log.adr("new", "Swim", "--id", 3).err


def test_a_number_that_only_the_remote_had(log):
    behind = log.clone("behind")
    log.record(3, "Fly").commit().path("0003-*").unlink()
    log.commit().git("push", "-q", "origin", "main")
    assert behind.adr("next").out == "0004\n"


def test_a_number_that_a_record_moved_away_from_is_free(log):
    log.record(4, "Fly").commit().adr("renumber", 4, "--to", 3, "--yes", "--offline")
    assert log.commit().adr("next", "--offline").out == "0004\n"


@pytest.mark.parametrize("name", ["XXXX-sleep.md", "0003-sleep"])
def test_a_record_that_began_under_no_records_name(log, name):
    log.commit().write({f"doc/adr/{name}": nygard(3, "Sleep", "Proposed", LONG)})
    commit(log, "2025-07-01")
    log.git("rm", "-q", f"doc/adr/{name}")
    log.record(3, "Sleep", "Accepted", LONG).commit()
    assert told(log, 3) == ["added", "renamed", "proposed to accepted"]
    assert log.adr("history", 3, "--json").json[-1]["author"] == "Ada"


def test_a_number_stays_taken_when_a_log_of_one_record_moves(log):
    log.commit().path("0002-*").unlink()
    log.commit().git("mv", "doc", "docs")
    assert log.commit().adr("next", "--offline").out == "0003\n"


def test_the_notes_give_what_was_kept_and_committed(past):
    past.git("checkout", "-qb", "side")
    past.record(2, "Buy tickets online", "Accepted").record(4, "Walk")
    commit(past, "2025-10-01")
    past.git("checkout", "-q", "main")
    past.record(2, "Buy tickets online", "Rejected")
    commit(past, "2025-09-01")
    past.git("merge", "-q", "--no-edit", "-X", "ours", "side")
    past.replace("0004-*", "Walk, from", "Never walk, from")
    notes = past.adr("history", "--since", "v1").out
    assert "### Rejected\n\n- ADR-0002" in notes
    assert "“Walk, from now on.”" in notes


def test_the_past_has_todays_names_for_its_authors(past):
    assert "Ada" in past.adr("--at", "v1", "history", 3).out
    past.write({".mailmap": "Countess <a@example.com>\n"})
    assert "Countess" in past.adr("--at", "v1", "history", 3).out


@pytest.mark.parametrize("flag", ["--at", "--since"])
def test_what_is_no_one_revision(past, flag):
    for asked in ("^HEAD", "v1..HEAD", "last month"):
        assert "Give one revision, or a date" in past.refuses("history", f"{flag}={asked}")
    assert "needs a value" in past.refuses("history", f"{flag}=--", code=2)


def test_a_shallow_clone_gives_what_it_has_since_an_earlier_day(past):
    ran = past.clone("shallow", "--depth=3").adr("history", "--since", "2001-01-01")
    assert ("### Accepted" in ran.out, "NOT ASSESSED history: this clone is shallow" in ran.err) == (True, True)


def test_gits_day_stands_beside_its_author_where_the_record_states_another(past):
    assert "2025-06-04 · git: accepted 2025-08-01 by Grace" in past.adr("show", 3).out


WALK = "# Walk\n\n## Status\n\nProposed\n\n## Decision\n\nEverybody goes on foot within the old town walls.\n"
SAIL = "# Sail\n\n## Status\n\nProposed\n\n## Decision\n\nA hired boat carries us between islands.\n"


def authors(workspace, number):
    return [(each["event"], each["author"]) for each in workspace.adr("history", number, "--json").json[::-1]]


@pytest.fixture
def rivals(log):
    """Ada has added `adr-3.md` on main, and then Grace has added another on the branch that is checked out."""
    log.commit().git("branch", "topic")
    commit(log.write({"doc/adr/adr-3.md": WALK}), "2035-07-01", "Ada")
    log.git("checkout", "-q", "topic")
    commit(log.write({"doc/adr/adr-3.md": SAIL}), "2035-07-02", "Grace")
    return log


def test_two_records_that_began_under_one_name_keep_their_own_pasts(rivals):
    rivals.git("mv", "doc/adr/adr-3.md", "doc/adr/adr-4.md")
    commit(rivals, "2035-07-03", "Grace")
    rivals.git("merge", "-q", "--no-edit", "main")
    rivals.replace("adr-3.md", "Proposed", "Rejected")
    commit(rivals, "2035-07-04", "Mary")
    assert authors(rivals, 3) == [("added", "Ada"), ("status", "Mary")]
    assert authors(rivals, 4) == [("added", "Grace"), ("renamed", "Grace")]


@pytest.mark.parametrize(("kept", "moved"), [("Ada", "Grace"), ("Grace", "Ada")])
@pytest.mark.parametrize("more", ["", "\nSee the other.\n"])
def test_a_merge_that_gives_one_of_them_a_new_number(rivals, kept, moved, more):
    rivals.git("merge", "-q", "--no-edit", "main", check=False)
    texts = {"Ada": WALK + more, "Grace": SAIL + more}
    commit(rivals.write({"doc/adr/adr-3.md": texts[kept], "doc/adr/adr-4.md": texts[moved]}), "2035-07-03", "Mary")
    rivals.replace("adr-3.md", "Proposed", "Rejected")
    commit(rivals, "2035-07-04", "Mary")
    assert authors(rivals, 3) == [("added", kept), ("status", "Mary")]
    assert [each for each in authors(rivals, 4) if each[0] != "edited"] == [("added", moved), ("renamed", "Mary")]


def test_a_merge_that_drops_the_younger_of_them(rivals):
    commit(rivals.record(5, "Cycle"), "2035-07-03", "Grace")
    rivals.git("merge", "-q", "--no-edit", "-X", "theirs", "main")
    assert authors(rivals, 3) == [("added", "Ada")]


def test_a_name_that_is_used_again_does_not_hand_on_its_past(log):
    commit(log.commit().write({"doc/adr/adr-3.md": WALK}), "2035-07-01", "Ada")
    log.git("rm", "-q", "doc/adr/adr-3.md")
    commit(log, "2035-07-02", "Ada")
    commit(log.write({"doc/adr/adr-3.md": SAIL}), "2035-07-03", "Grace")
    assert authors(log, 3) == [("added", "Grace")]
    assert told(log)[-3:] == ["added", "removed", "added"]


def test_padding_a_number_is_no_renumbering(log):
    log.write({"doc/adr/adr-3.md": WALK}).commit().git("mv", "doc/adr/adr-3.md", "doc/adr/adr-03.md")
    said = log.commit().adr("history", 3).out
    assert "renamed" in said
    assert "renumbered" not in said
