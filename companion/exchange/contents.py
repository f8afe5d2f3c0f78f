"""What reading a file gives, whatever its format: games, remarks and refusals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from companion.exchange.limits import MOST_WARNINGS
from companion.exchange.past_game import PastGame, Person
from companion.exchange.reading import Corrections, SheetReport
from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.cells import ABANDONED, ENDED, IGNORED, NOTE, PLACE
from companion.store.dates import Period, from_local_time, now
from companion.store.db.models import Kind
from companion.store.evenings.evening_state import Attending
from companion.store.evenings.evenings import Plan


class Choices(NamedTuple):
    """The user's answers to what a file does not say itself."""

    day_first: bool | None = None
    day: date | None = None
    """The date for games that have none."""

    encoding: str | None = None
    sheet: str | None = None
    corrections: Corrections = Corrections()


class LoggedEntry(NamedTuple):
    kind: Kind
    made_at: datetime
    changes: Sequence[Change]
    player: Person | None = None
    by_host: bool = False
    undoes: int | None = None


@dataclass(frozen=True)
class LoggedGame:
    game: PastGame
    started_at: datetime
    time_zone: str | None
    log: Sequence[LoggedEntry]
    rematch: str | None = None
    """The uuid of this game's rematch, which comes later in the file."""

    imported_as: str | None = None
    finished_at: datetime | None = None
    evening: tuple[str, int, int] | None = None
    """The uuid of the game's evening, its sitting and its table number."""


class EveningInFile(NamedTuple):
    uuid: str
    plan: Plan
    drawn: int
    started_at: datetime
    listed: dict[Person, Attending]


class PlayerInFile(NamedTuple):
    person: Person
    former_keys: list[str]
    hidden: bool


class GroupInFile(NamedTuple):
    id: str
    name: str | None
    founded_at: datetime


@dataclass(frozen=True)
class Contents:
    format: str
    games: Iterable[PastGame | LoggedGame]
    """The games. They are read one by one, so a fault is raised only when it is reached."""

    players: Sequence[PlayerInFile] = ()
    group: GroupInFile | None = None
    seasons: Sequence[tuple[str, Period]] = ()
    evenings: Sequence[EveningInFile] = ()
    name: str = ""
    """The file's name."""

    same_players: Mapping[str, str] = field(default_factory=dict)
    """By a name in the file, the id of the group's player whom the host says it means."""


def with_log(game: PastGame, zone: str | None, position: int, imported_as: str) -> LoggedGame:
    """Give an imported game that has no change log a log of one entry, which writes all its data.

    Its `position` in the file is added to its start time, to keep a day's games in order.
    """
    clock = game.moment or datetime.combine(game.day, time(12))
    details = {PLACE: game.place, NOTE: game.note, ABANDONED: game.abandoned, ENDED: game.ended}
    details[IGNORED] = game.ignored
    cells = game.cells | {cell: value for cell, value in details.items() if value}
    changes = [Change(cell, None, value) for cell, value in cells.items()]
    log = [LoggedEntry(Kind.IMPORT, now(), changes)] if changes else []
    started_at = from_local_time(clock, zone) + timedelta(microseconds=position)
    return LoggedGame(game, started_at, zone, log, imported_as=imported_as)


@dataclass
class Remarks:
    """What a reader skipped or warned about without refusing the file."""

    other_games: int = 0
    warnings: list[Refusal] = field(default_factory=list)
    undated: int = 0
    """How many games were skipped because they have no date."""

    more_warnings: int = 0
    """How many warnings beyond MOST_WARNINGS were counted but not kept."""

    sheet: SheetReport | None = field(default=None, compare=False)

    def warn(self, warning: Refusal) -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings.append(warning)
        else:
            self.more_warnings += 1


class LocatedRefusal(Refusal):
    """A refusal together with its place in a file.

    The code describes the place, and `cause` is what is wrong there. `names` are the players of the
    game at that place, for a cause that is about a seat.
    """

    def __init__(self, code: str, cause: Refusal, names: Sequence[str] = (), **place: Any) -> None:
        super().__init__(code, **place)
        self.cause, self.names = cause, names
