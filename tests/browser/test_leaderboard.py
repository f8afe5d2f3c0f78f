from playwright.sync_api import expect

from tests.browser.tour import tour


def test_a_long_name_pushes_no_figure_off_the_screen(server, new_phone):
    cookies, pages = tour(server)
    page = new_phone(storage_state=cookies).page
    page.goto(pages["leaderboard"])
    expect(page.locator("#leaders tbody")).to_contain_text("W" * 40)
    expect(page.get_by_role("link", name="Rating", exact=True)).to_be_in_viewport(ratio=1)
