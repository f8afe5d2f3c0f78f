"""A group's own page: renaming it, switching to it, its phones and API tokens, and deleting it."""

from datetime import datetime
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from wtforms import BooleanField

from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.db.models import Rights
from companion.store.groups import api_tokens, devices, groups
from companion.store.groups.access import roles
from companion.store.ledger.history import listing
from companion.store.ledger.invitations import renewing
from companion.web.http import phone
from companion.web.http.errors import status_of
from companion.web.http.forms import Form, NameForm
from companion.web.pages.files import jobs
from companion.web.pages.home import to_home

pages = Blueprint("groups", __name__)


class ConfirmForm(Form):
    confirmed = BooleanField()


class TokenForm(NameForm):
    read_only = BooleanField()


@pages.get("/groups/<group_id>")
def show(group_id: str) -> str:
    """Show a group's own page."""
    return _render(group_id)


@pages.post("/groups/<group_id>")
def rename(group_id: str) -> ResponseReturnValue:
    """Rename the group. Only a host may."""
    group, typed = roles.require_host(phone.token(), group_id).group, NameForm.posted().name.data
    try:
        groups.rename(group, typed or "")
    except Refusal as refusal:
        return _render(group_id, typed=typed, notice=explain(refusal)), 422
    return to_home(group_id)


@pages.post("/groups/<group_id>/switch")
def switch(group_id: str) -> ResponseReturnValue:
    """Make this group the phone's current one, and redirect to its Home."""
    return to_home(roles.require_member(phone.token(), group_id).group_id)


@pages.get("/groups/<group_id>/devices/<device_id>/revoke")
def ask_to_revoke(group_id: str, device_id: str) -> str:
    """Ask before revoking a host's phone, and offer to revoke the API tokens that it made."""
    group = roles.require_host(phone.token(), group_id).group
    other = devices.find(group_id, device_id)
    tokens = api_tokens.may_be_made_by(other)
    return render_template("pages/group/revoke.html", group=group, other=other, tokens=tokens)


@pages.post("/groups/<group_id>/devices/<device_id>/revoke")
def revoke(group_id: str, device_id: str) -> ResponseReturnValue:
    """Remove a phone from the group, and renew the links with which it could come back."""
    host = roles.require_host(phone.token(), group_id)
    try:
        link_cancelled = renewing.revoke(host, device_id, token_ids=request.form.keys())
    except Refusal as refusal:
        return _render(group_id, notice=explain(refusal)), status_of(refusal)
    flash(
        _(
            "That phone was removed from the group. "
            "The old join links and codes no longer work, "
            "so it needs a new invitation to come back."
        )
    )
    if link_cancelled:
        flash(_("That phone was a host, so the recovery link is cancelled too. Make a new one."))
    if renewing.has_inviting_wall(group_id):
        flash(
            _(
                "A wall display that shows the QR code has a new link too. "
                "Open it again from the evening’s Invite page."
            )
        )
    return redirect(url_for(".show", group_id=group_id), 303)


@pages.post("/groups/<group_id>/tokens")
def make_token(group_id: str) -> ResponseReturnValue:
    """Create an API token for the group, and show it."""
    roles.require_host(phone.token(), group_id)
    form = TokenForm.posted()
    rights = Rights.READ if form.read_only.data else Rights.WRITE
    try:
        token = api_tokens.make_token(group_id, phone.token(), form.name.data or "", rights)
    except Refusal as refusal:
        return _render(group_id, notice=explain(refusal)), status_of(refusal)
    return render_template("pages/group/token.html", group_id=group_id, token=token, form=form)


@pages.post("/groups/<group_id>/tokens/<device_id>/revoke")
def revoke_token(group_id: str, device_id: str) -> ResponseReturnValue:
    roles.require_host(phone.token(), group_id)
    for script in devices.devices_in(group_id):
        if script.id == device_id and script.script:
            devices.remove(script)
    flash(_("That token no longer works."))
    return redirect(url_for(".show", group_id=group_id), 303)


@pages.post("/groups/<group_id>/renew")
def renew_links(group_id: str) -> ResponseReturnValue:
    renewing.renew_group(roles.require_host(phone.token(), group_id))
    flash(
        _("The links and codes were renewed. The old ones for joining and watching no longer work.")
    )
    return redirect(url_for(".show", group_id=group_id), 303)


@pages.get("/groups/<group_id>/delete")
def ask_to_delete(group_id: str, notice: str | None = None) -> str:
    group = roles.require_host(phone.token(), group_id).group
    games = listing.count(group_id)
    return render_template("pages/group/delete.html", group=group, games=games, notice=notice)


@pages.post("/groups/<group_id>/delete")
def delete(group_id: str) -> ResponseReturnValue:
    """Delete the group and its jobs, if the host has ticked the box to confirm."""
    roles.require_host(phone.token(), group_id)
    if not ConfirmForm.posted().confirmed.data:
        return ask_to_delete(group_id, explain(Refusal("not_confirmed"))), 422
    groups.delete(group_id)
    jobs.forget_group(group_id)
    return redirect(url_for("home.home"), 303)


def _render(group_id: str, **context: Any) -> str:
    """Render a group's own page for this phone, which must be a member."""
    device = roles.require_member(phone.token(), group_id)
    others = [other for other in roles.devices_of(phone.token()) if other is not device]
    latest = listing.latest(group_id)
    return render_template(
        "pages/group/show.html",
        device=device,
        others=others,
        devices=devices.devices_in(group_id) if device.host else [],
        local=latest.local if latest else datetime.astimezone,
        **context,
    )
