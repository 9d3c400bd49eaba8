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


@pytest.fixture
def bilingual(repo):
    for number, title in ((1, "trains"), (2, "boats")):
        for tag, other in (("en", "fr"), ("fr", "en")):
            switch = f"[Other](000{number}-{title}.{other}.md) | This one\n\n"
            text = nygard(number, title).replace("Date:", switch + "Date:")
            repo.write({f"docs/adr/000{number}-{title}.{tag}.md": text if tag == "en" else text.replace("xt", "xte")})
    for tag in ("fr", "en"):
        repo.write({f"docs/adr/README.{tag}.md": f"- [1](0001-trains.{tag}.md)\n- [2](0002-boats.{tag}.md)\n"})
    return repo


def test_a_translation_needs_no_row_of_its_own(bilingual):
    assert bilingual.findings() == []


def test_a_new_record_is_in_the_first_language_and_links_no_neighbour(bilingual):
    said = bilingual.adr("new", "Walk").said
    assert bilingual.text("0003-walk.en.md").startswith("# 3. Walk\n\nDate: 2026-03-02\n\n## Status")
    assert "## Context\n" in bilingual.text("0003-*")
    assert "0003-walk.en.md" in bilingual.text("README.en.md")
    assert "README.fr.md was not updated" in said


def test_a_translation_that_keeps_its_status_is_named(bilingual):
    assert "0001-trains.fr.md is a translation" in bilingual.adr("deprecate", "docs/adr/0001-trains.en.md", "-y").said


def test_only_settings_are_copied_from_the_neighbours(repo):
    front = "---\nlayout: page\npublication: APPROVED\nmaturity: D3\n---\n"
    repo.write({f"docs/adr/000{n}-trip.md": front + nygard(n, f"Trip {n}") for n in (1, 2, 3)}).adr("new", "Walk")
    assert repo.text("0004-*").startswith('---\nlayout: page\npublication: ""\nmaturity: ""\n---\n')


def test_a_field_between_shared_ones_loses_its_value(repo):
    lines = ["Status: Accepted | Owner: Ops", "Status: Accepted | Scope: the depot | Owner: Dev"]
    repo.write({f"docs/adr/000{n}-trip.md": f"# Trip {n}\n\n{lines[n - 1]}\n\n## Decision\n\nGo.\n" for n in (1, 2)})
    repo.adr("new", "Walk")
    assert "depot" not in repo.text("0003-*")


@pytest.mark.parametrize(
    "page",
    [
        "Name them like this:\n\n- `0001-xxx.md`\n- `0002-xxx.md`\n",
        "1. Copy the [[adr-template|ADR template]].\n",
        "```dataview\nTABLE status\n```\n",
    ],
)
def test_a_guide_is_not_an_index(log, page):
    assert log.write({"doc/adr/README.md": page}).findings() == []
    assert log.changed_by("new", "Walk") == ["0003-walk.md"]


def test_a_later_sentence_is_not_part_of_a_supersession(log):
    log.record(3, "Walk", more="\n## Links\n\n- Supersedes ADR-0001. ADR-0002 (tickets) is how we pay.\n")
    assert [each.target for each in log.repository().find("3").relations] == ["ADR-0001"]


def test_a_reason_never_cuts_a_wrapped_line_of_fields(log):
    head = "**Status:** Proposed **Date:** 2025-01-01 **Related:** ADR-0001 (the trains that we take), and\nADR-0002"
    log.write({"doc/adr/0003-walk.md": f"# 3. Walk\n\n{head}\n\n## Decision\n\nGo.\n"})
    log.adr("reject", "3", "--reason", "Too far.")
    assert head.replace("Proposed", "Rejected") in log.text("0003-*")


@pytest.mark.parametrize(
    ("folder", "text"),
    [
        ("docs/决策", "# 火车\n\n> 状态：已决策\n\n## 一、背景\n\n常出差。\n\n## 二、决策\n\n坐火车。\n"),
        ("docs/kararlar", "# Tren\n\n- **Durum:** kabul\n- **Karar:** Trenle gideriz.\n"),
    ],
)
def test_a_log_is_found_under_its_name_in_another_language(repo, folder, text):
    assert repo.write({f"{folder}/001-a.md": text}).shown(1)["status"] == "accepted"


def test_a_blank_line_between_rows_does_not_end_an_index(log):
    rows = [
        "| [1](0001-use-trains.md) | Use trains | Accepted |",
        "| [2](0002-buy-tickets-online.md) | Buy | Proposed |",
    ]
    log.write({"doc/adr/README.md": "| No | Title | Status |\n|---|---|---|\n" + "\n\n".join(rows) + "\n"})
    assert log.findings() == []
    log.adr("accept", "2", "--yes")
    assert log.text("README.md").endswith("\n\n| [2](0002-buy-tickets-online.md) | Buy | Accepted |\n")


