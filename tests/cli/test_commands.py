import os
import shutil
import subprocess
import sys

import pytest
from workspace import ADR, Workspace

from adrtui.cli.commands.completion import complete
from adrtui.cli.table import COMMANDS


@pytest.mark.parametrize("name", COMMANDS)
def test_every_help_has_an_example(repo, name):
    assert f"example:\n  adr {name}" in repo.adr(name, "--help").out


def test_wrong_usage_exits_2_and_no_log_exits_1(repo):
    assert "Did you mean accept?" in repo.refuses("acept", code=2)
    assert "adr init" in repo.refuses("list")
    assert "usage: adr" in repo.refuses(code=0)


def test_a_piped_list_loads_no_heavy_library(log):
    program = "import sys; from adrtui.cli.main import main; main(['list']); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", program], cwd=log.root, capture_output=True, text=True, check=True)
    assert done.stdout == "doc/adr/0001-use-trains.md\ndoc/adr/0002-buy-tickets-online.md\n"
    assert not {"textual", "questionary", "git", "rich", "jinja2", "pygments", "mcp"} & set(done.stderr.split())


def test_list_filters_and_search_ranks_the_title_first(shop):
    assert [each["number"] for each in shop.adr("list", "--json", "--status", "Proposed", "--tag", "API").json] == [
        9,
        10,
    ]
    assert [each["number"] for each in shop.adr("search", "--json", "queue").json] == [12]
    assert [each["number"] for each in shop.adr("search", "--json", "export").json] == [2, 8, 7]
    assert "not a status" in shop.refuses("list", "--status", "acceptd", code=2)


@pytest.mark.parametrize(
    "name", ["11", "0011", "ADR-11", "adr-0011", "docs/decisions/0011-cache-prices-at-the-edge.md", "AT THE EDGE"]
)
def test_ways_to_name_a_record(shop, name):
    assert shop.shown(name)["number"] == 11


def test_a_write_as_json(log):
    written = log.adr("new", "Walk", "--json", cwd="doc").json
    assert (written["id"], written["changes"]) == ("ADR-0003", [{"path": "adr/0003-walk.md", "action": "create"}])


@pytest.mark.posix
def test_the_editor(log, monkeypatch, capfd):
    monkeypatch.setenv("EDITOR", "touch opened")
    monkeypatch.setenv("VISUAL", "")
    assert log.changed_by("new", "Walk") == ["0003-walk.md"]
    assert log.changed_by("edit", "1", "--edit") == ["opened"]
    monkeypatch.setenv("VISUAL", "echo visual")
    done = subprocess.run(
        [*ADR, "new", "Run", "--edit", "-q"], cwd=log.root, capture_output=True, text=True, stdin=subprocess.DEVNULL
    )
    assert done.stdout == "visual doc/adr/0004-run.md\ndoc/adr/0004-run.md\n"


def test_adr_tools_link_toc_and_graph(log):
    log.write({"in.md": "Before.\n", "out.md": "After.\n"}).adr("link", "2", "Clarifies", "1", "Clarified by")
    assert "Accepted\n\nClarified by [2. Buy tickets online](0002-buy-tickets-online.md)\n\n## Context" in log.text(
        "0001-*"
    )
    assert log.adr("generate", "toc", "-i", "in.md", "-o", "out.md", "-p", "x/").out == (
        "# Architecture Decision Records\n\nBefore.\n\n* [1. Use trains](x/0001-use-trains.md)\n"
        "* [2. Buy tickets online](x/0002-buy-tickets-online.md)\n\nAfter.\n"
    )
    assert log.adr("generate", "graph").out.endswith('  }\n  _2 -> _1 [label="Clarifies", weight=0]\n}\n')


def test_titles_stay_text_in_graphs(log):
    log.adr("new", 'Say "hi" \\ <b>', "-s", "1")
    assert 'n3["ADR-0003: Say #34;hi#34; #92; #60;b#62; (Proposed)"]\n  n3 -->|"supersedes"| n1' in log.adr("graph").out
    assert 'label="ADR-0003: Say \\"hi\\" \\\\ <b> (Proposed)"' in log.adr("graph", "--format", "dot").out


def test_completion(log, monkeypatch, capsys):
    monkeypatch.chdir(log.root)
    for words, expected in (
        (["ac"], "accept"),
        (["accept", ""], "ADR-0001 ADR-0002"),
        (["new", "--on-conflict", "a"], "align"),
        (["new", "--sl"], "--slug"),
    ):
        complete(words)
        assert capsys.readouterr().out.split() == expected.split()


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_bash_script_completes_ids(log):
    script = log.adr("completion", "bash").out + 'COMP_WORDS=(adr show 2); COMP_CWORD=2; _adr; echo "${COMPREPLY[@]}"'
    path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    assert (
        subprocess.run(
            ["bash", "-c", script], cwd=log.root, env=os.environ | {"PATH": path}, capture_output=True, text=True
        ).stdout
        == "2\n"
    )


