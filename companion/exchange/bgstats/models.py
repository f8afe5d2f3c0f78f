"""The parts of a BG Stats file that we read. Its versions differ, so a value is read leniently."""

from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, PlainValidator
from pydantic.alias_generators import to_camel

from companion.exchange.json_model import FailFastList, Item, JsonModel, LazyList

_LONGEST_UUID = 64


def _text(value: object) -> str:
    """Return a string or number as text, and anything else as an empty string."""
    return str(value) if type(value) in (str, int, float) else ""


def _uuid(value: object) -> str | None:
    """Return `value` if it is usable as a uuid, or else None."""
    fits = isinstance(value, str) and 0 < len(value) <= _LONGEST_UUID and value.isprintable()
    return str(value) if fits else None


LenientText = Annotated[str, PlainValidator(_text)]
Id = Annotated[str, PlainValidator(lambda value: _text(value).removesuffix(".0"))]
"""An id as text, which is the same for 7, 7.0 and "7". It is blank for what cannot be an id."""

Uuid = Annotated[str | None, PlainValidator(_uuid)]
Flag = Annotated[bool, PlainValidator(lambda value: value in (True, "true", "True", "1"))]
Order = Annotated[int, PlainValidator(lambda value: value if isinstance(value, int) else 0)]
OptionalList = Annotated[FailFastList[Item], BeforeValidator(lambda value: value or [])]


class _Record(JsonModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Named(_Record):
    """A player or a location."""

    id: Id
    name: LenientText
    uuid: Uuid


class Player(Named):
    is_anonymous: Flag


class Game(Named):
    bgg_id: Id
    bgg_name: LenientText


class File(_Record):
    plays: LazyList
    games: OptionalList[Game]
    players: OptionalList[Player]
    locations: OptionalList[Named]


class AnyPlay(_Record):
    """The only field that we read of every play, which tells whether it is of one of our games."""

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
    comments: LenientText
    ignored: Flag
    player_scores: OptionalList[Score]
