"""A write never replaces what it has not seen, and undo takes back one command and drops none."""

import os

import pytest
from workspace import Workspace

from adrtui.writing import journal


@pytest.mark.posix
def test_an_edit_that_is_saved_during_a_claim_survives_and_costs_no_number(log):
    log.adr("index")
    log.clone("other")
    index = log.path("README.md")
    Workspace(log.root.parent / "origin.git").script("hooks/pre-receive", f'printf "\\nMy edit.\\n" >> "{index}"')
    assert log.adr("new", "Walk", "--claim").out == "doc/adr/0003-walk.md\n"
    assert "My edit." in index.read_text(encoding="utf-8")
    assert "0003-walk.md" in index.read_text(encoding="utf-8")
    assert log.git("ls-remote", "origin", "refs/adr/*").count("claims") == 1


def test_an_edit_that_is_saved_between_two_files_of_a_write_survives(log, monkeypatch):
    log.adr("index")
    index, replace = log.path("README.md"), os.replace

    def saving_meanwhile(source, target):
        replace(source, target)
        if target.endswith("0003-walk.md") and "My edit." not in index.read_text(encoding="utf-8"):
            index.write_text(f"{index.read_text(encoding='utf-8')}\nMy edit.\n")

    monkeypatch.setattr(os, "replace", saving_meanwhile)
    log.adr("new", "Walk")
    assert "My edit." in index.read_text(encoding="utf-8")
    assert log.findings("doc/adr/README.md") == []


def test_undo_on_another_branch_keeps_the_step(log):
    log.commit().git("checkout", "-qb", "side")
    log.adr("accept", "2", "--yes")
    log.commit().git("checkout", "-q", "main")
    assert "--forget" in log.refuses("undo")
    log.git("checkout", "-q", "side")
    log.adr("undo")
    assert log.shown("2")["status"] == "proposed"


@pytest.mark.parametrize("dry_run", [False, True])
def test_undo_after_a_kill_takes_back_only_the_killed_write(log, dry_run):
    log.adr("accept", "2", "--yes")
    accepted = log.tree()
    log.adr("new", "Walk")
    max((log.root / ".git/adr").glob("undo-*")).rename(log.root / ".git/adr/pending.json")
    if dry_run:
        assert [each["path"] for each in log.adr("undo", "--dry-run", "--json").json["changes"]] == [
            "doc/adr/0003-walk.md"
        ]
    log.adr("undo")
    assert log.tree() == accepted
    log.adr("undo")
    assert log.shown("2")["status"] == "proposed"


def test_a_command_that_writes_twice_is_undone_and_forgotten_as_one(log, monkeypatch):
    monkeypatch.setattr(journal, "KEPT", 1)
    log.adr("index")
    before = log.record(3, "Walk", status="Unheard-of").tree()
    assert log.changed_by("check", "--fix", "--update-baseline") == [".adr-baseline.json", "README.md"]
    log.adr("reject", "2")
    log.adr("undo")
    log.adr("undo")
    assert log.tree() == before


@pytest.mark.parametrize("damage", ["", '{"format": 1}', "[" * 100_000], ids=["empty", "incomplete", "deep"])
@pytest.mark.parametrize("name", ["pending.json", "undo-000000001.json"])
def test_a_damaged_journal_is_named(log, name, damage):
    assert f"{name} is damaged" in log.write({f".git/adr/{name}": damage}).refuses("undo")
