from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser.checks import misfits
from tests.browser.tour import game_tour
from tests.support.worked_games import CLASSIC


@pytest.fixture
def club_in_browser(table, in_browser):
    return in_browser(table.play(CLASSIC).open("/"))


def test_a_long_name_pushes_no_figure_off_the_screen(server, new_phone):
    phone = new_phone(storage_state=game_tour(server)[0])
    (page := phone.page).goto("/")
    phone.press("Leaderboard")
    expect(page.locator("#leaders tbody")).to_contain_text("W" * 40)
    expect(page.get_by_role("link", name="Rating", exact=True)).to_be_in_viewport(ratio=1)


def test_a_phone_ranks_by_any_figure_and_keeps_it_on_the_names_line(club_in_browser):
    phone, page = club_in_browser, club_in_browser.page
    phone.press("Leaderboard")
    expect(page.locator("#leaders thead a:visible")).to_have_text(["Games", "Wins", "Rating"])
    phone.tap("#order summary")
    phone.press("Average", "#order")
    expect(page.locator("#leaders thead a:visible")).to_have_text(["Games", "Wins", "Average"])
    name, figure = (page.locator(f"#leaders tbody {part}").first for part in ("th", ".sorted"))
    assert name.bounding_box()["y"] == figure.bounding_box()["y"]

    phone.tap("#dates summary")
    assert misfits(phone) == []
    phone.press("This month", "#dates")
    phone.sees("This month", "#dates summary").press("Share as a picture")
    expect(page.locator("#save[download$='.png']")).to_be_visible()


def test_a_link_is_copied_and_shared_on_plain_http(club_in_browser):
    phone, page = club_in_browser, club_in_browser.page
    phone.press("Leaderboard")
    phone.press("Share a read-only link")
    expect(page.locator("#board-link")).to_be_attached()  # Or the old page would pass for hidden.
    expect(phone.loaded().page.locator("#board-link")).to_be_hidden()
    assert page.evaluate("[navigator.clipboard, navigator.share]") == [None, None]
    link = page.locator("#board-link").get_attribute("href")
    phone.press("Copy the link")
    expect(phone.button("Copied")).to_be_visible()

    page.evaluate("navigator.share = async ({ url }) => { document.title = url }; 0")
    phone.tap(".sharing summary")
    expect(page).to_have_title(link)
    assert unquote(phone.button("Email").get_attribute("href")) == f"mailto:?body={link}"
    page.goto("/")
    page.locator("#code").press("Control+V")
    expect(page.locator("#code")).to_have_value(link)
