import pytest
from workspace import Workspace

from adrtui.formats.record.decision import deciding_sentence
from adrtui.formats.record.document import Document
from adrtui.formats.record.statement import MAX_LENGTH


def decided(body, heading="Decision", path="0001-x.md"):
    text = f"# 1. Travel\n\n## Status\n\nAccepted\n\n## {heading}\n\n{body}\n\n## Consequences\n\nIt takes longer.\n"
    found = deciding_sentence(Document(path, text))
    assert found == deciding_sentence(Document(path, "\ufeff" + text.replace("\n", "\r\n")))
    return found


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ("We take the train. It is calm.", "We take the train."),
        (
            "We take the\ntrain, e.g. the 7.15 (not the 8. That is full). It is calm.",
            "We take the train, e.g. the 7.15 (not the 8. That is full).",
        ),
        ("We **take** the [night train](https://example.org/a.b). More.", "We take the night train."),
        ("Only `a. B_*c*` books seats. More.", "Only `a. B_*c*` books seats."),
        ("We keep snake_case and 2 * 3 as typed.", "We keep snake_case and 2 * 3 as typed."),
        ("- Take the train. Always.\n- Never fly.", "Take the train."),
        ("**1. Take the train to work.** It is calm.", "Take the train to work."),
        ("We will:\n\n1. take the train\n2. never fly", "We will: take the train …"),
        (
            "Seats are booked by the script that is shown here:\n\n```sh\nbook\n```\n\nIt is short.",
            "Seats are booked by the script that is shown here: …",
        ),
        (
            'Three were weighed.\n\nChosen option: "Trains", because they are calm.',
            'Chosen option: "Trains", because they are calm.',
        ),
        ("Update dependencies weekly.\n\nMajors wait.", "Update dependencies weekly."),
        ("State the version in every header.", "State the version in every header."),
        ("We serve users at /users/{id}.", "We serve users at /users/{id}."),
        (".NET 8 is our runtime.", ".NET 8 is our runtime."),
        ("We use __init__.py files and *args here.", "We use __init__.py files and *args here."),
        ("We **take the _night_ train** now.", "We take the night train now."),
        ("People fly to work. So we have chosen trains. More.", "People fly to work. So we have chosen trains."),
        (
            "Seats are named. Each will follow this form:\n\n`A1`",
            "Seats are named. Each will follow this form: …",
        ),
        ("We already take buses. We will add trains.", "We already take buses. We will add trains."),
        ("At the moment we fly, see:\n\nthe board\n\nWe will then go by rail. More.", "We will then go by rail."),
        ("We need to take trains. We will see.", "We need to take trains."),
        ("Today we decided to walk. We will see.", "Today we decided to walk."),
        ("Trains carry all staff. They are calm.", "Trains carry all staff."),
        ("Option 2: go by rail. It will be calm.", "Option 2: go by rail."),
        ("- **ICE** - Intercity Express\n- RE: regional express\n\nWe will take the ICE.", "We will take the ICE."),
        ("- Database: PostgreSQL\n- Queue: RabbitMQ\n\nWe will revisit this.", "Database: PostgreSQL"),
        ("- DB: PostgreSQL 16\n\nWe will revisit the DB.", "DB: PostgreSQL 16"),
        ("- Staff travel by train.\n\nWe will see.", "Staff travel by train."),
        ("Option 2. We take the train. More.", "Option 2. We take the train."),
        (
            "We have agreed to go with option 1. Trips are by train.",
            "We have agreed to go with option 1. Trips are by train.",
        ),
        ("Use Option C.\n\nEvery trip is by train. More.", "Use Option C. Every trip is by train."),
        ("### Use trains\n\nThey are calm.", "Use trains"),
        ("### 1. Transport\n\nEvery trip is by train.", "Every trip is by train."),
        ("### One carrier for all trips\n\n- cheap\n- simple", "One carrier for all trips"),
        ("| Trip | Means |\n|---|---|\n| Near | Train |\n| Far | Ship |", "Near | Train"),
        ("| Field | Value |\n|---|---|\n| Cost | Low |\n| Decision | Take the train |", "Take the train"),
        ("| Trip | Means |\n|---|---|\n| Near | Train |\n\nEvery trip is by land.", "Every trip is by land."),
        ("![Map](map.png)\n\n<!-- Say what. -->\nWe take the train.", "We take the train."),
        ("> **Note:** amended in March.\n\n**Date:** 2025-01-02\n\n> We take the train.", "We take the train."),
        ("This document outlines the options. We will take the train.", "We will take the train."),
        ("We discussed two options:\n\n1. planes\n2. trains\n\nWe've chosen trains.", "We've chosen trains."),
        ("Note that a tram is a train here.\n\nWe take the train.", "We take the train."),
        ("采用**火车**出行。不再坐飞机。", "采用火车出行。"),
    ],
)
def test_the_opening_statement_is_quoted(body, sentence):
    assert decided(body) == sentence


