"""The sheet is the form, on one screen."""

import pytest
from playwright.sync_api import expect

from companion.messages.catalogues import LANGUAGES
from tests.browser.checks import hidden_or_covered
from tests.browser.phones import SHORT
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
ALL = """#sheet :is(th, td), .finish h2, .thumb > :not(.applauding *),
    [data-mode=keys] :is(#trump > :not(p), #prompt, button)"""
SCREENS = [(360, 560, language) for language in LANGUAGES] + [(740, 360, "en"), (768, 1024, "en")]


@pytest.mark.parametrize(("width", "height", "language"), SCREENS)
def test_a_whole_game_for_five_needs_no_scrolling(server, in_browser, width, height, language):
    table = Phone.of(server).start(FIVE)
    host = in_browser(table, viewport={"width": width, "height": height}, locale=language)
    for number in (1, 2, 3):
        for suit in ("sea", "earth"):
            host.tap(f"#trump button.{suit}")
        host.fill(ROUND).sees_version(3 * number - 1)
        assert host.page.evaluate(OUT_OF_SIGHT, ALL) == []
        host.tap("#save")
        host.sees_version(3 * number)
        if number < 3 or height > 500:
            assert host.page.evaluate(OUT_OF_SIGHT, ALL) == []


def test_the_cursor_goes_once_round_the_table_from_ones_own_seat_and_is_announced(ben):
    said = ben.page.locator("#next[role=status]")
    for name in [*NAMES[1:], NAMES[0]]:
        for field in ("tricks", "trees"):
            expect(said).to_have_text(f"{name}’s {field}")
            ben.keys(1)
    ben.has_no_cursor().keys(9).sees("Tap the box that this number is for").sees_picked(1, 1, 1)
    ben.tap(ben.box(3, "trees"))
    expect(said).to_have_text("Dev’s trees")


def test_a_row_is_scored_and_explained_as_it_is_tapped(host):
    host.keys(3, 3).sees("That is harmony, and scores 3 + 2 = 5.", "#why").sees(
        "3 of 10 tricks", "#count"
    )
    expect(host.sees_totals(5, 0, 0, 0).page.locator(".total.provisional")).to_have_text("5")
    host.keys(5).press("11+")
    host.keys(12).sees("Ben took 12 trees but won only 5 tricks", "#why")
    expect(host.page.locator("#picture .unplanted")).to_have_count(7)
    host.press("Delete the number")
    host.sees("Ben’s trees", "#next").sees_picked(1, 5, "")


def test_first_past_the_post_shows_what_will_be_recorded(server, in_browser):
    host = in_browser(Phone.of(server).start(NAMES[:3], mode="race", target="20"))
    host.keys(5, 4).sees_totals(4, 0, 0).keys(3, 3).sees_totals(0, 6, 0).keys(2, 1)
    host.sees("Chloé made 1, but only the round’s best score counts", "#why").tap("#save")
    host.sees_version(1).sees_totals(0, 6, 0)


def test_what_does_not_add_up_is_said_at_once_and_stays_in_its_boxes(host):
    host.keys(4, 4, 3).tap("#save")
    expect(host.alerts).to_have_text("Round 1: Ben’s trees are blank. Tap 0 for none.")
    host.keys(2, 2, 1, 0, 0).tap("#save")
    expect(host.alerts).to_have_text("Round 1: The tricks add up to 9, but 10 were played.")
    host.sees_version(0).sees_picked(2, 2, 1)


def test_a_tap_explains_any_score_even_to_a_watcher(table, new_phone):
    watcher = new_phone()
    watcher.page.goto(table.play(CLASSIC[:2]).path_of("watch"))
    watcher.tap(watcher.cell(2, 1))
    watcher.sees(
        "Ben won 3 tricks and took 3 trees. That is harmony, and scores 3 + 4 = 7.", "#why"
    )
    expect(watcher.page.locator("#picture .tree")).to_have_count(3)
    expect(watcher.page.locator("#picture")).to_be_in_viewport(ratio=1)
    watcher.tap("td.total >> nth=1")
    watcher.sees("Ben’s rounds add up to 2 + 7 = 9.", "#why")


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


def test_long_names_can_be_told_apart_in_every_round(server, in_browser):
    table = Phone.of(server).start(["Marie-Claire", "Marie-Christine", *FIVE[2:]])
    host = in_browser(table, **SHORT)
    is_cut = "(name) => name.scrollHeight > name.clientHeight + 1"
    for number in (1, 2, 3):
        assert not host.sees_round(number).page.locator(".seat-1 .name").evaluate(is_cut)
        table.play([ROUND])


def test_a_race_shows_on_which_side_it_has_more_rounds(server, in_browser):
    table = Phone.of(server).start(FIVE, mode="race", target="200").play([ROUND])
    host = in_browser(table)
    expect(earlier := host.page.get_by_text("‹ Earlier")).to_be_hidden()
    table.play([ROUND] * 6)
    expect(earlier).to_be_visible()
    host.page.locator("#sheet").evaluate("(sheet) => sheet.scrollLeft = -sheet.scrollWidth")
    expect(earlier).to_be_hidden()
    expect(host.page.locator("#sheet")).to_contain_class("more-after")


def test_the_trump_row_folds_away_until_the_table_uses_it(host, ben):
    keys = host.page.locator("#keypad").bounding_box()
    host.press("Hide the trump board")
    host.page.reload()
    expect(trump := host.page.locator("#trump")).to_be_hidden()
    assert host.page.locator("#keypad").bounding_box() == keys
    ben.press("Sea", "#trump")
    expect(trump).to_be_visible()
    ben.press("Take back", "#trump")
    expect(trump).to_be_hidden()
    host.choose("Show the trump board")
    expect(trump).to_be_visible()


TINY_TEXT = """() => [...document.querySelectorAll("#top *, .bar *, #screen *")]
    .filter((part) => part.checkVisibility() && !part.closest("svg, .unseen"))
    .filter((part) => [...part.childNodes].some((it) => it.nodeType === 3 && it.data.trim()))
    .filter((part) => parseFloat(getComputedStyle(part).fontSize) < 12)
    .map((part) => part.outerHTML.slice(0, 80))"""


def test_no_text_on_the_pad_is_under_12_px(server, in_browser):
    table = Phone.of(server).start(FIVE).play([ROUND] * 2).tap("Sea", ".suits").tap("Sky", ".suits")
    host = in_browser(table, **SHORT).sees("To win", ".bar")
    assert host.page.evaluate(TINY_TEXT) == []
    table.tap("Max", "#lead-3", do="lead_cards")
    assert host.sees("Trick 1 of 8").page.evaluate(TINY_TEXT) == []


def test_an_early_round_of_a_race_opens_clear_of_the_names(server, in_browser):
    host = in_browser(Phone.of(server).start(FIVE, mode="race", target="99").play([ROUND] * 5))
    for number in (1, 2, 5):
        host.tap(host.cell(number, 1))
        assert hidden_or_covered(host) == []
