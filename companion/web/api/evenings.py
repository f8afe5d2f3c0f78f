"""The JSON API's routes for an evening with several tables."""

from typing import Annotated, Any

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field, Strict

from companion.exchange.json_model import Text
from companion.games import DEFAULT_GAME
from companion.games.evening.draw import PLAYERS, Draw
from companion.store.db.models import Evening, Status
from companion.store.evenings import (
    access,
    adjustments,
    attendance,
    evening_state,
    evenings,
    sittings,
)
from companion.store.evenings.changing import change
from companion.store.groups.access.roles import require_member
from companion.store.ledger.history import listing
from companion.store.ledger.state.derived import Setup
from companion.web.api.openapi import Documented
from companion.web.api.requests import Body, RequestId, bearer, body_as
from companion.web.api.states.table import Answer
from companion.web.http import limits
from companion.web.http.links import shared_link

routes = Blueprint("evenings_api", __name__, url_prefix="/api/evenings")


class NewEvening(Body):
    name: Text
    players: list[Text]
    sittings: int
    game: Text | None = None
    options: dict[Any, Any] | None = None
    draw: Annotated[Draw, Strict(False)] | None = None
    seed: Annotated[int, Field(gt=-(10**40), lt=10**40)] | None = None
    """The same seed and names give the same draws."""

    time_zone: Text | None = None
    """A name such as Europe/Paris. The default is the time zone of the group's latest game."""

    request: RequestId | None = None
    """Your own id for this request. Repeating it returns the same evening."""


class NextSitting(Body):
    request: RequestId
    """Your own id for this request. Repeating an accepted id answers 200 and draws nothing."""


class EveningChanges(Body):
    request: RequestId
    """Your own id for this request. Repeating an accepted id changes nothing."""

    present: list[Text] | None = None
    """The names of all who will be in the next draw. New names are added."""

    sittings: int | None = None
    fixed: dict[Text, int | None] | None = None
    """The table number of everybody who must stay at one, by name. It replaces the earlier ones."""


class NewAdjustment(Body):
    request: RequestId
    """Your own id for this request. Repeating an accepted id answers 200 and adds nothing."""

    player: Text
    score: float
    """What to add to the player's score, where a win is worth 1. A penalty is negative."""

    reason: Text


class StartedEvening(Answer):
    id: str
    code: str | None
    join_url: str
    watch_url: str
    watch_token: str
    watch_code: str | None


class EveningTable(Answer):
    id: str
    number: int
    status: Status
    players: list[str]


class Sitting(Answer):
    tables: list[EveningTable]


class EveningStanding(Answer):
    rank: int
    name: str
    games: int
    score: float
    """The sum, over the player's games, of the share of opponents beaten. A tie counts half.

    It includes the player's adjustments.
    """

    points: int | float


class Adjustment(Answer):
    id: str
    player: str
    score: float
    reason: str


class EveningState(Answer):
    id: str
    name: str
    game: str
    planned_sittings: int
    present: list[str]
    """The names of the players who will be in the next draw."""

    fixed: dict[str, int]
    """The table number of each player who must stay at one, by name."""

    adjustments: list[Adjustment]
    sittings: list[Sitting]
    """The sittings that have been drawn so far."""

    standings: list[EveningStanding]
    finished: bool


@routes.post("")
@Documented(StartedEvening, 201, body=NewEvening)
def start_evening() -> ResponseReturnValue:
    """Start an evening in the token's group. The token must be a host's."""
    host, body = access.as_host(require_member(bearer())), body_as(NewEvening)
    if len(body.players) not in PLAYERS:
        raise evenings.player_count_refusal()
    zone = body.time_zone or listing.usual_time_zone(host.group_id)
    setup = Setup(DEFAULT_GAME if body.game is None else body.game, body.options or {}, zone)
    seed = None if body.seed is None else str(body.seed)
    plan = evenings.Plan(body.name, setup, body.sittings, body.draw or Draw.MIX, seed)
    limits.check_and_count("new_tables", host.group_id)
    evening = evenings.start(plan, body.players, bearer(), host, body.request)
    return StartedEvening(
        id=evening.id,
        code=evening.code,
        join_url=shared_link("arriving.join", evening.join_token),
        watch_url=shared_link("evenings.wall", evening.watch_token),
        watch_token=evening.watch_token,
        watch_code=evening.watch_code,
    ).model_dump(), 201


