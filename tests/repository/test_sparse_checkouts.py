"""A sparse checkout reads as the whole one does, and nothing outside it is written."""

import pytest

CONFIRMATION = "\n## Confirmation\n\n```adr-check\nabsent Forbidden in src/**\n```\n"


@pytest.fixture
def project(log):
    log.record(3, "Walk", more=CONFIRMATION).write({"src/a.py": "Forbidden  # doc/adr/0002-buy-tickets-online.md\n"})
    log.adr("index")
    return log.commit()


def test_a_confirmation_sees_the_files_that_are_left_out(project):
    project.git("sparse-checkout", "set", "doc")
    assert "FAIL" in project.adr("confirm", "3", code=1).out
    assert project.rules() == ["confirmation"]


def test_renumber_names_what_it_cannot_rewrite(project):
    project.git("sparse-checkout", "set", "doc")
    assert "src/a.py names ADR-0002, but is outside the sparse checkout" in project.adr("renumber", "2", "--yes").err
    assert not (project.root / "src").exists()


def test_a_log_that_is_left_out_is_read_and_never_written(project):
    project.git("sparse-checkout", "set", "src")
    assert len(project.adr("list", "--json").json) == 3
    assert project.adr("next").out == "0004\n"
    for command in (["new", "Fly"], ["accept", "2", "--yes"], ["edit", "2", "--edit"]):
        assert "git sparse-checkout add" in project.refuses(*command)


def test_the_index_keeps_the_row_of_a_record_that_is_left_out(project):
    project.git("sparse-checkout", "set", "--no-cone", "/*", "!0002-*")
    assert project.changed_by("index") == []


def test_files_that_were_never_fetched_are_not_assessed(project):
    project.clone("other")
    project.git("-C", "../origin.git", "config", "uploadpack.allowFilter", "true")
    thin = project.clone("thin", "--filter=blob:none", "--sparse")
    thin.git("sparse-checkout", "set", "doc")
    assert thin.adr("confirm", "3", code=1).out.startswith("ADR-0003 NOT ASSESSED")
    assert "could not be judged: src/a.py is not in this partial clone" in thin.adr("check", code=1).out
    assert "NOT ASSESSED — 1 file that this partial clone" in thin.adr("renumber", "2", "--yes").err
