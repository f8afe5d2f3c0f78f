from playwright.sync_api import expect

from companion.referee import deal, play_round, to_record


def test_a_round_tapped_in_card_by_card_is_scored_and_replayed(new_phone):
    played = play_round(deal(2, 3), 3)
    record, phone = to_record(played), new_phone().start(["Ana", "Ben"])
    for card in record["start"]:
        phone.press(card.split("-")[0], "#trump")
    phone.tap("text=Follow the tricks")
    phone.tap("[value=lead_cards]")
    phone.press("Ana", "#lead-1")
    for play in record["plays"]:
        if play["pledge"]:
            phone.tap("#as-pledge")
        phone.tap(f"#deck [value={play['card']}]")
    phone.sees("Round 2", "#heading").sees_totals(*(tally.score(2) for tally in played.tallies))

    phone.tap("text=Round 1, explained")
    phone.press("Replay it card by card")
    phone.sees("As it was played").loaded().page.keyboard.press("ArrowRight")
    first = record["plays"][0]["card"].replace("-", " ").title()
    expect(phone.page.locator(".laid [role=img]")).to_have_attribute("aria-label", first)


def test_bots_play_by_themselves_until_paused(new_phone):
    phone = new_phone()
    phone.page.goto("/")
    phone.press("ask the referee")
    phone.press("Steady bots")
    expect(phone.page.locator(".laid [role=img]").first).to_be_visible()
    phone.press("Pause")
    expect(phone.button("Play")).to_be_visible()
