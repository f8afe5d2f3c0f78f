import pytest
from playwright.sync_api import expect

from companion.messages.catalogues import LANGUAGES
from companion.referee import deal, play_round, to_record
from tests.browser.checks import in_both_themes, misfits, spills_with_text_doubled

REFUSED = (
    "/referee/verdict?players=2&seats-0-tricks=4&seats-0-trees=1&seats-1-tricks=4&seats-1-trees=0"
)
BROKEN_WORDS = """() => [...document.querySelectorAll("main :is(button, .button)")]
    .flatMap((button) => [button, ...button.children].flatMap((part) => [...part.childNodes]))
    .filter((node) => node.nodeType === Node.TEXT_NODE)
    .flatMap((text) => [...text.data.matchAll(/\\S+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return new Set([...range.getClientRects()].map((line) => line.top)).size > 1;
    }).map(([word]) => word))"""


def number(phone, seat, field, count):
    return phone.page.locator(f"#tally [name=seats-{seat}-{field}][value='{count}']")


def test_a_round_tapped_in_card_by_card_is_scored_and_replayed(new_phone):
    played = play_round(deal(2, 3), 3)
    record, phone = to_record(played), new_phone().start(["Ana", "Ben"])
    for card in record["start"]:
        phone.press(card.split("-")[0], "#trump")
    phone.tap("[value=lead_cards]")
    phone.press("Ana", "#lead-1")
    for play in record["plays"]:
        if play["pledge"]:
            phone.tap("#as-pledge")
        phone.tap(f"#deck [value={play['card']}]")
    phone.sees_round(2).sees_totals(*(tally.score(2) for tally in played.tallies))

    phone.tap("text=Round 1, explained")
    phone.press("Replay it card by card")
    phone.sees("As it was played").loaded().page.keyboard.press("ArrowRight")
    first = record["plays"][0]["card"].replace("-", " ").title()
    expect(phone.page.locator(".laid [role=img]")).to_have_attribute("aria-label", first)

    phone.press("Ben", "#reviews")
    phone.sees("Review of round 1").sees("It was better to", "#choices").loaded()
    assert misfits(phone) + in_both_themes(phone) + spills_with_text_doubled(phone) == []


def test_bots_play_by_themselves_until_paused(new_phone):
    phone = new_phone()
    phone.page.goto("/")
    phone.press("Learn and practise")
    phone.press("Referee")
    phone.press("Steady bots")
    expect(phone.page.locator(".laid [role=img]").first).to_be_visible()
    phone.press("Pause")
    expect(phone.button("Play")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_refusal_shows_only_beside_the_round_that_it_refused(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts)
    phone.page.goto(REFUSED)
    refusal, three = phone.page.locator(".notice"), number(phone, 1, "tricks", 3)
    expect(refusal).to_be_visible()
    place = three.bounding_box()
    phone.tap(three)
    expect(refusal).to_be_hidden()
    expect(phone.page.get_by_text("Ask the referee again")).to_be_visible()
    assert three.bounding_box() == place
    phone.tap(number(phone, 1, "tricks", 4))
    expect(refusal).to_be_visible()
    phone.tap("text=Who led the first trick?")
    phone.tap("[name=leader][value='1']")
    expect(refusal).to_be_hidden()
    phone.tap(three)
    phone.press("Ask the referee")
    phone.sees("Yes, that is possible")


def test_changed_numbers_outlast_a_reload_and_a_change_of_language(new_phone):
    phone = new_phone()
    phone.page.goto(REFUSED)
    phone.tap(number(phone, 1, "tricks", 3))
    phone.press("Français", "footer")
    phone.sees("Demander à l’arbitre").tap(number(phone, 0, "trees", 2))
    phone.page.reload()
    expect(number(phone, 1, "tricks", 3)).to_be_checked()
    expect(number(phone, 0, "trees", 2)).to_be_checked()
    expect(phone.page.locator(".notice")).to_have_count(0)


def test_a_change_of_language_keeps_the_place_in_a_replay(new_phone):
    phone = new_phone()
    phone.page.goto("/referee/bots?seed=1&step=0")
    for button in ("Trick ›", "Trick ›", "Card ›"):
        phone.press(button)
    expect(phone.page.locator(".hand .face")).to_have_count(31)
    cards = phone.page.locator(".laid .face b").all_inner_texts()
    phone.press("Français", "footer")
    phone.sees("Pli 3", "#on-the-table").loaded()
    expect(phone.button("Lecture")).to_be_visible()
    expect(phone.page.locator(".hand .face")).to_have_count(31)
    expect(phone.page.locator(".laid .face b")).to_have_text(cards)


def test_stepping_keeps_the_focus_and_says_each_card(new_phone):
    phone = new_phone()
    phone.page.goto("/referee/bots?seed=1&step=1")
    phone.button("‹ Back").press("Enter")
    expect(phone.button("‹ Back")).to_be_disabled()
    expect(phone.button("‹ Back")).to_be_focused()
    phone.page.keyboard.press("ArrowRight")
    expect(phone.button("‹ Back")).to_be_enabled()
    phone.sees("Player 1 played", "#just-played")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_replay_button_breaks_a_word_or_moves_when_play_is_tapped(new_phone, language):
    phone = new_phone(locale=language, viewport={"width": 360, "height": 560})
    phone.page.goto("/referee/bots?seed=1&step=5")
    assert phone.page.evaluate(BROKEN_WORDS) + misfits(phone) == []
    buttons = phone.page.locator(".stepper > *").all()
    places = [button.bounding_box() for button in buttons]
    assert len({place["y"] for place in places}) == 1
    play = phone.page.locator("#play").bounding_box()
    phone.page.touchscreen.tap(play["x"] + 20, play["y"] + 20)
    expect(phone.page.locator(".playing")).to_be_visible()
    assert [button.bounding_box() for button in buttons] == places
    assert spills_with_text_doubled(phone) + phone.page.evaluate(BROKEN_WORDS) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_refusal_is_accessible_and_fits(new_phone, language):
    phone = new_phone(locale=language)
    phone.page.goto(REFUSED)
    assert phone.page.evaluate(BROKEN_WORDS) + misfits(phone) == []
    assert in_both_themes(phone) == []
    assert spills_with_text_doubled(phone) == []
