"""A typed form shows what the table has, under what this phone has typed and not yet saved."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import Phone
from tests.web.games.eons.forms import all_pass, begin

RESULT = {"vp-0": "20", "essence-0": "3", "vp-1": "15", "essence-1": "4"}


@pytest.fixture
def table(server):
    """A game of Eons with a typed result."""
    return begin(Phone.of(server)).tap("Save the result", **RESULT)


def correct(phone, field, value):
    phone.page.evaluate("document.querySelector('#result-fold').open = true")
    phone.page.locator(f"#{field}").fill(value)
    return phone


def test_a_correction_that_was_undone_does_not_come_back(host):
    correct(host, "vp-0", "82").press("Save the result")
    host.sees_totals(82, 15).press("Undo")
    expect(host.sees_totals(20, 15).page.locator("#vp-0")).to_have_value("20")
    correct(host, "vp-1", "16").press("Save the result")
    host.sees_totals(20, 16)


def test_a_correction_keeps_what_another_phone_corrected_meanwhile(host, ben):
    correct(host, "vp-0", "21").press("Save the result")
    correct(host.sees_totals(21, 15), "vp-1", "16")
    correct(ben.sees_totals(21, 15), "vp-0", "30").press("Save the result")
    host.sees_totals(30, 15).press("Save the result")
    ben.sees_totals(30, 16)


def test_two_corrections_of_one_box_clash_and_mine_stays_in_it(host, ben):
    correct(host, "vp-0", "21")
    correct(ben, "vp-0", "30").press("Save the result")
    host.sees_totals(30, 15).press("Save the result")
    expect(host.alerts).to_contain_text("30")
    expect(host.page.locator("#vp-0")).to_have_value("21")
    host.press("Save the result")
    expect(host.sees_totals(21, 15).alerts).to_have_count(0)


def test_a_pick_that_was_left_is_marked_and_can_be_discarded(server, in_browser):
    plain = Phone.of(server).start(["Ana", "Ben"], "eden").follow("Just record")
    host = in_browser(plain.tap("Save", **{"home-0": "4", "home-1": "1"}).follow("Correct the"))
    expect(mark := host.page.get_by_text("Not saved yet")).to_be_hidden()
    host.tap("[name=home-1][value='3']")
    host.press("Back to the pad")
    host.press("Correct the result")
    expect(mark).to_be_visible()
    host.press("Discard my changes")
    expect(host.page.locator("[name=home-1]:checked")).to_have_value("1")
    expect(mark).to_be_hidden()


def test_a_purchase_outlives_another_phones_adjustment_and_a_reload(server, in_browser):
    plain = all_pass(begin(Phone.of(server))).tap("Settle all").tap("All have drawn")
    host = in_browser(plain)
    host.tap("[name=buy-oxygen][value='2']")
    plain.tap("Adjust", amount='{"what": "vp", "whose": 0}', by="1")
    host.sees("Adjusted by hand", "#latest").sees("costs 6 of your 10", "#bill").page.reload()
    host.sees("costs 6 of your 10", "#bill").press("Ben buys")
    host.sees("for 6 Essence", "#latest").sees("costs 0 of your 10", "#bill")


@pytest.mark.parametrize("last", ["82", "20"])
def test_corrections_that_wait_together_do_not_clash_with_each_other(table, host, last):
    host.offline()
    for field, value in (("vp-0", "82"), ("vp-1", "16"), ("vp-0", "28"), ("vp-0", last)):
        correct(host, field, value).press("Save the result")
    expect(host.online().has_sent_all().sees_totals(last, 16).alerts).to_have_count(0)
