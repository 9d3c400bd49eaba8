"""Files as released versions stored them. These samples never change: later versions must still open them."""

import hashlib
import json

import pytest

from adrtui.flows.engine.session import Session
from adrtui.flows.new.flow import new
from adrtui.flows.new.resuming import Drafts
from adrtui.system.files import store
from adrtui.writing import drafts

JOURNAL = {
    "format": 1,
    "command": "5eed",
    "summary": "Write a note",
    "files": [
        {"path": "note.md", "before": "old\n", "after": "new\n", "mode": 420, "temporary": ".adr-1.tmp", "reverted": ""}
    ],
    "folders": [],
    "home": 1,
}
BASELINE = (
    '{"format": 1, "findings": [{"rule": "dangling-reference", "path": "doc/adr/0003-walk.md", "subject": '
    '"0009-x.md"}]}'
)
DRAFT = {"format": 1, "title": "Walk", "given": {}, "history": [["proposal", {"title": "Walk"}]], "typed": {}}


def test_journal_1(log):
    log.write({".git/adr/undo-000000001.json": json.dumps(JOURNAL), "note.md": "new\n"}).adr("undo")
    assert log.text("note.md") == "old\n"


def test_a_newer_or_damaged_journal_is_refused_and_kept(log):
    assert "newer adr" in log.write({".git/adr/undo-000000001.json": json.dumps(JOURNAL | {"format": 99})}).refuses(
        "undo"
    )
    assert "damaged" in log.write({".git/adr/undo-000000001.json": "{"}).refuses("undo")


def test_baseline_1(log):
    assert log.record(3, "Walk", more="[x](0009-x.md)\n").write({".adr-baseline.json": BASELINE}).findings() == []


def test_claim_1(log):
    log.commit().git("update-ref", "refs/adr/claims/doc-adr/7", "HEAD")
    assert log.adr("next").out == "0008\n"


def test_draft_1(log):
    repository = log.repository()
    store(f"{repository.settings.user_dirs.state_of(repository.root)}/draft.json", json.dumps(DRAFT).encode())
    assert drafts.load_draft(repository)["title"] == "Walk"


def test_draft_1_resumes_where_it_was_left(log):
    base = "# 3. Walk\n\nDate: 2026-03-02\n\n## Status\n\nProposed\n\n## Context\n\nTrains are late.\n\n## Decision\n\n"
    base += "We walk.\n\n## Consequences\n\n{What gets better, and what gets worse?}\n"
    edited = {"base": base, "text": f"{base}\nMy own words.\n"}
    proposal = {"title": "Walk", "summary": "We walk."}
    problem = {"problem": "Trains are late."}
    history = [
        ["proposal", proposal | {"stances": [], "tags": [], "deciders": [], "extras": []}],
        ["assumptions", problem | {"alternatives": [], "depends_on": [], "budget": "", "status": "Proposed"}],
        ["draft", edited],
    ]
    typed = {"proposal": proposal, "assumptions": problem, "draft": edited}
    draft = DRAFT | {"given": {"command": "new", "offline": True}, "history": history, "typed": typed}
    repository = log.repository()
    store(f"{repository.settings.user_dirs.state_of(repository.root)}/draft.json", json.dumps(draft).encode())

    session = Session(repository, new, {}, guided=True)
    session.resume(Drafts(repository).answer("draft.json"))
    assert session.current.key == "write"
    session.answer("yes")
    assert all(words in log.text("0003-walk.md") for words in ("Trains are late.", "We walk.", "My own words."))


@pytest.mark.posix
def test_trust_1(log, tmp_path):
    command = ["sh", "-ec", "true"]
    log.record(3, "Walk", more="\n## Confirmation\n\n```sh\ntrue\n```\n")
    assert "NOT ASSESSED" in log.adr("confirm", "3").out
    marker = hashlib.sha256(json.dumps([str(log.root), command]).encode()).hexdigest()
    store(str(tmp_path / "home/.local/state/adr/trust" / marker), b'{"format": 1}')
    assert "PASS" in log.adr("confirm", "3").out
