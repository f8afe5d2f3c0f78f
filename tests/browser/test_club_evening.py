"""An evening with several tables, in real browsers."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.evenings import CLUB, ROUNDS, Evening
from tests.support.groups import player_id
from tests.support.phones import Phone as PlainPhone

TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}
# Notes each address that the page sets off for, at once, and keeps it from going there.
NOTE_LEAVING = """window.leaving = [];
navigation.addEventListener("navigate", (event) => {
    leaving.push(event.destination.url);
    event.preventDefault();
});"""


@pytest.fixture
def arrive(server, in_browser):
    def arrive(evening, name):
        return in_browser(PlainPhone.of(server).open(evening.links["join_url"]).tap(name, ".names"))

    return arrive


def is_at(phone, table):
    expect(phone.page).to_have_url(f"/tables/{table['id']}", timeout=30_000)
    return phone.sees(f"Table {table['number']}", ".bar").loaded()


def table_of(evening, name):
    return next(table for table in evening.tables if name in table["players"])


def test_fourteen_play_three_sittings_with_a_latecomer_and_a_leaver(table, in_browser, new_phone):
    *punctual, latecomer = CLUB
    leaver, host, wall = "Finn", in_browser(table.open("/evenings/new")), new_phone(**TV)
    host.page.get_by_label("Name of the evening").fill("Thursday")
    host.page.get_by_label("More names").fill("\n".join(punctual))
    host.press("Start the evening")
    host.sees("Players here so far: 13").loaded()
    evening = Evening.at(table, urlsplit(host.page.url).path)
    host.press("Invite")
    link, wall_link = host.scan(), host.page.locator("#watch-link").get_attribute("href")
    host.press("Back to the evening", ".thumb")
    wall.page.goto(wall_link)
    here = set(punctual)
    phones = {name: new_phone() for name in [leaver, *punctual[:3]]}  # The others bring none.
    for name, phone in phones.items():
        phone.page.goto(link)
        phone.press(re.compile(f"^{name}$"), ".names")
        phone.sees("You will get a table in the next draw")

    for sitting in (1, 2, 3):
        host.press(f"Draw sitting {sitting}")
        wall.sees(f"Sitting {sitting} of 3")
        assert sorted(name for table in evening.seating for name in table) == sorted(here)
        tables = evening.tables
        for drawn in tables:
            for name in phones.keys() & drawn["players"]:
                is_at(phones[name], drawn)
        if sitting == 1:
            (late := new_phone()).page.goto(link)
            late.page.get_by_label("Not on the list?").fill(latecomer)
            late.press("Add")
            phones[latecomer] = late.sees("You will get a table in the next draw")
            here.add(latecomer)
        for drawn in tables:
            seated = [phones[name] for name in drawn["players"] if name in phones]
            evening.play(drawn, [1, 2])
            wall.sees(f"Table {drawn['number']} Round 3")
            if seated:
                seated[0].enter(3, ROUNDS[len(drawn["players"])])
                seated[-1].sees(f"{drawn['players'][0]} wins", "#finish")
            else:
                evening.play(drawn, [3])
        if sitting == 2:
            (leaving := phones.pop(leaver)).press("Back to the evening", ".thumb")
            leaving.press("Leave me out")
            leaving.sees("You are sitting out")
            here.remove(leaver)

    standings = evening.state["standings"]
    games = {each["name"]: each["games"] for each in standings}
    assert games == dict.fromkeys(CLUB, 3) | {latecomer: 2, leaver: 2}
    for screen in (wall, host, leaving):
        screen.sees(standings[0]["name"], "#finish h2")
    expect(wall.page.locator("#finish")).to_be_in_viewport(ratio=0.99)
    wall.press("Save or share")
    expect(wall.page.locator("#save")).to_have_attribute("download", re.compile(r"\.png$"))


def test_phones_follow_a_swap_and_a_new_draw_and_back_stays_back(table, in_browser, arrive):
    evening = Evening(table)
    ben, host = arrive(evening, "Ben"), in_browser(table.open(evening.page))
    host.button("Draw sitting 1").dblclick()
    ben.sees("with", "#whereabouts")
    is_at(ben, first := table_of(evening, "Ben"))
    [other] = [each["players"][0] for each in evening.tables if each != first]
    host.sees("Sitting 1 of 2").tap("#seats summary")
    host.page.locator("[name=one]").select_option(label="Ben")
    host.page.locator("[name=other]").select_option(player_id(table, other))
    host.press("Swap their seats")
    host.page.wait_for_selector("#seats:not([open])")
    swapped = table_of(evening, "Ben")
    assert swapped["id"] != first["id"]
    is_at(ben, swapped).offline()
    host.tap("#seats summary")
    host.press("Draw again")
    host.page.wait_for_selector("#seats:not([open])")
    is_at(ben.online(), table_of(evening, "Ben")).context.clock.install()
    ben.press("Back to the evening", ".bar")
    ben.sees("Open the pad").loaded().page.evaluate(NOTE_LEAVING)
    ben.context.clock.run_for(10_000)
    assert ben.page.evaluate("leaving") == []
    expect(ben.page).to_have_url(evening.page)


def test_the_next_draw_waits_for_a_correction_and_leaves_an_old_game_on_show(table, arrive):
    (evening := Evening(table)).draw()
    ben = is_at(arrive(evening, "Ben"), first := table_of(evening, "Ben"))
    for drawn in evening.tables:
        evening.play(drawn)
    ben.sees("wins").tap(ben.cell(1, 0))
    ben.sees_round(1).pick(0, trees=3)
    evening.draw()
    expect(ben.button("See my table")).to_be_in_viewport()
    ben.press("Save round 1")
    is_at(ben, table_of(evening, "Ben")).page.goto("about:blank")
    ben.context.add_init_script(NOTE_LEAVING)
    with ben.page.expect_response(f"**{evening.page}/version") as own_seat:
        ben.page.goto(f"/tables/{first['id']}")
    assert own_seat.value.json()["pad"] != f"/tables/{first['id']}"
    assert ben.page.evaluate("fetch('/healthz').then(() => leaving)") == []
    is_at(ben, first).sees_totals(22, 22, 3, 0)


def test_a_refused_round_can_be_settled_after_the_next_draw(table, arrive):
    (evening := Evening(table)).draw()
    ben = is_at(arrive(evening, "Ben"), first := table_of(evening, "Ben"))
    ben.sees("Live", "#connection").offline().enter(1, ROUNDS[4][::-1])
    for drawn in evening.tables:
        evening.play(drawn)
    ben.online().sees("Keep theirs", "#tray").page.goto("/")
    evening.draw()
    ben.tap("#elsewhere span")
    expect(ben.page.locator("#moved")).to_have_js_property("hidden", False)
    expect(ben.button("See my table")).to_be_hidden()  # It would cover the problem.
    ben.press("Later", "#tray")
    expect(ben.button("See my table")).to_be_in_viewport()
    is_at(ben, first).tap("#elsewhere span")
    ben.press("Keep theirs", "#tray")
    is_at(ben, table_of(evening, "Ben"))


def test_taps_at_a_table_that_was_drawn_again_stay_on_the_phone(table, arrive):
    (evening := Evening(table)).draw()
    ben = is_at(arrive(evening, "Ben"), table_of(evening, "Ben")).keys(4, 4, 3)
    ben.sees("Live", "#connection")  # A pad that finds its table gone leaves without asking.
    table.open(evening.page).tap("Draw again")
    ben.press("See my table")
    is_at(ben, table_of(evening, "Ben")).tap("#elsewhere span")
    ben.sees("4/4", "#tray")


def test_a_phone_that_slept_through_a_new_draw_wakes_at_its_table(table, arrive):
    (evening := Evening(table)).draw()
    ben = is_at(arrive(evening, "Ben"), gone := table_of(evening, "Ben"))
    ben.page.goto("about:blank")
    table.open(evening.page).tap("Draw again")
    ben.page.goto(f"/tables/{gone['id']}", wait_until="commit")
    is_at(ben, table_of(evening, "Ben"))


def test_a_seated_phone_hears_that_the_evening_was_called_off(table, arrive):
    (evening := Evening(table)).draw()
    ben = is_at(arrive(evening, "Ben"), table_of(evening, "Ben"))
    table.open(evening.page).follow("Call the evening off").tap("Call it off")
    ben.sees("It may have been called off")
