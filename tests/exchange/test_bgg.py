"""BoardGameGeek's plays."""

from datetime import date

import pytest

from tests.support.reading import read, results, warnings, why_not
from tests.support.sheets import counts

PLAYERS = """<players><player username="kim" name="" score="4+5+" win="0"/>
<player name="Åsa" score="9" win="1"/><player name="Anonymous player" score="" win="0"/>
</players>"""


def play(id, players=PLAYERS, game=206471, **facts):
    said = " ".join(f'{name}="{value}"' for name, value in ({"date": "2026-05-03"} | facts).items())
    return f'<play id="{id}" {said}><item name="A game" objectid="{game}"/>{players}</play>'


def page(*plays, encoding="utf-8"):
    start = f'<?xml version="1.0" encoding="{encoding}"?><plays total="3">'
    return f"{start}{''.join(plays)}</plays>".encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_a_play_is_a_result(encoding):
    data = page(play(1, location="Tea &amp; cards", quantity=3), encoding=encoding)
    assert results(data) == ["kim 9 Åsa 9* Anonymous player None"]
    assert (read(data)[0].place, read(data)[0].guests) == ("Tea & cards", [2])


def test_its_flags_are_kept():
    games = read(page(play(1, nowinstats=1), play(2, incomplete=1)))
    assert [(game.ignored, game.abandoned) for game in games] == [(True, False), (False, True)]


def test_what_is_left_out_is_told():
    data = page(play(7, players=""), play(8, date="0000-00-00"))
    some, nobody, undated = warnings(data)
    assert "only 2 of your 3 plays" in some
    assert (nobody[:22], undated[:22]) == ("Play 7: It has no play", "Play 8: It has no date")
    assert [game.day for game in read(data, day=date(2026, 1, 2))] == [date(2026, 1, 2)]


def test_pages_add_up_even_if_they_overlap_or_look_alike(app):
    assert counts(page(play(1), play(2), play(9, game=1))) == (2, 0)
    assert counts(page(play(2), play(3))) == (1, 1)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'<?xml version="1.0"?><!DOCTYPE plays [<!ENTITY a "b">]><plays>&a;</plays>', "DTD"),
        (b"<!DOCTYPE plays><plays/>", "DTD"),
        (page(play(1))[:-3], "This XML file cannot be read"),
        (b'<?xml version="1.0"?><items/>', "not a Companion archive"),
        (b"<plays>" + b" " * 5_000_000, "The limit is 5 MB"),
    ],
    ids=range(5),
)
def test_other_xml_is_refused(data, words):
    assert words in why_not(data)


def test_one_account_is_one_player_under_its_name():
    seat = '<player username="kim7" userid="5" name="{}" score="1"/>'
    plays = [["", None], ["Kim Lee", None], ["Kim Lee", "Her son"]]
    seats = ("".join(seat.format(name) for name in names if name is not None) for names in plays)
    data = page(*(play(id, f"<players>{each}</players>") for id, each in enumerate(seats)))
    assert [game.names for game in read(data)] == [["Kim Lee"], ["Kim Lee"], ["Kim Lee", "Her son"]]
