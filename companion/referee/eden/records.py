"""Games as JSON records, and replaying them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from companion.games import shapes
from companion.games.eden.board import read_roll, read_seat
from companion.games.eden.options import read_options
from companion.games.eden.race import Race, new_race
from companion.games.game import Record
from companion.games.refusal import Malformed, Refusal


class Turn(NamedTuple):
    roll: int
    step: int | None


class IllegalGame(Refusal):
    """A refused record. `play` is the index of the first bad turn, or None for a bad set-up."""

    def __init__(self, cause: Refusal, play: int | None = None) -> None:
        super().__init__(cause.code, **cause.details | {"play": play})


def record_of(players: int, first: int, turns: Iterable[Turn]) -> Record:
    return {
        "game": "eden",
        "players": players,
        "first": first,
        "turns": [{"roll": roll, "from": step} for roll, step in turns],
    }


def replay(record: Mapping[str, Any]) -> Race:
    """Replay a record and return the finished race. Refuse at the first thing that is wrong."""
    turns = [_read_turn(turn) for turn in shapes.array(record.get("turns"), "turns")]
    race = _read_set_up(record)
    for index, (roll, step) in enumerate(turns):
        try:
            race = race.play(read_roll(roll), step)
        except Refusal as refusal:
            raise IllegalGame(refusal, index) from None
    if race.winner is None:
        raise IllegalGame(Refusal("eden_turns_missing"), len(turns))
    return race


def _read_set_up(record: Mapping[str, Any]) -> Race:
    players = shapes.whole_number(record.get("players"), "players")
    try:
        race = new_race(players, read_options(shapes.mapping(record.get("options", {}), "options")))
        return race._replace(turn=read_seat(record.get("first", 0), players, "first"))
    except Malformed:
        raise
    except Refusal as refusal:
        raise IllegalGame(refusal) from None


def _read_turn(value: object) -> Turn:
    turn = shapes.mapping(value, "turns")
    step = None if turn.get("from") is None else shapes.whole_number(turn["from"], "from")
    return Turn(shapes.whole_number(turn.get("roll"), "roll"), step)
