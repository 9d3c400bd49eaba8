"""A triage meeting, and its minutes."""

import asyncio
from threading import Event

import pytest
from tours import MEETING, Typed, in_app, play, screen_text, until
from workspace import Workspace

from adrtui.model.messages import Suggestion
from adrtui.tui.actions import TRIAGE, KeyDisplay
from adrtui.tui.app import Workbench
from adrtui.tui.screens.flow import FlowScreen

MINUTES = """## Triage of 2026-03-02

### Accepted

- ADR-0009 Version the partner API by date
  - Reason: Partners can plan their upgrades.
  - Deciders: API team
- ADR-0011 Cache prices at the edge

### Rejected

- ADR-0012 Queue order events
  - Reason: Not this quarter.

### Deferred

- ADR-0010 Drop the SOAP gateway
  - Until: 2026-03-16
  - Reason: One partner still needs SOAP.
"""


def test_the_summary_is_the_minutes(shop):
    async def check(pilot):
        assert pilot.app.clipboard == MINUTES

    in_app(shop, *MEETING, "y", then=check)
    assert "decision-makers: [API team]" in shop.text("0009-*")
    assert "nothing to triage. 1 proposal is deferred" in in_app(shop, "t")


def test_going_back_following_and_undoing_stay_in_triage(shop):
    before = shop.tree()

    async def check(pilot):
        for keys, shown in [
            (("z",), "has written nothing to undo"),
            (("a", "y"), "2 of 4"),
            (("1",), "reading a relation of ADR-0010"),
            (("a",), "only a relation"),
            (("b", "b"), "1 of 4"),
            (("s", "s", "z", "y"), "1 of 4"),
            (("question_mark", "escape", "escape"), "4 left for later"),
        ]:
            await play(pilot, *keys)
            assert shown in screen_text(pilot.app)

    in_app(shop, "t", then=check)
    assert shop.tree() == before


def test_the_minutes_are_saved_and_just_the_meetings_files_are_committed(shop):
    shop.write({"notes/minutes.md": "# Minutes\r\n"}).commit()
    shop.write({"staged.txt": "mine"}).git("add", "staged.txt")
    shop.adr("new", "Walk", "--depends-on", "none")

    async def run():
        async with Workbench(shop.repository(), triage=True, minutes="notes/minutes.md").run_test() as pilot:
            await play(pilot, "a", "y", "s", "s", "s", "x", "enter", "y", "c", "y")
            assert "Committed" in screen_text(pilot.app)
            await play(pilot, "escape")
            assert pilot.app.screen is pilot.app.browse

    asyncio.run(run())
    assert shop.text("minutes.md").startswith("# Minutes\r\n\r\n## Triage of 2026-03-02\r\n")
    assert shop.text("minutes.md").count("[ADR-0009](../docs/decisions/0009-") == 1
    assert shop.git("status", "--porcelain") == "A  staged.txt"
    assert shop.git("log", "-1", "--format=%s") == "Triage 2 decision records"


@pytest.mark.posix
def test_a_commit_that_a_hook_refuses_changes_nothing(log):
    log.commit().script(".git/hooks/pre-commit", "echo Not on Fridays >&2; exit 1")
    screen = in_app(log, "t", "a", "y", "w", "enter", "y", "c", "y")
    assert "✕ Nothing was committed. Git said: Not on Fridays" in screen
    assert log.git("status", "--porcelain").splitlines()[-1] == "?? minutes/"


def test_the_minutes_go_into_no_record(log):
    assert "is a record" in in_app(log, "t", "escape", "w", "ctrl+u", Typed("doc/adr/0001-use-trains.md"), "enter")
    assert "on a terminal" in log.refuses("triage", "--minutes", "m.md", code=2)


def test_deferring_and_accepting_by_flags(log):
    assert "--until" in log.refuses("defer", 2, code=3)
    assert "not after today" in log.refuses("defer", 2, "--until", "2020-01-01", code=2)
    assert "only an undecided" in log.refuses("defer", 1, "--until", "2w")
    log.adr("defer", 2, "--until", "10d", "--reason", "No budget.")
    log.adr("defer", 2, "--until", "2026-04-01")
    assert "Proposed\n\nDeferred until: 2026-04-01\n\nDeferral reason: No budget.\n" in log.text("0002-*")
    log.adr("accept", 2, "--yes", "--decider", "Ada", "--decider", "Bo")
    assert "Deciders: Ada, Bo\n" in log.text("0002-*")