@pytest.mark.parametrize("style", ["madr", "madr-minimal", "nygard", "subsystem", "game-studio", "asciidoc"])
def test_every_style_has_a_demo_that_is_recognised_without_its_config(repo, style):
    assert "Proposed" in repo.refuses("demo", "--style", style, code=0)
    repo.adr("demo", "--style", style, "--to", "sample")
    (repo.root / "sample/.adr.toml").unlink()
    repo.adr("check", cwd="sample")
    assert repo.adr("config", "--json", cwd="sample").json["style"].startswith(style.removesuffix("-minimal"))
    assert "not an empty folder" in repo.refuses("demo", "--to", "sample")


@pytest.mark.parametrize(
    ("answers", "code", "said"),
    [
        ('sumary = "Lost"', 0, "“sumary” in ../a.toml answers nothing that was asked, so it was not used. Did you"),
        ('[secions]\nContext = "Lost"', 0, "“secions.Context” in ../a.toml answers nothing"),
        ('[[section]]\nheading = "Context"', 2, "“section” in ../a.toml must be text"),
        ('sections.Consequenses = "Slow."', 0, "a section of its own. Did you mean Consequences?"),
        ("words = 3", 2, "“words” in ../a.toml must be text"),
    ],
)
def test_an_answer_that_cannot_be_used_is_named(log, answers, code, said):
    assert said in log.write({"../a.toml": answers}).adr("new", "Walk", "-q", "--answers", "../a.toml", code=code).err


def test_answers_that_are_used_or_are_flags_draw_no_warning(log):
    log.write({"../a.toml": 'summary = "Walk."\non-conflict = "align"\n[sections]\nContext = "Late."'})
    assert log.adr("new", "Walk", "-q", "--answers", "../a.toml").err == ""


def test_graph_draws_a_neighbourhood_and_says_when_mermaid_would_give_up(repo):
    for number in range(1, 504):
        repo.record(
            number, f"Step {number}", status=f"Accepted\n\nAmends ADR-{number - 1}" if number > 1 else "Accepted"
        )

    def drawn(*arguments):
        graph = repo.adr("graph", "--json", *arguments).json
        return [each["number"] for each in graph["nodes"]], len(graph["edges"])

    assert drawn("5") == ([4, 5, 6], 2)
    assert drawn("2", "--depth", "2") == ([1, 2, 3, 4], 3)
    assert "more than Mermaid draws" in repo.adr("graph").err
    assert repo.adr("graph", "5").err == ""
    assert "--depth" in repo.refuses("graph", "--depth", "2", code=2)


def test_what_a_style_misspells_is_named(log):
    log.write({".adr/styles/ours/style.toml": 'extends = "nygard"\nsteps = ["pug"]\n'})
    assert "“pug”, which adr does not have. Did you mean pugh?" in log.adr("new", "A", "--style", "ours").err
    log.replace("style.toml", "steps", "stepps")
    assert "unknown key “stepps”" in log.refuses("new", "B", "--style", "ours")


def test_the_sample_has_code_and_a_history(repo):
    repo.adr("demo", "--to", "../shop")
    shop = Workspace(repo.root.parent / "shop")
    assert shop.git("status", "--porcelain") == ""
    assert [each["event"] for each in shop.adr("history", 1, "--json").json] == ["status", "added"]
    assert shop.ties("shop/orders/store.py") == {"ADR-0001": ["cited"]}
    assert shop.findings("--code") == []


def test_a_list_of_proposals_says_that_there_are_drafts_too(log):
    assert not log.adr("list", "--status", "proposed").err
    ran = log.record(3, "Walk", "Draft").adr("list", "--status", "proposed")
    assert "0003" not in ran.out
    assert "1 draft also awaits a decision." in ran.err
    assert not log.adr("list", "--status", "proposed,draft").err


def test_completion_looks_in_the_log_that_the_command_names(log, capsys):
    log.write({"old/0007-walk.md": "# 7. Walk\n\n## Status\n\nAccepted\n"})
    complete(["-C", str(log.root), "show", ""])
    assert capsys.readouterr().out.split() == ["ADR-0001", "ADR-0002"]
    for naming in (["--dir", "old"], ["--dir=old"], ["--dir", "=", "old"]):
        complete(["show", "-C", str(log.root), *naming, ""])
        assert capsys.readouterr().out.split() == ["ADR-0007"]


def test_a_replacement_that_is_not_accepted_is_not_said_to_have_replaced(log):
    log.adr("new", "Walk", "--supersedes", 1)
    assert "  to be superseded by ADR-0003" in log.adr("show", 1).out
    log.adr("reject", 3, "--yes")
    assert "  would have been superseded by ADR-0003" in log.adr("show", 1).out
    assert "  was to supersede ADR-0001" in log.adr("show", 3).out


@pytest.mark.parametrize("typed", ["2w", "2 Weeks", "14 days"])
def test_a_deferral_takes_its_length_in_words_too(log, typed):
    assert "until 2026-03-16" in log.adr("defer", 2, "--until", typed).said


def test_the_brief_names_the_records_whose_status_it_does_not_know(log):
    said = log.record(3, "Walk", "Tentative").adr("brief").err
    assert ("no status that adr knows (ADR-0003)" in said, "default_status" in said) == (True, False)
    assert "default_status" in log.record(4, "Run", "").adr("brief").err
