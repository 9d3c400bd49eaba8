"""A log that is one file is read, changed in place and added to."""

import pytest
from workspace import TODAY

import adrtui

FILE = "DECISIONS.md"
TEA = "## ADR-001: Use tea\n\n**Status**: Accepted\n\n### Decision\n\nWe brew tea.\n"
MUGS = "## ADR-002: Use mugs\n\n**Status**: Proposed\n\n### Decision\n\nWe buy mugs.\n"
SPOONS = "## ADR-003: Use spoons\n\n**Status**: Proposed\n\n### Decision\n\nWe stir.\n"
LOG = f"# Decisions\n\n{TEA}\n{MUGS}"
NEW = ("new", "-q", "--offline", "Use spoons", "--summary", "We stir.")


def listed(repo):
    return [(each["id"], each["title"], each["status"]) for each in repo.adr("list", "--json").json]


@pytest.mark.parametrize(
    ("one", "other", "ids"),
    [
        ("ADR-001: Tea", "ADR-002: Mugs", ["ADR-001", "ADR-002"]),
        ("[ADR 1] Tea", "[ADR 2] Mugs", ["ADR-1", "ADR-2"]),
        ("D-1 — Tea", "D-2 — Mugs", ["D-1", "D-2"]),
        ("D1 · Tea", "D2 · Mugs", ["D1", "D2"]),
        ("Decision #1: Tea", "Decision #2: Mugs", ["ADR-1", "ADR-2"]),
        ("1. Tea", "2. Mugs", ["ADR-1", "ADR-2"]),
        ("2025-01-02: Tea", "2025-01-03: Mugs", ["2025-01-02-tea", "2025-01-03-mugs"]),
        ("Tea", "Mugs", ["tea", "mugs"]),
    ],
)
def test_headings_in_every_usual_form_are_read_and_followed(repo, one, other, ids):
    repo.write({FILE: f"# Log\n\n## {one}\n\nStatus: Accepted\n\n## {other}\n\nStatus: Accepted\n"})
    assert listed(repo) == [(ids[0], "Tea", "accepted"), (ids[1], "Mugs", "accepted")]

    repo.adr("new", "-q", "--offline", "Spoons", "--supersedes", "Mugs")
    repo.adr("accept", "Spoons", "--yes")
    heading = other.replace("2025-01-03", "DAY").replace("2", "3").replace("DAY", TODAY).replace("Mugs", "Spoons")
    assert f"\n\n## {heading}\n" in repo.text(FILE)
    assert [each[1:] for each in listed(repo)] == [("Tea", "accepted"), ("Mugs", "superseded"), ("Spoons", "accepted")]
    assert repo.shown("Mugs")["superseded_by"] == [repo.shown("Spoons")["id"]]
    assert repo.findings() == []


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: "![logo](logo.png)\n\n" + text,
        lambda text: text + "\n---\n\n## ADR-XXX: [Title]\n\n**Status**: Proposed\n",
        lambda text: text + "\n---\n\n_Kept by the kitchen._\n",
        lambda text: text + "\n<!-- Add new decisions above this line -->\n",
        lambda text: text + "\n## Glossary\n\n```\n## ADR-009: Not a record\n```\n",
    ],
)
def test_only_the_bytes_that_must_change_do(repo, saved):
    repo.write({FILE: saved(LOG)})
    repo.adr("accept", "2", "--yes")
    accepted = LOG.replace("Proposed", "Accepted")
    assert repo.text(FILE) == saved(accepted)
    repo.adr(*NEW)
    assert repo.text(FILE) == saved(f"{accepted}\n{SPOONS}")
    repo.adr("undo")
    repo.adr("undo")
    assert repo.text(FILE) == saved(LOG)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"# Log\n\n{MUGS}\n{TEA}", f"# Log\n\n{SPOONS}\n{MUGS}\n{TEA}"),
        (f"{TEA}\n---\n\n{MUGS}\n---\n", f"{TEA}\n---\n\n{MUGS}\n---\n\n{SPOONS}\n---\n"),
        (LOG.rstrip(), f"{LOG}\n{SPOONS}"),
    ],
)
def test_a_new_section_follows_the_order_and_the_separator_of_the_file(repo, before, after):
    repo.write({FILE: before}).adr(*NEW)
    assert repo.text(FILE) == after


