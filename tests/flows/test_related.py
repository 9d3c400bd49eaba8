"""A draft meets the closest earlier decisions, on a log with no registry."""

import os
import time

import pytest
from tours import ON, Typed, in_app, play, screen_text

import adrtui

TITLE = "Fly instead of trains"


def closest(workspace, *arguments):
    return [each["id"] for each in workspace.adr("related", "--json", *arguments).json]


def relations(workspace, record):
    return [(each["type"], each["target"]) for each in workspace.shown(record)["relations"]]


def test_a_title_a_record_and_a_file(log):
    log.record(3, "Refund online tickets", "Rejected").write(
        {"../draft.md": "\ufeff# Tickets\r\n\r\nWe refund them.\r\n"}
    )
    (first, second) = log.adr("related", "--title", "Refunding a ticket", "--json").json
    assert (first["id"], first["status"], first["shared_terms"]) == ("ADR-0003", "rejected", ["refund", "tickets"])
    assert (second["id"], second["decision"]) == ("ADR-0002", "Buy tickets online, from now on.")
    assert closest(log, "--file", "../draft.md", "--limit", 1) == ["ADR-0003"]
    assert closest(log, 3)[0] == closest(log, "--file", "doc/adr/0003-refund-online-tickets.md")[0] == "ADR-0002"
    assert closest(log, "--title", "Use the zzyzx") == []


@pytest.mark.parametrize(
    ("arguments", "code"),
    [((), 2), ((1, "--title", "x"), 2), ((1, "--limit", 0), 2), (("--file", "none.md"), 1), ((9,), 1)],
)
def test_wrong_use(log, arguments, code):
    assert log.refuses("related", *arguments, code=code)


def test_the_cached_index_follows_the_files(log):
    def settled():
        time.sleep(0.06)  # A file that is newer than this is never cached.
        return closest(log, "--title", "trains boats")

    assert settled() == ["ADR-0001"]
    log.record(3, "Take boats")
    assert sorted(settled()) == ["ADR-0001", "ADR-0003"]
    log.replace("0003-*", "boats", "bikes")
    assert settled() == ["ADR-0001"]
    os.unlink(log.path("0001-*"))
    assert settled() == []


def test_a_script_is_told_and_never_stopped(log):
    log.record(1, "Use trains", "Superseded by ADR-0003").record(3, "Take boats")
    made = log.adr("new", TITLE, "--json").json
    assert [(each["id"], each["successors"]) for each in made["related"]] == [("ADR-0001", ["ADR-0003"])]
    assert "“Use trains, from now on.” Now: ADR-0003 — Take boats (Accepted)" in made["notes"][0]
    assert relations(log, 4) == []
    assert "closest" not in log.adr("new", "More trains", "-q").said


@pytest.mark.parametrize(
    ("answers", "relation"),
    [
        ('related.ADR-0001 = "related"', "relates_to"),
        ('related.ADR-0001 = "amends"', "amends"),
        ('related.ADR-0001 = "contradicts"\non_conflict = "supersede"', "supersedes"),
        ('related.ADR-0001 = "contradicts"\nconflict.ADR-0001 = "exception"\nreason = "Islands."', "exception_to"),
        ('related.ADR-0001 = "contradicts"\non_conflict = "align"\nreworded_summary = "Stay on rails."', "relates_to"),
    ],
)
@pytest.mark.parametrize("form", ["section", "front matter"])
def test_each_answer_writes_its_relation(log, answers, relation, form):
    if form == "front matter":
        for path in log.root.glob("doc/adr/*"):
            head, status, rest = (
                path.read_text().replace("\n\n## Context", "\0").replace("## Status\n\n", "\0").split("\0")
            )
            path.write_text(f"---\nstatus: {status}\n---\n{head}## Context{rest}")
    log.write({"../answers.toml": answers}).adr("new", TITLE, "--answers", "../answers.toml")
    assert relations(log, 3) == [(relation, "ADR-0001")]
    assert ("Islands." in log.text("0003-*")) == (relation == "exception_to")
    log.adr("accept", 3, "--yes")
    assert log.shown(1)["status"] == ("superseded" if relation == "supersedes" else "accepted")
    assert set(log.rules()) <= {"placeholder"}


@pytest.mark.parametrize("fixture", ["shop", "game", "factory", "kit"])
def test_amends_and_exceptions_in_every_style(request, fixture):
    workspace = request.getfixturevalue(fixture)
    first, second = [each.id for each in workspace.repository().log.records if each.status == "accepted"][:2]
    before = workspace.rules()
    more = ["--subsystems", "SS-01"] if fixture == "factory" else []
    made = workspace.adr(
        "new", "Walk", "--amends", first, "--exception-to", second, "--reason", "Rain.", "--json", *more
    ).json
    kinds = ("refines", "conflicts_with") if fixture == "kit" else ("amends", "exception_to")
    assert sorted(relations(workspace, made["path"])) == sorted(zip(kinds, (first, second), strict=True))
    assert "Rain." in workspace.shown(made["path"])["text"]
    assert set(workspace.rules()) - set(before) <= {"placeholder"}


