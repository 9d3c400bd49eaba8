"""What differs on Windows and macOS. Where a difference cannot be had here, it is played."""

import ntpath
import os
import subprocess
import threading

import pytest
from workspace import ADR

from adrtui.model.errors import ProgramFailed
from adrtui.system import editor, files
from adrtui.system.trees import work


def test_a_folder_keeps_its_findings(log):
    assert log.record(2, "Twin").rules(os.path.join("doc", "adr")) == ["duplicate-number"]


def test_redirected_output_is_utf8_with_plain_line_ends(log):
    log.adr("new", "Café 日本")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*ADR, "generate", "toc"], cwd=log.root, env=environment, capture_output=True, check=True)
    assert done.stdout.endswith("* [3. Café 日本](0003-café-日本.md)\n".encode())


def test_a_link_in_the_wrong_case_is_dead_on_a_volume_that_ignores_case(log, monkeypatch):
    exists = os.path.exists
    monkeypatch.setattr(os.path, "exists", lambda path: exists(str(path).replace("USE-TRAINS", "use-trains")))
    assert log.record(3, "Walk", more="See [it](0001-USE-TRAINS.md).\n").rules() == ["dangling-reference"]


def test_a_change_that_keeps_size_and_time_is_seen_without_a_time_of_change(log, monkeypatch):
    monkeypatch.setattr(work, "_HAS_A_TIME_OF_CHANGE", False)
    path = log.path("0002-*")
    os.utime(path, (1_700_000_000, 1_700_000_000))
    assert log.shown("2")["status"] == "proposed"
    log.replace("0002-*", "Proposed", "Accepted")
    os.utime(path, (1_700_000_000, 1_700_000_000))
    assert log.shown("2")["status"] == "accepted"


def test_a_path_on_another_drive_is_given_whole(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(files, "os", type("Windows", (), {"path": ntpath, "sep": "\\"}))
        assert files.slashed_relative(r"D:\logs\a.md", r"C:\work") == "D:/logs/a.md"
        assert files.slashed_relative(r"c:\work\doc\a.md", r"C:\work") == "doc/a.md"
        assert files.is_within(r"c:\Work\doc", r"C:\work")


def test_the_editor_command_of_windows(monkeypatch):
    monkeypatch.setattr(editor, "os", type("Windows", (), {"name": "nt"}))
    words = editor._words_of(r'"C:\Program Files\Ed\ed.exe" -w')
    assert editor._on_windows(words, ["a&b.md"]) == [r"C:\Program Files\Ed\ed.exe", "-w", "a&b.md"]
    with pytest.raises(ProgramFailed, match="as a command"):
        editor._on_windows(["code.cmd"], ["a&b.md"])


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace a file that is being read")
def test_a_write_waits_for_a_reader_to_let_go(log):
    with log.path("0002-*").open("rb") as reading:
        threading.Timer(0.2, reading.close).start()
        files.store(str(log.path("0002-*")), b"new")
    assert log.text("0002-*") == "new"
