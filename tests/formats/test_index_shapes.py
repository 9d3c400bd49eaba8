"""An index keeps its own shape, and a page that only looks like one is left alone."""

import pytest
from workspace import nygard

HEAD = "| No. | Title | Status |\n|-|-|-|\n"
TRAINS = "| [0001](0001-use-trains.md) | Use trains | Accepted |\n"
TICKETS = "| [0002](0002-buy-tickets-online.md) | Buy tickets online | Proposed |\n"
WALK = "| [0003](0003-walk.md) | Walk | Proposed |\n"


def indexed(workspace, text):
    return workspace.write({"doc/adr/README.md": text})


def places(workspace):
    return [(each["rule"], each["line"]) for each in workspace.findings()]


@pytest.mark.parametrize(
    ("name", "table"),
    [
        (
            "README.md",
            "| Key | Question | State |\n|-|-|-|\n| Q10 | Luggage | Open |\n"
            "| Q11 | Getting there | [Settled](0001-use-trains.md), [asked](0002-buy-tickets-online.md) |\n"
            "| Q12 | Meals | Open |\n",
        ),
        (
            "requirements-index.md",
            "| Need | Wish | ADR | Status |\n|-|-|-|-|\n| N-1 | Sleep | ADR-0001 | Met |\n"
            "| N-2 | Work | ADR-0001 | Met |\n| N-3 | No queues | ADR-0002 | Met |\n",
        ),
    ],
)
def test_a_table_that_only_cites_records_is_not_the_index(log, name, table):
    log.write({f"doc/adr/{name}": f"# Travel\n\n{table}"})
    assert log.findings() == []
    assert log.changed_by("accept", "2", "--yes") == ["0002-buy-tickets-online.md"]
    assert log.changed_by("new", "Walk") == ["0003-walk.md"]


def test_marks_come_from_the_legend(log):
    rows = "- 🟩 [Use trains](0001-use-trains.md)\n- {} [Buy tickets online](0002-buy-tickets-online.md)\n"
    legend = "\n## Key\n\n- 🟩 Accepted\n- 🟦 Proposed\n- 🟫 Rejected\n"
    indexed(log, rows.format("🟦") + legend).adr("reject", "2")
    log.adr("new", "Walk")
    assert log.text("README.md") == rows.format("🟫") + "- 🟦 [Walk](0003-walk.md)\n" + legend


def test_a_task_list_is_ticked_at_the_accept(log):
    rows = "- [x] [Use trains](0001-use-trains.md)\n- [{}] [Buy tickets online](0002-buy-tickets-online.md)\n"
    indexed(log, rows.format(" ")).adr("accept", "2", "--yes")
    log.adr("new", "Walk")
    assert log.text("README.md") == rows.format("x") + "- [ ] [Walk](0003-walk.md)\n"


def test_a_row_of_reference_links_gets_its_definition(log):
    rows = HEAD + "| [0001][adr-1] | Use trains | Accepted |\n| [0002][adr-2] | Buy tickets online | Proposed |\n"
    definitions = "\n[adr-1]: 0001-use-trains.md\n[adr-2]: 0002-buy-tickets-online.md\n"
    indexed(log, rows + definitions).adr("new", "Walk")
    assert log.text("README.md") == f"{rows}| [0003][adr-3] | Walk | Proposed |\n{definitions}[adr-3]: 0003-walk.md\n"


def test_the_title_column_is_known_by_what_it_holds(log):
    table = "| Nro | Aihe | Status |\n|-|-|-|\n" + TRAINS + TICKETS
    indexed(log, table).adr("new", "Walk")
    assert log.text("README.md") == table + WALK


def test_a_title_is_not_repeated_as_its_summary(log):
    table = "| No. | Title | Status | Summary |\n|-|-|-|-|\n"
    indexed(log, f"{table}{TRAINS[:-1]} No more flights |\n{TICKETS[:-1]} Saves queueing |\n").adr("new", "Walk")
    cells = [each.strip() for each in log.text("README.md").splitlines()[-1].split("|")[1:-1]]
    assert cells[:3] == ["[0003](0003-walk.md)", "Walk", "Proposed"]
    assert "Walk" not in cells[3]


