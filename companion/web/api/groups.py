"""The JSON API's routes for reading a group."""

import datetime
from typing import Any

from flask import Blueprint, request

from companion.games import DEFAULT_GAME, GAMES
from companion.games.refusal import Refusal
from companion.stats import counting
from companion.stats.leaderboard import Leaderboard
from companion.store.dates import read_period
from companion.store.db.models import Status, Table
from companion.store.groups import players
from companion.store.groups.access import roles
from companion.store.ledger.state.table_state import read_state
from companion.web.api.openapi import Documented
from companion.web.api.requests import bearer
from companion.web.api.states.table import Answer
from companion.web.http import filters

routes = Blueprint("groups_api", __name__, url_prefix="/api")

_DAY = {"type": "string", "format": "date"}
_FILTERS: dict[str, dict[str, Any]] = {
    "page": {"type": "integer", "minimum": 1},
    "player": {"type": "string", "description": "A player's id."},
    "game": {"type": "string"},
    "mode": {"type": "string"},
    "since": _DAY,
    "until": _DAY,
    "deleted": {"type": "string", "enum": ["1"], "description": "Only deleted games. Hosts only."},
}


class ListedTable(Answer):
    id: str
    game: str
    mode: str
    date: datetime.date
    status: Status
    ignored: bool
    players: list[str]
    totals: tuple[int | float | None, ...]
    winners: tuple[int, ...]


class Tables(Answer):
    tables: list[ListedTable]
    next_page: int | None


class ListedPlayer(Answer):
    id: str
    name: str
    hidden: bool


class Players(Answer):
    players: list[ListedPlayer]


class Leader(Answer):
    id: str
    name: str
    rank: int
    games: int
    wins: int
    win_rate: float
    """The share of the player's games that they won, from 0 to 1."""

    rating: int
    """The player's rating on the last day of the period."""


class Leaders(Answer):
    game: str
    players: list[Leader]


@routes.get("/tables")
@Documented(Tables, query=_FILTERS)
def list_tables() -> dict[str, Any]:
    """List the group's tables, newest first."""
    group_id = roles.require_member(bearer()).group_id
    if "deleted" in filters.asked():
        roles.require_host(bearer(), group_id)
    tables, more = filters.tables(group_id, open_too=True)
    next_page = filters.page() + 1 if more else None
    return Tables(tables=list(map(_listed, tables)), next_page=next_page).model_dump(mode="json")


@routes.get("/players")
@Documented(Players)
def list_players() -> dict[str, Any]:
    """List the group's players."""
    known = roles.require_member(bearer()).group.players
    listed = [ListedPlayer.model_validate(player, from_attributes=True) for player in known]
    return Players(players=listed).model_dump()


@routes.get("/leaderboard")
@Documented(Leaders, query={"game": {"type": "string"}, "from": _DAY, "to": _DAY})
def leaderboard() -> dict[str, Any]:
    """Rank the group's players by wins in a period. The default game is the most played one."""
    group_id = roles.require_member(bearer()).group_id
    game = request.args.get("game") or [*counting.most_played(group_id), DEFAULT_GAME][0]
    if game not in GAMES:
        raise Refusal("no_such_game", games=", ".join(GAMES))
    period = read_period(request.args.get("from", ""), request.args.get("to", ""))
    (after, _), before = counting.count_period(group_id, game, period, whole=True)
    people = players.listed_in(group_id)
    leaders = [
        Leader(
            id=each.player_id,
            name=people[each.player_id].name,
            rank=rank,
            games=each.games,
            wins=each.wins,
            win_rate=each.win_rate,
            rating=each.rating,
        )
        for rank, each, _ in Leaderboard(after, before, people).by()
    ]
    return Leaders(game=game, players=leaders).model_dump()


def _listed(table: Table) -> ListedTable:
    """Return the table as one item of the API's list of tables."""
    standings = read_state(table).standings
    return ListedTable(
        id=table.id,
        game=table.game,
        mode=table.mode,
        date=table.played_on,
        status=Status(table.status),
        ignored=table.ignored,
        players=table.names,
        totals=standings.totals,
        winners=standings.winners,
    )
