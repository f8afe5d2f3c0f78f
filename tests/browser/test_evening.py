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
    screen.page.goto(host.page.locator("#watch-link").inner_text())
    host.press("Back to the pad", ".thumb")
    everybody = (host, ben, chloe, screen)

    ben.press("Earth", "#trump")
    ben.press("Sky", "#trump")
    for phone in everybody:
        phone.sees("Sky", ".reigning")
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
        phone.sees("Round 1", "#heading").sees_totals(0, 0, 0, 0)
    assert (chloe.first_row(), host.first_row()) == ("Chloé", "Ana")
    chloe.enter(1, CLASSIC[0])
    screen.sees_totals(6, 2, 0, 2)


def test_a_round_followed_trick_by_trick(host, ben):
    for _ in range(2):
        host.press("Sea", "#trump")
    host.tap("text=Follow the tricks")
    host.press("Ana", "#lead-1")
    for number in range(1, 11):
        ben.sees(f"Trick {number} of 10")
        if number <= 3:
            ben.tap("#pledger-1")
            ben.press("Sky 1 tree")
            host.sees("pledged by Ben").sees("Sea", ".reigning")
        host.press("Ana" if number <= 7 else "Ben", ".winners")
        if number == 3:
            ben.sees("Sky", ".reigning")
    ben.sees("Ben deals and leads.").sees_totals(0, 5, 2, 2)


def test_a_row_explains_itself_before_it_is_saved(host):
    host.pick(0, 3, 3)
    host.sees("3 trees + 2 harmony = 5", "#seat-0").sees("3 of 10 tricks", "#save")
    host.tap("#seat-1 .trees summary")
    host.pick(1, 5, 6)
    host.sees("1 tree unplanted: 0", "#seat-1").sees("5 planted", "#seat-1")
    expect(host.page.locator("#seat-1 .grove .unplanted")).to_have_count(1)
    host.press("Clear what you tapped for Ben")
    host.sees("3 of 10 tricks", "#save")


def test_a_correction_takes_three_taps(host):
    host.play(CLASSIC)
    host.sees("Ben wins").taps = 0
    host.tap("#sheet a[href$='/rounds/3#seat-1']")
    host.pick(1, trees=1)
    host.press("Save round 3")
    host.sees("Ana wins")
    assert host.taps == 3


def test_known_players_are_seated_by_one_tap_each(host):
    host.page.goto("/")
    host.taps = 0
    host.press("New game")
    for name in reversed(NAMES):
        host.press(name, ".regulars")
    host.press("Start the game")
    expect(host.page.locator("th.who")).to_have_text(NAMES[::-1])
    assert host.taps == 6


def test_a_game_without_javascript(new_phone):
    host = new_phone(java_script_enabled=False).start(NAMES[:2], target=9)
    host.press("Sea", "#trump")
    host.press("Sea", "#trump")
    host.sees("Sea", ".reigning").tap("#seat-0 .tricks summary")
    host.enter(1, [(6, 5), (0, 0)])
    host.sees("6 of 7 tricks: one is missing.").pick(1, 1)
    host.press("Save round 1")
    host.enter(2, [(4, 4), (3, 0)])
    host.sees("Ana wins").sees_totals(12, 0)
