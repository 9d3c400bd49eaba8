"""Statuses, relations and front matter in the many ways that they are written."""

import pytest
import yaml
from workspace import nygard

WALK = "doc/adr/0003-walk.md"
TRAINS = "[ADR-0001](0001-use-trains.md)"


def relations(workspace, number=3):
    return [(each["type"], each["target"]) for each in workspace.shown(number)["relations"]]


def bulleted(workspace, lines):
    return workspace.write({WALK: f"# Walk\n\n{lines}\n\n## Context\n\nIt is near.\n\n## Decision\n\nWe walk.\n"})


@pytest.mark.parametrize(
    "header",
    [
        f"* Status: Superseded by\n  {TRAINS}\n* Deciders: Ines",
        f"## Status\n\nSuperseded\nby {TRAINS}",
        "## Status\n\nSuperseded by [the rail record][rail]\n\n[rail]: 0001-use-trains.md",
        f"## Status\n\nAccepted. Superseded by {TRAINS}.",
        f"Status: Accepted → Superseded by {TRAINS}",
        "## Status\n\nSuperseded by [1. Use trains](0002-use-trains.md)",
    ],
)
def test_the_successor_is_found(log, header):
    shown = bulleted(log, header).shown(3)
    assert (shown["status"], shown["superseded_by"]) == ("superseded", ["ADR-0001"])


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ("Status: Draft → Accepted", "accepted"),
        ("Status: Draft -> Proposed -> Rejected after a trial", "rejected"),
        ("Status: Accepted, to be superseded by ADR-0002 next year", "accepted"),
        ("## Status\n\n[//]: # (Draft or Accepted)\n\nDeprecated", "deprecated"),
        ("## Status\n\n> [!NOTE]\n> Rejected", "rejected"),
        ("<pre>\n## Status\n\nDraft\n</pre>\n\n## Status\n\nRejected", "rejected"),
        ("2. ```text\n   north\n   ```\n\n## Status\n\nRejected", "rejected"),
        ("- ```\n  north\n\n## Status\n\nRejected", "rejected"),
        ("Type \\<!-- here.\n\n## Status\n\nRejected\n\n## Route\n\nHome --> work", "rejected"),
        ("## 状态\n\n建议中", "proposed"),
    ],
)
def test_the_status_that_holds_is_read(log, header, status):
    assert bulleted(log, header).shown(3)["status"] == status


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        (f"Amends: {TRAINS}", "amends"),
        (f"Revises: {TRAINS}", "amends"),
        (f"Amende : {TRAINS}", "amends"),
        (f"Amended by {TRAINS}", "amended_by"),
        (f"amended-in-part by {TRAINS}", "amended_by"),
    ],
)
def test_an_amendment_is_a_relation_and_retires_nothing(log, line, kind):
    log.record(3, "Walk", f"Accepted\n\n{line}")
    assert relations(log) == [(kind, "ADR-0001")]
    assert (log.shown(1)["status"], log.shown(3)["status"], log.findings()) == ("accepted", "accepted", [])


@pytest.mark.parametrize(
    "line",
    [
        f"**Supersedes**: an old memo. **Refines** {TRAINS}",
        f"**Supersedes**: nothing. See {TRAINS}",
        f"**Ersetzt**: nichts. **Ergänzt** {TRAINS}",
        f"**Remplace** : aucun. **Voir** {TRAINS}",
    ],
)
def test_a_link_after_another_label_is_no_supersession(log, line):
    assert bulleted(log, f"**Status**: Accepted\n\n{line}").shown(3)["supersedes"] == []
    assert log.findings() == []


@pytest.mark.parametrize(
    "value",
    [
        "ADR-0001 (rail — the default), ADR-0002 (web — for fares)",
        "ADR-0001 — rail; ADR-0002 — fares",
        "ADR-0001 - rail, ADR-0002 - fares",
        f"{TRAINS} and\n  ADR-0002",
        "\n  - ADR-0001: rail\n  - ADR-0002: fares",
    ],
)
def test_a_list_of_dependencies_is_read_to_its_end(log, value):
    bulleted(log, f"- Status: Proposed\n- Depends on: {value}")
    assert relations(log) == [("depends_on", "ADR-0001"), ("depends_on", "ADR-0002")]
    assert "ADR-0002, still Proposed" in log.refuses("accept", "3", "--yes")


@pytest.mark.parametrize(
    "target",
    [
        "rival/fleet ADR-0001",
        "upstream ADR-0001",
        "[ADR-0001](https://example.com/rival/fleet/blob/main/adr/0001-vans.md)",
    ],
)
def test_the_record_of_another_project_is_not_ours(log, target):
    log.record(3, "Walk", f"Proposed\n\nSupersedes {target}")
    assert log.changed_by("accept", "3", "--yes") == ["0003-walk.md"]
    assert (log.shown(1)["incoming"], log.findings()) == ([], [])


