"""The manual's examples run, and its tables match the code's."""

import re
import shlex
import tomllib

import pytest
from workspace import ROOT, Workspace

from adrtui.cli.table import COMMANDS
from adrtui.model import errors
from adrtui.model.findings import RULES
from adrtui.system.config import KEYS
from adrtui.tui import actions

PAGES = {each.name: each for each in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
EXAMPLES = [
    pytest.param(found[1] or "madr", found[2], id=f"{name}-{at}")
    for name, page in PAGES.items()
    for at, found in enumerate(
        re.finditer(r"(?s)(?:<!-- demo: ([\w-]+) -->\n)?```console\n(.*?)```", page.read_text(encoding="utf-8"))
    )
]


def block(page, language):
    return re.search(rf"(?s)```{language}\n(.*?)```", PAGES[page].read_text(encoding="utf-8"))[1]


@pytest.mark.parametrize(("style", "transcript"), EXAMPLES)
def test_example(tmp_path, style, transcript):
    workspace = Workspace(tmp_path / "x").init() if style == "none" else Workspace.demo(tmp_path / "x", style)
    for step in transcript.split("$ adr ")[1:]:
        command, *expected = step.splitlines()
        command, _, code = command.partition("  # exit ")
        said = workspace.adr(*shlex.split(command), code=int(code or 0)).said
        assert [line for line in expected if line not in said] == []


def test_the_answers_file(shop):
    shop.write({"answers.toml": block("commands.md", "toml")}).adr("new", "--answers", "answers.toml")
    assert all(
        each in shop.text("0013-*") for each in ("not an order yet", "| Sum | 0 | ? |", "costly? Yes.", "type: refines")
    )


def test_the_sample_config_and_style(log):
    style = block("configuration.md", "toml")
    log.write({".adr.toml": block("checks.md", "toml"), ".adr/styles/ours/style.toml": style})
    log.write({f".adr/styles/ours/{tomllib.loads(style)['template']}": "# TITLE\n"})
    assert "unknown" not in log.adr("new", "Walk", "--style", "ours").err


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target in re.findall(
        r"\]\((?!http)([^)#]+)", re.sub(r"(?s)```.*?```", "", PAGES[page].read_text(encoding="utf-8"))
    ):
        assert (PAGES[page].parent / target).exists(), target


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("commands.md", [f"| `{name}" for name in COMMANDS]),
        (
            "commands.md",
            [f"`{names[-1]}" for each in COMMANDS.values() for names, _ in each.arguments if names[0][0] == "-"],
        ),
        ("keys.md", [f"| `{each.key}` | {each.label} | {each.help} |" for each in (*actions.ACTIONS, *actions.TRIAGE)]),
        ("checks.md", [f"| `{rule}` | {severity} | {meaning} |" for rule, (severity, meaning) in RULES.items()]),
        ("configuration.md", [f"`{key}`" for key in KEYS]),
        ("commands.md", [f"| `{each.code}` |" for each in vars(errors).values() if hasattr(each, "code")]),
    ],
)
def test_nothing_is_left_out(page, expected):
    assert [each for each in expected if each not in PAGES[page].read_text(encoding="utf-8")] == []
