import re

import pytest
from workspace import nygard


def test_accept_previews_asks_and_unblocks(shop):
    assert "+status: accepted" in shop.refuses("accept", "11", "--dry-run", code=0)
    asked = shop.refuses("accept", "11", code=3)
    assert all(
        each in asked
        for each in ("Cache prices at the edge? 3 stories become Ready", "Not yet — leave it Proposed", "--yes")
    )
    shop.write({"production/sprints/story-9.md": "Status: Blocked\n\nADR-0011\n"})
    assert len(shop.changed_by("accept", "cache", "--yes")) == 4
    assert shop.text("story-001-*") == "# Purge on change\n\n**Status**: Ready\n\nWaits for ADR-0011.\n"


@pytest.mark.parametrize(
    "line",
    [
        "> **Status**: {}",
        "\ufeff**Status: {}**\r",
        "| Status | _{}_ |",
        "## Status\n\n{}",
        "---\nstatus: {}\n---",
    ],
)
def test_a_story_is_blocked_in_any_emphasis(log, line):
    text = line + "\n\nNeeds ADR-0002.\n\n## Evidence\n\n**Status**: Blocked\n"
    log.write({"production/epics/a/story-1.md": text.format("Blocked")})
    assert "1 story becomes Ready" in log.adr("accept", "2", "--yes").err
    assert log.text("story-1.md") == text.format("Ready")


def test_a_story_that_also_names_a_proposal_stays_blocked(shop):
    shop.replace("story-001-*", "ADR-0011", "ADR-0011 and ADR-0012")
    said = shop.adr("accept", "11", "--yes").err
    assert "2 stories become Ready" in said
    assert "story-001-purge-on-change.md stays Blocked: it also names ADR-0012" in said


@pytest.mark.parametrize(
    ("status", "cause"),
    [
        ("Accepted", "already Accepted"),
        ("Rejected", "adr propose"),
        ("Superseded", "already Superseded"),
        ("", "adr retrofit"),
        ("Proposed\n\nDepends on: ADR-0002", "depends on ADR-0002, still Proposed"),
        ("Proposed\n\nDepends on: ADR-0009", "does not exist"),
        ("Proposed\n\nDepends on: UNKNOWN", "--depends-on"),
    ],
)
def test_accept_refuses_with_the_cause(log, status, cause):
    assert cause in log.record(3, "Walk", status).refuses("accept", "3", "--yes")


def test_unknown_dependencies_can_be_settled(log):
    log.record(3, "Walk", "Proposed\n\nDepends on: UNKNOWN")
    assert "still Proposed" in log.refuses("accept", "3", "--yes", "--depends-on", "2")
    log.adr("accept", "3", "--yes", "--depends-on", "none")
    assert "Accepted\n\nDepends on: None\n" in log.text("0003-*")


def test_no_answers_file_silences_the_question(log):
    log.write({"answers.toml": "yes = true\nwrite = true\n"}).refuses(
        "accept", "2", "--answers", "answers.toml", code=3
    )


def test_the_status_changes_everywhere_and_no_date_is_added_to_a_log_that_keeps_none(repo):
    repo.write(
        {
            "docs/adr/0001-a.md": (
                "\ufeff---\r\n# mine\r\nstatus: 'proposed'\r\n---\r\n# A\r\n\r\n## Status\r\n\r\nProposed."
            )
        }
    )
    repo.adr("accept", "1", "--yes")
    assert (
        repo.text("0001-a.md")
        == "\ufeff---\r\n# mine\r\nstatus: 'accepted'\r\n---\r\n# A\r\n\r\n## Status\r\n\r\nAccepted."
    )


def test_leftover_template_text_is_only_a_warning(log):
    log.adr("new", "Walk", "--summary", "We walk.", "--style", "nygard")
    assert "template text is left in\n  Context, Consequences" in log.refuses("accept", "3", code=3)
    log.adr("new", "Run", "--summary", "We run.")
    assert "nothing is written under\n  Context" in log.refuses("accept", "4", code=3)


def test_the_old_record_holds_until_its_successor_is_accepted(log):
    assert log.changed_by("new", "-s", "1", "Fly") == ["0003-fly.md"]
    log.adr("accept", "3", "--yes")
    assert log.text("0001-*") == nygard(1, "Use trains", "Superseded by [3. Fly](0003-fly.md)")


def test_supersede_is_two_way_plain_in_front_matter_and_never_circular(shop):
    assert "must be accepted" in shop.refuses("supersede", "1", "--by", "12")
    shop.adr("supersede", "5", "--by", "7")
    assert "status: superseded by ADR-0007\n" in shop.text("0005-*")
    assert shop.shown(7)["supersedes"] == ["ADR-0005"]
    assert "cycle" in shop.refuses("supersede", "7", "--by", "5")


