"""A refused entry stays on the phone, in sight, until its owner settles it."""

import pytest
from playwright.sync_api import expect

from companion.messages.catalogues import LANGUAGES
from tests.browser.checks import hidden_or_covered, misfits
from tests.browser.phones import SHORT
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, NO_ORDER_FITS
from tests.web.games.eternity.tour import FIVE, ROUND

ANA_WINS = [(3, 3), (2, 1), (4, 2), (1, 0)]


@pytest.fixture
def clash(table, ben):
    """Ben's round 1 differs from the table's in two seats."""
    ben.offline().enter(1, [(4, 3), (3, 3), (3, 4), (0, 0)])
    table.reload().play(CLASSIC[:1])
    return ben.online().sees(
        "Round 1: Somebody else saved different numbers.", "#tray [role=alert]"
    )


@pytest.mark.parametrize(
    ("choice", "totals"), [("Keep theirs", [6, 2, 0, 2]), ("Use mine", [3, 5, 0, 2])]
)
def test_a_clash_shows_both_and_marks_its_boxes_and_one_tap_picks(table, clash, choice, totals):
    for path in (f"{table.table}/log", table.table):
        clash.page.goto(path)
        expect(clash.page.locator(".compared .differs")).to_have_text(["4/4", "3/2", "4/3", "3/3"])
    expect(clash.cell(1, 0)).to_contain_class("faulty")
    clash.press(choice)
    expect(clash.has_sent_all().alerts).to_have_count(0)
    clash.sees_totals(*totals)
    assert table.reload().totals == totals


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_way_back_to_a_problem_can_be_read_whole_beside_any_status(table, clash, language):
    def is_whole_when(state):
        expect(clash.page.locator("#connection")).to_have_class(state)
        link = clash.page.locator("#elsewhere span")
        return link.evaluate("(link) => link.scrollWidth <= link.clientWidth")

    clash.page.route("**/stream*", lambda route: route.abort())
    clash.page.goto(f"{table.table}?lang={language}")
    clash.tap("#tray [data-later]")
    assert is_whole_when("polling")
    clash.offline()
    assert is_whole_when("offline")
    clash.tap("#trump .sea[name=suit]")
    expect(clash.page.locator("#unsent")).to_be_visible()
    if language == "en":
        clash.sees("Not connected", "#connection").sees("Not sent yet", "#unsent")
    for label in ("#unsent", "#elsewhere span"):  # They share the strip, and each keeps its start.
        assert clash.page.locator(label).bounding_box()["width"] >= 100


def test_keeping_theirs_asks_if_they_lack_a_seat_that_i_have(table, ben):
    ben.offline().enter(1, CLASSIC[0])
    table.reload().save({0: (4, 3)})
    asked = ben.online().answers(yes=False)
    ben.press("Keep theirs")
    assert asked == ["Discard this? It has not been saved, so it will be lost."]
    expect(ben.button("Use mine")).to_be_visible()


@pytest.mark.parametrize("language", LANGUAGES)
def test_problems_come_one_at_a_time_in_the_keypads_place(server, in_browser, language):
    table = Phone.of(server).start(FIVE)
    phone = in_browser(table, locale=language, **SHORT).offline()
    places = [phone.page.locator(part).bounding_box() for part in ("#sheet", "#trump")]
    for _ in range(3):
        phone.fill([(2, 0)] * 3 + [(1, 0)] * 2).tap("#save")
    table.play([ROUND] * 2).save({0: (0, 0)})
    phone.online().has_sent_all()
    for number in (1, 2, 3):
        expect(phone.alerts).to_have_count(1)
        assert {*phone.alerts.locator(".place-in-line").inner_text()} >= {str(number), "3"}
        expect(phone.page.locator("#keypad")).to_be_hidden()
        assert phone.alerts.locator(".said").evaluate("(it) => it.scrollHeight <= it.clientHeight")
        assert [phone.page.locator(part).bounding_box() for part in ("#sheet", "#trump")] == places
        assert hidden_or_covered(phone) + misfits(phone) == []
        phone.tap(phone.alerts.locator("[data-later]"))
    expect(phone.page.locator("#keypad")).to_be_visible()
    phone.tap("#elsewhere span")
    expect(phone.alerts).to_have_count(1)


def test_a_problem_waits_until_the_round_in_hand_is_saved(table, ben):
    ben.offline().enter(1, [(4, 3), (3, 3), (3, 4), (0, 0)])
    table.reload().play(CLASSIC[:1])
    expect(ben.keys(3).online().has_sent_all().alerts).to_have_count(0)
    ben.keys(3).press("Save round 2")
    expect(ben.alerts).to_contain_text("Round 1: Somebody else saved different numbers.")


