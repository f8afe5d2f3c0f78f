"""BG Stats files in both directions, and the link that sends one play."""

import json
from dataclasses import replace
from datetime import date, datetime
from urllib.parse import unquote
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.exchange import bgstats
from companion.exchange.contents import Remarks
from companion.exchange.past_game import PastGame, Person
from companion.games.refusal import Refusal
from companion.messages.refusals import WORDINGS

GUESTS = (Person("Ana B", "a"), Person("ゆうき", "y"))
TIE = PastGame(
    "eternity",
    GUESTS,
    {},
    {"round/1/points": [5, 1], "round/2/points": [4, 1], "round/3/points": [0, 7]},
    date(2026, 3, 14),
    datetime(2026, 3, 14, 0, 30, tzinfo=ZoneInfo("Europe/Paris")),
    place="Home",
    note="Close",
    uuid="p",
)


def file(score="17", name="Ana", game=None, **play):
    seats = [{"playerRefId": 1, "score": score}, {"playerRefId": 2, "score": "3", "winner": True}]
    usual = {"uuid": "p", "gameRefId": 7, "playDate": "2026-05-01 20:15:00", "locationRefId": 1}
    return {
        "games": [{"id": 7, **(game or {"name": "Renamed", "bggId": 206471})}],
        "players": [{"id": 1, "uuid": "a", "name": name}, {"id": 2, "name": "Ben"}],
        "locations": [{"id": 1, "name": "Home"}],
        "plays": [usual | {"playerScores": seats, "comments": "Fun"} | play],
    }


def read(root):
    remarks = Remarks()
    return list(bgstats.read(root, remarks)), remarks


def exported(*games):
    return json.loads(b"".join(bgstats.write(games)))


def sent(game):
    address, data = bgstats.send_link(game).split("?data=")
    assert address == "https://app.bgstatsapp.com/createPlay.html"
    return json.loads(unquote(data))


def test_a_play_is_a_result_whose_winner_is_trusted():
    (game,), remarks = read(file())
    assert (game.seats, game.uuid) == ((Person("Ana", "a"), Person("Ben")), "p")
    assert (game.standings.totals, game.standings.winners) == ((17, 3), (1,))
    assert (game.moment.isoformat(), game.place, game.note) == (
        "2026-05-01T20:15:00",
        "Home",
        "Fun",
    )
    assert (game.result_only, remarks) == (True, Remarks())


@pytest.mark.parametrize(
    ("game", "ours"),
    [
        ({"name": " ETERNITY", "bggId": 0}, True),
        ({"name": "エタニティ"}, True),
        ({"name": "Eternity", "bggId": 1234}, False),
        ({"name": "Chess"}, False),
    ],
)
def test_a_game_is_known_by_its_number_or_else_its_name(game, ours):
    games, remarks = read(file(game=game))
    assert (len(games), remarks.other_games) == (ours, not ours)


SCORES = {"6+6+2-0": 14, "3,5": 3.5, "-4": -4, "0.1 + 0.2": 0.3, "5+-2": 3, "": None, None: None}


@pytest.mark.parametrize(("score", "total"), [*SCORES.items(), (7, 7), (1e-7, 1e-7)])
def test_scores(score, total):
    (game,), remarks = read(file(score))
    assert (game.standings.totals[0], remarks.warnings) == (total, [])


@pytest.mark.parametrize("score", ["9**9**9", "exit()", "1 2", "9" * 20, float("nan"), True, [1]])
def test_an_unreadable_score_is_blank_with_a_warning(score):
    (game,), remarks = read(file(score))
    assert game.standings.totals == (None, 3)
    assert [warning.cause.code for warning in remarks.warnings] == ["score_unreadable"]


def test_long_texts_are_shortened_with_a_warning():
    (game,), remarks = read(file(name="A\n" * 5000, comments="x" * 5000))
    assert (len(game.names[0]), len(game.note), len(remarks.warnings)) == (40, 4000, 2)


