"""Whole games that begin on one phone, with no server in reach."""

from playwright.sync_api import expect

from tests.browser.checks import in_both_themes, misfits
from tests.browser.offline.cabin import arrived, games, state
from tests.support.phones import Phone as PlainPhone
from tests.support.worked_games import CLASSIC, DEAD_HEAT, FIRST_TO_20


def test_a_game_and_its_rematch_arrive_once_as_they_were_played(at_localhost, server, club):
    phone = at_localhost(server, club, timezone_id="Asia/Tokyo").offline()
    phone.context.clock.set_system_time("2026-03-14T23:30:00Z")
    phone.page.goto("/")
    phone.press("New game")
    for name in ("Ben", "Ana"):
        phone.press(name, ".regulars")
    phone.page.get_by_label("Player 3", exact=True).fill("<b>Zoé")
    phone.tap("[value=race]")
    phone.page.get_by_label("Points needed").fill("12")
    phone.tap("summary:has-text('dealer and trump tiles')")
    phone.tap("[value='earth sky sea']")
    phone.button("Start the game").evaluate("(button) => (button.click(), button.click())")

    phone.sees_round(1).sees("First to 12", ".title").sees("total reaches 12.", "#rules")
    assert misfits(phone) + in_both_themes(phone) == []
    for suit in ("Sea", "Earth"):
        phone.press(suit, "#trump .suits")
    phone.sees_trump("Earth").enter(1, [(4, 4), (3, 3), (4, 0)])
    phone.sees("11", "#objection").pick(2, 3).press("Save round")
    phone.enter(2, FIRST_TO_20[1])
    phone.sees("Ben wins", "#ended").page.reload()
    phone.sees_totals(13, 6, 0).tap(phone.cell(1, 0))
    phone.pick(0, trees=3).press("Save round")
    phone.sees("Ana wins", "#ended").sees_totals(6, 12, 0)
    phone.press("Rematch")
    phone.sees_round(1).enter(1, FIRST_TO_20[0])
    phone.sees_round(2).keys(2)

    rematch = state(club, rematch_id := arrived(phone.online()))
    phone.sees_round(2).sees_picked(0, 2, "")
    first = state(club, club.open("/").follow("Ana 12").table.rpartition("/")[2])
    assert len(games(club)) == 3
    assert (rematch["players"], rematch["totals"]) == (["Ben", "Ana", "<b>Zoé"], [7, 0, 0])
    assert (first["totals"], first["date"]) == ([6, 12, 0], "2026-03-15")
    assert first["rematch"] == rematch_id
    assert first["options"]["tiles"] == rematch["options"]["tiles"] == ["earth", "sky", "sea"]


def test_the_form_checks_what_it_can_and_the_table_can_be_changed(phone, club):
    phone.offline().page.goto("/new")
    for names, said in ((["Kim", ""], "2 to 5 players"), (["Kim", "KIM"], "Two players")):
        for number, name in enumerate(names, 1):
            phone.page.get_by_label(f"Player {number}", exact=True).fill(name)
        phone.press("Start the game")
        phone.sees(said, "#notice")
    phone.start(["Kim", "Mxa"]).enter(1, DEAD_HEAT[0])
    phone.page.goto("/")
    phone.press("Mxa", "#offline-games")
    phone.tap("#menu summary")
    phone.press("Change the table")
    phone.page.get_by_label("Player 2", exact=True).fill("Max")
    phone.press("Save the changes")
    phone.sees("Max", "#sheet").sees_totals(3, 2)
    assert state(club, arrived(phone.online()))["players"] == ["Kim", "Max"]
    assert len(games(club)) == 2


def test_a_refused_game_keeps_its_rounds_until_it_is_mended(server, at_localhost, club):
    plain = PlainPhone.of(server).join(club, "Ben")
    ben, group_id = at_localhost(server, plain).offline(), club.group_id
    ben.page.goto(f"/new?group={group_id}")
    for name in ("Ben", "Dev"):
        ben.press(name, ".regulars")
    ben.press("Start the game")
    ben.play(DEAD_HEAT[:2])
    club.open(f"/groups/{group_id}").tap("Revoke")
    ben.online().sees("Not saved: New game", "#tray").page.reload()
    ben.sees_totals(5, 5).press("Change the table", "#tray")
    ben.press("Save the changes")
    assert state(plain, arrived(ben))["totals"] == [5, 5]
    assert (len(games(club)), len(games(plain))) == (1, 1)


def test_a_game_is_discarded_only_after_a_question(phone, club):
    phone.offline().start(["Kim", "Max"]).enter(1, DEAD_HEAT[0])
    for answer in ("dismiss", "accept"):
        phone.sees_totals(3, 2).page.once("dialog", lambda asked, to=answer: getattr(asked, to)())
        phone.tap("#menu summary")
        phone.press("Discard the whole game")
    phone.sees("Latest games").online().has_sent_all()
    expect(phone.page.locator("#offline-games")).to_be_hidden()
    assert len(games(club)) == 1


def test_two_phones_that_each_begin_the_rematch_make_one_game(server, at_localhost, club, phone):
    ben, pad = at_localhost(server, PlainPhone.of(server).join(club, "Ben")), club.table
    for seat, each in enumerate((phone, ben)):
        each.offline().page.goto(pad)
        each.press("Rematch")
        each.sees_round(1).pick(seat, *CLASSIC[0][seat]).press("Save round")
    assert arrived(phone.online()) == arrived(ben.online())
    phone.sees_picked(1, *CLASSIC[0][1])
    ben.sees_picked(0, *CLASSIC[0][0])


def test_with_the_server_in_reach_a_game_starts_there(phone):
    assert "/tables/" in phone.start(["Kim", "Max"]).page.url
