"""The forms of each phase, on one phone and on two."""

import json

import pytest

from tests.support.phones import Phone
from tests.web.games.eons.forms import (
    BLAST,
    GARDEN,
    HUSK,
    ROCK,
    SUN,
    adjust,
    all_pass,
    play,
    reserves,
    state,
)


def test_the_same_move_from_two_phones_is_one_and_another_is_a_conflict(host, ben):
    late, version = ben.form_of("passes"), ben.version
    play(host.reload(), SUN)
    assert play(ben, SUN).version == version + 1
    assert "you entered “Ana passed”" in ben.send(*late).notice
    assert (ben.status, state(ben)["turn"]) == (409, 1)


def test_a_queued_tap_never_lands_on_the_next_players_turn(host):
    action, fields = host.form_of("Ana passes")
    play(host, SUN)
    assert "It is Ben’s turn" in host.send(action, fields | {"position": "3"}).notice
    assert "Another move was made" in host.send(action, fields | {"position": "4"}).notice
    assert state(host)["waiting"] == [1, 0]


def test_anybody_takes_back_the_latest_move_only(host, ben):
    stale = ben.form_of("Take back")
    play(host, SUN)
    assert "Another move was made" in ben.send(*stale).notice
    assert "Taken back: Ana played Sun" in ben.tap("Take back").text
    assert state(ben)["bodies"] == []


def test_the_move_that_ended_the_game_can_be_taken_back(host, ben):
    all_pass(adjust(play(host, SUN), "clock", None, -12)).tap("Settle all")
    assert ("Ana wins" in host.text, host.totals) == (True, [2, 0])
    assert not state(ben.reload().tap("Take back"))["finished"]
    assert "Ana wins" in ben.tap("Settle", "#settle-1").text


def test_a_refused_card_stays_in_its_form(host):
    host.tap("Play it for", **SUN | {"name": "<b>Big", "vp-typed": "12", "star-hydrogen": "5"})
    assert (
        host.notice == "Ana’s reserve does not have enough elements. It needs another 1 hydrogen."
    )
    assert host.page.css_first("#card-fold[open] #card-name").attrs["value"] == "<b>Big"
    assert host.page.css_first("[name=vp-typed]").attrs["value"] == "12"
    assert host.texts("#card [selected]") == ["5", "1"]


def test_an_event_destroys_a_body_and_hastens_the_end(host):
    play(host, SUN, BLAST).tap("Ana’s Sun", "#effects").tap("Lower the entropy clock")
    now = state(host)
    assert (now["bodies"], now["entropy"], now["destroyed"]["hydrogen"]) == ([], 10, 1)


def test_two_phones_settle_their_own_seats_from_the_same_page(host, ben):
    all_pass(play(host, SUN, SUN, ROCK, ROCK, GARDEN))
    again = ben.reload().form_of("Settle", "#settle-0")
    action, fields = host.form_of("Settle", "#settle-0", **{"planet-4": "4"})
    del fields["planet-6"]
    assert (host.send(action, fields).status, ben.tap("Settle", "#settle-1").status) == (200, 200)
    assert ben.send(*again).status == 409
    assert (state(ben)["totals"], state(ben)["phase"]) == ([3, 3], "plan")


def test_one_tap_for_all_never_decides_for_somebody_with_another_phone(app, host):
    alone = all_pass(play(host, SUN, SUN, ROCK)).form_of("Settle all as proposed")
    Phone(app).join(host, "Ben")
    assert "Ana may be choosing on another phone" in host.send(*alone).notice
    assert state(host.tap("Settle the players who have no choice to make"))["waiting"] == [0]
    assert host.texts("#everybody") == []
    assert host.tap("Settle", "#settle-0").send(*alone).status == 200

    host.tap("All have drawn").tap("Fuse Sun").tap("Fuse Sun")
    assert (state(host)["phase"], host.texts("#everybody")) == ("collect", [])


def test_the_pad_offers_the_focus_for_a_new_body_until_it_has_moved(host):
    assert state(play(host, SUN).tap("Put Ana’s Focus on Sun"))["bodies"][0]["focus"]
    assert host.texts("#new-focus") == []
    assert play(host, ROCK).tap("Ana passes").texts("#new-focus") == []


def test_the_focus_given_by_hand_is_not_offered_again(host):
    play(host, SUN, HUSK, ROCK).tap("Ben passes")
    assert host.texts("#focus-fold-0")
    assert not host.tap("Give it the Focus", body=_sun()).texts("#focus-fold-0")


