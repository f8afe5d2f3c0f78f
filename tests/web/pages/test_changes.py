"""Changing a table from its menu, and what that does to phones, the log and the statistics."""

import pytest

from companion.referee import deal, play_round, to_record
from tests.support.phones import Phone, chips
from tests.support.sheets import counts, plays
from tests.support.worked_games import CLASSIC, NAMES
from tests.web.games.eden.tables import QUICK_GAME, SHORT_FORM, die_form, roll, send_moves
from tests.web.games.eons.forms import SUN, all_pass, begin, play, state


def change(phone, **fields):
    fields = {name.replace("_", "-"): value for name, value in fields.items()}
    return phone.follow("Change the table").tap("Save the changes", **fields)


def logged(phone):
    return phone.open(f"{phone.table}/log").texts(".log li p:not(.spread)")


def leaders(phone):
    """The wins of each."""
    rows = phone.open("/").follow("Leaderboard").page.css("#leaders tbody tr")
    return {row.css_first("bdi").text(): row.css_first(".sorted").text() for row in rows}


@pytest.mark.parametrize("game", ["eternity", "eden", "eons"])
def test_the_form_shows_the_table_so_saving_it_untouched_changes_nothing(app, game):
    fields = {"mode": "race", "target": "9", "stake": "3", "entry": "any", "entropy": "7"}
    assert change(Phone(app).start(NAMES[:3], game, **fields)).version == 0


def test_scores_stay_with_the_seat_and_move_with_its_row(host, ben):
    change(host.play(CLASSIC[:1]), names_3="Emi", turns_3="0")
    assert (ben.reload().texts("th.who"), ben.totals) == (
        ["Emi", "Ana", "Ben", "Chloé"],
        [2, 6, 2, 0],
    )
    assert host.tap("Undo my change to the table").texts("th.who") == NAMES
    assert logged(host)[2:4] == [
        "Players: Ana, Ben, Chloé, and Dev → Ana, Ben, Chloé, and Emi",
        "Playing order: Ana, Ben, Chloé, and Dev → Emi, Ana, Ben, and Chloé",
    ]


def test_a_phone_keeps_its_seat_through_a_typo_and_loses_it_to_a_stand_in(host, ben):
    change(host, names_1="Benoît")
    assert (ben.reload().own, ben.notice) == ("Benoît", "")
    assert "Ben" not in host.open("/new").texts(".regulars button")
    host.open(ben.path).play(CLASSIC).tap("Rematch")
    change(host, names_1="Sam")
    assert "no seat in this game" in ben.open(host.path).notice


def test_the_log_keeps_the_names_of_players_who_were_removed(app, host):
    Phone(app).join(host, "Dev")
    host.reload().save({3: (1, 1)}).tap("Erase")
    assert change(host, names_0="").texts("th.who") == NAMES[1:]
    lines = logged(host)
    assert lines[-2:] == ["Dev, round 1: 1 trick, 1 tree", "Dev joined"]
    assert host.open(f"{host.table}/log?before=3").texts(".log li p:not(.spread)") == lines[-2:]


def test_two_people_who_change_it_at_once_do_not_undo_each_other(host, ben):
    ben.reload().follow("Change the table")
    change(host, names_0="Anna")
    assert ben.tap("Save the changes", mode="race").status == 409
    assert ben.tap("Save the changes", mode="race").texts("th.who")[0] == "Anna"


@pytest.mark.parametrize(
    ("changed", "lands"),
    [
        ({"turns_1": "0"}, True),
        ({"names_3": "Emi"}, True),
        ({"mode": "race"}, True),
        ({"names_1": "Sam"}, False),
        ({"names_0": "Ben", "names_1": "Ana"}, False),
        ({"names_0": ""}, False),
        ({"names_0": "", "names_4": "Emi"}, False),
    ],
)
def test_an_entry_from_before_a_change_lands_on_the_same_person_or_not_at_all(
    host, ben, changed, lands
):
    waiting = ben.form_of("Save round", **chips({1: (3, 2)}))
    change(host, **changed)
    assert ben.send(*waiting).status == (200 if lands else 409)
    assert lands or "players changed" in ben.notice
    assert ("Ben, round 1: 3 tricks, 2 trees" in logged(ben)) == lands


def test_a_roll_from_before_a_change_of_order_is_not_given_to_somebody_else(app):
    host = Phone(app).start(NAMES[:3], "eden")
    waiting = die_form(host, 6)[1] | {"lineup": host.page.css_first("main").attrs["data-lineup"]}
    change(host, turns_2="0")
    assert host.send(f"{host.table}/eden/moves", waiting).status == 409
    assert state(roll(host, 6, 1, 1, 1))["turn"] == 0


