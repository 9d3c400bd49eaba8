"""Files as released versions stored them. These samples never change: later versions must still open them."""

import json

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