def test_the_focus_is_still_given_from_a_page_of_the_first_release(host):
    play(host, SUN).tap("Give it the Focus", body=_sun(), do="give_focus")
    assert state(host)["bodies"][0]["focus"]


def test_a_card_that_came_too_late_is_not_left_in_the_next_players_form(host, ben):
    host.tap("Ana passes")
    assert ben.tap("Play it for Ana", **SUN).status == 409
    assert (ben.page.css_first("#card-name").attrs["value"] or "") == ""
    assert ben.texts("#card [selected]") == []


@pytest.mark.parametrize("within", ["#everybody", "#settle-0"])
def test_an_account_chosen_before_a_planet_was_played_is_refused(host, within):
    stale = all_pass(play(host, SUN)).form_of("Settle", within)
    all_pass(play(host.tap("Take back"), GARDEN))
    assert "Another move was made" in host.send(*stale).notice
    assert state(host.tap("Settle all"))["totals"] == [6, 0]


def test_nobody_escapes_a_limit_by_settling_before_it_is_typed(host):
    all_pass(adjust(host, "clock", None, 8)).tap("Settle", "#settle-1")
    assert "Ben has already settled and kept 10" in host.tap("Set the limit", limit="6").notice
    assert state(host.tap("Take back").tap("Set the limit", limit="6"))["limit"] == 6


def test_discards_are_asked_for_seat_by_seat(host):
    all_pass(play(host, SUN)).tap("Set the limit", limit="8")
    assert (host.texts("#seats legend"), host.texts("#everybody")) == (
        ["You have too many elements. Discard 2."],
        [],
    )
    chosen = {"discards-hydrogen": "0", "discards-oxygen": "1"}
    assert (
        "must discard 2 of their elements, not 1"
        in host.tap("Settle", "#settle-1", **chosen).notice
    )
    host.tap("Settle", "#settle-1", **{"discards-iron": "1"}).tap("Settle all")
    assert reserves(host)[1] == [4, 3, 1, 0, 0]


def test_fusing_dying_collecting_and_buying(host):
    all_pass(play(host, SUN, HUSK)).tap("Settle all").tap("Ana has drawn").tap("Ben has drawn")
    action, fields = host.tap("Husk dies").form_of("Sun dies")
    del fields["anyway"]
    assert "Sun cannot die yet" in host.send(action, fields).notice
    host.tap("Fuse Sun").tap("Take these").tap("Ben buys", **{"buy-oxygen": "2"})
    now = state(host)
    assert reserves(host) == [[2, 3, 2, 1, 0], [4, 3, 4, 0, 1]]
    assert (now["essence"], now["entropy"], now["turn"]) == ([13, 4], 11, 0)


def test_adjustments_are_in_the_log(host):
    adjust(play(host, SUN), "essence", 1, -3).tap("Give it the Focus", body=_sun())
    host.tap("Move the elements", **{"shift-iron": "2", "from": '"stockpile"', "to": _sun()})
    assert host.tap("Remove it", body=_sun()).follow("Who changed").texts(".log p + p")[:4] == [
        "Move 6: Adjusted by hand: Ana’s Sun was removed from play",
        "Move 5: Adjusted by hand: 2 iron · Stockpile → Ana’s Sun",
        "Move 4: Adjusted by hand: The Focus moved to Ana’s Sun",
        "Move 3: Adjusted by hand: Ben · Essence -3",
    ]


def _sun():
    return json.dumps({"id": 2, "seat": 0, "name": "Sun"})


def test_junk_in_any_field_is_refused_in_words_and_changes_nothing(host):
    def spoil(button, *names):
        version, (action, fields) = host.version, host.form_of(button)
        for name in names:
            for junk in ("²", "[{}]"):
                page = host.client.post(action, data=fields | {name: junk}, base_url=host.site)
                assert (page.status_code in (400, 422), "notice" in page.text) == (True, True), name
        assert host.reload().version == version
        return host

    play(host, SUN)
    spoil("passes", "move", "position")
    spoil("Play it for", "do", "kind")
    spoil("Adjust", "amount")
    spoil("Move the elements", "from", "shift-iron")
    spoil("Take back", "was")
    all_pass(host)
    spoil("Settle", "seat", "planet-1")
    spoil("Settle all", "proposal-0").tap("Settle all").tap("All have drawn")
    spoil("Fuse Sun", "star").tap("Fuse Sun")
    spoil("Take these", "star-2")
