"""What a table's row and its results cache, worked out from its cells."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any

from companion.games import GAMES
from companion.games.game import Cell, ScoredRound, Standings, Value
from companion.games.refusal import Refusal
from companion.store.cells import ABANDONED, DAY, DELETED
from companion.store.models import Status
from companion.store.zones import on_the_wall, wall_time

UNKNOWN_MODE = "unknown"
YEARS = range(1900, 2201)


def mode_of(game: str, options: Mapping[str, Value], result_only: bool = False) -> str:
    return UNKNOWN_MODE if result_only and not options else GAMES[game].mode(options)


def status_of(cells: Mapping[Cell, Value], standings: Standings) -> Status:
    if DELETED in cells:
        return Status.DELETED
    if ABANDONED in cells:
        return Status.ABANDONED
    return Status.FINISHED if standings.finished else Status.OPEN


def read_day(text: str) -> date:
    try:
        if (day := date.fromisoformat(text)).year in YEARS:
            return day
    except ValueError:
        pass
    raise Refusal("not_a_day", first=str(YEARS[0]), last=str(YEARS[-1]))


def when_played(
    started_at: datetime, zone: str | None, cells: Mapping[Cell, Value]
) -> tuple[datetime, date]:
    """A corrected date keeps the time of day, and so the order of an evening's games."""
    clock = on_the_wall(started_at, zone)
    if DAY not in cells:
        return started_at, clock.date()
    day = read_day(cells[DAY])
    return wall_time(datetime.combine(day, clock.time()), zone), day


def results(
    table_id: str, player_ids: Sequence[str], standings: Standings, rounds: Sequence[ScoredRound]
) -> list[dict[str, Any]]:
    return [
        {
            "table_id": table_id,
            "seat": seat,
            "player_id": player_id,
            "total": standings.totals[seat],
            "rank": standings.ranks[seat],
            "won": seat in standings.winners,
            "rounds": [(round.points[seat], round.verdicts[seat]) for round in rounds],
        }
        for seat, player_id in enumerate(player_ids)
    ]