def test_reject_deprecate_and_propose(shop):
    said = shop.adr("reject", "9", "--reason", "No: too #costly").err
    assert all(
        each in said
        for each in ("story-005-version-header.md is Blocked", "ADR-0010 — Drop the SOAP gateway depends on it")
    )
    assert 'rejection_reason: "No: too #costly"' in shop.text("0009-*")
    assert "adr deprecate" in shop.refuses("reject", "1")
    assert "adr reject" in shop.refuses("deprecate", "12")
    shop.adr("propose", "9")
    assert shop.shown(9)["status"] == "proposed"


def test_a_shared_number_is_never_resolved_to_the_first_match(log):
    said = log.record(2, "Twin", "Proposed").refuses("accept", "2", "--yes")
    assert all(each in said for each in ("0002-twin.md", "0002-buy-tickets-online.md"))


def test_triage_order_is_dependencies_then_age(log):
    log.record(3, "Walk", "Draft\n\nDepends on ADR-0005").record(4, "Run", "Proposed").record(5, "Swim", "Proposed")
    assert [each["number"] for each in log.adr("triage", "--json").json] == [2, 4, 5, 3]


def test_a_proposal_with_no_date_comes_up_after_the_record_before_it(repo):
    for number, day in enumerate(["", "2022-05-01", "2024-14-02", "2026-01-05", "2021-01-01"], 1):
        repo.write({f"doc/adr/000{number}-x.md": f"# Rule {number}\n\nStatus: Proposed\n\nDate: {day}\n"})
    assert [each["number"] for each in repo.adr("triage", "--json").json] == [1, 5, 2, 3, 4]


@pytest.mark.parametrize(
    ("above", "expected"), [("Date", "proposed"), ("Deciders", "proposed"), ("Alternatives", None), ("Related", None)]
)
def test_a_status_below_a_field_s_heading_that_has_too_few_marks_is_the_record_s(repo, above, expected):
    repo.write(
        {"doc/adr/0001-walk.md": f"# 1. Walk\n\n# {above}\n2021-02-13\n\n## Status\n\nProposed\n\n## Decision\n\nGo.\n"}
    )
    assert repo.shown("1")["status"] == expected


def test_a_reason_is_only_words(log):
    log.record(2, "Buy tickets online", "Proposed", "<!-- a note -->\n").adr(
        "reject", "2", "--reason", "It supersedes ADR-0001 <!-- for no gain"
    )
    assert log.shown(2)["relations"] == []
    log.adr("propose", "2")
    assert log.changed_by("accept", "2", "--yes") == ["0002-buy-tickets-online.md"]
    assert log.findings() == []


@pytest.mark.parametrize(
    "command", [("link", "3", "Accepted", "1", "Basis of"), ("new", "Run", "-l", "3:Amends:Accepted")]
)
def test_a_link_cannot_set_a_status(log, command):
    assert "status" in log.record(3, "Walk", "").refuses(*command)


def test_dependencies_given_at_the_accept_are_enforced(log):
    log.record(3, "Walk", "Proposed")
    assert "still Proposed" in log.refuses("accept", "3", "--yes", "--depends-on", "2")
    assert "depends on itself" in log.refuses("accept", "3", "--yes", "--depends-on", "3")


def test_a_bold_rst_status_gets_its_link_outside_the_emphasis(repo):
    repo.write(
        {f"docs/adr/000{number}-a.rst": f"{number}. A\n====\n\nStatus\n------\n\n**Accepted**\n" for number in (1, 2)}
    )
    repo.adr("supersede", "1", "--by", "2")
    assert repo.text("0001-*").endswith("**Superseded**\n\nSuperseded by :doc:`2. A <0002-a>`\n")


def test_a_retrofit_writes_the_dependencies_as_the_styles_table(game):
    game.adr("retrofit", "6", "--status", "proposed", "--depends-on", "none", "--yes")
    assert "| Field | Value |\n|---|---|\n| **Depends On** | None |\n" in game.text("adr-0006-*")


_SHAPES = {
    "section.rst": "{title}\n==========\n\nStatus\n------\n\nAccepted\n\nDecision\n--------\n\nWe go.\n",
    "line.rst": "{title}\n==========\n\nStatus: Accepted\n\nDecision\n--------\n\nWe go.\n",
    "field.rst": "{title}\n==========\n\n:Status: Accepted\n\nDecision\n--------\n\nWe go.\n",
    "links.rst": "{title}\n==========\n\n* Status: Accepted\n\nDecision\n--------\n\nWe go.\n\nLinks\n-----\n",
    "section.adoc": "= {title}\n\n== Status\n\nAccepted\n\n== Decision\n\nWe go.\n",
    "attribute.adoc": "= {title}\n:status: Accepted\n\n== Decision\n\nWe go.\n",
    "line.md": "# {title}\n\n**Status:** Accepted\n\n## Decision\n\nWe go.\n",
    "table.md": "# {title}\n\n| | |\n|---|---|\n| Status | Accepted |\n\n## Decision\n\nWe go.\n",
}