@pytest.mark.parametrize(
    "body",
    [
        "",
        "TBD\n\nWe meet again in May.",
        "{What did we decide?}",
        'Chosen option: "{title of option 1}", because {reason}.',
        "What will we do about it?",
        "Describe the change here.",
        "```sh\nbook\n```",
        "### Consequences\n\nIt is slow.",
        "This document describes how we travel.",
    ],
)
def test_none_is_made_up(body):
    assert decided(body) is None


@pytest.mark.parametrize(
    "heading", ["Decision Outcome", "2. The decision", "Decision and rationale", "Entscheidung", "Proposal"]
)
def test_the_section_has_many_names(heading):
    assert decided("We take the train.", heading) == "We take the train."


@pytest.mark.parametrize("heading", ["Decision Drivers", "Related decisions", "Context"])
def test_other_sections_decide_nothing(heading):
    assert decided("Trains are calm.", heading) is None


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("1.md", "# Travel\n\n## Proposal\n\nWe fly.\n\n## Decision\n\nWe take the train.\n"),
        ("1.md", "# Travel\n\n**Status:** Accepted\n**Decision:** We take the train.\n**Why:** Calm.\n"),
        ("1.md", "# Travel\n\n## Context\n\nFar.\n\n## Decision: We take the train.\n"),
        ("1.md", "---\ndecision: We take the train.\n---\n# Travel\n"),
        ("1.adoc", "= Travel\n\n== Decision\n\n[.lead]\nWe *take* the https://example.org[train].\n"),
        ("1.rst", "Travel\n######\n\nDecision\n********\n\nWe take the `train <https://example.org>`_.\n"),
    ],
)
def test_other_layouts(path, text):
    assert deciding_sentence(Document(path, text)) == "We take the train."


def test_a_record_of_one_sentence():
    sentence = "In the context of travel, we decided for trains, accepting delays."
    assert deciding_sentence(Document("1.md", f"# Travel\n\n{sentence}\n")) == sentence


def test_a_long_sentence_is_cut_at_a_word():
    found = decided("We take " + "the train and " * 60)
    assert len(found) <= MAX_LENGTH + 2
    assert found.endswith((" the …", " train …", " and …"))


@pytest.mark.parametrize("style", ["madr", "madr-minimal", "nygard", "subsystem", "game-studio", "asciidoc"])
def test_a_template_decides_nothing(tmp_path, style):
    workspace = Workspace.demo(tmp_path / "x", style)
    more = ["--subsystems", "SS-01"] if style == "subsystem" else []
    made = workspace.adr("new", "Walk", "--json", "--on-concerns", "proceed", *more).json
    assert workspace.shown(made["path"])["decision"] is None


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.md",
            "## Context\n\n### Tea\n\n#### Decision\n\nRejected.\n\n### Mate\n\n#### Decision\n\nAccepted.\n",
            None,
        ),
        ("a.md", "## Decision\n\nWhen is it on?\n\n| a | b |\n|---|---|\n| True | True |\n", None),
        (
            "a.md",
            "## Decision\n\nMany teams like tea.\n\nDecision:\n\nWe wait for a kettle.\n",
            "We wait for a kettle.",
        ),
        ("a.adoc", "== Decision\n\nKettle:: It boils all the water.\n", "Kettle: It boils all the water."),
    ],
)
def test_a_verdict_on_an_option_or_a_row_of_values_is_no_decision(name, text, expected):
    assert deciding_sentence(Document(name, text)) == expected


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        ("Option B", "Option B: Go by `rail`"),
        ("We go with option B.", "We go with option B. … Option B: Go by `rail`"),
        ("Option B, the train.", "Option B, the train."),
        ("Option A or Option B.", "Option A or Option B."),
        ("Option C", "Option C"),
        ("Option D", "Option D"),
    ],
)
def test_an_option_that_is_only_named_is_quoted_from_its_heading(decision, expected):
    options = "### Option A: Fly\n\n### Option B: Go by `rail`\n\n### Option C\n\nWalk.\n"
    text = f"# Travel\n\n## Options\n\n{options}\n## Decision\n\n{decision}\n"
    assert deciding_sentence(Document("a.md", text)) == expected


@pytest.mark.parametrize("gap", ["", "\n", "\n\n"])
def test_a_longer_sub_heading_is_quoted_with_its_prose_whatever_stands_above_it(gap):
    body = f"{gap}### Changes from the old timetable\n\nEvery trip over two hours goes by the night train."
    assert decided(body) == "Changes from the old timetable … Every trip over two hours goes by the night train."
    assert (
        decided(body.replace("Changes from the old timetable", "The old timetable is gone."))
        == "The old timetable is gone."
    )


