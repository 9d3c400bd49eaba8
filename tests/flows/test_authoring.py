import json
import sys

import pytest
from workspace import TODAY

SOLO = ("--review", "solo")
DIRECT = ("new", "Traps", "--stance", "interfaces.damage_delivery=direct_call", *SOLO)
IN_WORDS = ("new", "Traps", "--summary", "Deliver damage by direct method calls.", *SOLO)


def stances(workspace):
    return {
        (each["key"], each["value"], each["adr"])
        for each in workspace.adr("stances", "--json").json["stances"]
        if each["active"]
    }


def test_the_first_record_of_a_repository(repo):
    assert repo.adr("new", "お茶", "&", "Tea").out == "docs/decisions/0001-お茶-tea.md\n"
    assert repo.text("0001-*").startswith(f"---\nstatus: proposed\ndate: {TODAY}\n---\n\n# お茶 & Tea\n")


@pytest.mark.parametrize("title", ["TITLE & DATE \\1 {{ title }} [/tmp", "a: b # c", "'quoted\" | x", "Status", "null"])
@pytest.mark.parametrize("style", ["madr", "nygard", "asciidoc", "game-studio"])
def test_a_title_stays_text(repo, style, title):
    repo.adr("new", "--style", style, "--title", title)
    assert (repo.shown(1)["title"], repo.shown(1)["status"], repo.shown(1)["problems"]) == (title, "proposed", [])


def test_a_new_record_cannot_be_made_accepted(log):
    assert "always Proposed" in log.refuses("new", "Walk", "--section", "Status=Accepted", code=2)
    log.write({"doc/adr/template.md": "# TITLE\n\nStatus: Accepted\n"}).adr("new", "Walk")
    assert log.shown(3)["status"] == "proposed"


def test_engine_context_is_warned_of_and_stamped(game):
    said = game.adr("new", "Glow shaders", "--review", "lean").err
    assert all(
        each in said
        for each in (
            "KNOWLEDGE GAP WARNING",
            "Glow is applied earlier",
            "TD-ADR skipped — Lean mode.",
            "adr accept ADR-0007",
        )
    )
    assert "another solver" not in said
    assert all(
        each in game.text("adr-0007-*")
        for each in ("Godot 4.6", "| Rendering |", "HIGH", "modules/rendering.md", "| UNKNOWN |", "- Minor")
    )


def test_checks_that_cannot_run_say_so(repo):
    repo.write({".claude/docs/technical-preferences.md": "- **Engine**: [TO BE CONFIGURED]\n"})
    said = repo.adr("new", "Saves", "--style", "game-studio", "--review", "full").err
    assert "Engine validation: NOT ASSESSED — no engine configured (engine.name unset in project.yaml)" in said
    assert all(
        each in said
        for each in (
            "TD-ADR: NOT ASSESSED — the draft has no decision",
            "GDD sync: NOT ASSESSED — the ADR names no GDDs",
        )
    )
    assert "no engine reference for Unity" in repo.adr("new", "Loads", "--engine", "Unity").err


def test_a_conflict_stops_a_script_even_with_yes(game):
    said = game.refuses(*IN_WORDS, "--yes", code=3)
    assert all(
        each in said
        for each in ("must not contradict", "but ADR-0003 established that", "align", "supersede", "exception")
    )
    game.adr(*IN_WORDS, "--dismiss", "interfaces.damage_delivery")


def test_the_finished_draft_is_judged_again(game):
    assert "ADR-0001 established" in game.refuses(
        "new", "Bars", "--section", "Decision=The HUD stores player health.", code=3
    )
    game.adr("new", "Bars", "--alternative", "The HUD stores player health.", *SOLO)


def test_align(game):
    assert "--summary" in game.refuses(*IN_WORDS, "--on-conflict", "align", code=3)
    assert game.changed_by(*DIRECT, "--on-conflict", "align") == ["adr-0007-traps.md"]
    assert "Follows `interfaces.damage_delivery=signal`, established by ADR-0003." in game.text("adr-0007-*")
    assert "direct_call" not in game.text("adr-0007-*")


def test_exception(game):
    assert "--reason" in game.refuses(*DIRECT, "--on-conflict", "exception", code=3)
    assert game.changed_by(*DIRECT, "--on-conflict", "exception", "--reason", "Order matters.") == ["adr-0007-traps.md"]
    assert "Reason: Order matters." in game.text("adr-0007-*")


def test_supersede_replaces_the_stance_and_a_reject_puts_it_back(game):
    before, registry = stances(game), game.text("architecture.yaml")
    assert "--stance" in game.refuses(*IN_WORDS, "--on-conflict", "supersede", "--registry", code=3)
    assert "--registry" in game.refuses(*DIRECT, "--on-conflict", "supersede", "--yes", code=3)
    assert "performance_budgets.combat=4" in game.adr(*DIRECT, "--on-conflict", "supersede", "--registry").err
    assert stances(game) ^ before == {
        ("damage_delivery", "signal", "ADR-0003"),
        ("damage_delivery", "direct_call", "ADR-0007"),
    }
    assert 'status: "superseded_by: ADR-0007"' in game.text("architecture.yaml")
    game.adr("reject", "7")
    assert stances(game) == before
    assert set(registry.splitlines()) <= set(game.text("architecture.yaml").splitlines())


