import pytest
from playwright.sync_api import expect

from companion.messages.catalogues import LANGUAGES
from tests.support.scripts import whole
from tests.web.games.eternity.tour import FIVE, ROUND


def long_game(server, new_phone, rounds):
    table = server.new_table(FIVE, target=200)
    for number in range(1, rounds + 1):
        server.put(table, number, str(number), *whole(ROUND))
    return new_phone().join(table["join_url"].replace("127.0.0.1", "pad.test"), "Ben")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_fit_one_screen(server, new_phone, language):
    table = server.new_table(target=20)
    phone = new_phone(locale=language)
    phone.page.goto(f"/watch/{table['watch_token']}/rules")
    expect(phone.page.locator("#rules")).to_be_in_viewport(ratio=1)


def test_a_long_game_scrolls_its_rounds_between_names_and_totals(server, new_phone):
    sheet = long_game(server, new_phone, 9).page.locator("#sheet")
    for part in ("th.seat-1", "td.total >> nth=0", "th.open"):
        expect(sheet.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(sheet.locator("thead th").first).not_to_be_in_viewport()


@pytest.mark.parametrize("rounds", [0, 39, 40], ids=["new", "long", "finished"])
def test_a_first_visit_to_the_pad_transfers_at_most_100_kb(server, new_phone, rounds):
    joined = long_game(server, new_phone, rounds)
    phone, requests = new_phone(storage_state=joined.context.storage_state()), []
    phone.page.on("requestfinished", lambda request: requests.append(request))
    with phone.page.expect_request("**/stream"):
        phone.page.goto(joined.page.url)
    sizes = [request.sizes() for request in requests]
    assert len(sizes) > 10
    assert sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) <= 100_000
