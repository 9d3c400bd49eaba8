"""The prompts, through a real pseudo-terminal."""

import os

import pexpect
import pytest
from tours import ON, Typed, in_app
from workspace import ADR, Workspace

pytestmark = pytest.mark.posix
ENTER, DOWN, UP, ESCAPE, CTRL_C = "\r", "\x1b[B", "\x1b[A", "\x1b", "\x03"
SUMMARY = "Keep orders in MongoDB."
WALK = [
    ("Title", "Documents" + ENTER),
    ("Proposal", SUMMARY + ENTER),
    ("Stances it takes", "api_decisions.order_database=MongoDB" + ENTER),
    ("2; empty ends", ENTER),
    ("Tags", "storage" + ENTER),
    ("Deciders", ENTER),
    ("Files it covers", ENTER),
    ("It contradicts", ENTER),
    ("exception —", DOWN + ENTER),
    ("Problem", "Orders vary." + ENTER),
    ("Alternatives", ENTER),
    ("Consequences", "Joins get harder." + ENTER),
    ("Depends on", "none" + ENTER),
    *[("unrelated", ENTER)] * 3,
    ("Open it in the editor", ENTER),
    ("Not yet", UP + UP + ENTER),
    ("1; empty ends", ENTER),
    ("2; empty ends", ENTER),
    ("leave it as it is", UP + ENTER),
]


def converse(workspace, steps, *arguments):
    """Returns the exit status, and what was printed after the last answer."""
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "EDITOR": "true"}
    child = pexpect.spawn(
        ADR[0],
        [*ADR[1:], *arguments],
        cwd=str(workspace.root),
        env=environment,
        encoding="utf-8",
        dimensions=(50, 160),
        timeout=60,
    )
    for prompt, keys in steps:
        child.expect_exact("\x1b[?2004h")  # A prompt has taken the terminal.
        child.expect_exact(prompt)
        child.send(keys)
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus, child.before


def test_the_three_faces_leave_identical_files(tmp_path):
    flags, answers, prompts, app = (Workspace.demo(tmp_path / name, "madr") for name in "abcd")
    flags.adr(
        *(
            "new",
            "Documents",
            "--summary",
            SUMMARY,
            "--stance",
            "api_decisions.order_database=MongoDB",
            "--tag",
            "storage",
        ),
        *("--section", "Context=Orders vary.", "--depends-on", "none", "--on-conflict", "supersede", "--registry"),
        *("--section", "Consequences=Joins get harder."),
    )
    (tmp_path / "answers.toml").write_text(
        f'title = "Documents"\nsummary = "{SUMMARY}"\nstances = '
        '["api_decisions.order_database=MongoDB"]\ntags = ["storage"]\n'
        'problem = "Orders vary."\nconsequences = "Joins get harder."\ndepends_on = "none"\nregistry = '
        'true\nconflict.api_decisions.order_database = "supersede"\n'
    )
    answers.adr("new", "--answers", tmp_path / "answers.toml")
    assert converse(prompts, WALK, "new")[0] == 0
    proposal = (
        "n",
        Typed("Documents"),
        "enter",
        Typed(SUMMARY),
        "enter",
        Typed("api_decisions.order_database=MongoDB"),
        "tab",
        Typed("storage"),
        ON,
    )
    assumed = (Typed("Orders vary."), "tab", "tab", Typed("Joins get harder."), "tab", Typed("none"))
    in_app(app, *proposal, "enter", "s", *assumed, ON, ON, ON, "y", ON, "y")
    assert "MongoDB" in flags.text("architecture.yaml")
    assert flags.tree() == answers.tree() == prompts.tree() == app.tree()


@pytest.mark.parametrize("step", range(len(WALK)))
def test_ctrl_c_at_any_step_leaves_the_tree_untouched(shop, step):
    before = shop.tree()
    status, said = converse(shop, [*WALK[:step], (WALK[step][0], CTRL_C)], "new")
    assert (status, "Traceback" in said) == (130, False)
    assert shop.tree() == before


def test_back_keeps_what_was_typed_and_a_draft_can_be_resumed(shop):
    converse(
        shop,
        [*WALK[:8], ("exception —", ESCAPE), ("It contradicts", ENTER), *WALK[8:10], ("Alternatives", CTRL_C)],
        "new",
    )
    assert converse(shop, [("Resume it", ENTER), ("Orders vary.", ENTER), *WALK[10:]], "new")[0] == 0
    assert "Orders vary." in shop.text("0013-documents.md")


def test_an_approval_does_not_start_on_yes(shop):
    before = shop.tree()
    assert "stays Proposed" in converse(shop, [("Not yet", ENTER)], "accept", "11")[1]
    assert shop.tree() == before


def test_a_title_on_the_command_line_asks_only_what_would_stop_a_script(shop):
    steps = [("exception —", UP + ENTER), ("Reason", "Carts only." + ENTER)]
    assert converse(shop, steps, "new", "Carts", "--summary", SUMMARY)[0] == 0
    assert "Carts only." in shop.text("0013-carts.md")


def test_ctrl_t_adds_the_fields_that_the_log_has_had_no_use_for(log):
    usual = [(label, ENTER) for label in ("Proposal", "Tags", "Deciders", "Files it covers")]
    steps = [
        ("Title", "Wa\x14"),
        ("Wa", "lk" + ENTER),
        *usual,
        ("Stances it takes", ENTER),
        ("Also go through", CTRL_C),
    ]
    assert converse(log, steps, "new")[0] == 130


@pytest.mark.parametrize(
    ("keys", "status"),
    [(each, "accepted") for each in ("y", "yes", "x\x7fy")]
    + [(each, "proposed") for each in ("yn", "not yet", "maybe", "yesn")],
)
def test_an_approval_takes_the_keys_that_it_has_in_the_app(log, keys, status):
    converse(log, [("y) Yes", keys + ENTER)], "accept", "2")
    assert log.shown(2)["status"] == status
