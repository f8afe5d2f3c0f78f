"""Sheets that are not laid out like ours."""

from datetime import date

import pytest

from tests.support.reading import read, results, warnings, why_not

THREE = ["Kim 9* Max 4", "Kim 2 Max 8*", "Kim 5 Max 6*"]
MARCH, APRIL = "2026-03-14", "2026-04-18"

SAME_THREE = {
    "a column each": f"Date,Kim,Max,Zoé\n{MARCH},9,4,\n{MARCH},2,8,-\n{APRIL},5,6,—",
    "merged dates, a title and totals": "Our scores;;\n\nDate;Kim;Max;Total\n"
    f"{MARCH};9;4;13\n;2;8;10\n{APRIL};5;6;11\nTotal;16;18;34",
    "other columns": f"#,Date,Snack,Kim,Max,Minutes\n1,{MARCH},tea,9,4,40\n"
    f"2,{MARCH},,2,8,35\n3,{APRIL},cake,5,6,50",
    "exponents": f"Date,Kim,Max\n{MARCH},9.0E+00,4\n{MARCH},2E0,8\n{APRIL},5e0,6",
    "numbered games": f"Game,Date,Kim,Max\n1,{MARCH},9,4\n2,{MARCH},2,8\n1,{APRIL},5,6",
    "new header": f"Date,Max,Kim,Zoé\n{MARCH},,,\nDate,Kim,Max\n{MARCH},9,4\n,2,8\n{APRIL},5,6",
    "matches that restart": f"date,match,name,score\n{MARCH},1,Kim,9\n,,Max,4\n,2,Kim,2\n"
    f",,Max,8\n{APRIL},1,Kim,5\n,,Max,6",
    "no match": f"date,name,score\n{MARCH},Kim,9\n{MARCH},Max,4\n{MARCH},Kim,2\n{MARCH},Max,8\n"
    f"{APRIL},Kim,5\n{APRIL},Max,6",
}


@pytest.mark.parametrize("text", SAME_THREE.values(), ids=SAME_THREE)
def test_each_layout_gives_the_same_games(text):
    assert results(text) == THREE
    assert [str(game.day) for game in read(text)] == [MARCH, MARCH, APRIL]


@pytest.mark.parametrize("start", ["Partie;", "Snack;"])
def test_a_column_each_and_a_row_for_each_round(start):
    rows = [f"1;{MARCH};1;6;2;", ";;2;1;7;", ";;3;10;9;", ";;Total;17;18;"]
    rows += ["2;;1;;5;3", ";;2;;0;6", ";;3;;4;11"]
    rows = rows if start == "Partie;" else [row.lstrip("12") for row in rows]
    games = results(f"{start}Date;Manche;Kim;Max;Zoé", *rows)
    assert games == ["Kim 17 Max 18*", "Max 9 Zoé 20*"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Date,Kim,Max\n{MARCH},9,4\n{MARCH},1O,4\n{MARCH},2,4", "“1O” is not a number"),
        (f"Date,Round,Kim,Max\n{MARCH},1,3,4\n,,3,4", "Row 3, column “Round”"),
        (f"Date,Kim tricks,Kim trees\n{MARCH},3,3", "No column was recognised as “player”"),
        (
            f"Date,Name 1,Score 1,Name 2,Score 2\n{MARCH},Kim,9,Max,4",
            "No column was recognised as “player”",
        ),
    ],
)
def test_a_doubtful_column_is_never_guessed(text, words):
    assert words in why_not(text)


def test_a_column_that_is_left_out_is_named():
    said = warnings(SAME_THREE["other columns"])
    assert said == [
        f"The column “{it}” does not seem to be a player, so it is left out."
        for it in ("Snack", "Minutes")
    ]


def test_a_file_without_dates_asks_for_one():
    text = "Kim,Max\n9,4\n2,8\n5,6"
    assert why_not(text) == "The game in row 2 has no date."
    assert results(text, day=date(2026, 3, 14)) == THREE


def test_one_game_stays_one_whatever_its_times():
    rows = [f"{MARCH} 23:58,Kim,9", "2026-03-15 00:01,Max,4"]
    assert results("date,player,points", *rows) == THREE[:1]
    assert results("date,player,points", ",Kim,9", f"{MARCH},Max,4") == THREE[:1]


def test_a_split_that_could_fall_elsewhere_is_told():
    rows = (f"{MARCH},{name},1" for name in ("Kim", "Max", "Zoé", "Kim", "Max"))
    [warning] = warnings("date,player,points", *rows)
    assert warning.startswith("Zoé, in row 4, could belong to the game above")


@pytest.mark.parametrize("heading", ["rank", "Place", "順位"])
def test_ranks_break_ties_only_if_they_agree_with_the_points(heading):
    tie = [f"match,date,player,points,{heading}", f"1,{MARCH},Kim,7,2nd", f"1,{MARCH},Max,7,1st"]
    assert results(*tie) == ["Kim 7 Max 7*"]
    assert read(*tie)[0].place == ""
    turns = [*tie, f"2,{MARCH},Kim,3,1", f"2,{MARCH},Max,9,2"]
    assert results(*turns)[0] == "Kim 7* Max 7*"
    assert "ranks do not agree with the points in row 5" in warnings(*turns)[0]


def labelled(*labels):
    names = ["Kim", "Max", "Zoé", "Dev"]
    rows = (f"{label},{MARCH},{name},1" for label, name in zip(labels, names, strict=False))
    return "match,date,player,points", *rows


@pytest.mark.parametrize(
    ("labels", "row", "meant"),
    [(["Club A", "Club A", "Culb A"], 4, "Club A"), (["12", "21", "12"], 3, "12")],
)
def test_a_stray_label_is_refused_with_what_was_meant(labels, row, meant):
    said = why_not(*labelled(*labels))
    assert said.startswith(f"Row {row}: ")
    assert "Only one player has the match label" in said
    assert said.endswith(f"Did you mean “{meant}”?")


@pytest.mark.parametrize("labels", [["Club A", "Club A", "Club B"], ["11", "11", "12"]])
def test_a_real_solo_result_is_kept(labels):
    assert results(*labelled(*labels)) == ["Kim 1* Max 1*", "Zoé 1*"]


def test_a_rare_name_beside_a_like_one_gets_a_warning():
    rows = [f"{n},{MARCH},{name},1" for n in (1, 2) for name in ("Kim", "Chloé")]
    [warning] = warnings("match,date,player,points", *rows, "3,,Kim,1", "3,,Cholé,1")
    assert warning == (
        "“Cholé”, in row 7, and “Chloé” are imported as two different players. "
        "If they are one person, correct the spelling."
    )
