"""A change of status states nothing false, and keeps what the old status said."""

import pytest
from workspace import TODAY, nygard

WALK = "doc/adr/0003-walk.md"
TRAINS = "[1. Use trains](0001-use-trains.md)"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Walk\n\n## Status\n\n{}\n", "# Walk\n\n## Status\n\nAccepted\n\nPrevious status: {}\n"),
        ("# Walk\n\n## Status\n\n- {}\n", "# Walk\n\n## Status\n\n- Accepted\n- Previous status: {}\n"),
        ("# Walk\n\n- Status: {}\n", "# Walk\n\n- Status: Accepted\n- Previous status: {}\n"),
        ("# Walk\n\n**Status**: {}\n", "# Walk\n\n**Status**: Accepted\n\n**Previous status**: {}\n"),
        (
            "# Walk\n\n| Field | Value |\n|-|-|\n| Status | {} |\n",
            "# Walk\n\n| Field | Value |\n|-|-|\n| Status | Accepted |\n| Previous status | {} |\n",
        ),
        ("---\nstatus: {}\n---\n# Walk\n", "---\nstatus: Accepted\nprevious_status: {}\n---\n# Walk\n"),
    ],
)
def test_the_old_status_is_kept_whole_in_the_form_that_it_had(repo, before, after):
    old = "Proposed at the 2023 retreat"
    repo.write({WALK: before.format(old)}).adr("accept", "3", "--yes")
    assert repo.text("0003-*") == after.format(old)
    assert (repo.shown(3)["status"], repo.shown(3)["problems"]) == ("accepted", [])


def test_the_history_line_of_asciidoc_is_an_attribute_too(repo):
    repo.write({"doc/adr/0003-walk.adoc": "= Walk\n:status: Proposed for a trial\n"}).adr("accept", "3", "--yes")
    assert repo.text("0003-*").lower() == "= walk\n:status: accepted\n:previous-status: proposed for a trial\n"


def test_a_link_stays_with_the_status_that_it_proves(log):
    old = "Approved in [the minutes](https://example.com/minutes/4)"
    log.record(3, "Walk", old).adr("deprecate", "3")
    assert log.text("0003-*") == nygard(3, "Walk", f"Deprecated\n\nPrevious status: {old}")


def test_a_second_change_adds_to_the_history_in_front_matter(repo):
    repo.write({WALK: "---\nstatus: accepted (for a year)\nprevious_status: proposed (by Ines)\n---\n# Walk\n"})
    repo.adr("deprecate", "3")
    assert 'status: deprecated\nprevious_status: "proposed (by Ines); accepted (for a year)"\n' in repo.text("0003-*")


def test_a_comment_that_lists_the_statuses_is_not_edited(log):
    hint = "[//]: # (Draft, Proposed or Accepted)\n\n"
    log.record(3, "Walk", f"{hint}Proposed").adr("accept", "3", "--yes")
    assert log.text("0003-*") == nygard(3, "Walk", f"{hint}Accepted")


def test_a_note_of_a_coming_supersession_does_not_outlive_it(log):
    log.record(1, "Use trains", "Accepted, until ADR-0003 is agreed")
    log.record(3, "Walk", f"Proposed\n\nSupersedes {TRAINS}").adr("accept", "3", "--yes")
    assert log.shown(1)["status_text"] == "Superseded by [3. Walk](0003-walk.md)"
    assert "Previous status: Accepted, until ADR-0003 is agreed" in log.text("0001-*")


@pytest.mark.parametrize("blocked", ["Blocked", "Blocked (ADR-0002 is undecided)", "Blocked — waits for ADR-0002"])
def test_a_story_that_becomes_ready_says_only_that(log, blocked):
    log.write({"production/epics/rail/story-1.md": f"# Seats\n\n**Status**: {blocked}\n\nBuilds on ADR-0002.\n"})
    log.adr("accept", "2", "--yes")
    assert "**Status**: Ready" in log.text("story-1.md").splitlines()
    assert blocked == "Blocked" or blocked in log.text("story-1.md")


@pytest.mark.parametrize(("neighbours", "added"), [("", ""), ("- Date: 2025-04-05\n", f"- Date: {TODAY}\n")])
def test_accept_adds_a_date_only_where_the_log_keeps_dates(repo, neighbours, added):
    repo.write({f"doc/adr/000{number}-ride.md": f"# Ride\n\n- Status: Accepted\n{neighbours}" for number in (1, 2)})
    repo.write({WALK: "# Walk\n\n- Status: Proposed\n"}).adr("accept", "3", "--yes")
    assert repo.text("0003-*") == f"# Walk\n\n- Status: Accepted\n{added}"


def test_a_retrofit_never_passes_today_off_as_the_day_of_the_decision(log):
    log.write({WALK: "# 3. Walk\n\n## Context\n\nIt is near.\n\n## Decision\n\nWe walk.\n"})
    log.adr("retrofit", "3", "--status", "accepted", "--yes")
    assert log.shown(3)["status"] == "accepted"
    assert all("retrofit" in line for line in log.text("0003-*").splitlines() if TODAY in line)


