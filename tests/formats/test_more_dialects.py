"""Logs that are laid out in less common ways."""

import pytest
from workspace import nygard

NUMBERED_ITEMS = "# ADR-{}: {}\n\n1. Context:\n   * We travel.\n2. Status:\n   * Accepted.\n3. Decision:\n   * Go.\n"


def test_a_heading_that_states_the_status_is_no_title(repo):
    for name in ("adr-001-trains", "adr-002-boats"):
        repo.write({f"docs/adr/{name}.md": "# Status: Accepted\n\n## Decision\n\nGo.\n"})
    assert [(each["title"], each["status"]) for each in repo.adr("list", "--json").json] == [("", "accepted")] * 2
    assert repo.findings() == []
    repo.adr("supersede", "1", "--by", "2", "--yes")
    assert repo.shown(1)["status"] == "superseded"


def test_a_status_below_its_label_is_not_copied_into_a_new_record(repo):
    repo.write({f"docs/adr/adr_0{n}.md": NUMBERED_ITEMS.format(f"0{n}", f"Trip {n}") for n in (1, 2)})
    assert repo.shown(2)["status"] == "accepted"
    repo.adr("new", "Walk")
    assert repo.text("adr_03.md") == "# ADR-03: Walk\n\n1. Context:\n2. Status:\n   * Proposed\n3. Decision:\n"


def test_a_status_that_introduces_a_list_keeps_it(log):
    log.record(3, "Walk", "Implemented:\n\n- in the spring release").adr("deprecate", "3", "--yes")
    assert "Deprecated\n\nPrevious status: Implemented:\n\n- in the spring" in log.text("0003-*")


def test_supersession_in_japanese_runs_one_way(repo):
    text = "# 旅\n\n## ステータス\n\n採用\n\n## 背景\n\n旅が多い。\n\n## 決定\n\n行く。\n"
    repo.write({"doc/adr/0001-a.md": text, "doc/adr/0002-b.md": text.replace("# 旅", "# 船")})
    repo.adr("supersede", "1", "--by", "2", "--yes")
    assert [repo.shown(each)["status"] for each in (1, 2)] == ["superseded", "accepted"]
    assert repo.findings() == []


@pytest.mark.parametrize(
    ("names", "rules"),
    [
        (["adr-001-a", "adr-002-b", "dr-001-c", "dr-002-d"], []),
        (["adr-001-a", "adr-002-b", "dr-002-d"], ["duplicate-number"]),
        (["001-a", "adr-001-b"], ["duplicate-number"]),
        (["001-a", "001-EXECUTIVE-SUMMARY"], []),
    ],
)
def test_which_equal_numbers_collide(repo, names, rules):
    for name in names:
        repo.write({f"docs/adr/{name}.md": nygard(1, f"Trip {name}").replace("# 1. ", "# ")})
    assert repo.rules() == rules


def test_a_rejection_does_not_change_which_duplicate_must_move(log):
    log.record(2, "Walk", "Proposed")
    before = [each["path"] for each in log.findings()]
    log.adr("reject", before[0], "--yes")
    assert [each["path"] for each in log.findings()] == before


@pytest.mark.parametrize("word", ["템플릿", "テンプレート", "szablon"])
def test_a_template_is_known_in_other_languages(log, word):
    assert len(log.write({f"doc/adr/0000-{word}.md": nygard(0, "Title")}).adr("list", "--json").json) == 2


def test_rows_with_no_number_do_not_turn_the_order_round(log):
    log.write({"doc/adr/luggage.md": nygard(1, "Pack light").replace("# 1. ", "# ")})
    rows = ["- [1. Use trains](0001-use-trains.md)", "- [2. Buy tickets online](0002-buy-tickets-online.md)"]
    log.write({"doc/adr/README.md": "\n".join([*rows, "- [Pack light](luggage.md)", ""])}).adr("new", "Walk")
    assert log.text("README.md").splitlines() == [*rows, "- [3. Walk](0003-walk.md)", "- [Pack light](luggage.md)"]


def test_a_dead_row_with_a_wrong_status_is_mended_in_one_run(log):
    rows = "| [1](0001-use-trains.md) | Accepted |\n| [2](002-buy-tickets-online.md) | Rejected |\n"
    log.write({"doc/adr/README.md": f"| ADR | Status |\n|-|-|\n{rows}"})
    assert log.rules() == ["index-stale-row", "index-status"]
    log.adr("check", "--fix", code=1)
    assert log.rules() == ["index-status"]


@pytest.mark.parametrize("words", ["ADR-0002–0004", "ADR-0001 to ADR-0002", "ADR-0002..ADR-0005"])
def test_renumbering_leaves_the_end_of_a_range_and_says_so(log, words):
    said = log.write({"notes.md": f"Read {words}.\nThen ADR-0002.\n"}).adr("renumber", "2", "--yes").said
    assert log.text("notes.md") == f"Read {words}.\nThen ADR-0003.\n"
    assert "notes.md:1" in said
