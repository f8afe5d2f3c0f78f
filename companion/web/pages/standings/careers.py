"""A player's statistics, for their page and for its picture."""

from typing import Any

from flask import Blueprint, Response, render_template

from companion.games.refusal import Refusal
from companion.stats.careers import Career
from companion.stats.counting import update_statistics
from companion.store.db.models import Device, Player
from companion.store.groups import players
from companion.store.groups.access import roles
from companion.store.ledger.history import results
from companion.web.http import phone
from companion.web.pad.screen import modes_of
from companion.web.pages.standings.answers import answers_for
from companion.web.pages.standings.leaderboard import game_asked

pages = Blueprint("careers", __name__, url_prefix="/groups/<group_id>/players/<player_id>")


@pages.get("/picture")
def picture(group_id: str, player_id: str) -> str:
    """Show the page with the picture of a player's statistics."""
    return _render("player_picture.html", group_id, player_id)


@pages.get("/picture.svg")
def drawing(group_id: str, player_id: str) -> Response:
    """Send the picture of a player's statistics, as SVG."""
    return Response(_render("player_picture.svg", group_id, player_id), mimetype="image/svg+xml")


def career_of(device: Device, player: Player) -> dict[str, Any]:
    """Return the templates' variables for a player, first bringing the statistics up to date."""
    (game, games), people = game_asked(device.group_id), players.listed_in(device.group_id)
    statistics, complete = update_statistics(device.group_id, game)
    career = statistics.careers.get(player.id) if complete else None
    return {
        "device": device,
        "player": player,
        "game": game,
        "games": games,
        "statistics": statistics,
        "career": career,
        "answers": answers_for(player.id, game, statistics, people) if career else [],
        "to_count": None if complete else results.count(device.group_id, game),
        "newcomers_rating": Career().rating,
        "people": people,
        "modes": modes_of(game),
    }


def _render(template: str, group_id: str, player_id: str) -> str:
    device = roles.require_member(phone.token(), group_id)
    context = career_of(device, players.find(group_id, player_id))
    if not context["career"]:
        raise Refusal("nothing_to_picture")
    return render_template(f"pages/history/{template}", **context)
