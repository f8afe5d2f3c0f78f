"""A new order of the tiles applies from the open round on."""

import json

import pytest

from companion.games.eternity.game import ETERNITY
from companion.games.refusal import Malformed
from companion.referee import deal, play_round
from companion.referee.eternity.round import table_of
from tests.support.phones import Phone
from tests.support.scripts import Script
from tests.support.sheets import counts, exported
from tests.support.worked_games import CLASSIC, NAMES


def reorder(phone, tiles):
    assert phone.tap("Sea", "#tiles", tiles=tiles).status == 200, phone.notice
    return phone


def play_tied_round(phone, tallies):
    """Sea and Sky have a card each, so the tiles decide which is trump."""
    return phone.tap("Sea", ".suits").tap("Sky", ".suits").play([tallies])


def trumps(phone):
    """Of a finished game, by round."""
    return [text.split()[1] for text in phone.reload().texts(".timeline li:first-child > b")]


def test_each_round_keeps_the_trump_that_it_was_played_with(host):
    orders = ("sea sky earth", "sky sea earth", "earth sea sky")
    for tallies, tiles in zip(CLASSIC, orders, strict=True):
        play_tied_round(reorder(host, tiles), tallies)
    assert trumps(host) == ["Sea", "Sky", "Sea"]
    original = json.loads(archive := exported(group=host.group_id))
    assert counts(archive, group="Copy") == (1, 0)
    copy = json.loads(exported(group="Copy"))
    assert original["tables"][0]["options"] == copy["tables"][0]["options"]


def test_undoing_a_new_order_spares_the_rounds_played_since(host, ben):
    reorder(host, "sky sea earth")
    play_tied_round(ben.reload(), CLASSIC[0])
    host.reload().tap("Undo my change to the rules")
    play_tied_round(host, CLASSIC[1]).play(CLASSIC[2:])
    assert trumps(host) == ["Sky", "Sea"]


@pytest.mark.parametrize("seed", range(3))
def test_a_round_played_card_by_card_keeps_its_scores(app, seed):
    played = table_of(play_round(deal(3, seed), seed))
    host = Phone(app).start(NAMES[:3])
    for suit in played.board.cards[:2]:
        host.tap("", ".suits", suit=suit)
    host.tap("Ana", "#lead-1", do="lead_cards")
    for play in (play for trick in played.past for play in trick.plays):
        host.tap("1", "#deck", card=str(play.card), pledge="y" * play.pledge)
    before = host.texts("#sheet td[data-round='1']")
    assert host.texts("h1") == ["Round 2"]
    for tiles in ("earth sky sea", "sky earth sea"):
        assert reorder(host, tiles).texts("#sheet td[data-round='1']") == before


def test_a_rematch_plays_every_round_with_the_latest_order(host):
    reorder(play_tied_round(host, CLASSIC[0]), "sky sea earth").play(CLASSIC[1:]).tap("Rematch")
    assert trumps(play_tied_round(host, CLASSIC[0]).play(CLASSIC[1:])) == ["Sky"]


def test_the_api_shows_only_the_options_that_were_chosen(app):
    script = Script(app)
    script.play(CLASSIC[:1])
    tiles = ["sky", "sea", "earth"]
    assert script.patch(options={"tiles": tiles}).json["options"] == {"tiles": tiles}


@pytest.mark.parametrize("stored", [3, [1], [[1]], [["1", ["sea", "sky", "earth"]]]])
def test_earlier_tiles_of_the_wrong_shape_are_refused(stored):
    with pytest.raises(Malformed):
        ETERNITY.start(4, {"earlier_tiles": stored})
