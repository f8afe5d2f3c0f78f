import pytest
from playwright.sync_api import expect

from tests.browser.checks import violations
from tests.browser.tour import game_tour
from tests.support.worked_games import CLASSIC, NAMES, NO_ORDER_FITS

FOCUS_IN_SIGHT = """() => {
    const { x, y, width, height } = document.activeElement.getBoundingClientRect();
    const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
    return document.activeElement.contains(onTop);
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_passing_states(new_phone, theme):
    phone = new_phone(color_scheme=theme).start()
    phone.enter(1, [(1, 1)] * 4)
    assert violations(phone.sees("add up to 4", "#objection")) == []
    phone.enter(1, NO_ORDER_FITS)
    assert violations(phone.sees("Record anyway", "#tray")) == []
    phone.press("Change it")
    phone.press("last trick")
    assert violations(phone) == []
    phone.offline()
    phone.press("Sea", "#trump")
    phone.sees("Not sent yet", "#unsent").sees("Not connected", "#connection")
    assert violations(phone) == []
    phone.page.locator("#menu summary").press("Enter")
    # The open menu lies over some controls, and axe takes those for small ones.
    assert [fault for fault in violations(phone) if fault[0] != "target-size"] == []


class Keyboard:
    def __init__(self, page):
        self.page, self.keys = page, page.keyboard

    def tab_to(self, selector):
        for _ in range(60):
            if self.page.evaluate("(it) => document.activeElement.matches(it)", selector):
                return self.keys
            self.keys.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")


def test_a_whole_game_by_keyboard(new_phone):
    phone = new_phone(has_touch=False, is_mobile=False)
    phone.page.goto("/")
    (keyboard := Keyboard(phone.page)).tab_to(".main").press("Enter")
    phone.sees("clockwise").loaded()
    for seat, name in enumerate(NAMES):
        keyboard.tab_to(f"[name=names-{seat}]").type(name)
    keyboard.tab_to(".main").press("Enter")
    phone.sees_round(1).loaded()
    for number, tallies in enumerate(CLASSIC, 1):
        phone.sees_round(number)
        keys = keyboard.tab_to("#seats-0-tricks")
        keys.type("".join(f"{tricks}{trees}" for tricks, trees in tallies) + "9")
        keys.press("Backspace")
        keys.press(str(tallies[-1][1]))
        keys.press("Enter")
    expect(
        phone.page.locator("h1, [data-scene-heading]").and_(phone.page.locator(":focus"))
    ).to_be_visible()
    phone.sees("Ben wins").sees_totals(17, 18, 7, 10)
    keyboard.tab_to("#rematch button").press("Enter")
    phone.sees_totals(0, 0, 0, 0)


def test_scores_trump_and_the_winner_are_announced(host, ben):
    said = ben.page.locator("#announcer[role=status]")
    for _ in range(2):
        host.press("Earth", "#trump")
    expect(said).to_have_text("Trump: Earth")
    host.enter(1, CLASSIC[0])
    expect(said).to_have_text("Totals: Ana 6, Ben 2, Chloé 0, and Dev 2")
    for number in (2, 3):
        host.enter(number, CLASSIC[number - 1])
    expect(said).to_contain_text("Ben wins")


@pytest.mark.parametrize(("wish", "moves"), [("no-preference", True), ("reduce", False)])
def test_the_winners_scene_moves_only_if_motion_is_welcome(server, new_phone, wish, moves):
    cookies, pages = game_tour(server)
    phone = new_phone(storage_state=cookies, reduced_motion=wish)
    phone.page.goto(pages["finished"])
    animation = "(tree) => getComputedStyle(tree).animationName"
    assert (phone.page.locator("#finish .tree").first.evaluate(animation) != "none") == moves


def test_the_focus_is_never_hidden_under_the_pads_names(server, new_phone):
    cookies, pages = game_tour(server)
    page = new_phone(storage_state=cookies).page
    page.goto(pages["pad"])
    keys = Keyboard(page).tab_to("#sheet a")
    for _ in range(10):
        assert page.evaluate(FOCUS_IN_SIGHT)
        keys.press("Tab")