def test_a_row_moves_between_groups_by_status(log):
    trains, tickets = "- [Use trains](0001-use-trains.md)\n", "- [Buy tickets online](0002-buy-tickets-online.md)\n"
    walk = "- [Walk](0003-walk.md)\n"
    indexed(log, f"# Log\n\n## Accepted\n\n{trains}\n## Proposed\n\n{tickets}").adr("new", "Walk")
    assert log.text("README.md") == f"# Log\n\n## Accepted\n\n{trains}\n## Proposed\n\n{tickets}{walk}"
    log.adr("accept", "2", "--yes")
    assert log.text("README.md") == f"# Log\n\n## Accepted\n\n{trains}{tickets}\n## Proposed\n\n{walk}"


def test_a_proposal_is_not_filed_under_another_status(log):
    groups = (
        "# Log\n\n## Accepted\n\n- [Trains](0001-use-trains.md)\n\n## Rejected\n\n- [Web](0002-buy-tickets-online.md)\n"
    )
    said = indexed(log.record(2, "Buy tickets online", "Rejected"), groups).adr("new", "Walk").err
    assert log.text("README.md") == groups
    assert "README.md was not updated: it is grouped by status" in said


def test_which_topic_a_record_belongs_to_is_left_to_a_person(log):
    topics = "## Rail\n\n- [Trains](0001-use-trains.md)\n- [Web](0002-buy-tickets-online.md)\n\n"
    topics += "## Sea\n\n- [Sail](0003-sail.md)\n"
    said = indexed(log.record(3, "Sail"), topics).adr("new", "Walk").err
    assert log.text("README.md") == topics
    assert all(each in said for each in ("README.md was not updated", "Add ADR-0004"))


def test_a_second_whole_index_follows_too(log):
    def afar(rows):
        return rows.replace("](", "](../doc/adr/")

    indexed(log, HEAD + TRAINS + TICKETS).write({"wiki/decisions.md": afar(HEAD + TRAINS + TICKETS)})
    log.adr("new", "Walk")
    log.adr("accept", "3", "--yes")
    rows = HEAD + TRAINS + TICKETS + WALK.replace("Proposed", "Accepted")
    assert (log.text("README.md"), log.text("decisions.md")) == (rows, afar(rows))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("mkdocs.yml", "nav:\n  - adr/0001-use-trains.md\n  - adr/0002-buy-tickets-online.md\n"),
        ("doc/adr/meta.json", '{"pages": ["0001-use-trains", "0002-buy-tickets-online"]}\n'),
        ("sidebars.js", "export default ['adr/0001-use-trains', 'adr/0002-buy-tickets-online'];\n"),
    ],
)
def test_site_navigation_is_named_for_a_new_record_only(log, path, text):
    said = log.write({path: text}).adr("new", "Walk").err
    assert f"{path} was not updated" in said
    assert (log.root / path).read_text(encoding="utf-8") == text
    assert path not in log.adr("accept", "2", "--yes").err


def test_a_glob_toctree_needs_no_row_and_is_not_called_generated(log):
    toctree = "Log\n===\n\n.. toctree::\n   :glob:\n\n   0*\n"
    said = log.write({"doc/adr/index.rst": toctree}).adr("new", "Walk", "--summary", "We walk.").err
    assert (log.text("index.rst"), log.findings()) == (toctree, [])
    assert "index.rst" not in said


def test_an_index_that_says_what_it_is_built_from_is_left(log):
    text = f"This page is rendered from the files in `_rows/`. Do not edit it by hand.\n\n{HEAD}{TRAINS}{TICKETS}"
    assert "README.md is generated" in indexed(log, text).adr("new", "Walk").err
    assert log.text("README.md") == text


