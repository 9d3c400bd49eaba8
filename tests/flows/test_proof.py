"""Plans that are wrong on purpose. None of them may be offered."""

import pytest
from workspace import nygard

from adrtui.flows.engine.planner import Planner
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.model.errors import Unproved
from adrtui.model.record import Status

TRAINS = "doc/adr/0001-use-trains.md"
TICKETS = "doc/adr/0002-buy-tickets-online.md"
WALK = "doc/adr/0003-walk.md"
INDEX = "doc/adr/README.md"
CONFLICT = "<<<<<<< ours\nBy day.\n=======\nBy night.\n>>>>>>> theirs\n"


def replacing(workspace, path, old, new, dropped=""):
    planner = Planner(workspace.repository(), "A slip")
    assert old in planner.text(path)
    planner.intent.drop(path, dropped)
    planner.put(path, planner.text(path).replace(old, new))
    return planner


def refusal(planner):
    with pytest.raises(Unproved, match="Nothing was written") as refused:
        planner.plan()
    return refused.value.path, str(refused.value.cause)


def test_words_may_go_only_if_the_plan_says_so(log):
    slip = (log, TRAINS, "Some trips take longer.", "Some trips.")
    assert refusal(replacing(*slip)) == (TRAINS, "would lose the words “take longer”")
    assert refusal(replacing(*slip, dropped="take")) == (TRAINS, "would lose the words “longer”")
    plan = replacing(*slip, dropped="take longer").plan()
    assert (plan.proved, [each.path for each in plan.changes]) == (True, [TRAINS])


def test_words_are_kept_in_a_file_that_is_no_record(log):
    planner = replacing(log.write({"fares.py": "RATE = 'peak fare'\n"}), "fares.py", "peak ", "")
    assert refusal(planner) == ("fares.py", "would lose the words “peak”")


def test_a_word_that_says_there_is_nothing_may_give_way(log):
    planner = replacing(log.record(3, "Walk", "Proposed\n\nDepends on: None"), WALK, "None", "ADR-0001")
    assert "Depends on: ADR-0001" in planner.plan().changes[0].after


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Accepted", "Rejected", "would have the status Rejected, not Accepted"),
        ("# 3. Walk", "# 3. Walk home", "would have another title: “Walk home”"),
        ("2025-06-04", "2025-07-09", "would have another date: “2025-07-09”"),
        ("Depends on: ADR-0001", "", "would no longer say that it depends on another record"),
    ],
)
def test_no_other_fact_may_change(log, old, new, cause):
    log.record(3, "Walk", "Accepted\n\nDepends on: ADR-0001")
    assert refusal(replacing(log, WALK, old, new, dropped=old)) == (WALK, cause)


def test_what_is_meant_must_be_read_back(log):
    planner = replacing(log, TICKETS, "Proposed", "Rejected", dropped="Proposed")
    planner.intent.statuses[TICKETS] = Status.ACCEPTED
    assert refusal(planner) == (TICKETS, "would have the status Rejected, not Accepted")

    planner = replacing(log, TICKETS, "We travel a lot.", "We travel a lot. <!-- Depends on: ADR-0001 -->")
    planner.intent.relations.append((TICKETS, "depends_on", TRAINS))
    assert refusal(planner) == (TICKETS, "would not read as “depends on 0001-use-trains.md”")


@pytest.mark.parametrize(("remark", "handed"), [("(spring 2023)", "2023"), ("in <https://example.com/t/8>", "https")])
def test_a_new_status_may_not_inherit_a_date_or_a_link(log, remark, handed):
    planner = replacing(log.record(3, "Walk", f"Proposed {remark}"), WALK, "Proposed", "Accepted", dropped="Proposed")
    planner.intent.statuses[WALK] = Status.ACCEPTED
    assert refusal(planner) == (WALK, f"would hand “{handed}” from the old status to the new one")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("audit: *who", "audit: *who\n  stray: key", "would have front matter that cannot be parsed"),
        ("&who ", "", "would have front matter that cannot be parsed"),
        ("rail", "road", "would have another value for “audit” too"),
    ],
)
def test_front_matter_must_stay_sound(log, old, new, cause):
    log.write({WALK: "---\nstatus: proposed\nteam: &who rail\naudit: *who\n---\n# Walk\n"})
    assert refusal(replacing(log, WALK, old, new, dropped=old)) == (WALK, cause)


