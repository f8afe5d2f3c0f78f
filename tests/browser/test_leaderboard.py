from playwright.sync_api import expect

from tests.browser.tour import game_tour


def test_a_long_name_pushes_no_figure_off_the_screen(server, new_phone):
    phone = new_phone(storage_state=game_tour(server)[0])
    (page := phone.page).goto("/")
    phone.press("Leaderboard")
    expect(page.locator("#leaders tbody")).to_contain_text("W" * 40)
    expect(page.get_by_role("link", name="Rating", exact=True)).to_be_in_viewport(ratio=1)
