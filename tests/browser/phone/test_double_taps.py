"""The second half of a slow double tap does nothing, whatever is under it by then."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import Phone
from tests.web.games.eden.tables import roll
from tests.web.games.eons.forms import begin
from tests.web.games.eternity.tour import FIVE, ROUND

GAPS = pytest.mark.parametrize("gap", [150, 650])


@GAPS
def test_on_the_last_save(server, in_browser, gap):
    table = Phone.of(server).start(FIVE).play([ROUND] * 2)
    host = in_browser(table, viewport={"width": 360, "height": 560})
    host.keys(*(count for tally in ROUND for count in tally)).double_tap("#save", gap)
    host.sees("share the win", "#finish").has_sent_all().sees_version(3)
    assert "Go to the rematch" not in table.reload().text


@GAPS
def test_on_a_die(server, in_browser, gap):
    host = in_browser(table := roll(Phone.of(server).start(["Ana", "Ben"], "eden"), 2, 1))
    host.double_tap(host.button("Rolled 3"), gap)
    host.has_sent_all().sees("Ben to roll", "#turn").sees_version(table.version + 1)


@GAPS
def test_on_a_pass(server, in_browser, gap):
    host = in_browser(table := begin(Phone.of(server)))
    host.double_tap(host.button("Ana passes"), gap)
    host.has_sent_all().sees("Ben’s turn", "#sky").sees_version(table.version + 1)


@pytest.mark.parametrize(("gap", "tricks"), [(650, 1), (750, 2)])
def test_on_a_tricks_winner_unless_it_comes_later(table, in_browser, gap, tricks):
    host = in_browser(table.tap("Sea", ".suits").tap("Sky", ".suits").tap("Ana", "#lead-1"))
    host.double_tap(host.button("Ben", ".winners"), gap)
    host.has_sent_all().sees(f"Trick {tricks + 1} of 10")


def test_on_erase(table, in_browser):
    host = in_browser(table.save({0: (4, 4)}).save({1: (3, 2)}))
    host.double_tap("#undo button", 500)
    host.has_sent_all().sees_version(3).sees_picked(0, 4, 4)


def test_but_a_number_key_counts_twice(host):
    host.double_tap("[data-number='4']", 100)
    host.sees_picked(0, 4, 4)
    expect(host.page.locator("#next")).to_have_text("Ben’s tricks")
