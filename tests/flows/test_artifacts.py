"""Records among other artifacts, in a project that holds them all to a schema."""

import pytest
import yaml

RISKS = "src/docs/arc42/11-risks-and-technical-debt"
LOG = "src/docs/arc42/09-architecture-decisions"


def artifact(name, more=""):
    return f"---\nid: {name}\n{more}---\n== {name}\n"


def front_matter(workspace, pattern):
    return yaml.safe_load(workspace.text(pattern).split("---\n")[1])


def test_an_id_means_the_artifact_nearest_the_log(kit):
    kit.write({"a-sample/r-001.adoc": artifact("R-001"), "z-sample/r-001-flood.adoc": artifact("R-001-flood")})
    kit.write({f"{RISKS}/r-001-drift.adoc": artifact("R-001-drift")}).adr("link", "3", "mitigates", "R-001")
    assert front_matter(kit, "adr-003-*")["relations"][-1]["target"] == "R-001-drift"


def test_an_id_that_fits_two_artifacts_is_refused_with_both(kit):
    kit.write({f"{RISKS}/{name.lower()}.adoc": artifact(name) for name in ("R-001-drift", "R-001-rot")})
    said = kit.refuses("link", "3", "mitigates", "R-001")
    assert all(each in said for each in ("R-001-drift (", "r-001-drift.adoc", "R-001-rot (", "r-001-rot.adoc"))
    kit.adr("link", "3", "mitigates", "R-001-rot")
    assert front_matter(kit, "adr-003-*")["relations"][-1]["target"] == "R-001-rot"


def test_a_supersession_keeps_to_the_schema(kit):
    kit.adr("supersede", "1", "--by", "2")
    relation = front_matter(kit, "adr-002-*")["relations"][-1]
    assert relation.items() >= {"type": "supersedes", "target": "ADR-001-skills-name-no-engine"}.items()
    assert relation["status"] == "accepted"
    assert front_matter(kit, "adr-001-*")["status"] == "superseded"
    assert (kit.shown(1)["superseded_by"], kit.findings()) == (["ADR-002"], [])


@pytest.mark.parametrize(
    ("record", "sibling", "added"),
    [
        ("accepted", "    status: accepted\n", {"status": "accepted"}),
        ("proposed", "    status: proposed\n", {"status": "proposed"}),
        ("accepted", "", {}),
    ],
)
def test_a_typed_relation_has_a_status_where_its_siblings_do(log, record, sibling, added):
    relations = f"relations:\n  - type: refines\n    target: ADR-0001\n{sibling}"
    log.write({"doc/adr/0003-walk.md": f"---\nstatus: {record}\n{relations}---\n# Walk\n"})
    log.adr("link", "3", "affects", "2")
    assert front_matter(log, "0003-*")["relations"][-1] == {"type": "affects", "target": "ADR-0002", **added}


def test_a_risk_uses_the_template_of_the_project_and_is_rated_in_its_table(kit):
    table = "|===\n| Aspect | Rating\n\n| Likelihood | {}\n| Impact | {}\n| Priority | {}\n|===\n"
    template = "---\nid: RISK-000-name\nstatus: proposed\n---\n[[risk-000-name]]\n== RISK-000: Name\n\n=== Rating\n\n"
    kit.write({"templates/risk.adoc": template + table.format(*["Low, Medium or High"] * 3)})
    kit.adr("risk", "3", "Late builds", "--likelihood", "low", "--impact", "high", "--priority", "medium")
    assert kit.text("r-001-*") == (
        "---\nid: R-001-late-builds\nstatus: proposed\n---\n[[r-001-late-builds]]\n== R-001: Late builds\n\n"
        f"=== Rating\n\n{table.format('Low', 'High', 'Medium')}"
    )


def test_a_chapter_that_lists_the_other_records_is_named(kit):
    chapter = "== Decisions\n\n" + "".join(
        f"include::09-architecture-decisions/{each.name}[]\n" for each in sorted((kit.root / LOG).iterdir())
    )
    said = kit.write({"src/docs/arc42/doc-09000-decisions.adoc": chapter}).adr("new", "Cut skills").err
    assert all(each in said for each in ("doc-09000-decisions.adoc was not updated", "Add ADR-004"))
    assert kit.text("doc-09000-*") == chapter


@pytest.mark.parametrize(("listed", "named"), [(("r-001-drift", "r-002-rot"), True), (("r-001-drift",), False)])
def test_a_chapter_is_named_if_it_lists_all_the_other_risks(kit, listed, named):
    kit.write({f"{RISKS}/{name.lower()}.adoc": artifact(name) for name in ("R-001-drift", "R-002-rot")})
    chapter = "== Risks\n\n" + "".join(f"* <<{each}>>\n" for each in listed)
    said = kit.write({"src/docs/arc42/doc-11000-risks.adoc": chapter}).adr("risk", "3", "Late builds").err
    assert ("doc-11000-risks.adoc was not updated: it lists the other risks too. Add R-003 to it." in said) is named
    assert kit.text("doc-11000-*") == chapter


def test_a_rationale_that_calls_the_record_proposed_is_stale_after_its_accept(kit):
    relations = (
        "relations:\n  - type: documents\n    target: ADR-003-validate-skills-before-release\n"
        "    rationale: The overview leads to this proposed record.\n"
    )
    page = artifact("DOC-09000-overview", relations)
    kit.write({"src/docs/arc42/overview.adoc": page})
    assert "stale-statement" not in kit.rules(command="review")
    assert "overview.adoc:6  The overview leads to this proposed record." in kit.adr("accept", "3", "--yes").err
    assert kit.text("overview.adoc") == page
