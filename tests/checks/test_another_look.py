"""Decisions that need another look, and marking one as looked at."""

import pytest
from tours import ON, Typed, in_app
from workspace import TODAY

import adrtui


def due(workspace, rule):
    return [each for each in workspace.findings(command="review") if each["rule"] == rule]


def with_field(log, text):
    log.replace("0001-*", "\n\n## Status", f"\n\n{text}\n\n## Status")
    return log


@pytest.mark.parametrize(
    "field", ["Review by: 2026-01-31", "**Next review:** 31 January 2026", "review-by: 31.01.2026"]
)
def test_a_date_that_has_passed(log, field):
    (finding,) = due(with_field(log, field), "review-due")
    assert (finding["line"], "by 2026-01-31" in finding["message"]) == (5, True)
    assert log.adr("search", "needs:review").out == "doc/adr/0001-use-trains.md\n"
    assert log.changed_by("looked-at", 1) == ["0001-use-trains.md"]
    assert (due(log, "review-due"), log.shown(1)["date"]) == ([], "2025-06-02")
    assert "already says" in log.refuses("looked-at", 1)


def test_only_a_past_day_of_a_record_in_force_counts(log):
    assert due(with_field(log, f"Review by: {TODAY}"), "review-due") == []
    log.replace("0001-*", TODAY, "02/03/2025")
    assert "NOT ASSESSED review-due: ADR-0001: The date 02/03/2025 is ambiguous" in log.adr("review").err
    log.replace("0001-*", "02/03/2025", "Q3 2025")
    assert "NOT ASSESSED review-due: ADR-0001: “Q3 2025” names no day" in log.adr("review").err
    log.replace("0001-*", "Q3 2025", "2025-03-02")
    log.adr("deprecate", 1)
    assert due(log, "review-due") == []
    assert "only a decision in force" in log.refuses("looked-at", 1)


def test_a_look_keeps_the_spelling_and_gives_nobody_false_credit(log):
    with_field(log, "Review by: January 31, 2026, or if fares rise\n\nLast reviewed: 2025-09-01 by Ada")
    assert "not after today" in log.refuses("looked-at", 1, "--review-by", "2020-01-01", code=2)
    log.adr("looked-at", 1, "--review-by", "2027-05-04")
    assert "Review by: May 4, 2027, or if fares rise" in log.text("0001-*")
    assert f"Last reviewed: {TODAY} (earlier: 2025-09-01 by Ada)" in log.text("0001-*")


@pytest.mark.parametrize("fixture", ["shop", "game", "factory", "kit"])
def test_a_look_in_every_style(request, fixture):
    workspace = request.getfixturevalue(fixture)
    record = next(each for each in workspace.repository().log.records if each.status == "accepted")
    before = workspace.tree()
    adrtui.open(workspace.root).looked_at(record.path, review_by="2027-05-04").apply()
    assert workspace.repository().find(record.path)._replace(relations=()) == record._replace(
        review_by="2027-05-04", last_reviewed=TODAY, relations=()
    )
    workspace.adr("undo")
    assert workspace.tree() == before


def test_code_that_has_moved_on(log, monkeypatch):
    def change(day, path, times):
        monkeypatch.setenv("GIT_AUTHOR_DATE", f"{day}T12:00:00Z")
        for at in range(times):
            log.write(
                {path: f"# ADR-{1 if 'train' in path else 2}\n" + "same = 1\n" * 9 + f"v = '{day} {at}'\n"}
            ).commit()

    change("2025-06-10", "tickets.py", 12)
    change("2025-09-01", "train.py", 7)
    assert due(log, "code-changed") == []
    log.git("mv", "train.py", "trains.py")
    change("2025-10-01", "trains.py", 4)
    (finding,) = due(log, "code-changed")
    assert (
        "ADR-0001 was decided on 2025-06-02. Since then, at least 11 commits have changed its one file"
        in finding["message"]
    )
    screen = in_app(log, "slash", Typed("needs:review"), "enter")
    assert "1 of 2 match" in screen
    assert "! ADR-0001 was decided on" in screen
    in_app(log, "G", "V", ON, "y")
    assert due(log, "code-changed") == []
