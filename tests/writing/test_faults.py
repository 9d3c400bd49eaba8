"""Every write step of every flow fails in turn, and the process dies at each."""

import errno
import os
import subprocess
from functools import partial
from itertools import count

import pytest
from workspace import ADR, Workspace, nygard

from adrtui.flows.accept import accept
from adrtui.flows.engine.session import Session
from adrtui.flows.new.flow import new

FLOWS = {
    "accept": ("madr", [], ["accept", "11", "--yes"]),
    "reject": ("madr", [["index"]], ["reject", "12", "--reason", "No."]),
    "deprecate": ("madr", [], ["deprecate", "5"]),
    "propose": ("madr", [], ["propose", "6"]),
    "supersede": ("madr", [], ["supersede", "5", "--by", "7"]),
    "link": ("madr", [], ["link", "5", "Amends", "3", "Amended by"]),
    "renumber": ("madr", [["index"]], ["renumber", "11", "--yes"]),
    "index": ("madr", [], ["index"]),
    "undo": ("madr", [["accept", "11", "--yes"]], ["undo"]),
    "baseline": ("game-studio", [], ["check", "--update-baseline"]),
    "new": (
        "game-studio",
        [],
        ["new", "Saves", "--stance", "api_decisions.saves=JSON", "--registry", "--review", "solo"],
    ),
    "retrofit": ("game-studio", [], ["retrofit", "6", "--status", "accepted", "--depends-on", "1", "--yes"]),
    "convert": ("nygard", [], ["convert", "1", "--yes"]),
    "scaffold": ("subsystem", [], ["new", "--title", "T", "--subsystems", "SS-01", "-s", "1"]),
    "risk": ("asciidoc", [], ["risk", "3", "Slow"]),
    "init": ("", [], ["init"]),
}


def without_events(workspace):
    return {path: data for path, data in workspace.tree().items() if not path.startswith(".factory/logs")}


def prepared(tmp_path, flow):
    """The workspace, its tree before and after the command, and the command."""
    style, setup, command = FLOWS[flow]
    spaces = [Workspace.demo(tmp_path / name, style) if style else Workspace(tmp_path / name).init() for name in "ab"]
    for workspace in spaces:
        for each in setup:
            workspace.adr(*each)
    spaces[1].adr(*command)
    return spaces[0], without_events(spaces[0]), without_events(spaces[1]), command


def sabotage(patch, step, fault):
    """Make the given one of the calls that change the disk go wrong. Returns the calls so far."""
    calls = []

    def wrapped(real, *arguments, **options):
        if ".cache" not in str(arguments[0]):
            calls.append(real)
            if len(calls) == step:
                fault()
        return real(*arguments, **options)

    for name in ("replace", "unlink", "fsync", "chmod", "mkdir"):
        patch.setattr(os, name, partial(wrapped, getattr(os, name)))
    return calls


@pytest.mark.parametrize("flow", FLOWS)
def test_a_failed_step_leaves_the_change_wholly_there_or_wholly_gone(tmp_path, monkeypatch, flow):
    workspace, before, after, command = prepared(tmp_path, flow)
    failures = 0
    for step in count(1):

        def fail(code=(errno.ENOSPC, errno.EACCES)[step % 2]):
            raise OSError(code, os.strerror(code))

        with monkeypatch.context() as patch:
            calls = sabotage(patch, step, fail)
            ran = workspace.adr(*command, code=None)
        assert without_events(workspace) == (before if ran.code else after), ran.said
        if len(calls) < step:
            break
        if ran.code:
            failures += 1
            assert "failed" in ran.err
        else:
            workspace.adr(*(FLOWS[flow][1][-1] if flow == "undo" else ["undo"]))
    assert failures > 2


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("flow", FLOWS)
def test_a_kill_at_any_step_is_rolled_back_by_the_next_writer(tmp_path, monkeypatch, flow):
    workspace, before, after, command = prepared(tmp_path, flow)
    for step in count(1):
        if not (child := os.fork()):
            sabotage(monkeypatch, step, partial(os._exit, 9))
            os._exit(workspace.adr(*command, code=None).code)
        killed = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
        half_done = without_events(workspace) not in (before, after)
        assert not half_done or "interrupted" in workspace.adr("list", code=None).err
        assert "rolled back" in workspace.adr("propose", "999", code=1).err or not half_done
        assert without_events(workspace) in (before, after)
        if not killed or without_events(workspace) == after:
            break
    assert step > 3


def test_a_read_only_file_is_found_before_anything_is_written(shop, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: "story-003" not in path)
    said = shop.refuses("accept", "11", "--yes")
    assert "story-003-regional-prices.md" in said
    assert "failed, nothing was written" in said


def test_a_file_edited_after_the_preview_is_never_overwritten(log):
    session = Session(log.repository(), partial(accept, "2"), {}, guided=True)
    session.start()
    log.replace("0002-*", "We travel a lot.", "We travel less now.")
    session.answer("yes")
    assert "changed after the preview" in str(session.notes[-1].text)
    assert log.shown(2)["status"] == "proposed"
    session.answer("yes")
    assert "Accepted\n\n## Context\n\nWe travel less now." in log.text("0002-*")


def test_a_draft_survives_losing_its_number(log):
    given = {"title": "Walk", "offline": True}
    session = Session(log.repository(), new, given, guided=True)
    session.start()
    session.answer({})
    session.answer({})
    session.answer({"base": session.current.base, "text": session.current.base + "\nMy words.\n"})
    log.record(3, "Cycle")
    session.answer("yes")
    assert "Number 3 was taken" in str(session.notes[-1].text)
    session.answer("yes")
    assert log.text("0004-walk.md").startswith("# 4. Walk")
    assert "My words." in log.text("0004-walk.md")


def test_writers_at_once_never_share_a_number(log):
    log.adr("index")
    writers = [
        subprocess.Popen([*ADR, "new", "-q", f"Idea {at}"], cwd=log.root, stdin=subprocess.DEVNULL) for at in range(6)
    ]
    assert [each.wait() for each in writers] == [0] * 6
    assert [each["number"] for each in log.adr("list", "--json").json] == list(range(1, 9))
    log.adr("index", "--check")


def test_undo_goes_back_step_by_step_and_refuses_a_changed_file(log):
    start = log.tree()
    log.adr("new", "Walk")
    log.adr("accept", "2", "--yes")
    log.replace("0002-*", "lot", "bit")
    assert "0002-buy-tickets-online.md has changed since" in log.refuses("undo")
    log.replace("0002-*", "bit", "lot")
    log.adr("undo")
    log.adr("undo")
    assert log.tree() == start
    assert "nothing to undo" in log.refuses("undo")


@pytest.mark.posix
def test_a_write_keeps_the_mode_and_follows_a_symlink_inside(log):
    log.write({"kept/walk.md": nygard(3, "Walk", "Proposed")}).path("walk.md").chmod(0o640)
    (log.root / "doc/adr/0003-walk.md").symlink_to("../../kept/walk.md")
    log.adr("accept", "3", "--yes")
    assert log.path("0003-*").is_symlink()
    assert "Accepted" in log.text("walk.md")
    assert log.path("walk.md").stat().st_mode & 0o777 == 0o640