@pytest.mark.parametrize("shape", _SHAPES)
def test_a_replacement_retires_the_whole_old_record_in_every_markup(repo, shape):
    suffix = shape.rpartition(".")[2]
    repo.write({f"doc/adr/000{at}-trip.{suffix}": _SHAPES[shape].format(title=f"Trip {at}") for at in (1, 2, 3)})
    repo.adr("new", "Walk", "--supersedes", 1)
    repo.adr("accept", 4, "--yes")
    repo.adr("supersede", 2, "--by", 3, "--yes")
    records = repo.adr("list", "--json").json
    assert [each["status"] for each in records] == ["superseded", "superseded", "accepted", "accepted"]
    assert [each["supersedes"] + each["superseded_by"] for each in records] == [[f"ADR-000{at}"] for at in "4321"]
    assert not any(relation.get("partial") for each in records for relation in each["relations"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Walk\n\n## Status\n\nProposed\n", "Earlier rejection reason: Too far."),
        ("---\nstatus: proposed\n---\n\n# Walk\n", "earlier_rejection_reason: Too far."),
        ("# Walk\r\n\r\n* **Status:** Proposed\r\n", "**Earlier rejection reason:** Too far."),
    ],
)
def test_a_reopened_record_does_not_go_on_saying_why_it_is_rejected(repo, text, expected):
    repo.write({"doc/adr/0001-walk.md": text}).adr("reject", 1, "--reason", "Too far.", "--yes")
    repo.adr("propose", 1)
    repo.adr("accept", 1, "--yes")
    assert expected in repo.text("0001-*")


@pytest.mark.parametrize(
    "text",
    [
        "# Walk\n\n## Status\n\nProposed\n",
        "---\nstatus: proposed\n---\n\n# Walk\n",
        '+++\nstatus = "proposed"\n+++\n\n# Walk\n',
        "# Walk\n\n| | |\n|---|---|\n| Status | Proposed |\n",
    ],
)
def test_a_record_that_is_reopened_again_and_again_keeps_each_reason_as_an_earlier_one(repo, text):
    repo.write({"doc/adr/0001-walk.md": text})
    for reason in ("Far", "Wet", "Cold"):
        repo.adr("reject", 1, "--reason", reason, "--yes")
        repo.adr("propose", 1)
    words = " ".join(re.findall(r"[a-z\d]+", repo.text("0001-*").lower()))
    assert all(f"earlier rejection reason {each}" in words for each in ("far", "2 wet", "3 cold"))
    assert repo.shown("1")["problems"] == []


@pytest.mark.parametrize(("heading", "newline"), [("##Status", "\n"), ("###STATUS:", "\r\n"), ("##Statut", "\n")])
def test_a_status_heading_without_its_space_is_named_as_the_cause(log, heading, newline):
    text = f"#3. Walk\n\n{heading}\n\nProposed\n\n##Decision\n\nWe will walk to every meeting in town.\n"
    log.write({"doc/adr/0003-walk.md": text.replace("\n", newline)})
    cause = f"“{heading}” on line 3 needs a space"
    findings = [each for each in log.adr("check", "--json").json["findings"] if each["rule"] == "missing-status"]
    assert [(each["line"], cause in each["message"]) for each in findings] == [(3, True)]
    assert cause in log.refuses("accept", 3, "--yes")
    assert cause in log.refuses("retrofit", 3, "--status", "proposed", "--yes")
    assert cause in log.refuses("supersede", 3, "--by", 1, "--yes")
    assert "default_status" not in log.adr("brief").said
    assert log.write({".adr.toml": 'default_status = "accepted"\n'}).shown("3")["status"] is None


def test_a_status_heading_without_its_space_is_no_fault_in_a_code_block(log):
    log.write({"doc/adr/0003-walk.md": "# 3. Walk\n\n## Decision\n\nWe will write:\n\n```\n##Status\n```\n"})
    assert log.shown("3")["problems"] == []


def test_an_earlier_reason_takes_no_number_that_is_in_use(repo):
    front = "status: rejected\nearlier_rejection_reason_2: Wet\nrejection_reason: Cold"
    repo.write({"doc/adr/0001-walk.md": f"---\n{front}\n---\n\n# Walk\n"}).adr("propose", 1)
    assert "earlier_rejection_reason_2: Wet\nearlier_rejection_reason_3: Cold" in repo.text("0001-*")


def test_a_status_that_still_lists_its_options_is_named_as_the_cause(log):
    log.record(3, "Walk", "Accepted or Rejected")
    for said in (log.adr("check").said, log.refuses("accept", 3, "--yes")):
        assert ("lists the options without choosing one" in said, "retrofit" in said) == (True, False)


def test_rejecting_a_replacement_says_that_the_old_decision_stands(log):
    log.adr("new", "Fly", "--supersedes", 1)
    assert "Still in force: ADR-0001." in log.adr("reject", 3, "--yes").said
    assert "Still in force" not in log.adr("reject", 2, "--yes").said
