import pytest
from playwright.sync_api import expect

from tests.support.phones import Phone
from tests.web.games.eons.forms import BLAST, GARDEN, ROCK, SUN, all_pass, begin, play


@pytest.fixture
def phones(server, in_browser):
    """Ana and Ben, at the first turn of a game whose clock starts at 1."""
    host = begin(Phone.of(server), entropy="1")
    return in_browser(host), in_browser(Phone.of(server).join(host, "Ben"))


def begin_by_taps(ana, ben):
    ana.page.goto("/new/eons")
    for number, name in enumerate(["Ana", "Ben"], 1):
        ana.page.get_by_label(f"Player {number}").fill(name)
    ana.page.get_by_label("entropy clock").fill("1")
    ana.press("Start the game")
    ana.sees("Who goes first?").press("Invite")
    ben.page.goto(
        ana.page.locator("#join-link").get_attribute("href").replace("127.0.0.1", "pad.test")
    )
    ben.press("Ben")
    ana.press("Back to the pad", ".thumb")
    ana.sees("Who goes first?").tap("#begin [name=seat][value='0']")
    ana.press("Begin the first turn")
    return ana.sees("Ana’s turn", "#sky"), ben.sees("Ana’s turn", "#sky").loaded()


def type_star(phone, hydrogen):
    phone.tap("#card-fold summary")
    phone.page.get_by_label("The card’s name").fill("Sun")
    phone.page.keyboard.press("Enter")
    phone.tap("#card [name=vp][value='2']")
    phone.page.locator("[name=star-hydrogen]").select_option(str(hydrogen))


def test_a_game_to_its_end(new_phone):
    ana, ben = phones = begin_by_taps(new_phone(), new_phone())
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
    ben.sees("ends after the next Account").sees("Ana’s turn", "#sky").press("Sun dies")
    for name in ("Ben buys", "Ana buys", "Ana passes", "Ben passes", "Settle all"):
        ben.press(name)
    for phone in phones:
        phone.sees("Ana wins").sees("the most Essence won").sees_totals(4, 4)
    expect(ana.page.locator("#announcer")).to_contain_text("Ana wins")


def test_a_card_being_typed_outlives_updates_and_a_refusal(phones):
    ana, ben = phones
    type_star(ana, 5)
    ana.press("Play it for Ana")
    ana.sees("another 1 hydrogen", "#tray")
    ben.tap("#by-hand > summary")
    ben.tap("#adjust-fold > summary")
    ben.press("Adjust", "#adjust")
    ana.sees("Adjusted by hand", "#latest")
    expect(ana.page.locator("#card-name")).to_have_value("Sun")
    expect(ana.page.locator("[name=star-hydrogen]")).to_have_value("5")
    ana.page.locator("[name=star-hydrogen]").select_option("4")
    ana.press("Play it for Ana")
    ben.sees("2 VP", "#bodies")
    expect(ana.sees("Ben’s turn", "#sky").page.locator("#card-name")).to_have_value("")


@pytest.mark.parametrize("instead", ["mended", "passes", "passed elsewhere"])
def test_a_refused_card_is_never_charged_to_a_later_turn(phones, instead):
    ana, ben = phones
    type_star(ana, 5)
    ana.tap("#card [name=cost][value='3']")
    ana.press("Play it for Ana")
    ana.sees("another 1 hydrogen", "#tray")
    if instead == "mended":
        ana.page.locator("[name=star-hydrogen]").select_option("4")
        ana.press("Play it for Ana")
    else:
        (ana if instead == "passes" else ben).press("Ana passes")
    ana.sees("Ben’s turn", "#sky").page.evaluate("document.querySelector('#card-fold').open = true")
    ana.page.get_by_label("The card’s name").fill("Dust")
    ana.press("Play it for Ben")
    ben.sees("Ben played Dust, paying nothing", "#latest").sees("0 VP", "#bodies")


def test_a_refused_adjustment_is_cleared_once_it_is_mended(server, in_browser):
    ana = in_browser(begin(Phone.of(server)))
    ana.tap("#by-hand > summary")
    ana.tap("#adjust-fold > summary")
    typed = ana.page.locator("[name=by-typed]")
    typed.fill("-11")
    ana.press("Adjust", "#adjust")
    ana.sees("cannot go below 0", "#tray")
    typed.fill("-10")
    ana.press("Adjust", "#adjust")
    ana.sees("Essence -10", "#latest")
    expect(typed).to_have_value("")