@routes.post("/<evening_id>/sittings")
@Documented(EveningState, 201, status_if_done_before=200, body=NextSitting)
def draw_sitting(evening_id: str) -> ResponseReturnValue:
    """Draw the next sitting. Every table of the previous sitting must be over."""
    evening = _hosted(evening_id)
    is_new = sittings.draw_next(evening, body_as(NextSitting).request)
    return _state_of(evening), 201 if is_new else 200


@routes.patch("/<evening_id>")
@Documented(EveningState, body=EveningChanges)
def change_evening(evening_id: str) -> dict[str, Any]:
    """Change who is present, the number of sittings, or who has a fixed table."""
    evening, body = _hosted(evening_id), body_as(EveningChanges)

    def do(_state: evening_state.EveningState) -> None:
        if body.present is not None:
            attendance.set_all_present(evening, body.present)
        if body.sittings is not None:
            evenings.set_sittings(evening, body.sittings)
        if body.fixed is not None:
            state = evening_state.read_uncached(evening)
            fixed = {attendance.id_of(state, name): number for name, number in body.fixed.items()}
            attendance.fix_tables(evening, dict.fromkeys(state.fixed) | fixed)

    change(evening, body.request, do)
    return _state_of(evening)


@routes.post("/<evening_id>/adjustments")
@Documented(EveningState, 201, status_if_done_before=200, body=NewAdjustment)
def add_adjustment(evening_id: str) -> ResponseReturnValue:
    """Add a bonus or a penalty to a player's score for the evening. It changes no game."""
    evening, body = _hosted(evening_id), body_as(NewAdjustment)
    player_id = attendance.id_of(evening_state.read(evening), body.player)
    is_new = adjustments.add(evening, body.request, [player_id], body.score, body.reason)
    return _state_of(evening), 201 if is_new else 200


@routes.delete("/<evening_id>/adjustments/<adjustment_id>")
@Documented(EveningState)
def withdraw_adjustment(evening_id: str, adjustment_id: str) -> dict[str, Any]:
    """Withdraw an adjustment. If it is already gone, nothing changes."""
    adjustments.withdraw(evening := _hosted(evening_id), adjustment_id)
    return _state_of(evening)


@routes.get("/<evening_id>")
@Documented(EveningState)
def read_evening(evening_id: str) -> dict[str, Any]:
    """Return the evening's sittings and standings."""
    return _state_of(access.bearer_visit(bearer(), evening_id).evening)


def _hosted(evening_id: str) -> Evening:
    """Return the evening, or refuse unless the token may run it."""
    (visit := access.bearer_visit(bearer(), evening_id)).host()
    return visit.evening


def _state_of(evening: Evening) -> dict[str, Any]:
    """Return the evening's state as the API's JSON."""
    seen = evening_state.read(evening)
    name_of = seen.names.__getitem__

    def table(drawn: evening_state.DrawnTable) -> EveningTable:
        players, status = list(map(name_of, drawn.player_ids)), Status(drawn.status)
        return EveningTable(id=drawn.id, number=drawn.number, status=status, players=players)

    return EveningState(
        id=evening.id,
        name=evening.name,
        game=evening.game,
        planned_sittings=seen.sittings,
        present=list(map(name_of, seen.here)),
        fixed={name_of(id): number for id, number in seen.fixed.items()},
        adjustments=[
            Adjustment(player=name_of(id), **one._asdict())
            for id, listed in seen.listed.items()
            for one in listed.adjustments
        ],
        sittings=[
            Sitting(tables=list(map(table, seen.at_sitting(number))))
            for number in range(1, seen.drawn + 1)
        ],
        standings=[
            EveningStanding(
                rank=rank, name=name_of(id), games=games, score=float(score), points=points
            )
            for rank, id, games, score, points in seen.standings
        ],
        finished=seen.finished,
    ).model_dump(mode="json")
