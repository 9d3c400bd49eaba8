import gc
import random
import weakref

import pytest
from textual.events import Key, Paste
from tours import CONFLICT, DERIVED, ON, TO_CONCERNS, Typed, in_app, is_idle, play, screen_text, until
from workspace import nygard

from adrtui.tui import actions


def selected(app):
    return app.browse.list.selected.title


def test_one_key_and_one_confirmation_accept_and_z_undoes(shop):
    before = shop.tree()
    assert "Not yet" in in_app(shop, "j", "a", "enter", "enter", "enter")
    assert shop.tree() == before
    in_app(shop, "j", "a", "y")
    assert shop.shown(11)["status"] == "accepted"
    in_app(shop, "z", "y")
    assert shop.tree() == before


def test_the_filter_and_following_relations(shop):
    async def check(pilot):
        assert selected(pilot.app) == "Export prices every night"
        await play(pilot, "1")
        assert selected(pilot.app) == "Publish price changes as events"
        await play(pilot, "b", "escape")
        assert (selected(pilot.app), len(pilot.app.browse.list.rows)) == ("Export prices every night", 12)

    in_app(shop, "slash", Typed("export"), "enter", then=check)


@pytest.mark.posix
def test_the_list_is_live_and_keeps_the_cursor(log):
    log.commit().git("branch", "before")

    async def check(pilot):
        async def shows(*titles):
            await until(pilot, lambda: tuple(each.title for each in pilot.app.browse.list.rows) == titles)

        log.record(3, "Walk")
        await shows("Walk", "Buy tickets online", "Use trains")
        assert selected(pilot.app) == "Use trains"
        log.path("0001-*").rename(log.root / "doc/adr/0004-moved.md")
        await shows("Use trains", "Walk", "Buy tickets online")
        assert selected(pilot.app) == "Use trains"
        log.commit().git("checkout", "-q", "before")
        await shows("Buy tickets online", "Use trains")
        await until(pilot, lambda: "· before" in screen_text(pilot.app))
        for each in (log.root / "doc/adr").iterdir():
            each.unlink()
        await shows()
        await play(pilot, "a", "e", "r")

    assert "Welcome" in in_app(log, "j", then=check)


def test_the_welcome_leads_to_the_first_record(repo):
    assert "1 record" in in_app(repo, "n", Typed("Walk"), ON, ON, ON, "y")
    assert repo.shown(1)["status"] == "proposed"


def test_markup_in_a_record_stays_text(log):
    title = "[/tmp] list[int] [b]x[/b] $y"
    log.write({"doc/adr/0003-x.md": nygard(3, title, "Proposed", "List<T> \x1b[2J\n")})
    assert in_app(log, size=(160, 40)).count(title) == 4
    assert "List<T> �[2J" in in_app(log)
    assert f"Accept ADR-0003 — {title}?" in in_app(log, "a")
    assert title in in_app(log, "a", "y", "r")


def test_back_reaches_the_first_step_and_keeps_everything(game):
    before = game.tree()
    to_write = (*TO_CONCERNS, "p")
    forward_again = (ON, "enter", "enter", "s", "enter", "c", ON, ON, ON, "p", "y", ON, "y")
    assert "Deliver damage by direct method calls." in in_app(game, *to_write, *["escape"] * 10)
    assert game.tree() == before
    in_app(game, "n", "r", *forward_again)
    assert all(
        each in game.text("adr-0007-*")
        for each in ("Traps must hit in a fixed order.", "A damage queue", "direct_call")
    )


def test_quitting_keeps_a_half_typed_draft(game):
    in_app(game, *CONFLICT, "e", Typed("Half a reas"))
    assert "Half a reas" in in_app(game, "n", "r")


def test_concerns_can_be_discussed_or_revised(game):
    assert "only your words" in in_app(game, *TO_CONCERNS, "r")
    in_app(game, "n", "r", ON, "d", Typed("There is none."), ON, "y", ON, "n")
    assert "No negative consequence is named. — There is none." in game.text("adr-0007-*")


def test_the_whole_reasoning_tour(kit):
    in_app(kit, *DERIVED, "l")
    text = kit.text("adr-004-*")
    assert text.count("? Yes.") == 4
    assert all(
        each in text
        for each in (
            "| Sum | 3 | 0 | -2",
            "type: refines",
            "type: introduces_risk",
            "Accepted (derived)",
            "gate. See link:",
        )
    )


def test_a_problem_is_fixed_from_its_tab(log):
    log.write({"doc/adr/0003-walk.md": nygard(2, "Walk")})
    in_app(log, "h", "F", "y")
    assert log.text("0003-*") == nygard(2, "Walk").replace("# 2.", "# 3.")