def test_the_focus_goes_on_a_new_star_while_the_next_card_is_typed(phones):
    ana, ben = phones
    type_star(ana, 1)
    ana.press("Play it for Ana")
    ben.sees("Ben’s turn", "#sky").tap("#card-fold summary")
    ben.page.get_by_label("The card’s name").fill(BLAST["name"])
    ben.tap("#card [value=event]")
    ana.press("Put Ana’s Focus on Sun")
    ben.sees("Focus", "#bodies").press("Play it for Ben")
    expect(ben.button("Ana’s Sun", "#effects")).to_be_disabled()


def test_the_gain_follows_the_orbits_and_no_other_phone_settles_over_it(server, in_browser):
    host = all_pass(play(begin(Phone.of(server)), SUN, SUN, ROCK, BLAST, GARDEN))
    ben = in_browser(Phone.of(server).join(host, "Ben"))
    ana = in_browser(host).sees("+6 VP · +3 Essence", "#settle-0")
    ana.tap("#orbits-0 summary")
    ana.tap("#orbit-4 input")
    ana.sees("2 of 2", "#orbits-0 .too-much >> xpath=..").tap("#orbit-6 input")
    ana.sees("+3 VP · +5 Essence", "#settle-0").sees("1 of 2", "#orbits-0")
    ben.press("Settle the players who have no choice to make")
    ana.sees("Ben settled", "#latest").sees("+3 VP · +5 Essence", "#settle-0")
    ana.press("Settle for Ana")
    ben.sees("Plan", "#sky h2").sees_totals(3, 2)


def test_a_purchase_shows_its_total_as_it_is_chosen(server, in_browser):
    host = all_pass(begin(Phone.of(server))).tap("Settle all").tap("All have drawn")
    ana = in_browser(host).sees("costs 0 of your 10 Essence", "#bill")
    ana.tap("[name=buy-oxygen][value='2']")
    ana.sees("costs 6 of your 10", "#bill").page.locator("[name=buy-hydrogen-typed]").fill("6")
    ana.sees("12", "#bill .too-much").tap("[name=buy-hydrogen][value='1']")
    ana.sees("costs 7 of your 10", "#bill").press("Ben buys")
    ana.sees("for 7 Essence", "#latest").sees("costs 0 of your 10", "#bill")


def test_a_long_name_leaves_a_price_its_room(server, in_browser):
    cost = {"star-hydrogen": "1", "stockpile-carbon": "1", "cost": "2"}
    long = "The Very Long Name of a Red Supergiant"
    host = play(begin(Phone.of(server)), cost | {"name": "A"}, cost | {"name": long})
    page = in_browser(host).page
    short, long = (price.bounding_box() for price in page.locator(".price").all())
    assert (long["width"], long["height"]) == (short["width"], short["height"])


def test_taps_wait_for_the_wifi_and_one_too_many_is_told(phones):
    ana, ben = phones
    ana.offline()
    ana.press("Ana passes")
    ana.sees("Ana passes", "#unsent").press("Ana passes")
    ana.online()
    ana.sees("Ana has nothing more to do", "#tray")
    ben.press("Ben passes")
    ana.sees("Everybody plays at once", "#sky").offline()
    ana.press("Settle for Ana")
    ben.press("Settle for Ben")
    ben.sees("Ben settled", "#latest")
    ana.online()
    ben.sees("Plan", "#sky h2")


def test_a_card_being_typed_outlives_a_reload_and_a_phase_that_is_taken_back(phones):
    ana, ben = phones
    ana.press("Ana passes")
    type_star(ben.sees("Ben’s turn", "#sky"), 3)
    ben.page.reload()
    ana.press("Ben passes")
    ben.sees("Everybody plays at once", "#sky").press("Take back")
    expect(ben.page.locator("[name=star-hydrogen]")).to_have_value("3")
    ben.press("Play it for Ben")
    ana.sees("2 VP", "#bodies")
