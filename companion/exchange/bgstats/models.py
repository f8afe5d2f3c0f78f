"""The parts of a BG Stats file that we read. Its versions differ, so a value is read leniently."""

from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, PlainValidator
from pydantic.alias_generators import to_camel

from companion.exchange.json_model import Item, JsonModel, Many, Unread

_LONGEST_UUID = 64


def _text(value: object) -> str:
    return str(value) if type(value) in (str, int, float) else ""


def _uuid(value: object) -> str | None:
    fits = isinstance(value, str) and 0 < len(value) <= _LONGEST_UUID and value.isprintable()
    return str(value) if fits else None


Words = Annotated[str, PlainValidator(_text)]
Id = Annotated[str, PlainValidator(lambda value: _text(value).removesuffix(".0"))]
"""The same for 7, 7.0 and "7". Blank for what cannot be an id."""

Uuid = Annotated[str | None, PlainValidator(_uuid)]
Flag = Annotated[bool, PlainValidator(lambda value: value in (True, "true", "True", "1"))]
Order = Annotated[int, PlainValidator(lambda value: value if isinstance(value, int) else 0)]
Some = Annotated[Many[Item], BeforeValidator(lambda value: value or [])]


class _Record(JsonModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Named(_Record):
    """A player or a location."""

    id: Id
    name: Words
    uuid: Uuid


class Player(Named):
    is_anonymous: Flag


class Game(Named):
    bgg_id: Id
    bgg_name: Words


class File(_Record):
    plays: Unread
    games: Some[Game]
    players: Some[Player]
    locations: Some[Named]


class AnyPlay(_Record):
    """All that matters of another game's play."""

    game_ref_id: Id


class Score(_Record):
    player_ref_id: Id
    score: Any
    winner: Flag
    seat_order: Order


class Play(_Record):
    uuid: Uuid
    play_date: Annotated[Id, BeforeValidator(lambda value: value or "")]
    play_date_ymd: Id
    location_ref_id: Id
    comments: Words
    ignored: Flag
    player_scores: Some[Score]