def test_the_group_that_a_new_record_lands_in_is_named(repo):
    repo.write({FILE: f"# Drinks\n\n{TEA}\n# Crockery\n\n{MUGS}"})
    assert "stands under “Crockery”" in repo.adr(*NEW).said


@pytest.mark.parametrize(
    ("path", "record"),
    [
        ("docs/decisions.adoc", "== ADR-{0}: {1}\n\n=== Status\n\n{2}\n\n=== Decision\n\nWe do.\n"),
        ("docs/decisions.rst", "ADR-{0}: {1}\n===========\n\nStatus\n------\n\n{2}\n\nDecision\n--------\n\nWe do.\n"),
    ],
)
def test_the_other_markups(repo, path, record):
    repo.write({path: f"{record.format(1, 'Tea', 'Accepted')}\n{record.format(2, 'Mugs', 'Proposed')}"})
    repo.adr("new", "-q", "--offline", "Jugs", "--dry-run")  # Its last line is a heading's underline, not a rule.
    repo.adr("new", "-q", "--offline", "Cups", "--summary", "We sip.", "--supersedes", "1")
    repo.adr("accept", "3", "--yes")
    assert [each[2] for each in listed(repo)] == ["superseded", "proposed", "accepted"]
    assert repo.findings() == []


def test_a_table_of_contents_is_kept_up_and_checked(repo):
    rows = (
        "| [ADR-001](#adr-001-use-tea) | Use tea | Accepted |\n| [ADR-002](#adr-002-use-mugs) | Use mugs | Proposed |\n"
    )
    repo.write({FILE: f"# Log\n\n| ADR | Title | Status |\n|---|---|---|\n{rows}\n{TEA}\n{MUGS}"})
    repo.adr(*NEW)
    repo.adr("reject", "2", "--yes")
    assert "Use mugs | Rejected |\n| [ADR-003](#adr-003-use-spoons) | Use spoons | Proposed |\n" in repo.text(FILE)
    assert repo.findings() == []

    right = repo.text(FILE)
    repo.replace(FILE, "Use tea | Accepted", "Use tea | Proposed")
    assert repo.rules() == ["index-status"]
    repo.adr("check", "--fix", "--yes")
    assert repo.text(FILE) == right


def test_a_table_of_contents_that_cannot_be_edited_does_not_hold_up_the_record(repo):
    contents = "## Accepted\n\n- [ADR-001](#adr-001-use-tea)\n\n## Proposed\n\n- [ADR-002](#adr-002-use-mugs)\n"
    repo.write({FILE: f"# Log\n\n{contents}\n{TEA}\n{MUGS}"})
    assert "The list of records in DECISIONS.md was not updated" in repo.adr("reject", "2", "--yes").said
    assert repo.shown(2)["status"] == "rejected"


def test_a_record_is_reported_with_its_file_and_line(repo):
    repo.write({FILE: LOG + "\n" + SPOONS.replace("003", "002") + "\nSee ADR-009.\n"})
    found = [(each["rule"], each["path"], each["line"]) for each in repo.findings(FILE)]
    assert found == [("duplicate-number", FILE, 19), ("dangling-reference", FILE, 27)]
    shown = repo.shown(1)
    assert (shown["path"], shown["line"], shown["text"]) == (FILE, 3, TEA)
    assert [each["id"] for each in repo.adr("search", "brew", "--json").json] == ["ADR-001"]


def test_two_records_with_one_number_can_each_be_named(repo):
    repo.write({FILE: LOG + "\n" + SPOONS.replace("003", "002")})
    offered = repo.refuses("accept", "2", "--yes").splitlines()[-1].split()[0]
    assert offered == f"{FILE}:19" == repo.adr("list").out.split()[-1]
    repo.adr("accept", offered, "--yes")
    assert [each[2] for each in listed(repo)] == ["accepted", "proposed", "accepted"]


