import pytest
from playwright.sync_api import expect


@pytest.fixture
def phones(new_phone):
    ana, ben = new_phone(), new_phone()
    ana.page.goto("/new/eons")
    for number, name in enumerate(["Ana", "Ben"], 1):
        ana.page.get_by_label(f"Player {number}").fill(name)
    ana.page.get_by_label("entropy clock").fill("1")
    ana.press("Start the game")
    ana.sees("Who goes first?").loaded().press("Invite")
    ben.page.goto(ana.page.locator("#join-link").inner_text().replace("127.0.0.1", "pad.test"))
    ben.press("Ben")
    ana.press("Back to the pad", ".thumb")
    ana.sees("Who goes first?").loaded().tap("#begin [name=seat][value='0']")
    ana.press("Let there be light")
    return ana.sees("Ana’s turn", "#sky"), ben.sees("Ana’s turn", "#sky").loaded()


def type_star(phone, hydrogen):
    phone.tap("#card-fold summary")
    phone.page.get_by_label("The card’s name").fill("Sun")
    phone.page.keyboard.press("Enter")
    phone.tap("#card [name=vp][value='2']")
    phone.page.locator("[name=star-hydrogen]").select_option(str(hydrogen))


def test_a_game_to_its_end(phones):
    ana, ben = phones
    type_star(ana, 1)
    ana.press("Play it for Ana")
    ben.sees("Ben’s turn", "#sky").tap(".known button")
    ana.press("Ana passes")
    ben.press("Ben passes")
    for phone, name in ((ana, "Ana"), (ben, "Ben")):
        phone.press(f"Settle for {name}")
    ana.press("All have drawn")
    ben.press("Fuse Sun")
    ana.sees("Ana’s turn", "#sky").sees("Fusion", "#sky h2").press("Fuse Sun")
    ben.press("Leave them all", "#collect-1")
    ana.press("Take these", "#collect-0")
    ben.tap("[name=buy-hydrogen][value='1']")
    ben.press("Ben buys")
    ana.press("Ana buys nothing")

    for name in ("Ana passes", "Ben passes", "Settle all", "All have drawn", "Sun dies"):
        ana.press(name)
    ben.sees("The next Account is the last").sees("Ana’s turn", "#sky").press("Sun dies")
    for name in ("Ben buys", "Ana buys", "Ana passes", "Ben passes", "Settle all"):
        ben.press(name)
    for phone in phones:
        phone.sees("Ana wins").sees("ahead on Essence").sees_totals(4, 4)
    expect(ana.page.locator("#announcer")).to_contain_text("Ana wins")


def test_a_card_being_typed_outlives_updates_and_a_refusal(phones):
    ana, ben = phones
    type_star(ana, 5)
    ben.press("Ana passes")
    ana.press("Play it for Ben")
    ana.sees("1 hydrogen short", "#notice")
    ben.press("Take back")
    ana.sees("Ana’s turn", "#sky")
    expect(ana.page.locator("#card-name")).to_have_value("Sun")
    expect(ana.page.locator("[name=star-hydrogen]")).to_have_value("5")
    ana.page.locator("[name=star-hydrogen]").select_option("4")
    ana.press("Play it for Ana")
    ben.sees("2 VP", "#bodies")
    expect(ana.sees("Ben’s turn", "#sky").page.locator("#card-name")).to_have_value("")


def test_taps_wait_for_the_wifi_and_one_too_many_is_told(phones):
    ana, ben = phones
    ana.context.set_offline(True)
    ana.press("Ana passes")
    ana.sees("Ana passes", "#unsent").press("Ana passes")
    ana.context.set_offline(False)
    ana.sees("Ana has nothing more to do", "#notice")
    ben.press("Ben passes")
    ana.sees("All together", "#sky").context.set_offline(True)
    ana.press("Settle for Ana")
    ben.press("Settle for Ben")
    ben.sees("Ben settled", "#latest")
    ana.context.set_offline(False)
    ben.sees("Plan", "#sky h2")


def test_a_card_being_typed_outlives_a_reload_and_a_phase_that_is_taken_back(phones):
    ana, ben = phones
    ana.press("Ana passes")
    type_star(ben.sees("Ben’s turn", "#sky"), 3)
    ben.page.reload()
    ana.press("Ben passes")
    ben.sees("All together", "#sky").press("Take back")
    expect(ben.page.locator("[name=star-hydrogen]")).to_have_value("3")
    ben.press("Play it for Ben")
    ana.sees("2 VP", "#bodies")
