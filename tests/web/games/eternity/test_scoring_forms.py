import pytest

from tests.support.phones import Phone, chips
from tests.support.worked_games import CLASSIC, DEAD_HEAT, FIRST_TO_20, NAMES


def test_a_classic_game_is_scored_explained_and_won(host):
    assert "Harmony +2" in host.text
    host.play(CLASSIC)
    assert host.totals == [17, 18, 7, 10]
    assert host.texts("#finish h2") == ["Ben wins"]
    for why in (
        "Ana won 4 tricks and took 4 trees. That is harmony, and scores 4 + 2 = 6.",
        "Ben won 3 tricks and took 2 trees. That is not harmony, and scores 2.",
        "Chloé took 4 trees but won only 3 tricks, so scores 0.",
    ):
        assert why in host.texts("#story-1")[0]


def test_a_race_explains_the_dropped_scores(app):
    phone = Phone(app).start(NAMES[:3], mode="race", target="20").play(FIRST_TO_20)
    assert phone.totals == [20, 13, 6]
    assert "not the round’s best" in phone.texts("#story-1 li")[1]


def test_the_tie_break_is_named(app):
    phone = Phone(app).start(NAMES[:2])
    phone.play([[(4, 3), (3, 2)], [(4, 2), (3, 2)], [(4, 1), (3, 2)]])
    assert phone.texts("#finish :is(h2, .quiet)") == [
        "Ben wins",
        "It was a tie on 6, so the better last round won.",
    ]


def test_a_dead_heat_is_shared_in_the_history_too(app):
    phone = Phone(app).start(NAMES[:2]).play(DEAD_HEAT)
    assert phone.texts("#finish h2") == ["Ana and Ben share the win"]
    assert phone.open("/").texts(".won bdi") == ["Ana", "Ben"]


def test_a_wrong_round_says_why_and_keeps_what_was_entered(host):
    tallies = [(4, 4), (3, 2), (2, 7), (0, 0)]
    host.save(tallies)
    assert (host.status, host.notice) == (
        422,
        "Round 1: The tricks add up to 9, but 10 were played.",
    )
    assert (host.tallies, host.version) == (dict(enumerate(tallies)), 0)


def test_blank_is_not_zero(host):
    assert host.save({}).notice == "Round 1: Enter a player’s tricks and trees first."
    assert host.save({1: (3, None)}).notice == "Round 1: Ben’s trees are blank. Tap 0 for none."
    assert host.tallies == {1: (3, None)}


@pytest.mark.parametrize("tricks", [-1, 11, 500])
def test_a_number_out_of_range_names_its_player_and_keeps_the_form(host, tricks):
    host.save({0: (4, 4), 1: (tricks, 1)})
    assert host.notice == "Round 1: Ben’s tricks must be from 0 to 10."
    assert host.tallies == {0: (4, 4), 1: (tricks, 1)}


def test_impossible_trees_can_be_recorded_with_a_mark(host):
    host.save([(7, 7), (1, 0), (1, 0), (1, 0)])
    assert "Ana’s 7 trees need 4 pledges, and only 3 tricks were left for them." in host.notice
    host.tap("Record anyway")
    assert host.totals == [9, 0, 0, 0]
    assert "* Recorded anyway." in host.text


def test_impossible_trees_entered_seat_by_seat_can_be_too(host):
    host.save({0: (7, 7)}).save({1: (1, 0), 2: (1, 0), 3: (1, 0)})
    assert (host.status, host.totals) == (200, [0, 0, 0, 0])
    assert host.tap("Record anyway").totals == [9, 0, 0, 0]


def test_a_table_can_go_on_and_mend_a_round_later(host):
    host.save({0: (3, 3)}).save({1: (3, 2), 2: (3, 4), 3: (0, 0)})
    host.follow("Fix it later").play(CLASSIC[1:])
    assert host.notice.startswith("Round 1: The tricks add up to 9")
    assert host.save({0: (4, 4)}).totals == [17, 18, 7, 10]


def test_more_trees_than_the_box_holds_are_mentioned(app):
    phone = Phone(app).start(list("ABCDE")).play([[(2, 4), (2, 4), (2, 4), (1, 4), (1, 4)]])
    assert "only 18 tree tokens" in phone.text


def test_the_pad_says_who_deals(app, host):
    assert "Choose who deals" in host.text
    assert "Chloé deals and leads." in host.save(CLASSIC[0], **{"last_trick-seat": "2"}).text
    assert "Whoever won the last trick deals" in host.save(CLASSIC[1]).text
    french = Phone(app).start(NAMES[:2], dealer="lowest_score").play([[(4, 2), (3, 2)]])
    assert "The oldest of Ana and Ben deals" in french.text


