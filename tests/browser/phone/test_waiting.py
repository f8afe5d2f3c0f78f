"""Entries made while the server cannot be reached."""

import sys
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.phones import chips
from tests.support.worked_games import CLASSIC


def test_a_save_with_the_wifi_off_goes_by_itself_once(host, ben):
    host.sees_version(1)
    host.offline()
    host.enter(1, CLASSIC[0])
    expect(host.page.get_by_text("Not sent yet")).to_be_visible()
    host.sees_round(2).online()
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
    host.offline()
    host.pick(0, 3, 2)
    host.press("Save round 1")
    host.pick(0, trees=3)
    host.online()
    host.sees_version(1).press("Save round 1")
    host.sees_version(2).sees_picked(0, 3, 3)
    expect(host.alerts).to_have_count(0)


def test_entries_outlive_their_tab_and_a_stopped_server_and_go_once_in_order(server, host):
    host.sees("Live", "#connection")
    pad = host.page.url
    server.kill()
    try:
        host.sees("Not connected", "#connection")
        for suit in ("Earth", "Sky", "Earth"):
            host.press(suit, "#trump")
        host.enter(1, CLASSIC[0])
        host.sees("Earth, Sky, Earth, Round 1", "#unsent").page.close()
    finally:
        server.start()
    host.new_tab()
    host.page.goto(pad)
    host.sees_totals(6, 2, 0, 2)
    host.sees("Trump was Earth").sees_version(4)


def test_the_home_page_sends_what_a_closed_tab_left(host, ben):
    host.offline()
    host.enter(1, CLASSIC[0])
    host.sees("Not sent yet", "#unsent").page.close()
    host.online()
    host.new_tab()
    host.page.goto("/")
    ben.sees_totals(6, 2, 0, 2)
    host.has_sent_all().sees("Ana 6", "#playing")


def test_a_waiting_entry_outlives_a_lost_cookie(host, ben):
    link = host.scan_invitation()
    ben.offline()
    ben.enter(1, CLASSIC[0])
    ben.context.clear_cookies()
    ben.online()
    ben.sees("Scan the table’s QR code").join(link, "Ben")
    host.sees_totals(6, 2, 0, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process.")
def test_a_full_disk_keeps_the_entry_waiting_with_the_reason(server, host):
    with server.disk_full():
        host.enter(1, CLASSIC[0])
        host.sees("cannot write to its disk", "#tray").sees_version(0)
    host.sees_version(1).sees_totals(6, 2, 0, 2)


@pytest.mark.parametrize("proxy", ["refuses", "holds back"])
def test_a_phone_polls_where_the_stream_is_blocked(host, ben, proxy):
    ben.page.route("**/stream*", lambda route: route.abort() if proxy == "refuses" else None)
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
    ben.sees("you have not joined it on this phone")


def test_a_whole_game_with_the_wifi_off_is_sent_once_and_in_order(host, ben):
    host.sees_version(1).offline().play(CLASSIC)
    host.sees("Ben wins", "#ended").sees_totals(17, 18, 7, 10)
    expect(host.page.locator("td.total.provisional")).to_have_count(4)
    host.online()
    for phone in (host, ben):
        phone.sees("Ben wins", "#finish").sees_totals(17, 18, 7, 10).sees_version(4)
    expect(host.page.locator(".provisional")).to_have_count(0)


def test_a_save_whose_answer_is_lost_does_not_clash_with_the_next(host):
    host.intercept(lambda route, _answer: (host.offline(), route.abort()))
    host.pick(0, 3, 2).press("Save round 1")
    host.sees("Not sent yet", "#unsent").pick(0, trees=3).press("Save round 1")
    host.online().sees_version(2).has_sent_all().sees_picked(0, 3, 3)
    expect(host.alerts).to_have_count(0)


def test_a_note_outlives_a_network_that_drops_on_save(host):
    host.page.goto(f"{host.page.url}/details")
    host.page.get_by_label("Note").fill("By candlelight")
    host.offline().press("Save")
    host.sees("Not sent yet", "#unsent").online().sees("By candlelight", "#about")


def test_what_the_released_scripts_left_on_a_phone_is_taken_over(table, host):
    """As commit 1b1cbe3 stored an outbox of a card and a round, and half a row."""
    pad, sent = table.table, []
    for button, within, typed in (("Sea", ".suits", {}), ("Save", "main", chips(CLASSIC[0]))):
        action, fields = table.form_of(button, within, **typed)
        sent.append(
            {"action": action, "body": urlencode(fields), "move": not typed, "label": button}
        )
    row = {
        "was": "",
        "names": ["seats-1-tricks", "seats-1-trees"],
        "picks": {"seats-1-tricks": "3"},
    }
    stored = {f"outbox {pad}": sent, f"draft {pad}/rounds/2": {"seat-1": row}}
    host.page.evaluate(
        "(stored) => { for (const key in stored) localStorage[key] = JSON.stringify(stored[key]) }",
        stored,
    )
    host.page.reload()
    host.sees_version(2).sees_totals(6, 2, 0, 2).sees_round(2).sees_picked(1, 3, "")