def test_another_games_problem_is_one_line_that_leads_to_it(table, ben):
    old = table.reload().play(CLASSIC[:2]).table
    ben.sees_round(3).offline().enter(3, ANA_WINS)
    table.play(CLASSIC[2:]).tap("Rematch")
    ben.online().sees_round(1).sees_totals(0, 0, 0, 0).sees(
        "Unsaved scores in another game", "#strip"
    )
    assert (ben.alerts.count(), hidden_or_covered(ben)) == (0, [])
    ben.tap("#elsewhere span")
    ben.sees("Round 3", "#tray [role=alert]").press("Use mine")
    ben.sees("Ana wins", "#finish")
    assert table.open(old).texts("#finish h2") == ["Ana wins"]


def test_an_entry_for_a_deleted_game_says_so_hides_no_other_and_can_be_discarded(table, clash):
    table.start()
    clash.page.goto(table.path_of("join"))
    clash.press("Ben", ".names")
    clash.sees_round(1).loaded().offline().pick(1, 2, 2).press("Save round 1")
    table.follow("Delete, move").tap("Delete this game")
    clash.online().sees("Page not found").sees("Round 1 Ben 2/2", "#tray").page.goto("/")
    expect(lines := clash.page.locator("#elsewhere a")).to_have_count(2)
    clash.tap(lines.last)
    expect(clash.alerts).to_contain_text(["deleted"])
    clash.answers(yes=True)
    clash.press("Discard")
    clash.page.goto("/")
    expect(lines).to_have_count(1)


def test_a_refused_round_is_named_with_its_numbers_even_if_an_undo_came_last(table, ben):
    ben.offline().pick(0, 4, 4).press("Save round 1")
    ben.pick(1, 3, 2).press("Save round 1")
    ben.choose("Erase round 1 for Ben")
    table.reload().follow("Delete, move").tap("Delete this game")
    ben.online().has_sent_all().sees("Not saved: Round 1 Ana 4/4", "#tray")
    expect(ben.page.locator("#tray")).not_to_contain_text("3/2")


def test_a_round_refused_as_abandoned_goes_by_itself_once_the_game_is_resumed(table, ben):
    ben.offline().enter(1, CLASSIC[0])
    table.reload().abandon()
    ben.online().sees("This game was abandoned", "#tray")
    table.tap("Resume")
    expect(ben.sees_version(4).sees_totals(6, 2, 0, 2).alerts).to_have_count(0)


@pytest.mark.parametrize("mended", ["here", "anyway", "elsewhere"])
def test_rounds_behind_a_refused_one_wait_and_follow_once_it_is_mended(table, host, mended):
    host.offline().enter(1, NO_ORDER_FITS)
    host.press("Sea", "#trump")
    host.enter(2, CLASSIC[1])
    expect(host.online().alerts).to_contain_text(["Round 1: These trees need too many pledges"])
    host.page.reload()
    host.sees("Not sent yet: Sea, Round 2", "#unsent")
    expect(host.page.locator("#tray .problem")).to_have_count(1)
    if mended == "here":
        host.press("Change it")
        host.pick(0, trees=2).press("Save round 1")
    elif mended == "anyway":
        host.press("Record anyway")
    else:
        table.play(CLASSIC[:1])
    host.sees_version(3).has_sent_all().sees_round(3)


def test_discard_is_not_the_first_choice_and_asks_before_it_drops_a_round(host):
    host.enter(1, NO_ORDER_FITS)
    expect(host.alerts.locator(".ways > :visible")).to_have_text(
        ["Record anyway", "Discard", "Change it"]
    )
    host.answers(yes=False)
    host.press("Discard")
    expect(host.cell(1, 0)).to_contain_text("5/10")
    host.answers(yes=True)
    host.press("Discard")
    host.sees_picked(0, "", "")


def test_the_phone_checks_the_trees_before_it_saves(host):
    host.offline().enter(1, [(7, 7), (1, 0), (1, 0), (1, 0)])
    expect(host.alerts).to_contain_text("Round 1: Ana’s 7 trees need 4 pledges")
    host.cursor_is_on(0, "trees").press("Record anyway")
    host.sees_round(2).online()
    expect(host.sees_version(1).sees_totals(9, 0, 0, 0).alerts).to_have_count(0)


def test_moves_behind_a_refused_one_are_named_with_it_and_a_save_behind_them_goes(table, ben):
    ben.offline()
    for suit in ("Sea", "Earth"):
        ben.press(suit, "#trump")
    ben.enter(1, CLASSIC[0])
    table.reload().tap("Sky", ".suits")
    ben.online().sees_version(3).sees_round(2).sees("Not saved: Round 1 · Sea, Earth", "#tray")


def test_a_note_that_was_read_stays_away(server, table, ben):
    Phone.of(server).join(table, "Ben")
    ben.sees("You can still enter scores here").press("Got it")
    ben.page.reload()
    expect(ben.page.locator("#seat-taken")).to_be_hidden()
