import runpy

import pytest
from workspace import ROOT

from adrtui.model.stances import Stance, parse_stance
from adrtui.rules.stances.conflicts import closest_first, find_conflicts, possible_conflicts

STANCES = [
    Stance("state_ownership", "player_stamina", "stamina-system"),
    Stance("interfaces", "loot_delivery", "signal"),
    Stance("performance_budgets", "total_frame_budget_ms", "16.6"),
    Stance("performance_budgets", "weather", "10"),
    Stance("api_decisions", "database", "PostgreSQL", banned=("MongoDB",)),
    Stance("api_decisions", "save_format", "Godot resource files", banned=("JSON text (no types); YAML or TOML",)),
    Stance("forbidden_patterns", "event_bus_or_string_dispatch", "forbidden"),
    Stance("forbidden_patterns", "rule_7", "forbidden", description="Never type visible captions into scripts."),
    Stance("forbidden_patterns", "autoload_singleton_coupling", "forbidden"),
]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Loot is delivered by calling the inventory directly.", "loot_delivery"),
        ("Stop using signals for loot.", "loot_delivery"),
        ("Deliver loot by signal rather than direct calls.", None),
        ("Replace direct calls with signals for loot.", None),
        ("Menus call the mixer directly.", None),
        ("The HUD stores the player's stamina.", "player_stamina"),
        ("The HUD reads player stamina and never writes it.", None),
        ("The AI system owns enemy stamina.", None),
        ("Add a tooltip for the player's stamina.", None),
        ("The HUD flashes when player stamina is reduced.", None),
        ("The HUD is responsible for player stamina.", "player_stamina"),
        ("Quests talk over a global event bus.", "event_bus_or_string_dispatch"),
        ("Give weather 12 ms per frame.", "weather"),
        ("Crowds get a budget of 8 ms.", "total_frame_budget_ms"),
        ("Weather fades in after a 500 ms delay.", None),
        ("Store invoices in MySQL.", "database"),
        ("Migrate from MongoDB to Postgres.", None),
        ("Expose quests through an autoload.", "autoload_singleton_coupling"),
        ("Pass quests in; we don't add singletons.", None),
    ],
)
def test_plain_words(text, key):
    assert [each.stance.key for each in find_conflicts(STANCES, [], text)] == ([key] if key else [])


@pytest.mark.parametrize(
    ("declared", "key"),
    [
        ("interfaces.loot-delivery=Signals", None),
        ("interfaces.loot_delivery=polling", "loot_delivery"),
        ("api_decisions.sessions=mongodb", "database"),
        ("performance_budgets.crowds=6.6", None),
        ("performance_budgets.crowds=7ms", "total_frame_budget_ms"),
        ("forbidden_patterns.autoload_singleton_coupling=allowed", "autoload_singleton_coupling"),
    ],
)
def test_declared(declared, key):
    assert [each.stance.key for each in find_conflicts(STANCES, [parse_stance(declared)], "")] == ([key] if key else [])


def test_a_lapsed_stance_does_not_bind():
    assert not find_conflicts([STANCES[1]._replace(active=False)], [], "Deliver loot by direct calls.")


@pytest.mark.parametrize("name", ["tuning-1", "tuning-2", "tuning-3"])
def test_the_judge_does_not_fall_back_on_the_sets_it_was_tuned_on(name):
    result = runpy.run_path(str(ROOT / "benchmarks/stances.py"))["score"](name)
    assert len(result.missed) <= result.conflicts * 0.1
    assert len(result.false_alarms) <= result.harmless * 0.1


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Type the menu's captions into its scripts.", ["rule_7"]),
        ("Look up the menu's captions in a table.", []),
        ("Each save is written as YAML.", ["save_format"]),
    ],
)
def test_the_registry_s_prose_gives_only_weak_guesses(text, keys):
    assert [each.stance.key for each in possible_conflicts(STANCES, text)] == keys
    assert find_conflicts(STANCES, [], text) == []


def test_the_closest_stances_come_first():
    assert closest_first(STANCES, "Let the StaminaSystem drain faster.")[0].key == "player_stamina"
    assert closest_first(STANCES, "Zzyzx") == STANCES
