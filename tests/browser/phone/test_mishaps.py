"""What goes wrong at real tables, where it takes a real browser to show."""

import re

from playwright.sync_api import expect

from tests.support.worked_games import CLASSIC

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_restart_loses_nothing_and_phones_go_live_again(server, host, ben):
    host.enter(1, CLASSIC[0])
    ben.sees_totals(6, 2, 0, 2)
    server.kill()
    server.start()
    host.enter(2, CLASSIC[1])
    ben.sees_totals(7, 9, 5, 2)


def test_a_sleeping_phone_lets_go_of_its_stream_and_catches_up(host, ben):
    ben.page.evaluate(SET_HIDDEN, True)
    host.enter(1, CLASSIC[0])
    host.sees_totals(6, 2, 0, 2)
    ben.sees_totals(0, 0, 0, 0)
    ben.page.evaluate(SET_HIDDEN, False)
    ben.sees_totals(6, 2, 0, 2)


def test_a_draft_survives_rotating_reloading_and_going_back(host):
    host.pick(0, 4, 4)
    host.pick(1, 3, 2)
    host.page.set_viewport_size({"width": 740, "height": 360})
    host.page.reload()
    host.back().forward()
    host.sees_picked(0, 4, 4)
    host.sees_picked(1, 3, 2)
    host.sees("7 of 10 tricks")


def test_a_live_update_keeps_the_focus_and_what_is_being_entered(host, ben):
    ben.pick(1, 3).box(1, "trees").focus()
    host.pick(0, 4, 4).press("Save round 1")
    ben.sees_picked(0, 4, 4)
    ben.sees_picked(1, 3, "")
    expect(ben.box(1, "trees")).to_be_focused()


def test_a_draft_that_disagrees_holds_its_round_and_the_player_chooses(host, ben):
    ben.pick(1, 3, 3)
    host.enter(1, CLASSIC[0])
    ben.sees("Somebody else saved Ben 3/2").sees_picked(1, 3, 3)
    ben.press("Save round 1")
    ben.sees("saved different numbers", "#tray")
    host.press("Sea", "#trump")
    ben.sees("Sea card was added").press("Use mine")
    host.sees_totals(6, 5, 0, 2)


def test_a_draft_that_agrees_moves_on_with_the_table(host, ben):
    ben.pick(1, 3)
    host.enter(1, CLASSIC[0])
    ben.sees_round(2).sees("0 of 10 tricks")


def test_double_taps_count_once(host):
    host.play(CLASSIC[:2])
    host.sees_round(3).has_sent_all()
    for seat, tally in enumerate(CLASSIC[2]):
        host.pick(seat, *tally)
    # Rematch appears where Save was, in time for the second tap.
    host.button("Save round 3").dblclick(delay=60)
    host.sees("Ben wins").sees_version(3)
    host.button("Rematch").dblclick()
    host.sees_round(1).page.goto("/")
    expect(host.page.locator(".games li")).to_have_count(2)


def test_confirming_a_name_in_an_input_method_does_not_submit(new_phone):
    phone = new_phone()
    phone.page.goto("/new")
    posts = []
    phone.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    phone.page.get_by_label("Player 1").fill("Ana")
    name = phone.page.get_by_label("Player 2")
    name.focus()
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send(
        "Input.imeSetComposition", {"text": "ゆうき", "selectionStart": 3, "selectionEnd": 3}
    )
    phone.page.keyboard.press("Enter")
    devtools.send("Input.insertText", {"text": "ゆうき"})
    expect(name).to_be_focused()
    phone.press("Start the game")
    phone.sees("ゆうき", "#sheet")
    assert len(posts) == 1


def test_a_stray_tap_is_explained_and_dropped_in_one_tap(host, ben):
    ben.pick(1, 2)
    host.enter(1, CLASSIC[0])
    ben.sees("Somebody else saved Ben 3/2").press("Discard my numbers")
    ben.sees_round(2)


