from playwright.sync_api import expect

from tests.support.worked_games import CLASSIC, NAMES


def test_an_evening_on_three_phones_and_a_screen(new_phone):
    host = new_phone().start()
    assert not host.page.evaluate("isSecureContext")
    link = host.scan_invitation()
    assert link.startswith("http://pad.test:")
    ben, chloe = new_phone().join(link, "Ben"), new_phone(color_scheme="dark").join(link, "Chloé")
    assert ben.taps == 1
    host.press("Invite")
    screen = new_phone()
    screen.page.goto(host.page.locator("#watch-link").get_attribute("href"))
    host.press("Back to the pad", ".thumb")
    everybody = (host, ben, chloe, screen)

    ben.press("Earth", "#trump")
    ben.press("Sky", "#trump")
    for phone in everybody:
        phone.sees_trump("Sky")
    host.taps = 0
    host.enter(1, CLASSIC[0])
    assert host.taps == 9
    for phone in everybody:
        phone.sees_totals(6, 2, 0, 2)

    ben.taps = 0
    for phone, seats in ((ben, [1]), (chloe, [2]), (host, [0, 3])):
        for seat in seats:
            phone.pick(seat, *CLASSIC[1][seat])
    for phone in (ben, chloe, host):
        phone.press("Save round 2")
    assert ben.taps == 3
    chloe.enter(3, CLASSIC[2])
    for phone in everybody:
        phone.sees("Ben wins").sees_totals(17, 18, 7, 10)

    ben.press("Rematch")
    for phone in everybody:
        phone.sees_round(1).sees_totals(0, 0, 0, 0)
    chloe.sees("Chloé’s tricks", "#next")
    host.sees("Ana’s tricks", "#next")
    chloe.enter(1, CLASSIC[0])
    screen.sees_totals(6, 2, 0, 2)


def test_known_players_are_seated_by_one_tap_each(host):
    host.page.goto("/")
    host.taps = 0
    host.press("New game")
    for name in reversed(NAMES):
        host.press(name, ".regulars")
    host.press("Start the game")
    expect(host.page.locator("th.who")).to_have_text(NAMES[::-1])
    assert host.taps == 6


def typing(phone, *counts):
    for box, count in zip(phone.page.get_by_role("spinbutton").all(), counts, strict=False):
        box.fill(str(count))
    phone.press("Save round")
    return phone


def test_a_game_without_javascript(new_phone):
    host = new_phone(java_script_enabled=False).start(NAMES[:2], target=9)
    host.press("Sea", "#trump")
    host.press("Sea", "#trump")
    expect(host.sees_trump("Sea").page.get_by_role("button", name="7", exact=True)).to_be_hidden()
    typing(host, 6, 5, 0, 0).sees("The tricks add up to 6, but 7 were played.")
    typing(host, 6, 5, 1).sees_round(2)
    typing(host, 4, 4, 3, 0)
    host.sees("Ana wins").sees_totals(12, 0)
