"""A settled decision is superseded, and never rewritten."""

import pytest
from workspace import nygard

DECISION = "We will take the night train on 3 routes. It is booked in `src/book.py`, as ADR-0001 says.\n\n"
DECISION += "- Bring a towel.\n\nSee the timetable.\n\n> Its route is replaced by ADR-0002. That one goes by Ghent."


@pytest.fixture
def side(log):
    log.record(3, "Sleep").record(4, "Fly", "Rejected").record(5, "Sail", "Proposed")
    log.replace("0003-*", "Sleep, from now on.", DECISION)
    log.commit().git("checkout", "-qb", "side")
    return log


def raised(workspace):
    return [each["message"] for each in workspace.findings("--against", "main") if each["rule"] == "rewritten"]


def said(workspace):
    return workspace.adr("check", "--against", "main", code=None).said


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("will take", "will never take", "{+never+}"),
        ("night", "day", "[-night-]{+day+}"),
        ("3 routes", "4 routes", "[-3-]{+4+}"),
        ("routes.", "routes (except in May).", "except in May"),
        ("routes.", "routes, or a plane.", "or a plane"),
        ("booked", "unbooked", "{+unbooked+}"),
        ("\n\n- Bring a towel.", "", "[-Bring a towel.-]"),
        ("Bring a towel.", "~~Bring a towel.~~", "[-Bring a towel.-]"),
        ("- Bring a towel.", "<!-- Bring a towel. -->", "[-Bring a towel.-]"),
        ("- Bring a towel.", "## Rejected alternatives\n\nBring a towel.", "[-Bring a towel.-]"),
        ("We will take", "We fly from now on.\n\nWe will take", "{+We fly from now on.+}"),
    ],
)
def test_changed_words_are_shown(side, old, new, shown):
    side.replace("0003-*", old, new)
    (message,) = raised(side)
    assert shown in message
    assert "--supersedes ADR-0003" in message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Accepted", "Deprecated"),
        ("night train", "**night**\n[train](https://example.com)"),
        ("night", "nihgt"),
        ("booked in", "booked at"),
        ("is booked", "is booked (renamed to `book()` since)"),
        ("\n\nSee the timetable.", ""),
        ("ADR-0001", "ADR NN"),
        ("goes by Ghent", "goes by Lille"),
        ("will take the", "take a"),
        ("routes. It", "routes.\n\n* It"),
        ("routes. It", "routes; it"),
        ("src/book.py", "lib/booking/main.py"),
        ("ADR-0001", "[ADR-0002](0002-buy-tickets-online.md)"),
        ("routes.", "routes (see ADR-0002)."),
        ("towel.", "towel.\n\nThe trains now have towels."),
        ("We will take", "> Partly replaced by ADR-0002.\n\nWe will take"),
        ("## Decision", "## Decision Outcome"),
        ("Some trips take longer.", "No trip takes longer."),
        ("\n", "\r\n"),
    ],
)
def test_what_changes_no_decision(side, old, new):
    side.replace("0003-*", old, new)
    assert raised(side) == []


