import pytest
from playwright.sync_api import expect

from companion.messages.catalogues import LANGUAGES
from tests.browser.checks import in_both_themes, misfits, spills_with_text_doubled
from tests.web.games.eternity.test_practice import FOURTH_TRICK, SCORE

SMALL = {"viewport": {"width": 360, "height": 640}}


def test_a_beginner_plays_a_whole_round_without_scripts(new_phone):
    phone = new_phone(java_script_enabled=False)
    page = phone.page
    page.goto("/")
    phone.press("Learn and practise")
    phone.press("Start practising")
    phone.sees("which is called harmony")
    for trick in range(1, 11):
        phone.sees(f"Trick {trick} of 10")
        page.locator(".playable").first.tap()
        page.locator(".for-trick:visible").tap()
        expect(page.locator(".won")).to_be_visible()
        page.locator(".onward").tap()
    phone.sees("You score").press("Same deal again")
    phone.sees("Trick 1 of 10")


def test_a_tap_on_a_card_says_why_not_and_moves_nothing(new_phone):
    phone = new_phone(**SMALL)
    phone.page.goto(FOURTH_TRICK)
    places = [card.bounding_box() for card in phone.page.locator(".held").all()]
    phone.tap(phone.page.get_by_role("radio", name="Earth 11"))
    expect(phone.page.locator(".says:visible")).to_contain_text("You cannot play this card")
    expect(phone.button("Play Earth 11")).to_be_disabled()
    assert [card.bounding_box() for card in phone.page.locator(".held").all()] == places

    phone.double_tap(phone.button("Pledge Earth 11"), 600)
    expect(phone.page.locator(".pledged").get_by_label("Earth 11")).to_be_visible()
    phone.double_tap(phone.button("Next trick"), 600)
    phone.sees("Trick 5 of 10").sees("It is your turn").back()
    phone.sees("Trick 4 of 10").press("Take back")
    phone.press("Hint")
    expect(phone.page.locator(".says:visible")).to_contain_text("Play your Sea 13.")


def test_a_trick_is_played_by_keyboard(new_phone):
    phone = new_phone()
    phone.page.goto(FOURTH_TRICK)
    expect(phone.page.locator("#says")).to_be_focused()
    for key in ("Tab", "ArrowRight", "ArrowRight", "Tab"):
        phone.page.keyboard.press(key)
    expect(phone.button("Play Sea 3")).to_be_focused()
    phone.page.keyboard.press("Enter")
    phone.sees("the trick.", "#says")
    expect(phone.page.locator("#says")).to_be_focused()
    for key in ("Tab", "Enter"):
        phone.page.keyboard.press(key)
    phone.sees("Trick 5 of 10")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_are_accessible_and_a_turn_fits_one_small_screen(new_phone, language):
    phone, seen = new_phone(**SMALL, locale=language), []
    turns = ["/practice?players=2&deal=1", "/practice?players=5&deal=1", f"{FOURTH_TRICK}&hint=1"]
    for url in (*turns, "/learn", SCORE):
        phone.page.goto(url)
        assert misfits(phone) == [], url
        if url in turns:
            for part in (".bar", ".onward"):
                expect(phone.page.locator(part)).to_be_in_viewport(ratio=1)
        if language == "en":
            assert in_both_themes(phone, seen) + spills_with_text_doubled(phone) == [], url
