"""Sheets that are easy to misread, the doubts about them, and the options that correct them."""

from datetime import date

import pytest

from companion.exchange.reading import Corrections, Rows
from tests.support.commands import run
from tests.support.reading import doubts, results, why_not
from tests.support.sheets import imported, refused

D1, D2, D3 = "2026-05-02", "2026-05-09", "2026-05-16"
DAY = {"day": date(2026, 5, 2)}
TWO = ["Kim 19* Max 8", "Kim 7 Max 20*"]
THREE = f"Date,Kim,Max\n{D1},19,8\n{D2},7,20\n{D3},12,11\n"

READ_RIGHTLY = {
    "a duration": (f"Date,Kim,Max,Length [mins]\n{D1},19,8,50\n{D2},7,20,41", TWO),
    "a guest": (
        f"Date,Kim,Guest\n{D1},19,8\n{D2},7,20",
        [each.replace("Max", "Guest") for each in TWO],
    ),
    "sums": (THREE + ",38,39", [*TWO, "Kim 12* Max 11"]),
    "averages": (THREE + ",12.67,13", [*TWO, "Kim 12* Max 11"]),
    "two times": (
        f"date,time,name,score\n{D1},19:30,Kim,19\n,19:30,Max,8\n,21:00,Lou,3\n,21:00,Zoé,5",
        [TWO[0], "Lou 3 Zoé 5*"],
    ),
    "times of typing": (
        f"date,time,name,score\n{D1},19:30,Kim,19\n,19:30,Max,8\n,19:31,Lou,3\n,19:31,Zoé,5",
        [f"{TWO[0]} Lou 3 Zoé 5"],
    ),
    "an outcome": (
        f"match,date,name,score,Outcome\n1,{D1},Kim,9,loss\n2,{D2},Kim,4,win",
        ["Kim 9", "Kim 4*"],
    ),
    "running totals": (
        f"Round,Date,Player,Total\n1,{D1},Kim,3\n1,,Max,5\n2,,Kim,9\n2,,Max,5\n3,,Kim,19\n3,,Max,8",
        TWO[:1],
    ),
    "names with a word": (f"Date,Points Kim,Max's score,Lead\n{D1},19,8,11\n{D2},7,20,13", TWO),
    "a count and a tie": (
        f"Date,Players,Kim,Max,Lou,Winner\n{D1},3,9,9,9,Lou and Kim\nMean,3,9,9,9,",
        ["Kim 9* Max 9 Lou 9*"],
    ),
    "opponents": (
        f"Date,Round,Name,Opponent,Total\n{D1},1,Kim,Max,19\n,1,Lou,Zoé,3\n,1,Max,Kim,8\n,1,Zoé,Lou,5",
        [TWO[0], "Lou 3 Zoé 5*"],
    ),
    "opponents in every round": (
        f"Date,Round,Name,Vs,Points\n{D1},1,Kim,Max,3\n,1,Max,Kim,5\n,2,Kim,Max,6\n,2,Max,Kim,0\n"
        ",3,Kim,Max,10\n,3,Max,Kim,3",
        TWO[:1],
    ),
    "opponents who play twice": (
        f"Date,Name,Vs,Score\n{D1},Kim,Max,19\n,Max,Kim,8\n,Kim,Max,7\n,Max,Kim,20",
        TWO,
    ),
    "opponents in one cell": (
        f"Date,Name,Vs,Score\n{D1},Kim,Max & Lou,19\n,Max,Lou & Kim,8\n,Lou,Kim & Max,3",
        [f"{TWO[0]} Lou 3"],
    ),
    "opponents who are not players": (
        f"Date,Name,Vs,Score\n{D1},Kim,Reds,19\n,Max,Blues,8",
        TWO[:1],
    ),
    "extremes": (f"Date,Kim,Max,Winning score,Worst score\n{D1},19,8,19,8\n{D2},7,20,20,7", TWO),
    "outcomes that decide nothing": (
        f"Date,Name,Score,Result\n{D1},Kim,9,L\n,Max,9,W\n{D2},Kim,7,-\n,Max,20,-\n"
        f"{D3},Kim,4,Draw\n,Max,4,Draw",
        ["Kim 9 Max 9*", TWO[1], "Kim 4* Max 4*"],
    ),
    "who dealt": (f"Date,Name,Score,Deal\n{D1},Kim,19,x\n,Max,8,", TWO[:1]),
    "a second header with a newcomer": (
        f"Date,Kim,Max\n{D1},19,8\nDate,Kim,Max,Lou\n{D2},7,20,3",
        [TWO[0], f"{TWO[1]} Lou 3"],
    ),
}


