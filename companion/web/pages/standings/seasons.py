"""A host's page for naming seasons."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import StringField

from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.dates import read_period
from companion.store.db.session import lock_group, writing
from companion.store.groups import seasons
from companion.store.groups.access import roles
from companion.web.http import phone
from companion.web.http.errors import status_of
from companion.web.http.forms import NameForm

pages = Blueprint("seasons", __name__, url_prefix="/groups/<group_id>/seasons")


class SeasonForm(NameForm):
    since, until = StringField(default=""), StringField(default="")


@pages.get("")
def show(group_id: str, form: SeasonForm | None = None, notice: str | None = None) -> str:
    """Show a host the group's seasons, and the form for adding one."""
    return render_template(
        "pages/standings/seasons.html",
        group=roles.require_host(phone.token(), group_id).group,
        seasons=seasons.of(group_id),
        form=form or SeasonForm.blank(),
        notice=notice,
    )


@pages.post("")
def add(group_id: str) -> ResponseReturnValue:
    """Add a season and redirect to its leaderboard, or show the form with the refusal."""
    roles.check_host(roles.require_member_after_merges(phone.token(), group_id))
    form = SeasonForm.posted()
    try:
        period = read_period(form.since.data or "", form.until.data or "")
        with writing():
            lock_group(group_id)  # The group may be merged into another while we wait for this.
            group_id = roles.check_host(
                roles.require_member_after_merges(phone.token(), group_id)
            ).group_id
            season = seasons.add(group_id, form.name.data or "", period)
    except Refusal as refusal:
        return show(group_id, form, explain(refusal)), status_of(refusal)
    return redirect(url_for("standings.leaderboard", group_id=group_id, season=season.id), 303)


@pages.post("/<season_id>/remove")
def remove(group_id: str, season_id: str) -> Response:
    """Remove one of the group's seasons. Only a host may."""
    roles.require_host(phone.token(), group_id)
    seasons.remove(group_id, season_id)
    return redirect(url_for(".show", group_id=group_id), 303)