def test_a_quoted_relation_is_not_claimed(log):
    log.record(1, "Use trains", 'Accepted\n\nThe words "depends on ADR-0003" were a mistake, and are gone.')
    log.record(3, "Walk", "Accepted\n\nDepends on ADR-0001")
    assert (relations(log, 1), log.findings()) == ([], [])


def test_links_with_a_kind_and_a_target(repo):
    text = "---\nstatus: {}\nlinks:\n- kind: {}\n  target: {}\n---\n# {}\n"
    repo.write({"doc/adr/0001-run.md": text.format("superseded", "supersededby", 3, "Run")})
    repo.write({WALK: text.format("accepted", "supersedes", 1, "Walk")})
    assert (repo.shown(1)["superseded_by"], repo.shown(3)["supersedes"]) == (["ADR-0003"], ["ADR-0001"])


@pytest.mark.parametrize(
    ("text", "fact", "value"),
    [
        ("# Walk\n\n* Recorded: 2024-11-12\n", "date", "2024-11-12"),
        ("# ADR ADR-0003: Walk\n", "title", "Walk"),
        ("# \x1b[32mWalk\x1b[0m\n", "title", "Walk"),
        ("Walk to\nwork\n====\n", "title", "Walk to work"),
        ("---\ntitle: null\n---\n# Walk home\n", "title", "Walk home"),
        ("---\ntitle: ~\n---\n# Walk home\n", "title", "Walk home"),
        ("---\nstatus: rejected\n...\n# Walk home\n\nOne: two: three\n\n---\n", "title", "Walk home"),
        ("---\nstatus: rejected\n...\n# Walk home\n\nOne: two: three\n\n---\n", "status", "rejected"),
        ("---\nusual: &usual\n  status: rejected\n<<: *usual\n---\n# Walk\n", "status", "rejected"),
    ],
)
def test_a_fact_is_read_with_no_problem(log, text, fact, value):
    shown = log.write({WALK: text}).shown(3)
    assert (shown[fact], shown["problems"]) == (value, [])


@pytest.mark.parametrize(
    ("front", "closing"),
    [
        ("    status: proposed\n    team: rail\n", "---"),
        ('{"status": "proposed", "team": "rail"}\n', "---"),
        ("status: proposed\nteam: &who rail\n", "---"),
        ("status: proposed\nteam: rail\n", "..."),
    ],
)
def test_front_matter_is_still_yaml_when_a_key_is_added(repo, front, closing):
    repo.write({WALK: f"---\n{front}{closing}\n# Walk\n"}).adr("reject", "3", "--reason", "Too far")
    block, _, body = repo.text("0003-*").removeprefix("---\n").partition(f"\n{closing}\n")
    assert yaml.safe_load(block) == {"status": "rejected", "team": "rail", "rejection_reason": "Too far"}
    assert body == "# Walk\n"


def test_a_status_that_another_key_shares_is_left_to_a_person(repo):
    repo.write({WALK: "---\nstatus: &state proposed\nlegal: *state\n---\n# Walk\n"})
    assert "Change the file by hand" in repo.refuses("accept", "3", "--yes")


def test_a_key_added_to_toml_has_the_case_of_the_others(repo):
    dated = '+++\nstatus = "accepted"\ndate = 2025-01-02\n+++\n# Ride\n'
    repo.write({f"doc/adr/000{number}-ride.md": dated for number in (1, 2)})
    repo.write({WALK: '+++\nstatus = "proposed"\n+++\n# Walk\n'}).adr("accept", "3", "--yes")
    assert repo.text("0003-*").startswith('+++\nstatus = "accepted"\ndate = ')


def test_one_heading_can_stand_for_two_sections(log):
    text = nygard(3, "Walk", "Proposed").replace("## Consequences\n\n", "")
    log.write({WALK: text.replace("## Decision", "## Decision (with its Consequences)")})
    assert log.findings() == []
    assert log.write({WALK: text}).rules() == ["missing-section"]


@pytest.mark.parametrize(
    ("words", "status", "successors"),
    [
        ("Invalidated by", "superseded", ["ADR-0001"]),
        ("Overruled by", "superseded", ["ADR-0001"]),
        ("Revoked in", "deprecated", []),
        ("Clarified by", "accepted", []),
    ],
)
def test_a_status_that_only_names_another_record_is_not_always_none(log, words, status, successors):
    log.record(3, "Walk", f"{words} [Trains](0001-use-trains.md)").write({".adr.toml": 'default_status = "accepted"'})
    assert (log.shown(3)["status"], log.shown(3)["superseded_by"]) == (status, successors)
