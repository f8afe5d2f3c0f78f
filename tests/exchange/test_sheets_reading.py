"""Spreadsheets as people save them read like the clean file, or say what is wrong and where."""

from dataclasses import replace
from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.exchange.contents import Remarks
from companion.games import GAMES
from companion.games.refusal import Refusal
from tests.support.reading import in_words, read, why_not
from tests.support.worked_games import CLASSIC, FIRST_TO_20, NAMES

HEADER = "match,date,round,player,tricks,trees"


def rows_of(rounds, match=1, tail=""):
    return [
        f"{match},2026-03-14,{number},{name},{tricks},{trees}{tail}"
        for number, tallies in enumerate(rounds, 1)
        for name, (tricks, trees) in zip(NAMES, tallies, strict=False)
    ]


ROWS = rows_of(CLASSIC)
CLEAN = "\n".join([HEADER, *ROWS])


def dated(*dates):
    return "match,date,player,points", *(f'{n},"{day}",Ana,1' for n, day in enumerate(dates))


def test_the_clean_file():
    (game,) = read(CLEAN)
    assert (game.game, game.day, game.moment) == ("eternity", date(2026, 3, 14), None)
    assert game.names == NAMES
    assert (game.standings.totals, game.standings.winners) == ((17, 18, 7, 10), (1,))


SAVED = {
    **{f"separator {s!r}": CLEAN.replace(",", s) for s in (";", "\t", "|", " , ")},
    **{f"line end {end!r}": CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n,,,\n\n")},
    "declared separator": "sep=:\n" + CLEAN.replace(",", ":"),
    "titles": '"Eternity" nights; 2026\nDate,printed today\n\n' + CLEAN,
    "French": "\n".join(["PARTIE,Date ,Manche,Joueur,Plis (0-10),Arbres", *ROWS]),
    "Japanese": "\n".join(["試合,日付,ラウンド,プレイヤー,トリック,樹木", *ROWS]),
    "game for match": CLEAN.replace("match", "Game"),
    "no match": "\n".join(row.split(",", 1)[1] for row in [HEADER, *ROWS]),
    "columns reversed": "\n".join(",".join(row.split(",")[::-1]) for row in [HEADER, *ROWS]),
    "rows by player": "\n".join([HEADER, *sorted(ROWS, key=lambda row: row.split(",")[3])]),
    "rounds reversed": "\n".join([HEADER, *ROWS[8:], *ROWS[4:8], *ROWS[:4]]),
    "extra columns": "\n".join([f"{HEADER},snack,total", *rows_of(CLASSIC, tail=",tea,99")]),
    "header again": "\n".join([HEADER, *ROWS[:4], HEADER.upper(), *ROWS[4:]]),
    "totals": f"{CLEAN}\n1,2026-03-14,Total,Ana,9,8\nTotal,,,,30,28",
    "merged cells": CLEAN.replace("1,2026-03-14,1,Ben", ",,,Ben"),
    "decimals": CLEAN.replace("Ana,4,4", 'Ana,4.0,"4,0"'),
    "full-width digits": CLEAN.replace("4", "\uff14").replace("1", "\uff11"),
    "named rounds": CLEAN.replace(",2,Ana", ",Manche 2,Ana").replace(",3,Ana", ",第3回,Ana"),
    "loose names": CLEAN.replace("2,Ana", "2, ANA").replace("3,Chloé", "3,Chloe\u0301"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_other_ways_to_save_it(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-03-14", "2026/3/14", "20260314", "14/03/2026", "3/14/26", "14.3.26", "46095"),
        *("2026年3月14日", "2026年3月14日(土)", "2026年3月14日土曜日", "令和8年3月14日"),
        *("14 mars 2026", "samedi 14 mars 2026", "Mar 14, 2026", "Sat, March 14th 2026"),
        *("14-Mar-26", "14MAR2026", "2026-03-14 00:00:00"),
    ],
)
def test_spellings_of_a_date(typed):
    (game,) = read(*dated(typed))
    assert (game.day, game.moment) == (date(2026, 3, 14), None)


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-03-14T21:00:00.000Z", "2026-03-14 21:00+01:00", "3/14/2026 9:00 PM", "46095,875"),
        *("14 mars 2026 à 21h", "14/03/2026 21h00", "2026年3月14日 21時00分", "14 Mar 2026 9pm"),
    ],
)
def test_a_time_is_the_clock_on_the_wall(typed):
    (game,) = read(*dated(typed))
    assert (game.day, game.moment.timetz()) == (date(2026, 3, 14), time(21))


def test_day_and_month_are_settled_for_the_whole_file():
    def first(*dates, **options):
        return read(*dated(*dates), **options)[0].day.isoformat()

    assert first("02/04/2026", "21/03/2026") == first("02/04/2026", day_first=True) == "2026-04-02"
    assert first("02/04/2026", "3/21/2026") == first("02/04/2026", day_first=False) == "2026-02-04"
    assert first("03/03/2026") == "2026-03-03"
    assert first("mar. 14 avr. 2026") == "2026-04-14"
    assert "Row 3: the date “02/04/2026” is ambiguous" in why_not(*dated("2026-1-1", "02/04/2026"))
    assert "other way round from “21/3/26” in row 2" in why_not(*dated("21/3/26", "3/21/26"))


