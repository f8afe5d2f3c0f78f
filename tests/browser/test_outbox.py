"""Entries made while the server cannot be reached."""

from playwright.sync_api import expect

from tests.worked_games import CLASSIC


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
    ben.sees("The moves that you tapped after it were not recorded.", "#notice").sees_version(2)