def test_numbers_on_other_branches_are_taken(repo):
    repo.write({FILE: LOG}).commit()
    repo.git("switch", "-qc", "spoons")
    repo.write({FILE: f"{LOG}\n{SPOONS}"}).commit()
    repo.git("switch", "-q", "main")
    assert repo.adr("next", "--offline").out == "004\n"

    repo.write({FILE: LOG + "\n" + SPOONS.replace("spoons", "forks")})
    assert repo.rules("--against", "spoons", "--offline") == ["number-taken"]


def test_the_hook_finds_a_number_that_is_staged_twice(repo):
    repo.write({FILE: LOG}).commit()
    repo.write({FILE: LOG + "\n" + SPOONS.replace("003", "002")}).git("add", FILE)
    assert repo.rules("--staged") == ["duplicate-number"]


def test_a_conflict_across_sections_is_reported_and_stops_every_write(repo):
    repo.write({FILE: f"{LOG}\n<<<<<<< HEAD\n{SPOONS}=======\n{SPOONS.replace('spoons', 'forks')}>>>>>>> other\n"})
    assert ("conflict-markers", 19) in [(each["rule"], each["line"]) for each in repo.findings()]
    assert "merge conflict" in repo.refuses("deprecate", "1", "--yes")


def test_a_heading_in_the_text_cannot_split_a_record(repo):
    repo.write({FILE: LOG})
    assert "as one section" in repo.refuses(*NEW[:-1], "We stir.\n\n## Aside\n\nMore.")


@pytest.mark.parametrize(
    "command",
    [
        ("renumber", "2", "--yes", "--offline"),
        ("convert", "2", "--yes"),
        ("index", "--yes"),
        ("init", "--style", "nygard"),
        (*NEW, "--style", "madr"),
        (*NEW, "--slug", "spoons"),
    ],
)
def test_what_needs_a_file_for_each_record_is_refused_by_name(repo, command):
    assert "DECISIONS.md keeps them all in one" in repo.write({FILE: LOG}).refuses(*command)


def test_beside_a_folder_of_records_the_file_is_no_log(log):
    log.write({FILE: LOG})
    assert [each[1] for each in listed(log)] == ["Use trains", "Buy tickets online"]
    assert len(log.adr("list", "--json", "--dir", FILE).json) == 2


def test_a_file_of_plain_notes_is_named_when_it_is_not_read(repo):
    repo.write({FILE: "# Decisions\n\n## Tea\n\nIt is warm.\n\n## Mugs\n\nThey hold it.\n"})
    assert "DECISIONS.md was not read as a log" in repo.refuses("list")
    assert "DECISIONS.md was not read as a log" in repo.adr(*NEW, "--dry-run").said
    assert "Write the first by hand" in repo.refuses(*NEW, "--dir", FILE)


def test_python_tells_the_records_of_one_file_apart(repo):
    opened = adrtui.open(repo.write({FILE: LOG}).root)
    tea, mugs = opened.records
    assert (tea.path, mugs.path, opened.text(mugs)) == (FILE, FILE, MUGS)
    opened.accept(mugs).apply()
    assert repo.text(FILE) == LOG.replace("Proposed", "Accepted")


def test_a_stance_belongs_to_its_record_and_lapses_with_it(repo):
    repo.write({FILE: LOG}).adr(*NEW, "--stance", "api_decisions.stirring=spoons", "--registry")
    assert [(each["adr"], each["active"]) for each in repo.adr("stances", "--json").json["stances"]] == [
        ("ADR-003", True)
    ]
    repo.adr("reject", "3", "--yes")
    assert not any(each["active"] for each in repo.adr("stances", "--json").json["stances"])


def test_a_link_to_a_heading_that_has_changed_is_found(repo):
    links = '[ADR-001](#adr-001-use-tea), [ADR-002](#adr-002-use-cups), [ADR-002](#adr-002) <a id="adr-002"></a>'
    (found,) = repo.write({FILE: f"{LOG}\nSee {links}.\n"}).findings()
    assert (found["rule"], found["line"]) == ("dead-link", 19)
    assert "ADR-002 is at #adr-002-use-mugs" in found["message"]


