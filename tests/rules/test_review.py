import pytest
from workspace import nygard

from adrtui.formats.record.pugh import Matrix
from adrtui.rules.reviews import pugh_remarks


@pytest.mark.parametrize(
    ("line", "stale"),
    [
        ("ADR-0002 is still proposed.", True),
        ("| [Tickets](../doc/adr/0002-buy-tickets-online.md) | Proposed |", True),
        ("We wait until ADR-0002\nis accepted.", True),
        ("These ADRs are not yet accepted.", True),
        ("We will decide where tickets are bought.", True),
        ("ADR-0002 saves us an hour.", False),
        ("ADR-0002 is done, but ADR-0003 is still proposed.", False),
        ("The colour of the logo is TBD.", False),
    ],
)
def test_what_an_accept_makes_stale(log, line, stale):
    log.record(3, "Walk", "Proposed").write({"docs/plan.md": f"# Plan\n\n{line}\n\nSee ADR-0002.\n"})
    assert ("docs/plan.md:3" in log.adr("accept", "2", "--yes").err) is stale
    assert ("stale-statement" in log.rules(command="review")) is stale


def test_a_page_that_names_no_id_counts_only_if_the_record_points_at_it(log):
    log.write({"docs/debt.md": "We will decide this later.\n", "docs/other.md": "We will decide this later.\n"})
    said = (
        log.record(2, "Buy tickets online", "Proposed", "[Debt](../../docs/debt.md)\n").adr("accept", "2", "--yes").err
    )
    assert "docs/debt.md:1" in said
    assert "other.md" not in said


def test_a_stale_rationale(kit):
    kit.adr("new", "Cut skills", "--relation", "refines:3 That one is still proposed.")
    assert "adr-004-cut-skills.adoc:" in kit.adr("accept", "3", "--yes").err


def test_open_questions_and_copied_decisions(log):
    decision = "Every trip of less than five hundred kilometres is made by train unless a manager agrees otherwise"
    log.write(
        {
            "doc/adr/0003-a.md": nygard(3, decision, more="\n## Open Questions\n\n- Ferries?\n"),
            "docs/rules.md": f"# Rules\n\n{decision}.\n",
        }
    )
    log.record(4, "Walk", more="\n## Open Questions\n\nNone.\n")
    assert [(each["rule"], each["path"]) for each in log.findings(command="review")] == [
        ("open-question", "doc/adr/0003-a.md"),
        ("copied-decision", "docs/rules.md"),
    ]


def test_review_of_a_game_log(game):
    game.replace(
        "adr-0005-*", "A wall is a stack", "A wall is a `TileMap`. Damage is dealt by direct calls. It is a stack"
    )
    report = game.adr("review", "--json").json
    assert {"engine-validation", "stance-conflict", "td-adr", "uncovered-gdd", "missing-status"} <= {
        each["rule"] for each in report["findings"]
    }
    assert report["acceptance_order"] == ["ADR-0004", "ADR-0005"]
    assert any("no interfaces to compare" in each["reason"] for each in report["not_assessed"])


def test_pugh_remarks():
    matrix = Matrix(("a", "b"), ("X", "Y"), (("+1", "0"), ("+1", "+1")))
    assert ["No rejected option wins" in each for each in pugh_remarks(matrix, "X")] == [True]
    assert ["not the top one" in each for each in pugh_remarks(matrix, "Y")] == [True]
    assert matrix._replace(scores=(("?", "0"), ("+1", "-1"))).sums == ["?", "-1"]
