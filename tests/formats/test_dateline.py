"""A date with no label, alone below the title."""

import pytest

from adrtui.formats.record.reader import read_record


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("January 6, 2026", "2026-01-06"),
        ("8th June 2023  ", "2023-06-08"),
        ("_2024-03-09_", "2024-03-09"),
        ("**9.3.2024**", "2024-03-09"),
        ("May 2023", None),
        ("03/04/2021", None),
        ("Due by 2024-03-09", None),
        ("2024-03-09 was a bad day", None),
        ("We met.\n\n2024-03-09", None),
        ("2024-03-09\n\nDate: 2025-01-01", "2025-01-01"),
    ],
)
@pytest.mark.parametrize("title", ["a.md:# Walk", "a.adoc:= Walk", "a.rst:Walk\n===="])
def test_only_a_whole_date_right_below_the_title_is_the_records(title, line, day):
    name, heading = title.split(":")
    text = f"{heading}\n\n{line}\n\nStatus: Accepted\n"
    assert read_record(name, text).date == day
    assert read_record(name, "\ufeff" + text.replace("\n", "\r\n")).date == day


def test_a_new_record_has_one_where_most_do_and_accepting_leaves_it(repo):
    for number in (1, 2):
        text = f"# Ride {number}\n\nJune {number}, 2018\n\n## Status\n\nAccepted\n\n## Decision\n\nGo.\n"
        repo.write({f"docs/adr/adr-{number}.md": text})
    repo.adr("new", "Walk", "--summary", "We walk.")
    proposed = "# Walk\n\n2026-03-02\n\n## Status\n\nProposed\n\n## Decision\n\nWe walk.\n"
    assert repo.text("adr-3.md") == proposed
    repo.adr("accept", 3, "--yes")
    assert repo.text("adr-3.md") == proposed.replace("Proposed", "Accepted")
    assert repo.repository().conventions("docs/adr").spelled("2026-03-02") == "March 2, 2026"


def dated(repo, status="## Status\n\nAccepted\n\n"):
    texts = {n: f"# Ride {n}\n\nJune {n}, 2018\n\n{status}## Context\n\nFar.\n\n## Decision\n\nGo.\n" for n in (1, 2)}
    return repo.write({f"docs/adr/adr-{number}.md": text for number, text in texts.items()})


def test_it_is_read_below_a_field_but_not_as_the_value_of_an_empty_one():
    assert read_record("a.md", "# Walk\n\nStatus: Accepted\n\nMay 4, 2020\n").date == "2020-05-04"
    assert read_record("a.md", "# Walk\n\nReview by:\nMay 4, 2020\n").date is None


def test_an_ambiguous_one_hides_no_other_date():
    assert read_record("a.md", "# Walk\n\n03/04/2021\n\nStatus: Accepted (2021-04-05)\n").date == "2021-04-05"


def test_a_new_record_keeps_its_date_where_the_others_state_no_status(repo):
    dated(repo, status="").adr("new", "Walk", "--summary", "We walk.")
    assert (repo.shown(3)["date"], repo.shown(3)["status"]) == ("2026-03-02", "proposed")


def test_a_retrofit_takes_it_for_the_required_date(repo):
    dated(repo).write({".adr.toml": '[check]\nrequired_sections = ["Status", "Date"]\n'})
    assert repo.changed_by("retrofit", 1, "--yes") == []


def test_a_conversion_moves_it_to_the_front_matter(repo):
    dated(repo).adr("convert", 1, "--yes")
    assert "date: 2018-06-01" in repo.text("adr-1.md")
    assert "June" not in repo.text("adr-1.md")


def test_an_export_and_an_import_state_it_once(repo):
    exported = dated(repo).adr("export").out
    assert "June" not in exported
    repo.write({"more.json": exported.replace("Ride", "Sail")}).adr("import", repo.root / "more.json", "--yes")
    assert repo.text("adr-3.md").startswith("# Sail 1\n\nJune 1, 2018\n\n## Status")
    assert repo.text("adr-3.md").count("2018") == 1