def test_a_lettered_record_has_an_id_of_its_own(repo):
    repo.write({FILE: LOG.replace("ADR-002", "ADR-001b")})
    assert [repo.shown(name)["title"] for name in ("ADR-001", "ADR-001b")] == ["Use tea", "Use mugs"]
    assert repo.shown("mugs")["id"] == "ADR-001b"


def test_the_generated_contents_link_to_the_headings(repo):
    assert "[ADR-001: Use tea](DECISIONS.md#adr-001-use-tea)" in repo.write({FILE: LOG}).adr("generate", "toc").out


def test_in_a_monorepo_the_file_in_the_current_folder_is_the_log(repo):
    repo.write({f"web/{FILE}": LOG, f"api/{FILE}": TEA})
    assert len(repo.adr("list", "--json").json) == 3
    assert repo.adr("list", cwd="api").out == f"{FILE}:1\n"
    assert repo.adr("show", f"{FILE}:12", "--json", cwd="web").json["title"] == "Use mugs"


def test_the_editor_opens_at_the_record(repo):
    repository = repo.write({FILE: LOG}).repository()
    assert repository.place_of(repository.find("2").path) == (str(repo.root / FILE), 11)


def test_the_api_tells_equal_headings_apart(repo):
    api = adrtui.open(repo.write({FILE: f"{LOG}\n{MUGS}"}).root)
    api.reject(api.records[-1]).apply()
    assert [each[2] for each in listed(repo)] == ["accepted", "proposed", "rejected"]


def test_the_second_of_two_equal_headings_can_be_linked_to(repo):
    repo.write({FILE: f"{LOG}\n{MUGS}"}).adr("link", "1", "refines", f"{FILE}:19")
    assert "(#adr-002-use-mugs-1)" in repo.text(FILE)


@pytest.mark.parametrize("end", ["Amendment: only for guests.", "**END OF ADR-002**", "*Status:* Rejected"])
def test_words_under_a_last_rule_stay_with_their_record(repo, end):
    repo.write({FILE: f"{LOG}\n---\n\n{end}\n"}).adr(*NEW)
    assert end in repo.shown("2")["text"]


@pytest.mark.parametrize("end", ["*Kept by the kitchen.*", "Last updated: 2025-01-02", "<!-- Add more above -->"])
def test_a_closing_note_stays_last(repo, end):
    repo.write({FILE: f"{LOG}\n---\n\n{end}\n"}).adr(*NEW)
    assert repo.text(FILE).endswith(f"---\n\n{end}\n")


@pytest.mark.parametrize("saved", [f"{LOG}Café\n".encode("latin-1"), LOG.encode("utf-16")])
def test_a_log_that_is_not_utf8_is_named_and_gets_no_rival(repo, saved):
    assert "Save it as UTF-8" in repo.write({FILE: saved}).refuses(*NEW)


def test_staged_blames_the_new_section_whatever_the_work_tree_holds(repo):
    repo.write({FILE: LOG}).commit()
    repo.write({FILE: LOG.replace(MUGS, f"{MUGS.replace('mugs', 'zebras')}\n{MUGS}")}).git("add", "-A")
    for work_tree in (LOG, ""):
        (finding,) = repo.write({FILE: work_tree}).findings("--staged")
        assert finding["line"] == 11
        assert "is also that of “Use mugs”" in finding["message"]


@pytest.mark.parametrize("title", ["Email template", "Template engine", "Close on 2027-03-01", "Use #"])
def test_an_odd_title_is_a_record_and_sets_no_habit(repo, title):
    repo.write({FILE: LOG.replace("ADR-001: ", "").replace("ADR-002: ", "")})
    repo.adr("new", "--offline", title)
    repo.adr("new", "--offline", "Plain")
    assert {each[1] for each in listed(repo)} == {"Use tea", "Use mugs", title, "Plain"}
    assert "\n## Plain\n" in repo.text(FILE)
    assert "would be read as record number 100" in repo.refuses("new", "100 workers")
