"""The pad says where its player stands: entering, waiting for others, or scored."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import hidden_or_covered
from tests.browser.phones import SHORT
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC


def test_after_my_own_seat_it_waits_and_names_who_is_missing(table, ben):
    ben.keys(3, 2).press("Save round 1")
    ben.sees("Saved. Waiting for Ana, Chloé, and Dev.", "#why").has_no_cursor()
    expect(ben.button("Save")).to_have_count(0)
    table.reload().save({0: (4, 4)})
    ben.sees("Saved. Waiting for Chloé and Dev.", "#why").page.reload()
    ben.sees("Waiting for Chloé and Dev.", "#why").has_no_cursor().press("Enter the others")
    ben.cursor_is_on(2, "tricks").keys(3, 4, 0, 0).has_no_cursor().press("Save round 1")
    ben.sees_round(2).sees_totals(6, 2, 0, 2)


def test_a_tap_on_a_box_brings_a_cursor_and_close_takes_it_away(ben):
    ben.keys(3, 2).press("Save round 1")
    ben.tap(ben.box(1, "trees"))
    ben.cursor_is_on(1, "trees").press("Close")
    ben.has_no_cursor().sees("Waiting for", "#why")


def test_a_wrong_count_puts_the_cursor_on_my_own_seat(table, host, ben):
    ben.keys(2, 2).press("Save round 1")
    ben.has_sent_all()
    table.reload().save({0: (4, 4), 2: (3, 4), 3: (0, 0)})
    for phone in (host, ben):
        expect(phone.alerts).to_have_text("Round 1: The tricks add up to 9, but 10 were played.")
    host.has_no_cursor()
    ben.cursor_is_on(1, "tricks").keys(3).press("Save round 1")
    host.sees_round(2).sees_totals(6, 2, 0, 2)


def test_the_cursor_skips_saved_seats_and_leaves_one_that_somebody_else_saves(table, host):
    table.save({0: (4, 4), 2: (3, 4)})
    host.cursor_is_on(1, "tricks").keys(3, 2).cursor_is_on(3, "tricks")
    table.save({3: (0, 0)})
    host.has_no_cursor().press("Save round 1")
    host.sees_totals(6, 2, 0, 2)


@pytest.mark.parametrize("whole", [False, True])
def test_one_seat_is_blanked_as_with_an_eraser(table, in_browser, whole):
    host = in_browser(table.save(CLASSIC[0] if whole else CLASSIC[0][:2]))
    host.tap(host.cell(1, 1))
    host.press("Delete the number")
    host.sees("Save to leave Ben’s boxes blank.").sees_picked(1, "", "")
    host.press("Save round 1")
    host.sees_version(2).sees_round(1).sees_picked(1, "", "")
    assert list(table.reload().tallies) == ([0, 2, 3] if whole else [0])
    host.press("Undo")
    host.sees_version(3).sees("3/2" if whole else "Waiting for Chloé and Dev")


def test_rubbing_out_goes_back_over_my_own_numbers_only(table, in_browser):
    host = in_browser(table.save({1: (3, 2)})).keys(4, 4, 3)
    for _ in range(5):
        host.press("Delete the number")
    host.cursor_is_on(0, "tricks").sees_picked(0, "", "")
    host.sees_picked(1, 3, 2)


def test_a_whole_round_is_reported_at_no_cost_of_a_tap(server, table, in_browser):
    chloe = in_browser(Phone.of(server).join(table, "Chloé"), **SHORT)
    table.reload().play(CLASSIC[:1])
    said = "You took 4 trees but won only 3 tricks, so you score 0. Ana leads with a total of 6."
    expect(chloe.page.locator("#why")).to_have_text(said)
    expect(chloe.page.locator("#picture .unplanted")).to_have_count(1)
    expect(chloe.page.locator("td.total[title='In the lead']")).to_have_text("6")
    assert hidden_or_covered(chloe) == []
    chloe.keys(1).sees("Chloé’s trees", "#next")


def test_the_host_is_asked_which_player_they_are(table, host, ben):
    expect(ben.button("Which player are you?")).to_have_count(0)
    host.press("Which player are you?")
    host.press("Chloé", ".names")
    host.cursor_is_on(2, "tricks").enter(1, CLASSIC[0])
    ben.sees("Chloé entered scores", "#latest")
    expect(host.button("Which player are you?")).to_have_count(0)


def test_the_invitation_asks_too_and_stays_on_show(host):
    host.press("Invite")
    host.press("I am Ana")
    host.sees("Ana joined", ".guests")
    expect(host.page.locator("#my-seat")).to_have_count(0)


def test_somebody_who_only_keeps_score_is_not_asked_again(host):
    host.play(CLASSIC)
    assert host.taps == 27
    host.sees("Ben wins", "#finish").press("Rematch")
    expect(host.sees_round(1).button("Which player are you?")).to_have_count(0)


def test_undo_is_offered_for_what_was_just_saved_and_then_stays_in_the_menu(host):
    host.enter(1, CLASSIC[0])
    expect(undo := host.has_sent_all().button("Undo", "#actions")).to_be_visible()
    host.press("Sea", "#trump")
    expect(undo).to_have_count(0)
    host.choose("Erase round 1")
    host.sees_round(1).sees_totals(0, 0, 0, 0).press("Redo", "#actions")
    host.sees_totals(6, 2, 0, 2)


def test_the_finish_offers_no_way_to_erase_the_last_round(host):
    host.play(CLASSIC)
    expect(host.sees("Ben wins", "#finish").button("Erase round 3")).to_have_count(0)


def test_nobody_is_crowned_beside_a_correction_that_is_not_saved(table, in_browser):
    host = in_browser(table.play(CLASSIC))
    host.tap(host.cell(3, 1))
    host.pick(1, trees=1).back()
    host.page.reload()
    expect(host.sees_totals(17, 10, 7, 10).page.get_by_text("Ben wins")).to_be_hidden()
    expect(host.page.locator("#sheet .won")).to_have_count(0)
    host.press("Discard my numbers")
    expect(host.sees_totals(17, 18, 7, 10).page.get_by_text("Ben wins")).to_be_visible()


def test_a_half_entered_round_gives_nothing_once_the_game_is_ended(table, in_browser):
    host = in_browser(table.play(CLASSIC[:2]).correct(1, {0: ("", "")}).end_now())
    expect(host.sees_totals(1, 7, 5, 0).page.get_by_text("Ben wins")).to_be_visible()


def test_a_row_that_was_half_rubbed_out_stays_as_it_was_seen(table, in_browser):
    host = in_browser(table.save({0: (1, 1)}))
    host.pick(0, 4, 0).tap(host.box(0, "tricks"))
    host.press("Delete the number")
    table.save({0: (2, 3)})
    host.sees("Somebody else saved Ana 2/3").sees_picked(0, 1, 0)