def test_a_file_in_the_middle_of_a_merge_is_not_touched(log):
    planner = replacing(log.write({"NOTES.md": f"# Notes\n\n{CONFLICT}"}), "NOTES.md", "# Notes", "# Our Notes")
    assert refusal(planner) == ("NOTES.md", "holds the markers of a merge conflict at line 3")


def test_markers_that_a_page_only_shows_are_no_conflict(log):
    planner = replacing(log.write({"NOTES.md": f"# Notes\n\n```\n{CONFLICT}```\n"}), "NOTES.md", "# N", "# Our N")
    assert planner.plan().changes[0].after.startswith("# Our Notes\n")


@pytest.mark.parametrize("command", [("accept", "3", "--yes"), ("reject", "3"), ("link", "3", "refines", "1")])
def test_no_command_edits_a_record_in_the_middle_of_a_merge(log, command):
    assert "merge conflict" in log.record(3, "Walk", "Proposed", CONFLICT).refuses(*command)


def test_bytes_that_are_not_text_are_never_written(log):
    assert refusal(replacing(log, TRAINS, "a lot.", "a lot. \udcff")) == (
        TRAINS,
        "would get bytes that are not UTF-8 text",
    )
    log.write({WALK: "---\nstatus: proposed\n---\n# Walk\n"})
    assert "UTF-8" in log.refuses("reject", "3", "--reason", "Too far \udcff", code=None)


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("a lot.", "a lot. See [boats](0008-boats.md).", "dangling-reference"),
        ("# 1.", "# 7.", "heading-mismatch"),
        ("Accepted", "Accepted\n\nSupersedes [3. Walk](0003-walk.md)", "one-sided-supersession"),
    ],
)
def test_a_new_error_stops_a_plan(log, old, new, rule):
    _, cause = refusal(replacing(log.record(3, "Walk"), TRAINS, old, new, dropped=old))
    assert cause.startswith(f"would fail the check {rule}")


def test_a_second_record_with_a_number_stops_a_plan(log):
    planner = Planner(log.repository(), "A twin")
    planner.create("doc/adr/0001-twin.md", nygard(1, "Twin", "Proposed"))
    assert refusal(planner)[1].startswith("would fail the check duplicate-number")


def test_an_error_that_was_there_before_stops_nothing(log):
    log.record(3, "Walk", "Proposed", "See [boats](0008-boats.md).\n").adr("accept", "3", "--yes")
    assert (log.shown(3)["status"], log.rules()) == ("accepted", ["dangling-reference"])


def test_an_index_that_would_be_damaged_is_left_and_named(log):
    log.adr("index")
    project = log.repository()
    planner = RecordPlanner(project, "A slip in the index")
    planner.put(TRAINS, planner.text(TRAINS) + "Seats are booked early.\n")
    planner.put(INDEX, planner.text(INDEX).replace("| Use trains |", "| Use |"))
    assert refusal(planner) == (INDEX, "would lose the words “trains”")

    planner.may_do_without(INDEX, "Mend the row.")
    assert [each.path for each in planner.plan().changes] == [TRAINS]
    assert list(map(str, planner.notes)) == [
        f"{INDEX} was not updated: it would lose the words “trains”. Mend the row."
    ]


def test_the_first_supersedes_line_of_a_log_is_not_blamed_for_older_pairs(repo):
    repo.record(1, "Use trains", "Superseded by ADR-0002").record(2, "Use buses").record(3, "Walk")
    repo.adr("new", "-q", "--offline", "Cycle", "--supersedes", "3")
    assert repo.shown(4)["supersedes"] == ["ADR-0003"]


def test_a_repaired_index_must_list_the_records_that_it_lacked(log, monkeypatch):
    log.adr("index")
    log.record(3, "Walk")
    monkeypatch.setattr("adrtui.formats.index.rows.RowWriter.row", lambda writer: "| | Walk | Accepted | |")
    assert "a new row would not be read as its record's" in log.refuses("index", code=0)


def test_a_supersession_that_would_be_read_as_partial_is_refused(log):
    planner = replacing(log, TICKETS, "Proposed", "Proposed\n\nSupersedes a part of ADR-0001")
    planner.intent.relations.append((TICKETS, "supersedes", TRAINS))
    assert refusal(planner) == (TICKETS, "would not read as “supersedes 0001-use-trains.md”")