def raised_by(log, old, new):
    log.replace("0001-*", "Use trains, from now on.", old)
    log.commit().replace("0001-*", old, new)
    return raised(log)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("### Use trains\n\nThey are quick.", "### Use planes\n\nThey are quick."),
        ("We wait for 1.5 hours.", "We wait for 15 hours."),
        ("We write it in C++.", "We write it in C#."),
        ("A trip may cost $500.", "A trip may cost €500."),
        ("We serve it with example.com/one/router.", "We serve it with example.com/two/mux."),
        ("We draw it with React/Next.js now.", "We draw it with Vue/Nuxt.js now."),
        ("We run on Linux/macOS/Windows today.", "We run on Android/iOS/Tizen today."),
        ("We build it on NestJS.", "We build it on NextJS."),
        ("Each name ends in `-tenant`.", "Each name ends in `-tenants`."),
        ("| Way | Allowed |\n|-|-|\n| Train | ✅ |", "| Way | Allowed |\n|-|-|\n| Train | ❌ |"),
        ("Allowed:\n\n- Trains\n\nForbidden:\n\n- Planes", "Allowed:\n\n- Planes\n\nForbidden:\n\n- Trains"),
        ("We take trains (until 2027-01-01).", "We take trains (until 2030-01-01)."),
        ("We take trains.", "Since 2024 we fly.\n\nWe take trains."),
        ("We take trains.", "We take trains. This no longer applies, and we fly."),
        ("We take trains.", "We take trains.\n\nWe fly instead."),
        ("Children can ride.", "Children can't ride."),
    ],
)
def test_a_small_edit_that_changes_the_decision(log, old, new):
    assert len(raised_by(log, old, new)) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("We wil take teh train.", "We will take the train."),
        ("We want too join a qeue.", "We want to join a queue."),
        ("We don’t fly & can't sail.", "We do not fly and cannot sail."),
        ("We keep records as discribed.", "We keep records (ADRs) as described."),
        ("We book it on Github.", "We book it on GitHub."),
        ("We no longer take the tarin.", "We no longer take the train."),
        ("We take trains.", "> [!NOTE]\n> The station moved.\n\nWe take trains."),
        ("We take trains.", "We take trains ([docs](https://example.com)) [[1]](https://example.com)."),
        ("We take trains.", "We take trains.\n\nUpdate: the night train no longer runs."),
        ("The list is at https://example.com/x.", "The list is at [our wiki](https://example.com/x)."),
        ("**Long trips**\n\nWe take trains.", "### Long trips\n\nWe take trains."),
        ("### Trips\n\nWe take trains.", "### Long journeys\n\nWe take trains."),
        ("Allowed:\n\n- Trains\n- Bikes", "Allowed:\n\n- Bikes\n- Trains"),
    ],
)
def test_a_small_edit_that_does_not(log, old, new):
    assert raised_by(log, old, new) == []


def test_the_same_words_under_an_unknown_heading_are_not_judged(side):
    side.replace("0003-*", "## Decision", "## Our way")
    assert raised(side) == []
    assert "ADR-0003: its words are still there" in said(side)


def test_one_replacement_in_many_records_is_one_finding(side):
    for name in ("0001-*", "0004-*"):
        side.replace(name, "from now on", "from June on")
    (message,) = raised(side)
    assert "The same replacement is made in ADR-0004." in message


def test_adrs_own_writes_pass(side):
    side.adr("renumber", 3, "--yes", "--offline")
    side.adr("convert", 6, "--yes")
    side.adr("looked-at", 6)
    side.adr("supersede", 1, "--by", 6)
    side.adr("propose", 4)
    side.adr("accept", 5, "--yes")
    side.commit().git("mv", "doc/adr", "doc/decisions")
    assert raised(side) == []
    side.replace("0006-*", "night", "day")
    assert len(raised(side)) == 1


def test_a_proposal_may_be_changed_or_withdrawn(side):
    side.replace("0005-*", "Sail, from", "Row, from")
    assert raised(side) == []
    side.path("0005-*").unlink()
    assert raised(side) == []


def test_reopening_does_not_unsettle_it_within_the_change(side):
    side.replace("0003-*", "Accepted", "Proposed")
    side.commit().replace("0003-*", "night", "day")
    assert len(raised(side.commit())) == 1


def test_a_deletion(side):
    side.path("0003-*").unlink()
    side.record(6, "Walk")
    assert "Sleep was Accepted, and this change deletes it" in raised(side)[0]
    side.adr("check", "--against", "main", "--strict", code=1)


@pytest.mark.parametrize("route", ["by hand", "through propose", "under a new number"])
def test_a_rejected_record_comes_back(side, route):
    if route == "through propose":
        side.adr("propose", 4)
        side.commit().adr("accept", 4, "--yes")
    else:
        side.path("0004-*").unlink()
        side.record(4 if route == "by hand" else 8, "Fly")
    (message,) = raised(side.commit())
    assert "was Rejected, and this change makes it Accepted" in message


