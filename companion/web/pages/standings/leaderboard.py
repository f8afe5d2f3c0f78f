"""The leaderboard: for the group, and for whoever holds its read-only link."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response
from wtforms import BooleanField

from companion.games import DEFAULT_GAME, GAMES
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.stats import counting
from companion.stats.leaderboard import Leaderboard
from companion.store.db.models import Device, Group
from companion.store.groups import groups, players
from companion.store.groups.access import roles, secret_links
from companion.store.ledger.history import results
from companion.web.http import filters, links, phone
from companion.web.http.errors import status_of
from companion.web.http.forms import Form
from companion.web.pad.screen import game_screen, modes_of
from companion.web.pages.standings.periods import Periods

pages = Blueprint("standings", __name__)
_PLAYERS_PER_PAGE = 100


class ShareForm(Form):
    shared = BooleanField()


@pages.get("/groups/<group_id>/leaderboard")
def leaderboard(group_id: str) -> tuple[str, int]:
    """Show the group's leaderboard to a member."""
    device = roles.require_member(phone.token(), group_id)
    return _render(device.group, device)


@pages.get("/board/<token>")
def shared(token: str) -> tuple[str, int]:
    """Show a leaderboard to whoever holds its read-only link."""
    return _render(secret_links.group_with_leaderboard(token), None)


@pages.get("/groups/<group_id>/leaderboard/picture")
def picture(group_id: str) -> str:
    """Show the page with the picture of the leaderboard, or of a finished season."""
    return _render_picture("picture.html", group_id)


@pages.get("/groups/<group_id>/leaderboard/picture.svg")
def drawing(group_id: str) -> Response:
    """Send the picture of the leaderboard, as SVG."""
    return Response(_render_picture("picture.svg", group_id), mimetype="image/svg+xml")


@pages.post("/groups/<group_id>/leaderboard/link")
def share(group_id: str) -> Response:
    """Turn the leaderboard's read-only link on or off. Only a host may."""
    group = roles.require_host(phone.token(), group_id).group
    groups.share_leaderboard(group, ShareForm.posted().shared.data)
    return redirect(url_for(".leaderboard", group_id=group_id, _anchor="sharing"), 303)


def game_asked(group_id: str) -> tuple[str, list[str]]:
    """Return the game to show statistics for, and the games to offer instead.

    The game is the one in the query string, or else the one that the group plays most. The games on
    offer are that one and those that the group has played.
    """
    played = counting.most_played(group_id)
    if (game := request.args.get("game", "")) not in GAMES:
        game = played[0] if played else DEFAULT_GAME
    return game, [each for each in GAMES if each in played or each == game]


def _render(group: Group, device: Device | None) -> tuple[str, int]:
    """Return the leaderboard page and its HTTP status. `device` is None for a read-only link."""
    periods = Periods.of(group.id)
    try:
        periods, notice, status = periods.asked(), None, 200
    except Refusal as refusal:
        notice, status = explain(refusal), status_of(refusal)
    link = group.board_token if device and device.host else None
    return render_template(
        "pages/standings/leaderboard.html",
        device=device,
        page=filters.page(),
        a_page=_PLAYERS_PER_PAGE,
        link=link and links.shared_link(".shared", link),
        notice=notice,
        **_board(group, periods),
    ), status


def _render_picture(template: str, group_id: str) -> str:
    group = roles.require_member(phone.token(), group_id).group
    context = _board(group, Periods.of(group_id).asked())
    if context["to_count"] or not context["board"].players:
        raise Refusal("nothing_to_picture")
    return render_template(f"pages/standings/{template}", **context)


def _board(group: Group, periods: Periods) -> dict[str, Any]:
    """Return the templates' variables for the leaderboard that the query string asks for."""
    (game, games), people = game_asked(group.id), players.listed_in(group.id)
    (after, complete), before = counting.count_period(group.id, game, periods.chosen)
    verdict, heading = game_screen(game).best_verdict()
    board, sort = Leaderboard(after, before, people, verdict), request.args.get("sort", "")
    return {
        "group": group,
        "games": games,
        "game": game,
        "sort": sort if sort in board.columns else None,
        "periods": periods,
        "statistics": after,
        "to_count": None if complete else results.count(group.id, game),
        "board": board,
        "verdict_heading": heading,
        "people": people,
        "modes": modes_of(game),
    }
