"""Which files cite a record."""

import pytest
from workspace import nygard

OURS = "https://github.com/acme/project/blob/main/doc/adr"


def cited(workspace, text, path="src/a.py"):
    """`for` reads the one file, and `show` has git search them all. Both must agree."""
    found = sorted(workspace.write({path: text}).ties(path))
    showing = [
        each.id
        for each in workspace.repository().log.records
        if any(tie["file"] == path for tie in workspace.shown(each.path)["code"])
    ]
    assert sorted(showing) == found
    return found


@pytest.mark.parametrize(
    "text",
    [
        *("# ADR 0002", "# ADR-2", "# ADR002", "x = adr_0002_rule()", "# see ADR #2.", "// @adr 0002", "@ADR(2)"),
        *("# (ADR-0002)", "# ADR: 0002", "# adr-2", "# ADR2 says so", "class FollowsAdr0002: ...", "# ADR‑2"),
        *("# as decided in ADR\n# 0002, we", "// see ADR-\r\n// 0002", "# 0002-buy-tickets-online.md"),
        *("# doc/adr/0002-buy-tickets-online.md#decision", "# ../doc/adr/0002-an-older-slug.md", "# adr/0002"),
        f"# {OURS}/0002-buy-tickets-online.md",
        "# https://docs.example.org/decisions/0002-buy-tickets-online.html",
        "# doc/adr/0009-buy-tickets-online.md",
        "# ADR-2 in doc/adr",
        *("# TCP/IP ADR-2", "# ADR-2 in read/write mode", "# in production ADR-2 applies", "# like ADR-2 says"),
        *("# `retry_policy` ADR-2", "# ADR-0002, 01 retry", "# [ADR-1](doc/adr/0002-buy-tickets-online.md)"),
        "\ufeff# ADR-2\r\n",
        b"# caf\xe9, ADR-2\n",
    ],
)
def test_spellings(log, text):
    assert cited(log, text) == ["ADR-0002"]


@pytest.mark.parametrize("text", ["# ADR-0001/0002", "# ADRs 1 and 2", "# ADR 0001, 0002", "# ADR-1\n# ADR-2"])
def test_several(log, text):
    assert cited(log, text) == ["ADR-0001", "ADR-0002"]


@pytest.mark.parametrize(
    "text",
    [
        *("adr1 = street", "ADR2_ENABLE = 1", "quadr-2", "# ADR 2024-01-02", "# e.g. ADR-0002", "adr(2)"),
        *("# ADR 2.0 format", "# ADR 2024 review"),
        *("# acme/canteen ADR-0002", "# the upstream ADR-2", "# ADR-2 in acme/canteen", "# tasks/0002-lunch.md"),
        "# https://github.com/them/theirs/blob/main/doc/adr/0002-use-boats.md",
        "# https://example.org/them/docs/adr/ADR-0002",
        "# https://github.com/them/theirs/blob/main/docs/adr-002-boats.md\n# As ADR 002 says",
        "x" * 3000 + " ADR-2",
    ],
)
def test_what_is_no_citation_of_ours(log, text):
    assert cited(log, text) == []
    assert log.rules("--code") == []


def test_a_remote_says_which_urls_are_ours(log):
    text = "# https://github.com/acme/railway/blob/main/doc/adr/0002-older-words.md"
    assert cited(log, text) == []
    log.git("remote", "add", "origin", "git@example.org:fork/railway.git")
    assert cited(log, text) == ["ADR-0002"]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ('record = {"id": "ADR-0002"}', False),
        ('page = """\n# ADR-0002: Sample\n"""', False),
        ("const page = `\n// ADR-0002\n`", False),
        ("# It's as ADR-0002 says.", True),
        ('def test_it():\n    """As ADR-0002 says."""', True),
        ('it("follows ADR-0002", () => {})', True),
        ('assert paid, "must be paid (ADR-0002)"', True),
    ],
)
def test_the_data_of_a_test_cites_nothing(log, text, counts):
    assert cited(log, text, "tests/test_a.py") == (["ADR-0002"] if counts else [])


