"""Clumsy taps on the pages that change a group."""

from flask import Flask
from playwright.sync_api import expect

from companion.messages.catalogues import LANGUAGES
from companion.store.db.session import connect
from companion.store.groups import recovery
from tests.browser.checks import in_both_themes, misfits
from tests.browser.tour import visit
from tests.support.groups import found_group, group_page, page_of
from tests.support.phones import Phone as PlainPhone
from tests.support.worked_games import CLASSIC


def tap_twice(phone, name):
    """The second tap comes once the first has reached the server, and before its answer."""
    posts = []

    def unanswered(route):
        # An ordinary Chromium also asks for icons and the manifest, whenever it likes.
        if route.request.method != "POST" or posts:
            return route.fallback()
        posts.append(phone.pass_on(route))
        return route.fulfill(status=204)

    phone.page.route("**/*", unanswered)
    with phone.page.expect_response(lambda response: response.status == 204):
        phone.press(name)
    phone.press(name)


def test_a_recovery_link_outlasts_a_double_tap_a_reload_and_back(table, in_browser, new_phone):
    host = in_browser(table.play(CLASSIC).open("/"))
    tap_twice(host, "Keep a recovery link")
    link = host.page.locator(".link").get_attribute("href")
    host.page.reload()
    host.back().forward()
    expect(host.page.locator(".link")).to_have_text(link)

    other = new_phone()
    other.page.goto("/")
    other.tap("#ways-back summary")
    other.page.get_by_label("Paste your recovery link").fill(link)
    other.press("Continue")
    other.press("Become host")
    expect(other.button("Group: Ana")).to_be_visible()


def test_merging_players_takes_two_deliberate_taps_and_back_is_no_error(table, in_browser):
    host = in_browser(page_of(table.start(["Benny", "Eve"]), "Benny"))
    host.tap("summary")
    host.page.get_by_label("is the same person as").select_option(label="Ben")
    host.press("Merge…")
    expect(host.page.locator("h2")).to_have_text("Merge “Benny” into “Ben”?")
    tap_twice(host, "Merge for good")
    expect(host.page.locator("h1")).to_have_text("Ben")
    host.back()
    host.page.reload()
    expect(host.page.locator("h1")).to_have_text("Ben")


def test_a_game_is_moved_and_the_groups_merged(server, in_browser):
    plain = found_group(PlainPhone.of(server), "Club")
    found_group(plain, "Family", ["Kim", "Max"]).tap("Rematch")
    host = in_browser(plain.open(f"{plain.table}/move"))
    host.page.get_by_label("Club").check()
    tap_twice(host, "Move the game")
    expect(host.page.get_by_text("The game is now in this group.")).to_be_visible()
    expect(host.page.locator(".games li")).to_have_count(2)

    host.page.goto(group_page(plain).href("Merge this group into Club"))
    host.page.get_by_label("I want them to be one group").check()
    host.press("Merge for good")
    expect(host.page.get_by_text("The two groups are now one.")).to_be_visible()
    expect(host.page.locator(".games li")).to_have_count(3)


def test_the_pages_of_a_locked_out_host_are_accessible_and_fit(server, table, new_phone):
    """The sweep has neither: its phone has a group, and a rescue link would not last it out."""
    connect(app := Flask("companion"), server.folder)
    with app.app_context():
        rescue = f"/rescue/{recovery.new_rescue()}"
    for language in LANGUAGES:
        phone = new_phone(locale=language, reduced_motion="reduce")
        for url in ("/", rescue):
            visit(phone, url)
            assert not misfits(phone)
            assert not in_both_themes(phone)