def test_a_reopened_matrix_remembers_its_choice(log):
    answers = '[pugh]\noptions = ["Train", "Bus"]\ncriteria = ["Cost"]\nscores = [[0, 1]]\n'
    for choice, lines in (('chosen = "Bus"', 1), ("", 1), ('chosen = "Train"', 1), ('chosen = ""', 0)):
        log.write({"../a.toml": answers + choice}).adr("pugh", 2, "--answers", "../a.toml")
        assert log.text("0002-*").count("Chosen: ") == lines
        assert ("Chosen: Bus" in log.text("0002-*")) == (choice in ('chosen = "Bus"', ""))


def test_a_choice_in_the_author_s_words_is_kept(log):
    answers = '[pugh]\noptions = ["Train", "Bus"]\ncriteria = ["Cost"]\nscores = [[0, 1]]\nchosen = "Bus"'
    log.write({"../a.toml": answers}).adr("pugh", 2, "--answers", "../a.toml")
    log.replace("0002-*", "Chosen: Bus", "Chosen: Bus, since it is cheap.")
    before = log.tree()
    assert "in its own words" in log.adr("pugh", 2, "--answers", "../a.toml").said
    assert log.tree() == before


def test_a_commit_loses_no_staged_work(log):
    log.commit().replace("0002-*", "Proposed", "Proposed\n\nOnly staged.")
    log.git("add", "-A")
    log.replace("0002-*", "\n\nOnly staged.", "")
    assert "You have staged work" in in_app(log, "t", "a", "y", "c")


@pytest.mark.parametrize("afterwards", [(), ("b", "p", "enter", "y", "a", "y")])
def test_a_commit_says_which_file_has_edits_that_the_meeting_did_not_make(log, afterwards):
    async def check(pilot):
        assert "Only these" in screen_text(pilot.app)
        assert "other edits" not in screen_text(pilot.app)
        log.replace("0002-*", "## Context", "## Context\n\nA private remark.")
        await play(pilot, "n", *afterwards, "c")

    screen = in_app(log.commit(), "t", "x", "enter", "y", "c", then=check)
    assert "online.md, with other edits since the meeting began" in screen


def test_a_commit_splits_no_staged_rename(log):
    log.commit().git("mv", "doc/adr/0002-buy-tickets-online.md", "doc/adr/0002-tickets.md")
    assert "You have staged work" in in_app(log, "t", "a", "y", "c")


def test_a_commit_stays_in_this_repository_and_leaves_out_what_is_ignored(log, tmp_path, monkeypatch):
    log.write({".gitignore": "minutes/\n"}).commit()
    other = Workspace(tmp_path / "other").init()
    with monkeypatch.context() as patch:
        patch.setenv("GIT_DIR", str(other.root / ".git"))
        in_app(log, "t", "x", Typed("[b] <i>"), "enter", "y", "w", "enter", "y", "c", "y")
    assert "  - Reason: [b] <i>" in log.git("log", "-1", "--format=%B")
    assert log.git("status", "--porcelain") == ""


def test_an_undo_after_the_commit_can_be_committed(log):
    in_app(log.commit(), "t", "a", "y", "c", "y", "z", "y", "escape", "c", "y")
    assert (log.shown("2")["status"], log.git("status", "--porcelain")) == ("proposed", "")


def test_triage_undoes_no_write_from_another_window(log):
    async def check(pilot):
        log.adr("link", 2, "refines", 1)
        await play(pilot, "z")

    screen = in_app(log, "t", "d", Typed("2w"), "enter", "enter", "y", then=check)
    assert "was not made here" in screen
    assert "1 deferred" in screen


def test_minutes_that_are_saved_again_replace_the_first(log):
    in_app(log, "t", "escape", "w", "enter", "y", "b", "a", "y", "w", "enter", "y")
    saved = log.text("triage-*")
    assert (saved.count("## Triage of"), "Accepted" in saved, "Left for later" in saved) == (1, True, False)


def test_keys_that_are_typed_during_a_write_reach_the_next_record(shop, monkeypatch):
    is_writing, has_typed, reload = Event(), Event(), Workbench.reload

    def reload_late(app):
        is_writing.set()
        has_typed.wait(30)
        reload(app)

    async def type_ahead(pilot):
        monkeypatch.setattr(Workbench, "reload", reload_late)
        await pilot.press("y")
        await until(pilot, lambda: is_writing.is_set() and pilot.app.screen.busy)
        await pilot.press("d")
        has_typed.set()
        await until(pilot, lambda: "Defer ADR-0010" in screen_text(pilot.app))

    in_app(shop, "t", "x", "enter", then=type_ahead)