def test_a_stance_and_its_record_are_one_question(shop):
    words = ("new", "Audit", "--summary", "Keep orders in MongoDB.", "--no-registry")
    assert "only one of those" in shop.refuses(
        *words, "--amends", 1, "--on-conflict", "supersede", "--stance", "api_decisions.order_database=MongoDB", code=2
    )
    resolved = shop.adr(*words, "--on-conflict", "exception", "--reason", "Audits.", "--dry-run", "--json").json
    assert "ADR-0001" not in [each["id"] for each in resolved["related"]]
    made = shop.adr(*words, "--exception-to", 1, "--reason", "Audits.", "--json").json
    assert relations(shop, made["path"]) == [("exception_to", "ADR-0001")]


def test_aligning_needs_other_words(log):
    answers = 'related.ADR-0001 = "contradicts"\non_conflict = "align"\nreworded_summary = "Fly."'
    said = log.write({"../a.toml": answers}).refuses(
        "new", TITLE, "--summary", "Fly.", "--answers", "../a.toml", code=3
    )
    assert "Those are the words that contradict ADR-0001" in said


def test_different_reasons_name_their_records(log):
    log.write({"../a.toml": 'reason.ADR-0001 = "Islands."\nreason.ADR-0002 = "No signal."'})
    log.adr("new", "Ferry", "--exception-to", 1, "--exception-to", 2, "--answers", "../a.toml")
    assert "ADR-0001: Islands." in log.text("0003-*")
    assert "ADR-0002: No signal." in log.text("0003-*")
    assert "not in the record" in log.adr("new", "Bus", "--reason", "Cheap.").err


def test_the_form_of_a_record_makes_nothing_close(log):
    log.adr("new", "Knit scarves")
    assert closest(log, 3) == []
    for number in range(4, 14):
        log.record(number, f"Word{'x' * number}")
    assert closest(log, "--title", "Travel") == []


def test_free_words_are_a_title(log):
    assert closest(log, "fly", "not", "trains") == closest(log, "trains") == ["ADR-0001"]


def test_a_new_record_meets_only_its_own_log(log):
    log.write({"web/docs/adr/0001-night-trains.md": log.text("0001-*"), "../a.toml": 'log = "doc/adr"'})
    made = log.adr("new", TITLE, "--answers", "../a.toml", "--dry-run", "--json").json
    assert [each["path"] for each in made["related"]] == ["doc/adr/0001-use-trains.md"]
    assert "web/docs/adr/0001-night-trains.md" in log.adr("related", "trains").out


def test_the_first_record_to_name_its_predecessor_finds_no_fault_with_older_ones(log):
    log.record(1, "Use trains", "Superseded by ADR-0003").record(3, "Take boats")
    log.adr("new", "Swim", "--supersedes", 2)
    assert "It replaces ADR-0002." in log.refuses("accept", 4, code=3)
    log.adr("accept", 4, "--yes")
    assert "one-sided-supersession" not in log.rules()
    assert "Take boats stands in its place" in log.adr("new", "Row", "--supersedes", 1).err


def test_a_snippet_has_the_typed_word_and_any_finds_parts_of_words(log):
    log.record(3, "Pack", more="\nIt translates well.\n\nThe transport is by Straße.\n")
    for word in ("transport", "Straße"):
        assert log.adr("search", word, "--json").json[0]["snippet"] == "The transport is by Straße."
    assert [each["number"] for each in log.adr("search", "--any", "sport", "zzyzx", "--json").json] == [3]


def test_what_cannot_be_amended(log):
    assert "only one of those" in log.refuses("new", "X", "--amends", 1, "--supersedes", 1, code=2)
    log.record(1, "Use trains", "Superseded by ADR-0003").record(3, "Take boats")
    assert "Name ADR-0003" in log.refuses("new", "X", "--amends", 1)


def test_a_log_that_links_back_gets_its_link_on_accept(log):
    log.record(3, "Take boats", "Accepted\n\nAmended by [4. Row](0004-row.md)").record(4, "Row")
    log.adr("new", "Sleep on trains", "--amends", 1)
    assert relations(log, 1) == []
    log.adr("accept", 5, "--yes")
    assert relations(log, 1) == [("amended_by", "ADR-0005")]
    log.adr("new", "Print tickets", "--amends", 4)
    log.adr("deprecate", 4)
    assert "ADR-0004, which is Deprecated" in log.adr("accept", 6, "--yes").err
    assert relations(log, 4) == []