def test_two_phones_with_stale_pages_save_their_own_seats(host, ben):
    host.save({0: (4, 4)})
    ben.save({1: (3, 2)})
    assert ben.tallies == {0: (4, 4), 1: (3, 2)}


def test_an_untouched_stale_row_does_not_undo_a_correction(host, ben):
    host.save({0: (4, 4)})
    ben.reload()
    host.save({0: (4, 3)})
    assert ben.save({1: (3, 2)}).tallies == {0: (4, 3), 1: (3, 2)}


@pytest.mark.parametrize("button", ["Use mine", "Save"])
def test_one_notice_shows_every_clash_and_one_tap_replaces_them_all(host, ben, button):
    host.save({0: (4, 4), 1: (3, 2), 2: (3, 4)}, **{"last_trick-seat": "0"})
    ben.save({0: (4, 1), 1: (3, 3)}, **{"last_trick-seat": "1"})
    assert (ben.status, ben.notice) == (409, "Round 1: Somebody else saved different numbers.")
    assert ben.texts(".compared td")[1:] == [
        *("4/4", "3/2", "3/4", "–", "Ana"),
        *("4/1", "3/3", "3/4", "–", "Ben"),
    ]
    assert ben.tap(button).tallies == {0: (4, 1), 1: (3, 3), 2: (3, 4)}
    assert (ben.status, ben.texts("#last-trick [checked] + span")) == (200, ["Ben"])


def test_a_clash_that_would_not_add_up_shows_theirs_too(host, ben):
    host.play(CLASSIC[:1])
    assert ben.save({1: (4, 3)}).notice == "Round 1: The tricks add up to 11, but 10 were played."
    assert ben.texts(".compared .differs") == ["3/2", "4/3"]
    assert ben.follow("Keep theirs").totals == [6, 2, 0, 2]


def test_sending_the_same_save_twice_makes_one_entry(host):
    save = host.form_of("Save", **chips(CLASSIC[0]))
    host.send(*save).send(*save)
    assert (host.status, host.version, host.tallies) == (200, 1, {})


def test_an_old_page_filled_in_differently_is_not_mistaken_for_a_repeat(host):
    first, second = (host.form_of("Save", **chips({seat: (3, 3)})) for seat in (0, 1))
    assert host.send(*first).send(*second).version == 2


def test_a_saved_round_opens_with_its_values_and_saves_unchanged(host):
    host.play(CLASSIC[:1]).follow("Correct round 1")
    assert host.tallies == dict(enumerate(CLASSIC[0]))
    assert (host.tap("Save").status, host.version) == (200, 1)


def test_a_correction_after_the_end_changes_the_winner_and_the_history(app):
    phone = Phone(app).start(NAMES[:2]).play([[(3, 3), (4, 3)], [(3, 1), (4, 1)], [(3, 1), (4, 1)]])
    assert (phone.totals, phone.texts("#finish h2")) == ([7, 5], ["Ana wins"])
    phone.correct(1, {0: (3, 4)})
    assert (phone.totals, phone.texts("#finish h2")) == ([2, 5], ["Ben wins"])
    assert phone.open("/").texts(".scores") == ["Winner: Ben 5 Ana 2"]


def test_a_slip_in_a_correction_cannot_unscore_a_round(host):
    host.play(CLASSIC).correct(1, {0: (5, 4)})
    assert (host.notice, host.totals) == (
        "Round 1: The tricks add up to 11, but 10 were played.",
        [17, 18, 7, 10],
    )


def test_the_log_says_who_changed_what(host, ben):
    host.save({0: (4, 4)})
    ben.reload().save({0: (4, 3)}).follow("Who changed what")
    assert ben.texts(".log b") == ["Ben", "The host", "Ben"]
    assert "Ana, round 1: 4 tricks, 4 trees → 4 tricks, 3 trees" in ben.text


def test_a_long_log_is_paged(host):
    for count in range(51):
        host.save({0: (count % 2, 0)})
    assert len(host.follow("Who changed what").texts(".log > li")) == 50
    assert len(host.follow("Earlier entries").texts(".log > li")) == 1


def test_forms_that_our_pages_never_send_get_a_message(host):
    action, fields = host.form_of("Save", **chips(CLASSIC[0]))
    assert (
        host.send(action.replace("rounds/1", "rounds/4"), fields).notice
        == "The game already ended with round 3."
    )
    assert host.send(action, fields | {"seats-²-was": ""}).status == 400


def test_emptying_both_boxes_erases_one_seat_and_can_be_undone(host):
    host.play(CLASSIC[:2]).correct(1, {1: ("", "")})
    assert (host.texts("h1"), list(host.tallies)) == (["Round 1"], [0, 2, 3])
    assert host.tap("Undo my change to round 1").totals == [7, 9, 5, 2]
