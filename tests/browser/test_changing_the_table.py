"""What phones and a table display show when the table changes under them."""

from playwright.sync_api import expect

from tests.support.worked_games import CLASSIC
from tests.web.pages.test_changes import change


def sees_rows(phone, *names):
    expect(phone.page.locator("th.who")).to_have_text(list(names))


def test_a_new_order_is_live_and_the_cursor_and_a_waiting_entry_follow_the_people(host, ben):
    ben.offline().keys(3, 2).press("Save round 1")
    host.tap("#menu summary")
    host.press("Change the table")
    host.sees("delete their name").press("Move up: Player 2")
    host.press("Move up: Player 4")
    host.press("Save the changes")
    sees_rows(host, "Ben", "Ana", "Dev", "Chloé")
    ben.online().has_sent_all()
    sees_rows(ben, "Ben", "Ana", "Dev", "Chloé")
    ben.press("Enter the others")
    ben.keys(4, 4, 0, 0, 3, 4).press("Save round 1")
    host.sees_round(2).sees_totals(2, 6, 2, 0).choose("Undo my change to the order")
    ben.sees_totals(6, 2, 0, 2)


def test_taps_for_a_seat_that_changed_hands_need_a_look_and_can_be_saved_again(table, ben):
    ben.keys(3, 2)
    change(table.reload(), names_0="")
    sees_rows(ben, "Ben", "Chloé", "Dev")
    ben.press("Save round 1")
    ben.sees("Round 1 Ben 3/2", "#tray").sees("players changed", "#tray").sees_version(2)
    ben.answers(yes=True)
    ben.press("Discard", "#tray")
    ben.pick(0, 3, 2).press("Save round 1")
    ben.sees_version(3).sees_picked(0, 3, 2)


def test_a_cursor_on_a_player_who_is_removed_starts_again(table, host):
    host.tap(host.box(3, "trees"))
    change(table, names_3="")
    host.sees("Ana’s tricks", "#next")


def test_new_rules_change_the_points_that_show_as_they_are_tapped(table, host):
    host.keys(4, 4).sees_totals(6, 0, 0, 0)
    change(table, mode="race")
    host.sees_totals(7, 0, 0, 0)


def test_the_banner_opens_the_tiles(host, ben):
    for suit in ("sea", "sky"):
        host.tap(f"#trump button.{suit}")
    host.sees_trump("Sea").tap("#tiles summary")
    host.tap("[value='earth sky sea']")
    ben.sees_trump("Sky")
    expect(host.page.locator("#tiles .card")).to_be_hidden()


def test_a_round_that_waited_past_an_early_end_is_kept_until_the_game_is_reopened(table, ben):
    table.reload().play(CLASSIC[:1])
    ben.sees_round(2).offline().enter(2, CLASSIC[1])
    table.end_now()
    ben.online().sees("The game already ended with round 1.", "#tray").sees_totals(6, 2, 0, 2)
    ben.press("Reopen and play on")
    ben.sees_round(2).press("Try again")
    ben.sees_round(3).sees_totals(7, 9, 5, 2)


def test_a_phone_that_slept_through_two_games_wakes_at_the_latest(table, ben):
    ben.offline()
    table.reload().play(CLASSIC).tap("Rematch").play(CLASSIC)
    table.follow("Change players").tap("Start", **{"names-1": "Emi"})
    ben.online().sees("no seat in this game").press("Got it")
    sees_rows(ben, "Ana", "Emi", "Chloé", "Dev")


def test_the_display_and_the_phones_recover_when_a_rematch_is_made_again(table, ben, new_phone):
    tv = new_phone(viewport={"width": 1280, "height": 720})
    first = table.table
    tv.page.goto("/")
    tv.page.locator("#code").fill(table.follow("Invite").texts("#watch-code")[0])
    tv.press("Join")
    table.open(first).play(CLASSIC).tap("Rematch")
    for screen in (tv, ben):
        expect(screen.page.locator("main")).to_have_attribute("data-version", "0")
    table.follow("Delete, move").tap("Delete this game")
    for screen in (tv, ben):
        screen.sees("This game was deleted")
    table.open(first).follow("Change players").tap("Start", **{"names-0": "Emi"})
    tv.sees("Emi", "#display")
    sees_rows(ben, "Emi", "Ben", "Chloé", "Dev")


def test_typing_over_a_name_asks_whether_it_is_a_new_spelling(table, host, ben):
    table.reload().play(CLASSIC)
    host.sees("Ben wins").page.goto(f"{table.table}/next")
    expect(host.page.get_by_label("A new spelling of Ben")).to_be_hidden()
    host.page.get_by_label("Player 2", exact=True).fill("Benjamin")
    host.tap(host.page.get_by_label("A new spelling of Ben"))
    host.press("Start the game")
    ben.sees_round(1).sees("Benjamin’s tricks", "#next")