def test_editing_offers_madr_in_a_madr_log(log):
    assert "Convert ADR-0002" in in_app(log.write({".adr.toml": 'style = "madr"\n'}), "e")


def test_subsystems_are_a_multi_select_and_a_filter(factory):
    in_app(factory, "n", Typed("Invoices"), ON, "down", "space", "enter", "enter", ON, ON, "y")
    assert "1 of 13 match" in in_app(factory, "slash", Typed("subsystem:ss-02"))


def test_several_logs_get_a_picker(log):
    log.write({"web/adr/0001-walk.md": nygard(1, "Walk")})

    async def check(pilot):
        await until(pilot, lambda: len(pilot.app.browse.list.rows) == 1)

    assert "· web/adr" in in_app(log, "down", "enter", then=check)


@pytest.mark.parametrize(("seed", "project"), list(enumerate(["shop", "game", "kit", "factory", "repo"])))
def test_random_keys_and_sizes_never_crash_it(request, seed, project):
    chance, workspace = random.Random(seed), request.getfixturevalue(project)
    keys = [each.keys.split(",")[0] for each in actions.ACTIONS if each.name != "app.quit"]
    keys += ["y", "enter", "escape", ON, "tab", "space", "1"] * 4

    async def hammer(pilot):
        for _ in range(120):
            await pilot.press(chance.choice(keys))
            if chance.random() < 0.06:
                await pilot.resize_terminal(*chance.choice([(1, 1), (12, 4), (80, 24), (130, 40)]))
            if chance.random() < 0.02 and (record := pilot.app.browse.record):
                (workspace.root / record.path).unlink(missing_ok=True)
        await until(pilot, lambda: is_idle(pilot.app))
        assert pilot.app.is_running

    in_app(workspace, then=hammer)


def test_skipping_the_registry_still_closes_the_flow(game):
    assert "Press a when the decision is settled." in in_app(game, *TO_CONCERNS, "p", "y", "escape")
    assert "direct_call" not in game.text("architecture.yaml")


def test_keys_typed_faster_than_the_screen_go_where_they_were_meant(shop):
    assert "1 of 12 match" in in_app(shop, Typed("/dated version\n"))
    assert "Use a daily export  " in in_app(shop, Typed("nUse a daily export\nEach night."))


@pytest.mark.parametrize(
    ("broken", "keys", "shown"),
    [
        ("adrtui.tui.live.gather_details", (), "Checking the log failed"),
        ("adrtui.tui.widgets.preview.page", (), "Drawing the preview failed"),
        ("adrtui.checks.review.review", ("v",), "The review failed"),
        ("adrtui.flows.accept.blockers", ("a",), "This step failed"),
    ],
)
def test_a_failure_in_the_background_is_shown(log, monkeypatch, broken, keys, shown):
    monkeypatch.setattr(broken, lambda *arguments: 1 / 0)

    async def see_it(pilot):
        await until(pilot, lambda: shown in screen_text(pilot.app))
        pilot.app.failures.clear()

    assert "ZeroDivisionError" in in_app(log, *keys, then=see_it)


def test_a_new_record_of_a_one_file_log_is_selected(repo):
    repo.write({"DECISIONS.md": "## ADR-1: Tea\n\nStatus: Accepted\n\n## ADR-2: Mugs\n\nStatus: Accepted\n"})

    async def check(pilot):
        await until(pilot, lambda: selected(pilot.app) == "Spoons")

    assert "3 records" in in_app(repo, "j", "n", Typed("Spoons"), ON, ON, ON, "y", then=check)


@pytest.mark.posix
def test_a_snapshot_that_is_replaced_is_freed(log):
    log.commit()

    async def check(pilot):
        app, first, seen = pilot.app, pilot.app.repository, []
        terms = weakref.ref(first.terms)
        for number in range(3, 7):
            log.record(number, f"Walk {number} miles")
            await until(pilot, lambda number=number: len(app.browse.list.rows) == number)
            await until(pilot, lambda: is_idle(app))
            seen.append(weakref.ref(app.repository))
        assert [each() for each in (terms, *seen[:2])] == [None, None, None]

    gc.disable()
    try:
        in_app(log, then=check)
    finally:
        gc.enable()


@pytest.mark.posix
def test_a_large_log_keeps_its_cursor_while_it_is_searched_again(log, monkeypatch):
    monkeypatch.setattr("adrtui.tui.details._LARGE", 1)
    for number in (3, 4, 5):
        log.record(number, f"Go {number}", more="\nSee `src/a.py`.\n")
    log.write({"src/a.py": "a\n"}).commit()

    async def check(pilot):
        app, first = pilot.app, pilot.app.repository
        log.replace("0001-*", "travel a lot", "travel more")
        await until(pilot, lambda: app.repository is not first and is_idle(app))
        assert selected(app) == "Go 3"
        assert app.browse.pane

    in_app(log, "slash", Typed("path:src/a.py"), "enter", "j", "j", "c", then=check)


