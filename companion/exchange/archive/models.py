"""The shape of an archive."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, Field, Strict

from companion.exchange.json_model import JsonModel, Many, Text, Unread
from companion.games.evening.draw import PLAYERS, Draw
from companion.store.dates import YEARS
from companion.store.db.models import Kind
from companion.store.evenings.attendance import MOST_ON_THE_LIST
from companion.store.groups.seasons import MOST_SEASONS

FORMAT = "companion-archive"
VERSION = 2

Id = Annotated[Text, Field(min_length=1, max_length=200)]
Moment = Annotated[
    AwareDatetime,
    Strict(False),
    # A year's grace, since the last day on a wall may be another year in UTC.
    Field(ge=datetime(YEARS.start - 1, 1, 1, tzinfo=UTC)),
    Field(lt=datetime(YEARS.stop + 1, 1, 1, tzinfo=UTC)),
    AfterValidator(lambda moment: moment.astimezone(UTC)),
]


class Versioned(JsonModel):
    """All that a newer archive is sure to share with ours."""

    version: int


class Group(JsonModel):
    id: Text
    name: Text | None = None
    founded_at: Moment


class Player(JsonModel):
    name: Text
    uuid: Id
    former_names: Many[Text]
    hidden: bool = False


class Season(JsonModel):
    name: Text
    since: Text
    until: Text


class Evening(JsonModel):
    uuid: Id
    name: Text
    game: Text
    options: dict[Any, Any]
    draw: Annotated[Draw, Strict(False)]
    seed: Id
    sittings: int
    drawn: int
    started_at: Moment
    time_zone: Text | None = None
    present: Many[Text] = Field(max_length=MOST_ON_THE_LIST)
    away: Many[Text] = Field(max_length=MOST_ON_THE_LIST)


class AtEvening(JsonModel):
    uuid: Id
    sitting: int
    table: int = Field(ge=1, le=PLAYERS[-1])


class Archive(JsonModel):
    players: Many[Player]
    seasons: Many[Season] = Field(default_factory=list, max_length=MOST_SEASONS)
    evenings: Many[Evening] = Field(default_factory=list)
    tables: Unread
    group: Group


class Entry(JsonModel):
    kind: Annotated[Kind, Strict(False)]
    changes: Many[Annotated[tuple[Text, Any, Any], Strict(False)]] = Field(min_length=1)
    at: Moment
    player: Text | None = None
    by_host: bool
    undoes: int | None = None


class Table(JsonModel):
    seats: Many[Text]
    order: Many[int] | None = None
    guests: Many[int] = Field(default_factory=list)
    game: Text
    time_zone: Text | None = None
    options: dict[Any, Any]
    result_only: bool
    entries: Many[Entry]
    started_at: Moment
    date: Text
    uuid: Id
    rematch: Id | None = None
    imported_as: Id | None = None
    finished_at: Moment | None = None
    evening: AtEvening | None = None
