"""An evening's wall display, and its pages for paper."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.evenings import Evening

TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}
TURN = 8_000

# The names that are wholly on show in a list, in type that a room can read.
READABLE = """(list) => [...list.querySelectorAll("bdi")].filter((name) => {
    const own = name.getBoundingClientRect(), space = list.getBoundingClientRect();
    return own.left >= space.left - 1 && own.right <= Math.min(space.right, innerWidth) + 1
        && own.bottom <= Math.min(space.bottom, innerHeight) + 1
        && parseFloat(getComputedStyle(name).fontSize) >= 22;
}).map((name) => name.textContent)"""


def names_for(players):
    return [
        f"Maximiliana-Theodora von Hohenzollern{n:03}" if n % 7 else f"Bo {n:03}"
        for n in range(players)
    ]


def read_through(wall, selector):
    """Return the names that a list shows, in order, as its pages turn."""
    shown = wall.page.locator(selector)
    number, names = wall.page.locator(f"{selector} + .page-number"), []
    pages = int(number.text_content().rpartition(" ")[2] or 1)
    for _ in range(pages):
        names += shown.evaluate(READABLE)
        wall.context.clock.run_for(TURN)
    return list(dict.fromkeys(names))


@pytest.mark.parametrize("players", [16, 100])
def test_the_wall_shows_every_name_whole_by_turning_pages(table, new_phone, players):
    evening, wall = Evening(table, names := names_for(players)), new_phone(**TV)
    table.open(f"{evening.page}/invite").tap("Show the QR code on the wall")
    evening.draw()
    wall.context.clock.install()
    wall.page.goto(urlsplit(evening.links["watch_url"]).path)
    assert read_through(wall, "#by-name") == sorted(names)
    assert wall.scan().endswith(urlsplit(evening.links["join_url"]).path)
    for drawn in (begun := evening.tables[: (len(evening.tables) + 1) // 2]):
        evening.play(drawn)
    wall.page.reload()
    assert sorted(read_through(wall, "#tables")) == sorted(names)
    assert len(read_through(wall, "#ranks")) == 4 * len(begun)


def test_the_clock_counts_down_and_ends_nothing(table, new_phone):
    (evening := Evening(table)).draw()
    table.open(evening.page).tap("start the clock", minutes="10")
    wall = new_phone(**TV)
    wall.context.clock.install(time=0)  # The screen's own clock is wrong.
    wall.page.goto(urlsplit(evening.links["watch_url"]).path)
    expect(wall.page.locator("#clock b")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))
    wall.context.clock.fast_forward("10:01")
    wall.sees("Time is up", "#clock")
    assert {drawn["status"] for drawn in evening.tables} == {"open"}


def test_each_paper_fills_the_pages_that_it_should_on_a4_and_letter(table, in_browser):
    evening = Evening(table, names_for(16), sittings=1).play_sitting()
    race = Evening(table, options={"target": 20})
    host, pages = in_browser(table.open(evening.page), color_scheme="dark"), {}
    papers = [
        f"{evening.page}/print/{paper}" for paper in ("poster", "draw", "standings", "sheets")
    ]
    for url in (
        *papers,
        f"{race.page}/print/sheets",
        f"{Evening(table, game='eden').page}/print/sheets",
    ):
        host.page.goto(url)
        pdfs = (host.page.pdf(format=size) for size in ("A4", "Letter"))
        pages[url] = [len(re.findall(rb"/Type\s*/Page\b", pdf)) for pdf in pdfs]
    assert list(pages.values()) == [[1, 1], [2, 2], *[[1, 1]] * 4]

    host.page.evaluate("window.print = () => { document.title = 'printed' }; 0")
    host.press("Print")
    expect(host.page).to_have_title("printed")
    host.page.emulate_media(media="print")
    expect(host.page.locator(".bar, #print").locator("visible=true")).to_have_count(0)
