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
