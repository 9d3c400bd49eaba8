"""A new record can be merged as it is: it has what its neighbours kept, and nothing that they deleted."""

import json

import pytest
from workspace import TODAY, nygard

TEMPLATE = (
    "---\nweight: 999\n---\n# {{ A BRIEF name }}\n\nCopy this page, and delete this line.\n\n"
    "## Status\n\n[Proposed/Accepted/etc., with the day]\n\n## Context\n\nSay what hurts.\n\n"
    "## Considered Options <!-- may go -->\n\n* [first choice]\n* [second choice]\n\n## Decision\n\nSay what we do.\n"
)
KEPT = (
    "# Ride {0}\n\n## Status\n\nAccepted\n\n## Context\n\nFar {0}.\n\n"
    "## Considered Options\n\n- Bus {0}\n\n## Decision\n\nBy rail {0}.\n"
)


def beside(workspace, text, name="000{0}-ride.md"):
    return workspace.write({f"docs/adr/{name.format(number)}": text.format(number) for number in (1, 2)})


def written(workspace, *arguments):
    return (workspace.root / workspace.adr("new", *arguments).out.strip()).read_text(encoding="utf-8")


def test_the_instructions_of_a_template_that_was_only_found_are_not_copied(repo):
    beside(repo, KEPT).write({"docs/adr/0000-template.md": TEMPLATE})
    assert written(repo, "Walk", "--summary", "We walk.", "--alternative", "Run", "--alternative", "Hop") == (
        "# Walk\n\n## Status\n\nProposed\n\n## Context\n\n"
        "## Considered Options\n\n- Run\n- Hop\n\n## Decision\n\nWe walk.\n"
    )


def test_a_template_that_was_chosen_is_kept_word_for_word(repo):
    template = "# TITLE\n\nCopy this page.\n\n## Status\n\nSTATUS\n\n## Context <!-- may go -->\n\nSay what hurts.\n"
    beside(repo, KEPT).write({"docs/adr/0000-template.md": template})
    repo.write({".adr.toml": 'template = "docs/adr/0000-template.md"\n'})
    assert written(repo, "Walk") == template.replace("TITLE", "Walk").replace("STATUS", "Proposed")


def test_hints_are_not_left_as_values(repo):
    front = "---\nADR: {}\nTitle: {}\nStatus: {}\nTags: {}\n---\n\n## Decision\n\n{}\n"
    beside(repo, front.format("000{0}", "Ride {0}", "Accepted", "[rail{0}]", "By rail {0}."))
    hints = front.format("<four digits>", "<a few words>", "<Proposed|Rejected>", "<such as rail>", "<what we do>")
    text = written(repo.write({"docs/adr/0000-template.md": hints}), "Walk")
    assert text.startswith("---\nADR: 0003\nTitle: Walk\nStatus: Proposed\nTags: []\n---\n")
    assert "<" not in text


def test_a_status_in_code_is_replaced_whole(repo):
    beside(repo, "# Ride {0}\n\n- Status: `ACCEPTED_WITH_DOUBTS`\n\n## Decision\n\nBy rail {0}.\n")
    assert "- Status: `PROPOSED`\n" in written(repo, "Walk")


def test_the_status_and_the_sections_are_in_the_language_of_the_log(repo):
    beside(
        repo,
        "# Fahrt {0}\n\n## Status\n\nAngenommen\n\n## Kontext\n\nWeit {0}.\n\n## Entscheidung\n\nMit der Bahn {0}.\n",
    )
    assert written(repo, "Laufen", "--summary", "Wir laufen.", "--alternative", "Radeln") == (
        "# Laufen\n\n## Status\n\nVorgeschlagen\n\n## Kontext\n\n## Entscheidung\n\nWir laufen.\n\n"
        "## Alternativen\n\n- Radeln\n"
    )


def test_a_log_of_short_notes_gets_no_skeleton(repo):
    text = written(beside(repo, "# 電車 {0}\n\n電車で行く {0}。\n"), "徒歩", "--summary", "歩いて行く。")
    assert text.startswith("# 徒歩\n")
    assert text.endswith("\n歩いて行く。\n")
    assert "##" not in text


def test_labelled_paragraphs_are_the_sections(repo):
    beside(repo, "# Ride {0}\n\nStatus: accepted\n\nContext: Far {0}.\n\nDecision: By rail {0}.\n")
    assert written(repo, "Walk") == "# Walk\n\nStatus: proposed\n\nContext:\n\nDecision:\n"


def test_mdx_gets_the_id_in_its_title_and_no_braces(repo):
    text = '---\ntitle: "ADR-000{0}: Ride"\n---\n\n## Status\n\nAccepted\n\n## Decision\n\nBy rail {0}.\n'
    assert beside(repo, text, "000{0}-ride.mdx").changed_by("new", "Walk") == ["0003-walk.mdx"]
    assert repo.text("0003-*").startswith('---\ntitle: "ADR-0003: Walk"\n---\n')
    assert not set("{<") & set(repo.text("0003-*"))


def test_the_fields_of_restructured_text_do_not_run_into_one_paragraph(repo):
    beside(repo, "Ride {0}\n======\n\nStatus: Accepted\n\nDecision\n--------\n\nBy rail {0}.\n", "000{0}-ride.rst")
    assert "\n\nStatus: Proposed\n\nSupersedes" in written(repo, "Walk", "-s", "1")


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("000{0}-ride/README.md", "0003-walk/README.md"),
        ("000{0}-ride/index.md", "0003-walk/index.md"),
        ("000{0}/000{0}-ride.md", "0003/0003-walk.md"),
    ],
)
def test_a_record_gets_a_folder_where_each_has_one(repo, name, path):
    assert beside(repo, KEPT, name).adr("new", "Walk").out == f"docs/adr/{path}\n"


