"""Which files a record names or covers, and what git adds to that."""

import shutil

import pytest
from workspace import Workspace, nygard

FILES = (
    "src/rail/seats.py",
    "src/rail/index.js",
    "src/sea/seats.py",
    "src/sea/berths.py",
    "app/(shop)/[id]/page.tsx",
    "Makefile",
    "src/old rail/berths 2.txt",
)
NAMED = {"ADR-0003": ["named"]}


@pytest.fixture
def code(log):
    return log.write({path: f"# {path}\n" * 5 for path in FILES})


@pytest.mark.parametrize(
    ("words", "path"),
    [
        ("Only `src/rail/seats.py` books.", "src/rail/seats.py"),
        ("It is in **src/rail/seats.py**.", "src/rail/seats.py"),
        ("See `./src/rail/seats.py:12` and so on.", "src/rail/seats.py"),
        ("See `src\\rail\\seats.py`.", "src/rail/seats.py"),
        ("See `rail/seats.py::book()`.", "src/rail/seats.py"),
        ("See [it](../../src/rail/seats.py#L3).", "src/rail/seats.py"),
        ("See [it][1].\n\n[1]: /src/rail/seats.py", "src/rail/seats.py"),
        ("See https://github.com/acme/project/blob/main/src/rail/seats.py.", "src/rail/seats.py"),
        ("See [it](https://gitlab.com/acme/team/project/-/blob/0123abc/src/rail/seats.py).", "src/rail/seats.py"),
        ("```python\n# src/rail/seats.py\n```", "src/rail/seats.py"),
        ("See berths.py.", "src/sea/berths.py"),
        ("In `src/sea/`, `seats.py` does it.", "src/sea/seats.py"),
        ("See `src/sea/{berths,cabins}.py`.", "src/sea/berths.py"),
        ("See `app/(shop)/[id]/page.tsx`.", "app/(shop)/[id]/page.tsx"),
        ("See the `Makefile`.", "Makefile"),
        ("See `src.rail.seats.Seat`.", "src/rail/seats.py"),
        ("See `src/old rail/berths 2.txt`.", "src/old rail/berths 2.txt"),
    ],
)
def test_a_record_names_one_file(code, words, path):
    code.record(3, "Book seats", more=f"\n{words}\n")
    assert {each: code.ties(each) for each in FILES} == {each: NAMED if each == path else {} for each in FILES}
    assert path in [each["file"] for each in code.shown(3)["code"]]


@pytest.mark.parametrize(
    "words",
    [
        "Which `seats.py` is meant?",
        "Run `python berths.py now`.",
        "Your own `index.js` stays.",
        "See [src/rail/seats.py](https://github.com/them/theirs/blob/main/src/rail/seats.py).",
        "```sh\n./berths.py\n```",
        "<!-- src/rail/seats.py -->",
        "Use CI/CD and/or `../../../etc/berths.txt`.",
    ],
)
def test_what_names_none(code, words):
    code.record(3, "Book seats", more=f"\n{words}\n")
    assert code.shown(3)["code"] == []
    assert [code.ties(each) for each in FILES] == [{}] * len(FILES)


