"""Whole games on the pocket pad, from a folder of a plain file server."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.checks import hidden_or_covered, in_both_themes, misfits
from tests.browser.phones import SHORT
from tests.browser.pocket.steps import home, start
from tests.support.worked_games import CLASSIC, DEAD_HEAT, FIRST_TO_20


def test_a_whole_game_its_picture_and_its_rematch(new_pocket):
    phone = start(new_pocket(**SHORT)).sees("Choose who deals")
    for suit in ("Sea", "Earth", "Earth"):
        phone.press(suit, "#trump .suits")
    phone.sees_trump("Earth").press("Take back", "#trump")
    phone.sees_trump("Sea").page.reload()
    phone.sees_trump("Sea").enter(1, [(1, 1)] * 4)
    phone.sees("add up to 4", "#objection").play(CLASSIC)
    phone.sees("Ben wins", "#finish").sees("winning total is 18").sees_totals(17, 18, 7, 10)
    assert hidden_or_covered(phone) + misfits(phone) == []

    phone.tap(phone.cell(3, 1))
    phone.pick(1, trees=0).press("Save round 3")
    phone.sees("Ana wins", "#finish").page.reload()
    phone.choose("Undo my change to round 3")
    phone.sees("Ben wins", "#finish").press("Save or share")
    expect(phone.page.locator("#result-save[download$='.png']")).to_be_in_viewport()
    with phone.page.expect_download() as download:
        phone.press("Save the picture")
    picture = Image.open(io.BytesIO(download.value.path().read_bytes()))
    assert (picture.width, picture.getpixel((667, 200))[:3]) == (1080, (0xF0, 0xD4, 0x93))

    phone.button("Rematch").evaluate("(button) => (button.click(), button.click())")
    phone.sees_round(1).sees_totals(0, 0, 0, 0)
    home(phone).sees("Winner: Ben 18", "#latest-games").sees("Resume", "#playing")
    expect(phone.page.locator("#playing li")).to_have_count(1)
    expect(phone.page.locator("#wins tbody tr").first).to_have_text("Ben11")


def test_a_race_is_ended_early_reopened_changed_and_discarded(phone):
    start(phone, ["<b>Zoé", "Kim", "Max"], target=20).sees("First to 20", ".title")
    as_a_race = phone.page.url
    phone.enter(1, FIRST_TO_20[0])
    phone.keys(2).choose("End now and count it")
    phone.sees("If it ends now: <b>Zoé wins", "#ending").press("End now", "#ending")
    phone.sees("ended early", "#finish").choose("Reopen and play on")
    phone.sees_round(2).sees_picked(0, 2, "")
    phone.choose("Change the table")
    expect(phone.page.get_by_label("Player 3", exact=True)).to_have_value("Max")
    phone.page.get_by_label("Player 3", exact=True).fill("")
    phone.press("Save the changes")
    phone.sees("cannot add or remove", "#notice").page.get_by_label("Player 3", exact=True).fill(
        "Lou"
    )
    phone.tap("[value=classic]")
    phone.press("Save the changes")
    phone.sees("Lou", "#sheet").sees("Harmony +4", ".title")
    phone.page.goto(as_a_race, wait_until="commit")
    phone.sees("Harmony +4", ".title").loaded().answers(True)
    phone.choose("Discard the whole game")
    expect(phone.page.locator(".welcome")).to_be_visible()
    expect(phone.page.locator("#playing")).to_be_hidden()


def test_undo_brings_back_record_anyway_and_erasing_the_only_round_reopens(phone):
    start(phone).enter(1, [(7, 7), (1, 0), (1, 0), (1, 0)])
    phone.press("Record anyway")
    phone.sees_round(2).sees_totals(9, 0, 0, 0).tap(phone.cell(1, 0))
    for seat, (tricks, trees) in enumerate(CLASSIC[0]):
        phone.pick(seat, tricks=tricks, trees=trees)
    phone.press("Save round 1")
    phone.choose("Undo my change to round 1")
    phone.sees_round(2).sees_totals(9, 0, 0, 0)

    start(phone, ["Kim", "Max"]).enter(1, DEAD_HEAT[0])
    phone.choose("End now and count it")
    phone.press("End now", "#ending")
    phone.sees("ended early").choose("Erase round 1")
    phone.enter(1, DEAD_HEAT[0])
    phone.sees_round(2)


def test_names_are_remembered_and_two_tabs_keep_one_game(phone):
    start(phone, ["Kim", "Max"]).enter(1, DEAD_HEAT[0])
    first = phone.sees_round(2).page
    phone.new_tab()
    home(phone).press("Resume")
    phone.enter(2, DEAD_HEAT[1])
    expect(first.locator("h1")).to_have_text("Round 3")
    home(phone).press("New game")
    for name in ("Max", "Kim"):
        phone.press(name, ".regulars")
    phone.press("Start the game")
    expect(phone.page.locator("#sheet .name")).to_have_text(["Max", "Kim"])


def test_a_browser_that_stores_nothing_says_so(phone):
    start(phone, ["Kim", "Max"]).page.evaluate("Storage.prototype.setItem = () => { throw 0 }; 0")
    phone.enter(1, DEAD_HEAT[0])
    phone.sees("could not be saved", "#not-stored:visible").sees_totals(3, 2)


def test_it_opens_in_the_phones_language_and_keeps_a_chosen_one(new_pocket):
    phone, seen = new_pocket(locale="fr-CA", reduced_motion="reduce"), []
    phone.sees("Nouvelle partie").press("English", "footer")
    phone.sees("New game").loaded()
    start(phone, ["Kim", "W" * 40]).play(DEAD_HEAT)
    phone.sees("share the win").page.reload()
    assert in_both_themes(phone, seen) == []
    phone.choose("日本語")
    assert misfits(phone.sees("再戦").sees_totals(7, 7).loaded()) == []
    home(phone).sees("ゲームを送る").loaded()
    assert misfits(phone) + in_both_themes(phone, seen) == []
