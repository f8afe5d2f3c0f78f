"""With no network, an action shows its effect at once, or it is off and says why."""

import pytest
from playwright.sync_api import expect

from tests.support.worked_games import CLASSIC, NO_ORDER_FITS

RETYPED = [(4, 4), (3, 3), (3, 4), (0, 0)]


def test_an_erased_round_goes_at_once_and_can_be_typed_again(table, in_browser):
    host = in_browser(table.play(CLASSIC[:1])).offline()
    host.choose("Erase round 1")
    host.sees_round(1).sees_totals(0, 0, 0, 0).enter(1, RETYPED)
    expect(host.online().sees_version(3).has_sent_all().alerts).to_have_count(0)
    assert table.reload().totals == [6, 5, 0, 2]


@pytest.mark.parametrize(("redone", "totals"), [(False, [0] * 4), (True, [6, 2, 0, 2])])
def test_a_waiting_round_is_undone_and_redone(table, host, redone, totals):
    host.offline().enter(1, CLASSIC[0])
    host.sees_round(2).press("Undo")
    host.sees_round(1).sees_totals(0, 0, 0, 0)
    if redone:
        host.press("Redo")
    expect(host.online().has_sent_all().sees_totals(*totals).alerts).to_have_count(0)
    assert table.reload().totals == totals


def test_undoing_a_round_that_would_be_refused_leaves_no_problem(host):
    host.offline().enter(1, NO_ORDER_FITS)
    host.choose("Erase round 1")
    expect(host.online().has_sent_all().sees_version(0).alerts).to_have_count(0)


@pytest.mark.parametrize("name", ["End now", "Abandon", "How to play", "Who changed what"])
def test_the_menu_greys_out_what_needs_the_server_and_says_why(table, in_browser, name):
    host = in_browser(table.play(CLASSIC[:1])).offline()
    host.tap("#menu summary")
    expect(host.page.get_by_text("need a connection are greyed out")).to_be_visible()
    expect(host.button(name)).to_be_disabled()
    host.button(name).tap(force=True)
    host.sees("needs the server", "#tray").enter(2, CLASSIC[1])
    host.online().sees_version(2).sees_round(3)


def test_an_end_that_does_not_get_through_is_never_sent_later(table, in_browser):
    host = in_browser(table.play(CLASSIC[:1]).follow("End now"))
    host.page.route("**/end", lambda route: route.abort())
    host.press("End now")
    host.sees("“End now” needs the server", "#tray").page.unroute("**/end")
    host.press("Keep playing")
    host.sees_round(2).sees_version(1)


def test_rules_keeps_the_pad_when_the_network_dies_without_a_word(host):
    host.sees("Live", "#connection").page.route("**/*", lambda route: route.abort())
    host.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 6_000 }")
    host.press("Rules", "#actions")
    host.sees("“Rules” needs the server", "#tray").keys(4, 4).sees_picked(0, 4, 4)
    expect(host.page.locator("#tray")).to_be_empty()


@pytest.mark.parametrize("theirs", [CLASSIC[0], CLASSIC[0][:2]])
def test_undoing_a_waiting_round_spares_what_another_phone_saved_too(table, ben, theirs):
    ben.offline().enter(1, CLASSIC[0])
    table.reload().save(theirs)
    before = table.totals, table.tallies
    ben.press("Undo")
    expect(ben.online().has_sent_all().alerts).to_have_count(0)
    assert (table.reload().totals, table.tallies) == before


def test_a_waiting_erase_is_named_and_a_waiting_redo_is_still_recorded_anyway(table, in_browser):
    host = in_browser(table.play(CLASSIC[:1])).offline()
    host.choose("Erase round 1")
    host.sees("Not sent yet: Erase round 1", "#unsent").enter(1, [(7, 7), (1, 0), (1, 0), (1, 0)])
    host.press("Record anyway")
    host.choose("Erase round 1")
    host.press("Redo")
    host.sees_totals(9, 0, 0, 0).online().has_sent_all()
    assert table.reload().totals == [9, 0, 0, 0]
