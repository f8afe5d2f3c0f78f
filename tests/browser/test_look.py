import pytest
from playwright.sync_api import expect

from tests.web.scripts import whole

FIVE = ["Maximiliana-Theodora von Hohenzollern II", "Ben", "李", "W" * 40, "Eve"]
ROUND = [(2, 2), (2, 2), (2, 1), (1, 1), (1, 3)]
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, input")]
    .filter((target) => target.checkVisibility())
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML)"""


def long_game(server, new_phone, rounds):
    table = server.new_table(FIVE, target=200)
    for number in range(1, rounds + 1):
        server.put(table, number, str(number), *whole(ROUND))
    return new_phone().join(table["join_url"].replace("127.0.0.1", "pad.test"), "Ben")


def test_every_page_fits_360_px_with_targets_of_44(server, new_phone):
    phone = long_game(server, new_phone, 9)
    table = phone.page.url
    for url in (
        "/",
        "/new",
        table,
        f"{table}/rounds/1",
        f"{table}/invite",
        f"{table}/log",
        f"{table}/rounds/1/replay",
        "/referee",
    ):
        phone.page.goto(url)
        phone.page.evaluate("document.querySelectorAll('details').forEach((d) => d.open = true)")
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360, url
        assert phone.page.evaluate(SMALL_TARGETS) == [], url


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
