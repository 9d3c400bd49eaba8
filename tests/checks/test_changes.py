"""`adr for --diff` and `--staged`, and their formats."""

import json

import pytest
from markdown_it import MarkdownIt

from adrtui.publishing.comment import MARKER


@pytest.fixture
def branch(log):
    log.record(3, "Book seats", more="\nSee `src/seats.py`.\n").record(4, "Fly", "Superseded by ADR-1")
    log.write(
        {
            "src/seats.py": "seats\n" * 9,
            "src/old.py": "# ADR-2\n",
            "src/air.py": "# ADR-4\n",
            "src/other.py": "# ADR-1\n",
        }
    )
    log.commit().git("checkout", "-qb", "side")
    return log


def changes(workspace, *arguments):
    files = workspace.adr("for", *arguments, "--json").json["files"]
    return {
        each["path"]: (each["change"], [(one["id"], one["ties"][0]["kind"]) for one in each["decisions"]])
        for each in files
    }


def test_deleted_and_renamed_files_count(branch):
    branch.git("mv", "src/seats.py", "src/chairs.py")
    branch.git("rm", "-q", "src/old.py")
    expected = {
        "src/chairs.py": ("renamed", [("ADR-0003", "renamed")]),
        "src/old.py": ("deleted", [("ADR-0002", "cited")]),
    }
    assert changes(branch, "--staged") == changes(branch, "--diff", "main") == expected
    assert changes(branch.commit(), "--diff", "main") == changes(branch, "--diff", "main...HEAD") == expected
    assert branch.adr("for", "--staged").out == "Nothing is staged.\n"
    branch.git("rm", "-q", "src/chairs.py")
    assert changes(branch, "--staged") == {"src/chairs.py": ("deleted", [("ADR-0003", "renamed")])}
    removal = branch.commit().git("rev-parse", "--short=7", "HEAD")
    assert f"src/seats.py was removed in {removal}" in branch.adr("check", "--code", code=None).out


def test_only_this_branch_s_changes_count_and_unstaged_ones_too(branch):
    branch.git("checkout", "-q", "main")
    branch.write({"src/other.py": "# ADR-1\nmore\n"}).commit().git("checkout", "-q", "side")
    branch.write({"src/seats.py": "new\n", "untracked.py": "# ADR-1"}).path("old.py").unlink()
    branch.path("air.py").touch()
    assert changes(branch, "--diff", "main") == {
        "src/old.py": ("deleted", [("ADR-0002", "cited")]),
        "src/seats.py": ("modified", [("ADR-0003", "named")]),
    }


def test_staged_files_are_read_as_they_are_staged(branch):
    branch.write({"new.py": "# ADR-1"}).git("add", "new.py")
    assert changes(branch.write({"new.py": "# ADR-2"}), "--staged") == {"new.py": ("added", [("ADR-0001", "cited")])}


def test_before_the_first_commit(log):
    log.write({"a.py": "# ADR-1"}).git("add", "a.py")
    assert changes(log, "--staged") == {"a.py": ("added", [("ADR-0001", "cited")])}


@pytest.mark.posix
def test_no_command_of_the_repository_runs(branch):
    trap = branch.script("../trap", f"touch '{branch.root.parent}/ran'; cat")
    branch.write({".gitattributes": "*.py filter=x diff=x\n"}).commit()
    for key in ("filter.x.clean", "filter.x.process", "diff.x.textconv", "diff.external", "gpg.program"):
        branch.git("config", key, trap)
    for key in ("filter.x.required", "log.showSignature"):
        branch.git("config", key, "true")
    branch.write({"src/seats.py": "SEATS\n" * 9})
    assert "src/seats.py" in changes(branch, "--diff", "main")
    for command in (("for", "--staged"), ("for", "."), ("show", 1), ("check", "--code")):
        branch.adr(*command, code=None)
    assert not (branch.root.parent / "ran").exists()


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ((), 2, "Give some paths"),
        (("a.py", "--staged"), 2, "only one of those"),
        (("--diff", "main..side"), 2, "Name only that one"),
        (("--diff", ""), 2, "is empty"),
        (("--diff", "nowhere"), 1, "nowhere was not found"),
        (("--diff=--output=x",), 1, "was not found"),
    ],
)
def test_wrong_use(branch, arguments, code, said):
    assert said in branch.refuses("for", *arguments, code=code)


def test_the_comment(branch, monkeypatch):
    assert (
        branch.adr("for", "--diff", "main", "--format", "markdown").out
        == f"{MARKER}\nNo recorded decision bears on these files.\n"
    )
    for name, value in (
        ("GITHUB_SERVER_URL", "https://example.org"),
        ("GITHUB_REPOSITORY", "a/b"),
        ("GITHUB_SHA", "abc"),
    ):
        monkeypatch.setenv(name, value)
    comment = (
        branch.write({"src/air.py": "# ADR-4\n\n", "src/seats.py": ""})
        .adr("for", "--diff", "main", "--format", "markdown")
        .out
    )
    assert comment.startswith(
        f"{MARKER}\n### 2 decisions bear on these files\n\n- [ADR-0004 Fly](https://example.org/a/b/blob/abc/doc/adr/0004-fly.md)"
    )
    assert "**Superseded**, now [ADR-0001 Use trains]" in comment
    assert "> ADR-0001: Use trains, from now on.\n\n  `src/air.py:1` (cites it)" in comment


def test_the_comment_keeps_words_as_words_and_stays_short(branch):
    words = "<img src=x> [a](https://example.org) @team #12 *b* `c`` | $d$"
    for number in range(5, 205):
        text = f"# {number}. {words} {'long ' * 40}\n\nScope: `**`\n\n## Decision\n\nWe {words} {'long ' * 90}\n"
        branch.write({f"doc/adr/{number:04}-x.md": text})
    comment = branch.adr("for", "a`b`.py", "--format", "markdown").out
    html = MarkdownIt().render(comment)
    assert [each for each in ("<img", "<a ", "@team", "#12", "<em>", "https://") if each in html] == []
    assert "<code>a`b`.py</code>" in html
    assert "and 162 more" in comment
    assert len(comment) < 20_000


def test_annotations(branch):
    branch.write({"src/air.py": "\n# ADR-4\n", "src/seats.py": ""})
    assert branch.adr("for", "--diff", "main", "--format", "github", cwd="src").out.splitlines() == [
        "::warning file=src/air.py,line=2,title=ADR-0004::"
        "ADR-0004 — Fly is Superseded. Now: ADR-0001 — Use trains (Accepted): Use trains, from now on.",
        "::notice file=src/seats.py,line=1,title=ADR-0003::ADR-0003 — Book seats (Accepted): Book seats, from now on.",
    ]


def test_code_quality_fingerprints_differ_and_outlast_a_move(branch):
    def issues(text):
        return json.loads(
            branch.write({"src/air.py": text}).adr("check", "--code", "--format", "gitlab", code=None).out
        )

    before, after = issues("# ADR-4\n# ADR-4\n"), issues("\n\n# ADR-4\n# ADR-4\n")
    assert after[-1]["location"] == {"path": "src/air.py", "lines": {"begin": 4}}
    assert (after[-1]["check_name"], after[-1]["severity"]) == ("stale-citation", "minor")
    assert [each["fingerprint"] for each in before] == list(dict.fromkeys(each["fingerprint"] for each in after))
