from playwright.sync_api import expect

from tests.support.phones import Phone
from tests.web.games.eden.tables import QUICK_GAME, SHORT_FORM, roll, send_moves

NAMES = ["Ana", "Ben"]
BY_TAPS = 12


def seated(new_phone, host):
    link = host.path_of("join")
    return [new_phone().join(link, name) for name in NAMES]


def version_of(phone):
    return int(phone.page.locator("main").get_attribute("data-version"))


def test_a_game_is_played_to_its_end_on_two_phones(server, new_phone):
    host = Phone.of(server).start(NAMES, "eden", stake="5", **SHORT_FORM)
    phones = seated(new_phone, send_moves(host, QUICK_GAME[:-BY_TAPS]))
    for version, move in enumerate(QUICK_GAME[-BY_TAPS:], version_of(phones[1])):
        phone = phones[move["seat"]]
        phone.sees_version(version)
        if phone.page.locator("#choose").count():
            phone.press(f" {move['from'] or 'Prison'} →", "#choose")
        else:
            phone.press(f"Rolled {move['roll']}")
    for phone in phones:
        phone.sees(f"{NAMES[move['seat']]} wins", "#finish").sees("pot of 10 counters")
    expect(phones[0].page.locator("#announcer")).to_contain_text("wins")

    phones[1].press("Rematch")
    phones[0].sees("Ana rolls for who starts", "#turn")


def test_a_roll_waits_for_the_wifi_and_never_lands_on_another_turn(server, new_phone):
    ana, ben = seated(new_phone, roll(Phone.of(server).start(NAMES, "eden"), 2, 1))
    ana.sees_version(version_of(ben))
    ana.context.set_offline(True)
    ana.press("Rolled 6")
    ana.sees("Rolled 6", "#unsent")
    expect(ana.page.locator(".held")).to_be_visible()
    ana.button("Rolled 2").press("Enter")
    ana.context.set_offline(False)
    ana.sees("Ana rolled 2: no move", "#notice")
    ben.sees("Ana rolled 6: Prison → 6", "#latest").sees("Ben to roll", "#turn")


def test_a_typed_result_outlives_a_reload_and_waits_for_the_wifi(server, new_phone):
    ana, ben = seated(new_phone, Phone.of(server).start(NAMES, "eden"))
    ana.press("Just record who won")
    ana.sees("crown").loaded().tap("[name=home-0][value='4']")
    ana.page.reload()
    ana.tap("[name=home-1][value='1']")
    ana.context.set_offline(True)
    ana.press("Save")
    expect(ana.page.locator("#unsent")).to_be_visible()
    ana.context.set_offline(False)
    for phone in (ana, ben):
        phone.sees("Ana wins", "#finish")
