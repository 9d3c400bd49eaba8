"""A registry is read whole, and an entry is written as the registry asks."""

import pytest
import yaml
from workspace import TODAY

REGISTRY = "docs/registry/architecture.yaml"
OWNER = "  - state: seats\n    owner_system: booking\n    adr: ADR-0001\n"


def registered(workspace, text):
    return workspace.write({REGISTRY: text})


def stances(workspace):
    listed = workspace.adr("stances", "--json").json["stances"]
    return [(each["section"], each["key"], each["value"]) for each in listed if each["active"]]


def budgets(workspace, *entries):
    return registered(
        workspace, "performance_budgets:\n" + "".join(f"  - {{{each}, adr: ADR-0001}}\n" for each in entries)
    )


@pytest.mark.parametrize("section", ["interfaces", "performance_budgets", "api_decisions", "forbidden_patterns"])
def test_an_entry_binds_under_any_heading(log, section):
    registered(log, f"{section}:\n{OWNER}")
    assert (stances(log), log.findings()) == ([("state_ownership", "seats", "booking")], [])
    assert "booking" in log.adr("stances", "--stance", "state_ownership.seats=kiosk", code=1).said


def test_a_contract_among_the_forbidden_patterns_forbids_nothing(log):
    registered(log, "forbidden_patterns:\n  - contract: delays\n    pattern: signal\n    adr: ADR-0001\n")
    assert stances(log) == [("interfaces", "delays", "signal")]


def test_a_cap_is_read_and_is_not_time(log):
    budgets(log, "total_frame_budget_ms: 10", "cap: carriages, value: 400")
    assert (stances(log)[1], log.findings()) == (("performance_budgets", "carriages", "400"), [])


def test_a_broken_entry_is_named_and_the_others_bind(log):
    registered(log, f"state_ownership:\n  - state: fares\n    owner_system: a: b\n{OWNER}")
    assert [(each["rule"], each["line"]) for each in log.findings()] == [("unreadable", 3)]
    assert stances(log) == [("state_ownership", "seats", "booking")]


def test_valid_yaml_is_not_blamed_for_an_entry_with_no_subject(log):
    (finding,) = registered(log, "state_ownership:\n  - owner_system: booking\n").findings()
    assert "has no state" in finding["message"]
    assert "YAML" not in finding["message"]


@pytest.mark.parametrize(("platform", "rules"), [("handheld", []), ("desktop", ["stance-conflict"])])
def test_totals_conflict_only_on_one_platform(log, platform, rules):
    budgets(log, "total_frame_budget_ms: 8, platform: desktop", f"total_frame_budget_ms: 30, platform: {platform}")
    assert log.rules() == rules


@pytest.mark.parametrize(("platform", "rules"), [("handheld", []), ("desktop", ["budget-exceeded"])])
def test_a_budget_counts_against_the_total_of_its_platform(log, platform, rules):
    totals = ("total_frame_budget_ms: 8, platform: desktop", "total_frame_budget_ms: 30, platform: handheld")
    assert budgets(log, *totals, f"system: smoke, budget_ms: 12, platform: {platform}").rules() == rules


def test_a_new_entry_has_the_required_fields_and_dates_the_registry(log):
    header = "# Required fields: state, owner_system, interface, referenced_by[], added\n"
    registered(log, f'last_updated: "2025-01-02"\n\n{header}state_ownership:\n{OWNER}')
    log.adr("new", "Fares", "--stance", "state_ownership.fares=till", "--registry")
    assert log.text("architecture.yaml").startswith(f'last_updated: "{TODAY}"\n\n{header}state_ownership:\n{OWNER}')
    assert yaml.load(log.text("architecture.yaml"), yaml.BaseLoader)["state_ownership"][1] == {
        "state": "fares",
        "status": "active",
        "owner_system": "till",
        "adr": "doc/adr/0003-fares.md",
        "added": TODAY,
        "interface": "",
        "referenced_by": [],
    }


def test_a_stance_that_is_carried_over_keeps_its_other_fields(log):
    more = "    interface: 'Booking.seat(car: int)'\n    referenced_by:\n      - kiosk.md\n    limits: {rows: 20}\n"
    registered(log, f"state_ownership:\n{OWNER}{more}").record(3, "Walk", "Proposed\n\nSupersedes ADR-0001")
    log.adr("accept", "3", "--yes", "--carry")
    old, new = yaml.load(log.text("architecture.yaml"), yaml.BaseLoader)["state_ownership"]
    assert old["status"] == "superseded_by: ADR-0003"
    assert new == old | {"status": "active", "adr": "doc/adr/0003-walk.md", "added": TODAY}
    assert new["limits"] == {"rows": "20"}
