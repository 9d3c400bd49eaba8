"""However a command is cut off, it leaves no traceback, the right exit code, and every typed word."""

import asyncio
import os
import signal
import subprocess
import time
from pathlib import Path

import pexpect
import pytest
from workspace import ADR

from adrtui.flows.new.resuming import Drafts
from adrtui.system.signals import Terminated, stopping_between_callbacks

termios = pytest.importorskip("termios")


def in_a_shell(workspace, line):
    adr = " ".join(ADR)
    return subprocess.run(["bash", "-c", line.replace("adr", adr)], cwd=workspace.root, capture_output=True, text=True)


@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-", "| true", "2>&1 | true"])
def test_a_closed_stream_changes_no_exit_code(log, closing):
    log.record(2, "Twin")
    for command, code in (("check", 1), ("list", 0), ("new --help", 0), ("show 9", 1), ("demo", 0)):
        done = in_a_shell(log, f"set -o pipefail; adr {command} {closing}")
        assert done.returncode == code
        assert "Error" not in done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no full device")
def test_a_result_that_cannot_be_written_is_a_failure(log):
    done = in_a_shell(log, "adr list > /dev/full")
    assert (done.returncode, done.stderr.partition(":")[0]) == (1, "Printing the result failed")


def spawn(workspace, *arguments):
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    command = [*ADR[1:], *arguments]
    return pexpect.spawn(ADR[0], command, cwd=str(workspace.root), env=environment, dimensions=(36, 120), timeout=60)


def has_saved(words):
    return any(words in each.read_text(encoding="utf-8") for each in Path.home().rglob("draft*.json"))


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL, "the terminal closes"], ids=str)
@pytest.mark.parametrize("face", ["app", "prompts"])
def test_a_half_typed_draft_outlives_the_process(log, face, ending):
    child = spawn(log, *["new"] * (face == "prompts"))
    if face == "app":
        child.expect_exact("0001")
        child.send("n")
    child.expect_exact("Title")
    child.send("Walk more\r")
    if face == "prompts":
        child.expect_exact("Proposal")
    child.send("Half a thou")
    while not has_saved("Half a thou"):
        child.expect([pexpect.TIMEOUT, ".+"], timeout=0.05)
    if isinstance(ending, str):
        child.ptyproc.fileobj.close()
        give_up = time.monotonic() + child.timeout
        while child.isalive():
            assert time.monotonic() < give_up, "it outlived its terminal"
            time.sleep(0.05)
    else:
        child.kill(ending)
        child.expect(pexpect.EOF)
        is_restored = termios.tcgetattr(child.child_fd)[3] & termios.ECHO
        child.close()
        assert b"Traceback" not in child.before
        if ending != signal.SIGKILL:
            assert is_restored
            assert child.exitstatus == 128 + ending
            assert face == "prompts" or b"\x1b[?1049l" in child.before
    (draft,) = Drafts(log.repository()).waiting.values()
    assert draft.transcript.typed["proposal"] == {"title": "Walk more", "summary": "Half a thou"}


@pytest.mark.parametrize("editor", ["{}", "MARK=1 {}"])
def test_a_signal_to_stop_reaches_the_editor_first(log, monkeypatch, editor):
    script = log.script("../edit", "trap 'echo Editor ended.; exit' TERM; echo Editing.; while :; do sleep 0.05; done")
    monkeypatch.setenv("EDITOR", editor.format(script))
    child = spawn(log, "edit", "1")
    child.expect_exact("Editing.")
    child.kill(signal.SIGTERM)
    child.expect_exact("Editor ended.")
    child.expect_exact("Interrupted.")


def test_words_that_arrive_together_with_ctrl_c_are_in_the_draft(log):
    child = spawn(log)
    child.expect_exact("0001")
    child.send("n")
    child.expect_exact("What do you propose")
    child.send("W")
    while not has_saved('"W"'):
        child.expect([pexpect.TIMEOUT, ".+"], timeout=0.05)
    child.send("alk more\x03")
    child.expect_exact("The draft is kept")
    child.terminate(force=True)
    assert has_saved("Walk more")


def test_work_that_is_left_for_the_exit_is_done(log):
    program = "import atexit; atexit.register(print, 'Tidied.'); import adrtui.__main__"
    done = subprocess.run([ADR[0], "-c", program, "show", "9"], cwd=log.root, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "Tidied.\n")


def test_the_app_ends_with_its_terminal_also_where_hangups_are_ignored(log):
    earlier = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        child = spawn(log)
    finally:
        signal.signal(signal.SIGHUP, earlier)
    child.expect_exact("0001")
    child.ptyproc.fileobj.close()
    for _ in range(600):
        if child.isalive():
            time.sleep(0.05)
    was_left = child.isalive()
    child.kill(signal.SIGKILL)
    assert not was_left


def test_what_a_caller_prints_after_adr_has_ended_is_not_lost(log, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    program = "from adrtui.cli.main import script; script(); print('Timed.')"
    done = subprocess.run([ADR[0], "-c", program, "list"], cwd=log.root, capture_output=True, text=True)
    assert done.stdout.endswith("Timed.\n")


@pytest.mark.parametrize("named", [[], ["--minutes", "minutes.md"]])
def test_minutes_that_were_not_saved_are_saved_or_printed_when_the_app_ends(log, named):
    child = spawn(log, "triage", *named)
    for shown, key in (("1 of 1", "a"), ("Not yet", "y"), ("1 accepted", "\x11")):
        child.expect_exact(shown)
        child.expect([pexpect.TIMEOUT, pexpect.EOF], timeout=0.5)
        child.send(key)
    child.expect_exact("Saved the minutes in minutes.md." if named else "These minutes were not saved")
    child.expect(pexpect.EOF)
    assert "Buy tickets online" in (log.text("minutes.md") if named else child.before.decode())


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_the_minutes_are_saved_when_a_signal_ends_the_app(log, number):
    child = spawn(log, "triage", "--minutes", "minutes.md")
    for shown, key in (("1 of 1", "a"), ("Not yet", "y")):
        child.expect_exact(shown)
        child.expect([pexpect.TIMEOUT, pexpect.EOF], timeout=0.5)
        child.send(key)
    child.expect_exact("1 accepted")
    child.kill(number)
    child.expect(pexpect.EOF)
    child.close()
    assert (child.exitstatus, "Buy tickets online" in log.text("minutes.md")) == (128 + number, True)


def test_a_refusal_while_the_remotes_are_fetched_is_only_its_message(log):
    log.clone("colleague")
    for _ in range(5):
        done = in_a_shell(log, "adr new Walk --supersedes 99")
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr


@pytest.mark.parametrize("seconds_left", [0, 60])
def test_a_signal_at_a_prompt_waits_for_the_callback_that_it_strikes(seconds_left):
    finished = []

    async def prompt():
        signal.raise_signal(signal.SIGTERM)
        finished.append(True)
        if seconds_left:
            await asyncio.sleep(seconds_left)

    with pytest.raises(Terminated) as stopped, stopping_between_callbacks():
        asyncio.run(prompt())
    assert (finished, stopped.value.number) == ([True], signal.SIGTERM)