def test_a_line_may_lead_into_a_list_without_a_colon():
    assert decided("The fleet includes\n- two trains\n- a bus") == "The fleet includes two trains …"
    assert decided("We take the train\n- It is calm\n- It is cheap") == "We take the train"
    assert decided("We leave it as it is\n- Buses are slow") == "We leave it as it is"


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        (
            "There are two ways:\n* rail\n* air\n\nBoth work.\n\n**We will travel by [rail](r.md)**",
            "We will travel by rail",
        ),
        ("The guide praises buses.\n\n**We chose to travel by train.**", "We chose to travel by train."),
        ("We take the train.\n\n**We will look at this again in May.**", "We take the train."),
        ("Trips go by rail.\n\nWe will look at this again in May.", "Trips go by rail."),
        ("Trips go by rail.\n\n**We will look at this again in May.**", "Trips go by rail."),
        ("Trips go by rail.\n\n**We will not travel at night.**", "Trips go by rail."),
        ("Travel is by rail.\n\n**We will travel light.**", "Travel is by rail. … We will travel light."),
        ("Trips go by rail.\n\n> **We will travel by air.**", "Trips go by rail."),
        ("Trips go by rail.\n\n**Never by air**", "Trips go by rail."),
    ],
)
def test_a_statement_in_bold_comes_before_the_reasons_above_it(body, sentence):
    assert decided(body) == sentence


def test_a_record_with_no_decision_section_may_have_it_in_bold_in_its_context():
    assert decided("How do we get there?\n\n**We will travel by rail**", heading="Context") == "We will travel by rail"
    assert decided("How do we get there?\n\nWe will need a plan.", heading="Context") is None


def test_a_table_is_one_without_its_outer_bars():
    table = "Trip | Way\n-----|----\nLong | Rail\n\nWe take the way that the table gives."
    assert decided(table) == "We take the way that the table gives."
    assert (
        decided("We add a flag `--way rail | bus`\nto the planner.")
        == "We add a flag `--way rail | bus` to the planner."
    )


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        (
            "We believe planes are safe.\n\nStill, we have decided to travel by rail.",
            "Still, we have decided to travel by rail.",
        ),
        ("There was a bus, but we missed it.\n\nSo we decided to travel by rail.", "So we decided to travel by rail."),
        ("Rail replaces air.\n\nWe decided to travel light.", "Rail replaces air."),
        ("We believe in rail. In 2019 we decided to travel by air.", "We believe in rail."),
        ("We believe in rail and will adopt it. We agreed to travel light.", "We believe in rail and will adopt it."),
        ("Trips go by rail. They are calm.\n\nWe decided against travel by air.", "Trips go by rail."),
        ("Trips go by rail. They are calm.\n\nWe decided to buy sandwiches.", "Trips go by rail."),
        ("We take the train.\n\nWe decided to travel light.", "We take the train."),
    ],
)
def test_a_conclusion_comes_before_the_opinions_that_lead_to_it(body, sentence):
    assert decided(body) == sentence


@pytest.mark.parametrize("template", ["template.md", "templates/template.md"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_prompt_of_the_logs_own_template_is_no_decision(log, template, newline):
    prompt = "The way of travel that\nwe have agreed on. Be brief."
    log.write({f"doc/adr/{template}": f"# TITLE\n\n## Decision\n{prompt}\n".replace("\n", newline)})
    log.replace("0001-*", "Use trains, from now on.", prompt)
    assert log.shown(1)["decision"] is None
    assert "agreed on" not in log.adr("brief").out
    assert log.shown(2)["decision"] == "Buy tickets online, from now on."


@pytest.mark.parametrize(
    ("heading", "expected"), [("Options", "We go with option 2. … 2. Go by rail"), ("Steps", "We go with option 2.")]
)
def test_an_option_may_be_headed_by_its_number_alone(heading, expected):
    text = f"# Travel\n\n## {heading}\n\n### 1. Fly\n\n### 2. Go by rail\n\n## Decision\n\nWe go with option 2.\n"
    assert deciding_sentence(Document("a.md", text)) == expected


@pytest.mark.parametrize("prompt", ["> Say what was agreed.", "- Say what was agreed.", "**Say what was agreed.**"])
def test_a_prompt_is_known_in_any_markup_and_a_copied_record_keeps_its_decision(log, prompt):
    log.write(
        {"doc/adr/template.md": f"# TITLE\n\n## Decision\n\n{prompt}\n", "doc/adr/0000-example.md": log.text("0002-*")}
    )
    log.replace("0001-*", "Use trains, from now on.", prompt)
    assert log.shown(1)["decision"] is None
    assert log.shown(2)["decision"] == "Buy tickets online, from now on."


def test_a_prompt_may_share_a_word_with_the_title(log):
    prompt = "Description of the decision that was made."
    log.write({"doc/adr/template.md": f"# TITLE\n\n## Decision\n\n{prompt}\n"}).record(3, "Record decisions")
    log.replace("0003-*", "Record decisions, from now on.", prompt)
    assert log.shown(3)["decision"] is None
