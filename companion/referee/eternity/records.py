"""Rounds as JSON records, and replaying them."""

from collections.abc import Iterable, Mapping
from typing import Any

from companion.games import shapes
from companion.games.eternity.board import read_tiles
from companion.games.eternity.cards import DECK, Suit, read_card
from companion.games.eternity.following import Play
from companion.games.game import Record
from companion.games.refusal import Malformed, Refusal
from companion.referee.eternity.round import Cards, Dealt, Round, begin, dealt_of, table_of


class IllegalRound(Refusal):
    """A refused record. `play` is the index of the first bad play, or None for a bad deal."""

    def __init__(self, cause: Refusal, play: int | None = None, trick: int | None = None) -> None:
        super().__init__(cause.code, **cause.details | {"play": play, "trick": trick})


def to_record(round: Round) -> Record:
    return record_of(dealt_of(round), table_of(round).plays)


def record_of(dealt: Dealt, plays: Iterable[Play]) -> Record:
    return {
        "game": "eternity",
        "tiles": [suit.value for suit in dealt.tiles],
        "leader": dealt.leader,
        "hands": [[str(card) for card in hand] for hand in dealt.hands],
        "start": [str(card) for card in dealt.start],
        "aside": [str(card) for card in dealt.aside],
        "plays": [
            {"seat": seat, "card": str(card), "pledge": pledge} for seat, card, pledge in plays
        ],
    }


def replay(record: Mapping[str, Any]) -> Round:
    """Replay a record and return the finished round. Refuse at the first thing that is wrong."""
    plays = [_read_play(play) for play in shapes.array(record.get("plays"), "plays")]
    round = _read_deal(record)
    for index, play in enumerate(plays):
        try:
            round = round.play(play)
        except Refusal as refusal:
            raise IllegalRound(refusal, index, _trick_in_play(round)) from None
    if not round.over:
        unfinished = Refusal("plays_missing", seat=round.turn)
        raise IllegalRound(unfinished, len(plays), _trick_in_play(round))
    return round


def _trick_in_play(round: Round) -> int | None:
    return None if round.over else table_of(round).tricks.number


def _read_deal(record: Mapping[str, Any]) -> Round:
    hands = tuple(_read_cards(hand, "hands") for hand in shapes.array(record.get("hands"), "hands"))
    start = _read_cards(record.get("start"), "start")
    if "aside" in record:
        aside = _read_cards(record["aside"], "aside")
    else:
        aside = tuple(card for card in DECK if all(card not in cards for cards in (start, *hands)))
    leader = shapes.whole_number(record.get("leader", 0), "leader")
    try:
        return begin(
            Dealt(read_tiles(record.get("tiles", list(Suit))), leader, hands, start, aside)
        )
    except Malformed:
        raise
    except Refusal as refusal:
        raise IllegalRound(refusal) from None


def _read_cards(value: object, field: str) -> Cards:
    return tuple(map(read_card, shapes.array(value, field)))


def _read_play(value: object) -> Play:
    play = shapes.mapping(value, "plays")
    return Play(
        shapes.whole_number(play.get("seat"), "seat"),
        read_card(play.get("card")),
        shapes.flag(play.get("pledge", False), "pledge"),
    )
