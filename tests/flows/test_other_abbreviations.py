"""Logs whose files say DR, DEC or RFC where others say ADR."""

import json

import pytest


def page(name, title, status="Accepted"):
    return (
        f"# {name}: {title}\n\n## Status\n\n{status}\n\n## Context\n\nIt is far.\n\n## Decision\n\nWe will go there.\n"
    )


@pytest.fixture
def two_logs(repo):
    for number, title in enumerate(("Trains", "Buses", "Trams"), 1):
        repo.write({f"ADR/ADR00{number}-{title.lower()}.md": page(f"ADR00{number}", title)})
    for number, title in enumerate(("Fees", "Refunds"), 1):
        repo.write({f"decision-records/DR00{number}-{title.lower()}.md": page(f"DR00{number}", title)})
    return repo.commit()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("DR007", "DR007"),
        ("dec-007", "DEC-007"),
        ("rfc_007", "RFC_007"),
        ("AD 007", "AD-007"),
        ("decision-007", "ADR-007"),
    ],
)
def test_the_id_keeps_the_abbreviation_and_adr_still_names_the_record(repo, name, expected):
    repo.write({f"doc/adr/{name}-walk.md": page(name, "Walk")})
    assert [repo.shown(each)["id"] for each in (expected, "ADR-007", "7")] == [expected] * 3


def test_a_reversal_names_no_record_of_the_other_log(two_logs):
    assert two_logs.adr("next", "--json", "--dir", "decision-records").json["id"] == "DR003"
    said = two_logs.adr("new", "Charge", "--supersedes", "DR001", "--dir", "decision-records").said
    assert "adr accept DR003" in said
    two_logs.adr("accept", "DR003", "--yes")
    assert "Superseded by [DR003](DR003-charge.md)" in two_logs.text("DR001-*")
    assert two_logs.git("status", "--porcelain", "ADR") == ""


def test_code_and_renumbering_know_the_abbreviation(repo):
    repo.write({"doc/adr/DR002-run.md": page("DR002", "Run"), "pay.py": "# See DR002.\n# See ADR-002.\n"}).commit()
    (decision,) = repo.adr("for", "pay.py", "--json").json["files"][0]["decisions"]
    assert (decision["id"], "lines 1, 2" in repo.adr("for", "pay.py").said) == ("DR002", True)
    repo.adr("renumber", "DR002", "--to", 9, "--yes")
    assert repo.text("pay.py") == "# See DR009.\n# See ADR-009.\n"


def test_a_baseline_that_calls_the_record_adr_still_excuses_its_finding(repo):
    repo.write({"doc/adr/DR001-walk.md": page("DR001", "Walk", "Deprecated"), "pay.py": "# See ADR-001.\n"}).commit()
    assert "stale-citation" in repo.adr("check", "--code").said
    finding = {"rule": "stale-citation", "path": "pay.py", "subject": "ADR-001"}
    repo.write({".adr-baseline.json": json.dumps({"format": 1, "findings": [finding]})})
    assert "1 more in the baseline" in repo.adr("check", "--code").said


def test_a_template_with_the_whole_name_of_a_record_is_no_record(two_logs):
    two_logs.write({"ADR/ADRXXX-architecture-decision-record-template.md": page("ADRxxx", "Title")})
    assert len(two_logs.adr("list", "--json").json) == 5


@pytest.mark.parametrize(
    ("name", "other"), [("DEC-012", "Shipped Dec 12, 2024, or DEC 12."), ("rfc-012", "IETF RFC 12")]
)
def test_renumbering_leaves_a_date_and_an_outside_rfc_alone(repo, name, other):
    repo.write({f"doc/adr/{name}-run.md": page(name, "Run"), "NEWS.md": other}).commit()
    repo.adr("renumber", 12, "--to", 14, "--yes")
    assert repo.text("NEWS.md") == other


@pytest.mark.parametrize(("reason", "is_waived"), [("add 2 missing commas", False), ("ADD-002 had a slip", True)])
def test_a_trailer_names_a_record_only_by_its_id(repo, reason, is_waived):
    repo.write({f"doc/adr/ADD-00{n}-x{n}.md": page(f"ADD-00{n}", f"Rule {n}") for n in (1, 2)}).commit()
    repo.git("branch", "base")
    repo.replace("ADD-002*", "We will go there.", "We will never leave the house.")
    repo.commit().replace("ADD-001*", "It is far.", "It is far, too far.")
    repo.git("commit", "-qam", f"Mend\n\nADR-Correction: {reason}")
    assert ("warning rewritten" not in repo.adr("check", "--against", "base").said) == is_waived


@pytest.mark.parametrize("label", ["ADR-001", "DR-001"])
def test_a_missing_dependency_blocks(repo, label):
    repo.write({"doc/adr/DR-002-run.md": page("DR-002", "Run", f"Proposed\n\nDepends on [{label}](DR-001-walk.md)")})
    assert "does not exist" in repo.refuses("accept", 2, "--yes")


def test_front_matter_can_name_a_record_with_another_abbreviation(repo):
    for name in ("ADR-001-walk", "DR-003-fees"):
        repo.write({f"doc/adr/{name}.md": f"---\nstatus: accepted\n---\n\n# {name[-4:]}\n\n## Decision\n\nGo.\n"})
    repo.adr("supersede", 1, "--by", 3, "--yes")
    assert repo.shown("1")["superseded_by"] == ["DR-003"]


def test_code_that_cites_an_adr_that_is_missing_is_still_reported(two_logs):
    assert "dangling-citation" in two_logs.write({"pay.py": "# See ADR-099.\n"}).adr("check", "--code").said


def test_the_title_of_the_record_that_keeps_a_shared_number_is_no_citation(repo):
    repo.write({f"doc/adr/ADR025-{name}.md": page("ADR025", name) for name in ("walk", "run")})
    said = repo.write({"NOTES.md": "See ADR025.\n"}).commit().adr("renumber", "doc/adr/ADR025-run.md", "--yes").said
    assert ("NOTES.md:1 cites" in said, "walk.md:1 cites" in said) == (True, False)