def test_a_repeated_row_is_reported_and_removed_only_by_index(log):
    indexed(log, HEAD + TRAINS + TRAINS + TICKETS)
    assert places(log) == [("index-duplicate-row", 4)]
    assert log.changed_by("check", "--fix", "--yes") == []
    log.adr("index")
    assert log.text("README.md") == HEAD + TRAINS + TICKETS


def test_a_row_that_points_at_a_wrong_folder_is_reported_with_the_right_one(log):
    indexed(log, HEAD + TRAINS + TICKETS.replace("](", "](../old/"))
    assert places(log) == [("dead-link", 4)]
    assert "It is now doc/adr/0002-buy-tickets-online.md" in log.findings()[0]["message"]


def test_a_row_whose_label_and_target_disagree_is_reported(log):
    indexed(log, HEAD + TRAINS + TICKETS.replace("0002-buy-tickets-online", "0001-use-trains"))
    assert ("doc/adr/README.md", 4) in [(each["path"], each["line"]) for each in log.findings()]


def test_an_index_in_the_middle_of_a_merge_is_named_and_left(log):
    text = f"{HEAD}{TRAINS}<<<<<<< ours\n{TICKETS}=======\n>>>>>>> theirs\n"
    assert places(indexed(log, text)) == [("conflict-markers", 4)]
    assert "merge conflict" in log.adr("index", code=None).said
    assert "merge conflict" in log.adr("new", "Walk").err
    assert log.text("README.md") == text


@pytest.mark.parametrize(
    ("name", "target"),
    [("0003-bus#9.md", "0003-bus%239.md"), ("0003-why?.md", "0003-why%3F.md"), ("0003-a\nb.md", "0003-a%0Ab.md")],
)
@pytest.mark.posix
def test_an_odd_file_name_is_escaped_in_its_row(log, name, target):
    log.write({f"doc/adr/{name}": "# 3. Odd\n\nStatus: Accepted\n"}).adr("index")
    assert f"]({target})" in log.text("README.md")
    assert log.changed_by("index") == []


@pytest.mark.posix
def test_a_file_name_that_is_not_text_does_not_block_the_index(log):
    log.write({"doc/adr/0003-f\udce4hre.md": "# 3. Ferry\n\nStatus: Accepted\n"}).adr("index")
    assert "](0003-f%E4hre.md)" in log.text("README.md")


@pytest.mark.parametrize("title", ["[API] Use REST", ".NET everywhere", "@mentions in chat"])
def test_the_punctuation_of_one_title_is_no_part_of_the_next_row(log, title):
    rows = (
        "- [ADR-0001: Use trains](0001-use-trains.md)\n- [ADR-0002: Buy tickets online](0002-buy-tickets-online.md)\n"
    )
    log.write({"doc/adr/README.md": rows}).adr("new", title)
    log.adr("new", "Plain")
    assert log.text("README.md").endswith("- [ADR-0004: Plain](0004-plain.md)\n")


def test_many_rows_that_follow_one_another_move_to_their_groups_in_order(repo):
    statuses = dict(enumerate(["Accepted", "Proposed", "Rejected", "Accepted", "Rejected", "Proposed", "Accepted"], 1))

    def rows(*numbers):
        return "".join(f"- [ADR-{each:04}: R{each}]({each:04}-r{each}.md)\n" for each in numbers)

    for number, status in statuses.items():
        repo.record(number, f"R{number}", status)
    page = "# Log\n\n## Accepted\n\n{}\n## Proposed\n\n{}\n## Rejected\n\n{}"
    repo.write({"doc/adr/README.md": page.format(rows(1, 2, 3), rows(4, 5, 6, 7), "None yet.\n")}).adr("index")
    assert repo.text("README.md") == page.format(rows(1, 4, 7), rows(2, 6), rows(3, 5))


