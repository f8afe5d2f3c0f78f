"""The leaderboard, and the statistics that it shares with each player's page."""

from typing import Any

from flask import Blueprint, render_template, request

from companion.games import DEFAULT_GAME, GAMES
from companion.stats.counting import count_more
from companion.store.db.models import Device
from companion.store.groups import access
from companion.store.ledger import listing, results
from companion.web.http import phone
from companion.web.pad.screen import modes_of

pages = Blueprint("standings", __name__)
_A_PAGE = 100


@pages.get("/groups/<group_id>/leaderboard")
def leaderboard(group_id: str) -> str:
    device = access.member(phone.token(), group_id)
    hidden = {player.id for player in device.group.players if player.hidden}
    page = max(request.args.get("page", 1, type=int), 1)
    return render_statistics(
        "pages/history/leaderboard.html",
        device,
        hidden=hidden,
        skip=(page - 1) * _A_PAGE,
        a_page=_A_PAGE,
        page=page,
    )


def render_statistics(template: str, device: Device, **context: Any) -> str:
    if (game := request.args.get("game", "")) not in GAMES:
        latest = listing.latest(device.group_id)
        game = latest.game if latest else DEFAULT_GAME
    statistics, complete = count_more(device.group_id, game)
    return render_template(
        template,
        device=device,
        game=game,
        statistics=statistics,
        to_count=None if complete else results.count(device.group_id, game),
        names={player.id: player.name for player in device.group.players},
        modes=modes_of(game),
        **context,
    )
