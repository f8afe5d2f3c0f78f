"""The table display, the result picture, and being at home on a phone."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.tour import game_tour
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC

SCREENS = {"tablet": (1024, 768), "upright": (768, 1024), "TV": (1920, 1080)}
# On a ten-inch tablet that makes capitals 6 mm high: twice the limit of good sight at two metres.
SMALLEST_TYPE = 44


def screen(new_phone, kind):
    width, height = SCREENS[kind]
    return new_phone(viewport={"width": width, "height": height})


@pytest.mark.parametrize("kind", SCREENS)
def test_five_players_fit_one_screen_in_large_type(server, new_phone, kind):
    page = screen(new_phone, kind).page
    page.goto(game_tour(server)[1]["watch tricks"])
    parts = page.locator(".banner b, .standings li:not(.headings) :is(.player, .count, b)").all()
    assert len(parts) == 1 + 4 * 5
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
        assert part.evaluate("(it) => parseFloat(getComputedStyle(it).fontSize)") >= SMALLEST_TYPE


@pytest.mark.parametrize("kind", SCREENS)
def test_the_end_keeps_every_player_on_screen(server, new_phone, kind):
    page = screen(new_phone, kind).page
    page.goto(game_tour(server)[1]["watch finished"])
    expect(page.locator(".standings li").last).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("kind", SCREENS)
def test_names_of_nine_letters_are_shown_whole(server, new_phone, kind):
    host = Phone.of(server).start(["Alexandre", "Charlotte", "Dominique", "Sam"]).play(CLASSIC)
    page = screen(new_phone, kind).page
    page.goto(host.path_of("watch"))
    overflows = "(names) => names.map((name) => name.scrollWidth - name.clientWidth)"
    assert page.locator(".standings bdi").evaluate_all(overflows) == [0] * 4


def test_the_display_follows_play_and_rematches_even_from_an_old_link(new_phone, host):
    host.press("Invite")
    link = host.page.locator("#watch-link").get_attribute("href")
    host.press("Back to the pad", ".thumb")
    (tv := screen(new_phone, "TV")).page.goto(link)
    host.sees_round(1).loaded().enter(1, CLASSIC[0])
    for _ in range(2):
        host.sees_round(2).press("Sky", "#trump")
    tv.sees("Sky", ".banner")
    expect(tv.page.locator(".standings li:not(.headings)")).to_have_text(
        [
            "Ana 4 tricks 4 trees Round 1 6 6",
            "Ben 3 tricks 2 trees Round 1 2 2",
            "Dev 0 tricks 0 trees Round 1 2 2",
            "Chloé 3 tricks 4 trees Round 1 0 0",
        ]
    )
    for number in (2, 3):
        host.enter(number, CLASSIC[number - 1])
    tv.sees("Ben wins", "#display")
    host.sees("Ben wins").taps = 0
    host.press("Rematch")
    host.sees_totals(0, 0, 0, 0)
    assert host.taps == 1
    tv.sees("Round 1", "#display").page.goto(link)
    tv.sees("Round 1", "#display")


def test_the_result_is_saved_as_a_png(server, new_phone):
    cookies, pages = game_tour(server)
    phone = new_phone(storage_state=cookies)
    phone.page.goto(pages["finished"])
    phone.press("Save or share")
    expect(phone.page.locator("#save[download$='.png']")).to_be_visible()
    expect(phone.button("Share")).to_be_hidden()
    with phone.page.expect_download() as download:
        phone.press("Save the picture")
    picture = Image.open(download.value.path())
    assert (picture.format, picture.width) == ("PNG", 1080)
    assert picture.getpixel((540, 280))[:3] == (0xF0, 0xD4, 0x93)  # The winner's tree.


def test_the_result_is_shared_where_the_browser_can(server, new_phone):
    cookies, pages = game_tour(server)
    phone = new_phone(storage_state=cookies)
    phone.page.add_init_script(
        "navigator.canShare = () => true;"
        "navigator.share = async ({ files }) => { document.title = files[0].type }"
    )
    phone.page.goto(pages["picture"])
    phone.press("Share")
    expect(phone.page).to_have_title("image/png")


def test_the_screen_is_kept_awake_where_the_browser_allows_it(host):
    assert not host.page.evaluate("'wakeLock' in navigator")
    host.page.add_init_script(
        "window.asked = 0;"
        "navigator.wakeLock = { request: async () => { asked += 1; throw Error('Low battery') } }"
    )
    host.page.reload()
    host.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert host.page.evaluate("asked") == 2


def test_a_wake_lock_that_needs_a_tap_is_asked_for_on_one_and_only_once(host):
    host.page.add_init_script(
        """window.held = 0;
        navigator.wakeLock = { request: async () => {
            if (window.event?.type !== "click") throw Error("WebKit wants a tap");
            held += 1;
            return { released: false };
        } }"""
    )
    host.page.reload()
    host.keys(4, 4).sees_picked(0, 4, 4)
    assert host.page.evaluate("held") == 1


def test_the_manifest_is_sound_and_its_icons_are_as_large_as_it_says(server, host):
    manifest = host.context.new_cdp_session(host.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    icons = [icon for icon in manifest["manifest"]["icons"] if icon["type"] == "image/png"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        with server.open("GET", "/static/" + icon["url"].rpartition("/")[2]) as response:
            assert "{}x{}".format(*Image.open(io.BytesIO(response.read())).size) == icon["sizes"]
