"""Renumbering and conversion move what they must, and no other words."""

import pytest
from workspace import nygard

RENUMBER = ("renumber", "1", "--to", "6", "--yes", "--offline")


@pytest.mark.parametrize(
    "text",
    [
        "As in [ADR-000{0}].\n\n[ADR-000{0}]: doc/adr/000{0}-use-trains.md\n",
        "As in [ADR-000{0}][rail].\n\n[rail]: doc/adr/000{0}-use-trains.md\n",
        "As in [ADR-000{0}, on\ntrains](doc/adr/000{0}-use-trains.md).\n",
        "As in [the record](doc/adr/000{0}-use-trains.md 'Rail').\n",
        'As in <a href="doc/adr/000{0}-use-trains.md">the record</a>.\n',
    ],
)
def test_every_form_of_link_follows(log, text):
    log.write({"GUIDE.md": text.format(1)}).adr(*RENUMBER)
    assert log.text("GUIDE.md") == text.format(6)
    assert log.text("0006-use-trains.md") == nygard(1, "Use trains").replace("# 1.", "# 6.")


def test_an_index_of_reference_links_stays_whole(log):
    index = "- [ADR-0001][a]\n- [ADR-0002][b]\n\n[a]: 0001-use-trains.md\n[b]: 0002-buy-tickets-online.md\n"
    log.write({"doc/adr/index.md": index}).adr(*RENUMBER)
    assert log.text("index.md") == (
        "- [ADR-0002][b]\n- [ADR-0006][a]\n\n[a]: 0006-use-trains.md\n[b]: 0002-buy-tickets-online.md\n"
    )
    assert log.findings() == []


@pytest.mark.parametrize(
    "text",
    [
        "https://example.com/rival/fleet/blob/90be1d4/doc/adr/0001-use-trains.md\n",
        "https://example.net/records/ADR-0001\n",
        "load('seeds/0001-use-trains.csv')\n",
        "load('0001-use-trains-at-night.md')\n",
    ],
)
def test_other_sites_and_other_files_keep_their_names(log, text):
    log.write({"sources.txt": text}).adr(*RENUMBER)
    assert log.text("sources.txt") == text
    assert log.shown(6)["title"] == "Use trains"


def test_a_picture_named_like_the_record_is_still_found(log):
    log.record(1, "Use trains", more="![Routes](0001-use-trains.svg)\n")
    log.write({"doc/adr/0001-use-trains.svg": "<svg/>"}).adr(*RENUMBER)
    assert f"![Routes]({log.path('*.svg').name})" in log.text("0006-*.md")


def test_the_baseline_follows(log):
    log.record(1, "Use trains", more="See [boats](0008-boats.md).\n").adr("check", "--update-baseline")
    log.adr(*RENUMBER)
    report = log.adr("check", "--json").json
    assert (report["findings"], report["baselined"]) == ([], 1)


def test_a_record_takes_its_folder_along(log):
    log.write({"doc/adr/0003-walk/README.md": nygard(3, "Walk"), "doc/adr/0003-walk/map.txt": "Left, then right.\n"})
    log.write({"GUIDE.md": "[Walk](doc/adr/0003-walk/README.md)\n"}).adr("renumber", "3", "--to", "6", "--yes")
    assert log.shown(6)["path"] == "doc/adr/0006-walk/README.md"
    assert log.path("map.txt").parent.name == "0006-walk"
    assert log.text("GUIDE.md") == "[Walk](doc/adr/0006-walk/README.md)\n"


def test_a_folder_with_a_file_that_is_not_text_is_not_half_moved(log):
    log.write({"doc/adr/0003-walk/README.md": nygard(3, "Walk"), "doc/adr/0003-walk/map.png": b"\x89PNG\0\xff"})
    assert "map.png is not text" in log.refuses("renumber", "3", "--yes")


def test_a_page_in_the_middle_of_a_merge_is_named_and_left(log):
    text = "<<<<<<< ours\nADR-0001\n=======\nNothing\n>>>>>>> theirs\n"
    assert "GUIDE.md names ADR-0001, but holds a merge conflict" in log.write({"GUIDE.md": text}).adr(*RENUMBER).err
    assert log.text("GUIDE.md") == text


@pytest.mark.parametrize(
    ("head", "kept"),
    [
        ("---\nstatus: accepted (while fares stay low)\n---\n# Walk\n", "while fares stay low"),
        ("---\nstatus: accepted\ndate: 2025-02-03 (after the strike)\n---\n# Walk\n", "after the strike"),
        ("---\nstatus: superseded by ADR-0001 and ADR-0002\n---\n# Walk\n", "ADR-0001 and ADR-0002"),
        ("# Walk\n\nDate: 2025-02-03 (after the strike)\n\n## Status\n\nAccepted\n", "after the strike"),
        ("# Walk\n\n## Status\n\nAccepted by the works council\n", "Accepted by the works council"),
    ],
)
def test_convert_keeps_remarks_and_facts(log, head, kept):
    def facts():
        shown = log.shown(3)
        return [shown[key] for key in ("title", "status", "date", "superseded_by", "problems")]

    log.write({"doc/adr/0003-walk.md": f"{head}\n## Context\n\nIt is near.\n\n## Decision\n\nWe walk.\n"})
    before = facts()
    log.adr("convert", "3", "--yes")
    assert all(each in log.text("0003-*") for each in (kept, "## Decision Outcome\n\nWe walk.\n"))
    assert facts() == before