def test_the_minutes_say_what_this_meeting_did_not_do_itself(log):
    async def check(pilot):
        log.adr("defer", 2, "--until", "2w")
        pilot.app.reload_soon()
        await until(pilot, lambda: "1 deferred" in screen_text(pilot.app))
        await play(pilot, "w", "enter", "y")

    in_app(log, "t", "escape", then=check)
    saved = (log.root / "minutes/triage-2026-03-02.md").read_text(encoding="utf-8")
    assert saved.startswith("# Minutes\n\n## Triage of 2026-03-02\n\n### Deferred\n")
    assert saved.endswith("  - Note: This was done by hand, or outside this meeting.\n")


def test_a_further_meeting_on_one_day_is_numbered(log):
    save = ("w", "enter", "y")
    in_app(log, "t", "escape", *save)
    assert "has these minutes already" in in_app(log, "t", "escape", "w", "enter")
    in_app(log, "t", "d", Typed("2w\n\n"), "y", *save, "b", "a", "y", *save)
    headings = [line for line in log.text("triage-*").splitlines() if line.startswith("##")]
    assert headings == [
        "## Triage of 2026-03-02",
        "### Left for later",
        "## Triage of 2026-03-02, meeting 2",
        "### Accepted",
    ]


def test_the_minutes_give_no_day_that_was_changed_in_another_window(log):
    async def check(pilot):
        assert "2026-03-16" in screen_text(pilot.app)
        log.adr("defer", 2, "--until", "3w")
        pilot.app.reload_soon()
        await until(pilot, lambda: "outside this meeting" in screen_text(pilot.app))

    assert "2026-03-16" not in in_app(log, "t", "d", Typed("2w\n\n"), "y", then=check).partition("Note")[0]


def test_a_meeting_that_is_left_without_its_minutes_goes_on(shop):
    left = ("t", "a", "y", "escape", "escape")

    async def check(pilot):
        assert "The minutes are not saved yet." in screen_text(pilot.app)
        await play(pilot, "t")
        assert "2 of 4" in screen_text(pilot.app)
        await play(pilot, "x", "enter", "y", "escape", "w", "enter", "y", "escape")
        assert "not saved yet" not in screen_text(pilot.app)
        await play(pilot, "t")

    assert "1 of 2" in in_app(shop, *left, then=check)
    assert all(each in shop.text("triage-*") for each in ("### Accepted", "### Rejected"))
    assert "outside this meeting" not in shop.text("triage-*")


def test_the_minutes_can_be_reached_when_no_proposal_is_left(log):
    assert "Triage of 2026-03-02" in in_app(log, "t", "a", "y", "escape", "t")


def test_a_meeting_goes_on_at_its_first_open_record(log):
    async def check(pilot):
        log.record(28, "Older", "Proposed")
        pilot.app.reload_soon()
        await until(pilot, lambda: 28 in pilot.app.repository.log.by_number)
        await play(pilot, "t")
        assert "1 of 4" in screen_text(pilot.app)
        await play(pilot, "s")

    log.record(3, "Walk", "Proposed").record(4, "Run", "Proposed")
    assert "3 of 4" in in_app(log, "t", "s", "d", Typed("2w\n\n"), "y", "escape", "escape", then=check)


def test_a_meeting_forgets_what_is_undone_from_the_list(log):
    screen = in_app(log, "t", "a", "y", "escape", "z", "y", "t")
    assert "1 of 1" in screen
    assert "the meeting that you left" not in screen


def test_minutes_that_were_saved_are_brought_up_to_date_before_the_commit(log):
    log.commit()

    async def check(pilot):
        assert "Save the minutes in" in screen_text(pilot.app)
        await play(pilot, "y", "y")

    in_app(log, "t", "s", "w", "enter", "y", "b", "a", "y", "c", then=check)
    committed = log.git("show", "HEAD:minutes/triage-2026-03-02.md")
    assert ("### Accepted" in committed, "Left for later" in committed) == (True, False)


def test_the_minutes_name_what_a_decision_replaced_and_take_the_next_number(log):
    log.write({"minutes/triage-2026-03-02.md": "## Triage of 2026-03-02, meeting 2\n"})
    log.adr("new", "Walk", "--supersedes", 1)
    in_app(log, "t", "s", "a", "y", "w", "enter", "y")
    assert all(each in log.text("triage-*") for each in ("meeting 3\n", "  - Supersedes: ADR-0001\n"))


