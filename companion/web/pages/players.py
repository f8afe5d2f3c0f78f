"""A player's page: saying "This is me", and the host's renaming, merging, hiding and removing."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from werkzeug import Response
from wtforms import BooleanField

from companion.exchange import duplicates
from companion.games.refusal import Refusal
from companion.games.shapes import text
from companion.messages.refusals import explain
from companion.store.db.models import Device
from companion.store.db.session import writing
from companion.store.groups import devices, players
from companion.store.groups.access import roles
from companion.store.ledger.history import listing
from companion.store.regrouping import copies
from companion.web.http import phone
from companion.web.http.errors import status_of
from companion.web.http.forms import Form, NameForm, id_field
from companion.web.pages.standings.careers import career_of

pages = Blueprint("players", __name__, url_prefix="/groups/<group_id>/players/<player_id>")
_MOST_LISTED = 10


class MergeForm(Form):
    into = id_field()
    keep_one = BooleanField()


class MeForm(Form):
    me = BooleanField()


class HideForm(Form):
    hide = BooleanField()


@pages.get("")
def show(group_id: str, player_id: str) -> str:
    """Show a player's page, with their statistics."""
    return _render(roles.require_member(phone.token(), group_id), player_id)


@pages.post("")
def rename(group_id: str, player_id: str) -> ResponseReturnValue:
    """Rename a player. Only a host may."""
    host, typed = roles.require_host(phone.token(), group_id), NameForm.posted().name.data or ""
    try:
        players.rename(players.find(group_id, player_id), typed)
    except Refusal as refusal:
        return _refused(host, player_id, refusal, typed=typed)
    return _to_player(group_id, player_id)


@pages.post("/me")
def claim(group_id: str, player_id: str) -> ResponseReturnValue:
    """Record that this phone belongs to the player, or that it no longer does, as the form says."""
    device, player = (
        roles.require_member(phone.token(), group_id),
        players.find(group_id, player_id),
    )
    if MeForm.posted().me.data:
        devices.set_player(device, player)
    elif device.player_id == player_id:
        devices.set_player(device, None)
    return _to_player(group_id, player_id)


@pages.get("/merge")
def ask_to_merge(group_id: str, player_id: str) -> ResponseReturnValue:
    host = roles.require_host(phone.token(), group_id)
    try:
        into = players.find(group_id, text(request.args.get("into", ""), "into"))
        # The player is gone if the browser went back to this page after the merge.
        if not (player := players.get(group_id, player_id)):
            return _to_player(group_id, into.id)
        players.check_merge(player, into)
    except Refusal as refusal:
        return _refused(host, player_id, refusal)
    twice = [pair.spare.id for pair in duplicates.of_two_players(player, into)]
    listed = list(listing.by_ids(twice[:_MOST_LISTED]))
    return render_template(
        "pages/history/merge.html", player=player, into=into, twice=len(twice), listed=listed
    )


@pages.post("/merge")
def merge(group_id: str, player_id: str) -> ResponseReturnValue:
    """Merge this player into the one that the form names. Only a host may."""
    host, form = roles.require_host(phone.token(), group_id), MergeForm.posted()
    into = form.into.data or ""
    try:
        player = players.get(group_id, player_id) if form.keep_one.data else None
        twins = duplicates.of_two_players(player, players.find(group_id, into)) if player else []
        with writing():
            players.merge(group_id, player_id, into)
            for pair in twins:
                copies.keep_one(pair, host)
    except Refusal as refusal:
        return _refused(host, player_id, refusal)
    return _to_player(group_id, into)


@pages.post("/hide")
def hide(group_id: str, player_id: str) -> ResponseReturnValue:
    """Hide a player, or show them again, as the form says. Only a host may."""
    roles.require_host(phone.token(), group_id)
    players.set_hidden(players.find(group_id, player_id), HideForm.posted().hide.data)
    return _to_player(group_id, player_id)


@pages.post("/remove")
def remove(group_id: str, player_id: str) -> ResponseReturnValue:
    """Remove a player who has no games from the group. Only a host may."""
    host = roles.require_host(phone.token(), group_id)
    try:
        players.remove(group_id, player_id)
    except Refusal as refusal:
        return _refused(host, player_id, refusal)
    flash(_("That player was removed."))
    return redirect(url_for("groups.show", group_id=group_id), 303)


def _to_player(group_id: str, player_id: str) -> Response:
    """Redirect to a player's page."""
    return redirect(url_for(".show", group_id=group_id, player_id=player_id), 303)


def _refused(host: Device, player_id: str, refusal: Refusal, **context: Any) -> tuple[str, int]:
    """Return the player's page with the refusal on it, and the refusal's HTTP status."""
    return _render(host, player_id, notice=explain(refusal), **context), status_of(refusal)


def _render(device: Device, player_id: str, **context: Any) -> str:
    """Render a player's page, with the host's forms."""
    player = players.find(device.group_id, player_id)
    removable = device.host and not players.has_games(player)
    context |= career_of(device, player)
    return render_template("pages/history/player.html", removable=removable, **context)