def test_accept_keeps_the_date_of_a_retrofit(game, monkeypatch):
    game.adr("retrofit", "6", "--status", "proposed", "--depends-on", "none", "--yes")
    monkeypatch.setenv("ADR_DATE", "2026-04-20")
    game.adr("accept", "6", "--yes")
    assert f"{TODAY} (retrofit date)" in game.text("adr-0006-*")
    assert "2026-04-20" not in game.text("adr-0006-*")


@pytest.mark.parametrize(
    "status",
    [
        "Partially superseded by {}",
        "Partly superseded by {}",
        "Superseded in part by {}",
        "superseded-in-part by {}",
        "Superseded (in part) by {}",
        "Accepted; partially superseded by {}",
        "Accepted\n\nSuperseded by {} (section 2 only)",
        "Accepted. Part of this record is superseded by {}.",
    ],
)
def test_a_record_that_is_superseded_in_part_stays_in_force(log, status):
    log.record(1, "Use trains", status.format("[3. Walk](0003-walk.md)")).record(3, "Walk")
    assert (log.shown(1)["status"], log.findings()) == ("accepted", [])
    assert log.changed_by("check", "--fix", "--yes") == []


@pytest.mark.parametrize(
    "claim",
    [
        "Partially supersedes {}",
        "Supersedes in part {}",
        "Supersedes {} in part",
        "Supersedes {} (partially)",
        "Supersedes parts of {}",
        "Supersedes section 2 of {}",
        "Supersedes: ADR-0001#2",
    ],
)
def test_accepting_a_partial_successor_retires_nothing(log, claim):
    log.record(3, "Walk", f"Proposed\n\n{claim.format(TRAINS)}").adr("accept", "3", "--yes")
    log.adr("check", "--fix", "--yes")
    assert [log.shown(number)["status"] for number in (1, 3)] == ["accepted", "accepted"]
    assert [each["target"] for each in log.shown(3)["relations"]] == ["ADR-0001"]


def test_a_reference_to_one_section_is_not_mended_into_a_whole_supersession(repo):
    text = '---\nstatus: accepted\n{}: ["ADR-000{}#fares"]\n---\n# {}\n\nWe agree.\n'
    repo.write(
        {"doc/adr/0001-run.md": text.format("superseded_by", 3, "Run"), WALK: text.format("supersedes", 1, "Walk")}
    )
    assert repo.changed_by("check", "--fix", "--yes") == []
    assert repo.shown(1)["status"] == "accepted"


def test_accept_refuses_to_close_a_circle_of_supersession(log):
    log.record(1, "Use trains", "Accepted\n\nSupersedes ADR-0003").record(3, "Walk", f"Proposed\n\nSupersedes {TRAINS}")
    assert "ADR-0003 would supersede itself" in log.refuses("accept", "3", "--yes")


def test_fix_also_mends_what_its_own_repairs_bring_to_light(log):
    log.record(3, "Walk", "Accepted\n\nSupersedes [Use trains](0007-use-trains.md)").adr("index")
    log.adr("check", "--fix", "--yes")
    assert "(0001-use-trains.md)" in log.text("0003-*")
    assert log.text("0001-*") == nygard(1, "Use trains", "Superseded by [3. Walk](0003-walk.md)")
    assert "| Use trains | Superseded" in log.text("README.md")
    assert (log.findings(), log.changed_by("check", "--fix", "--yes")) == ([], [])


def test_fix_does_not_repeat_a_successor_that_a_later_sentence_names(log):
    log.record(1, "Use trains", "Done. Superseded by [3. Walk](0003-walk.md)")
    log.record(3, "Walk", f"Accepted\n\nSupersedes {TRAINS}")
    assert log.changed_by("check", "--fix", "--yes") == []
    assert (log.shown(1)["status"], log.findings()) == ("superseded", [])


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (nygard(9, "Walk"), "heading-mismatch"),
        (nygard(3, "Walk", more="See [boats](0008-boats.md).\n"), "dangling-reference"),
        (nygard(3, "Walk", more="See [ADR-0002](0001-use-trains.md).\n"), "link-mismatch"),
    ],
)
def test_fix_leaves_what_could_be_mended_in_two_ways(log, text, rule):
    assert log.write({WALK: text}).changed_by("check", "--fix", "--yes", code=None) == []
    assert log.rules() == [rule]


def test_the_old_status_stays_inside_its_quotation(repo):
    repo.write({"doc/adr/0001-walk.md": "# Walk\n\n## Status\n\n> Accepted by the board\n\n## Decision\n\nGo.\n"})
    repo.adr("deprecate", 1, "--yes")
    assert "> Deprecated\n>\n> Previous status: Accepted by the board\n" in repo.text("0001-*")
    assert repo.shown("1")["status"] == "deprecated"