def test_a_close_record_with_no_status_is_not_called_in_force(log):
    log.record(3, "Buy tickets at the desk", "")
    screen = in_app(log, "j", "a")
    assert "Buy tickets at the desk (No status)" in screen
    assert "decisions in force" not in screen


def test_the_closest_decisions_push_no_warning_out_of_view(log):
    for number in (3, 4, 5):
        log.record(number, f"Buy tickets online by route {number}")
    log.replace("0002-*", "Proposed", "Proposed\n\nSupersedes ADR-0040")
    screen = in_app(log, "t", "a", size=(80, 24))
    assert screen.index("which is not one record of this log") < screen.rindex("The closest decisions")


def test_a_meeting_that_is_stopped_by_a_slip_goes_on_and_leaves_no_minutes(shop):
    before = shop.tree()

    async def run():
        async with Workbench(shop.repository(), triage=True, minutes="minutes.md").run_test() as pilot:
            await play(pilot, "s", "enter")
            assert "stopped at 2 of 4. b goes back" in screen_text(pilot.app)
            await play(pilot, "b")
            assert "Triage  2 of 4" in screen_text(pilot.app)
            await play(pilot, "enter", "enter")
            assert (pilot.app.screen, shop.tree()) == (pilot.app.browse, before)
            await play(pilot, "t", "a", "y", "enter", "enter")
            assert "The minutes are in minutes.md." in screen_text(pilot.app)

    asyncio.run(run())


def test_a_record_that_was_rejected_by_mistake_is_reopened_as_the_message_says(log):
    async def check(pilot):
        assert "Reopen it with the p key." in screen_text(pilot.app)
        await play(pilot, "p", "enter", "y")
        assert "1 of 1" in screen_text(pilot.app)
        await play(pilot, "a", "y")

    assert "1 accepted" in in_app(log, "t", "x", "enter", "y", "b", "a", then=check)


def test_a_meeting_that_has_reopened_what_it_rejected_goes_on(log):
    reopened = ("t", "x", "enter", "y", "b", "p", "enter", "y", "escape", "escape")
    in_app(log, *reopened, "t", "z", "y")
    assert log.shown("2")["status"] == "rejected"


def test_a_message_in_triage_says_when_its_key_is_the_lists():
    wording = KeyDisplay(here=TRIAGE)
    said = [wording.suggestion(Suggestion(command, "ADR-0001")) for command in ("defer", "supersede")]
    assert said == ["the d key", "the s key in the list"]


def test_a_record_that_is_reopened_in_the_list_comes_up_again(log):
    assert "1 of 1" in in_app(log, "t", "x", "enter", "y", "escape", "p", "enter", "y", "t")


def test_a_deferred_draft_keeps_its_place_in_the_minutes(log):
    log.record(2, "Buy tickets online", "Draft")
    assert "Until: 2026-03-16" in in_app(log, "t", "d", Typed("2w\n\n"), "y", "b", "p", "escape")


def test_whether_the_saved_minutes_are_current_is_read_from_their_file(log):
    log.record(3, "Walk", "Proposed").commit()
    saved_and_one_more = ("t", "a", "y", "s", "w", "enter", "y", "b", "x", "enter", "y")

    async def check(pilot):
        await play(pilot, "z", "y", "s", "c")
        assert "Yes — commit" in screen_text(pilot.app)
        await play(pilot, "n", "b", "x", "enter", "y", "y", "escape")

    assert "The minutes are in" not in in_app(log, *saved_and_one_more, then=check)


def after_saving_the_minutes(log, meanwhile, *keys):
    """Reject a record and save the minutes. After `meanwhile` and the keys, end the app as its launcher does."""

    async def run():
        app = Workbench(log.commit().repository(), triage=True, minutes="minutes.md")
        async with app.run_test() as pilot:
            await play(pilot, "x", Typed("Too dear."), "enter", "y", "w")
            meanwhile()
            await play(pilot, *keys)
        for meeting in app.browse.meetings.values():
            meeting.close("minutes.md")

    asyncio.run(run())
    return log.text("minutes.md")


@pytest.mark.parametrize("keys", [(), ("escape",), ("c", "y"), ("w",)])
@pytest.mark.parametrize(("old", "new"), [("Too dear.", "It costs more."), ("2026-03-02", "2026-03-02 (API team)")])
def test_minutes_that_somebody_has_reworded_are_not_saved_a_second_time(log, keys, old, new):
    saved = after_saving_the_minutes(log, lambda: log.replace("minutes.md", old, new), *keys)
    assert (saved.count("## Triage"), new in saved) == (1, True)


