import json

import pytest
from workspace import nygard

INDEX = "| ADR | Status |\n|-|-|\n| [1](0001-use-trains.md) | {} |\n| [2](0002-buy-tickets-online.md) | proposed |\n"
MATRIX = "\n## Pugh Matrix\n\n| C | X | Y |\n|-|-|-|\n| Cost | +1 | ? |\n| Fit | −1 | 0 |\n| Sum | {} | ? |\n"
TYPED = "---\nrelations:\n- type: {}\n  target: {}\n---\n" + nygard(3, "Walk")
CONFLICT = "<<<<<<< HEAD\nAccepted\n=======\nRejected\n>>>>>>> theirs\n"


def third(text):
    return {"doc/adr/0003-walk.md": text}


FAULTS = [
    ("duplicate-number", {"doc/adr/002-walk.md": nygard(2, "Walk")}),
    ("heading-mismatch", third(nygard(9, "Walk"))),
    ("dangling-reference", third(nygard(3, "Walk", more="See [it](0009-gone.md).\n"))),
    ("dangling-reference", third(nygard(3, "Walk", more="As ADR-0009 says.\n"))),
    ("placeholder", third("[CONTENT_GOES_HERE]\n")),
    ("unreadable", third(nygard(3, "Café").encode("latin-1"))),
    ("unreadable", {"doc/adr/README.md": "é".encode("latin-1")}),
    ("missing-status", third(nygard(3, "Walk").replace("## Status\n\nAccepted\n\n", ""))),
    ("unknown-status", third(nygard(3, "Walk", "Parked"))),
    ("missing-section", third(nygard(3, "Walk", "Proposed").partition("## Consequences")[0])),
    ("index-status", {"doc/adr/README.md": INDEX.format("Rejected")}),
    ("index-missing-row", {"doc/adr/README.md": INDEX.format("Accepted"), **third(nygard(3, "Walk"))}),
    ("index-stale-row", {"doc/adr/README.md": INDEX.format("Accepted") + "| [9](0009-gone.md) | Accepted |\n"}),
    ("one-sided-supersession", third(nygard(3, "Walk", "Accepted\n\nSupersedes ADR-0001"))),
    (
        "one-sided-supersession",
        third(nygard(3, "Walk", "Proposed\n\nSupersedes ADR-0002"))
        | {"doc/adr/0004-run.md": nygard(4, "Run", "Superseded by ADR-0005"), "doc/adr/0005-hop.md": nygard(5, "Hop")},
    ),
    ("conflict-markers", third(nygard(3, "Walk", CONFLICT))),
    ("conflict-markers", {"doc/adr/README.md": INDEX.format("Accepted") + CONFLICT}),
    ("index-duplicate-row", {"doc/adr/README.md": INDEX.format("Accepted") + INDEX.format("Accepted").split("\n")[-2]}),
    ("link-mismatch", third(nygard(3, "Walk", more="See [ADR-0002](0001-use-trains.md).\n"))),
    ("dead-link", third(nygard(3, "Walk", more="See [the map](maps/north.md).\n"))),
    ("dead-link", {"doc/guide.md": "See [why](adr/0001-take-trains.md).\n"}),
    ("dead-link", {"doc/adr/README.md": "- [ADR-0001](../adr0001-use-trains.md)\n- [ADR-0002](../adr0002-b.md)\n"}),
    ("reissued", third(nygard(3, "use TRAINS"))),
    (
        "cycle",
        third(nygard(3, "Walk", "Proposed\n\nDepends on ADR-4"))
        | {"doc/adr/0004-run.md": nygard(4, "Run", "Proposed\n\nDepends on ADR-3")},
    ),
    ("dependency-not-accepted", third(nygard(3, "Walk", "Accepted\n\nDepends on ADR-0002"))),
    ("pugh-sum", third(nygard(3, "Walk", more=MATRIX.format(2)))),
    ("invalid-relation", third(TYPED.format("likes", "ADR-1"))),
    ("invalid-relation", third(TYPED.format("affects", "QS-9")) | {"docs/qs.md": "---\nid: QS-1-fast\n---\n"}),
    (
        "stance-conflict",
        {"docs/registry/architecture.yaml": "interfaces:\n- {contract: a, pattern: b}\n- {contract: a, pattern: c}\n"},
    ),
    (
        "budget-exceeded",
        {
            "docs/registry/architecture.yaml": (
                "performance_budgets:\n- total_frame_budget_ms: 4\n- {system: a, budget_ms: 5}\n"
            )
        },
    ),
    ("confirmation", third(nygard(3, "Walk", more="\n## Confirmation\n\n```adr-check\nexists shoes\n```\n"))),
]
HARMLESS = [
    {},
    third(nygard(3, "Walk").partition("## Consequences")[0]),
    third(nygard(3, "Walk", "Superseded by ADR-0001")),
    third(nygard(3, "Walk", more="As acme/buses ADR-0041 says. A future ADR-0009 will add bikes.\n")),
    third(nygard(3, "Walk", more=f"```\n{CONFLICT}```\n\n    [x](0009-x.md)\n\n``[x](0009-x.md)``\n")),
    {"doc/adr/0002-old-name.md": "Moved to [1](0001-use-trains.md).\n"},
    {"doc/adr/0002a-more.md": nygard(2, "More"), "doc/adr/db/ADR-DB-001-x.md": nygard(1, "X")},
    {"doc/adr/README.md": INDEX.format("✅ APPROVED")},
    {"doc/adr/0001-use-trains.de.md": nygard(1, "Züge")},
    {"doc/adr/billing/0001-walk.md": nygard(1, "Walk")},
    third(nygard(3, "Walk", "Proposed\n\nSupersedes ADR-0001")),
    third(nygard(3, "Walk", "Accepted\n\nSupersedes the night-time rule of ADR-0001")),
    third(nygard(3, "Walk", more="`ADR-0009`, [x](https://e.example/0009-x.md)\n\n```\n[x](0009-x.md)\n```\n")),
    third(nygard(3, "Walk", more=MATRIX.format(0))),
    third(TYPED.format("affects", "QS-9")),
]