@pytest.mark.parametrize(
    ("path", "text", "why"),
    [
        ("vendor/lib/a.go", "// ADR-2", "is vendored"),
        ("copied/a.go", "// ADR-2", "is vendored"),
        ("data.csv", "ADR-2", "is marked as binary"),
        ("tests/fixtures/a.py", "# ADR-2", "is test data"),
        ("logo.png", b"\0ADR-2", "is binary"),
        ("dump.sql", "-- ADR-2\n" + "x\n" * 600_000, "is larger than 1 MB"),
        ("out/a.js", "// ADR-2", "is ignored by git"),
    ],
    ids=["vendor", "attribute", "marked", "fixture", "binary", "huge", "ignored"],
)
def test_some_files_are_not_searched_but_may_be_named(log, path, text, why):
    log.write({".gitignore": "out/\n", ".gitattributes": "copied/** linguist-vendored\n*.csv -diff\n"})
    assert cited(log, text, path) == []
    log.record(3, "Keep it", more=f"\nIt is in `{path}`.\n")
    assert log.ties(path) == {"ADR-0003": ["named"]}
    assert f"NOT ASSESSED cited: {path} {why}" in log.adr("for", path).err


def test_a_menu_of_the_whole_log_cites_nothing(log):
    log.record(3, "Pack light")
    menu = "".join(f"- {each.path}\n" for each in log.repository().log.records)
    assert cited(log, menu, "mkdocs.yml") == []
    assert cited(log, f"{menu}# ADR-2\n", "mkdocs.yml") == ["ADR-0002"]
    assert len(cited(log, menu.replace("- ", "# See "))) == 3


def test_a_tracked_file_is_searched_even_if_it_would_be_ignored(log):
    log.write({".gitignore": "gen/\n", "gen/a.py": "# ADR-2"}).git("add", "-f", "gen/a.py")
    assert cited(log, "# ADR-2", "gen/a.py") == ["ADR-0002"]


def test_a_sparse_checkout_is_searched_whole(log):
    log.write({"src/a.py": "# ADR-2"}).commit().git("sparse-checkout", "set", "doc")
    assert [each["file"] for each in log.shown(2)["code"]] == ["src/a.py"]


def test_a_house_prefix(repo):
    repo.write({f"docs/adr/{name}.md": nygard(1, "Rule") for name in ("ARCH-001-layers", "CI-001-pins")})
    assert cited(repo, "# CI-001") == ["CI-001"]
    assert cited(repo, "# ADR-1, SEARCH-001, arch 1") == []


def test_records_that_are_named_by_date(repo):
    repo.write(
        {
            f"docs/adr/{name}.md": "# Rule\n\n## Status\n\nAccepted\n"
            for name in ("2024-03-09_007-queues", "2024-05-01-caches")
        }
    )
    assert cited(repo, "# ADR: 2024-05-01-caches") == ["2024-05-01-caches"]
    assert cited(repo, "# ADR7") == cited(repo, "[why](/adr/7)", "a.md") == ["2024-03-09_007-queues"]
    assert cited(repo, "# ADR-12") == []
    assert "dangling-citation" not in repo.rules("--code")


def test_a_log_in_one_file(repo):
    sections = (
        f"## ADR-{at}: Rule {at}\n\nStatus: Accepted\n\nDecision: Keep `src/{at}.py` small.\n\n" for at in (1, 2)
    )
    repo.write(
        {
            "DECISIONS.md": "# Decisions\n\n" + "".join(sections),
            "src/1.py": "",
            "src/2.py": "# DECISIONS.md#adr-1-rule-1",
        }
    )
    assert repo.ties("src/2.py") == {"ADR-1": ["cited"], "ADR-2": ["named"]}
    assert repo.adr("for", "src/1.py", "--json").json["files"][0]["decisions"][0]["ties"][0]["at"] == "DECISIONS.md:7"


def test_each_project_of_a_repository_cites_its_own_log(repo):
    for project in ("shop", "bank"):
        repo.write(
            {
                f"{project}/docs/adr/000{at}-{project}.md": nygard(at, project, more="\nSee `src/a.py`.\n")
                for at in (1, 2)
            }
        )
        repo.write({f"{project}/src/a.py": "# ADR-1"})
    (answer,) = repo.adr("for", "bank/src/a.py", "--json").json["files"]
    assert [each["path"] for each in answer["decisions"]] == [
        "bank/docs/adr/0001-bank.md",
        "bank/docs/adr/0002-bank.md",
    ]
    repo.write({"shop/docs/adr/0003-shop.md": nygard(3, "More"), "bank/b.py": "# ADR-0003", "c.py": "# ADR-0003"})
    assert (repo.ties("bank/b.py"), repo.ties("c.py")) == ({}, {"ADR-0003": ["cited"]})


def test_the_minutes_of_a_triage_cite_nothing(log):
    minutes = "## Triage of 2026-03-02\n\n### Accepted\n\n- [ADR-0001](doc/adr/0001-use-trains.md) Use trains\n"
    log.write({"notes.md": f"# Notes\n\n{minutes}\n### Actions\n\nWe follow ADR-0002.\n"})
    assert log.ties("notes.md") == {"ADR-0002": ["cited"]}