def test_going_back_after_a_rematch_finds_a_working_page(host, ben):
    ben.page.goto(f"{ben.page.url}/log")
    host.play(CLASSIC)
    host.press("Rematch")
    ben.sees_round(1)
    host.sees_round(1).page.evaluate("history.back()")
    host.press("Go to the rematch")
    host.sees_round(1)


def test_a_number_typed_before_the_scripts_arrive_is_kept(host):
    held = []
    host.page.route(lambda url: "games/eternity" in url, lambda route: held.append(route))
    host.page.reload(wait_until="commit")
    for field in ("tricks", "trees"):
        host.box(0, field).fill("4")
    held[0].continue_()
    host.sees("scores 4 + 2 = 6").sees_picked(0, 4, 4)


def test_typed_names_outlive_a_switch_of_language_but_not_the_start(new_phone):
    phone = new_phone()
    phone.page.goto("/new")
    for seat, name in enumerate(("Ana", "Ben")):
        phone.page.fill(f"[name=names-{seat}]", name)
    phone.tap("[value=race]")
    phone.press("Français", "footer")
    phone.sees("Nouvelle partie").tap(".main")
    phone.sees("Objectif 20").sees("Ben", "#sheet").page.goto("/new")
    expect(phone.page.locator("[name=names-0]")).to_have_value("")


def test_a_correction_left_by_back_stays_in_sight_and_is_never_saved_unseen(host):
    host.play(CLASSIC[:1])
    host.sees_round(2).has_sent_all().tap(host.cell(1, 0))
    host.pick(0, trees=3).page.go_back()
    host.sees_round(2).sees("You have not saved round 1")
    expect(host.cell(1, 0)).to_contain_text("4/3not saved")
    host.tap(host.cell(1, 3))
    host.sees_picked(0, 4, 3)
    expect(host.box(0, "trees")).to_have_class("draft")
    host.press("Discard my numbers")
    host.sees_round(2).sees_totals(6, 2, 0, 2)


def test_a_rematch_waits_for_a_correction_to_be_saved(host, ben):
    host.play(CLASSIC)
    ben.sees("Ben wins").tap(ben.cell(3, 1))
    ben.pick(1, trees=1)
    host.press("Rematch")
    expect(ben.page.locator("main")).to_have_attribute("data-rematch", re.compile("."))
    ben.press("Save round 3")
    ben.sees_round(1).has_sent_all().page.goto("/")
    ben.sees("Winner: Ana 17")


def test_taps_left_unsaved_are_shown_on_other_pages(host):
    host.pick(0, 4, 4).page.goto("/")
    host.sees("Ana, Ben, Chloé, and Dev", "#elsewhere").press("Unsaved scores in another game")
    host.sees_picked(0, 4, 4)


def test_two_tabs_share_one_draft(host):
    first, pad = host.pick(0, 4, 4).page, host.page.url
    host.new_tab()
    host.page.goto(pad)
    host.pick(1, 3, 2).press("Save round 1")
    host.page = first
    host.sees_version(1).sees_picked(1, 3, 2)
    expect(host.page.locator(".draft")).to_have_count(0)


def test_a_tab_that_is_out_of_date_does_not_drop_a_draft_that_agrees_with_it(host):
    host.play(CLASSIC[:1])
    host.sees_round(2).has_sent_all()
    host.page.route("**/*", lambda route: route.abort())
    address = host.page.url
    # Tabs hear of each other's storage in order, so after its echo the old tab has seen the draft.
    host.page.evaluate(
        "onstorage = (e) => { if (e.key === 'ping') localStorage.echo = e.newValue }; 0"
    )
    host.new_tab()
    host.page.goto(address)
    for trees in (3, 4):
        host.tap(host.cell(1, 0))
        host.pick(0, trees=trees).page.evaluate(f"localStorage.ping = {trees}")
        host.page.wait_for_function(f"() => localStorage.echo === '{trees}'")
        host.sees_picked(0, 4, trees)
        host.press("Save round 1")
        host.has_sent_all()
    host.sees_version(3).sees_totals(6, 2, 0, 2)
