"""A refused entry stays on the phone, in sight, until its owner settles it."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC

ANA_WINS = [(3, 3), (2, 1), (4, 2), (1, 0)]


@pytest.fixture
def clash(table, ben):
    """Ben's round 1 differs from the table's in two seats."""
    ben.offline().enter(1, [(4, 3), (3, 3), (3, 4), (0, 0)])
    table.reload().play(CLASSIC[:1])
    return ben.online().sees("Round 1: Somebody else saved it differently.", "#tray [role=alert]")


@pytest.mark.parametrize(
    ("choice", "totals"), [("Keep theirs", [6, 2, 0, 2]), ("Use mine", [3, 5, 0, 2])]
)
def test_a_clash_shows_both_on_every_page_and_one_tap_picks_either(table, clash, choice, totals):
    for path in (table.table, f"{table.table}/log", "/new", "/"):
        clash.page.goto(path)
        expect(clash.page.locator(".compared .differs")).to_have_text(["4/4", "3/2", "4/3", "3/3"])
    clash.press(choice)
    expect(clash.has_sent_all().alerts).to_have_count(0)
    clash.page.goto(table.table)
    clash.sees_totals(*totals)
    assert table.reload().totals == totals


def test_a_notice_moves_no_key_and_covers_nothing(table, ben):
    def places():
        return [ben.page.locator(part).bounding_box() for part in ("#trump", "#keypad", "#save")]

    before = places()
    ben.offline().pick(1, 3, 3).press("Save round 1")
    table.reload().play(CLASSIC[:1])
    ben.online().sees("Use mine", "#tray")
    sheet, notice = (ben.page.locator(part).bounding_box() for part in ("#sheet", "#tray"))
    assert places() == before
    assert sheet["y"] + sheet["height"] <= notice["y"] <= before[0]["y"] - notice["height"]


def test_a_clash_follows_its_phone_into_the_rematch_and_can_still_change_the_winner(table, ben):
    old = table.reload().play(CLASSIC[:2]).table
    ben.sees_round(3).offline().enter(3, ANA_WINS)
    table.play(CLASSIC[2:]).tap("Rematch")
    ben.online().sees_round(1).sees_totals(0, 0, 0, 0).sees("Round 3", "#tray [role=alert]")
    ben.press("Use mine")
    expect(ben.has_sent_all().alerts).to_have_count(0)
    assert table.open(old).texts("#finish h2") == ["Ana wins"]
    assert not ben.page.url.endswith(old)


def test_an_entry_for_a_deleted_game_says_so_hides_no_other_and_can_be_discarded(table, clash):
    pad = table.table
    table.start()
    clash.page.goto(table.path_of("join"))
    clash.press("Ben", ".names")
    clash.sees_round(1).loaded().offline().pick(1, 2, 2).press("Save round 1")
    table.follow("Date, place").tap("Delete this game")
    clash.online().sees("Nothing grows here").page.goto("/")
    expect(clash.alerts).to_contain_text(["saved it differently", "Round 1 Ben 2/2"])
    clash.sees("deleted", "#tray").press("Discard")
    clash.page.goto(pad)
    expect(clash.alerts).to_have_count(1)


def test_a_round_refused_as_abandoned_goes_by_itself_once_the_game_is_resumed(table, ben):
    ben.offline().enter(1, CLASSIC[0])
    table.reload().tap("Abandon")
    ben.online().sees("This game was abandoned", "#tray")
    table.tap("Resume")
    expect(ben.sees_version(4).sees_totals(6, 2, 0, 2).alerts).to_have_count(0)


def test_rounds_behind_a_refused_one_follow_once_it_is_mended(host):
    host.offline().play([[(7, 7), (1, 0), (1, 0), (1, 0)], CLASSIC[1]])
    expect(host.online().alerts).to_contain_text(["Round 1: Ana’s 7 trees", "Round 2: Fill in"])
    host.press("Record anyway")
    expect(host.sees_version(2).sees_totals(10, 7, 5, 0).alerts).to_have_count(0)


def test_a_refused_round_is_changed_in_its_own_boxes(host):
    host.enter(1, [(7, 7), (1, 0), (1, 0), (1, 0)])
    host.sees("7 trees need", "#tray").page.reload()
    host.press("Change it")
    host.pick(0, trees=2).press("Save round 1")
    expect(host.sees_version(1).sees_totals(2, 0, 0, 0).alerts).to_have_count(0)


def test_moves_behind_a_refused_one_are_named_with_it_and_a_save_behind_them_goes(table, ben):
    ben.offline()
    for suit in ("Sea", "Earth"):
        ben.press(suit, "#trump")
    ben.enter(1, CLASSIC[0])
    table.reload().tap("Sky", ".suits")
    ben.online().sees_version(3).sees_round(2).sees("Not saved: Round 1 · Sea, Earth", "#tray")


def test_a_note_that_was_read_stays_away(server, table, ben):
    Phone.of(server).join(table, "Ben")
    ben.sees("This one can still enter scores").press("Got it")
    ben.page.reload()
    expect(ben.page.locator("#seat-taken")).to_be_hidden()
