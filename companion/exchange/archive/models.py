"""The shape of an archive."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, Field, Strict

from companion.exchange.json_model import FailFastList, JsonModel, LazyList, Text
from companion.games.evening.draw import PLAYERS, Draw
from companion.store.dates import YEARS
from companion.store.db.models import Kind
from companion.store.evenings.adjustments import MOST_FOR_A_PLAYER
from companion.store.evenings.attendance import MOST_ON_THE_LIST
from companion.store.groups.seasons import MOST_IN_A_FILE

FORMAT = "companion-archive"
VERSION = 3

Id = Annotated[Text, Field(min_length=1, max_length=200)]
Moment = Annotated[
    AwareDatetime,
    Strict(False),
    # Allow a year more at each end, since a local date may fall in another year in UTC.
    Field(ge=datetime(YEARS.start - 1, 1, 1, tzinfo=UTC)),
    Field(lt=datetime(YEARS.stop + 1, 1, 1, tzinfo=UTC)),
    AfterValidator(lambda moment: moment.astimezone(UTC)),
]


class Versioned(JsonModel):
    """The only field that a newer archive is sure to share with ours."""

    version: int


class Group(JsonModel):
    id: Text
    name: Text | None = None
    founded_at: Moment


class Player(JsonModel):
    name: Text
    uuid: Id
    former_names: FailFastList[Text]
    hidden: bool = False


class Season(JsonModel):
    name: Text
    since: Text
    until: Text


class Adjustment(JsonModel):
    id: Id
    player: Text
    score: float
    reason: Text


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
    present: FailFastList[Text] = Field(max_length=MOST_ON_THE_LIST)
    away: FailFastList[Text] = Field(max_length=MOST_ON_THE_LIST)
    minutes: int | None = None
    fixed: dict[Text, Annotated[int, Field(ge=1, le=PLAYERS[-1])]] = Field(default_factory=dict)
    adjustments: FailFastList[Adjustment] = Field(
        default_factory=list, max_length=MOST_ON_THE_LIST * MOST_FOR_A_PLAYER
    )


class AtEvening(JsonModel):
    uuid: Id
    sitting: int
    table: int = Field(ge=1, le=PLAYERS[-1])


class Archive(JsonModel):
    players: FailFastList[Player]
    seasons: FailFastList[Season] = Field(default_factory=list, max_length=MOST_IN_A_FILE)
    evenings: FailFastList[Evening] = Field(default_factory=list)
    tables: LazyList
    group: Group


class Entry(JsonModel):
    kind: Annotated[Kind, Strict(False)]
    changes: FailFastList[Annotated[tuple[Text, Any, Any], Strict(False)]] = Field(min_length=1)
    at: Moment
    player: Text | None = None
    by_host: bool
    undoes: int | None = None


class Table(JsonModel):
    seats: FailFastList[Text]
    order: FailFastList[int] | None = None
    guests: FailFastList[int] = Field(default_factory=list)
    game: Text
    time_zone: Text | None = None
    options: dict[Any, Any]
    result_only: bool
    entries: FailFastList[Entry]
    started_at: Moment
    date: Text
    uuid: Id
    rematch: Id | None = None
    imported_as: Id | None = None
    finished_at: Moment | None = None
    evening: AtEvening | None = None