def test_a_series_with_its_own_count_goes_on_from_its_own_last_number(repo):
    for series, last in (("AIR", 4), ("SEA", 2)):
        for number in range(1, last + 1):
            repo.write({f"adr/{series.lower()}/GO-ADR-{series}-000{number}-a.md": nygard(number, f"{series} {number}")})
    assert repo.adr("new", "Row", cwd="adr/sea").out == "GO-ADR-SEA-0003-row.md\n"


def test_a_counter_for_the_day_starts_again_each_day(repo):
    beside(repo, KEPT, "2025-05-06-{0}-ride.md")
    assert repo.changed_by("new", "Walk") == [f"{TODAY}-1-walk.md"]
    assert repo.changed_by("new", "Run") == [f"{TODAY}-2-run.md"]


@pytest.mark.parametrize("title", ["ADR-0002 reconsidered", "2. class only", "Use <Ferry> and __sea__"])
def test_a_title_that_looks_like_something_else_is_kept_whole(repo, title):
    beside(repo, KEPT).adr("new", title, "--summary", "We think again.")
    assert (repo.shown(3)["title"], repo.findings()) == (title, [])


def test_a_title_changed_in_the_draft_names_the_file(log):
    log.write({"answers.toml": f"draft = {json.dumps(nygard(3, 'Cycle', 'Proposed'))}\n"})
    assert log.changed_by("new", "Walk", "--answers", "answers.toml") == ["0003-cycle.md"]
    assert log.shown(3)["title"] == "Cycle"


def test_a_name_with_the_time_of_day_gets_one_too(repo):
    for stamp in ("20250516132303", "20250805163000"):
        repo.write({f"docs/decisions/{stamp}-trip.md": "# Trip\n\nStatus: Accepted\n\n## Decision\n\nGo.\n"})
    stamp = repo.adr("new", "Walk").out.removeprefix("docs/decisions/").partition("-")[0]
    assert (stamp[:8], len(stamp)) == ("20260302", 14)


def test_one_english_status_does_not_change_the_logs_language(repo):
    for number, word in enumerate(("Принято", "Принято", "Accepted"), 1):
        repo.write({f"docs/adr/00{number}-a.md": f"# Поезд {number}\n\n## Статус\n\n{word}\n\n## Решение\n\nЕдем.\n"})
    repo.adr("new", "Walk")
    assert "Предложено" in repo.text("004-*")


def test_a_heading_is_spelled_as_most_records_spell_it(log):
    log.record(3, "Walk").replace("0003-*", "## Decision", "## Proposal")
    log.adr("new", "Run")
    assert "## Decision" in log.text("0004-*")


def test_sections_stand_in_the_order_of_most_records(log):
    log.record(3, "Cycle").replace("0003-*", "## Decision", "## Consequences\n\nSore legs.\n\n## Decision")
    log.replace("0003-*", "\n\n## Consequences\n\nSome trips take longer.", "")
    headings = [line for line in written(log, "Walk").splitlines() if line.startswith("## ")]
    assert headings == ["## Status", "## Context", "## Decision", "## Consequences"]


def test_a_status_stands_below_its_heading_as_in_most_records(log):
    log.record(3, "Cycle").replace("0003-*", "## Status\n\n", "## Status\n")
    assert "## Status\n\nProposed\n" in written(log, "Walk")


@pytest.mark.parametrize(("template", "expected"), [("Decision Outcome", "Decision Outcome"), ("Decision", "Decision")])
def test_a_heading_of_the_template_and_the_newest_record_is_the_current_one(log, template, expected):
    log.record(3, "Cycle").replace("0003-*", "## Decision", "## Decision Outcome")
    log.write({"doc/adr/template.md": f"# Title\n\n## Status\n\n## Context\n\n## {template}\n\n## Consequences\n"})
    assert f"## {expected}\n" in written(log, "Walk")


def test_links_near_the_top_draw_no_section_above_the_context(repo):
    beside(repo, "# Ride {0}\n\n## Status\n\nAccepted\n\n## Links\n\n## Context\n\nFar.\n\n## Decision\n\nGo.\n")
    text = written(repo, "Walk", "--alternative", "Run")
    assert text.index("## Context") < text.index("## Alternatives Considered")


def test_related_resources_are_links_too(log):
    for number, heading in enumerate(("Related links", "Related links", "Related links", "Related resources"), 1):
        log.write({f"doc/adr/000{number}-ride.md": nygard(number, "Ride", more=f"\n## {heading}\n")})
    log.path("0001-use-*").unlink()
    log.path("0002-buy-*").unlink()
    log.write({"doc/adr/template.md": nygard(0, "Title", more="\n## Related resources\n")})
    assert written(log, "Walk").endswith("## Related resources\n")


def test_two_sections_of_links_are_both_kept(repo):
    beside(repo, KEPT + "\n## Related documents\n\n## References\n")
    assert written(repo, "Walk", "--section", "References=A map").endswith(
        "## Related documents\n\n## References\n\nA map\n"
    )


def test_options_come_before_the_consequences_where_the_context_is_last(repo):
    beside(
        repo,
        "# Ride {0}\n\nStatus: Accepted\n\n## Decision\n\nGo.\n\n## Consequences\n\nTired.\n\n## Context\n\nFar.\n",
    )
    text = written(repo, "Walk", "--alternative", "Run")
    assert text.index("## Alternatives Considered") < text.index("## Consequences")


def test_consequences_go_under_the_logs_outcomes(repo):
    beside(repo, KEPT + "\n## Outcomes\n\nTired.\n")
    assert written(repo, "Walk", "--section", "Consequences=Fit.").endswith("## Outcomes\n\nFit.\n")