def test_deciding_shows_what_a_proposal_does_not_mention(log):
    log.record(3, "Trains at night").record(4, "Trains by day", "Rejected").commit().git("checkout", "-qb", "side")
    log.record(5, "Leave the trains", "Proposed", "\nUnlike ADR-3.\n").commit()
    assert [each["id"] for each in log.adr("accept", 5, "--dry-run", "--json").json["related"]] == ["ADR-0001"]
    (proposal,) = log.adr("for", "--diff", "main", "--json").json["proposals"]
    assert (proposal["id"], [each["id"] for each in proposal["related"]]) == ("ADR-0005", ["ADR-0001"])
    for form in ("text", "markdown", "github"):
        assert "Use trains, from now on." in log.adr("for", "--diff", "main", "--format", form).out
    assert "w close, not mentioned ADR-0001" in in_app(log)
    assert "ADR-0001 ● Use trains “Use trains, from now on.”" in in_app(log, "t", "s")
    assert "ADR-0001 — Use trains: “Use trains, from now on.”" in in_app(log, "a")
    pane = [line for line in in_app(log, "w").splitlines() if "not mentioned" in line]
    assert [("ADR-0001" in line) for line in pane] == [True]
    assert f"▶ {closest(log, 5)[0][4:]}" in in_app(log, "w", "enter")


def test_a_new_section_of_a_one_file_log_is_a_proposal(repo):
    def sections(*titles):
        return "".join(
            f"## ADR-{at}: {each}\n\nStatus: Accepted\n\nDecision: We {each}.\n\n" for at, each in enumerate(titles, 1)
        )

    repo.write({"DECISIONS.md": "# Log\n\n" + sections("take trains", "pack light")}).commit()
    repo.write({"DECISIONS.md": "# Log\n\n" + sections("take trains", "pack light", "avoid trains")})
    (proposal,) = repo.adr("for", "--diff", "HEAD", "--json").json["proposals"]
    assert (proposal["id"], proposal["related"][0]["id"]) == ("ADR-3", "ADR-1")


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_the_closest_follow_the_typing_and_can_be_read(log, size):
    async def read(pilot):
        assert "● ADR-0001 Use trains" in screen_text(pilot.app)
        await play(pilot, "ctrl+r")
        assert "We travel a lot." in screen_text(pilot.app)
        await play(pilot, "escape", ON, ON, "c", ON, "ctrl+r")
        assert "We travel a lot." in screen_text(pilot.app)
        await play(pilot, "escape", "s", ON, "y")

    in_app(log, "n", Typed(TITLE), then=read, size=size)
    assert relations(log, 3) == [("supersedes", "ADR-0001")]


def test_search_ranks_by_the_index_and_can_do_without_a_word(log):
    log.record(3, "Pack light", more="\nA bag is a bag, and one bag will do.\n").record(
        4, "Wear wool", more="\nNo bag.\n"
    )
    found = log.adr("search", "bag", "--json").json
    assert [(each["number"], each["snippet"]) for each in found] == [
        (3, "A bag is a bag, and one bag will do."),
        (4, "No bag."),
    ]
    assert "--any does not need" in log.adr("search", "bags", "zzyzx").err
    assert [each["number"] for each in log.adr("search", "bags", "zzyzx", "--any", "--json").json] == [3, 4]
    screen = in_app(log, "slash", Typed("bag zzyzx"))
    assert "None has every word; 2 have some" in screen
    assert "/ A bag is a bag" in screen


def test_a_stance_is_added_to_an_existing_record(log):
    assert "architecture.yaml" in log.changed_by("stance", 1, "api_decisions.transport=Rail")
    assert "ADR-0001 established" in log.adr("stances", "--stance", "api_decisions.transport=Air", code=1).out
    assert "says that already" in log.refuses("stance", 1, "api_decisions.transport=rail")
    assert "Only a new record" in log.refuses("stance", 2, "api_decisions.transport=Air")
    assert "Keep one" in log.refuses("stance", 2, "interfaces.a=x", "interfaces.a=y", code=2)
    assert "would bind nothing" in log.record(3, "Fly", "Rejected").refuses("stance", 3, "interfaces.a=x")
    in_app(log, "j", "T", Typed("interfaces.tickets=rest"), ON, "y")
    assert [each["adr"] for each in log.adr("stances", "--json").json["stances"]] == ["ADR-0002", "ADR-0001"]


def test_from_python(log):
    repo = adrtui.open(log.root)
    (match,) = repo.related(title=TITLE)
    assert (match.record.decision, match.shared_terms) == ("Use trains, from now on.", ("trains",))
    assert repo.new(TITLE).related == (match,)
    assert "Rain." in repo.new(TITLE, exception_to=[1], reason="Rain.").diff
    assert [each.id for each in repo.search("trains zzyzx", any=True)] == ["ADR-0001"]
    assert "+" in repo.stance(1, "interfaces.a=b").diff
