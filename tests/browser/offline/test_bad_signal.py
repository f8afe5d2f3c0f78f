"""The installed app while the server hangs or is gone."""

from playwright.sync_api import expect

from tests.browser.offline.cabin import arrived, games, packed, until
from tests.support.phones import Phone as PlainPhone
from tests.support.worked_games import CLASSIC, DEAD_HEAT

# With this, the worker could never give up waiting for the server.
NO_TIMERS = "self.setTimeout = () => {}"
# With this, a page never aborts a request that takes too long.
NO_ABORTS = "AbortController.prototype.abort = () => {}; 0"


def test_kept_pages_open_without_waiting_and_catch_up_behind(phone, club):
    pad = club.start().table
    phone.page.reload()
    packed(phone.sees("ready to use with no network", "#ready:visible"))
    phone.context.service_workers[0].evaluate(NO_TIMERS)
    phone.stall()
    club.play(CLASSIC[:1])
    phone.page.goto(pad)
    phone.sees_round(1).sees("Not connected").stall(False)
    phone.sees_round(2).stall()

    phone.page.goto("/new")
    for name in ("Ana", "Ben"):
        phone.press(name, ".regulars")
    tap = "(button) => (button.click(), button.ariaBusy)"
    assert phone.button("Start the game").evaluate(tap) == "true"
    phone.sees_round(1).stall(False)
    arrived(phone)


def test_a_kept_page_that_is_out_of_date_gives_way(server, at_localhost, club):
    ben = at_localhost(server, PlainPhone.of(server).join(club, "Ben"))
    pad, group_id = club.table, club.group_id
    club.start(["Kim", "Max"])
    ben.page.goto(f"/new?group={group_id}", wait_until="commit")
    ben.sees("Kim", ".regulars").press("Français", "footer")
    ben.sees("Nouvelle partie").page.goto(pad, wait_until="commit")
    ben.sees("Revanche").loaded().page.goto("about:blank")
    club.open(f"/groups/{group_id}").tap("Revoke")
    ben.page.goto(pad, wait_until="commit")
    expect(ben.page.locator("main:not([data-pad]) h1")).to_be_visible()


def test_a_kept_form_that_is_out_of_date_does_not_give_way_once_start_is_tapped(phone, club):
    club.start(["Kim", "Max"])  # The kept form lacks these names.
    held = []
    phone.page.route("**/healthz", lambda route: held.append(route))
    phone.stall()
    phone.page.goto("/new")
    for name in ("Ana", "Ben"):
        phone.press(name, ".regulars")
    phone.page.evaluate(NO_ABORTS)
    with phone.page.expect_request("**/healthz"):
        phone.press("Start the game")
    phone.stall(False)
    until(phone, "async () => !(await caches.match('/new', { ignoreVary: true }))")
    held.pop().continue_()
    phone.sees_round(1)
    assert len(games(club)) == 3


def test_offline_home_shows_what_the_pads_show_and_keeps_a_typed_code(phone):
    packed(phone.start(["Kim", "Max"])).enter(1, DEAD_HEAT[0])
    phone.sees_version(1).offline().page.goto("/")
    phone.sees("Kim 3", "#playing").press("Kim", "#playing")
    for number in (2, 3):
        phone.enter(number, DEAD_HEAT[number - 1])
    phone.sees("share the win").start(["Lou", "Max"]).enter(1, DEAD_HEAT[0])
    phone.sees_round(2).page.goto("/")
    phone.sees("Winner: Kim 7", "#latest-games").sees("Lou 3", "#offline-games")
    expect(phone.page.locator("#playing")).to_be_hidden()

    phone.page.get_by_placeholder("Table code").fill("ABCDEF")
    phone.press("Join")
    phone.sees("“Join” needs the server", "#tray")
    expect(phone.page.get_by_placeholder("Table code")).to_have_value("ABCDEF")
    phone.page.evaluate("document.querySelector('#join').submit()")
    phone.sees("This page needs the server")
