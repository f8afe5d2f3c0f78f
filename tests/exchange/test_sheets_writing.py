"""Whatever is written reads back the same, and a spreadsheet keeps its text as text."""

import codecs
from csv import DictReader
from dataclasses import replace
from datetime import UTC, date, datetime
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.exchange import sheets
from companion.exchange.contents import Remarks
from companion.exchange.past_game import PastGame, Person
from companion.store.names import clean_note
from tests.support.reading import read
from tests.support.worked_games import CLASSIC, FIRST_TO_20, NAMES

IMPOSSIBLE = [(10, 1), (0, 0), (0, 0), (0, 0)]
EXCUSE = [{"tricks": tricks, "trees": trees} for tricks, trees in IMPOSSIBLE]


def played(rounds, cells=None, **fields):
    typed = {
        f"round/{number}/seat/{seat}": {"tricks": tally[0], "trees": tally[1]}
        for number, tallies in enumerate(rounds, 1)
        for seat, tally in enumerate(tallies)
        if tally
    }
    seats, moment = (
        tuple(map(Person, NAMES[: len(rounds[0])])),
        datetime(2026, 3, 4, 21, tzinfo=UTC),
    )
    game = PastGame("eternity", seats, {}, typed | (cells or {}), date(2026, 3, 4), moment)
    return replace(game, **fields)


def result(names, totals, winners):
    cells = {"result": {"totals": totals, "winners": winners}}
    return replace(played(CLASSIC), seats=tuple(map(Person, names)), cells=cells, result_only=True)


def written(*games):
    return b"".join(sheets.write(games))


def rows(game):
    return list(DictReader(StringIO(written(game).decode("utf-8-sig"), newline="")))


def back(game):
    remarks = Remarks()
    (game,) = read(written(game), remarks=remarks, encoding="utf-8")
    assert remarks == Remarks()
    return game


def essence(game):
    return game.names, game.standings, game.scored_rounds, game.abandoned, game.place, game.note


def test_the_file_starts_as_scripts_and_excel_expect():
    data = written(played(CLASSIC), played(CLASSIC))
    assert data.startswith(
        codecs.BOM_UTF8 + b"match,date,round,player,tricks,trees,game,target,points,"
    )
    lines = data.split(b"\r\n")
    assert lines[1].startswith(b"1,2026-03-04,1,Ana,4,4,eternity,,6,")
    assert lines[13].startswith(b"2,2026-03-04,1,Ana,")


GAMES = {
    "classic": played(CLASSIC, place="Chez Zoé, Paris", note='- "a" tie\n=close; +1'),
    "race": played(FIRST_TO_20, options={"target": 20}),
    "rounds that do not count": played(FIRST_TO_20, options={"target": 13}),
    "not begun": played([[None] * 3]),
    "abandoned": played([CLASSIC[0], [(1, 1), None, None, None]], abandoned=True),
    "a gap": played([[None] * 4, CLASSIC[1]]),
    "a clash": played([[(1, 1)] * 4, *CLASSIC[1:]]),
    "a clash with the last trick": played(CLASSIC, {"round/1/last_trick": 3}),
    "impossible": played([IMPOSSIBLE]),
    "anyway": played([IMPOSSIBLE, *CLASSIC[1:]], {"round/1/anyway": EXCUSE}),
    "paper": played([[(4, 4), None, None, None], *CLASSIC[1:]], {"round/1/points": [1, 2, 3, 4]}),
    "result": result(["Ana", "Person", "Person"], [1.234, -1e-7, None], [1, 2]),
    "result with no winner": result(["Total", "Player"], [5, 3], []),
}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_comes_back(game):
    assert essence(back(game)) == essence(game)
    assert back(game).moment == game.moment.replace(tzinfo=None)


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+Al", "-Al", "@Al", "\uff1d1", "'=1", "007", "1/2", "1e5", "May 5", "TRUE", "''7"],
)
def test_what_a_spreadsheet_would_change_gets_an_apostrophe(name):
    game = replace(result([name], [1], [0]), place=name, note=name)
    assert {rows(game)[0][column] for column in ("player", "place", "note")} == {f"'{name}"}
    assert essence(back(game)) == essence(game)


@pytest.mark.parametrize("name", ["Åsa", "李", 'A&B, "Jo"', "<b>Al", "'t Hart", "May", "R2-D2"])
def test_other_names_are_left_alone(name):
    game = result([name], [1], [0])
    assert [rows(game)[0]["player"]] == back(game).names == [name]


@given(st.text("'\"=-;,\n 1a\uff20", max_size=8) | st.text(max_size=20))
def test_any_note_comes_back(typed):
    note = clean_note(typed)
    assert back(played(CLASSIC, note=note)).note == note
