"""The site in Chromium. Every request to another host is answered or refused here, and never sent."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from workspace import ADR

from adrtui.publishing.site.templating import MERMAID

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
DIAGRAM = "\n```mermaid\ngraph LR; Depot-->Station\n```\n"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="it needs Chromium on the PATH")


@contextmanager
def browsing(address, **options):
    """The page has `faults`, which are its errors, and `abroad`, the other hosts' addresses that it asked for."""
    # Playwright runs an event loop for as long as it is open, which no other test may meet.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(**options)
        page.faults, page.abroad = [], []
        page.on("pageerror", lambda it: page.faults.append(it))
        page.on("console", lambda said: said.type == "error" and page.faults.append(said.text))
        page.route(is_abroad, lambda route: (page.abroad.append(route.request.url), route.abort()))
        page.goto(address)
        yield page
        browser.close()


def is_abroad(url):
    return urlsplit(url).hostname not in (None, "127.0.0.1")


@contextmanager
def hosted(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    Thread(target=server.serve_forever, daemon=True).start()
    with server:
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def site_of(workspace):
    workspace.adr("site", "--to", "../www/team/decisions")
    return workspace.root.parent / "www/team/decisions"


@pytest.mark.parametrize("place", ["on disk", "under a path"])
def test_searching_filtering_and_reading_by_keyboard(shop, place):
    shop.write({"docs/decisions/0013-x.md": "---\nstatus: accepted\n---\n# <img src=x> Café\n\nA zeppelin flies.\n"})
    site = site_of(shop)
    with hosted(site.parent.parent) as host:
        address = (site / "index.html").as_uri() if place == "on disk" else f"{host}/team/decisions/"
        with browsing(address) as page:
            titles = page.locator(".results h3")
            page.keyboard.press("/")
            page.keyboard.type("cafe ZEPP")
            expect(titles).to_have_text(["<img src=x> Café"])
            expect(page.locator(".snippet mark")).to_have_text("zepp")

            page.fill("#search", "")
            expect(page.locator(".listing")).to_be_visible()
            expect(page.locator("h1")).to_have_text("Decisions in force")
            page.locator("label", has_text="Retired").click()
            expect(page.locator("h1")).to_have_text("Matching records")
            page.select_option("[name=tag]", "pricing")
            retired = shop.adr("list", "--json", "--status", "retired", "--tag", "pricing").json
            expect(titles).to_have_text([each["title"] for each in reversed(retired)])
            page.reload()
            expect(titles).to_have_count(len(retired))

            page.goto(address)
            page.keyboard.press("/")
            page.keyboard.type("11")
            page.keyboard.press("ArrowDown")
            page.keyboard.press("Enter")
            expect(page.locator("h1")).to_have_text("Cache prices at the edge")
            page.wait_for_load_state()
            page.keyboard.press("]")
            expect(page.locator(".eyebrow")).to_have_text("ADR-0012")
            page.wait_for_load_state()
            page.keyboard.press("/")
            expect(page.locator("#search")).to_be_focused()
            assert (page.faults, page.abroad) == ([], [])


@contextmanager
def searching_before_the_texts_come(log):
    """The page with 45 results, and a function that lets the full texts come, or fail."""
    for number in range(3, 48):
        log.record(number, f"Hire ferry {number}")
    with hosted(site_of(log)) as host, browsing(host) as page:
        held = []
        page.route("**/texts.js", lambda route: held.append(route))
        page.keyboard.press("/")
        page.keyboard.type("ferry")
        expect(page.locator(".found")).to_contain_text("still loading")
        while not held:
            page.wait_for_timeout(10)

        def let_them_be(state):
            if state == "ready":
                held[0].continue_()
            else:
                held[0].abort()
            expect(page.locator(".finder")).to_have_attribute("data-texts", state)

        yield page, let_them_be


@pytest.mark.parametrize("state", ["ready", "failed"])
def test_the_reader_keeps_their_place_in_the_results_when_the_full_texts_come_late(log, state):
    with searching_before_the_texts_come(log) as (page, let_them_be):
        page.click(".more")
        page.keyboard.press("ArrowDown")
        chosen = page.locator(":focus").inner_text()
        assert chosen.startswith("Hire ferry")
        page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")

        let_them_be(state)
        expect(page.locator(".results h3")).to_have_count(45)
        expect(page.locator(":focus")).not_to_be_in_viewport()
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text(chosen)


def test_a_click_on_a_result_is_not_lost_when_the_full_texts_come(log):
    with searching_before_the_texts_come(log) as (page, let_them_be):
        page.locator(".results h3 a").first.hover()
        page.mouse.down()
        let_them_be("ready")
        page.mouse.up()
        expect(page.locator("h1")).to_contain_text("Hire ferry")


def test_the_theme_follows_the_system_and_then_the_reader(log):
    ground = "getComputedStyle(document.body).backgroundColor"
    with browsing((site_of(log) / "index.html").as_uri(), color_scheme="dark") as page:
        assert page.evaluate(ground) == "rgb(18, 20, 26)"
        page.click(".theme")
        page.click("h3 a")
        expect(page.locator("h1")).to_have_text("Use trains")
        assert page.evaluate(ground) == "rgb(255, 255, 255)"


def test_without_javascript_everything_can_be_reached(log):
    with browsing((site_of(log) / "index.html").as_uri(), java_script_enabled=False) as page:
        expect(page.locator("#search")).to_be_hidden()
        page.click("text=All records")
        page.click("text=Buy tickets online")
        expect(page.locator("article")).to_contain_text("Some trips take longer.")


def test_no_page_is_wider_than_a_phone(log):
    wide = (
        "\n| " + " | ".join(["column"] * 20) + " |\n" + "|---" * 20 + "|\n\n```\n" + "x" * 300 + "\n```\n\n" + "y" * 300
    )
    site = site_of(log.record(3, "W" * 80, "Accepted\n\nAmends [1](0001-use-trains.md)", wide).commit())
    with browsing("about:blank", viewport={"width": 360, "height": 700}) as page:
        for file in site.rglob("*.html"):
            page.goto(file.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, file.name


def test_a_diagram_shows_its_source_if_the_script_fails_or_is_not_the_pinned_one(log):
    with browsing((site_of(log.record(3, "Walk", more=DIAGRAM)) / "records/0003-walk.html").as_uri()) as page:
        expect(page.locator(".diagram pre")).to_be_visible()
        assert page.abroad == [MERMAID]
        other = {"body": "document.title = 'ran'", "headers": {"Access-Control-Allow-Origin": "*"}}
        page.route(MERMAID, lambda route: route.fulfill(content_type="text/javascript", **other))
        with page.expect_console_message(lambda said: "integrity" in said.text):
            page.reload()
        assert page.title() != "ran"


@pytest.mark.skipif(not os.environ.get("MERMAID_SCRIPT"), reason="MERMAID_SCRIPT must name a copy of the pinned script")
def test_the_pinned_script_draws_a_diagram(log):
    site = site_of(log.record(3, "Walk", more=DIAGRAM + "\n```mermaid\nnonsense\n```\n"))
    script = {"path": os.environ["MERMAID_SCRIPT"], "headers": {"Access-Control-Allow-Origin": "*"}}
    with browsing("about:blank") as page:
        page.route(MERMAID, lambda route: route.fulfill(content_type="text/javascript", **script))
        page.goto((site / "records/0003-walk.html").as_uri())
        expect(page.locator(".diagram svg")).to_contain_text("Station", timeout=60_000)
        expect(page.locator(".diagram pre:visible")).to_have_text("nonsense")
        assert page.abroad == []


def test_a_preview_follows_edits_and_writes_nothing(log):
    log.write({"img/a.png": b"one"}).record(3, "Walk", more="![a](../../img/a.png)")
    before = set(log.tree())
    command = [*ADR, "site", "--serve", "--port", "0"]
    with subprocess.Popen(command, cwd=log.root, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            with browsing(f"{address}records/0003-walk.html") as page:
                log.replace("0003-*", "Some trips take longer.", "Shoes wear out.")
                expect(page.locator("article")).to_contain_text("Shoes wear out.", timeout=60_000)
                picture = page.get_attribute("article img", "src")
                log.write({"img/a.png": b"other"})
                expect(page.locator("article img")).not_to_have_attribute("src", picture, timeout=60_000)
            for path, host, status in [("/../.git/config", "localhost", 404), ("/", "example.com", 403)]:
                connection = HTTPConnection("127.0.0.1", urlsplit(address).port)
                connection.request("GET", path, headers={"Host": host})
                assert connection.getresponse().status == status
                connection.close()
        finally:
            server.terminate()
        assert "Traceback" not in server.stderr.read()
    assert set(log.tree()) == before
