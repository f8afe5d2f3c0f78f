"""Following a round trick by trick, or card by card."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import hidden_or_covered
from tests.browser.phones import SHORT
from tests.support.phones import Phone
from tests.web.games.eternity.tour import FIVE, ROUND


def following(table, level):
    return table.tap("Sea", ".suits").tap("Sea", ".suits").tap("Ana", "#lead-1", do=level)


@pytest.fixture
def by_card(table, host, ben):
    following(table, "lead_cards")
    for phone in (host, ben):
        phone.sees("Ana’s card")


def lay(phone, *cards):
    for card in cards:
        phone.tap(f"#deck [value={card}]")


def test_a_round_followed_trick_by_trick(host, ben):
    for _ in range(2):
        host.press("Sea", "#trump")
    host.tap("#menu summary")
    host.press("Follow the tricks", "#menu")
    host.press("Ana", "#lead-1")
    for number in range(1, 11):
        ben.sees(f"Trick {number} of 10")
        if number <= 3:
            ben.tap("#pledger-1")
            ben.press("Sky 1 tree")
            host.sees("Ben’s pledge").sees_trump("Sea")
        host.press("Ana" if number <= 7 else "Ben", ".winners")
        if number == 3:
            ben.sees_trump("Sky")
    ben.sees("Ben deals", ".bar").sees("so you score 3 + 2 = 5", "#why").sees_totals(0, 5, 2, 2)


def test_a_pledge_is_finished_or_called_off_before_a_winner_can_be_tapped(table, in_browser):
    host = in_browser(following(table, "lead"), viewport={"width": 360, "height": 560})
    host.tap("#pledger-1")
    expect(host.page.locator(".winners")).to_be_hidden()
    for card in host.page.locator("#pledge-cards button").all():
        expect(card).to_be_in_viewport(ratio=1)
    host.tap("#no-pledger")
    host.press("Ben", ".winners")
    host.sees("Ben leads")


@pytest.mark.usefixtures("by_card")
def test_a_tick_belongs_to_one_card_whoever_enters_it(host, ben):
    lay(host, "sea-3")
    for phone in (ben, host):
        phone.sees("Ben’s card").tap("#as-pledge")
    lay(host, "sky-12")
    expect(ben.sees("Chloé’s card").page.locator("#as-pledge input")).not_to_be_checked()
    lay(ben, "sea-5")
    host.sees("Chloé played Sea 5", "#latest")


@pytest.mark.usefixtures("by_card")
def test_cards_tapped_behind_a_slow_answer_wait_their_turn_in_sight(host, ben):
    held = []
    host.page.route("**/moves", lambda route: held.append(route), times=1)
    lay(host, "sea-3")
    host.tap("#as-pledge")
    lay(host, "sky-12", "sea-9")
    expect(host.sees("Sea 3, Sky 12, Sea 9", "#unsent").page.locator(".waiting")).to_have_count(3)
    held[0].continue_()
    expect(ben.sees("Dev’s card").page.locator(".laid li")).to_have_text(
        ["3 Ana", "12 Ben pledged", "9 Chloé", "Dev"]
    )


@pytest.mark.usefixtures("by_card")
def test_the_deck_stays_put_under_a_notice_and_a_finished_trick(host):
    deck = host.page.locator("#deck").bounding_box()
    lay(host, "sea-3", "sea-3")
    host.sees("Sea 3 has already been entered", "#tray")
    assert host.page.locator("#deck").bounding_box() == deck
    lay(host, "sea-4", "sea-5", "sea-6")
    expect(host.sees("Dev won, and leads").alerts).to_have_count(0)
    assert host.page.locator("#deck").bounding_box() == deck


@pytest.mark.usefixtures("by_card")
def test_out_of_reach_it_says_so_and_offers_plain_entry(host, ben):
    host.offline().sees("Not connected", "#connection").press("Stop following tricks", "#notes")
    host.enter(1, [(4, 4), (3, 2), (3, 4), (0, 0)])
    host.sees_round(2).online()
    ben.sees_round(2).sees_totals(6, 2, 0, 2)


def test_the_board_follows_taps_with_the_wifi_off_from_round_to_round(host, ben):
    host.offline().enter(1, [(4, 4), (3, 2), (3, 4), (0, 0)])
    for button in ("Sea", "Earth", "Earth", "Take back", "Sky", "Sky"):
        host.press(button, "#trump")
    host.sees_trump("Sky").online().has_sent_all()
    for phone in (host, ben):
        expect(phone.sees_version(8).page.locator("[data-count]")).to_have_text(["1", "2", "1"])


@pytest.mark.parametrize("level", ["lead", "lead_cards"])
def test_five_players_rows_stay_in_view_on_a_short_phone(server, in_browser, level):
    table = Phone.of(server).start(["Ana", *FIVE[:4]]).play([ROUND])
    table.tap("Sea", ".suits").tap("Sea", ".suits").tap("Ana", "#lead-2", do=level)
    host = in_browser(table, **SHORT).sees("Trick 1 of 8")
    assert hidden_or_covered(host) == []
    expect(host.offline().button("Stop following tricks", "#notes")).to_be_visible()
    assert hidden_or_covered(host) == []