@pytest.mark.parametrize(
    "top",
    [
        '---\nscope: ["src/**/seats.py", "!src/sea/**"]\n---\n',
        "---\nscope: src/{rail,air}/*.py\n---\n",
        "---\nfiles:\n  - src/rail/s*\n---\n",
        "---\nscope: component\naffects:\n  - type: package\n    pattern: src/sea\n"
        "  - type: path\n    pattern: src/**/*.py\n"
        "  - {type: path, pattern: src/sea, negate: true}\n---\n",
        "**Files**:\n- `src/**/*.{py,sql}`\n- `!src/sea/*`\n\n",
        "Scope: src/rail/*.py, src/air\n\n",
        "| Field | Value |\n|---|---|\n| Applies to | `src/rail/*.py` |\n\n",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_scope_in_any_form(code, top, line_end):
    head = f"{top}# 3. Book\n\n" if top.startswith("---") else f"# 3. Book\n\n{top}"
    code.write({"doc/adr/0003-book.md": f"{head}## Status\n\nAccepted\n".replace("\n", line_end)})
    assert [each for each in FILES if code.ties(each)] == ["src/rail/seats.py"]
    assert code.ties("src/rail/slots.py") == ({} if "seats" in top else {"ADR-0003": ["glob"]})


@pytest.mark.parametrize(
    "top", ["scope: component", "scope: N/A", "affects: [ADR-1, src]", "scope: all of src/ and more"]
)
def test_other_scopes_are_no_globs(code, top):
    code.write({"doc/adr/0003-book.md": f"---\nstatus: accepted\n{top}\n---\n# 3. Book\n"})
    assert code.shown(3)["scope"] == []


def test_a_form_in_which_no_files_means_all(code):
    code.write({"doc/adr/0003-book.md": "---\nstatus: accepted\ndomain: general\nrules: false\n---\n# 3. Book\n"})
    assert code.ties("Makefile") == {"ADR-0003": ["glob"]}


def test_a_confirmation_covers_its_globs(code):
    code.record(3, "Book seats", more="\n## Confirmation\n\n```adr-check\nabsent DELETE in src/sea/**\n```\n")
    assert (code.ties("src/sea/berths.py"), code.ties("src/rail/seats.py")) == ({"ADR-0003": ["glob"]}, {})


def test_a_folder_stands_for_its_files(code):
    code.record(3, "Book seats", more="\nSee `src/sea/berths.py`.\n").write({"src/sea/seats.py": "# ADR-1"})
    code.record(4, "Go by sea", more="\nIt is all in `src/sea/`.\n")
    assert code.ties("src/sea/") == {"ADR-0001": ["cited"], "ADR-0003": ["named"], "ADR-0004": ["named"]}
    assert code.ties("src/rail") == {}
    assert "cited on line 1 of src/sea/seats.py" in code.adr("for", ".").out


def test_paths_that_do_not_exist_yet(code):
    code.record(3, "Book flights", more="\nWe add `src/air/seats.py`.\n").adr("scope", 1, "web/**")
    assert code.ties("src/air/seats.py") == NAMED
    assert code.ties("web") == code.ties("web/a/b.js") == {"ADR-0001": ["glob"]}
    assert "web (does not exist yet)" in code.adr("for", "web").out


def test_only_a_close_and_small_folder_is_nearby(code):
    code.record(3, "Go by sea", more="\nSee `src/sea/`, `lib/` and `app/**`.\n")
    code.write({f"lib/{at}.py": "" for at in range(40)} | {"src/sea/a/b/c.py": ""})
    assert code.ties("src/sea/berths.py") == {}
    assert code.ties("src/sea/berths.py", part="nearby") == {"ADR-0003": ["folder"]}
    assert [code.ties(each, part="nearby") for each in ("lib/1.py", "src/sea/a/b/c.py", FILES[4])] == [{}, {}, {}]


def test_a_retired_record_shows_only_where_it_is_cited(code):
    code.record(3, "Go by sea", "Superseded by ADR-4", more="\nSee `src/sea/berths.py`.\n")
    code.record(4, "Go by air", "Superseded by ADR-1").write({"Makefile": "# ADR-3"})
    assert (code.ties("src/sea/berths.py"), code.ties("src/sea/berths.py", "--all")) == ({}, NAMED)
    (decision,) = code.adr("for", "Makefile", "--json").json["files"][0]["decisions"]
    assert (decision["superseded_by"], decision["successors"]) == (["ADR-0004"], ["ADR-0001"])
    assert "Now: ADR-0001 — Use trains “Use trains, from now on.”" in code.adr("for", "Makefile").out


def test_a_file_keeps_its_decision_through_renames(code):
    code.record(3, "Go by sea", more="\nSee `src/sea/berths.py`.\n").commit()
    code.git("mv", "src/sea/berths.py", "src/sea/cabins.py")
    assert code.ties("src/sea/cabins.py") == {"ADR-0003": ["renamed"]}
    assert code.commit().ties("src/sea/cabins.py") == {"ADR-0003": ["renamed"]}
    code.git("mv", "src/sea/cabins.py", "src/beds.py")
    code.commit().write({"src/sea/cabins.py": "another\n"}).commit()
    assert (code.ties("src/beds.py"), code.ties("src/sea/cabins.py")) == ({"ADR-0003": ["renamed"]}, {})
    code.git("reset", "-q", "--hard", "HEAD~3")
    assert code.ties("src/sea/berths.py") == NAMED
    assert code.rules("--code") == []


def test_a_partial_clones_renames_are_read_again_only_when_it_has_fetched_more(code, monkeypatch):
    code.record(3, "Go by sea", more="\nSee `src/sea/berths.py`.\n").commit()
    code.git("mv", "src/sea/berths.py", "src/sea/cabins.py")
    code.write({"src/sea/cabins.py": "# src/sea/berths.py\n" * 5 + "# more\n"}).clone("whole")
    code.git("-C", "../origin.git", "config", "uploadpack.allowFilter", "true")
    partial = code.clone("partial", "--filter=blob:none")
    assert partial.ties("src/sea/cabins.py") == {}
    with monkeypatch.context() as patch:
        patch.delattr("adrtui.repository.code.past.commits")
        assert "lacks some old files" in partial.repository().code.past.limit
    partial.git("show", "HEAD~:src/sea/berths.py")
    assert partial.ties("src/sea/cabins.py") == {"ADR-0003": ["renamed"]}


def test_a_failure_of_git_that_passes_is_not_remembered(code, monkeypatch):
    code.record(3, "Go by sea", more="\nSee `src/sea/berths.py`.\n").commit()
    code.git("mv", "src/sea/berths.py", "src/sea/cabins.py")
    code.write({"src/sea/cabins.py": "# src/sea/berths.py\n" * 5 + "# more\n"}).commit()
    with monkeypatch.context() as patch:
        patch.setattr("adrtui.system.history._MOST_RENAMES", "bad")
        assert "git failed to compare" in code.repository().code.past.limit
    assert code.ties("src/sea/cabins.py") == {"ADR-0003": ["renamed"]}


def test_moves_of_other_kinds(code):
    code.commit().record(3, "Go by sea", more="\nSee `src/sea/berths.py`, and all of `src/rail/`.\n")
    code.write({"Makefile": "long enough to be followed\n" * 3}).commit()
    for old, new in (("src/sea/berths.py", "src/beds.py"), ("src/rail", "src/train"), ("Makefile", "build.mk")):
        code.git("mv", old, new)
    code.commit().write({"src/sea/berths.py": "from beds import *", "Makefile": "other"}).commit()
    assert (code.ties("src/beds.py"), code.ties("src/sea/berths.py")) == ({"ADR-0003": ["renamed"]}, NAMED)
    assert code.ties("src/train") == NAMED
    assert (code.ties("build.mk", part="nearby"), code.ties("Makefile", part="nearby")) == (
        {"ADR-0003": ["commit"]},
        {},
    )


def test_a_glob_a_place_and_a_slip(code):
    code.write({"src/sea/seats.py": "# ADR-1"}).adr("scope", 2, "src")
    assert code.ties("src/*/s*.py") == code.ties("src/sea/seats.py:1") == {"ADR-0001": ["cited"], "ADR-0002": ["glob"]}
    assert "covers 2 files of it with src" in code.adr("for", "src/sea").out
    for slip in ("berths.py", "src/sea/bertsh.py"):
        assert "did you mean src/sea/berths.py?" in code.adr("for", slip).out


def test_a_small_commit_is_nearby_and_a_root_commit_never(code):
    assert code.commit().ties("Makefile", part="nearby") == {}
    code.record(3, "Go by sea").write({"src/sea/berths.py": "new"}).commit()
    code.write({"Makefile": "new"}).git("commit", "-qam", "Build as ADR-0001 says")
    code.record(4, "Go by air").write({f"many/{at}.py": "" for at in range(20)}).commit()
    assert code.ties("src/sea/berths.py", part="nearby") == {"ADR-0003": ["commit"]}
    assert code.ties("Makefile", part="nearby") == {"ADR-0001": ["commit"]}
    assert code.ties("many/1.py", part="nearby") == {}


def test_a_file_that_changes_with_every_record_is_near_none(code):
    code.commit()
    for number in range(3, 8):
        code.record(number, f"Rule {number}").write({"site.yml": str(number)}).commit()
    assert code.ties("site.yml", part="nearby") == {}


def test_what_git_cannot_tell_is_not_assessed(code):
    shallow = code.write({"Makefile": "# ADR-1"}).commit().clone("shallow", "--depth=1")
    said = "NOT ASSESSED renamed, commit: these kinds of tie come from git's history, and this clone is shallow"
    assert said in shallow.adr("for", "Makefile").err
    plain = Workspace(shutil.copytree(code.root, code.root.parent / "plain", ignore=shutil.ignore_patterns(".git")))
    assert plain.ties("Makefile") == {"ADR-0001": ["cited"]}
    assert [each["file"] for each in plain.shown(1)["code"]] == ["Makefile"]
    assert "NOT ASSESSED moved-path: this is not a git repository" in plain.adr("check", "--code").err


@pytest.mark.parametrize("path", ["../x.py", "/etc/hosts", ".git/config"])
def test_a_path_outside_is_refused(code, path):
    assert "outside the repository" in code.refuses("for", path, code=1)


@pytest.mark.posix
def test_a_link_out_of_the_repository_is_not_followed(code):
    (code.root.parent / "secret.py").write_text("# ADR-1 secret")
    (code.root / "link.py").symlink_to("../secret.py")
    assert "outside the repository" in code.refuses("for", "link.py", code=1)
    assert "secret" not in code.adr("for", ".").said + code.adr("show", 1).said


def test_paths_are_from_the_current_folder(code):
    code.write({"src/sea/seats.py": "# ADR-1"})
    (answer,) = code.adr("for", "seats.py", "--json", cwd="src/sea").json["files"]
    assert answer["path"] == "seats.py"
    assert answer["decisions"][0]["path"] == "../../doc/adr/0001-use-trains.md"
    assert answer["decisions"][0]["ties"] == [
        {"kind": "cited", "at": "seats.py:1", "file": "seats.py", "text": "# ADR-1", "file_count": 1}
    ]


@pytest.mark.parametrize(
    ("query", "numbers"),
    [("path:src/sea", [3, 1]), ("path:SEATS.py", [1]), ("path:web/a.js", [2]), ("path:src/rail", [])],
)
def test_search_by_path(code, query, numbers):
    code.record(3, "Go by sea", more="\nSee `src/sea/berths.py`.\n").write({"src/sea/seats.py": "# ADR-1"})
    code.adr("scope", 2, "web/**")
    assert [each["number"] for each in code.adr("search", query, "--json").json] == numbers


def test_a_star_at_the_end_names_folders_too(code):
    code.write({"doc/adr/0003-x.md": "# 3. Sail\n\n## Status\n\nAccepted\n\n## Decision\n\nRename `src/se*`.\n"})
    assert "ADR-0003" in code.adr("for", "src/sea/berths.py").out
    assert "ADR-0003" not in code.adr("for", "src/rail/seats.py").out


@pytest.mark.parametrize(
    "words",
    [
        "`SeatMap`",
        "`Acme.rail.SeatMap`",
        "`SeatMap#book`",
        "`SeatMap.full?`",
        "`::Rail::SeatMap.new()`",
        "`Rail\\SeatMap`",
    ],
)
@pytest.mark.parametrize("path", ["src/SeatMap.java", "src/seat_map.rs", "src/seat-map.tsx"])
def test_a_file_that_is_named_after_a_class_is_nearby(log, words, path):
    log.write({path: "seats\n", "vendor/SeatMap.java": ""}).record(3, "Book", more=f"\nOnly {words} books.\n")
    assert (log.ties(path), log.ties(path, part="nearby")) == ({}, {"ADR-0003": ["class"]})
    assert "of the record names SeatMap, which it is named after" in log.adr("for", path).out
    assert "Code: weakly tied to 1 file" in log.adr("show", 3).out
    assert [each["file"] for each in log.shown(3)["code"]] == [path]


@pytest.mark.parametrize(
    ("words", "paths"),
    [
        ("SeatMap", ["SeatMap.java"]),
        ("`Seat`", ["Seat.java"]),
        ("`SeatMap.json`", ["seat_map.py"]),
        ("`SeatMap`", ["SeatMap.png"]),
        ("`SeatMap`", ["a/SeatMap.java", "b/SeatMap.java", "c/SeatMap.java"]),
    ],
)
def test_what_names_no_class(log, words, paths):
    log.write(dict.fromkeys(paths, "seats\n")).record(3, "Book", more=f"\nOnly {words} books.\n")
    assert log.ties(paths[0], part="nearby") == {}


def test_a_search_is_suggested_for_a_file_with_no_tie(log):
    log.write({"src/HTTPTicketSeller.java": "class\n", "src/rail.py": "# ADR-0001\n"})
    assert "`adr search --any http ticket seller`" in log.adr("for", "src/HTTPTicketSeller.java").err
    assert not log.adr("for", "src/rail.py").err
    assert (
        "`adr search --any bank überweisung`"
        in log.write({"bank/überweisung.py": "\n"}).adr("for", "bank/überweisung.py").err
    )


@pytest.mark.parametrize(
    "manifest",
    [
        {"go.mod": "module example.org/acme/rails/v2\n"},
        {"package.json": '{\r\n  "repository": {\r\n  "type": "git", "url": "git@github.com:acme/rails.git"}}'},
        {"pyproject.toml": '[project.urls]\nRepository = "https://github.com/acme/Rails"\n'},
    ],
)
def test_a_fork_under_another_name_knows_its_urls_by_its_package(code, manifest):
    code.record(3, "Book", more="\nSee https://github.com/acme/rails/blob/main/src/rail/seats.py.\n")
    assert code.write({"package.json": '{\n  "name": "@us/rails"\n}'}).ties("src/rail/seats.py") == {}
    assert code.write(manifest).ties("src/rail/seats.py") == NAMED


def test_a_folder_that_is_too_far_for_a_tie_is_still_mentioned(log):
    log.write({"rail/a/b/c/seats.py": "\n"}).record(3, "Book", more="\nAll of `rail/` does.\n")
    ran = log.adr("for", "rail/a/b/c/seats.py")
    assert "no record names or covers it" in ran.out
    assert "the folder rail/ is named by:\n  ADR-0003 — Book (Accepted)\n" in ran.err


def test_a_file_whose_only_record_is_replaced_leads_to_the_successor(code):
    code.adr("scope", 1, "src/rail/seats.py")
    code.adr("new", "Walk", "--supersedes", 1)
    code.adr("accept", 3, "--yes")
    said = code.adr("for", "src/rail/seats.py").said
    assert all(each in said for each in ("Only what is retired", "(Superseded)", "Now: ADR-0003 — Walk"))
    assert (code.shown(3)["scope"], code.ties("src/rail/seats.py")) == ([], {})


def test_a_class_of_three_words_needs_no_backticks(log):
    log.write({"src/NightTrainMap.java": "\n"}).record(3, "Book", more="\nOnly NightTrainMap books.\n")
    assert log.ties("src/NightTrainMap.java", part="nearby") == {"ADR-0003": ["class"]}


@pytest.mark.parametrize("words", ["`NightRail::Seat`", "`Acme::NightRail::Seat.call`", "`App\\NightRail\\Seat`"])
def test_a_class_of_one_word_is_known_by_its_namespace(log, words):
    log.write({"app/night_rail/seat.rb": "\n", "app/sea/seat.rb": "\n"}).record(3, "Book", more=f"\n{words} books.\n")
    assert log.ties("app/night_rail/seat.rb", part="nearby") == {"ADR-0003": ["class"]}
    assert log.ties("app/sea/seat.rb", part="nearby") == {}


def test_each_file_with_no_tie_gets_a_guess_from_the_titles(log):
    log.write({"TicketSeller.kt": "\n", "train_times.py": "\n", "Boat.kt": "\n"}).record(3, "Tickets", "Rejected")
    lines = log.adr("for", "TicketSeller.kt", "train_times.py", "Boat.kt").err.splitlines()
    assert [line for line in lines if line.startswith("  ")] == [
        "  ADR-0002 — Buy tickets online (Proposed)",
        "  ADR-0001 — Use trains (Accepted)",
    ]
    assert "`adr search --any boat`" in lines[-1]


@pytest.mark.parametrize(
    ("manifests", "is_named"),
    [
        (["packages/seat-map/package.json"], True),
        (["packages/seat-map/pom.xml", "web/node_modules/seat-map/package.json"], True),
        (["packages/seat-map/package.json", "old/seat-map/package.json"], False),
        ([], False),
    ],
)
def test_a_package_is_named_by_its_name_alone(log, manifests, is_named):
    log.write(dict.fromkeys([*manifests, "packages/seat-map/rows.js"], "{}"))
    log.record(3, "Show seats", more="\nThe library `seat-map` draws them.\n").commit()
    assert log.ties("packages/seat-map") == ({"ADR-0003": ["named"]} if is_named else {})


@pytest.mark.parametrize("path", ["apps/web-shop", "apps/web-shop/src/app/layout.js"])
def test_a_title_that_spells_out_a_folder_is_the_first_guess(log, path):
    log.record(3, "web-shop").record(4, "Layouts of a shop").record(5, "my-web-shop").commit()
    said = log.write({"apps/web-shop/src/app/layout.js": ""}).adr("for", path).said
    guesses = [line.split()[0] for line in said.splitlines() if line.startswith("  ADR-")]
    assert guesses == ["ADR-0003", "ADR-0004" if path.endswith(".js") else "ADR-0005"]


def test_a_title_names_a_package_without_backticks(log):
    log.write({"apps/web-shop/package.json": "{}", "long-term/plan.js": ""}).commit()
    log.record(3, "Start web-shop for the long-term").commit()
    assert log.ties("apps/web-shop") == {"ADR-0003": ["named"]}
    assert log.ties("long-term") == {}
    log.write({"doc/adr/0004-a.md": "---\ntitle: Sell in web-shop.\nstatus: accepted\n---\n"})
    assert "ADR-0004" in log.ties("apps/web-shop")


@pytest.mark.parametrize(
    ("link", "is_named"), [("../ci/run.yml", True), ("../../../ci/run.yml", True), ("../run.yml", False)]
)
def test_a_link_that_is_a_step_short_still_names_its_file(log, link, is_named):
    log.write({"ci/run.yml": "", "run.yml": ""}).commit().record(3, "Check", more=f"\nSee [it]({link}).\n").commit()
    assert log.ties("ci/run.yml") == ({"ADR-0003": ["named"]} if is_named else {})
    assert log.ties("run.yml") == {}


@pytest.mark.parametrize(
    ("pattern", "kinds"), [("shop-*end/deploy.yml", ["glob"]), ("*/deploy.yml", []), ("shop-*/**", [])]
)
def test_a_pattern_may_start_in_the_name_of_a_top_folder(log, pattern, kinds):
    log.write({"shop-backend/deploy.yml": ""}).commit().record(3, "Ship", more=f"\nSee `{pattern}`.\n").commit()
    assert log.ties("shop-backend/deploy.yml").get("ADR-0003", []) == kinds


@pytest.mark.parametrize(("times", "ties"), [(2, {}), (3, {"ADR-0003": ["class"]})])
def test_a_class_of_one_word_counts_where_a_record_keeps_naming_it(log, times, ties):
    log.write({"app/seat.rb": "\n"}).record(3, "Book", more="\nA `Seat` is booked." * times)
    assert log.ties("app/seat.rb", part="nearby") == ties
    log.write({"app/string.rb": "\n"}).record(4, "Name", more="\nIt is a `String`." * times)
    assert log.ties("app/string.rb", part="nearby") == {}


def test_a_files_own_name_counts_more_than_its_folder_in_a_guess(log):
    log.record(3, "Keep sessions").record(4, "Model the seats").commit()
    said = log.write({"app/seats/session.rb": ""}).adr("for", "app/seats/session.rb").said
    assert "ADR-0003" in said
    assert "ADR-0004" not in said
    assert "A guess" not in log.write({"app/models/user.rb": ""}).adr("for", "app/models/user.rb").said


@pytest.mark.parametrize(("modules", "ties"), [(2, {"ADR-0003": ["named"]}), (30, {})])
def test_a_name_that_every_module_has_is_not_the_roots_file(log, modules, ties):
    log.write(dict.fromkeys(["build.gradle", *(f"m{each}/build.gradle" for each in range(modules))], "")).commit()
    assert log.record(3, "Share", more="\nEach `build.gradle` repeats it.\n").commit().ties("build.gradle") == ties


def test_a_gradle_module_names_its_folder(log):
    log.write({"feature/mail/Inbox.kt": ""}).commit().record(3, "Split", more="\nSee `:feature:mail`.\n").commit()
    assert log.ties("feature/mail") == {"ADR-0003": ["named"]}


@pytest.mark.parametrize(
    ("name", "guess"),
    [("vpn.tf", "ADR-0003"), ("external_dns.tf", "ADR-0004"), ("for.tf", ""), ("form.tf", "ADR-0007")],
)
def test_a_guess_finds_a_short_word_and_one_in_backticks(log, name, guess):
    titles = ("Use a VPN for staff", "Use `external-dns`", "Keep external secrets", "Buy vpnguard", "Formalise")
    log.write({f"doc/adr/000{n}-a.md": nygard(n, title) for n, title in enumerate(titles, 3)}).commit()
    listed = [line.split()[0] for line in log.write({name: ""}).adr("for", name).err.splitlines() if line[0] == " "]
    assert "".join(listed) == guess


@pytest.mark.parametrize(
    ("count", "last"), [(4, "Also ADR-0003"), (9, "Also ADR-0008, ADR-0007, ADR-0006, ADR-0005 and 2 more")]
)
def test_a_guess_names_the_records_that_it_has_no_room_for(log, count, last):
    for number in range(3, 3 + count):
        log.record(number, f"School {number}")
    assert log.commit().write({"school.rb": ""}).adr("for", "school.rb").err.splitlines()[-1].strip() == last


@pytest.mark.parametrize("written", ["./build.gradle", "/build.gradle"])
def test_a_slash_says_that_the_roots_file_is_meant(log, written):
    log.write(dict.fromkeys(["build.gradle", *(f"m{each}/build.gradle" for each in range(30))], "")).commit()
    assert log.record(3, "Share", more=f"\nSee `{written}`.\n").commit().ties("build.gradle") == NAMED


@pytest.mark.parametrize(("path", "is_guessed"), [("cluster/filebeat.yml", False), ("cluster/main.tf", True)])
def test_a_folders_word_alone_is_a_guess_only_for_a_file_of_no_name(log, path, is_guessed):
    said = log.record(3, "Split the cluster").commit().write({path: ""}).adr("for", path).err
    assert ("ADR-0003" in said) == is_guessed


def test_a_title_with_a_files_words_is_named_beside_its_ties(log):
    log.record(3, "Use a seat map editor").record(4, "Map the routes").commit()
    said = log.write({"seat_map.tf": "# ADR-0001\n", "seat_maps.tf": "# ADR-0003\n"}).adr("for", "seat_map.tf").err
    assert ("ADR-0003" in said, "ADR-0004" in said) == (True, False)
    assert "Not tied" not in log.adr("for", "seat_maps.tf").err