def test_what_the_other_branch_did_since_is_not_this_change(side):
    side.git("checkout", "-q", "main")
    side.replace("0003-*", "night", "day")
    side.record(6, "Walk").commit().git("checkout", "-q", "side")
    assert raised(side) == []


def test_a_trailer_waives_the_records_of_its_commit(side):
    side.replace("0003-*", "night", "day")
    side.git("commit", "-qam", "Mend\n\nadr-correction: the minutes say day")
    side.replace("0001-*", "trains, from", "planes, from")
    assert [each[:8] for each in raised(side.commit())] == ["ADR-0001"]
    assert "the minutes say day" in said(side)
    side.git("commit", "-q", "--allow-empty", "-m", "Explain\n\nADR-Correction:")
    side.git("commit", "-q", "--allow-empty", "-m", "Explain\n\nADR-Correction: ADR-0002 had a slip")
    assert len(raised(side)) == 1
    side.git("commit", "-q", "--allow-empty", "-m", "Explain\n\nADR-Correction: a slip")
    assert raised(side) == []


def test_a_section_of_one_file(repo):
    text = "# Log\n\n" + "".join(
        nygard(at, each).replace("## ", "### ").replace("# ", "## ADR-", 1) + "\n"
        for at, each in ((1, "Walk"), (2, "Run"))
    )
    repo.write({"DECISIONS.md": text}).commit().replace("DECISIONS.md", "Run, from", "Never run, from")
    (finding,) = (each for each in repo.findings("--against", "main") if each["rule"] == "rewritten")
    assert repo.text("DECISIONS.md").splitlines()[finding["line"] - 1] == "Never run, from now on."


def test_what_cannot_be_judged_is_said(log):
    log.write({"doc/adr/0003-x.md": "# 3. X\n\n## Decision\n\nWe walk there.\n"}).commit()
    log.replace("0003-*", "walk", "drive")
    assert "NOT ASSESSED rewritten: ADR-0003: it states no status" in said(log)
    assert len(raised(log.write({".adr.toml": 'default_status = "accepted"'}))) == 1
    log.git("checkout", "-qb", "side")
    log.commit().write({"x": "x"})
    thin = log.clone("thin", "--depth=1", "--no-single-branch")
    assert "This clone is shallow" in thin.adr("check", "--against", "origin/main", "--offline", code=None).err


def test_a_trailer_covers_no_more_than_its_author_meant(side):
    side.replace("0003-*", "night", "day")
    side.commit().write({"README.md": "Hello"}).git("add", "-A")
    side.git("commit", "-qm", "Mend\n\nADR-Correction: a slip in the readme")
    side.git("commit", "-q", "--allow-empty", "-m", "Explain\n\nADR-Correction: 1 had a slip")
    assert len(raised(side)) == 1
    side.git("commit", "-q", "--allow-empty", "-m", "Explain\n\nADR-Correction: 3 had a slip")
    side.git("config", "i18n.logOutputEncoding", "UTF-16")
    assert raised(side) == []
    side.replace("0003-*", "3 routes", "4 routes")
    (message,) = raised(side.commit())
    assert ("{+4+}" in message, "{+day+}" in message) == (True, False)


def test_a_log_that_moves_and_renames_its_files(side):
    side.replace("0003-*", "night", "day")
    (side.root / "docs/adr").mkdir(parents=True)
    for each in sorted((side.root / "doc/adr").iterdir()):
        side.git("mv", each, f"docs/adr/ADR-{each.name}")
    (message,) = raised(side.commit())
    assert "[-night-]{+day+}" in message


def test_a_merge_under_way_is_not_blamed_for_what_it_brings(side):
    side.record(6, "Walk").commit().git("checkout", "-q", "main")
    side.replace("0003-*", "night", "day")
    side.commit().git("checkout", "-q", "side")
    side.git("merge", "-q", "--no-commit", "main")
    assert raised(side) == []
