"""Every finding is true, is said once, and asks for something that a person would do."""

import pytest
from tours import in_app
from workspace import nygard

WALK = "doc/adr/0003-walk.md"


def found(workspace, command="check"):
    return [(each["rule"], each["path"].rpartition("/")[2]) for each in workspace.findings(command=command)]


def without_consequences(status):
    return nygard(3, "Walk", status).partition("\n## Consequences")[0]


@pytest.mark.parametrize(
    ("status", "rules"), [("Accepted", []), ("Rejected", []), ("Deprecated", []), ("Proposed", ["missing-section"])]
)
def test_only_an_undecided_record_is_asked_for_a_section(log, status, rules):
    assert log.write({WALK: without_consequences(status)}).rules() == rules


def test_a_log_that_states_no_status_is_told_so_once(repo):
    repo.write({f"docs/adr/000{number}-ride.md": f"# Ride {number}\n\nWe go by rail.\n" for number in range(1, 7)})
    (finding,) = repo.findings()
    assert finding["rule"] == "missing-status"
    assert all(each in finding["message"] for each in ("No record states a status", "default_status"))


def test_an_unknown_word_is_reported_once(log):
    (finding,) = log.record(3, "Walk", "Simmering").record(4, "Run", "Simmering").findings()
    assert "“Simmering” is not one that adr knows, here or in 1 other record" in finding["message"]


@pytest.mark.parametrize(("day", "moves"), [("2024-01-01", "0001-use-trains.md"), ("2026-01-01", "0001-fly.md")])
def test_a_shared_number_names_the_one_record_to_move(log, day, moves):
    (finding,) = log.write({"doc/adr/0001-fly.md": nygard(1, "Fly").replace("2025-06-02", day)}).findings()
    assert (finding["rule"], finding["path"]) == ("duplicate-number", f"doc/adr/{moves}")
    assert f"adr renumber doc/adr/{moves}" in finding["message"]


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("As [ADR-0002](0001-use-trains.md) has it.", "link-mismatch"),
        ("See [the routes](maps/routes.md).", "dead-link"),
        ("See [boats](0008-boats.md 'Sea').", "dangling-reference"),
        ("See [boats](<0008 boats.md>).", "dangling-reference"),
        ("See [small\nboats]( 0008-boats.md ).", "dangling-reference"),
        ('See <a href="0008-boats.md">boats</a>.', "dangling-reference"),
        ("3. ```text\n   north\n   ```\n\nSee [boats](0008-boats.md).", "dangling-reference"),
        ("<<<<<<< ours\nBy day.\n=======\nBy night.\n>>>>>>> theirs", "conflict-markers"),
    ],
)
def test_a_true_fault_is_reported_once(log, text, rule):
    assert found(log.record(3, "Walk", more=f"\n{text}\n")) == [(rule, "0003-walk.md")]


@pytest.mark.parametrize(
    "text",
    [
        "    [boats](0008-boats.md), ADR-0008",
        "Write ``[boats](0008-boats.md)`` there.",
        "Write `see\n[boats](0008-boats.md)` there.",
        "Write \\[boats](0008-boats.md) there.",
        "See [rail](0001\\-use-trains.md).",
        "The couriers do the same, in rival/fleet ADR-0057.",
        "See [ADR-0057](https://example.com/rival/fleet/0057-vans.md).",
    ],
)
def test_code_and_the_records_of_others_are_no_dead_references(log, text):
    assert log.record(3, "Walk", more=f"\n{text}\n").findings() == []


def test_a_dead_link_into_the_log_is_found_from_outside(log):
    log.write({"doc/travel.md": "[Rail](adr/0001-take-trains.md), and [no business of the log](gone.md).\n"})
    assert found(log) == [("dead-link", "travel.md")]


def test_only_questions_that_are_still_open_count_and_a_record_is_reported_once(log):
    closed = "\n## Open Questions\n\n- [x] Which shoes?\n- ~~Which hat?~~\n- Which way?\n  - Answer: north.\n"
    assert found(log.record(3, "Walk", more=closed), "review") == []
    log.record(3, "Walk", more=f"{closed}- [ ] What if it rains?\n- What if it snows?\n")
    (finding,) = log.findings(command="review")
    assert finding["rule"] == "open-question"
    assert log.text("0003-*").splitlines()[finding["line"] - 1] == "- [ ] What if it rains?"


@pytest.mark.parametrize("command", ["check", "review"])
def test_features_that_a_log_does_not_use_are_mentioned_only_on_request(log, command):
    said = log.adr(command).said
    assert not any(each in said for each in ("NOT ASSESSED", "GDD", "TD-ADR"))
    assert "there is no stance registry" in log.adr(command, "--verbose").said
    assert "stance-conflict" in {each["rule"] for each in log.adr(command, "--json").json["not_assessed"]}


def test_a_review_of_an_empty_draft_approves_nothing(game):
    said = game.adr("new", "Maps", "--review", "full", "--on-concerns", "proceed").said
    assert "TD-ADR: NOT ASSESSED" in said
    assert not any(each in said for each in ("APPROVE", "draft is complete"))


@pytest.mark.parametrize("decision", ["TBD, though we lean towards walking.", "Walk, as [the map](0009-map.md) says."])
def test_a_record_with_a_loose_end_is_not_called_ready(repo, decision):
    repo.record(1, "Walk", "Proposed").replace("0001-*", "Walk, from now on.", decision)
    assert "Nothing blocks accepting it" in in_app(repo)


def test_an_empty_record_is_not_called_ready(repo):
    assert "Ready to accept" in in_app(repo.record(1, "Walk", "Proposed"))
    repo.replace("0001-*", "We travel a lot.", "{Say what hurts.}")
    screen = in_app(repo)
    assert "Nothing blocks it, but" in screen
    assert "Ready to accept" not in screen


def test_many_stale_statements_are_one_question(repo):
    repo.write({f"doc/trip-{number}.md": "ADR-0001 is still proposed.\n" for number in range(8)})
    assert "8 statements may now be out of date" in in_app(repo.record(1, "Walk", "Proposed"), "a", "y")