@pytest.mark.parametrize(("text", "games"), READ_RIGHTLY.values(), ids=READ_RIGHTLY)
def test_each_kind_is_read_rightly(text, games):
    assert results(text) == games


@pytest.mark.parametrize(
    ("text", "code", "corrections", "games"),
    [
        ("Kim;Max\n3;5\n6;0\n10;3", "games_or_rounds", {"rows": Rows.ROUNDS}, TWO[:1]),
        ("Round,Kim,Max\n1,3,5\n2,9,5\n3,19,8", "never_falls", {"rows": Rows.RUNNING}, TWO[:1]),
        ("Kim,Max\n3,5\n9,5\n19,8", "never_falls", {"rows": Rows.RUNNING}, TWO[:1]),
        ("Kim,Max,Dauer\n19,8,45\n7,20,50", "wins_by_far", {"columns": {"dauer": "skip"}}, TWO),
        ("Kim,Max\n19,8\n7,20\n3,170", "high_score", {"row_choices": {4: False}}, TWO),
        ("Kim,Max\n19,8\n7,20\n26,28", "row_of_sums", {"row_choices": {4: False}}, TWO),
    ],
)
def test_a_doubt_is_raised_until_it_is_answered(text, code, corrections, games):
    assert doubts(text, **DAY) == [code]
    answered = DAY | {"corrections": Corrections(**corrections)}
    assert (doubts(text, **answered), results(text, **answered)) == ([], games)


@pytest.mark.usefixtures("database")
def test_the_rows_under_one_that_is_left_out_keep_its_date_and_match():
    text = f"Match,Date,Name,Score\n1,{D1},Kim,19\n,,Max,8\n2,{D2},Lou,200\n,,Kim,7\n,,Max,20"
    games = imported(text.encode(), "--skip-row", 4)["games"]
    assert [(game["date"], game["totals"]) for game in games] == [(D1, [19, 8]), (D2, [7, 20])]


def test_an_ordinary_sheet_raises_no_doubt():
    assert doubts(THREE) == []


def test_an_error_names_the_sheets_own_heading():
    assert why_not(THREE + f"{D3},4,lots").startswith("Row 5, column “Max”: ")
    assert why_not(f"Jour,Nom,Pts\n{D1},Kim,x").startswith("Row 2, column “Pts”: ")


@pytest.mark.usefixtures("database")
def test_the_command_names_its_options_and_reports_the_reading():
    german = f"Abend\nDatum;Wer;Punkte\n{D1};Kim;19\n{D1};Max;8\nProbe;Lou;1".encode()
    assert "--column HEADING=player" in refused(german)
    assert "The headings are Datum, Wer, Punkte" in refused(german, "--column", "Name=player")
    assert run("import", "-", "--column", "Wer=who", input=german).exit_code == 2
    roles = ["--column=Datum=date", "--column=wer=player", "--column=Punkte=points"]
    report = imported(german, *roles, "--skip-row", 5)
    assert report["games"][0]["totals"] == [19, 8]
    assert [column["role"] for column in report["reading"]["columns"]] == [
        "date",
        "player",
        "points",
    ]
    assert (report["reading"]["rows"], report["reading"]["left_out"]) == ("games", [5])

    sums = (THREE + ",38,39").encode()
    assert "use --keep-row 5" in run("import", "-", "--dry-run", input=sums).stderr
    assert imported(sums, "--keep-row", 5, group="Other")["added"] == 4
