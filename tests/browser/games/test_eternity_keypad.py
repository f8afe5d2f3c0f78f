"""The sheet is the form, on one screen."""

import pytest
from playwright.sync_api import expect

from companion.messages.catalogues import LANGUAGES
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, NAMES
from tests.web.games.eternity.tour import FIVE, ROUND

# Whole, not under anything else, and not scrolled out of its own box.
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility())
    .filter((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const edges = [[left + 3, y], [right - 3, y], [x, top + 3], [x, bottom - 3]];
        return scrollY > 0 || edges.some((at) => !part.contains(document.elementFromPoint(...at)));
    })
    .map((part) => part.outerHTML.slice(0, 80))"""
ALL = """#sheet :is(th, td), .finish h2, .thumb,
    [data-mode=keys] :is(#trump > :not(p), #prompt, button)"""
SCREENS = [(360, 560, language) for language in LANGUAGES] + [(740, 360, "en"), (768, 1024, "en")]


@pytest.mark.parametrize(("width", "height", "language"), SCREENS)
def test_a_whole_game_for_five_needs_no_scrolling(server, in_browser, width, height, language):
    table = Phone.of(server).start(FIVE)
    host = in_browser(table, viewport={"width": width, "height": height}, locale=language)
    for number in (1, 2, 3):
        for suit in ("sea", "earth"):
            host.tap(f"#trump button.{suit}")
        host.keys(*(count for tally in ROUND for count in tally)).sees_version(3 * number - 1)
        assert host.page.evaluate(OUT_OF_SIGHT, ALL) == []
        host.tap("#save")
        host.sees_version(3 * number)
        if number < 3 or height > 500:
            assert host.page.evaluate(OUT_OF_SIGHT, ALL) == []


def test_the_cursor_starts_on_ones_own_seat_wraps_round_and_is_announced(ben):
    said = ben.page.locator("#next[role=status]")
    for name in [*NAMES[1:], *NAMES[:2]]:
        for field in ("tricks", "trees"):
            expect(said).to_have_text(f"{name}’s {field}")
            ben.keys(1)
    ben.tap(ben.box(3, "trees"))
    expect(said).to_have_text("Dev’s trees")


def test_a_row_is_scored_and_explained_as_it_is_tapped(host):
    host.keys(3, 3).sees("Ana: 3 trees + 2 harmony = 5", "#why").sees("3 of 10 tricks", "#count")
    expect(host.sees_totals(5, 0, 0, 0).page.locator(".total.provisional")).to_have_text("5")
    host.keys(5).press("more")
    host.keys(12).sees("Ben: 7 trees unplanted: 0", "#why")
    expect(host.page.locator(".seat-1 .unplanted")).to_have_count(7)
    host.press("Rub out")
    host.sees("Ben’s trees", "#next").sees_picked(1, 5, "")


def test_first_past_the_post_shows_what_will_be_recorded(server, in_browser):
    host = in_browser(Phone.of(server).start(NAMES[:3], mode="race", target="20"))
    host.keys(5, 4).sees_totals(4, 0, 0).keys(3, 3).sees_totals(0, 6, 0).keys(2, 1)
    host.sees("Chloé: 1 tree, no harmony = 1, but not the round’s best: 0", "#why").tap("#save")
    host.sees_version(1).sees_totals(0, 6, 0)


def test_what_does_not_add_up_is_said_at_once_and_stays_in_its_boxes(host):
    host.keys(4, 4, 3).tap("#save")
    expect(host.alerts).to_have_text("Round 1: Ben’s trees are blank. Tap 0 for none.")
    host.keys(2, 2, 1, 0, 0).tap("#save")
    expect(host.alerts).to_have_text("Round 1: 9 of 10 tricks: one is missing.")
    host.sees_version(0).sees_picked(2, 2, 1)


def test_a_tap_explains_any_score_even_to_a_watcher(table, new_phone):
    watcher = new_phone()
    watcher.page.goto(table.play(CLASSIC[:2]).path_of("watch"))
    watcher.tap(watcher.cell(2, 1))
    watcher.sees("Ben: 3 trees + 4 harmony = 7", "#why").tap("td.total >> nth=1")
    watcher.sees("Ben: 2 + 7 = 9", "#why")


def test_a_correction_takes_four_taps_at_most_and_undo_says_what_it_does(table, in_browser):
    host = in_browser(table.play(CLASSIC))
    host.tap(host.cell(3, 1))
    host.pick(1, trees=1).press("Save round 3")
    host.sees("Ana wins", "#finish")
    assert host.taps == 4
    host.press("Undo my change to round 3")
    host.sees("Ben wins", "#finish").press("Redo")
    host.sees("Ana wins", "#finish")


def test_the_last_trick_names_the_next_dealer(host):
    host.keys(*(count for tally in CLASSIC[0] for count in tally)).press("last trick")
    host.tap("#last-trick [value='2']")
    host.press("Save round 1")
    host.sees_version(1).sees("Chloé deals", ".bar")
