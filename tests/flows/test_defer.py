"""Putting a proposal off."""

import pytest

PROPOSALS = {
    "0003-x.md": "# 3. Fly\n\nDate: 2026-01-05\n\n## Status\n\nProposed\n\n## Context\n\nIt is far.\n",
    "0003-y.md": "\ufeff---\r\nstatus: proposed\r\n---\r\n# Fly\r\n\r\n## Context\r\n\r\nIt is far.\r\n",
    "0003-x.adoc": "= 3. Fly\n\nDate: 2026-01-05\n\n== Status\n\nProposed\n\n== Context\n\nIt is far.\n",
    "0003-x.rst": "3. Fly\n######\n\nStatus\n******\n\nProposed\n\nContext\n*******\n\nIt is far.\n",
}


def on_the_agenda(log):
    return [each["number"] for each in log.adr("triage", "--json").json]


@pytest.mark.parametrize("name", PROPOSALS)
def test_triage_passes_over_it_until_the_day(log, name, monkeypatch):
    before = log.write({f"doc/adr/{name}": PROPOSALS[name]}).tree()
    log.adr("defer", 3, "--until", "2w", "--reason", "After the strike.")
    assert log.shown("3")["status"] == "proposed"
    assert all(each in log.text(name) for each in ("2026-03-16", "After the strike."))
    assert on_the_agenda(log) == [2]
    monkeypatch.setenv("ADR_DATE", "2026-03-16")
    assert sorted(on_the_agenda(log)) == [2, 3]
    log.adr("undo")
    assert log.tree() == before


def test_another_day_takes_the_place_of_the_first(log):
    log.adr("defer", 2, "--until", "10d")
    log.adr("defer", 2, "--until", "2026-06-01")
    assert ("2026-03-12" in log.text("0002-*"), "2026-06-01" in log.text("0002-*")) == (False, True)


@pytest.mark.parametrize("arguments", [(1, "--until", "2w"), (2, "--until", "2020-01-01"), (2, "--until", "soon")])
def test_a_decided_record_or_a_bad_day_changes_nothing(log, arguments):
    before = log.tree()
    assert log.adr("defer", *arguments, code=None).code in (1, 2)
    assert log.tree() == before


@pytest.mark.parametrize("name", PROPOSALS)
def test_a_decision_ends_the_deferral(log, name):
    log.write({f"doc/adr/{name}": PROPOSALS[name]}).adr("reject", 3)
    expected = log.tree()
    log.adr("undo")
    log.adr("defer", 3, "--until", "2w")
    log.adr("reject", 3)
    assert log.tree() == expected


def test_the_day_goes_after_a_nested_list(log):
    fields = "* Status: proposed\n* Deciders:\n  * Ann\n  * Bob\n* Date: 2026-01-05\n* Informed:\n  * Cy\n"
    log.write({"doc/adr/0003-x.md": f"# Fly\n\n{fields}\n## Context\n\nFar.\n"}).adr("defer", 3, "--until", "2w")
    assert f"{fields}* Deferred until: 2026-03-16\n\n" in log.text("0003-*")


@pytest.mark.parametrize("label", ["DEFERRED UNTIL", "deferred until", "**Deferred Until**"])
def test_a_day_that_is_typed_by_hand_counts_in_any_letter_case(log, label):
    log.write({"doc/adr/0003-x.md": f"# Fly\n\n* Status: proposed\n* {label}: 2026-06-01\n"})
    assert on_the_agenda(log) == [2]
