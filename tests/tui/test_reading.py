"""Reading in the app: the decision first, finding, sorting, mentions, the filter and the footer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tours import ON, Typed, in_app, play, screen_text

from adrtui.rules.search import Sources, folded, search
from adrtui.rules.word_index import WordIndex
from adrtui.tui import filtering

NARROW = (80, 24)
LONG = "".join(f"\n## Part {number}\n\n" + "Words go on.\n\n" * 30 + f"A needle {number}.\n" for number in (1, 2, 3))


def footer(screen):
    return screen.splitlines()[-1]


def titles(app):
    return [each.title for each in app.browse.list.rows]


def test_the_decision_is_on_a_small_screen_and_titles_get_the_width(log):
    title = "Take the night train on every long trip"
    log.write(
        {"doc/adr/0003-x.md": f"# 3. {title}\n\n## Context\n\n{'Far. ' * 900}\n\n## Decision\n\nWe sleep on board.\n"}
    )
    assert "▌ We sleep on board." in in_app(log, size=NARROW)
    assert title in in_app(log).splitlines()[3].partition("│")[0]


def test_finding_and_jumping_by_heading(log):
    log.record(3, "Walk", more=LONG)
    found = in_app(log, "ctrl+f", Typed("NEEDLE"), "enter", "enter")
    assert ("A needle 3." in found, "3 of 3" in found) == (True, True)
    assert "A needle 2." in in_app(log, "ctrl+f", Typed("needle"), "up", "up")
    assert "not in this record" in in_app(log, "ctrl+f", Typed("haystack"))
    jumps = ["right_square_bracket"] * 6
    assert "Part 3" in in_app(log, *jumps).splitlines()[3]
    assert "Part 2" in in_app(log, *jumps, "left_square_bracket").splitlines()[3]


def test_sorting(log):
    async def check(pilot):
        orders = []
        for _ in range(4):
            await play(pilot, "comma")
            orders.append("".join(each[0] for each in titles(pilot.app)))
        assert orders == ["BUW", "BUW", "BWU", "WBU"]

    in_app(log.record(28, "Walk"), then=check)


def test_copying_and_the_browser(log, monkeypatch):
    log.git("remote", "add", "origin", "git@github.com:acme/shop.git")
    address, opened = "https://github.com/acme/shop/blob/main/doc/adr/0002-buy-tickets-online.md", []
    monkeypatch.setenv("BROWSER", "none")
    monkeypatch.setattr("webbrowser.open", lambda url: not opened.append(url))

    async def check(pilot):
        assert pilot.app.clipboard == "doc/adr/0002-buy-tickets-online.md"
        await play(pilot, "Y", "O")
        assert (pilot.app.clipboard, opened) == (address, [address])

    in_app(log, "y", then=check)


def test_links_in_prose_can_be_followed_and_give_backlinks(log):
    log.record(3, "Walk", more="As [before](0001-use-trains.md), and unlike ADR-0002.\n")
    assert "mentions  1 ADR-0001  2 ADR-0002" in in_app(log)
    assert "1 mentioned by ADR-0003 ● Walk" in in_app(log, "1")

    async def click(pilot):
        row, line = next(
            (at, each) for at, each in enumerate(screen_text(pilot.app).splitlines()) if "As before" in each
        )
        await pilot.click(offset=(line.index("before"), row))
        await play(pilot)
        assert pilot.app.browse.record.number == 1

    in_app(log, then=click)


def test_the_filter_has_a_cursor_and_shows_why_each_row_matches(log):
    log.record(3, "Walk", more="Only **in summer**, by the [river](x.md).\n")
    screen = in_app(log, "slash", Typed("sumer"), "left", "left", Typed("m"), "home", Typed("river "))
    assert "/ river summer" in screen
    assert "Only in summer, by the river." in screen.splitlines()[4].partition("│")[0]


@given(st.lists(st.text("ab é\n", max_size=12), max_size=9), st.text("abé", min_size=1, max_size=3))
def test_the_word_index_finds_what_a_plain_search_does(texts, word):
    index = WordIndex(map(folded, texts))
    assert list(index.holding(folded(word)).to_bytes(len(texts), "little")) == [word in each for each in texts]
    starts = [any(one.startswith(word) for one in each.split()) for each in texts]
    assert list(index.holding(folded(f" {word}")).to_bytes(len(texts), "little")) == starts


@pytest.mark.parametrize("query", ["price", "e", "order queue", "adr-11", "8", "status:accepted part", "zzz price"])
def test_a_large_log_has_the_same_matches_after_an_edit(shop, monkeypatch, query):
    monkeypatch.setattr(filtering, "_RANKED_IN_FULL", 3)
    earlier = filtering.LogWords(shop.repository(), None)
    shop.replace("0005-*", "HMAC", "price")
    repository = shop.repository()
    sources = Sources(lambda path: folded(repository.text_or_empty(path)), lambda typed: (), lambda terms: {})
    records = repository.log.records[::-1]
    expected = search(records, query, sources) or search(records, query, sources, any_word=True)
    found, _ = filtering.Filter(records, filtering.LogWords(repository, earlier), sources).matching(query)
    assert (set(found), found[0]) == (set(expected), expected[0]) or (set(found) == set(expected) and query == "e")


def test_the_footer_has_what_applies_to_the_row(log):
    proposed, accepted = footer(in_app(log)), footer(in_app(log, "j"))
    assert ("a Accept" in proposed, "u Replace" in proposed) == (True, False)
    assert ("a Accept" in accepted, "u Replace" in accepted) == (False, True)


def test_a_refusal_and_a_failure_look_different(log, monkeypatch):
    assert "! ADR-0001 is Accepted" in in_app(log, "j", "x")
    monkeypatch.setattr("adrtui.flows.accept.blockers", lambda *arguments: open(log.root / "gone"))  # noqa: SIM115
    assert "✕ " + str(log.root)[:20] in in_app(log, "a")


@pytest.mark.parametrize("size", [NARROW, (120, 36)])
def test_a_dialog_leaves_the_record_in_view(log, size):
    screen = in_app(log, "a", size=size)
    assert "▌ Buy tickets online, from now on." in screen
    assert screen.splitlines()[-2].startswith("│ ↑↓ Scroll")


def test_an_ordinary_log_sees_only_what_it_uses(log):
    screens = [in_app(log, *keys) for keys in ((), ("n", Typed("Walk")), ("n", "r", ON))]
    assert not [
        word for word in ("Stance", "MILLISECONDS", "GDD", "TD-ADR", "Registry", "Pugh") if word in "".join(screens)
    ]
    assert "MILLISECONDS" in in_app(log, "n", "r", "ctrl+t")


def test_a_record_is_replaced_from_where_it_is_read(log):
    to_the_form = ("j", "u", Typed("Walk"), "enter", Typed("We walk."), ON)
    screen = in_app(log, *to_the_form, "tab", "tab", Typed("Shoes wear out."), ON, ON, ON, "y")
    assert "Press a when" in screen
    assert log.shown(3)["supersedes"] == ["ADR-0001"]
    assert "## Consequences\n\nShoes wear out." in log.text("0003-*")


def test_a_filter_says_what_another_tab_has(log):
    assert "the tab All has 1 match" in in_app(log, "l", "l", "slash", Typed("status:proposed"), size=(80, 24))
    assert "1 more in All" in in_app(log, "l", "l", "slash", Typed("travel"))


@pytest.mark.parametrize(
    ("path", "titles"),
    [("src/rail/seats.py", ["Book seats"]), ("src/rail/new.py", ["Book seats"]), ("bus.py", ["Ride"]), ("x.py", [])],
)
def test_a_path_with_only_weak_ties_finds_what_adr_for_lists_as_nearby(log, path, titles):
    log.write({"src/rail/seats.py": "seats\n"}).record(3, "Book seats", more="\nAll of `src/rail/` does.\n").commit()
    log.record(4, "Stand", "Rejected", more="\nIn `src/rail/` too.\n").commit()
    log.write({"bus.py": "bus\n"}).record(5, "Ride").commit()

    async def check(pilot):
        assert [each.title for each in pilot.app.browse.list.rows] == titles

    screen = in_app(log, "slash", Typed(f"path:{path}"), then=check)
    assert ("1 is nearby, with only a weak tie" if titles else "No record is tied to that path.") in screen
    assert [log.shown(each)["title"] for each in log.ties(path, part="nearby")] == titles
    if (log.root / path).exists():
        in_app(log, "slash", Typed(f"path:{path.rpartition('/')[2].upper()}"), then=check)


def test_a_path_with_no_tie_gets_the_guess_that_adr_for_gives(log):
    log.record(3, "Sell [b]paper tickets").commit().write({"src/tickets.py": ""}).commit()
    assert "ADR-0003" in log.adr("for", "src/tickets.py").said
    assert "ADR-0003 — Sell [b]paper tickets" in in_app(log, "slash", Typed("path:src/tickets.py"))
    assert "A guess" not in in_app(log, "slash", Typed("path:src/ticke"))


def test_long_titles_push_no_guess_out_of_a_small_list(log):
    for number in (3, 4, 5):
        log.record(number, f"Sell passes {'at every station and online ' * 4}{number}")
    screen = in_app(log.commit().write({"passes.py": ""}).commit(), "slash", Typed("path:passes.py"), size=(80, 24))
    assert all(f"ADR-000{number} — Sell" in screen for number in (3, 4, 5))


def test_the_problems_that_a_baseline_excuses_are_counted(log):
    log.record(2, "Twin").adr("check", "--update-baseline")
    assert "The baseline excuses 1." in in_app(log, "h")


def test_a_path_with_no_tie_points_to_a_folder_further_up(log):
    log.write({"rail/a/b/c/seats.py": "\n"}).record(3, "Book", more="\nAll of `rail/` does.\n")
    assert "path:rail " in in_app(log, "slash", Typed("path:rail/a/b/c/seats.py"))


def test_a_replacement_is_offered_the_files_that_the_old_record_covers(log):
    log.write({"src/rail.py": "rail\n"}).adr("scope", 1, "src/rail.py")
    in_app(log, "j", "u", Typed("Walk"), "enter", Typed("We walk."), ON, ON, ON, ON, "y")
    assert log.shown(3)["scope"] == ["src/rail.py"]


def test_the_list_marks_a_deferred_proposal(log):
    log.record(3, "Walk", "Proposed").adr("defer", 2, "--until", "2w")
    marked = [line for line in in_app(log, size=(80, 24)).splitlines() if " deferred " in line]
    assert ["Buy tickets online" in line for line in marked] == [True]


def test_a_row_is_marked_only_for_what_the_tab_problems_lists(log):
    log.write(
        {"doc/adr/0003-walk.md": "# 3. Walk\n\nStatus: Accepted\n\nDate: 2023-13-10\n\n## Decision\n\nGo on foot.\n"}
    )
    log.record(4, "Run", "Mulled over")
    screen = in_app(log, "j", size=NARROW)
    rows = {title: next(each for each in screen.splitlines() if title in each) for title in ("Walk", "Run")}
    assert ("!" in rows["Walk"], "!" in rows["Run"]) == (False, True)
    assert "2023-13-10 is not a day" in screen


def test_the_picker_of_logs_says_that_escape_keeps_them_all(log):
    log.write({"billing/docs/adr/0001-charge.md": log.text("0001-*").replace("Use trains", "Charge monthly")})
    assert "Keep them all open" in in_app(log, size=NARROW)
    assert all(each in in_app(log, "escape") for each in ("Use trains", "Charge monthly"))


def test_the_footer_offers_no_match_where_there_is_none(log):
    assert "Go to the best match" in in_app(log, "slash", Typed("trains"))
    assert "Go to the best match" not in in_app(log, "slash", Typed("zebra"))
    assert "Go to the best match" in in_app(log, "slash", Typed("trainsz"), "backspace")
