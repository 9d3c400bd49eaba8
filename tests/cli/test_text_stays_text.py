"""A user's words reach every output as they were typed, and are never taken for its syntax."""

import json
import os
import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from workspace import nygard

TITLES = [
    *("Use <Suspense>", "Drop __init__ files", "Use *y*", "**Bold** moves", "See [a](b)", "R&amp;D", "~~Old~~ new"),
    *("Use #", "Use C#", r"Match \* and \d", "2 * 3 * 4", "Ignore *.log and *.tmp"),
]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_renders_and_reads_back_as_it_was_typed(log, title):
    text = log.text(log.adr("new", title).out.strip().rpartition("/")[2])
    heading = MarkdownIt("commonmark").enable("strikethrough").parse(text)[1]
    assert [(each.type, each.content) for each in heading.children] == [("text", f"3. {title}")]
    assert log.shown("3")["title"] == title


@pytest.mark.parametrize("name", ["use x $(touch RAN)", "it's; ls", "-rf"])
def test_a_suggested_command_names_the_record_and_nothing_else(repo, name):
    repo.write(
        {"doc/adr/tea.md": nygard(1, "Tea"), f"doc/adr/{name}.md": "# N\n\n## Context\n\nx\n\n## Decision\n\ny\n"}
    )
    said = repo.adr("check", cwd="doc/adr").out
    words = shlex.split(re.search("`(adr retrofit .*)`", said)[1])
    assert words[-1] == f"{name}.md"
    repo.adr("retrofit", "--status", "proposed", "--yes", *words[2:], cwd="doc/adr")


def test_an_id_that_is_a_file_name_is_quoted_too(repo):
    repo.write({"doc/adr/old $HOME.md": nygard(1, "Old"), "doc/adr/new.md": nygard(2, "New", "Proposed")})
    said = repo.refuses("supersede", "Old", "--by", "New")
    assert "`adr link new supersedes 'old $HOME'`" in said


@pytest.fixture
def sarif(log):
    log.record(3, "Walk", status="Odd {0}", more="See [it](0009-{slug}.md).\n")
    log.write({"doc/adr/0001-use-trains.md": "---\nstatus: '[click](https://example.invalid)'\n---\n# 1. Use trains\n"})
    return json.loads(log.adr("check", "--format", "sarif", code=1).out)


def test_sarif_messages_hold_no_placeholder_and_no_link(sarif):
    messages = " ".join(each["message"]["text"] for each in sarif["runs"][0]["results"])
    assert r"\[click\](https://example.invalid)" in messages
    assert "Odd {{0}}" in messages
    assert "0009-{{slug}}.md" in messages


def test_sarif_has_what_code_scanning_needs_and_its_fingerprints_outlive_a_move(log, sarif):
    (run,) = sarif["runs"]
    for result in run["results"]:
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        assert rule["id"] == result["ruleId"]
        assert all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help"))
    region = run["results"][-1]["locations"][0]["physicalLocation"]["region"]
    assert region == {
        "startLine": 20,
        "startColumn": 1,
        "endLine": 20,
        "endColumn": len("See [it](0009-{slug}.md).") + 1,
    }
    log.replace("0003-walk.md", "Date:", "\n\nDate:")
    (moved,) = json.loads(log.adr("check", "--format", "sarif", code=1).out)["runs"]
    assert [each["partialFingerprints"] for each in moved["results"]] == [
        each["partialFingerprints"] for each in run["results"]
    ]


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="SARIF_SCHEMA names no copy of the standard's schema")
def test_sarif_is_valid(sarif):
    jsonschema = pytest.importorskip("jsonschema")
    jsonschema.validate(sarif, json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    "title", ["direction TB of travel", 'Use style:"dark" here', "Icons like fa:fa-car", "Use *y*"]
)
def test_mermaid_sees_no_keyword_in_a_title(log, title):
    log.adr("new", title)
    label = log.adr("graph").out.splitlines()[3]
    assert not re.search(r"direction |style|fa:|\*", label)
    assert title in re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label)
