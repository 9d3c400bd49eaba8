import pytest
from tours import TOURS, play, screen_text
from workspace import ROOT, Workspace

from adrtui.tui.app import Workbench

NAMES = {"madr": "orbit-shop", "game-studio": "lantern-keep", "asciidoc": "skill-kit", "": "new-project"}
SIZES = {"wide": (120, 36), "narrow": (80, 24)}


def commit_an_acceptance(workspace):
    """With fixed dates, the commits have the same ids in every run."""

    def commit(day, subject):
        workspace.git("add", "-A")
        with pytest.MonkeyPatch.context() as patch:
            for role in ("AUTHOR", "COMMITTER"):
                patch.setenv(f"GIT_{role}_DATE", f"{day}T12:00:00Z")
                patch.setenv(f"GIT_{role}_NAME", "Pricing team")
            workspace.git("commit", "-qm", subject)

    commit("2026-02-26", "Propose a cache for prices")
    workspace.replace("0011-*", "for ten minutes", "for five minutes")
    commit("2026-02-27", "Shorten the life of a cached price")
    workspace.adr("accept", 11, "--yes")
    commit("2026-03-02", "Accept the cache for prices")


def picture(snap_compare, tmp_path, name, size, theme="textual-dark"):
    tour = TOURS[name]
    root = tmp_path / NAMES[tour.style]
    workspace = Workspace.demo(root, tour.style) if tour.style else Workspace(root).init()
    if tour.has_commits:
        commit_an_acceptance(workspace)
    app = Workbench(workspace.repository())
    app.theme = theme

    async def run(pilot):
        await play(pilot, *tour.keys)
        assert tour.shows in screen_text(app)

    return snap_compare(app, terminal_size=SIZES[size], run_before=run)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", TOURS)
def test_tour(snap_compare, tmp_path, name, size):
    assert picture(snap_compare, tmp_path, name, size)


@pytest.mark.parametrize("name", ["browse", "write-approval", "assumptions"])
def test_light(snap_compare, tmp_path, name):
    assert picture(snap_compare, tmp_path, name, "wide", "textual-light")


@pytest.mark.parametrize("name", ["browse", "write-approval", "assumptions"])
def test_no_color(snap_compare, tmp_path, monkeypatch, name):
    monkeypatch.setenv("NO_COLOR", "1")
    assert picture(snap_compare, tmp_path, name, "narrow")


def test_the_published_screenshots_are_these_snapshots():
    published = sorted((ROOT / "screenshots").glob("*.svg"))
    assert len(published) > 10
    for each in published:
        snapshot = ROOT / f"tests/tui/__snapshots__/test_snapshots/test_tour[{each.stem}-wide].svg"
        assert each.read_text(encoding="utf-8") == snapshot.read_text(encoding="utf-8"), "run screenshots/update"