@pytest.mark.parametrize("is_open", [True, False])
def test_keys_that_come_in_one_burst_take_effect_in_order(shop, is_open):
    async def burst(pilot):
        keys = [*"3x", "backspace", "tab", *"Later", "shift+tab", "end", "w", "down", "end", "left", *"st", "delete"]
        for key in ["D"] * (not is_open) + [*keys, "enter"]:
            pilot.app.post_message(Key(key, key if len(key) == 1 else None))
        await play(pilot, "y")

    in_app(shop, *["D"] * is_open, then=burst)
    assert "2026-03-23" in shop.text("0012-*")
    assert "Latest" in shop.text("0012-*")


def test_enter_does_not_leave_a_required_field_empty(shop):
    assert "Until is required." in in_app(shop, "D", "enter")
    in_app(shop, "D", "enter", Typed("2w\nNot yet.\n"), "y")
    assert "2026-03-16" in shop.text("0012-*")


def test_a_refusal_leads_to_the_field_at_fault(log):
    async def check(pilot):
        assert pilot.app.focused.value == "99"

    assert "99" in in_app(log, "L", Typed("refines"), "tab", Typed("99"), ON, then=check)


@pytest.mark.parametrize("key", ["enter", "ctrl+s"])
def test_a_paste_is_not_overtaken_by_the_key_after_it(log, key):
    async def burst(pilot):
        pilot.app.post_message(Paste("Too costly."))
        pilot.app.post_message(Key(key, None))
        await play(pilot, "y")

    in_app(log, "x", then=burst)
    assert "Too costly." in log.text("0002-*")


def test_two_enters_at_once_run_a_command_of_the_palette_once(log):
    async def burst(pilot):
        await until(pilot, lambda: "Accept (a)" in screen_text(pilot.app))
        for _ in range(2):
            pilot.app.post_message(Key("enter", None))
        await until(pilot, lambda: "Not yet" in screen_text(pilot.app))
        assert len(pilot.app.screen_stack) == 2

    in_app(log, "ctrl+p", then=burst)


@pytest.mark.parametrize("leaving", [("escape",), ("enter", "n")])
def test_a_cancelled_form_keeps_its_text_for_that_record(log, leaving):
    log.record(3, "Walk", "Proposed")
    cancelled = ("x", Typed("Too slow."), *leaving)
    assert "Too slow." not in in_app(log, *cancelled, "j", "x")
    in_app(log, *cancelled, "x", "enter", "y")
    assert "Too slow." in log.text("0003-*")


def test_an_escape_in_the_burst_that_opens_a_form_cancels_it(log):
    async def burst(pilot):
        for key in (*"xNo", "escape"):
            pilot.app.post_message(Key(key, key if len(key) == 1 else None))
        await until(pilot, lambda: pilot.app.cancelled and pilot.app.screen is pilot.app.browse)

    assert "Reason" not in in_app(log, then=burst)


@pytest.mark.parametrize("typed", ["Fully agreed", "Agreed by everyone", "\n"])
def test_a_sentence_that_is_typed_at_an_approval_answers_nothing(log, typed):
    before = log.tree()
    screen = in_app(log, "a", Typed(typed))
    assert all(each in screen for each in ("Press the key that stands before an answer.", "Yes — accept it"))
    assert log.tree() == before


@pytest.mark.parametrize("typed", ["just wait\n", "keep it out\n"])
def test_a_sentence_whose_first_letter_moves_the_cursor_answers_nothing(log, typed):
    before = log.commit().git("rev-parse", "HEAD")
    assert "That chose nothing" in in_app(log, "t", "a", "y", "c", Typed(typed))
    assert log.git("rev-parse", "HEAD") == before


@pytest.mark.parametrize(("typed", "status"), [("Yyyy", "accepted"), ("sorry", "proposed"), ("Any", "proposed")])
def test_after_a_slip_only_an_answer_that_is_pressed_again_and_again_is_heard(log, typed, status):
    async def type_slowly(pilot):
        keys = [Key(each, each) for each in typed]
        for at, key in enumerate(keys):
            key.time = keys[0].time + at / 2
            pilot.app.post_message(key)
        await pilot.pause()
        await play(pilot)

    in_app(log, "a", then=type_slowly)
    assert log.shown("2")["status"] == status
