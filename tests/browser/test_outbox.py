"""Entries made while the server cannot be reached."""

import sys

import pytest
from playwright.sync_api import expect

from tests.support.worked_games import CLASSIC


def test_a_save_with_the_wifi_off_goes_by_itself_once(host, ben):
    host.sees_version(1)
    host.context.set_offline(True)
    host.enter(1, CLASSIC[0])
    expect(host.page.get_by_text("Not sent yet")).to_be_visible()
    host.press("Save round 1")
    host.context.set_offline(False)
    ben.sees_totals(6, 2, 0, 2)
    expect(host.page.get_by_text("Not sent yet")).to_be_hidden()
    host.sees("0 of 10 tricks").sees_version(2)


def test_a_stalled_save_says_so_and_leaves_the_pad_usable(host):
    stalled = []
    host.page.route("**/rounds/1", lambda route: stalled.append(route))
    host.enter(1, CLASSIC[0])
    expect(host.page.get_by_text("Not sent yet")).to_be_visible()
    host.pick(0, trees=3)
    assert len(stalled) == 1
    host.page.unroute("**/rounds/1")


def test_a_phone_does_not_clash_with_its_own_waiting_save(host):
    host.context.set_offline(True)
    host.pick(0, 3, 2)
    host.press("Save round 1")
    host.pick(0, trees=3)
    host.context.set_offline(False)
    host.sees("3/2", "#sheet").press("Save round 1")
    host.sees("3/3", "#sheet")


def test_moves_that_wait_behind_a_refused_one_are_dropped_with_it(host, ben):
    ben.sees_version(1)
    ben.context.set_offline(True)
    for suit in ("Sea", "Earth"):
        ben.press(suit, "#trump")
    host.press("Sky", "#trump")
    host.sees_version(2)
    ben.context.set_offline(False)
    ben.sees("The moves that you tapped after it were not recorded: Earth", "#notice").sees_version(
        2
    )


def test_entries_outlive_their_tab_and_a_stopped_server_and_go_once_in_order(server, host):
    host.sees("Live", "#connection")
    pad = host.page.url
    server.kill()
    try:
        host.sees("Not connected", "#connection")
        for suit in ("Earth", "Sky", "Earth"):
            host.press(suit, "#trump")
        host.enter(1, CLASSIC[0])
        host.sees("Earth, Sky, Earth, Save round 1", "#unsent").page.close()
    finally:
        server.start()
    host.new_tab()
    host.page.goto(pad)
    host.sees_totals(6, 2, 0, 2)
    host.sees("with Earth as trump").sees_version(4)


def test_the_home_page_sends_what_a_closed_tab_left(host, ben):
    host.context.set_offline(True)
    host.enter(1, CLASSIC[0])
    host.sees("Not sent yet", "#unsent").page.close()
    host.context.set_offline(False)
    host.new_tab()
    host.page.goto("/")
    ben.sees_totals(6, 2, 0, 2)
    expect(host.page.locator("#left-unsent")).to_be_hidden()


def test_a_waiting_entry_that_clashes_shows_both_values(host, ben):
    ben.context.set_offline(True)
    ben.pick(1, 3, 3)
    ben.press("Save round 1")
    host.enter(1, CLASSIC[0])
    host.sees_totals(6, 2, 0, 2)
    ben.context.set_offline(False)
    ben.sees("they entered “3 tricks, 2 trees”, you “3 tricks, 3 trees”").press("Keep theirs")
    ben.sees("Round 2", "#heading").sees_totals(6, 2, 0, 2)


def test_a_waiting_entry_outlives_a_lost_cookie(host, ben):
    link = host.scan_invitation()
    ben.context.set_offline(True)
    ben.enter(1, CLASSIC[0])
    ben.context.clear_cookies()
    ben.context.set_offline(False)
    ben.sees("Scan the table’s QR code").join(link, "Ben")
    host.sees_totals(6, 2, 0, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process.")
def test_a_full_disk_keeps_the_entry_waiting_with_the_reason(server, host):
    with server.disk_full():
        host.enter(1, CLASSIC[0])
        host.sees("cannot write to its disk", "#unsent").sees_totals(0, 0, 0, 0)
    host.sees_totals(6, 2, 0, 2)


@pytest.mark.parametrize("proxy", ["refuses", "holds back"])
def test_a_phone_polls_where_the_stream_is_blocked(host, ben, proxy):
    ben.page.route("**/stream", lambda route: route.abort() if proxy == "refuses" else None)
    ben.page.reload()
    ben.sees("Checking every few seconds", "#connection")
    host.enter(1, CLASSIC[0])
    ben.sees_totals(6, 2, 0, 2)
    ben.page.unroute_all(behavior="ignoreErrors")


def test_a_revoked_phones_open_pad_closes(host, ben):
    ben.sees("Live", "#connection")
    host.page.goto("/")
    host.press("Group")
    host.press("Revoke")
    ben.sees("this phone has not joined it")


def test_a_clash_stays_on_screen_when_other_entries_wait_behind_it(host, ben):
    ben.context.set_offline(True)
    ben.pick(1, 3, 3)
    ben.press("Save round 1")
    ben.press("Sea", "#trump")
    host.enter(1, CLASSIC[0])
    host.sees_totals(6, 2, 0, 2)
    ben.context.set_offline(False)
    ben.sees_version(3)
    ben.sees("they entered “3 tricks, 2 trees”, you “3 tricks, 3 trees”").sees_picked(1, 3, 3)


def test_a_refused_move_stays_on_screen_when_a_save_behind_it_ends_the_round(host, ben):
    ben.context.set_offline(True)
    ben.press("Sea", "#trump")
    ben.enter(1, CLASSIC[0])
    host.press("Sky", "#trump")
    host.sees_version(2)
    ben.context.set_offline(False)
    ben.sees("Round 2", "#heading").sees("Somebody else got there first", "#notice")


def test_cards_and_pledges_can_be_tapped_in_while_offline(host):
    for step in ("button.sea", "button.sky", "text=Follow the tricks", "[value=lead_cards]"):
        host.tap(step)
    host.press("Ana", "#lead-1")
    host.sees("Ana’s card").context.set_offline(True)
    for step in ("[value=sea-3]", "#as-pledge", "[value=sky-12]"):
        host.tap(step)
    host.sees("Sea 3, Sky 12", "#unsent").context.set_offline(False)
    host.sees("Ben pledged Sky 12")