@pytest.mark.parametrize("keys", [(), ("escape",)])
@pytest.mark.parametrize(
    "left", ["# Minutes\n", "## Triage of 2026-03-02\n\n### Left for later\n\n- [ADR-0002](x.md)\n"]
)
def test_minutes_that_have_lost_a_decision_are_saved_again(log, keys, left):
    assert "Too dear." in after_saving_the_minutes(log, lambda: log.write({"minutes.md": left}), *keys)


@pytest.mark.parametrize("keys", [(), ("ctrl+r", "escape")])
def test_leaving_does_not_rewrite_minutes_for_what_happened_after_them(log, keys):
    assert "Reason: Too dear." in after_saving_the_minutes(log, lambda: log.adr("propose", 2), *keys)


@pytest.mark.parametrize(("old", "new"), [("### Rejected", "### Rejected proposals"), ("[ADR-0002]", "[ADR 2]")])
def test_a_reworded_heading_or_label_still_counts_as_the_decision(log, old, new):
    assert after_saving_the_minutes(log, lambda: log.replace("minutes.md", old, new)).count("## Triage") == 1


def test_a_note_at_the_end_of_the_minutes_stays_with_its_record(log):
    log.record(3, "Walk", "Proposed").record(4, "Run", "Proposed")
    note = "Run\n  - Ann will measure the track.\n"

    async def decide_more(pilot):
        log.replace("triage-*", "Run\n", note)
        await play(pilot, "b", "x", "enter", "y", "w", "enter", "y")

    in_app(log, "t", "a", "y", "s", "s", "w", "enter", "y", then=decide_more)
    assert all(each in log.text("triage-*") for each in (note, "meeting 2"))


def test_a_decision_is_in_the_minutes_though_the_app_ends_before_its_dialog_closes(log, monkeypatch):
    monkeypatch.setattr(FlowScreen, "dismiss", lambda screen, ended: None)

    async def run():
        app = Workbench(log.repository(), triage=True)
        async with app.run_test() as pilot:
            await play(pilot, "x", Typed("Too dear."), "enter")
            await pilot.press("y")
            await until(pilot, lambda: app.screen.view is None)
        return [meeting.close("") for meeting in app.browse.meetings.values()]

    assert "Reason: Too dear." in asyncio.run(run())[0]


def test_the_marks_give_way_to_the_counts_on_a_narrow_screen(log):
    for number in range(3, 20):
        log.record(number, f"Walk {number}", "Proposed")
    keys = ("t", "a", "y", "x", Typed("Too far."), "ctrl+s", "y", "escape")
    assert "1 accepted, 1 rejected, 16 left for later" in in_app(log, *keys, size=(80, 24))


def test_the_form_for_a_reason_says_who_is_named_already(log):
    log.replace("0002-*", "Proposed", "Proposed\n\nDeciders: Ada, Grace")
    assert "any beside Ada and Grace" in in_app(log, "t", "a", "r")


def test_a_narrow_approval_says_that_more_files_follow(log):
    log.replace("0002-*", "Proposed", "Proposed\n\nSupersedes ADR-0001")
    assert "file 1 of 2" in in_app(log, "t", "a", size=(80, 24))
    assert "file 1 of 2" not in in_app(log, "t", "a", size=(120, 36))


def test_a_record_with_template_text_in_it_is_not_called_ready(log):
    assert "Ready to accept" in in_app(log, "t")
    log.write({"doc/adr/template.md": "# TITLE\n\n## Context\n\nSay here what makes this hard.\n"})
    log.replace("0002-*", "We travel a lot.", "Say here what makes this hard.")
    assert "template text is left in Context" in in_app(log, "t")


def test_a_stale_statement_says_which_change_made_it_so(log):
    log.record(3, "Walk", "Proposed").write({"doc/plan.md": "ADR-0002 is still proposed.\n"})
    assert "ADR-0002 is Accepted. This may now be out of date" in in_app(log, "t", "a", "y")


def test_the_minutes_do_not_give_an_added_decider_as_the_only_one(log):
    log.replace("0002-*", "Proposed", "Proposed\n\nDeciders: Ada")
    assert "Deciders added: Tom" in in_app(log, "t", "a", "r", "tab", Typed("Tom"), "ctrl+s", "y")