def test_a_japanese_sheet_has_short_years_first():
    assert read("日付,名前,得点", "26/3/14,李,1")[0].day == date(2026, 3, 14)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("1,Dev,0,0", "1,Dev,1,0", "Row 2 and the rest of its round: The tricks add up to 11"),
        ("1,Dev,0,0", "1,Dev,0,21", "Row 5: Dev’s trees must be from 0 to 20."),
        ("1,Dev,0,0", "1,Dev,0,20", "Row 2 and the rest of its round: These trees need"),
        ("1,Dev,0,0", "1,Dev,0,", "Row 5: Dev has no complete score"),
        ("1,Dev,0,0", "1,Dev,none,0", "Row 5, column “tricks”: “none” is not a number."),
        ("1,Dev,0,0", "1,Dev,0.5,0", "“0.5” is not a whole number."),
        ("1,Dev,0,0", "1,,0,0", "Row 5, column “player”: This cell must be filled in."),
        ("1,Dev,0,0", "1,ana,0,0", "Row 5: ana already has round 1 in row 2."),
        ("1,Dev,0,0", '1,"Dev,0,0', "Row 5: A cell is missing its closing quotation mark"),
        ("1,Dev,0,0", "1,Dev,0,0,5", "Row 5: This row has more cells"),
        ("2,Dev", "2,Deb", "Row 9: “Deb” is missing from other rounds of this match."),
        ("14,2,", "14,0,", "Row 6 and the rest of its round: There is no round 0."),
        ("14,2,", "14,4,", "Round 2 is missing before round 3."),
        ("14,3,", "15,3,", "Row 10, column “date”: “2026-03-15” differs from “2026-03-14”"),
        ("2026-03-14", "2026-02-30", "Row 2: “2026-02-30” is not a date."),
        ("2026-03-14", "1066-10-14", "must be in the years 1900 to 2200"),
        ("1,2026-03-14,1,Ana", ",2026-03-14,1,Ana", "Row 2, column “match”"),
        ("2,Dev", "2,Kim", "Row 2, in the match of Ana, Ben, Chloé, Dev, Kim: Kim has no complete"),
        ("date", "when", "The game in row 2 has no date."),
        ("player", "who", "Row 1: No column was recognised as “player”."),
        ("match", "Player", "Row 1: Two columns have the heading"),
    ],
)
def test_an_error_names_the_row_and_the_cause(old, new, words):
    assert words in why_not(CLEAN.replace(old, new))


def test_a_race_needs_its_target_and_ends_there():
    header, rows = f"{HEADER},target", rows_of(FIRST_TO_20, tail=",20")
    assert read(header, *rows)[0].standings.totals == (20, 13, 6)
    assert "“target” column" in why_not(HEADER, *rows_of(FIRST_TO_20))
    assert "ended with round 2" in why_not(header, *rows_of(FIRST_TO_20, tail=",13"))


def test_a_game_that_stops_short_is_abandoned_unless_it_is_open():
    remarks = Remarks()
    assert read(HEADER, *ROWS[:8], remarks=remarks)[0].abandoned
    (game,) = read(f"{HEADER},status", *rows_of(CLASSIC[:2], tail=",Open"), remarks=remarks)
    assert not game.abandoned
    (warning,) = remarks.warnings
    assert "row 2 was not played to its end" in in_words(warning)


def test_results_without_rounds():
    rows = ["2026-03-14;Ana;3,5", "2026-03-14;Guest;-4", "2026-03-14;Ben;"]
    (game,) = read("date;player;score", *rows)
    assert (game.result_only, game.names) == (True, ["Ana", "Guest", "Ben"])
    assert (game.standings.totals, game.standings.winners) == ((3.5, -4, None), (0,))
    for said, winners in (("no", ()), ("x", (2,)), ("guest", (1,))):
        twice = [f"1;{row}" for row in (*rows[:2], f"2026-03-14;Guest;;{said}")]
        (game,) = read("match;date;player;score;winner", *twice)
        assert game.standings.winners == winners
    assert "thousands" in why_not("date;player;score", "2026-03-14;Ana;1,234")


def test_games_by_key_or_title(monkeypatch):
    monkeypatch.setitem(GAMES, "maze", replace(GAMES["eternity"], title="Dédale", paper=None))
    remarks, header = Remarks(), "match,date,game,player,points,round"
    titles = ["ETERNITY", "dedale", "Maze", "Chess", "エタニティ"]
    rows = [f"{n},2026-03-14,{title},{name},1" for n, title in enumerate(titles) for name in "AB"]
    games = read(header, *rows, remarks=remarks)
    assert [game.game for game in games] == ["eternity", "maze", "maze", "eternity"]
    assert remarks.other_games == 1
    assert "For Dédale, use one row" in why_not(header, "1,2026-03-14,maze,Ana,1,1")


SCRAPS = ['"', ",", "\n", "-1", "9" * 5000, "1e999", "²", "٣", "total", "date", "12:61", "0", ""]


@given(st.dictionaries(st.integers(0, 12 * 11), st.sampled_from(SCRAPS) | st.text(), max_size=3))
def test_a_damaged_file_is_read_or_refused_in_words(damage):
    rows = [f"{HEADER},points,target,winner,time,note", *rows_of(CLASSIC, tail=",,,,,")]
    text = "\n".join(
        ",".join(damage.get(11 * y + x, cell) for x, cell in enumerate(row.split(",")))
        for y, row in enumerate(rows)
    )
    try:
        outcome = [game.standings for game in read(text)]
    except Refusal as refusal:
        outcome = in_words(refusal)
    assert outcome
