from playwright.sync_api import expect

from tests.support.sheets import result, sheet
from tests.support.worked_games import CLASSIC


def test_back_from_a_game_returns_to_history_with_its_filter_and_page(table, in_browser):
    games = [result(n, f"2020-01-{n:02}", Ana=n, Ben=0) for n in range(1, 23)]
    table.open("/").follow("Files").upload(sheet(*games)).tap("Add 22").wait()
    phone = in_browser(table)
    phone.page.goto(left := f"/groups/{table.group_id}/history?page=2&until=2020-12-31")
    phone.press("January 2,")
    phone.press("Date, place", "#afterwards")
    phone.page.get_by_label("Time").fill("20:15")
    phone.press("Save", ".thumb")
    phone.sees("Ana wins").press("History", ".bar")
    expect(phone.page).to_have_url(left)
    phone.back()
    phone.page.goto("/")
    phone.press("Resume")
    expect(phone.button("Home", ".bar")).to_be_visible()


def test_what_it_takes_follows_the_table_and_becomes_the_closest_call(table, in_browser):
    phone = in_browser(table.play(CLASSIC[:2]))
    phone.press("What it takes to win", ".bar")
    phone.sees("Dev is 7 behind").loaded()
    table.correct(2, {3: (4, 3)})
    phone.sees("Dev is 4 behind")
    table.play(CLASSIC[2:])
    phone.sees("One tree decided it")
