import pytest
from workspace import Workspace

FRONT = "---\nstatus: accepted\n{}---\n# 3. Book\n\n## Decision\n\nWe book.\n"
LINES = "# 3. Book\n\n- Status: Accepted\n{}\n## Decision\n\nWe book.\n"
MAP = "  - type: path\n    pattern: {}\n"


@pytest.mark.parametrize(
    ("page", "before", "after"),
    [
        (FRONT, "", 'scope: ["web/**", "!web/old"]\n'),
        (FRONT, "scope: []\n", 'scope: ["web/**", "!web/old"]\n'),
        (FRONT, "scope: api/*.py  # ours\n", 'scope: ["api/*.py", "web/**", "!web/old"]  # ours\n'),
        (FRONT, "files:\n    - api\n", 'files:\n    - api\n    - "web/**"\n    - "!web/old"\n'),
        (FRONT, "scope: component\n", 'scope: component\npaths: ["web/**", "!web/old"]\n'),
        (
            FRONT,
            "affects:\n" + MAP.format("api"),
            "affects:\n" + "".join(map(MAP.format, ("api", '"web/**"', "web/old"))) + "    negate: true\n",
        ),
        (LINES, "", "- Scope: `web/**`, `!web/old`\n"),
        (LINES, "- Scope: N/A\n", "- Scope: `web/**`, `!web/old`\n"),
        (LINES, "- Scope: the whole shop\n", "- Scope: the whole shop\n- Paths: `web/**`, `!web/old`\n"),
        (LINES, "\n**Files**:\n* `api/*`\n", "\n**Files**:\n* `api/*`\n* `web/**`\n* `!web/old`\n"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_globs_are_added_in_the_record_s_own_form(log, page, before, after, line_end):
    log.write({"doc/adr/0003-book.md": page.format(before).replace("\n", line_end)})
    assert log.changed_by("scope", 3, "web/**", "!web/old") == ["0003-book.md"]
    assert log.text("0003-*") == page.format(after).replace("\n", line_end)
    assert (log.ties("web/a.js"), log.ties("web/old/a.js")) == ({"ADR-0003": ["glob"]}, {})
    log.adr("undo")
    assert log.text("0003-*") == page.format(before).replace("\n", line_end)


def test_a_log_s_form_is_followed_and_its_globs_are_not_copied(repo):
    for number in (1, 2):
        front = "scope: component\naffects:\n" + MAP.format("api")
        repo.write({f"docs/adr/000{number}-x.md": FRONT.format(front).replace("3.", f"{number}.")})
    repo.adr("new", "Walk")
    repo.adr("new", "Run", "--scope", "web/{a,b}/**")
    assert (repo.shown(3)["scope"], repo.shown(4)["scope"]) == ([], ["web/{a,b}/**"])
    assert "affects:\n" + MAP.format('"web/{a,b}/**"') in repo.text("0004-*")


@pytest.mark.parametrize("style", ["madr", "nygard", "subsystem", "game-studio", "asciidoc"])
def test_every_style_takes_a_scope(tmp_path, style):
    workspace = Workspace.demo(tmp_path / "x", style)
    before = workspace.shown(1)
    workspace.adr("scope", 1, "web/**/*.js", "Makefile")
    after = workspace.shown(1)
    assert after["scope"] == ["web/**/*.js", "Makefile"]
    assert [before[key] for key in ("status", "status_text", "decision")] == [
        after[key] for key in ("status", "status_text", "decision")
    ]


@pytest.mark.parametrize(
    ("name", "text", "written"),
    [
        ("0003-x.rst", "Book\n####\n\nStatus\n******\n\nAccepted\n", "Scope: ``web/**``"),
        ("0003-x.adoc", "= 3. Book\n\n== Status\n\nAccepted\n", "Scope: `+web/**+`"),
    ],
)
def test_stars_stay_stars_in_other_markups(log, name, text, written):
    log.write({f"doc/adr/{name}": text}).adr("scope", 3, "web/**")
    assert written in log.text(name)
    assert log.shown(3)["scope"] == ["web/**"]


def test_a_record_for_every_file_keeps_the_rest_when_one_is_excluded(log):
    log.write({"doc/adr/0003-book.md": FRONT.format("domain: x\nrules: true\n"), "a.py": "", "gen/b.py": ""})
    log.adr("scope", 3, "!gen")
    assert 'files: ["!gen"]' in log.text("0003-*")
    assert (log.ties("a.py"), log.ties("gen/b.py")) == ({"ADR-0003": ["glob"]}, {})
    assert "still leaves out all of gen/b.py" in log.adr("scope", 3, "gen/b.py").said


def test_a_row_is_like_its_neighbours(log):
    log.write({"doc/adr/0003-book.md": "# 3. Book\n\n| | |\n|---|---|\n| **Status**    | Accepted |\n"})
    log.adr("scope", 3, "web")
    assert log.text("0003-*").endswith("| **Status**    | Accepted |\n| **Scope**     | `web` |\n")


def test_globs_are_from_the_current_folder_and_are_counted(log):
    log.write({"web/a.js": "", "web/b.js": ""})
    said = log.adr("scope", 1, "*.js", "./new/", cwd="web").said
    assert log.shown(1)["scope"] == ["web/*.js", "web/new"]
    assert "Its scope covers 2 files." in said
    assert "web/new matches no file yet." in said


@pytest.mark.parametrize(
    ("globs", "code", "said"),
    [
        ((), 2, "at least one"),
        (("../**",), 1, "outside the repository"),
        (("a`b",), 2, "is not a glob"),
        (("a\nStatus: Rejected",), 2, "is not a glob"),
        (("{a,b}" * 20,), 1, "limit"),
        (("web",), 1, "already has web"),
    ],
)
def test_refusals(log, globs, code, said):
    log.adr("scope", 1, "web")
    assert said in log.refuses("scope", 1, *globs, code=code)