@pytest.mark.parametrize(("rule", "files"), FAULTS)
def test_each_fault_is_found_alone(log, rule, files):
    assert log.write(files).rules() == [rule]


@pytest.mark.parametrize("files", HARMLESS)
def test_what_only_looks_like_a_fault_is_not_reported(log, files):
    assert log.write(files).findings() == []


def test_errors_fail_and_warnings_fail_only_when_strict_or_configured(log):
    log.write(third(nygard(3, "Walk", "Parked")))
    assert "doc/adr/0003-walk.md:7: warning unknown-status" in log.adr("check").out
    log.adr("check", "--strict", code=1)
    log.write({".adr.toml": '[check.severity]\nunknown-status = "error"\n'}).adr("check", code=1)


def test_a_rule_that_cannot_run_says_so(log):
    reasons = {
        each["rule"]
        for each in log.write(third(TYPED.format("affects", "QS-9"))).adr("check", "--json").json["not_assessed"]
    }
    assert {"number-taken", "index-status", "stance-conflict", "invalid-relation"} <= reasons


def test_proposals_on_the_default_branch(log):
    log.write({".adr.toml": '[check.severity]\nproposed-on-default-branch = "warning"\n'}).commit().record(
        3, "Walk", "Proposed"
    )
    assert [each["path"] for each in log.findings()] == ["doc/adr/0002-buy-tickets-online.md"]


def test_the_baseline_hides_old_findings_wherever_they_move(log):
    log.write(third(nygard(3, "Walk", more="[a](0008-a.md)\n"))).adr("check", "--update-baseline")
    log.write(third(nygard(3, "Walk", more="\n\n[b](0009-b.md) [a](0008-a.md)\n")))
    assert ["0009-b.md" in each["message"] for each in log.findings()] == [True]


def test_fix_repairs_what_is_unambiguous_as_one_undoable_plan(log):
    log.write(
        third(
            nygard(2, "Walk", "Accepted\n\nSupersedes ADR-0001", "[t](0007-buy-tickets-online.md) [u](0001-other.md)\n")
        )
    )
    before = log.write({"doc/adr/README.md": INDEX.format("Accepted")}).tree()
    log.adr("check", "--fix", code=1)
    assert ["0001-other.md" in each["message"] for each in log.findings()] == [True]
    log.adr("undo")
    assert log.tree() == before


def test_github_and_sarif(log):
    log.write({"doc/adr/0003-a,b c.md": nygard(9, "Walk")})
    assert log.adr("check", "--format", "github", code=1).out.startswith("::error file=doc/adr/0003-a%2Cb c.md,line=1,")
    sarif = json.loads(log.adr("check", "--format", "sarif", code=1).out)
    (result,) = sarif["runs"][0]["results"]
    assert (sarif["version"], result["ruleId"], result["level"]) == ("2.1.0", "heading-mismatch", "error")
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "doc/adr/0003-a%2Cb%20c.md"


@pytest.mark.posix
def test_confirmations(log):
    fences = '```adr-check\nabsent "by car" in src/**\npresent walk in src/*.py\n```\n\n```sh\ntouch ran\n```\n'
    log.write(third(nygard(3, "Walk", more=f"\n## Confirmation\n\n{fences}")))
    log.write({"src/go.py": "walk\n", "src/built.py": "by car\n", ".gitignore": "built.py\n"})
    assert log.findings() == []
    assert "NOT ASSESSED — `touch ran`" in log.refuses("confirm", "3", code=0)
    assert log.changed_by("confirm", "--trust") == ["ran"]
    assert "src/go.py:2" in log.write({"src/go.py": "walk\nby car\n"}).adr("check", code=1).out
    log.write(third(nygard(3, "Walk", more="\n## Confirmation\n\nWe look at the shoes.\n")))
    assert "NOT ASSESSED — its Confirmation is prose, not verifiable by command" in log.adr("confirm", "3").out


def test_a_repaired_link_gets_the_right_number_in_its_label(log):
    log.write(third(nygard(3, "Walk", more="[ADR-0007](0007-use-trains.md#why)\n"))).adr("check", "--fix")
    assert log.text("0003-*").endswith("[ADR-0001](0001-use-trains.md#why)\n")