def table_of(*numbers):
    rows = (f"| [ADR-{each:04}]({each:04}-r{each}.md) | R{each} |" for each in numbers)
    return "\n".join(["| ID | Title |\n|---|---|", *rows])


def test_rows_change_places_at_the_very_end_of_a_descending_index(repo):
    for number, status in enumerate(["Accepted", "Accepted", "Accepted", "Proposed", "Accepted", "Proposed"], 1):
        repo.record(number, f"R{number}", status)
    page = "# Log\n\n## Accepted\n\n{}\n\n## Proposed\n\n{}"
    repo.write({"doc/adr/README.md": page.format(table_of(6, 5, 4, 3, 2), table_of(1))}).adr("index")
    assert repo.text("README.md").rstrip() == page.format(table_of(5, 3, 2, 1), table_of(6, 4))


def test_a_row_that_cannot_be_moved_stops_no_other_repair(repo):
    repo.record(1, "R1").record(2, "R2").record(3, "R3", "Accepted\n\nSupersedes [ADR-0001](0001-r1.md)")
    page = f"# Log\n\n## Accepted\n\n{table_of(1, 1, 2, 3)}\n\n## Superseded\n\nNone yet.\n"
    said = repo.write({"doc/adr/README.md": page}).adr("check", "--fix", code=None).err
    assert repo.shown("1")["status"] == "superseded"
    assert "README.md" in said
    assert repo.text("README.md") == page


def test_a_page_that_links_most_records_gets_no_second_list(repo):
    for number in range(1, 5):
        repo.record(number, f"R{number}")
    prose = "\n\n".join(f"Then we chose [that]({each:04}-r{each}.md)." for each in range(1, 5))
    assert "already links to 4" in repo.write({"doc/adr/README.md": f"# Our story\n\n{prose}\n"}).refuses("index")


@pytest.mark.parametrize(
    ("shape", "row"),
    [
        ("- [{number}. {title}]({name}?plain=1)", "- [3. Walk](0003-walk.md)"),
        ("- [ADR-{number}: *{title}*]({name})", "- [ADR-3: *Walk*](0003-walk.md)"),
        ("- [_{title}_]({name})", "- [*Walk*](0003-walk.md)"),
        ("- [**ADR-{number}:** *{title}*]({name})", "- [**ADR-3:** *Walk*](0003-walk.md)"),
        ("- [ADR_{number} {title}]({name})", "- [ADR_3 Walk](0003-walk.md)"),
        ("- [ADR-{number} ({title})]({name})", "- [ADR-3 (Walk)](0003-walk.md)"),
        ("- ~~[{number}. {title}]({name})~~", "- [3. Walk](0003-walk.md)"),
    ],
)
def test_a_new_row_has_a_sound_link_its_title_and_no_open_mark(log, shape, row):
    records = log.repository().log.records
    rows = "".join(shape.format(number=each.number, title=each.title, name=each.name) + "\n" for each in records)
    indexed(log, rows).record(3, "Walk").adr("index")
    assert log.text("README.md") == f"{rows}{row}\n"


def test_a_link_with_spaces_and_no_suffix_is_a_model_too(repo):
    repo.write({f"doc/adr/000{number} Go {number}.md": nygard(number, f"Go {number}") for number in (1, 2, 3)})
    indexed(repo, "- [1. Go 1](0001%20Go%201)\n- [2. Go 2](0002%20Go%202)\n").adr("index")
    assert repo.text("README.md").endswith("- [3. Go 3](0003%20Go%203)\n")


def test_a_books_summary_that_lacks_a_record_is_still_named(log):
    log.record(3, "Cycle").record(4, "Sail")
    names = ("0001-use-trains", "0002-buy-tickets-online", "0003-cycle")
    summary = "# Summary\n\n" + "".join(f"- [{name}](adr/{name}.md)\n" for name in names)
    assert "doc/SUMMARY.md" in log.write({"doc/SUMMARY.md": summary}).adr("new", "Walk").err
    assert log.text("SUMMARY.md") == summary