def by_card(host, cards):
    record = to_record(play_round(deal(4, 1), 1))
    for card in record["start"]:
        host.tap(card.split("-")[0].title(), ".suits")
    host.tap("Ana", "#lead-1", do="lead_cards")
    for laid in record["plays"][:cards]:
        host.tap("1", "#deck", card=laid["card"], **({"pledge": "y"} if laid["pledge"] else {}))
    return host


def test_cards_follow_the_new_order_and_an_order_against_them_names_the_move(host):
    assert change(by_card(host, 2), turns_3="2").status == 200
    assert "Dev" in host.texts("#following")[0]
    assert change(host, turns_1="9").status == 422
    assert "the rules (Round 1, “Ben p" in host.notice


def test_tiles_change_at_the_board_and_trump_follows(host):
    host.tap("Sea", ".suits").tap("Sky", ".suits").tap("Sea", "#tiles", tiles="sky earth sea")
    assert host.texts(".reigning:not([hidden]) b") == ["Sky"]
    assert host.tap("Undo my change to the rules").texts(".reigning:not([hidden]) b") == ["Sea"]


def test_tiles_that_would_make_a_recorded_card_a_revoke_are_refused(app):
    host = Phone(app).start(NAMES[:3]).tap("Sea", ".suits").tap("Sky", ".suits")
    host.tap("Ana", "#lead-1", do="lead_cards")
    for card in ("earth-9", "earth-2", "sea-3", "sea-9", "sea-1", "sea-2", "sky-4"):
        assert host.tap("1", "#deck", card=card).status == 200
    assert host.tap("Sea", "#tiles", tiles="sky sea earth").status == 422


def test_a_replay_goes_round_in_the_playing_order(host):
    table = change(host, turns_1="9").tap("Ana", "#lead-1").tap("Stop following").table
    host.play([[(4, 0), (3, 0), (2, 0), (1, 0)]])
    steps = (host.open(f"{table}/rounds/1/replay?step={step}") for step in range(1, 5))
    players = [step.texts("#just-played")[0].split()[0] for step in steps]
    assert players == ["Ana", "Chloé", "Dev", "Ben"]


def test_eons_goes_round_in_the_playing_order_and_ends_on_its_last_account(app):
    host = change(Phone(app).start(NAMES[:3], "eons", entropy="12"), turns_1="9")
    assert state(host.tap("Begin the first turn", seat="2"))["order"] == [2, 1, 0]
    assert "End now" not in host.text
    totals = state(all_pass(play(host, SUN)).tap("Settle all"))["totals"]
    drawn = host.form_of("All have drawn")
    assert (state(host.end_now())["totals"], state(host)["winners"]) == (totals, [2])
    assert host.send(*drawn).status == 422
    assert host.tap("Reopen the game").send(*drawn).status == 200


def test_a_change_against_a_move_of_eons_names_it(app):
    host = play(begin(Phone(app), NAMES[:3]), SUN).tap("Ben passes")
    assert change(host, turns_1="9").status == 422
    assert "Ben passed" in host.notice


def test_eden_can_be_ended_once_a_token_is_home(app):
    host = Phone(app).start(NAMES[:2], "eden", **SHORT_FORM)
    assert "End now" not in host.text
    send_moves(host, QUICK_GAME[:-2])
    assert "The game was ended early, and these scores count." in host.end_now().text
    assert not state(host.tap("Reopen and play on"))["finished"]


@pytest.mark.postgres
def test_a_game_cut_short_counts_for_wins_but_not_for_averages_or_records(host):
    host.play(CLASSIC[:1]).end_now()
    assert leaders(host) == {"Ana": "1", "Ben": "0", "Chloé": "0", "Dev": "0"}
    assert host.texts(".record") == []
    assert (host.follow("Ana").texts("#scores"), len(host.texts("#rating"))) == ([], 1)


@pytest.mark.postgres
def test_statistics_follow_a_change_to_a_finished_game_and_never_rank_a_guest(host):
    table = host.play(CLASSIC).table
    assert leaders(host)["Ben"] == "1"
    assert leaders(change(host.open(table), names_1="Sam"))["Sam"] == "1"
    assert leaders(change(host.open(table), guest_1="y")) == {"Ana": "0", "Chloé": "0", "Dev": "0"}
    assert [record for record in host.texts(".record") if "Sam" in record] == []
    assert host.open("/new").texts(".regulars button") == ["Ana", "Chloé", "Dev"]


def test_a_bare_result_can_have_another_person_in_a_seat(host, group_id):
    counts(plays("a"), group=group_id)
    change(host.open("/").follow("result only"), names_0="Chloé")
    assert leaders(host) == {"Chloé": "1", "Ben": "0"}


def test_an_old_name_finds_its_player_unless_they_are_at_the_table_too(host, group_id):
    host.open(f"/groups/{group_id}").follow("Ben").tap("Rename", name="Benoît")
    assert host.start(["Ana", "ben"]).texts("th.who") == ["Ana", "Benoît"]
    assert host.start(["Ben", "Benoît"]).texts("th.who") == ["Ben", "Benoît"]