def test_stances_can_be_carried_over_at_the_accept(game):
    game.adr("new", "Combat again", "-s", "3", "--depends-on", "none", *SOLO)
    game.adr("accept", "7", "--yes", "--carry")
    assert {("combat", "4", "ADR-0007"), ("damage_delivery", "signal", "ADR-0007")} <= stances(game)


def test_a_deprecated_api_blocks(game):
    command = ("new", "Levels", "--summary", "Build them on a TileMap.", *SOLO)
    assert "use TileMapLayer" in game.refuses(*command, code=3)
    game.refuses(*command, "--on-concerns", "stop")
    game.adr(*command, "--on-concerns", "proceed")
    game.adr("new", "Floors", "--summary", "Use TileMapLayer instead of TileMap.", *SOLO)


def test_no_flag_overrides_a_reject(game):
    assert "REJECT" in game.refuses("new", "Saves", "--summary", "Save hourly.", "--on-concerns", "proceed", "--yes")


@pytest.mark.parametrize(
    ("program", "code", "said"),
    [
        ('print(\'{"verdict": "CONCERNS", "concerns": ["The [/x] case"]}\')', 3, "The [/x] case"),
        ('print(\'{"verdict": "APPROVE", "open_points": [{"question": "Which?"}]}\')', 0, "Left open"),
        ("print('fine')", 0, "NOT ASSESSED"),
        ("raise SystemExit('boom')", 0, "boom"),
        ("import time; time.sleep(30)", 0, "timed out"),
    ],
)
def test_outside_reviewers(log, monkeypatch, program, code, said):
    log.write(
        {
            ".adr.toml": (
                f"timeout = {2 if 'sleep' in program else 60}\n[review]\n"
                f"director = {json.dumps([sys.executable, '-c', program])}\n"
            )
        }
    )
    monkeypatch.setenv("ADR_TRUST", "1")
    assert said in log.adr("new", "Walk", "--review", "full", code=code).err


def test_gdd_sync(game):
    command = ("new", "Oil", "--gdd", "design/gdd/lighting.md", *SOLO, "--section")
    assert "checked 1 referenced GDD(s), no naming" in game.adr(*command, "Key Interfaces=`lantern_dimmed(level)`").err
    assert "lantern_dimmed → lantern_dimed" in game.refuses(*command, "Key Interfaces=`lantern_dimed(level)`", code=3)
    assert "lighting.md" in game.changed_by(*command, "Key Interfaces=`lantern_dimed(level)`", "--update-gdd")
    assert "`lantern_dimed(level)`" in game.text("lighting.md")


def test_a_nearly_equal_title_is_warned_of(log):
    assert "nearly this title exists: ADR-0001" in log.adr("new", "Use train").err


def test_retrofit_only_adds_and_hands_accepted_to_accept(game):
    old = game.text("adr-0006-*").splitlines()
    asked = game.refuses("retrofit", "6", code=3)
    assert all(
        each in asked
        for each in ("Status — BLOCKING", "ADR Dependencies — HIGH", "Date — MEDIUM", "add the 3 missing sections?")
    )
    assert "--status" in game.refuses("retrofit", "6", "--yes", code=3)
    assert (
        "ADR-0004, still Proposed"
        in game.adr("retrofit", "6", "--status", "accepted", "--depends-on", "4", "--yes", code=1).err
    )
    assert game.shown(6)["status"] == "proposed"
    remaining = iter(game.text("adr-0006-*").splitlines())
    assert all(line in remaining for line in old)
    assert f"{TODAY} (retrofit date)" in game.text("adr-0006-*")


def test_retrofit_as_superseded_is_two_way(log):
    log.write({"doc/adr/0003-walk.md": "# 3. Walk\n\n## Context\n\nx\n\n## Decision\n\ny\n\n## Consequences\n\nz\n"})
    assert "--by" in log.refuses("retrofit", "3", "--status", "superseded", "--yes", code=3)
    log.adr("retrofit", "3", "--status", "superseded", "--by", "1", "--yes")
    assert (log.shown(3)["superseded_by"], log.shown(1)["supersedes"]) == (["ADR-0001"], ["ADR-0003"])


def test_a_replaced_stance_is_never_carried_over(game):
    game.adr(*DIRECT, "--on-conflict", "supersede", "--no-registry", "--depends-on", "none")
    assert "not in the registry" in game.adr("accept", "7", "--yes", "--carry").err
    assert {each for each in stances(game) if each[2] == "ADR-0007"} == {("combat", "4", "ADR-0007")}


def test_a_rationale_is_kept_beside_plain_dependencies(shop):
    shop.adr("link", "11", "depends_on", "5", "--rationale", "Purges are webhooks.")
    assert [(each["target"], each.get("rationale")) for each in shop.shown(11)["relations"]] == [
        ("ADR-0008", None),
        ("ADR-0005", "Purges are webhooks."),
    ]


def test_a_risk_takes_no_number_that_is_already_cited(kit):
    kit.adr("link", "3", "mitigates", "R-004-elsewhere")
    assert "r-005-slow" in kit.adr("risk", "3", "Slow").out