def test_a_later_line_that_retires_one_section_retires_no_record(log):
    assert log.record(3, "Walk", "Accepted\n\nSuperseded by ADR-0001#2").shown(3)["status"] == "accepted"


def test_a_status_in_an_html_table_on_one_line_is_read(log):
    log.write({"doc/adr/0003-walk.md": "# 3. Walk\n\n<table><tr><th>Status</th><td>Rejected</td></tr></table>\n"})
    assert log.shown(3)["status"] == "rejected"


def test_an_index_may_open_with_the_heading_of_a_group(log):
    index = "## Accepted\n\n- [Use trains](0001-use-trains.md)\n\n## Proposed\n\n- [Buy](0002-buy-tickets-online.md)\n"
    log.write({"doc/adr/README.md": index}).adr("accept", "2", "--yes")
    assert "(0001-use-trains.md)\n- [Buy](0002-buy-tickets-online.md)\n\n## Proposed" in log.text("README.md")


def test_unnumbered_records_in_folders_by_progress(repo):
    for path in ("DONE/adr-trains.md", "DONE/adr-boats.md", "TODO/adr-tickets.md"):
        repo.write({f"docs/ADR/{path}": f"# {path[9:-3]}\n\n## Status\n\nAccepted\n\n## Decision\n\nGo.\n"})
    assert len(repo.adr("list", "--json").json) == 3
    assert repo.adr("new", "Walk").out.endswith("/adr-walk.md\n")


def test_plans_that_are_named_after_a_record_are_no_second_log(log):
    plan = "# ADR-0001: plan\n\nStatus: Done\n\n## Context\n\nSoon.\n\n## Decision\n\nIn steps.\n"
    log.write({"production/adr-0001-execution-plan.md": plan, "production/adr-0001-phase-plan.md": plan})
    assert log.adr("new", "Walk").out == "doc/adr/0003-walk.md\n"


def test_stories_and_a_review_beside_the_records_are_no_duplicates(log):
    log.write({"doc/adr/stories/0001-book.md": "# Book\n\nStatus: Ready\n"})
    assert log.write({"doc/adr/0001-review.md": nygard(1, "Review")}).findings() == []


def test_a_ticked_box_among_a_teams_own_words(log):
    assert log.record(3, "Walk", "- [ ] New\n- [x] Proposed\n- [ ] Accepted").shown(3)["status"] == "proposed"


def test_a_record_of_a_named_project_or_a_former_one_does_not_dangle(log):
    assert log.record(3, "Walk", more="As `canteen` ADR-0102 does.\n\nIt absorbs former ADR-0014.\n").findings() == []


def test_a_row_for_the_template_is_not_stale(log):
    rows = ["[ADR-0000](0000-template.md)", "[ADR-0001](0001-use-trains.md)", "[ADR-0002](0002-buy-tickets-online.md)"]
    index = "| Record | Title |\n|---|---|\n" + "".join(f"| {row} | T |\n" for row in rows)
    assert log.write({"doc/adr/README.md": index, "doc/adr/0000-template.md": "# Title\n"}).findings() == []


def test_a_table_from_topics_to_records_is_no_index(log):
    rows = [("Seats", "0001-use-trains"), ("Bags", "0001-use-trains"), ("Fares", "0002-buy-tickets-online")]
    table = "| Topic | See |\n|---|---|\n" + "".join(f"| {topic} | [{to[:4]}]({to}.md) |\n" for topic, to in rows)
    assert log.record(3, "Walk").write({"doc/adr/index.md": table}).findings() == []


def test_english_keys_stay_english_and_an_empty_successor_key_is_filled(repo):
    for number in (1, 2):
        front = "---\nstatus: active\ndate: 2025-01-01\nsupersededBy: ''\n---\n"
        body = f"# Zug {number}\n\n## Status\n\nAkzeptiert\n\n## Kontext\n\nOft.\n\n## Entscheidung\n\nJa.\n"
        repo.write({f"docs/adr/000{number}-zug.md": front + body})
    repo.adr("supersede", "1", "--by", "2")
    assert "supersededBy: 'ADR-0002'" in repo.text("0001-*")
    assert "supersedes: ADR-0001" in repo.text("0002-*")
    repo.adr("new", "Gehen")
    repo.adr("accept", "3", "--yes")
    assert "status: active" in repo.text("0003-*")


def test_a_deprecation_names_the_stances_that_lapse(shop):
    assert "PostgreSQL no longer binds" in shop.adr("deprecate", "1").err
