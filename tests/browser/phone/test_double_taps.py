"""The second half of a slow double tap does nothing, whatever is under it by then."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC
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


SLOW = 1_600  # Past every timer.


def test_a_slow_one_on_undo_undoes_once(table, in_browser):
    host = in_browser(table.save({0: (4, 4)}))
    host.keys(3, 2).press("Save round 1")
    host.sees_version(2).double_tap("#offer-undo", SLOW)
    host.has_sent_all().sees_version(3).sees_picked(0, 4, 4)


def test_a_slow_one_on_discard_erases_nothing(host):
    host.enter(1, CLASSIC[0])
    host.sees_version(1).keys(2).double_tap("#leave", SLOW)
    host.has_sent_all().sees_version(1).sees_totals(6, 2, 0, 2)


def test_a_slow_one_on_record_anyway_does_not_undo_it(host):
    host.enter(1, [(7, 7), (1, 0), (1, 0), (1, 0)])
    host.double_tap("#anyway", SLOW)
    host.has_sent_all().sees_version(1).sees_round(2)


@pytest.mark.parametrize("height", [560, 740])
def test_a_slow_one_on_saving_a_correction_starts_no_rematch(table, in_browser, height):
    host = in_browser(table.play(CLASSIC), viewport={"width": 360, "height": height})
    host.tap(host.cell(3, 1))
    host.pick(1, trees=1).double_tap("#save", SLOW)
    host.sees("The next game", "h1")
    assert (table.reload().version, table.texts("#finish h2")) == (4, ["Ana wins"])


@pytest.mark.parametrize("question", ["End now", "Abandon"])
def test_a_slow_one_in_the_menu_does_not_answer_its_own_question(table, in_browser, question):
    host = in_browser(table.play(CLASSIC[:1]), viewport={"width": 360, "height": 560})
    host.tap("#menu summary")
    host.double_tap(host.button(question), SLOW)
    assert table.reload().texts("h1") == ["Round 2"]


@pytest.mark.parametrize("game", ["eternity", "eden"])
def test_a_slow_one_that_ends_a_game_starts_no_rematch(server, in_browser, game):
    table = Phone.of(server).start(["Ana", "Ben"], game)
    pad = table.table
    if game == "eden":
        host = in_browser(table.follow("Just record"))
        host.tap("[name=home-0][value='4']")
        host.tap("[name=home-1][value='1']")
    else:
        host = in_browser(table.save([(4, 3), (3, 2)]).follow("End now"))
    host.double_tap(".thumb button:not([type=button])", SLOW)
    host.sees(re.compile("Rematch|The next game")).has_sent_all()
    assert table.open(pad).texts("#rematch button") == ["Rematch"]


def test_but_a_number_key_counts_twice(host):
    host.double_tap("[data-number='4']", 100)
    host.sees_picked(0, 4, 4)
    expect(host.page.locator("#next")).to_have_text("Ben’s tricks")
