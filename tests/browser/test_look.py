import pytest
from playwright.sync_api import expect

from companion.messages.catalogues import LANGUAGES
from tests.support.phones import Phone
from tests.support.scripts import whole
from tests.web.games.eternity.tour import FIVE, ROUND


def long_game(server, new_phone, rounds):
    table = server.new_table(FIVE, target=200)
    for number in range(1, rounds + 1):
        server.put(table, number, str(number), *whole(ROUND))
    return new_phone().join(table["join_url"].replace("127.0.0.1", "pad.test"), "Ben")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_fit_the_width_and_their_scoring_fits_one_screen(server, new_phone, language):
    table = server.new_table(target=20)
    phone = new_phone(locale=language)
    phone.page.goto(f"/watch/{table['watch_token']}/rules")
    assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    scoring = phone.page.locator("#one-round .worked")
    scoring.evaluate("rows => rows.scrollIntoView({block: 'center'})")
    expect(scoring).to_be_in_viewport(ratio=1)


def test_a_long_game_scrolls_its_rounds_between_names_and_totals(server, new_phone):
    sheet = long_game(server, new_phone, 9).page.locator("#sheet")
    for part in ("th.seat-1", "td.total >> nth=0", "th.open"):
        expect(sheet.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(sheet.locator("thead th").first).not_to_be_in_viewport()


@pytest.mark.parametrize(
    ("game", "rounds"),
    [("eternity", 0), ("eternity", 39), ("eternity", 40), ("eden", 0), ("eons", 0)],
)
def test_a_first_visit_transfers_at_most_60_kb_joining_included(server, new_phone, game, rounds):
    """In Japanese, which is the largest."""
    host = Phone.of(server).start(
        FIVE[:4] if game == "eden" else FIVE, game, mode="race", target="200"
    )
    link = host.play([ROUND] * rounds).path_of("join")
    phone, requests = new_phone(locale="ja"), []
    phone.page.on("requestfinished", lambda request: requests.append(request))
    phone.page.goto(link)
    with phone.page.expect_request("**/stream?pads"):
        phone.press("Ben", ".names")
    sizes = [request.sizes() for request in requests]
    assert len(sizes) >= 8
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert total <= 60_000


def test_a_long_pad_has_its_latest_rounds_and_leads_to_the_others(server, new_phone):
    phone = long_game(server, new_phone, 38).sees_round(39).sees_totals(190, 190, 0, 0, 0)
    expect(phone.page.locator("#sheet thead th")).to_have_count(24 + 1)
    phone.press("Earlier rounds")
    phone.tap(phone.cell(2, 0))
    phone.sees_round(2).pick(0, trees=1).sees_totals(185, 190, 0, 0, 0).press("Save round 2")
    phone.has_sent_all().sees_round(39).sees_totals(185, 190, 0, 0, 0)
    phone.offline().enter(39, ROUND)
    phone.enter(40, ROUND)
    phone.sees("Ben wins").online().has_sent_all().sees_totals(195, 200, 0, 0, 0)
    expect(phone.offline().button("Explain each round")).to_be_disabled()
    phone.online()
    phone.press("Explain each round")
    expect(phone.page.locator("[id^=story-]")).to_have_count(24)