def test_seat_order_counts_where_it_is_given():
    seats = [{"playerRefId": 1, "seatOrder": 2}, {"playerRefId": 2, "seatOrder": 1}]
    assert read(file(playerScores=seats))[0][0].names == ["Ben", "Ana"]


@pytest.mark.parametrize(
    ("play", "code"),
    [
        ({"playDate": "soon"}, "unreadable_date"),
        ({"playDate": "0001-01-01 00:00:00"}, "year_range"),
        ({"gameRefId": 8}, "unknown_reference"),
        ({"playerScores": [{"playerRefId": 9}]}, "unknown_reference"),
        ({"playerScores": [{"playerRefId": 1}] * 101}, "too_many_seats"),
    ],
)
def test_an_error_names_the_play_and_the_cause(play, code):
    with pytest.raises(Refusal) as caught:
        read(file(**play))
    assert (caught.value.details, caught.value.cause.code) == ({"play": 1}, code)


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


ODD = [None, True, -1, 1e400, 10**400, "", "\ud800\0", [], [[]], [None], {}, {"id": {}}]


@pytest.mark.parametrize("odd", ODD, ids=range(len(ODD)))
def test_anything_anywhere_is_read_or_refused_in_words(odd):
    for position in range(len(list(slots(file())))):
        parent, key = list(slots(root := file()))[position]
        parent[key] = odd
        try:
            games, codes = read(root)[0], set()
        except Refusal as refusal:
            games, codes = [], {refusal.code, getattr(refusal, "cause", refusal).code}
        assert codes <= set(WORDINGS)
        assert len(exported(*games)["plays"]) == len(games)


def test_an_export_keeps_the_tie_break_and_leaves_out_unfinished_games():
    root = exported(TIE, replace(TIE, cells={}), replace(TIE, cells={}, abandoned=True))
    (game,), _ = read(root)
    assert (game.standings, game.seats) == (TIE.standings, GUESTS)
    assert (game.moment, game.uuid) == (TIE.moment.replace(tzinfo=None), "p")
    assert (game.place, game.note, root["plays"][0]["manualWinner"]) == ("Home", "Close", True)
    assert root == exported(TIE)


@given(st.lists(st.none() | st.floats(-1e9, 1e9), min_size=3, max_size=3))
def test_a_guest_in_several_seats_is_anonymous_and_any_score_comes_back(totals):
    cells = {"result": {"totals": totals, "winners": []}}
    root = exported(replace(TIE, seats=(GUESTS[1], *GUESTS), cells=cells, result_only=True))
    assert [player["isAnonymous"] for player in root["players"]] == [True, False]
    assert root["userInfo"] == {"meRefId": 2}
    assert list(read(root)[0][0].standings.totals) == totals


def test_the_link_sends_the_play_in_utc_with_its_rounds():
    play = sent(TIE)
    assert "Ana%20B" in bgstats.send_link(TIE)
    assert (play["playDate"], play["game"]["bggId"]) == ("2026-03-13 23:30:00", 206471)
    assert play["comments"] == "Ana B: 5 + 4 + 0 = 9\nゆうき: 1 + 1 + 7 = 9\nClose"
    assert [(p["sourcePlayerId"], p["score"], p["rank"], p["winner"]) for p in play["players"]] == [
        ("a", 9, 2, False),
        ("y", 9, 1, True),
    ]


def test_the_link_of_the_longest_game_is_short_enough():
    game = replace(
        TIE,
        seats=tuple(Person(f"{'樹' * 39}{seat}", "u" * 36) for seat in range(5)),
        options={"target": 999},
        cells={f"round/{number}/points": [1, 0, 0, 0, 0] for number in range(1, 1000)},
        note="樹" * 4000,
        place="樹" * 100,
    )
    assert len(bgstats.send_link(game)) < 8000
    assert "1 + … = 999" in sent(game)["comments"]
