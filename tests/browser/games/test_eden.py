import re

import pytest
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
    phones[0].sees("Ana rolls to see who starts", "#turn")


def tap_faces(phone, *faces):
    for face in faces:
        phone.press(f"Rolled {face}")


def test_faces_tapped_while_one_is_on_its_way_wait_their_turn(server, new_phone):
    ana, ben = seated(new_phone, roll(Phone.of(server).start(NAMES, "eden"), 2, 1))
    ana.sees_version(version_of(ben))
    held = []
    ana.page.route("**/eden/moves", lambda route: held.append(route), times=1)
    tap_faces(ana, 6, 2, 3)
    ana.sees(re.compile("Rolled 6.*Rolled 2.*Rolled 3", re.DOTALL), "body")
    held[0].continue_()
    for phone in (ana, ben):
        phone.sees("Ana rolled 3: 6 → 9", "#latest").sees("Ben to roll", "#turn")


def test_a_face_that_finds_a_choice_owed_is_refused_in_words(server, new_phone):
    ana, ben = seated(new_phone, roll(Phone.of(server).start(NAMES, "eden"), 2, 1, 6, 1))
    ana.sees_version(version_of(ben))
    ana.offline()
    tap_faces(ana, 6, 2)
    ana.online()
    ana.sees("Ana must first choose which token to move with the 6", "body")
    ben.sees("Ana rolled 6. Which token moves?", "#turn")


@pytest.mark.parametrize(
    ("token", "aside", "route"),
    [
        ("[data-choice=from-0] >> nth=-1", 0, "Prison → 6"),
        ("[data-choice=from-6]", 21, "6 → 12"),
    ],
)
def test_a_token_is_moved_by_a_tap_on_the_board(server, in_browser, token, aside, route):
    ana = in_browser(roll(Phone.of(server).start(NAMES, "eden"), 2, 1, 6, 1, 6))
    tap_beside(ana, ".tokens > :has(.blue) >> nth=0", 0)
    tap_beside(ana, f".tokens > {token}", aside)
    ana.sees(f"Ana rolled 6: {route}", "#latest").sees("Ben to roll", "#turn")


def tap_beside(phone, token, pixels):
    box = phone.page.locator(token).bounding_box()
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2 + pixels, box["y"] + box["height"] / 2)


def test_a_typed_result_outlives_a_reload_and_waits_for_the_wifi(server, new_phone):
    ana, ben = seated(new_phone, Phone.of(server).start(NAMES, "eden"))
    ana.press("Just record who won")
    ana.sees("crown").tap("[name=home-0][value='4']")
    ana.page.reload()
    ana.tap("[name=home-1][value='1']")
    ana.offline()
    ana.press("Save")
    expect(ana.page.locator("#unsent")).to_be_visible()
    ana.online()
    for phone in (ana, ben):
        phone.sees("Ana wins", "#finish")


def test_a_result_is_corrected_removed_and_corrected_again(server, in_browser):
    ana = in_browser(Phone.of(server).start(NAMES, "eden"))
    for link, winner in (("Just record", 0), ("Correct the result", 1), ("Correct the result", 0)):
        ana.press(link)
        ana.sees("crown").tap(f"[name=home-{winner}][value='4']")
        ana.tap(f"[name=home-{1 - winner}][value='1']")
        ana.press("Save")
        ana.sees(f"{NAMES[winner]} wins", "#finish")
    ana.press("Correct the result")
    ana.press("Remove this result")
    expect(ana.sees("who starts", "#turn").alerts).to_have_count(0)
