"""The leaderboard and each player's page, with the host's renaming and merging."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from companion.games import DEFAULT_GAME, GAMES
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.stats.counting import count_more
from companion.store.db.models import Device
from companion.store.groups import access, players
from companion.store.ledger import listing, results
from companion.web.http import phone
from companion.web.http.errors import status_of
from companion.web.http.forms import Form, NameForm
from companion.web.pad.screen import modes_of

pages = Blueprint("standings", __name__)
_PLAYER = "/groups/<group_id>/players/<player_id>"


class MergeForm(Form):
    into = StringField(default="")


@pages.get("/groups/<group_id>/leaderboard")
def leaderboard(group_id: str) -> str:
    return _render("pages/history/leaderboard.html", access.member(phone.token(), group_id))


@pages.get(_PLAYER)
def player(group_id: str, player_id: str) -> str:
    return _render_player(access.member(phone.token(), group_id), player_id)


@pages.post(_PLAYER)
def rename(group_id: str, player_id: str) -> ResponseReturnValue:
    host, typed = access.host(phone.token(), group_id), NameForm.posted().name.data or ""
    player = players.find(host.group, player_id)
    try:
        players.rename(player, typed)
    except Refusal as refusal:
        page = _render_player(host, player_id, typed=typed, notice=explain(refusal))
        return page, status_of(refusal)
    return redirect(url_for(".player", group_id=group_id, player_id=player_id), 303)


@pages.post(f"{_PLAYER}/merge")
def merge(group_id: str, player_id: str) -> ResponseReturnValue:
    host, into = access.host(phone.token(), group_id), MergeForm.posted().into.data or ""
    pair = players.find(host.group, player_id), players.find(host.group, into)
    try:
        players.merge(*pair)
    except Refusal as refusal:
        return _render_player(host, player_id, notice=explain(refusal)), status_of(refusal)
    return redirect(url_for(".player", group_id=group_id, player_id=into), 303)


def _render_player(device: Device, player_id: str, **context: Any) -> str:
    player = players.find(device.group, player_id)
    return _render("pages/history/player.html", device, player=player, **context)


def _render(template: str, device: Device, **context: Any) -> str:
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
